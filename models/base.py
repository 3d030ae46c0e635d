"""What our classifiers on word features share: input checks, and predictions from a linear score."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ekthesi.models.settings import check_settings

Matrix: TypeAlias = sparse.csr_array | np.ndarray
ACCEPTED = {"accept_sparse": "csr", "dtype": [np.float64, np.float32]}


class SparseClassifier(ClassifierMixin, BaseEstimator):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Matrix, np.ndarray]:
        """Check the settings and the data, set `classes_`, and return X with y as class numbers."""
        check_settings(self)
        X, labels = validate_data(self, X, y, **ACCEPTED)
        if labels.dtype.kind not in "iub":
            check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        return X, codes

    def _new_data(self, X: ArrayLike) -> Matrix:
        check_is_fitted(self)
        return validate_data(self, X, **ACCEPTED, reset=False)


class OneAgainstRest(SparseClassifier):
    """A logistic score w·x + b for each class against the rest; with two classes, one for the second."""

    coef_: np.ndarray
    intercept_: np.ndarray

    def _targets(self, codes: np.ndarray) -> np.ndarray:
        if len(self.classes_) < 2:
            raise ValueError("the training data has only one class, and at least two are needed")
        positive = np.arange(len(self.classes_))[1 if len(self.classes_) == 2 else 0 :]
        return codes == positive[:, None]

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        scores = self._new_data(X) @ self.coef_.T + self.intercept_
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict(self, X: ArrayLike) -> np.ndarray:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        scores = self.decision_function(X)
        return expit(np.c_[-scores, scores]) if scores.ndim == 1 else softmax(log_expit(scores), axis=1)
