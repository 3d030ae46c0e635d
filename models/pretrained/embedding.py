"""From tokens to vectors: the mean of a text's states at each of some layers, joined."""

import time
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ekthesi.models.pretrained.checkpoint import Checkpoint
from ekthesi.models.pretrained.frozen_layers import Precision, frozen_layers, in_batches
from ekthesi.models.pretrained.store import VectorStore


def embed(
    checkpoint: Checkpoint,
    sequences: list[np.ndarray],
    layers: tuple[int, ...],
    precision: Precision,
    memory: str | Path | None,
) -> tuple[np.ndarray, float]:
    """The vectors, and the processor time that was once spent on those that the store already had."""
    vectors = np.empty((len(sequences), len(layers) * checkpoint.config["hidden_size"]), np.float32)
    copies: dict[bytes, list[int]] = {}
    for row, tokens in enumerate(sequences):
        copies.setdefault(tokens.tobytes(), []).append(row)

    def pool(batch: np.ndarray) -> tuple[np.ndarray, float]:
        start = time.thread_time()
        means = np.hstack([states.mean(1) for states in network(batch, np.arange(batch.shape[1]))])
        return means, (time.thread_time() - start) / len(batch)

    with closing(VectorStore(memory, (checkpoint.revision, checkpoint.config, layers, precision))) as store:
        new, spent = [], 0.0
        for key, same in copies.items():
            if found := store.get(key):
                vectors[same] = found[0]
                spent += found[1]
            else:
                new.append(sequences[same[0]])
        if not new:
            return vectors, spent
        network = frozen_layers(checkpoint, layers, precision)
        total = sum(map(len, new))
        with tqdm(
            total=total, desc="embedding", unit=" tokens", unit_scale=True, mininterval=10, delay=10
        ) as bar:
            for rows, (means, seconds) in in_batches(pool, new):
                piece = {new[row].tobytes(): vector for row, vector in zip(rows, means, strict=True)}
                store.add(piece, seconds)
                for key, vector in piece.items():
                    vectors[copies[key]] = vector
                bar.update(len(rows) * len(new[rows[0]]))
    return vectors, spent
