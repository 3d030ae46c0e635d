"""Each label is decided on its own, against a threshold that validation chose for it."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, Self

import numpy as np
from scipy.special import expit, log_expit, logit

from ekthesi.models.scoring import Metric
from ekthesi.models.traits import Traits
from ekthesi.workflow.data.names import JOINT

TEXT_COLUMNS = ["text"]
CERTAIN = 1e-6  # a probability of 0 or 1 has no log odds
PULL = 0.5  # towards the other labels' calibration, which is all that a label without examples has


def targets(labels: Sequence[str], classes: list[str]) -> np.ndarray:
    column = {name: i for i, name in enumerate(classes)}
    y = np.zeros((len(labels), len(classes)), bool)
    for row, cell in zip(y, labels, strict=True):
        row[[column[name] for name in cell.split(JOINT) if name]] = True
    return y


def names(answers: np.ndarray, classes: list[str]) -> list[Any]:
    return [list(compress(classes, row)) for row in answers.tolist()]


def cells(answers: np.ndarray, classes: list[str]) -> list[str]:
    return [JOINT.join(row) for row in names(answers, classes)]


def metric_for(y: np.ndarray) -> Metric:
    return "f1"


def strata(y: np.ndarray) -> np.ndarray:
    """Each row's rarest label."""
    return np.where(y.any(1), np.where(y, y.sum(0), len(y) + 1).argmin(1), -1)


class Target:
    """What an estimator learns: the labels that some of its rows have, and others lack."""

    def __init__(self, y: np.ndarray | None, classes: int) -> None:
        y = np.eye(classes, dtype=bool) if y is None else y
        self.seen, self.always = y.any(0) & ~y.all(0), y.all(0)

    def learner(self, estimator: Any, traits: Traits) -> Any:
        from sklearn.multiclass import OneVsRestClassifier

        return estimator if traits.multilabel else OneVsRestClassifier(estimator)

    def covers(self, y: np.ndarray) -> np.ndarray:
        return np.ones(len(y), bool)

    def encode(self, y: np.ndarray) -> np.ndarray:
        return y[:, self.seen]

    def scores(self, estimator: Any, X: Any, margins: bool) -> np.ndarray:
        """Margins or log odds."""
        if hasattr(estimator, "decision_function"):
            found = estimator.decision_function(X)
        else:
            found = logit(np.clip(estimator.predict_proba(X), CERTAIN, 1 - CERTAIN))
        scores = np.tile(logit(np.where(self.always, 1 - CERTAIN, CERTAIN)), (len(found), 1))
        scores[:, self.seen] = found.reshape(len(found), -1)[:, -self.seen.sum() :]
        return scores


class Decision:
    """A logistic curve per label (Platt, 1999), cut at half the label's best F1 (Lipton et al., 2014).

    That is the best threshold for calibrated probabilities, and steadier than the one that did best on few rows.
    """

    def fit(self, scores: np.ndarray, y: np.ndarray, margins: bool) -> Self:
        from scipy.optimize import minimize

        signs, targets = np.where(y, 1.0, -1.0), y.astype(float)
        pace = 1 / np.sqrt(y.sum(0) + 1)  # steps of equal effect for rare and common labels

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            line = flat.reshape(2, -1) * pace
            odds, apart = line[0] * scores + line[1], line - line.mean(1, keepdims=True)
            errors = expit(odds) - targets
            value = -log_expit(signs * odds).sum() + PULL * (apart**2).sum() + 0.01 * (line**2).sum()
            slope = np.array([(errors * scores).sum(0), errors.sum(0)]) + 2 * PULL * apart + 0.02 * line
            return value, (slope * pace).ravel()

        start = np.r_[1 / pace, 0 * pace]
        found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
        self.slopes, self.intercepts = found.x.reshape(2, -1) * pace
        hits = np.take_along_axis(y, np.argsort(-self.probabilities(scores), 0, stable=True), 0).cumsum(0)
        best = (2 * hits / (np.arange(1, len(y) + 1)[:, None] + y.sum(0))).max(0)
        self.thresholds = np.where(best > 0, best / 2, 0.5)
        self.at_least_one = bool(y.any(1).all())
        return self

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return expit(self.slopes * scores + self.intercepts)

    def answers(self, probabilities: np.ndarray) -> np.ndarray:
        lead = probabilities / self.thresholds
        answers = lead >= 1
        if self.at_least_one:
            answers[np.arange(len(lead)), lead.argmax(1)] = True
        return answers

    def confidence(self, probabilities: np.ndarray) -> np.ndarray:
        """The probability that every label is decided rightly, were they independent."""
        return np.where(self.answers(probabilities), probabilities, 1 - probabilities).prod(1)

    def describe(self) -> dict[str, Any]:
        return {"thresholds": self.thresholds.tolist()}
