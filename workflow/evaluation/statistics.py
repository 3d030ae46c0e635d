"""Scores, intervals and tests, for both tasks. Labels and predictions are class numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import bdtr, ndtri

Z = float(ndtri(0.975))


def confusion(y: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    return np.bincount(y * classes + predicted, minlength=classes**2).reshape(classes, classes)


def per_class(matrix: np.ndarray) -> dict[str, np.ndarray]:
    """A class that is never predicted has precision 0, as in scikit-learn."""
    right, true, said = np.diag(matrix), matrix.sum(1), matrix.sum(0)
    return {
        "precision": right / np.maximum(said, 1),
        "recall": right / np.maximum(true, 1),
        "f1": 2 * right / np.maximum(true + said, 1),
    }


def in_use(matrix: np.ndarray) -> np.ndarray:
    """The classes that a macro average covers: those that occur or are predicted."""
    return matrix.sum(0) + matrix.sum(1) > 0


def wilson(right: int, n: int) -> tuple[float, float]:
    """The 95% score interval for a proportion (Wilson, 1927)."""
    centre = (right + Z**2 / 2) / (n + Z**2)
    half = Z * np.sqrt(right * (n - right) / n + Z**2 / 4) / (n + Z**2)
    return max(float(centre - half), 0.0), min(float(centre + half), 1.0)


def accuracy(correct: np.ndarray) -> dict[str, Any]:
    low, high = wilson(int(correct.sum()), len(correct))
    return {"n": len(correct), "accuracy": float(correct.mean()), "ci_low": low, "ci_high": high}


def scores(y: np.ndarray, predicted: np.ndarray, classes: int) -> dict[str, Any]:
    matrix = confusion(y, predicted, classes)
    macro = {name: float(values[in_use(matrix)].mean()) for name, values in per_class(matrix).items()}
    return accuracy(y == predicted) | macro


def mcnemar(first: np.ndarray, second: np.ndarray) -> dict[str, Any]:
    """The exact two-sided test, from which examples each of two models got right."""
    only_first, only_second = int((first & ~second).sum()), int((second & ~first).sum())
    p = min(2 * float(bdtr(min(only_first, only_second), only_first + only_second, 0.5)), 1.0)
    return {"only_first": only_first, "only_second": only_second, "p": p}


def holm(p: np.ndarray) -> np.ndarray:
    """Adjusted p-values that keep the chance of any false finding at the stated level (Holm, 1979)."""
    order = np.argsort(p, kind="stable")
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum(np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)), 1)
    return adjusted


def against_best(correct: Mapping[Any, np.ndarray]) -> pd.DataFrame:
    """Each option's accuracy, and its test against the best one, which among equals is the first.

    The best was picked by these same results, so the correction is for every pair that could have been tested.
    """
    best = max(correct, key=lambda option: correct[option].sum())
    pairs = [(a, b) for i, a in enumerate(correct) for b in list(correct)[:i]]
    adjusted = holm(np.array([mcnemar(correct[a], correct[b])["p"] for a, b in pairs]))
    p = {frozenset(pair): value for pair, value in zip(pairs, adjusted, strict=True)}
    return pd.DataFrame(
        {"option": option, "correct": int(right.sum()), **accuracy(right)}
        | {"p_holm": p.get(frozenset((option, best))), "best": option == best}
        for option, right in correct.items()
    )
