"""Stories with two endings, and which of the two is right."""

import hashlib
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.data.about import Reading, Skipped
from ekthesi.workflow.data.copies import text_keys, with_units
from ekthesi.workflow.data.dataset import STORY_COLUMNS
from ekthesi.workflow.data.splits import hold_out_last
from ekthesi.workflow.data.stories import ANSWER, ID, story_table
from ekthesi.workflow.errors import InputError

MIN_STORIES, MAX_STORIES = 20, 10_000  # to learn from; the kernel models' memory grows with the square
# The ids_checksum of the Spring 2016 validation and test files.
OFFICIAL_IDS = "af9661cab94f15a99015afb66a2daf206cb7bfbfacc17f2afcdf6216d34348c2"


def strata(labels: pd.Series) -> pd.Series:
    """Which stories are kept must not depend on their answers."""
    return pd.Series("", labels.index)


def read(source: dict[str, Any], seed: int, near_copies: bool) -> tuple[pd.DataFrame, Reading]:
    parts, skipped = [], Skipped(no_text=0, no_label=0)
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
    about: Reading = {
        "classes": ["1", "2"],
        "sheet": source["sheet"],
        "columns": None,
        "skipped": skipped,
        "small_classes": [],
        "groups": "unknown",
        "near_copies_sought": False,
        "made_splits": made,
        "official": ids_checksum(rows) == OFFICIAL_IDS,
    }
    return with_units(rows.assign(group=""), rows["key"].to_numpy()), about


def ids_checksum(rows: pd.DataFrame) -> str:
    return hashlib.sha256(" ".join(sorted(rows["split"] + rows["id"])).encode()).hexdigest()
