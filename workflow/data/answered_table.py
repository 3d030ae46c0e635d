"""`predict --to`: the user's own table, with the answers in new columns."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import pandas as pd

from ekthesi.report.spreadsheet import write_csv, write_workbook
from ekthesi.workflow.data.names import heading
from ekthesi.workflow.data.new_rows import Batch, NewRows
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import atomic


def write_answered(path: Path, rows: NewRows, answered: Iterable[tuple[Batch, pd.DataFrame]]) -> None:
    """Each batch comes with the columns to add, which have a row for each of its texts."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError(f"{path}: the name after --to must end in .csv or .xlsx.")
    if path.exists() and path.samefile(rows.path):
        raise InputError(f"{path} is the file to be labelled. Give --to another name.")
    try:
        with atomic(path) as scratch:
            if suffix == ".xlsx":
                write_workbook(scratch, {rows.table.sheet or "Sheet1": _parts(answered)})
            else:
                with scratch.open("wb") as file:
                    write_csv(file, _parts(answered), delimiter=";" if rows.table.delimiter == ";" else ",")
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written: {error.strerror or error}. Give --to another name."
        ) from None


def _parts(answered: Iterable[tuple[Batch, pd.DataFrame]]) -> Iterator[pd.DataFrame]:
    following = None
    for batch, added in answered:
        numbers, taken = batch.own.index, set(map(heading, batch.own.columns))
        added = added.astype(object).set_axis(numbers[batch.has_text]).reindex(numbers)
        # The user's columns keep their names, and ours stay alike: prediction_2, confidence_2.
        endings = ("" if n == 1 else f"_{n}" for n in count(1))
        ending = next(end for end in endings if not taken & {heading(name + end) for name in added})
        part = pd.concat([batch.own, added.add_suffix(ending)], axis=1)
        if numbers.dtype.kind == "i":  # empty rows go back to their places
            part = part.reindex(range(following or numbers[0], following := numbers[-1] + 1))
        yield part
