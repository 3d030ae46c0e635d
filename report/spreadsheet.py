"""Tables as CSV files and workbooks that a spreadsheet opens safely."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import IO, Any

import pandas as pd

FORMULA = re.compile(r"'*\s*[=+\-@]")  # with any apostrophes, so that no two texts are written alike
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
BLOCK_CELLS = 500_000  # written at a time, which bounds the memory
SHEET_ROWS, CELL_CHARACTERS, EXACT_DIGITS = 1_048_575, 32_767, 15  # Excel's limits, under a header
NARROWEST, WIDEST = 8, 80
DATES = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
Tables = pd.DataFrame | Iterable[pd.DataFrame]  # one table, whole or in parts with the same columns


def as_text(value: Any) -> Any:
    """An apostrophe in front stops a spreadsheet from running a text as a formula."""
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    risky = isinstance(value, str) and FORMULA.match(value) and not NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def _blocks(tables: Tables) -> Iterator[pd.DataFrame]:
    for table in [tables] if isinstance(tables, pd.DataFrame) else tables:
        size = BLOCK_CELLS // max(table.shape[1], 1)
        yield from (table.iloc[start : start + size] for start in range(0, max(len(table), 1), size))


def _values(column: pd.Series) -> list[Any]:
    """As Python's own types, with None where missing."""
    return (column.astype(object).where(column.notna(), None) if column.hasnans else column).tolist()


def write_csv(stream: IO[bytes], tables: Tables, bom: bool = True, delimiter: str = ",") -> None:
    """Without a BOM Excel misreads Greek. Where it expects semicolons, it also expects decimal commas."""

    def cells(column: pd.Series) -> Iterable[Any]:
        values = _values(column)
        if delimiter == ";":
            values = [str(value).replace(".", ",") if isinstance(value, float) else value for value in values]
        return values if column.dtype.kind in "biuf" else map(as_text, values)

    for number, block in enumerate(_blocks(tables)):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator="\r\n" if bom else "\n")
        if not number:
            writer.writerow(map(as_text, block.columns))
        writer.writerows(zip(*(cells(column) for _, column in block.items()), strict=True))
        stream.write(text.getvalue().encode("utf-8-sig" if bom and not number else "utf-8"))


def csv_bytes(rows: Sequence[Mapping[str, Any]]) -> bytes:
    stream = io.BytesIO()
    write_csv(stream, pd.DataFrame(list(rows), dtype=object))
    return stream.getvalue()


def write_workbook(path: Path, sheets: Mapping[str, Tables]) -> None:
    """Each table under a frozen header with filters. One too long for a sheet goes on in the next."""
    from xlsxwriter import Workbook

    with path.open("wb") as file, Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        styles: dict[Any, Any] = {kind: book.add_format({"num_format": form}) for kind, form in DATES.items()}
        styles["header"] = book.add_format({"bold": True, "bottom": 1})
        for name, tables in sheets.items():
            sheet, row = None, 0
            for block in _blocks(tables):
                sheet = sheet or _new_sheet(book, name, block, styles)
                for values in zip(*(_values(column) for _, column in block.items()), strict=True):
                    if row == SHEET_ROWS:
                        sheet, row = _new_sheet(book, name, block, styles), 0
                    row += 1
                    for place, value in enumerate(values):
                        _write_cell(sheet, row, place, value, styles)
                    if row == SHEET_ROWS:
                        sheet.autofilter(0, 0, row, block.shape[1] - 1)
                sheet.autofilter(0, 0, row, block.shape[1] - 1)


def _new_sheet(book: Any, wanted: str, sample: pd.DataFrame, styles: dict[Any, Any]) -> Any:
    name = re.sub(r"[\[\]:*?/\\']", " ", wanted)[:31]
    if name.lower() in (sheet.name.lower() for sheet in book.worksheets()):
        name = f"{name[:26]} {len(book.worksheets()) + 1}"
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for place, (heading, column) in enumerate(sample.head(1000).items()):
        longest = NARROWEST if column.dtype.kind == "f" else max(map(len, map(str, column)), default=0)
        # A filter's button covers the end of its heading.
        sheet.set_column(place, place, min(max(longest + 1, len(str(heading)) + 4, NARROWEST), WIDEST))
        _write_text(sheet, 0, place, str(heading), styles["header"])
    return sheet


def _write_cell(sheet: Any, row: int, place: int, value: Any, styles: dict[Any, Any]) -> None:
    if value is None:
        return
    if isinstance(value, bool):
        sheet.write_boolean(row, place, value)
    elif math.isfinite(value) if isinstance(value, float) else _is_short_integer(value):
        sheet.write_number(row, place, value)
    elif kind := next((kind for kind in DATES if isinstance(value, kind)), None):
        sheet.write_datetime(row, place, value, styles[kind])
    elif text := ", ".join(map(str, value)) if isinstance(value, list) else str(value):
        _write_text(sheet, row, place, text)


def _is_short_integer(value: Any) -> bool:
    """Excel would round a longer one, such as a tweet's id."""
    return isinstance(value, int) and abs(value) < 10**EXACT_DIGITS


def _write_text(sheet: Any, row: int, place: int, text: str, *style: Any) -> None:
    if len(units := text.encode("utf-16-le")) > 2 * CELL_CHARACTERS:  # to Excel an emoji is two characters
        text = units[: 2 * (CELL_CHARACTERS - 1)].decode("utf-16-le", "ignore") + "…"
    if text.startswith("<r>") and text.endswith("</r>"):  # which XlsxWriter would copy into the file as XML
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, place, text, *style)
