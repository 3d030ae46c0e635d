"""Which column holds what: the one that the user names, or the only one whose content fits."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from ekthesi.workflow.data.tables import MAX_TEXT_CHARACTERS, heading, normal
from ekthesi.workflow.errors import InputError

MAX_CLASSES = 100
TEXT_NAMES = {"text", "κειμενο"}
LABEL_NAMES = {"label", "labels", "class", "ετικετα", "κλαση"}
SPLIT_VALUES = {
    **dict.fromkeys(["train", "training", "εκπαιδευση"], "train"),
    **dict.fromkeys(["dev", "val", "valid", "validation", "αναπτυξη", "επικυρωση"], "dev"),
    **dict.fromkeys(["test", "testing", "αξιολογηση"], "test"),
}


def listing(table: pd.DataFrame) -> str:
    return "Its columns are: " + ", ".join(f"'{name[:40]}'" for name in table.columns[:30]) + "."


def find(table: pd.DataFrame, names: Collection[str]) -> list[str]:
    return [column for column in table.columns if heading(column) in set(map(heading, names))]


def named(path: Path, table: pd.DataFrame, name: str) -> str:
    found = find(table, [name])
    if len(found) > 1:
        raise InputError(f"{path}: {len(found)} columns are called '{name}'. Rename all but one.")
    if not found:
        raise InputError(f"{path}: there is no column '{name}'. {listing(table)} Use one of these names.")
    return found[0]


def _sample(table: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """Each column's filled cells, from rows spread over a table that may be sorted."""
    spread = table.iloc[:: len(table) // 5000 + 1]
    return [(name, cells[cells != ""]) for name, cells in spread.items() if (cells != "").any()]


def _repeats(cells: pd.Series) -> bool:
    return cells.map(normal).nunique() <= min(MAX_CLASSES, len(cells) / 2)


def _words(cells: pd.Series) -> float:
    """The mean number of words. Ids, dates and addresses are long too, but they are not words."""
    return cells.str.slice(0, 2000).str.findall(r"(?<!\S)\W*[^\W\d]+\W*(?!\S)").str.len().mean()


def _only(path: Path, table: pd.DataFrame, candidates: list[str], role: str) -> str:
    if len(candidates) != 1:
        doubt = (
            " and ".join(f"'{name}'" for name in candidates) + " could each"
            if candidates
            else "no column seems to"
        )
        raise InputError(
            f"{path}: {doubt} hold the {role}. {listing(table)} "
            f"Name the right one with --{role} COLUMN (in a config file, source.{role})."
        )
    return named(path, table, candidates[0])


def text_column(path: Path, table: pd.DataFrame, name: str | None, taken: Collection[str | None] = ()) -> str:
    if name:
        return named(path, table, name)
    columns = [(column, cells) for column, cells in _sample(table) if column not in taken]
    varied = [(column, cells) for column, cells in columns if not _repeats(cells)]
    words = {column: _words(cells) for column, cells in varied}
    if not any(words.values()):  # few different texts, each many times over
        words = {column: _words(cells) for column, cells in columns}
    longest = [column for column, count in words.items() if count > max(words.values()) / 2]
    return _only(path, table, find(table, TEXT_NAMES) or longest, "text")


def label_column(path: Path, table: pd.DataFrame, name: str | None, taken: Collection[str | None]) -> str:
    if name:
        return named(path, table, name)
    others = [(column, cells) for column, cells in _sample(table) if column not in taken]
    repeating = [column for column, cells in others if cells.nunique() > 1 and _repeats(cells)]
    last_left = [column for column, _ in others] if len(others) == 1 else []
    return _only(path, table, find(table, LABEL_NAMES) or repeating or last_left, "label")


def split_column(path: Path, table: pd.DataFrame, name: str | None) -> str | None:
    if name:
        return named(path, table, name)
    found = find(table, ["split"])
    usable = len(found) == 1 and set(map(normal, table[found[0]].unique())) - {""} <= set(SPLIT_VALUES)
    return found[0] if usable else None


def row_ids(table: pd.DataFrame, prefix: str = "") -> pd.Series:
    """A column called id, if it tells the rows apart; otherwise each row's place among the data rows."""
    found = find(table, ["id"])
    if len(found) == 1 and table[found[0]].is_unique and (table[found[0]] != "").all():
        return prefix + table[found[0]]
    return pd.Series([f"{prefix}{place}" for place in range(1, len(table) + 1)], table.index, "str")


def check_lengths(path: Path, texts: pd.Series) -> None:
    if (long := texts.str.len() > MAX_TEXT_CHARACTERS).any():
        raise InputError(
            f"{path}, row {long.idxmax()}: the text is over the limit of 1,000,000 characters. Shorten it."
        )
