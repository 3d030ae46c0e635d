"""Linear models on sparse rows by coordinate ascent in the dual (Hsieh et al., 2008), many labels at once.

    minimise  ½ (|w|² + b²) + Σ_i C_i loss(y_i (w·x_i + b)),   whose answer is  w = Σ_i a_i y_i x_i

This is liblinear's problem. Here a feature's weights for all the labels lie side by side, so one pass over
the rows serves them all. Only training imports this, since Numba loads slowly.
"""

import math

import numba
import numpy as np
from scipy import sparse

TOLERANCE = 0.02  # how far the a_i may be from those that the margins call for, relative to their sum
MOST_EPOCHS = 200


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _epoch(
    values: np.ndarray,
    columns: np.ndarray,
    starts: np.ndarray,
    order: np.ndarray,
    targets: np.ndarray,
    costs: np.ndarray,
    logistic: bool,
    squares: np.ndarray | None,
    norms: np.ndarray,
    a: np.ndarray,
    w: np.ndarray,
    b: np.ndarray,
) -> np.ndarray:
    """Updates a, w and b, and returns each label's distance from the answer."""
    labels = len(b)
    scores, steps, distance = np.empty_like(b), np.empty_like(b), np.zeros(labels)
    for i in order:
        for k in range(labels):
            scores[k] = b[k]
        for entry in range(starts[i], starts[i + 1]):
            j, x = columns[entry], values[entry]
            for k in range(labels):
                scores[k] += w[j, k] * x
        moved = False
        for k in range(labels):
            sign, cost = (1.0, costs[1, k]) if targets[i, k] else (-1.0, costs[0, k])
            margin, old = sign * scores[k], a[i, k]
            if logistic:
                wanted = cost / (1 + math.exp(min(margin, 50.0)))
                # The greatest curvature on the way there gives a step that cannot overshoot.
                steepest = min(max(cost / 2, min(old, wanted)), max(old, wanted))
                step = (wanted - old) / (1 + norms[i, k] * steepest * (1 - steepest / cost))
            else:
                wanted = 2 * cost * (1 - margin)
                step = max((wanted - old) / (1 + norms[i, k] * 2 * cost), -old)
            distance[k] += abs(max(wanted, 0.0) - old)
            a[i, k] += step
            steps[k] = sign * step
            b[k] += steps[k]
            moved |= step != 0
        if moved:
            for entry in range(starts[i], starts[i + 1]):
                j, x = columns[entry], values[entry]
                for k in range(labels):
                    w[j, k] += steps[k] * x if squares is None else steps[k] * x * squares[j, k]
    return distance


def solve(
    X: sparse.csr_array,
    targets: np.ndarray,
    costs: np.ndarray,
    rng: np.random.RandomState,
    logistic: bool = False,
    scales: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The weights, as (features, labels), and the biases. The loss is the squared hinge unless `logistic`.

    `targets` is boolean (rows, labels), and `costs` has each label's C for its false and its true rows.
    With `scales` (features, labels), each label sees the features scaled its own way; the weights that are
    returned still apply to X itself.
    """
    values, targets = X.data.astype(np.float32, copy=False), np.ascontiguousarray(targets)
    # Unsigned indices spare numba a test for negative ones at each access.
    columns, starts = X.indices.astype(np.int32, copy=False).view(np.uint32), X.indptr.astype(np.uint64)
    squares = None if scales is None else np.square(scales, dtype=np.float32, order="C")
    norms = np.ones(targets.shape, np.float32)
    norms += sparse.csr_array((values**2, X.indices, X.indptr), X.shape) @ (
        np.ones((X.shape[1], 1), np.float32) if squares is None else squares
    )
    a, costs = np.zeros_like(norms), np.ascontiguousarray(costs, float)
    w, b = np.zeros((X.shape[1], targets.shape[1]), np.float32), np.zeros(targets.shape[1], np.float32)
    for _ in range(MOST_EPOCHS):
        order = rng.permutation(len(a))
        distance = _epoch(values, columns, starts, order, targets, costs, logistic, squares, norms, a, w, b)
        if (distance <= TOLERANCE * a.sum(0)).all():
            break
    return w, b
