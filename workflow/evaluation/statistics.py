"""Intervals and tests that allow for two kinds of luck: which examples were scored, and which seed was drawn.

The first is measured by the jackknife, leaving out one unit of dependent rows at a time (Efron and Stein, 1981).
The variance between seeds is added to it, with Satterthwaite's (1946) degrees of freedom.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np
from scipy.special import betaincinv, chdtri, ndtri, stdtr, stdtrit

from ekthesi.models.scoring import Metric
from ekthesi.report.records import LEVEL, Accuracy, Difference, Row, Score

UPPER = 1 - LEVEL / 2
Z = float(ndtri(UPPER))
POINT = 0.01  # a difference that is surely below this is too small to matter


def wilson(right: float, n: float) -> tuple[float, float]:
    """The score interval for a proportion (Wilson, 1927)."""
    centre = (right + Z**2 / 2) / (n + Z**2)
    half = Z * np.sqrt(right * (n - right) / n + Z**2 / 4) / (n + Z**2)
    return float(centre - half) if right > 0 else 0.0, float(centre + half) if right < n else 1.0


def holm(p: Sequence[float]) -> list[float]:
    """Adjusted p-values that keep the chance of any false finding at the stated level (Holm, 1979)."""
    order, adjusted = np.argsort(p, kind="stable"), np.empty(len(p))
    adjusted[order] = np.minimum(np.maximum.accumulate(np.array(p)[order] * np.arange(len(p), 0, -1)), 1)
    return adjusted.tolist()


def corrected(family: Iterable[Mapping[str, Any]]) -> list[Row]:
    tests = list(family)
    return [{**test, "p_holm": p} for test, p in zip(tests, holm([t["p"] for t in tests]), strict=True)]


def marks(answers: np.ndarray) -> tuple[np.ndarray, ...]:
    """The row and the class of every label in answers of either form."""
    return np.nonzero(answers) if answers.ndim == 2 else (np.arange(len(answers)), answers)


def is_right(y: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    return (y == predicted).all(1) if y.ndim == 2 else y == predicted


def _jackknife(changes: np.ndarray) -> float:
    return float((len(changes) - 1) * changes.var())


def _with_seeds(luck: float, df: float, *models: tuple[float, ...]) -> tuple[float, float]:
    """The examples' variance plus that of each model's mean over its seeds, and the sum's degrees of freedom."""
    seeds = [(float(np.var(fits, ddof=1)) / len(fits), len(fits) - 1) for fits in models if len(fits) > 1]
    # Three seeds often agree by chance, and Satterthwaite's formula then errs in 10% of tests, not 5%.
    # So in it their variance stands at its upper 75% limit.
    parts = [(luck, df), *((variance * k / chdtri(k, 0.75), k) for variance, k in seeds)]
    freedom = sum(part for part, _ in parts) ** 2 / sum(part**2 / k for part, k in parts)
    return luck + sum(variance for variance, _ in seeds), freedom


@dataclass(frozen=True)
class Estimate:
    """A score on one sample, as a mean over seeds."""

    value: float
    changes: np.ndarray  # what leaving out each of the sample's units does to it
    rows: int
    units: int  # that it rests on
    df: float  # fewer than the units, where a few of them hold most rows
    fewest: float  # what the rows are worth, where some classes weigh much and have few rows
    fits: tuple[float, ...]  # each seed's score

    @property
    def size(self) -> float:
        """How many independent rows would make a proportion as precise (Korn and Graubard, 1998)."""
        if self.units < 2:
            return 0.0
        luck = _jackknife(self.changes)
        if luck < 1e-20 or not 0 < self.value < 1:
            return min(self.units, self.fewest)
        # A rare class whose few rows all went one way looks surer to the jackknife than it is.
        luck += (1 / self.fewest - 1 / self.rows) / self.rows
        variance, df = _with_seeds(luck, self.df, self.fits)
        independent = self.value * (1 - self.value) / (self.rows - 1)
        penalty = (stdtrit(self.rows - 1, UPPER) / stdtrit(df, UPPER)) ** 2
        return float(self.rows * min(independent / variance * penalty, 1))

    @property
    def interval(self) -> tuple[float, float]:
        size = self.size
        return wilson(self.value * size, size) if size else (0.0, 1.0)

    def lower_bound(self, level: float) -> float:
        """Clopper and Pearson's one-sided bound, which holds even at small levels and near 100%."""
        right = self.value * self.size
        return float(betaincinv(right, self.size - right + 1, level)) if right else 0.0

    def as_score(self) -> Score:
        low, high = self.interval
        return {"score": self.value, "score_low": low, "score_high": high}

    def as_accuracy(self) -> Accuracy:
        low, high = self.interval
        return {"n": self.rows, "accuracy": self.value, "ci_low": low, "ci_high": high}

    def minus(self, other: "Estimate") -> Difference:
        """The paired test of two scores on one sample."""
        gap = self.value - other.value
        units, fewest = min(self.units, other.units), min(self.fewest, other.fewest)
        if units < 2:
            return {"difference": gap, "ci_low": -1.0, "ci_high": 1.0, "p": 1.0}
        # One more disagreement each way, or a handful of them would prove a difference (Bonett and Price, 2012).
        luck = _jackknife(self.changes - other.changes) + 2 / (units * fewest)
        variance, df = _with_seeds(luck, min(self.df, other.df), self.fits, other.fits)
        half = float(stdtrit(df, UPPER) * variance**0.5)
        p = float(2 * stdtr(df, -abs(gap) / variance**0.5))
        return {"difference": gap, "ci_low": max(gap - half, -1.0), "ci_high": min(gap + half, 1.0), "p": p}


class Sample:
    """Some rows' right answers, and which of the rows belong together."""

    def __init__(self, y: np.ndarray, units: np.ndarray | None = None) -> None:
        self.y = y
        self.unit = np.arange(len(y)) if units is None else np.unique(units, return_inverse=True)[1]
        self.units = int(self.unit.max()) + 1

    def score(self, metric: Metric | Literal["micro_f1"], *seeds: np.ndarray) -> Estimate:
        """From each seed's answers. Macro F1 covers the classes that occur or are predicted."""
        everything = np.arange(len(self.y))
        if metric == "accuracy":
            fits = [self._macro_mean(everything, is_right(self.y, predicted)) for predicted in seeds]
        else:
            fits = [self._f1(predicted, pooled=metric == "micro_f1") for predicted in seeds]
        return self._estimate(everything, fits)

    def mean(self, values: np.ndarray, among: np.ndarray | None = None) -> Estimate:
        """The mean of a value per row, over all rows or those of a mask."""
        rows = np.arange(len(values)) if among is None else np.flatnonzero(among)
        return self._estimate(rows, [self._macro_mean(rows, values[rows])])

    def _f1(self, predicted: np.ndarray, pooled: bool) -> tuple[float, np.ndarray, float]:
        """A class's F1 is the share of its marks, true or predicted, on which both sides agree."""
        rows, classes = np.concatenate([marks(self.y), marks(predicted)], axis=1)
        agree = (self.y == predicted)[(rows, classes) if self.y.ndim == 2 else rows]
        return self._macro_mean(rows, agree, None if pooled else classes)

    def _macro_mean(
        self, rows: np.ndarray, values: np.ndarray, classes: np.ndarray | None = None
    ) -> tuple[float, np.ndarray, float]:
        """The mean of the classes' means, what leaving out each unit does to it, and its worth in equal values."""
        if not len(rows):
            return 0.0, np.zeros(self.units), 1.0
        kind = np.zeros(len(rows), int) if classes is None else np.unique(classes, return_inverse=True)[1]
        sums, counts = np.bincount(kind, values), np.bincount(kind)
        means, k = sums / counts, len(counts)
        cells, cell = np.unique(self.unit[rows] * k + kind, return_inverse=True)
        unit, own = np.divmod(cells, k)
        left = counts[own] - np.bincount(cell)
        moved = (sums[own] - np.bincount(cell, values)) / np.maximum(left, 1) - means[own]
        remaining = np.maximum(k - np.bincount(unit, left == 0, self.units), 1)
        without = (means.sum() + np.bincount(unit, moved, self.units)) / remaining
        return float(means.mean()), without - means.mean(), float(k**2 / (1 / counts).sum())

    def _estimate(self, rows: np.ndarray, fits: list[tuple[float, np.ndarray, float]]) -> Estimate:
        scores, changes, worth = zip(*fits, strict=True)
        sizes = np.bincount(self.unit[rows])
        units, df = int(np.count_nonzero(sizes)), max(len(rows) ** 2 / float(sizes @ sizes) - 1, 1)
        value = scores[0] if len(set(scores)) == 1 else float(np.mean(scores))  # equal scores stay equal
        return Estimate(value, np.mean(changes, 0), len(rows), units, df, min(len(rows), *worth), scores)


def against_best(options: Mapping[Any, Estimate]) -> list[Row]:
    """Each option's accuracy, and its test against the best one, which among equals is the first.

    The best was picked by these same results, so the correction is for every pair that could have been tested.
    """
    ranked = sorted(options, key=lambda option: -options[option].value)
    tests = corrected(options[a].minus(options[b]) for a, b in combinations(ranked, 2))
    behind: dict[Any, Row] = {ranked[0]: {"difference": 0.0}} | dict(zip(ranked[1:], tests, strict=False))
    names = {"behind": "difference", "behind_low": "ci_low", "behind_high": "ci_high", "p_holm": "p_holm"}
    return [
        {"option": option, "correct": round(found.value * found.rows), **found.as_accuracy()}
        | {name: behind[option].get(key) for name, key in names.items()}
        | {"best": option == ranked[0]}
        for option, found in options.items()
    ]
