"""A study's examples, in the one form that every later job reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from pyarrow.parquet import ParquetFile

from ekthesi.workflow import tasks
from ekthesi.workflow.data.about import About
from ekthesi.workflow.files import atomic, read_json, write_json
from ekthesi.workflow.paths import StudyPaths

SPLITS = ("train", "dev", "test")
FOLDS = 5
COLUMNS = ["id", "row", "split", "label", "key", "copy", "unit", "fold"]
STORY_COLUMNS = ["sentence1", "sentence2", "sentence3", "sentence4", "ending1", "ending2"]


def text_columns(rows: pd.DataFrame) -> list[str]:
    return ["text"] if "text" in rows else STORY_COLUMNS


def texts_of(rows: pd.DataFrame) -> np.ndarray:
    """A string per row, or for stories six."""
    return rows["text" if "text" in rows else STORY_COLUMNS].to_numpy(object)


@dataclass
class Dataset:
    """`rows` has the text column(s), and:

    id     names the row in predictions
    row    its number in its file, as text; in a folder or an archive, the file's name
    split  train, dev or test
    label  for multilabel, labels joined by |; empty in a test split whose labels are unknown
    key    a number that is equal for exact duplicates
    copy   equal for near-duplicates too
    unit   equal for rows that are not independent: copies, and a film's or a group's rows
    fold   from 0 to 4, in whole units and stratified; −1 in test
    """

    rows: pd.DataFrame
    about: About

    @property
    def classes(self) -> list[str]:
        return self.about["classes"]

    @property
    def scored(self) -> str:
        return self.about["scored"]

    @cached_property
    def y(self) -> np.ndarray:
        """The right answers, in the task's form."""
        return tasks.part(self.about["task"], "deciding").targets(self.rows["label"], self.classes)

    @property
    def labelled(self) -> np.ndarray:
        """Which rows' labels are known: all, or all outside test."""
        return (self.rows["split"] != "test").to_numpy() | (self.scored == "test")

    def split(self, *names: str) -> np.ndarray:
        return np.flatnonzero(self.rows["split"].isin(names))

    def seen_earlier(self, name: str) -> np.ndarray:
        """Which rows of this split have a copy in a split before it."""
        copies = self.rows["copy"].to_numpy()
        return np.isin(copies[self.split(name)], copies[self.split(*SPLITS[: SPLITS.index(name)])])

    def texts(self) -> np.ndarray:
        return texts_of(self.rows)

    def save(self, paths: StudyPaths) -> None:
        with atomic(paths.dataset) as scratch, scratch.open("wb") as file:
            self.rows.to_parquet(file, index=False, compression=None, use_dictionary=False)
        write_json(paths.about, self.about)

    @classmethod
    def load(cls, paths: StudyPaths, text: bool = False) -> Self:
        with paths.dataset.open("rb") as file:
            rows = ParquetFile(file).read(None if text else COLUMNS).to_pandas()
        return cls(rows, read_json(paths.about))
