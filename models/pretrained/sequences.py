"""What a fine-tuned encoder reads. An example is a list of sequences, each an array of (3, tokens).

A token belongs to a part. Those of the main part see all others and are seen by all; the further parts,
such as a story's endings, cannot see each other.
"""

from collections.abc import Sequence

import numpy as np

TOKEN, POSITION, PART = range(3)
PADDING, MAIN = 0, 1
Example = list[np.ndarray]


def width(example: Example) -> int:
    return max(sequence.shape[1] for sequence in example)


def stack(examples: Sequence[Example], at_least: int = 0) -> np.ndarray:
    """Pad examples, or their states, into one array of (examples, sequences, rows, tokens)."""
    first = examples[0]
    batch = np.zeros(
        (len(examples), len(first), len(first[0]), max(at_least, *map(width, examples))), first[0].dtype
    )
    for i, example in enumerate(examples):
        for j, sequence in enumerate(example):
            batch[i, j, :, : sequence.shape[1]] = sequence
    return batch


def encoder_inputs(sequences: np.ndarray) -> tuple[np.ndarray, ...]:
    """Of (B, 3, T): the tokens, their positions and segments, and which sees which, as (B, 1, T, T)."""
    tokens, positions, parts = sequences.transpose(1, 0, 2)
    query, key = parts[:, None, :, None], parts[:, None, None, :]
    visible = (key != PADDING) & ((query == MAIN) | (key == MAIN) | (query == key))
    return tokens, positions, (parts > MAIN).astype(np.int32), visible
