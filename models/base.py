"""What our classifiers on word features share: input checks, and predictions from a linear score."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ekthesi.models.settings import check_settings
from ekthesi.models.traits import Traits

Matrix: TypeAlias = sparse.csr_array | np.ndarray
ClassWeight = Literal["balanced"] | None


class SparseClassifier(ClassifierMixin, BaseEstimator):
    traits = Traits()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Matrix, np.ndarray]:
        """Check the settings and the data, set `classes_`, and return X with y as class numbers.

        A boolean matrix of (texts, labels) stays as it is, if the model takes one.
        """
        check_settings(self)
        labels = np.asarray(y)
        self.multilabel_ = self.traits.multilabel and labels.ndim == 2 and labels.dtype == bool
        X, labels = validate_data(self, X, y, **self._accepted(), multi_output=self.multilabel_)
        if self.multilabel_:
            self.classes_ = np.arange(labels.shape[1])
            return X, labels
        if labels.dtype.kind not in "iub":
            check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        return X, codes

    def _new_data(self, X: ArrayLike) -> Matrix:
        check_is_fitted(self)
        return validate_data(self, X, **self._accepted(), reset=False)

    def _accepted(self) -> dict[str, Any]:
        return {
            "accept_sparse": self.__sklearn_tags__().input_tags.sparse and "csr",
            "dtype": [np.float64, np.float32],
        }


class OneAgainstRest(SparseClassifier):
    """A score w·x + b for each label, or each class against the rest; with two classes, one for the second."""

    coef_: np.ndarray
    intercept_: np.ndarray

    @property
    def _exclusive(self) -> bool:
        """Whether the scores compete, rather than each answer its own question."""
        return not self.multilabel_ and len(self.classes_) > 2

    def _targets(self, codes: np.ndarray) -> np.ndarray:
        """As booleans of (texts, scores)."""
        if self.multilabel_:
            return codes
        if len(self.classes_) < 2:
            raise ValueError("the training data has only one class, and at least two are needed")
        positive = np.arange(len(self.classes_))[1 if len(self.classes_) == 2 else 0 :]
        return codes[:, None] == positive

    def _costs(self, targets: np.ndarray, class_weight: ClassWeight) -> np.ndarray:
        """The weights of each score's false rows and of its true ones, as scikit-learn balances them."""
        if class_weight is None:
            return np.ones((2, targets.shape[1]))
        sizes = np.maximum([(~targets).sum(0), targets.sum(0)], 1)
        if not self._exclusive:
            return len(targets) / (2 * sizes)
        return np.array([np.ones(len(self.classes_)), len(targets) / (len(self.classes_) * sizes[1])])

    def _scores(self, X: Matrix) -> np.ndarray:
        return X @ self.coef_.T + self.intercept_

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        scores = self._scores(self._new_data(X))
        return scores[:, 0] if scores.shape[1] == 1 and not self.multilabel_ else scores

    def predict(self, X: ArrayLike) -> np.ndarray:
        scores = self.decision_function(X)
        if self.multilabel_:
            return scores > 0
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]


class LogisticAgainstRest(OneAgainstRest):
    """The scores are log odds."""

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        scores = self.decision_function(X)
        if self.multilabel_:
            return expit(scores)
        return expit(np.c_[-scores, scores]) if scores.ndim == 1 else softmax(log_expit(scores), axis=1)
