"""Any supported file as a table, indexed by the row numbers that its user sees."""

import json
import stat
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.data.delimited import (
    SAMPLE_ROWS,
    UNDIVIDED,
    Delimited,
    encoding_of,
    filled,
    lines,
    names_all,
    reach,
)
from ekthesi.workflow.data.names import heading, normal
from ekthesi.workflow.data.sources import readable, text_files
from ekthesi.workflow.data.workbook import read_sheets
from ekthesi.workflow.errors import InputError

MAX_FILE_BYTES = 2_000_000_000
PART = 20_000  # rows that are Python objects at one time
# What a spreadsheet shows in place of a value, in English and in Greek.
ERRORS = ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"]
ERRORS += ["#Δ/Υ", "#ΤΙΜΗ!", "#ΑΝΑΦ!", "#ΟΝΟΜΑ?", "#ΔΙΑΙΡ./0!", "#ΔΙΑΙΡ/0!", "#ΑΡΙΘ!", "#ΚΕΝΟ!"]
Row = tuple[int | str, Sequence[Any]]


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: Callable[[], Iterable[Row]]
    sheet: str | None = None
    delimiter: str = ","
    titled: bool = False  # rows above the header were skipped

    def parts(self, size: int | None = None) -> Iterator[pd.DataFrame]:
        """Some rows at a time, with the values as the file has them."""
        rows, size = iter(self.rows()), size or PART
        with readable(self.path):
            if not (part := list(islice(rows, size))):
                raise InputError(
                    f"{self.path}: the file has no data rows. It needs a header row and one row per text."
                )
            while part:
                numbers, cells = zip(*part, strict=True)
                yield pd.DataFrame(list(cells), list(numbers), self.header, object)
                part = list(islice(rows, size))


def read_table(
    path: Path, encoding: str | None = None, sheet: str | None = None, expect: Sequence[str] = ()
) -> pd.DataFrame:
    """The whole table as text. Its `attrs` name the sheet."""
    with readable(path):
        files = text_files(path).values() if path.is_dir() else [path]
        if sum(file.stat().st_size for file in files) > MAX_FILE_BYTES:
            raise InputError(f"{path}: the data is larger than the limit of 2 GB. Use a sample of its rows.")
    opened = open_table(path, encoding, sheet, expect)
    table = pd.concat(map(as_strings, opened.parts()))
    table.attrs["sheet"] = opened.sheet
    return table


def open_table(path: Path, encoding: str | None, sheet: str | None, expect: Sequence[str]) -> Table:
    """`expect` lists column names that, if a row has them all, mark it as the header."""
    with readable(path):
        if path.is_dir():
            return _folder(path, encoding)
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(
                f"{path}: this is not a file that can be read twice. Save the data to a file first."
            )
        suffix = path.suffix.lower()
        if suffix == ".parquet":
            return _parquet(path)
        if suffix in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"):
            return _sheet(path, sheet, expect)
        if suffix in (".jsonl", ".ndjson", ".json"):
            return _json(path, encoding or encoding_of(path))
        rows = Delimited(path, encoding or encoding_of(path), expect)
        return replace(_with_header(path, rows, expect), delimiter=rows.delimiter.replace(UNDIVIDED, ","))


def as_strings(part: pd.DataFrame) -> pd.DataFrame:
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in part.columns]
    return part.apply(_tidy).set_axis([name or f"column {i}" for i, name in enumerate(names, 1)], axis=1)


def _tidy(column: pd.Series) -> pd.Series:
    text = column.astype("str").fillna("").str.replace("\r\n", "\n").str.replace("\r", "\n").str.strip()
    text = text.mask(text.isin(ERRORS), "")
    return text if text.str.isascii().all() else text.str.normalize("NFC")


def _value(value: Any) -> Any:
    """What a cell of a spreadsheet could hold. A list is written as JSON, which is how labels.py knows it."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=_nested)
    if isinstance(value, str):  # a text that was cut short can end in half an emoji, which is no character
        return value if value.isascii() else value.encode(errors="ignore").decode()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if value is None or value is pd.NA or value != value:
        return ""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _nested(value: Any) -> str:
    return str(_value(value))


def _with_header(path: Path, grid: Iterable[Sequence[Any]], expect: Sequence[str]) -> Table:
    """Skip empty rows, and any title rows above the header."""

    def numbered() -> Iterator[tuple[int, Sequence[Any]]]:
        return ((number, cells) for number, cells in enumerate(grid, 1) if reach(cells))

    if not (sample := list(islice(numbered(), SAMPLE_ROWS))):
        return Table(path, [], list)
    usual = Counter(reach(cells) for _, cells in sample).most_common(1)[0][0]
    wide = [row for row in sample if reach(row[1]) >= usual and filled(row[1]) >= min(usual, 2)]
    named = [row for row in sample if names_all(row[1], expect)]
    # A title may be the very name of a column.
    start, names = next(chain((row for row in named if filled(row[1]) > 1), named, wide, sample))
    width = reach(names)

    def rows() -> Iterator[Row]:
        previous = start
        for number, cells in numbered():
            if number <= start:
                continue
            if len(cells) > width and reach(cells) > width:
                raise InputError(
                    f"{path}, row {number}: {reach(cells)} cells, but the header has {width}. "
                    "Put quotation marks around a text that contains the separator, or give the extra column a name."
                )
            if width == 1:  # in a single column, an empty row is a missing text and keeps its place
                yield from ((empty, [""]) for empty in range(previous + 1, number))
            previous = number
            yield number, [*cells[:width], *[""] * (width - len(cells))]

    return Table(path, [str(name) for name in names[:width]], rows, titled=start > sample[0][0])


def _sheet(path: Path, wanted: str | None, expect: Sequence[str]) -> Table:
    """A hidden sheet is read only if it is named."""
    if isinstance(sheets := read_sheets(path), str):
        raise InputError(f"{path}: {sheets}")
    if not sheets:
        return Table(path, [], list)
    chosen = [
        name for name, (shown, _) in sheets.items() if (normal(name) == normal(wanted) if wanted else shown)
    ]
    if len(chosen) != 1:
        names = ", ".join(name if shown else f"{name} (hidden)" for name, (shown, _) in sheets.items())
        raise InputError(f"{path}: its sheets with data are {names}. Choose one of them with --sheet.")
    grid = [[_value(cell) for cell in row] for row in sheets[chosen[0]][1]]
    return replace(_with_header(path, grid, expect), sheet=chosen[0])


def _parquet(path: Path) -> Table:
    with path.open("rb") as file:
        try:
            table = pd.read_parquet(file, dtype_backend="pyarrow")
        except Exception as error:  # Arrow has many errors of its own
            raise InputError(
                f"{path}: this is not a whole Parquet file ({error}). Export it again."
            ) from None
    if any(table.index.names):
        table = table.reset_index(allow_duplicates=True)
    elif table.index.dtype.kind not in "iu" and "id" not in map(heading, map(str, table.columns)):
        table = table.set_axis(table.index.to_flat_index()).reset_index(names="id")

    def rows() -> Iterator[Row]:
        return enumerate(
            ([_value(cell) for cell in row] for row in table.itertuples(index=False, name=None)), 1
        )

    return Table(path, [str(name) for name in table.columns], rows)


def _json(path: Path, encoding: str) -> Table:
    """An object on each line, or one list of objects."""

    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        number, is_list = 1, next(filter(str.strip, lines(path, encoding)), "").lstrip().startswith("[")
        try:
            items = json.loads("".join(lines(path, encoding))) if is_list else lines(path, encoding)
            for number, item in enumerate(items, 1):
                if is_list or item.strip():
                    record: Any = item if is_list else json.loads(item)
                    yield number, {key: _value(value) for key, value in record.items()}
        except (ValueError, AttributeError, RecursionError):
            raise InputError(
                f'{path}, row {number}: not a JSON object. Each line must be like {{"text": "…", "label": "…"}}, '
                "or the file one whole list of those."
            ) from None

    keys = list(dict.fromkeys(key for _, record in records() for key in record))
    return Table(path, keys, lambda: ((n, [record.get(key, "") for key in keys]) for n, record in records()))


def _folder(path: Path, encoding: str | None) -> Table:
    files = {name: file for name, file in text_files(path).items() if "/" in name}
    if deep := [name for name in files if name.count("/") > 1]:
        raise InputError(
            f"{path}: {deep[0]} lies too deep. A folder needs one subfolder per class, and none in those."
        )
    if not files:
        raise InputError(
            f"{path}: no texts found. A folder needs one subfolder per class, with one .txt file per text."
        )

    def rows() -> Iterator[Row]:
        for name, file in files.items():
            yield name, [name, "".join(lines(file, encoding or encoding_of(file))), file.parent.name]

    return Table(path, ["id", "text", "label"], rows)
