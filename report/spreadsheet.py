"""Tables as CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

FORMULA = re.compile(r"'*\s*[=+\-@]")  # with any apostrophes, so that no two texts are written alike
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def as_text(value: Any) -> Any:
    """An apostrophe in front stops a spreadsheet from running a text as a formula."""
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    risky = isinstance(value, str) and FORMULA.match(value) and not NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def csv_bytes(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """With a BOM, without which Excel misreads Greek."""
    header: Iterable[str] = dict.fromkeys(column for row in rows for column in row)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text, header))
    writer.writerows([as_text(row.get(column)) for column in header] for row in rows)
    return text.getvalue().encode("utf-8-sig")
