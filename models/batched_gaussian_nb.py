"""scikit-learn's Gaussian Naive Bayes for sparse rows, which it makes dense a batch at a time."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.naive_bayes import GaussianNB
from sklearn.utils import gen_batches
from sklearn.utils.sparsefuncs import mean_variance_axis

BATCH = 32


class BatchedGaussianNB(ClassifierMixin, BaseEstimator):
    def __init__(self, var_smoothing: float = 1e-9) -> None:
        self.var_smoothing = var_smoothing

    def fit(self, X: sparse.csr_array, y: np.ndarray) -> Self:
        self.classes_ = np.unique(y)
        # GaussianNB would take its smoothing from each batch's variance; it must come from all the rows.
        self.model_ = GaussianNB(var_smoothing=0)
        for rows in gen_batches(len(y), BATCH):
            self.model_.partial_fit(X[rows].toarray(), y[rows], self.classes_)
        self.model_.var_ += self.var_smoothing * mean_variance_axis(X, 0)[1].max()
        return self

    def decision_function(self, X: sparse.csr_array) -> np.ndarray:
        """The log odds of the second of two classes. Its probability would round to 0 or 1."""
        batches = (X[rows].toarray() for rows in gen_batches(X.shape[0], BATCH))
        return np.concatenate(
            [np.diff(self.model_.predict_joint_log_proba(batch))[:, 0] for batch in batches]
        )

    def predict(self, X: sparse.csr_array) -> np.ndarray:
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
