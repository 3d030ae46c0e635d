"""SIB-200 Greek from its CSV file to the four reports, and again after ten of its labels are corrected."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks import release
from benchmarks.measure import compare, ekthesi, seconds
from benchmarks.tables import own_table
from ekthesi.models.pretrained.checkpoint import MULTILINGUAL, fetch

RUN = ("run", "--data", "table.csv")


def main(data: str | None) -> None:
    if not (path := own_table(data, "sib200_greek")):
        return
    fetch(MULTILINGUAL)  # the download is not timed
    table = pd.read_csv(path, index_col="id")
    with TemporaryDirectory() as name:
        folder = Path(name)
        table.to_csv(folder / "table.csv")
        first = seconds(partial(ekthesi, folder, *RUN))
        if checkout := release.checkout():
            theirs = partial(ekthesi, folder, *RUN, "--out", "release", python=release.python_of(checkout))
            compare("SIB-200 Greek to four reports", first, release.NAME, seconds(theirs), 1)

        doubts = pd.read_csv(folder / "results/custom/suspects.csv", index_col="id")
        doubts = doubts[table["split"][doubts.index] != "test"].head(10)
        table.loc[doubts.index, "label"] = doubts["suggestion"]
        table.to_csv(folder / "table.csv")
        compare("after correcting ten labels", seconds(partial(ekthesi, folder, *RUN)), "at first", first, 2)
