"""The answer is the likeliest class."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy.special import log_softmax, softmax

from ekthesi.models.scoring import Metric
from ekthesi.models.traits import Traits

TEXT_COLUMNS = ["text"]  # where new rows have their texts, if the data was no table
UNEQUAL = 1.5  # the largest class over the smallest, from which accuracy would hide the small ones


def targets(labels: Sequence[str], classes: list[str]) -> np.ndarray:
    """Class numbers, with −1 where the label is unknown."""
    import pandas as pd

    return pd.Index(classes).get_indexer(labels)


def names(answers: np.ndarray, classes: list[str]) -> list[Any]:
    return np.array(classes, object)[answers].tolist()


def cells(answers: np.ndarray, classes: list[str]) -> list[str]:
    """The answers as a table holds them."""
    return names(answers, classes)


def metric_for(y: np.ndarray) -> Metric:
    sizes = np.unique(y, return_counts=True)[1]
    return "f1" if sizes.max() >= UNEQUAL * sizes.min() else "accuracy"


def strata(y: np.ndarray) -> np.ndarray:
    """What a subset of the rows keeps in proportion."""
    return y


class Target:
    """What an estimator learns. A fold may lack a small class, so those that it has are numbered from 0."""

    def __init__(self, y: np.ndarray | None, classes: int) -> None:
        self.seen, self.classes = np.arange(classes) if y is None else np.unique(y), classes

    def learner(self, estimator: Any, traits: Traits) -> Any:
        return estimator

    def covers(self, y: np.ndarray) -> np.ndarray:
        return np.isin(y, self.seen)

    def encode(self, y: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.seen, y)

    def scores(self, estimator: Any, X: Any, margins: bool) -> np.ndarray:
        """Margins, or else probabilities. For an estimator without any, these only rank the classes."""
        if not margins and hasattr(estimator, "predict_proba"):
            found = estimator.predict_proba(X)
        elif hasattr(estimator, "decision_function"):
            found = estimator.decision_function(X)
            found = np.c_[np.zeros(len(found)), found] if found.ndim == 1 else found
            found = found if margins else softmax(found, axis=1)
        else:
            found = np.eye(len(self.seen))[estimator.predict(X)]
        scores = np.zeros((len(found), self.classes)) + (found.min(1, keepdims=True) - 1 if margins else 0)
        scores[:, self.seen] = found
        return scores


class Decision:
    """Probabilities pass unchanged. Margins get the temperature of least log loss (Guo et al., 2017)."""

    scale: float | None

    def fit(self, scores: np.ndarray, y: np.ndarray, margins: bool) -> Self:
        from scipy.optimize import minimize_scalar

        def loss(log_scale: float) -> float:
            log_p = log_softmax(np.exp(log_scale) * scores, axis=1)
            # One imagined miss keeps a model without any from claiming certainty.
            return -log_p[np.arange(len(y)), y].sum() - log_p.mean()

        self.scale = None
        if margins:
            self.scale = float(np.exp(minimize_scalar(loss, bounds=(-5, 6), options={"xatol": 0.01}).x))
        return self

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return scores if self.scale is None else softmax(self.scale * scores, axis=1)

    def answers(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities.argmax(1)

    def confidence(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities.max(1)

    def describe(self) -> dict[str, Any]:
        return {}
