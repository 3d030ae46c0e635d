"""A vote among the nearest training vectors, for classes that no straight boundary holds.

    votes_c(z) = Σ_i [i is of class c] exp(SHARPNESS × (cos(z, z_i) − the greatest such cosine))

Angles are measured after shrinking the directions in which the vectors of one class differ.
"""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

AXES = 256
SHARPNESS = 25.0
DAMPING = 3.0  # added to each direction's variance, in units of the variance of one of z's own
MOST_KEPT = 20_000
BLOCK = 500  # vectors that are compared with all the kept ones at a time


class Neighbours:
    """`Z` is centred, `axes` are its principal axes with the longest last, and `targets` is boolean."""

    def __init__(self, Z: np.ndarray, axes: np.ndarray, targets: np.ndarray) -> None:
        kept = np.random.default_rng(0).permutation(len(Z))[:MOST_KEPT]
        axes, targets = axes[:, -AXES:], targets[kept]
        points, design = Z[kept] @ axes, np.c_[targets, np.ones(len(kept))]
        residuals = points - design @ np.linalg.lstsq(design, points)[0]
        variances, turn = np.linalg.eigh(residuals.T @ residuals / len(kept))
        whitening = turn / np.sqrt(variances + DAMPING / Z.shape[1])
        self.projection = (axes @ whitening).astype(np.float32)
        self.points = normalize(points @ whitening).astype(np.float16)
        self.targets = sparse.csr_array(targets)

    def votes(self, Z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Against each target, and for it."""
        points, queries = self.points.astype(Z.dtype), SHARPNESS * normalize(Z @ self.projection)
        totals, votes = [], []
        for start in range(0, len(Z), BLOCK):
            near = points @ queries[start : start + BLOCK].T
            np.exp(near - near.max(0), out=near)
            totals.append(near.sum(0, float))
            votes.append(self.targets.T @ near)
        return np.maximum(np.hstack(totals) - np.hstack(votes), 0).T, np.hstack(votes).T
