"""Batches of sequences of about the same length, so that little of a batch is padding."""

import numpy as np

POOL = 16  # batches that are sorted together; more would pad less and shuffle less


def sorted_batches(lengths: np.ndarray, size: int) -> list[np.ndarray]:
    """Row numbers in batches, shortest rows first."""
    order = np.argsort(lengths, kind="stable")
    return [order[start : start + size] for start in range(0, len(order), size)]


def shuffled_batches(lengths: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Row numbers in batches that differ from one epoch to the next."""
    order = rng.permutation(len(lengths))
    pools = [order[start : start + size * POOL] for start in range(0, len(order), size * POOL)]
    batches = [pool[batch] for pool in pools for batch in sorted_batches(lengths[pool], size)]
    return [batches[i] for i in rng.permutation(len(batches))]


def equal_batches(lengths: np.ndarray, tokens: int) -> list[np.ndarray]:
    """Row numbers in batches of one exact length and about `tokens` tokens, longest rows first."""
    batches: list[np.ndarray] = []
    for length in np.unique(lengths)[::-1]:
        rows = np.flatnonzero(lengths == length)
        batches += np.array_split(rows, min(-(-len(rows) * length // tokens), len(rows)))
    return batches
