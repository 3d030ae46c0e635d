"""Stories with two endings, in the columns of the Story Cloze Test."""

from pathlib import Path

import pandas as pd

from ekthesi.workflow.data import columns
from ekthesi.workflow.data.dataset import STORY_COLUMNS
from ekthesi.workflow.data.tables import read_table
from ekthesi.workflow.errors import InputError

ID, ANSWER = "InputStoryid", "AnswerRightEnding"
TEXTS = [*(f"InputSentence{i}" for i in (1, 2, 3, 4)), *(f"RandomFifthSentenceQuiz{i}" for i in (1, 2))]


def has_story_columns(table: pd.DataFrame) -> bool:
    return len(columns.find(table, TEXTS)) > len(TEXTS) / 2


def story_table(path: Path, encoding: str | None = None, sheet: str | None = None) -> pd.DataFrame:
    return stories_in(path, read_table(path, encoding, sheet, [ID, *TEXTS]))


def stories_in(path: Path, table: pd.DataFrame) -> pd.DataFrame:
    """A table's stories under our column names, with an empty label where it gives no answer."""
    stories = table[[columns.named(path, table, name) for name in (ID, *TEXTS)]].set_axis(
        ["id", *STORY_COLUMNS], axis=1
    )
    for name in STORY_COLUMNS:
        columns.check_lengths(path, stories[name])
    answers = table[columns.named(path, table, ANSWER)] if columns.find(table, [ANSWER]) else ""
    stories = stories.assign(label=answers)
    chosen = pd.to_numeric(stories["label"].str.replace(",", "."), errors="coerce").map({1: "1", 2: "2"})
    if (wrong := chosen.isna() & (stories["label"] != "")).any():
        row = wrong.idxmax()
        raise InputError(f"{path}, row {row}: {ANSWER} is '{stories['label'][row][:40]}'. Write 1 or 2.")
    return stories.assign(label=chosen.astype("str").fillna(""))
