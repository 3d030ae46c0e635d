"""The rows that `predict` labels, a batch at a time, so that a CSV file of any size needs little memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ekthesi.workflow.data import columns, stories
from ekthesi.workflow.data.dataset import text_columns, texts_of
from ekthesi.workflow.data.names import TEXT_NAMES
from ekthesi.workflow.data.tables import as_strings, open_table
from ekthesi.workflow.errors import InputError


@dataclass(frozen=True)
class Batch:
    own: pd.DataFrame  # the user's columns and values, indexed by the row numbers that the user sees
    ids: list[str]
    has_text: np.ndarray  # for each row
    texts: np.ndarray  # of the rows that have one, as Dataset.texts() gives them


class NewRows:
    """Opening goes through the file once, so that a fault in it shows before any answer is written.

    `trained_on` are the text columns that the model learned from, or None for stories, and `text` overrides them.
    """

    def __init__(
        self,
        path: Path,
        trained_on: list[str] | None,
        text: list[str] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> None:
        self.path = path
        self.table = open_table(path, encoding, sheet, (text or trained_on) if trained_on else stories.TEXTS)
        self.text = trained_on and (text or self._text_columns(trained_on))
        self.count, hashes, gaps = 0, [], False
        for part in map(as_strings, self.table.parts()):
            self._texts(part)
            self.count += len(part)
            self.id = columns.id_column(part)
            if self.id:
                gaps = gaps or (part[self.id] == "").any()
                hashes.append(pd.util.hash_array(part[self.id].to_numpy(object), categorize=False))
        if self.id and (gaps or len(np.unique(np.concatenate(hashes))) < self.count):
            self.id = None

    def _text_columns(self, trained_on: list[str]) -> list[str]:
        first = as_strings(next(self.table.parts()))
        if len(trained_on) > 1 or columns.find(first, trained_on):
            return trained_on
        column = columns.text_column(self.path, first)
        if (len(first.columns) == 1 or self.table.titled) and not columns.find(first, TEXT_NAMES):
            raise InputError(
                f"{self.path}: is the first row, '{column[:40]}', a text or a header? "
                "Add a first row that says text, or name the header with --text."
            )
        return [column]

    def _texts(self, part: pd.DataFrame) -> pd.DataFrame:
        if self.text:
            return columns.texts_in(self.path, part, self.text).to_frame("text")
        return stories.stories_in(self.path, part)

    def batches(self, size: int) -> Iterator[Batch]:
        done = 0
        for own in self.table.parts(size):
            found = self._texts(part := as_strings(own))
            places = [str(done + place) for place in range(1, len(own) + 1)]
            ids = found["id"].tolist() if "id" in found else part[self.id].tolist() if self.id else places
            has_text = (found[text_columns(found)] != "").all(axis=1).to_numpy()
            yield Batch(own, ids, has_text, texts_of(found[has_text]))
            done += len(own)
