"""Logistic regression on dense vectors, such as an encoder's.

    minimise  ½ |W|² + C Σ_i loss(W z_i + b, y_i)

z is the vector standardised, and then shrunk to a mean square length of 1, so one C suits any width.
The loss is that of a softmax over the classes, or of a sigmoid for each label.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit, log_softmax
from sklearn.utils import Tags

from ekthesi.models.base import ClassWeight, OneAgainstRest
from ekthesi.models.settings import Positive
from ekthesi.models.traits import Traits

CONSTANT = 1e-5  # a unit that varies less than this, relative to its size, holds only rounding errors
TOLERANCE = 1e-4  # the relative fall of the loss at which a step is the last


class LinearHead(OneAgainstRest):
    traits = Traits(kind="linear_head", multilabel=True, margins=True)

    def __init__(self, C: Positive = 30.0, class_weight: ClassWeight = None) -> None:
        self.C = C
        self.class_weight = class_weight

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        vectors, answers = self._training_data(X, y)
        targets = self._targets(answers)
        mean = vectors.mean(0, dtype=float)
        Z = np.subtract(vectors, mean.astype(vectors.dtype), dtype=np.float32)
        spread = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        varies = spread > CONSTANT * abs(mean)
        scale = varies / np.where(varies, spread * np.sqrt(varies.sum()), 1)
        Z *= scale
        costs = self._costs(targets, self.class_weight)
        exclusive = not self.multilabel_ and len(self.classes_) > 2
        weights = costs[1, answers, None] if exclusive else np.where(targets, costs[1], costs[0])
        W, b = _solve(Z, targets, (self.C * weights).astype(np.float32), exclusive)
        self.coef_ = (W.T * scale).astype(np.float32)
        self.intercept_ = b - self.coef_ @ mean
        return self


def _solve(
    Z: np.ndarray, targets: np.ndarray, costs: np.ndarray, exclusive: bool
) -> tuple[np.ndarray, np.ndarray]:
    """L-BFGS, in coordinates where the loss is about equally curved in every direction.

    An encoder's units are so correlated that in their own coordinates it needs many times the steps.
    """
    from scipy.optimize import minimize

    share = (targets.sum(0) + 0.5) / (len(Z) + 1)
    curvature = 0.2 * costs.mean() * share * (1 - share)  # per label; most rows end up far from the boundary
    variances, axes = np.linalg.eigh(Z.T @ Z)
    stretch = np.vstack([1 + np.maximum(variances, 0)[:, None] * curvature, len(Z) * curvature]) ** -0.5
    prior = np.log(share if exclusive else share / (1 - share))

    def unpack(point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        stretched = (point.reshape(stretch.shape) * stretch).astype(np.float32)
        return axes @ stretched[:-1], stretched[-1] + prior.astype(np.float32)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        W, b = unpack(point)
        scores = Z @ W + b
        if exclusive:
            log_p = log_softmax(scores, axis=1)
            value, p = -costs[:, 0].astype(float) @ log_p[targets], np.exp(log_p.clip(-50))
        else:
            value, p = (
                -(costs * log_expit(np.where(targets, scores, -scores))).sum(dtype=float),
                expit(scores),
            )
        errors = costs * (p - targets)
        gradient = np.vstack([axes.T @ ((errors.T @ Z).T + W), errors.sum(0)]) * stretch
        return value + np.square(W).sum(dtype=float) / 2, gradient.ravel()

    options = {"ftol": TOLERANCE, "maxiter": 300, "maxcor": 6}
    return unpack(minimize(loss, np.zeros(stretch.size), jac=True, method="L-BFGS-B", options=options).x)
