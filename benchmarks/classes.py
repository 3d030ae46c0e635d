"""Each job's time and memory with 77 classes and with 770, on the same texts.

A text joins two of Banking77's questions. Its class is the first one's, or that and which of ten the second has.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import ekthesi, jobs, seconds
from benchmarks.tables import own_table

FACTOR = 10


def main(data: str | None) -> None:
    if not (path := own_table(data, "banking77")):
        return
    first = pd.read_csv(path).query("split != 'test'").rename(columns={"category": "label"})
    pool = first[first["label"].isin(first["label"].unique()[:FACTOR])]
    second = pool.iloc[np.random.default_rng(0).integers(len(pool), size=len(first))].set_axis(first.index)
    texts, found = first["text"] + " " + second["text"], {}
    for labels in (first["label"], first["label"] + " and " + second["label"]):
        with TemporaryDirectory() as name:
            folder = Path(name)
            pd.DataFrame({"text": texts, "label": labels}).to_csv(folder / "table.csv", index=False)
            taken = seconds(lambda: ekthesi(folder, "run", "--data", "table.csv"))  # noqa: B023
            print(f"{len(texts):,} texts in {labels.nunique()} classes: {taken:.0f} s", flush=True)
            found[labels.nunique()] = jobs(folder / "results")
    few, many = found.values()
    table = pd.concat(found | {"growth": many / few}, axis=1).sort_values(("growth", "seconds"))
    print(table.round(1).to_string(), f"Weights and predictions grow {FACTOR} times.", sep="\n")
