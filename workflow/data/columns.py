"""Which column holds what: the one that the user names, or the only one whose content fits."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from ekthesi.models.text.spelling import UNSPACED
from ekthesi.workflow.data.labels import is_flag, joined_by, listed
from ekthesi.workflow.data.names import TEXT_NAMES, heading, normal
from ekthesi.workflow.errors import InputError

MAX_TEXT_CHARACTERS = 1_000_000
SAMPLE = 5000
LABEL_NAMES = {"label", "labels", "ετικετα", "ετικετες"}  # a "class" may be a school's, or an airline's
DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?:[ T].*)?"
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


def _sample(table: pd.DataFrame, taken: Collection[str | None]) -> list[tuple[str, pd.Series]]:
    """The filled cells of each column that is still free, from rows all over a table that may be sorted."""
    spread = table.sample(min(SAMPLE, len(table)), random_state=0)
    return [
        (name, cells[cells != ""])
        for name, cells in spread.items()
        if name not in taken and (cells != "").any()
    ]


def _repeats(cells: pd.Series, most: int = SAMPLE) -> bool:
    return cells.map(normal).nunique() <= min(most, len(cells) / 2)


def _ticks(cells: pd.Series) -> float:
    counts = cells.value_counts().drop("", errors="ignore")
    return sum(count for cell, count in counts.head(20).items() if is_flag(cell)) / max(counts.sum(), 1)


def _words(cells: pd.Series) -> float:
    """The mean number of words. Ids, dates and addresses are long too, but they are not words."""
    starts = cells.str.slice(0, 2000)
    spaced = starts.str.findall(r"(?<!\S)\W*[^\W\d]+\W*(?!\S)").str.len().mean()
    letters = starts.map(lambda cell: 0 if cell.isascii() else len("".join(UNSPACED.findall(cell))))
    return max(spaced, letters.mean() / 2)


def _only(path: Path, table: pd.DataFrame, candidates: list[str], role: str, advice: str = "") -> str:
    if len(candidates) != 1:
        doubt = (
            " and ".join(f"'{name}'" for name in candidates) + " could each"
            if candidates
            else "no column seems to"
        )
        raise InputError(
            f"{path}: {doubt} hold the {role}. {listing(table)} "
            f"Name the right one with --{role} COLUMN (in a config file, source.{role}).{advice}"
        )
    return named(path, table, candidates[0])


def text_column(path: Path, table: pd.DataFrame, taken: Collection[str | None] = ()) -> str:
    if by_name := [column for column in find(table, TEXT_NAMES) if column not in taken]:
        return _only(path, table, by_name, "text")
    columns = _sample(table, [*taken, *find(table, LABEL_NAMES)])
    words = {column: _words(cells) for column, cells in columns if not _repeats(cells, most=100)}
    if not any(words.values()):  # few different texts, each many times over
        words = {column: _words(cells) for column, cells in columns}
    return _only(
        path, table, [column for column, count in words.items() if count > max(words.values()) / 2], "text"
    )


def label_columns(path: Path, table: pd.DataFrame, taken: Collection[str | None], several: bool) -> list[str]:
    """One column; or, if a text can have `several` labels, perhaps a 0/1 column for each."""
    if by_name := [column for column in find(table, LABEL_NAMES) if column not in taken]:
        return [_only(path, table, by_name, "label")]
    others = _sample(table, taken)
    tags = [
        column
        for column, cells in others
        if any(map(listed, cells)) or (_repeats(cells) and joined_by(cells.unique()))
    ]
    # Mostly 0 or 1 is enough, so that a slip in such a column is reported and does not hide it.
    flags = [column for column, cells in table.items() if column not in taken and _ticks(cells) > 0.8]
    if several and len(flags) > 1 and not tags:
        return [named(path, table, column) for column in flags]
    if several and len(flags) < 2 and tags:
        return [_only(path, table, tags, "label")]
    repeating = [
        column
        for column, cells in others
        if column in tags + flags * (len(flags) > 1)
        or (cells.nunique() > 1 and _repeats(cells) and not cells.str.fullmatch(DATE).all())
    ]
    last_left = [column for column, _ in others] if len(others) == 1 else []
    advice = (
        " If each 0/1 column is a label of its own, add --multilabel."
        if len(flags) > 1 and not several
        else ""
    )
    return [_only(path, table, repeating or last_left, "label", advice)]


def split_column(path: Path, table: pd.DataFrame) -> str | None:
    """A column called split, unless it is about something else altogether."""
    found = find(table, ["split"])
    used = (
        any(normal(value) in SPLIT_VALUES for value in table[found].iloc[:, 0].unique()) if found else False
    )
    return named(path, table, "split") if used else None


def id_column(table: pd.DataFrame) -> str | None:
    found = find(table, ["id"])
    return found[0] if len(found) == 1 else None


def row_ids(table: pd.DataFrame, prefix: str = "") -> pd.Series:
    """A column called id, if it tells the rows apart; otherwise each row's place among the data rows."""
    if (column := id_column(table)) and table[column].is_unique and (table[column] != "").all():
        return prefix + table[column]
    return pd.Series([f"{prefix}{place}" for place in range(1, len(table) + 1)], table.index, "str")


def texts_in(path: Path, table: pd.DataFrame, names: list[str]) -> pd.Series:
    """Several columns, such as a subject and a body, are joined as paragraphs."""
    texts, *others = (table[named(path, table, name)] for name in names)
    for other in others:
        texts = (texts + "\n\n" + other).str.strip()
    check_lengths(path, texts)
    return texts


def check_lengths(path: Path, texts: pd.Series) -> None:
    if (long := texts.str.len() > MAX_TEXT_CHARACTERS).any():
        raise InputError(
            f"{path}, row {long.idxmax()}: the text is over the limit of 1,000,000 characters. Shorten it."
        )
