"""A logarithmic opinion pool: P(c|x) ∝ Π_m P_m(c|x)^w_m, with the weights w ≥ 0 of least log loss."""

from typing import Any, Self

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from ekthesi.models.settings import NonNegative, check_settings
from ekthesi.models.traits import Traits

FLOOR = 1e-6  # a member that is certain and wrong must not outvote all the others


class Ensemble(ClassifierMixin, BaseEstimator):
    """X holds the members' probabilities, as (texts, members, classes); y holds class numbers.

    `shrinkage` pulls the weights towards equal ones, which matters only with few texts.
    """

    traits = Traits(kind="ensemble", input="members", options=("members",))

    def __init__(self, shrinkage: NonNegative = 1.0) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        from scipy.optimize import minimize

        check_settings(self)
        log_p = np.log(np.maximum(X, FLOOR))
        rows, equal = np.arange(len(y)), np.full(X.shape[1], 1 / X.shape[1])

        def loss(w: np.ndarray) -> float:
            return -log_softmax(w @ log_p, axis=1)[rows, y].sum() + self.shrinkage * ((w - equal) ** 2).sum()

        self.classes_ = np.arange(X.shape[2])
        self.member_weights_ = minimize(loss, equal, bounds=[(0, None)] * len(equal)).x
        return self

    def describe(self) -> dict[str, Any]:
        return {"member_weights": self.member_weights_.tolist()}

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.member_weights_ @ np.log(np.maximum(X, FLOOR)), axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(1)
