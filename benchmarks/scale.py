"""The models without a network on 50,000 and on 500,000 reviews, from a CSV file to metrics.csv."""

import resource
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import ekthesi, jobs, load, seconds

SIZES = (50_000, 500_000)


def spliced(reviews: pd.DataFrame, size: int) -> pd.DataFrame:
    """There are not so many real reviews, so each text joins halves of two that have the same label."""
    rng, parts = np.random.default_rng(0), []
    for label, own in reviews.groupby("label")["text"]:
        texts = own.tolist()
        pairs = rng.integers(len(texts), size=(size // 2, 2))
        joined = [texts[a][: len(texts[a]) // 2] + texts[b][len(texts[b]) // 2 :] for a, b in pairs]
        parts.append(pd.DataFrame({"text": joined, "label": label}))
    return pd.concat(parts)


def main(data: str | None) -> None:
    reviews, found = load("imdb", data).rows, []
    for size in SIZES:
        with TemporaryDirectory() as name:
            folder = Path(name)
            spliced(reviews, size).to_csv(folder / "reviews.csv", index=False)
            run = partial(
                ekthesi,
                folder,
                "run",
                "results/custom/metrics.csv",
                "--data",
                "reviews.csv",
                "--config",
                "without=bigru,encoder",
            )
            # Snakemake samples a job's memory, and can miss its peak. The kernel keeps that of the largest child.
            found.append((seconds(run), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000))
            print(jobs(folder / "results").round().to_string())
            print(f"{size:,} reviews: {found[-1][0]:.0f} s; largest job: {found[-1][1]:.0f} MB", flush=True)
    time, memory = np.divide(found[1], found[0])
    print(f"ten times the reviews: {time:.1f}× the time, {memory:.1f}× the memory (targets: 12×, and 5 GB)")
