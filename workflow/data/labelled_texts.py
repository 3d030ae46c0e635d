"""A user's own table of labelled texts."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.data import columns
from ekthesi.workflow.data.about import Reading
from ekthesi.workflow.data.copies import text_keys, with_units
from ekthesi.workflow.data.dataset import SPLITS
from ekthesi.workflow.data.splits import hold_out_stratified, shuffled
from ekthesi.workflow.data.stories import has_story_columns
from ekthesi.workflow.data.tables import normal, read_table
from ekthesi.workflow.errors import InputError

MIN_CLASS_SIZE = 3  # one text each for train, dev and test
WHOLE_NUMBER = re.compile(r"^(-?\d+)[.,]00?$")


class OtherTask(InputError):
    """The table is sound, but it is for another task."""

    def __init__(self, task: str, reason: str) -> None:
        super().__init__(f"{reason} Set 'task: {task}' for this study.")
        self.task = task


def read_labelled_texts(source: dict[str, Any], seed: int) -> tuple[pd.DataFrame, Reading]:
    source = source | {key: source[key][0] for key in ("text", "label") if isinstance(source[key], list)}
    path = Path(source["file"])
    table = _read(path, source, [source["text"], source["label"]])
    if has_story_columns(table):
        raise OtherTask("choice", f"{path}: these are Story Cloze's columns.")
    split = (
        None
        if source["test_file"] or source["dev_file"]
        else columns.split_column(path, table, source["split"])
    )
    group = source["group"] and columns.named(path, table, source["group"])
    label = source["label"] and columns.named(path, table, source["label"])
    text = columns.text_column(path, table, source["text"], [label, split, group])
    label = columns.label_column(path, table, label, [text, split, group])
    if text == label:
        raise InputError(f"{path}: '{text}' cannot be both the text and the label. {columns.listing(table)}")
    if (
        normal(label)
        in set(map(normal, table[label].unique()[: 2 * columns.MAX_CLASSES])) - columns.LABEL_NAMES
    ):
        raise InputError(
            f"{path}: '{label}' is both the name of the label column and a label. "
            "Add a header row such as text,label, or remove the repeated one."
        )

    parts = [_examples(path, table, text, label, group, _splits(path, table, split), "")]
    for name in ("dev", "test"):
        if source[f"{name}_file"]:
            other = Path(source[f"{name}_file"])
            extra = _read(other, source, [text])
            labelled = name == "dev" or columns.find(extra, [label])
            own_label = columns.named(other, extra, label) if labelled else None
            parts.append(
                _examples(other, extra, columns.named(other, extra, text), own_label, None, name, f"{name}/")
            )
    rows = pd.concat(parts, ignore_index=True)

    is_test = rows["split"] == "test"
    no_text = rows["text"] == ""
    no_label = (rows["label"] == "") & ~no_text & ~(is_test & (rows["label"][is_test] == "").all())
    rows = rows[~no_text & ~no_label]
    rows["label"], classes = _classes(path, rows, label)
    rows = shuffled(rows.assign(key=text_keys(rows["text"])).sort_values("label", kind="stable"), seed)
    rows = with_units(rows, rows["key"].to_numpy())
    given = set(rows["split"])
    if "train" not in given:
        raise InputError(f"{path}: no row with a text and a label is for training. Mark some rows as train.")
    if group and split:
        _check_groups(rows)
    made = [name for name in ("test", "dev") if name not in given]
    for name in made:
        hold_out_stratified(rows, rows["label"], name, source[f"{name}_share"])
    _check_classes(rows, classes, made, bool(group))
    about: Reading = {
        "official": False,
        "sheet": source["sheet"],
        "small_classes": [],
        "groups": "column" if group else "unknown",
        "near_copies_sought": False,
        "classes": classes,
        "columns": {"text": [text], "label": [label], "split": split, "group": group},
        "skipped": {"no_text": int(no_text.sum()), "no_label": int(no_label.sum())},
        "made_splits": made,
    }
    return rows, about


def _read(path: Path, source: dict[str, Any], expect: list[str | None]) -> pd.DataFrame:
    return read_table(path, source["encoding"], source["sheet"], [name for name in expect if name])


def _splits(path: Path, table: pd.DataFrame, column: str | None) -> pd.Series | str:
    if not column:
        return "train"
    splits = table[column].map(
        {value: columns.SPLIT_VALUES.get(normal(value)) for value in table[column].unique()}
    )
    if splits.isna().any():
        row = splits.isna().idxmax()
        raise InputError(
            f"{path}, row {row}: the split is '{table[column][row][:40]}'. Write train, dev or test."
        )
    return splits


def _examples(
    path: Path,
    table: pd.DataFrame,
    text: str,
    label: str | None,
    group: str | None,
    split: pd.Series | str,
    prefix: str,
) -> pd.DataFrame:
    columns.check_lengths(path, table[text])
    found = {
        "id": columns.row_ids(table, prefix),
        "split": split,
        "text": table[text],
        "label": table[label] if label else "",
        "group": table[group].map(normal) if group else "",
    }
    return pd.DataFrame(found).assign(file=str(path), row=table.index)


def _classes(path: Path, rows: pd.DataFrame, column: str) -> tuple[pd.Series, list[str]]:
    """Labels that differ only in how they were typed become one class, under its commonest spelling."""
    tidy = {raw: WHOLE_NUMBER.sub(r"\1", " ".join(raw.split())) for raw in rows["label"].unique() if raw}
    uses: Counter[str] = Counter()
    for raw, count in rows["label"].value_counts().drop("", errors="ignore").items():
        uses[tidy[raw]] += count
    spelling = {normal(name): name for name in sorted(uses, key=lambda name: (uses[name], name))}
    if len(spelling) > columns.MAX_CLASSES:
        raise InputError(
            f"{path}: the column '{column}' has {len(spelling)} different labels, and the limit is "
            f"{columns.MAX_CLASSES}. Merge some, or name another column with --label."
        )
    if len(spelling) < 2:
        found = f"only the label '{next(iter(uses))}'" if uses else "no label beside any text"
        raise InputError(
            f"{path}: the column '{column}' has {found}. Add rows so that there are two classes or more."
        )
    numeric = all(key.removeprefix("-").isdecimal() for key in spelling)
    classes = [spelling[key] for key in (sorted(spelling, key=int) if numeric else sorted(spelling))]
    return rows["label"].map({"": ""} | {raw: spelling[normal(name)] for raw, name in tidy.items()}), classes


def _where(rows: pd.DataFrame) -> str:
    first = rows.sort_values(["file", "row"]).iloc[0]
    return f"{first['file']}, row {first['row']}"


def _check_groups(rows: pd.DataFrame) -> None:
    grouped = rows[rows["group"] != ""]
    if len(cut := grouped[grouped.groupby("group")["split"].transform("nunique") > 1]):
        raise InputError(
            f"{_where(cut)}: the split column cuts this row's group in two. Give the group one split."
        )


def _check_classes(rows: pd.DataFrame, classes: list[str], made: list[str], grouped: bool) -> None:
    present = set(rows[["label", "split"]].drop_duplicates().itertuples(index=False, name=None))
    for name in classes:
        if all((name, split) in present for split in SPLITS if split == "train" or split in made):
            continue
        own = rows[rows["label"] == name]
        if (name, "train") not in present:
            raise InputError(
                f"{_where(own)}: no training row has the label '{name[:40]}'. Correct it, or add some."
            )
        raise InputError(
            f"{_where(own)}: the class '{name[:40]}' is too small to split, with {own['key'].nunique()} different "
            f"text(s). A class needs at least {MIN_CLASS_SIZE}{', in different groups' if grouped else ''}. "
            "Add rows, correct the label, or remove the class."
        )
