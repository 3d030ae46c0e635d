"""Bernoulli Naive Bayes (McCallum and Nigam, 1998), in log space.

    θ_cj = (N_cj + α) / (N_c + 2α)
    log P(c, x) = log P(c) + Σ_j [x_j log θ_cj + (1 − x_j) log(1 − θ_cj)]

α = 1 is Laplace smoothing. A feature is present when its value is above zero.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax
from sklearn.utils import Tags

from ekthesi.models.base import SparseClassifier
from ekthesi.models.settings import Positive
from ekthesi.models.text.information_gain import class_counts
from ekthesi.models.traits import Traits


class NaiveBayesClassifier(SparseClassifier):
    traits = Traits(
        kind="naive_bayes",
        citations=(
            "McCallum & Nigam (1998). A Comparison of Event Models for Naive Bayes Text Classification. "
            "AAAI Workshop on Learning for Text Categorization.",
        ),
        input="words",
    )

    def __init__(self, alpha: Positive = 1.0) -> None:
        self.alpha = alpha

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on continuous features, which it sees only as signs
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._training_data(X, y)
        n_c = np.bincount(codes)
        n_cj = class_counts(X > 0, codes, len(n_c))
        self.class_log_prior_ = np.log(n_c) - np.log(len(codes))
        self.feature_log_prob_ = np.log(n_cj + self.alpha) - np.log(n_c + 2 * self.alpha)[:, None]
        log_absent = np.log(1 - np.exp(self.feature_log_prob_))
        self.coef_ = self.feature_log_prob_ - log_absent
        self.intercept_ = self.class_log_prior_ + log_absent.sum(1)
        return self

    def predict_joint_log_proba(self, X: ArrayLike) -> np.ndarray:
        return (self._new_data(X) > 0) @ self.coef_.T + self.intercept_

    def predict_log_proba(self, X: ArrayLike) -> np.ndarray:
        return log_softmax(self.predict_joint_log_proba(X), axis=1)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        best = self.predict_joint_log_proba(X).argmax(1)
        return self.classes_[best]
