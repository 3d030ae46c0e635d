"""Texts with any number of labels: joined in a cell, as a list, or as a 0/1 column for each.

A row whose label cells are all empty is not labelled. One to which no label applies has [] or a 0.
"""

from itertools import compress
from typing import Any

import pandas as pd

from ekthesi.workflow.data.about import Reading
from ekthesi.workflow.data.labelled_texts import Labelling, place, read_labelled_texts
from ekthesi.workflow.data.labels import SEPARATORS, YES, divided, is_flag, joined_by, listed
from ekthesi.workflow.data.names import JOINT, normal
from ekthesi.workflow.errors import InputError


def strata(labels: pd.Series) -> pd.Series:
    return labels.str.split(JOINT, regex=False).explode()


def read(source: dict[str, Any], seed: int, near_copies: bool) -> tuple[pd.DataFrame, Reading]:
    return read_labelled_texts(source, seed, near_copies, Labelling(several=True, parse=_any_number))


def _any_number(table: pd.DataFrame, separator: str | None) -> list[tuple[str, ...] | None]:
    found = _ticked(table) if table.shape[1] > 1 else _written(table.iloc[:, 0], separator)
    for row, names in zip(table.index, found, strict=True):
        if names and JOINT in "".join(names):
            name = next(name for name in names if JOINT in name)
            raise InputError(
                f"{place(row)}: the label '{name[:40]}' has a {JOINT}, which joins labels in the results. Rename it."
            )
    return found


def _ticked(table: pd.DataFrame) -> list[tuple[str, ...] | None]:
    ticks = {}
    for name, cells in table.items():
        if wrong := [cell for cell in cells.unique() if cell and not is_flag(cell)]:
            raise InputError(
                f"{place((cells == wrong[0]).idxmax())}: '{name}' is '{wrong[0][:40]}'. "
                "Write 0 or 1, or name the label columns with --label."
            )
        ticks[name] = cells.isin([cell for cell in cells.unique() if normal(cell) in YES]).tolist()
    rows = zip((table != "").any(axis=1), zip(*ticks.values(), strict=True), strict=True)
    return [tuple(compress(ticks, row)) if labelled else None for labelled, row in rows]


def _written(cells: pd.Series, separator: str | None) -> list[tuple[str, ...] | None]:
    lists = {cell: listed(cell) for cell in cells.unique() if cell}
    separator = separator or _separator(cells, [cell for cell, items in lists.items() if items is None])
    names = {
        cell: tuple(
            items if items is not None else [cell] if separator == "none" else divided(cell, separator)
        )
        for cell, items in lists.items()
    }
    return [names.get(cell) for cell in cells]


def _separator(cells: pd.Series, plain: list[str]) -> str:
    present = {mark: cell for mark in SEPARATORS for cell in reversed(plain) if len(divided(cell, mark)) > 1}
    likely = joined_by(plain)
    if len(likely) == 1 or not present:
        return next(iter(likely), "none")
    marks = likely or present
    cell = list(marks.values())[-1]
    options = " or ".join(f"--separator '{mark}'" for mark in marks)
    raise InputError(
        f"{place((cells == cell).idxmax())}: is '{cell[:60]}' one label or several? If labels are joined, use one "
        f"mark throughout and add {options}. If each cell is one label's name, add --separator none "
        "(in a config file, source.separator)."
    )
