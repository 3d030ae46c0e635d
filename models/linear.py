"""Logistic regression on dense vectors, such as an encoder's.

    minimise  ½ |W|² + C Σ_i loss(W z_i + b, y_i)

z is the vector standardised, and then shrunk to a mean square length of 1, so one C suits any width.
The loss is that of a softmax over the classes, or of a sigmoid for each label.
With `neighbours`, that many times the logarithm of the nearest training vectors' vote is added to each score.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit, log_softmax
from sklearn.preprocessing import normalize
from sklearn.utils import Tags

from ekthesi.models.base import ClassWeight, Matrix, OneAgainstRest
from ekthesi.models.neighbours import Neighbours
from ekthesi.models.settings import NonNegative, Positive
from ekthesi.models.traits import Traits

CONSTANT = 1e-5  # a unit that varies less than this, relative to its size, holds only rounding errors
SPANNED = 1e-6  # and so does an axis with a smaller share of the longest one's variance
FEWEST_VOTES = 1e-4  # so that the neighbours cannot rule a class out
TOLERANCE = 3e-4  # the relative fall of the loss at which a step is the last


class LinearHead(OneAgainstRest):
    traits = Traits(kind="linear_head", multilabel=True, margins=True)

    def __init__(
        self, C: Positive = 10.0, class_weight: ClassWeight = None, neighbours: NonNegative = 0.0
    ) -> None:
        self.C = C
        self.class_weight = class_weight
        self.neighbours = neighbours

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        vectors, answers = self._training_data(X, y)
        targets = self._targets(answers)
        self.mean_ = vectors.mean(0, dtype=float).astype(np.float32)
        Z = np.subtract(vectors, self.mean_, dtype=np.float32)
        spread = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        varies = spread > CONSTANT * abs(self.mean_)
        emphasis = varies * self._emphasis(Z.shape[1])
        self.scale_ = (emphasis / np.where(varies, spread * np.linalg.norm(emphasis), 1)).astype(np.float32)
        Z *= self.scale_
        variances, axes = _principal_axes(Z)
        self.costs_ = costs = self._costs(targets, self.class_weight)
        weights = costs[1, answers, None] if self._exclusive else np.where(targets, costs[1], costs[0])
        W, b = _solve(Z, variances, axes, targets, (self.C * weights).astype(np.float32), self._exclusive)
        self.coef_ = W.T * self.scale_
        self.intercept_ = b - self.coef_ @ self.mean_.astype(float)
        self.neighbours_ = Neighbours(Z, axes, targets) if self.neighbours else None
        return self

    def _emphasis(self, units: int) -> np.ndarray:
        """The spread that each unit is given, relative to the others."""
        return np.ones(units)

    def _scores(self, X: Matrix) -> np.ndarray:
        if self.neighbours_ is None:
            return super()._scores(X)
        votes = self.neighbours_.votes((X - self.mean_) * self.scale_)
        against, support = np.log(self.costs_[:, None] * votes + FEWEST_VOTES)
        return super()._scores(X) + self.neighbours * (support if self._exclusive else support - against)


def _principal_axes(Z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sums of squares along them, least first, and the axes as columns.

    With fewer texts than units, those that the texts span come from the smaller of the two products.
    """
    if len(Z) >= Z.shape[1]:
        return np.linalg.eigh(Z.T @ Z)
    squares, mixtures = np.linalg.eigh(Z @ Z.T)
    spanned = squares >= SPANNED * squares[-1]
    return squares[spanned], normalize(Z.T @ mixtures[:, spanned], axis=0)


def _solve(
    Z: np.ndarray,
    variances: np.ndarray,
    axes: np.ndarray,
    targets: np.ndarray,
    costs: np.ndarray,
    exclusive: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """L-BFGS, in coordinates where the loss is about equally curved in every direction.

    An encoder's units are so correlated that in their own coordinates it needs many times the steps.
    """
    from scipy.optimize import minimize

    share = (targets.sum(0) + 0.5) / (len(Z) + 1)
    curvature = 0.05 * costs.mean() * share * (1 - share)  # per label; most rows end up far from the boundary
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
