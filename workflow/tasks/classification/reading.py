"""Texts with one label each."""

from typing import Any

import pandas as pd

from ekthesi.workflow.data.about import Reading
from ekthesi.workflow.data.imdb import read_embedded_imdb, read_imdb
from ekthesi.workflow.data.labelled_texts import read_labelled_texts


def strata(labels: pd.Series) -> pd.Series:
    return labels


def read(source: dict[str, Any], seed: int, near_copies: bool) -> tuple[pd.DataFrame, Reading]:
    if source["kind"] == "table":
        return read_labelled_texts(source, seed)
    return read_imdb(source) if source["kind"] == "imdb" else read_embedded_imdb(source)
