"""Texts with one label each."""

from typing import Any

import pandas as pd

from ekthesi.workflow.data.about import Reading
from ekthesi.workflow.data.imdb import read_embedded_imdb, read_imdb
from ekthesi.workflow.data.labelled_texts import Labelling, OtherTask, place, read_labelled_texts
from ekthesi.workflow.data.labels import divided, joined_by, listed
from ekthesi.workflow.errors import InputError

AS_SEVERAL = "add --multilabel (in a config file, task: multilabel)"
COMBINATIONS = 10  # so many, of labels that nearly all occur alone too, are no names of classes


def strata(labels: pd.Series) -> pd.Series:
    return labels


def read(source: dict[str, Any], seed: int, near_copies: bool) -> tuple[pd.DataFrame, Reading]:
    if source["kind"] == "table":
        return read_labelled_texts(source, seed, near_copies, Labelling(several=False, parse=_one_each))
    return read_imdb(source) if source["kind"] == "imdb" else read_embedded_imdb(source)


def _one_each(table: pd.DataFrame, separator: str | None) -> list[tuple[str, ...] | None]:
    if table.shape[1] > 1 or separator not in (None, "none"):
        raise OtherTask(
            "multilabel", f"A separator or several label columns mean several labels a text: {AS_SEVERAL}."
        )
    cells = table.iloc[:, 0]
    found = {
        cell: [cell] if separator or (items := listed(cell)) is None else items for cell in cells.unique()
    }
    if (several := cells.isin([cell for cell, items in found.items() if len(set(items)) > 1])).any():
        raise OtherTask(
            "multilabel",
            f"{place(several.idxmax())}: a list of several labels. To read such lists, {AS_SEVERAL}.",
        )
    for mark, cell in {} if separator else joined_by(found).items():
        message = (
            f"{place((cells == cell).idxmax())}: rows seem to have several labels, as in '{cell[:60]}'. "
            f"If so, {AS_SEVERAL}. If that is the name of one class, add --separator none (source.separator)."
        )
        raise OtherTask("multilabel", message) if _surely_joined(list(found), mark) else InputError(message)
    names = {cell: (items[0],) if cell and items else None for cell, items in found.items()}
    return [names[cell] for cell in cells]


def _surely_joined(cells: list[str], separator: str) -> bool:
    sets = {frozenset(divided(cell, separator)) for cell in cells}
    combinations = [names for names in sets if len(names) > 1]
    parts = frozenset().union(*combinations)
    alone = sum(frozenset([name]) in sets for name in parts)
    return len(combinations) >= COMBINATIONS and alone >= 0.8 * len(parts)
