"""Embedding short and long texts, against sentence-transformers with the same checkpoint, length and threads.

Neither side's time includes loading. Both follow OMP_NUM_THREADS.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics.pairwise import paired_cosine_distances

from benchmarks.measure import compare, load, seconds
from benchmarks.peer import has_peer, peer
from benchmarks.tables import own_tables
from ekthesi.models.frozen_encoder import FrozenEncoder

SHORT, LONG, ALONE = 2000, 200, 20  # texts
COSINE = 0.995


def side_by_side(name: str, texts: list[str]) -> None:
    encoder = FrozenEncoder(keep="start")  # as the peer cuts
    alone = np.vstack([encoder.embed([text]) for text in texts[:ALONE]])
    found: list[np.ndarray] = []
    ours = seconds(lambda: found.append(encoder.embed(texts)))
    facts = encoder.embedding_facts()
    with TemporaryDirectory() as folder:
        Path(folder, "texts.json").write_text(json.dumps(texts))
        theirs = float(peer(Path(folder), "embed", str(facts["max_length"]), "texts.json", "vectors.npy"))
        expected = np.load(Path(folder, "vectors.npy"))
    work = f"{name}, {len(texts):,} texts of {facts['tokens'] / len(texts):.0f} tokens"
    compare(work, ours, "sentence-transformers", theirs, 2.5)
    cosines = 1 - paired_cosine_distances(found[0][:, -expected.shape[1] :], expected)  # of the last layer
    verdict = "met" if cosines.min() >= COSINE else "MISSED"
    print(f"  cosine: mean {cosines.mean():.4f}, least {cosines.min():.4f} (target {COSINE}, {verdict})")
    print(
        f"  largest difference between a text alone and among others: {abs(alone - found[0][:ALONE]).max():.1g}"
    )
    print(f"  estimated for two cores: {encoder.seconds_to_embed(texts):.3g} s")


def sample(texts: np.ndarray, count: int) -> list[str]:
    """Distinct texts, because we embed copies only once."""
    return np.random.default_rng(0).permutation(np.unique(texts))[:count].tolist()


def main(data: str | None) -> None:
    if not has_peer():
        return
    for name, dataset in own_tables(data, "classification"):
        side_by_side(name, sample(dataset.texts(), SHORT))
    reviews = load("imdb", data)
    side_by_side("imdb", sample(reviews.texts()[reviews.split("train")], LONG))
