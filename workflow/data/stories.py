"""Stories with two endings, in the columns of the Story Cloze Test."""

import hashlib
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.data import columns
from ekthesi.workflow.data.dataset import STORY_COLUMNS, Dataset
from ekthesi.workflow.data.splits import hold_out_last, text_keys
from ekthesi.workflow.data.tables import read_table
from ekthesi.workflow.errors import InputError

ID, ANSWER = "InputStoryid", "AnswerRightEnding"
TEXTS = [*(f"InputSentence{i}" for i in (1, 2, 3, 4)), *(f"RandomFifthSentenceQuiz{i}" for i in (1, 2))]
MIN_STORIES, MAX_STORIES = 20, 10_000  # to learn from; the kernel models' memory grows with the square
# The ids_checksum of the Spring 2016 validation and test files.
OFFICIAL_IDS = "af9661cab94f15a99015afb66a2daf206cb7bfbfacc17f2afcdf6216d34348c2"


def has_story_columns(table: pd.DataFrame) -> bool:
    return len(columns.find(table, TEXTS)) > len(TEXTS) / 2


def story_table(path: Path, encoding: str | None = None, sheet: str | None = None) -> pd.DataFrame:
    """A file's stories under our column names, with an empty label where it gives no answer."""
    table = read_table(path, encoding, sheet, [ID, *TEXTS])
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


def read_stories(source: dict[str, Any]) -> Dataset:
    parts, skipped = [], {"no_text": 0, "no_label": 0}
    for split, key in (("train", "file"), ("dev", "dev_file"), ("test", "test_file")):
        if not source[key]:
            continue
        path = Path(source[key])
        stories = story_table(path, source["encoding"], source["sheet"])
        no_text, no_label = (stories[STORY_COLUMNS] == "").any(axis=1), stories["label"] == ""
        if no_text.all() or (no_label.all() and split != "test"):
            raise InputError(f"{path}: no row has four sentences, two endings and an {ANSWER} of 1 or 2.")
        no_label &= ~no_text & (not no_label.all())
        skipped["no_text"] += int(no_text.sum())
        skipped["no_label"] += int(no_label.sum())
        parts.append(
            stories[~no_text & ~no_label].assign(split=split, file=str(path)).reset_index(names="row")
        )
    rows = pd.concat(parts, ignore_index=True)
    if len(repeated := rows[rows["id"].duplicated() | (rows["id"] == "")]):
        first = repeated.iloc[0]
        raise InputError(
            f"{first['file']}, row {first['row']}: {ID} is empty or used before. Give each story its own."
        )

    made = [name for name in ("test", "dev") if not source[f"{name}_file"]]
    if not MIN_STORIES <= (count := (rows["split"] == "train").sum()) <= MAX_STORIES:
        raise InputError(
            f"{source['file']}: it has {count} usable stories. Give from {MIN_STORIES} to {MAX_STORIES:,}."
        )
    for name in made:
        hold_out_last(rows, name, source[f"{name}_share"], by_class=False)
    rows["key"] = text_keys(
        " ".join([*story[:4], *sorted(story[4:])]) for story in rows[STORY_COLUMNS].to_numpy()
    )
    about = {
        "classes": ["1", "2"],
        "skipped": skipped,
        "made_splits": made,
        "official": ids_checksum(rows) == OFFICIAL_IDS,
    }
    return Dataset(rows[["id", "split", "label", "key", *STORY_COLUMNS]], about)


def ids_checksum(rows: pd.DataFrame) -> str:
    return hashlib.sha256(" ".join(sorted(rows["split"] + rows["id"])).encode()).hexdigest()
