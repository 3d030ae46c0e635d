"""Information gain of binary features, from counts: IG(X; C) = H(C) + H(X) − H(X, C), in nats."""

import numpy as np
from scipy import sparse
from scipy.special import entr


def class_counts(X: sparse.csr_array | np.ndarray, codes: np.ndarray, classes: int) -> np.ndarray:
    """How many rows of each class have each binary feature, as (classes, features)."""
    rows = np.arange(len(codes))
    counts = sparse.csr_array((np.ones(len(codes)), (codes, rows)), (classes, len(rows))) @ X
    return counts.toarray() if sparse.issparse(counts) else counts


def information_gain(X: sparse.csr_array | np.ndarray, y: np.ndarray) -> np.ndarray:
    _, codes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    present = class_counts(X, codes, len(sizes))
    joint = np.stack([present, sizes[:, None] - present]) / len(codes)  # (x, class, feature)
    gain = entr(sizes / len(codes)).sum() + entr(joint.sum(1)).sum(0) - entr(joint).sum((0, 1))
    return np.maximum(gain, 0)
