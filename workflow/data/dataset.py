"""A study's examples, in the one form that every later job reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from pyarrow.parquet import ParquetFile

from ekthesi.report.spreadsheet import as_text
from ekthesi.workflow.files import atomic, read_json, write_json
from ekthesi.workflow.paths import StudyPaths

SPLITS = ("train", "dev", "test")
STORY_COLUMNS = ["sentence1", "sentence2", "sentence3", "sentence4", "ending1", "ending2"]


@dataclass
class Dataset:
    """`rows` has id, split, label (empty where unknown), key (equal for duplicates) and the text columns."""

    rows: pd.DataFrame
    about: dict[str, Any]

    @property
    def classes(self) -> list[str]:
        return self.about["classes"]

    @cached_property
    def y(self) -> np.ndarray:
        """Class numbers, with −1 where the label is unknown."""
        return pd.Index(self.classes).get_indexer(self.rows["label"])

    @cached_property
    def written_ids(self) -> list[str]:
        """The ids as a CSV file holds them."""
        return [name if name[:1].isalnum() else as_text(name) for name in self.rows["id"].tolist()]

    def split(self, *names: str) -> np.ndarray:
        return np.flatnonzero(self.rows["split"].isin(names))

    def seen_earlier(self, name: str) -> np.ndarray:
        """Which rows of this split repeat a text of a split before it."""
        keys = self.rows["key"].to_numpy()
        return np.isin(keys[self.split(name)], keys[self.split(*SPLITS[: SPLITS.index(name)])])

    @property
    def scored(self) -> str:
        """The split on which models are ranked: test, unless its labels are unknown."""
        test = self.y[self.split("test")]
        return "test" if len(test) and (test >= 0).all() else "dev"

    def sentences(self) -> np.ndarray:
        return self.rows[STORY_COLUMNS].to_numpy(object)

    def save(self, paths: StudyPaths) -> None:
        with atomic(paths.dataset) as scratch, scratch.open("wb") as file:
            self.rows.to_parquet(file, index=False, compression=None, use_dictionary=False)
        write_json(paths.about, self.about)

    @classmethod
    def load(cls, paths: StudyPaths, text: bool = False) -> Self:
        with paths.dataset.open("rb") as file:
            rows = ParquetFile(file).read(None if text else ["id", "split", "label", "key"]).to_pandas()
        return cls(rows, read_json(paths.about))
