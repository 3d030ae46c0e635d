"""The compiled loops of our logistic regression. Only training imports them, since Numba loads slowly."""

import math

import numba
import numpy as np


@numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def ascend(
    values: np.ndarray | None,
    columns: np.ndarray,
    firsts: np.ndarray,
    ends: np.ndarray,
    targets: np.ndarray,
    w: np.ndarray,
    b: np.ndarray,
    eta: float,
    lam: float,
) -> None:
    """One epoch over the sparse rows from `firsts` to `ends`. Updates w (features, scores) and b.

    A row is true for the score that `targets` names. `values` is None if all are 1.
    The true weights are scale × w, so the decay is one multiplication however many features there are.
    """
    scale, steps = 1.0, np.empty_like(b)
    for i in range(len(targets)):
        first, end = firsts[i], ends[i]
        for c in range(len(b)):
            dot = 0.0
            for k in range(first, end):
                dot += w[columns[k], c] if values is None else w[columns[k], c] * values[k]
            steps[c] = scale * dot + b[c]
        for c in range(len(b)):
            steps[c] = eta * ((targets[i] == c) - 1 / (1 + math.exp(min(-steps[c], 700.0))))
            b[c] += steps[c]
        scale *= 1 - 2 * lam * eta
        if abs(scale) < 1e-9:
            w *= scale
            scale = 1.0
        for c in range(len(b)):
            step = steps[c] / scale
            for k in range(first, end):
                w[columns[k], c] += step if values is None else step * values[k]
    w *= scale


@numba.njit(cache=True, nogil=True)
def shuffle(order: np.ndarray, draws: np.ndarray) -> None:
    """Fill `order` by Fisher and Yates from uniform draws, in a third of the time that NumPy takes."""
    for i in range(len(draws)):
        j = int(draws[i] * (i + 1))
        order[i] = order[j]
        order[j] = i
