"""Any supported file as a table of text, indexed by the row numbers that its user sees."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import charset_normalizer
import pandas as pd

from ekthesi.models.text.spelling import fold
from ekthesi.workflow.errors import InputError

MAX_FILE_BYTES = 2_000_000_000
MAX_TEXT_CHARACTERS = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1253", "cp1252"]
TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-"}
DELIMITERS = ",;\t|"
SAMPLE_ROWS, SAMPLE_CHARACTERS = 200, 4 * MAX_TEXT_CHARACTERS
Rows = Iterable[tuple[int, Sequence[str]]]

csv.field_size_limit(MAX_FILE_BYTES)


def normal(name: str) -> str:
    """A name, label or text without its differences of case, spacing, Greek accent or typography."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
        for typeset, typed in TYPOGRAPHY.items():  # many times faster than str.translate
            name = name.replace(typeset, typed)
    name = fold(name)
    spaced_once = name.isprintable() and "  " not in name  # as most are, and splitting a long text is slow
    return name.strip() if spaced_once else " ".join(name.split())


def heading(name: str) -> str:
    """A column's name, in which spaces and underscores do not count either."""
    return normal(name).replace(" ", "").replace("_", "")


def read_table(
    path: Path, encoding: str | None = None, sheet: str | None = None, expect: Sequence[str] = ()
) -> pd.DataFrame:
    """`expect` lists column names that, if a row has them all, mark it as the header."""
    try:
        if path.is_dir():
            table = _folder(path, encoding)
        else:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(
                    f"{path}: the file is larger than the limit of 2 GB. Use a sample of its rows."
                )
            suffix = path.suffix.lower()
            if suffix == ".parquet":
                table = _parquet(path)
            elif suffix in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"):
                table = _with_header(path, _spreadsheet(path, sheet), expect)
            elif suffix in (".jsonl", ".ndjson", ".json"):
                table = _json_lines(path, decode(path, encoding))
            else:
                table = _with_header(path, _delimited(path, decode(path, encoding), expect), expect)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from None
    if table.empty:
        raise InputError(f"{path}: the file has no data rows. It needs a header row and one row per text.")
    table.columns = [unicodedata.normalize("NFC", " ".join(str(name).split())) for name in table.columns]
    return table.apply(_tidy)


def _tidy(column: pd.Series) -> pd.Series:
    text = column.astype("str").fillna("").str.replace("\r\n", "\n").str.replace("\r", "\n").str.strip()
    return text if text.str.isascii().all() else text.str.normalize("NFC")


def decode(path: Path, encoding: str | None) -> str:
    content = path.read_bytes()
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise InputError(
                f"{path}: cannot be read as {encoding} ({error}). Correct the encoding setting."
            ) from None
    match = charset_normalizer.from_bytes(
        content, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(
            f"{path}: this is not text in UTF-8, UTF-16, Windows-1253 or Windows-1252. "
            "Save it as CSV UTF-8, or name its encoding with --encoding."
        )
    if (place := str(match).find("\0")) >= 0:
        line = str(match).count("\n", 0, place) + 1
        raise InputError(
            f"{path}, line {line}: a NUL character, so this is damaged or not text. Export it again."
        )
    return str(match)


def _cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or value != value else str(value)


def _reach(cells: Sequence[str]) -> int:
    """How many cells a row has, up to its last that is not empty."""
    reach = len(cells)
    while reach and not cells[reach - 1].strip():
        reach -= 1
    return reach


def _reader(text: str, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    if delimiter == "\t" and not strict:  # tab-separated files often leave quotation marks as they are
        return csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t")


def _delimited(path: Path, text: str, expect: Sequence[str]) -> Rows:
    def fitness(delimiter: str) -> tuple[bool, bool, float, int]:
        """The right delimiter gives the header and the rows one width; a mark within the texts does not."""
        rows = list(
            islice(filter(_reach, _reader(text[:SAMPLE_CHARACTERS], delimiter, strict=False)), SAMPLE_ROWS)
        )
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        return any(_names_all(row, expect) for row in rows), width > 1, count / max(len(rows), 1), width

    delimiter = max(DELIMITERS, key=fitness)
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, delimiter))
    except csv.Error:
        bare = list(_reader(text, delimiter, strict=False)) if delimiter == "\t" else []
        if len({len(row) for row in bare if row}) != 1:
            raise InputError(
                f"{path}, row {len(rows) + 1}: a quotation mark is misplaced or never closed, so the file is damaged "
                'or cut short. Save it again from the spreadsheet, or double the " marks inside that text.'
            ) from None
        rows = bare
    return enumerate(rows, 1)


def _names_all(cells: Sequence[str], names: Sequence[str]) -> bool:
    return bool(names) and set(map(heading, names)) <= {heading(cell) for cell in cells if len(cell) < 200}


def _with_header(path: Path, numbered: Rows, expect: Sequence[str]) -> pd.DataFrame:
    """Skip empty rows, and any title rows above the header."""
    rows = [(number, cells) for number, cells in numbered if _reach(cells)]
    if not rows:
        return pd.DataFrame()
    sample = [cells for _, cells in rows[:SAMPLE_ROWS]]
    usual = Counter(map(_reach, sample)).most_common(1)[0][0]
    named = (i for i, cells in enumerate(sample) if _names_all(cells, expect))
    wide = (
        i
        for i, cells in enumerate(sample)
        if _reach(cells) >= usual and sum(map(bool, cells)) >= min(usual, 2)
    )
    start = next(chain(named, wide), 0)
    header, above, rows = sample[start][: _reach(sample[start])], rows[start][0], rows[start + 1 :]
    if len(header) == 1 and rows:  # in a single column, an empty row is a missing text and keeps its place
        filled = dict(rows)
        rows = [(number, filled.get(number, [""])) for number in range(above + 1, rows[-1][0] + 1)]
    for number, cells in rows:
        if len(cells) > len(header) and _reach(cells) > len(header):
            raise InputError(
                f"{path}, row {number}: {_reach(cells)} cells, but the header has {len(header)}. "
                "Put quotation marks around a text that contains the separator, or give the extra column a name."
            )
    columns = {
        i: pd.array([cells[i] if i < len(cells) else "" for _, cells in rows], "str")
        for i in range(len(header))
    }
    table = pd.DataFrame(columns, index=[number for number, _ in rows])
    return table.set_axis(
        [name if name.strip() else f"column {i}" for i, name in enumerate(header, 1)], axis=1
    )


def _damaged(path: Path, kind: str, read: Callable[[], Any]) -> Any:
    try:
        return read()
    except Exception as error:  # each library has errors of its own
        raise InputError(
            f"{path}: this is not a whole {kind} file ({error}). Save or export it again."
        ) from None


def _spreadsheet(path: Path, sheet: str | None) -> Rows:
    from python_calamine import CalamineWorkbook

    def read() -> dict[str, list[list[Any]]]:
        book = CalamineWorkbook.from_path(path)
        return {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }

    filled = {name: rows for name, rows in _damaged(path, "spreadsheet", read).items() if rows}
    chosen = [name for name in filled if sheet is None or normal(name) == normal(sheet)]
    if filled and len(chosen) != 1:
        raise InputError(
            f"{path}: its sheets with data are {', '.join(filled)}. Choose one of them with --sheet."
        )
    return enumerate(([_cell(value) for value in row] for name in chosen for row in filled[name]), 1)


def _parquet(path: Path) -> pd.DataFrame:
    with path.open("rb") as file:
        table = _damaged(path, "Parquet", lambda: pd.read_parquet(file))
    table = table.apply(lambda column: column if column.dtype == "str" else column.astype(object).map(_cell))
    return table.set_axis(range(1, len(table) + 1))


def _json_lines(path: Path, text: str) -> pd.DataFrame:
    records = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                cells = {key: _cell(value) for key, value in json.loads(line).items()}
            except (ValueError, AttributeError, RecursionError):
                raise InputError(
                    f'{path}, row {number}: not a JSON object. Each line must be like {{"text": "…", "label": "…"}}.'
                ) from None
            # A text that was cut short can end in half an emoji, which is no character.
            records[number] = {key: cell.encode(errors="ignore").decode() for key, cell in cells.items()}
    return pd.DataFrame(list(records.values()), index=list(records))


def _folder(path: Path, encoding: str | None) -> pd.DataFrame:
    files = sorted(
        file
        for file in path.glob("*/*.[tT][xX][tT]")
        if not any(p.startswith(".") for p in file.relative_to(path).parts)
    )
    if not files:
        raise InputError(
            f"{path}: no texts found. A folder needs one subfolder per class, with one .txt file per text."
        )
    if sum(file.stat().st_size for file in files) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the texts are larger than the limit of 2 GB. Use a sample of them.")
    ids = [f"{file.parent.name}/{file.name}" for file in files]
    texts = [decode(file, encoding) for file in files]
    return pd.DataFrame({"id": ids, "text": texts, "label": [file.parent.name for file in files]}, index=ids)
