"""A fitted estimator with its featuriser: from prepared examples to scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np

BLOCK = 50_000  # rows whose features are held at a time


@dataclass
class Pipeline:
    featuriser: Any
    estimator: Any
    target: Any  # the task's `Target`
    margins: bool
    dense: bool  # the estimator takes no sparse matrix

    def features(self, X: Any) -> Any:
        return self.as_accepted(X if self.featuriser is None else self.featuriser.transform(X))

    def as_accepted(self, features: Any) -> Any:
        return (
            features.astype(np.float32).toarray() if self.dense and hasattr(features, "toarray") else features
        )

    def scores_of(self, features: Any) -> np.ndarray:
        return self.target.scores(self.estimator, features, self.margins)

    def scores(self, X: Any) -> np.ndarray:
        blocks = (X[start : start + BLOCK] for start in range(0, len(X), BLOCK))
        return np.vstack([self.scores_of(self.features(block)) for block in blocks])
