"""Information gain of binary features, from counts: IG(X; C) = H(C) + H(X) − H(X, C), in nats."""

import numpy as np
from scipy import sparse
from scipy.special import entr


def class_counts(X: sparse.csr_array | np.ndarray, codes: np.ndarray, classes: int) -> np.ndarray:
    """The sum of each column within each class, as (classes, features)."""
    if classes > 4 and sparse.issparse(X):
        rows = np.arange(len(codes))
        return (sparse.csr_array((np.ones(len(codes)), (codes, rows)), (classes, len(rows))) @ X).toarray()
    # With few classes, a product with one vector each is faster than one with a matrix.
    return np.array([X.T @ (codes == k).astype(float) for k in range(classes)])


def information_gain(X: sparse.csr_array | np.ndarray, y: np.ndarray) -> np.ndarray:
    _, codes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    present = class_counts(X, codes, len(sizes))
    joint = np.stack([present, sizes[:, None] - present]) / len(codes)  # (x, class, feature)
    gain = entr(sizes / len(codes)).sum() + entr(joint.sum(1)).sum(0) - entr(joint).sum((0, 1))
    return np.maximum(gain, 0)
