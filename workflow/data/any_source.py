"""A located source as a Dataset, with the record of where it came from.

A task's reading.py has `read(source, seed, near_copies)`, which gives the rows with their splits and units and what
it found out, and `strata(labels)`, which gives what a fair sample keeps in proportion: an entry or more for each row.
"""

import hashlib
import math
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from ekthesi.workflow import tasks
from ekthesi.workflow.data.about import About
from ekthesi.workflow.data.copies import count_copies
from ekthesi.workflow.data.dataset import COLUMNS, Dataset, text_columns
from ekthesi.workflow.data.labelled_texts import OtherTask
from ekthesi.workflow.data.sources import FILE_KEYS, describe_file
from ekthesi.workflow.data.splits import folds

SAMPLE = 500


class Survey(TypedDict):
    task: str
    sheet: str | None  # as the workbook spells it
    label: list[str]  # the label column(s)
    rows: int
    sample: list[str]  # texts from all over the table


def survey(task: str | None, source: dict[str, Any]) -> Survey:
    """A look at a user's table before any job runs. It raises what reading would, and finds the task if none is set."""
    try:
        rows, found = tasks.part(task or "classification", "reading").read(source, 0, near_copies=False)
    except OtherTask as other:
        if task:
            raise
        return survey(other.task, source)
    sample = rows[text_columns(rows)].iloc[:: math.ceil(len(rows) / SAMPLE)]
    return {
        "task": task or "classification",
        "sheet": found["sheet"],
        "label": found["columns"]["label"] if found["columns"] else [],
        "rows": len(rows),
        "sample": [" ".join(texts) for texts in sample.to_numpy()],
    }


def read_dataset(task: str, source: dict[str, Any], seed: int) -> Dataset:
    reading = tasks.part(task, "reading")
    whole, found = reading.read(source, seed, near_copies=True)
    rows = whole = whole.reset_index(drop=True)
    if source["limit"]:
        strata = reading.strata(whole["label"])
        place = strata.groupby([whole["split"][strata.index].to_numpy(), strata.to_numpy()]).cumcount()
        rows = whole.loc[strata.index[place < source["limit"]].unique()].reset_index(drop=True)
    known = rows[rows["split"] != "test"]
    rows["fold"] = folds(known["unit"], reading.strata(known["label"])).reindex(rows.index, fill_value=-1)
    rows = rows[[*COLUMNS, *text_columns(rows)]].astype({"row": "str"})
    cut, test = len(rows) < len(whole), rows["label"][rows["split"] == "test"]
    about: About = found | {
        "task": task,
        "kind": source["kind"],
        "edition": source["edition"],
        "scored": "test" if (test != "").any() else "dev",
        "official": found["official"] and not cut,
        "cut": cut,
        "files": [describe_file(Path(source[key])) for key in FILE_KEYS if source[key]],
        "copies": count_copies(rows),
        "checksum": _checksum(rows),
    }
    return Dataset(rows, about)


def _checksum(rows: pd.DataFrame) -> str:
    hashes = pd.util.hash_pandas_object(rows[["id", "split", "label", "fold"]], index=False)
    digest = hashlib.sha256(np.ascontiguousarray(hashes).data)
    for column in text_columns(rows):
        for text in rows[column]:
            digest.update(text.encode() + b"\0")
    return digest.hexdigest()[:16]
