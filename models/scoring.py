"""The score by which a study chooses: accuracy, or macro F1."""

from typing import Literal

import numpy as np

Metric = Literal["accuracy", "f1"]


def score(metric: Metric, y: np.ndarray, predicted: np.ndarray) -> float:
    """`y` and `predicted` are class numbers, or boolean matrices of (texts, labels).

    Macro F1 covers the classes that occur or are predicted. Searches call this at every epoch, where
    scikit-learn's checks would cost more than the epoch.
    """
    if metric == "accuracy":
        return float((y == predicted).reshape(len(y), -1).all(1).mean())
    if y.ndim == 2:
        right, total = (y & predicted).sum(0), y.sum(0) + predicted.sum(0)
    else:
        total = np.bincount(np.r_[y, predicted])
        right = np.bincount(y[y == predicted], minlength=len(total))
    return float((2 * right[total > 0] / total[total > 0]).mean()) if total.any() else 0.0
