"""Text files: their encoding, and the rows of those that are separated by commas or the like."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any

import chardet

from ekthesi.workflow.data.names import TEXT_NAMES, heading
from ekthesi.workflow.errors import InputError

UNDIVIDED = "\x1f"  # the delimiter of a single column, whose commas and Greek question marks are text
DELIMITERS = ",;\t|"
SAMPLE_ROWS, SAMPLE_BYTES, TITLE_ROWS = 200, 4_000_000, 20
QUOTES = (
    'Save it again from the spreadsheet, or double the " marks inside that text and put it between two more.'
)

csv.field_size_limit(2_000_000_000)


def encoding_of(path: Path) -> str:
    """Judged from the first block that has anything but ASCII, which for most files is all of them."""
    with path.open("rb") as file:
        first = file.read(SAMPLE_BYTES)
        later = (block for block in iter(partial(file.read, SAMPLE_BYTES), b"") if not block.isascii())
        sample = next(later, first) if first.isascii() else first
    found = chardet.detect(sample, max_bytes=SAMPLE_BYTES - 1, prefer_superset=True, compat_names=False)
    if not found["encoding"]:
        raise InputError(
            f"{path}: this is not text. Save it as CSV UTF-8, or name its encoding with --encoding."
        )
    return found["encoding"]


def lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, errors="surrogateescape") as file:
            for number, line in enumerate(file, 1):
                if "\0" in line:
                    raise InputError(
                        f"{path}, line {number}: a NUL character, so this is damaged or not text. Export it again."
                    )
                line.encode()  # fails on a byte that was not decoded, now that its line is known
                yield line.removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        place = f", line {number}" if isinstance(error, UnicodeEncodeError) else ""
        raise InputError(
            f"{path}{place}: cannot be read as {encoding}. Save it as CSV UTF-8, or name its encoding with --encoding."
        ) from None


def reach(cells: Sequence[Any]) -> int:
    """How many cells a row has, up to its last that is not empty."""
    count = len(cells)
    while count and not str(cells[count - 1]).strip():
        count -= 1
    return count


def filled(cells: Sequence[Any]) -> int:
    return sum(bool(str(cell).strip()) for cell in cells)


def names_all(cells: Sequence[Any], names: Sequence[str]) -> bool:
    short = (cell for cell in map(str, cells) if len(cell) < 200)
    return bool(names) and set(map(heading, names)) <= set(map(heading, short))


def _reader(text: Iterable[str], delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(text, delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t")


class Delimited:
    """Its rows can be gone through many times, and are never all in memory."""

    def __init__(self, path: Path, encoding: str, expect: Sequence[str]) -> None:
        self.path, self.lines = path, partial(lines, path, encoding)
        start = list(islice(filter(str.strip, self.lines()), 10 * SAMPLE_ROWS))
        samples = {
            mark: list(islice(filter(reach, _reader(start, mark, strict=False)), SAMPLE_ROWS))
            for mark in UNDIVIDED + DELIMITERS
        }
        self.delimiter = max(samples, key=lambda mark: _fitness(samples[mark], mark, expect))
        self.seen = {cell for row in samples[self.delimiter] for cell in enumerate(row) if cell[1]}
        self.by_line = self.delimiter == "\t" and self._tabs_agree()

    def _tabs_agree(self) -> bool:
        """Whether every line is a whole row. Such files often leave quotation marks as they are."""
        tabs = (line.count("\t") for line in self.lines() if line.strip())
        return len(set(dropwhile(lambda count: not count, tabs))) == 1

    def __iter__(self) -> Iterator[list[str]]:
        if self.by_line:
            yield from map(_tab_separated, self.lines())
            return
        number = 0
        try:
            for number, cells in enumerate(_reader(self.lines(), self.delimiter), 1):
                if self._holds_rows(cells):
                    raise InputError(
                        f"{self.path}, row {number}: a quotation mark opens a text that takes in the rows below. {QUOTES}"
                    )
                yield cells
        except csv.Error:
            raise InputError(
                f"{self.path}, row {number + 1}: a quotation mark is misplaced or never closed, "
                f"so the file is damaged or cut short. {QUOTES}"
            ) from None

    def _holds_rows(self, cells: list[str]) -> bool:
        """Whether each line of a row is itself as wide as the row, with values that other rows have."""
        if len(cells) < 2 or "\n" not in (whole := self.delimiter.join(cells)):
            return False
        inner = [line.split(self.delimiter) for line in whole.split("\n") if line]
        return (
            len(inner) > 1
            and all(len(row) == len(cells) for row in inner)
            and any(all((i, row[i]) in self.seen for row in inner) for i in range(len(cells)))
        )


def _tab_separated(line: str) -> list[str]:
    """A cell loses its quotation marks only if they are as a spreadsheet writes them."""

    def unquoted(cell: str) -> str:
        wrapped = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
        return cell[1:-1].replace('""', '"') if wrapped else cell

    return [unquoted(cell) for cell in line.removesuffix("\n").split("\t")]


def _fitness(rows: list[list[str]], delimiter: str, expect: Sequence[str]) -> tuple[int, bool, float, int]:
    """The right delimiter gives the header and the rows one width; a mark within the texts does not."""
    if delimiter == UNDIVIDED:
        named = any(names_all(row, expect) for row in rows[:TITLE_ROWS])
        return named or any(heading(row[0]) in TEXT_NAMES for row in rows[:1]), False, 1, 1
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    named = any(len(row) > 1 and names_all(row, expect) for row in rows[:TITLE_ROWS])
    # A mark that only ends the rows is a Greek question mark.
    divides = width > 1 and (filled(rows[0]) > 1 or 2 * sum(reach(row) > 1 for row in rows) > len(rows))
    return 2 * named, divides, divides * count / max(len(rows), 1), width
