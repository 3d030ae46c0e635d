"""Tables as CSV files and workbooks that a spreadsheet opens safely."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple

FORMULA = re.compile(r"'*\s*[=+\-@]")  # with any apostrophes, so that no two texts are written alike
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
BLOCK_CELLS = 500_000  # written at a time, which bounds the memory
SHEET_ROWS, CELL_CHARACTERS, EXACT_DIGITS = 1_048_575, 32_767, 15  # Excel's limits, under a header
NARROWEST, WIDEST = 8, 80
DATES = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
# A DataFrame, an iterable of DataFrames with the same columns, or a list of rows of which the first is the header.
Table = Any


class Number(NamedTuple):
    """A workbook's cell that is shown in one of Excel's formats, such as 0.0%."""

    value: float
    format: str


def as_text(value: Any) -> Any:
    """An apostrophe in front stops a spreadsheet from running a text as a formula."""
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    risky = isinstance(value, str) and FORMULA.match(value) and not NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def _blocks(table: Table) -> Iterator[tuple[list[Any], list[Sequence[Any]]]]:
    """The header and the columns of some rows at a time, as Python's own types, with None where missing."""
    if isinstance(table, list) and not hasattr(table[0], "columns"):
        yield table[0], list(zip(*table[1:], strict=True)) or [()] * len(table[0])
        return
    for part in [table] if hasattr(table, "columns") else table:
        size = BLOCK_CELLS // max(part.shape[1], 1)
        for start in range(0, max(len(part), 1), size):
            columns = (column for _, column in part.iloc[start : start + size].items())
            filled = (c.astype(object).where(c.notna(), None) if c.hasnans else c for c in columns)
            yield list(part.columns), [column.tolist() for column in filled]


def write_csv(stream: IO[bytes], table: Table, bom: bool = True, delimiter: str = ",") -> None:
    """Without a BOM Excel misreads Greek. Where it expects semicolons, it also expects decimal commas."""

    def cells(values: Sequence[Any]) -> Iterable[Any]:
        if delimiter == ";":
            values = [str(value).replace(".", ",") if isinstance(value, float) else value for value in values]
        return values if set(map(type, values)) <= {int, float} else map(as_text, values)

    for number, (header, columns) in enumerate(_blocks(table)):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator="\r\n" if bom else "\n")
        if not number:
            writer.writerow(map(as_text, header))
        writer.writerows(zip(*map(cells, columns), strict=True))
        stream.write(text.getvalue().encode("utf-8-sig" if bom and not number else "utf-8"))


def csv_bytes(rows: Sequence[Mapping[str, Any]]) -> bytes:
    header = list(dict.fromkeys(column for row in rows for column in row))
    write_csv(stream := io.BytesIO(), [header, *([row.get(column) for column in header] for row in rows)])
    return stream.getvalue()


def write_workbook(path: Path, sheets: Mapping[str, Table]) -> None:
    """Each table under a frozen header with filters. One too long for a sheet goes on in the next."""
    from xlsxwriter import Workbook

    with path.open("wb") as file, Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        style = cache(lambda form: book.add_format({"num_format": form}))
        for name, table in sheets.items():
            sheet, row = None, 0
            for header, columns in _blocks(table):
                sheet = sheet or _new_sheet(book, name, header, columns)
                for values in zip(*columns, strict=True):
                    if row == SHEET_ROWS:
                        sheet.autofilter(0, 0, row, len(header) - 1)
                        sheet, row = _new_sheet(book, name, header, columns), 0
                    row += 1
                    for place, value in enumerate(values):
                        _write_cell(sheet, row, place, value, style)
                sheet.autofilter(0, 0, row, len(header) - 1)


def _new_sheet(book: Any, wanted: str, header: list[Any], columns: list[Sequence[Any]]) -> Any:
    name = re.sub(r"[\[\]:*?/\\']", " ", wanted)[:31]
    if name.lower() in (sheet.name.lower() for sheet in book.worksheets()):
        name = f"{name[:26]} {len(book.worksheets()) + 1}"
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for place, (heading, column) in enumerate(zip(map(str, header), columns, strict=True)):
        lengths = [len(str(value)) + 1 for value in column[:1000] if not isinstance(value, float | Number)]
        # A filter's button covers the end of its heading.
        sheet.set_column(place, place, min(max(NARROWEST, len(heading) + 4, *lengths), WIDEST))
        _write_text(sheet, 0, place, heading, book.add_format({"bold": True, "bottom": 1}))
    return sheet


def _write_cell(sheet: Any, row: int, place: int, value: Any, style: Callable[[str], Any]) -> None:
    if value is None:
        return
    if isinstance(value, Number):
        sheet.write_number(row, place, value.value, style(value.format))
    elif isinstance(value, bool):
        sheet.write_boolean(row, place, value)
    elif math.isfinite(value) if isinstance(value, float) else _is_short_integer(value):
        sheet.write_number(row, place, value)
    elif kind := next((kind for kind in DATES if isinstance(value, kind)), None):
        sheet.write_datetime(row, place, value, style(DATES[kind]))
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
