"""A user's own table of labelled texts, whether a text has one label or several."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.data import columns, labels
from ekthesi.workflow.data.about import Columns, Reading
from ekthesi.workflow.data.copies import text_keys, with_units
from ekthesi.workflow.data.names import JOINT, normal
from ekthesi.workflow.data.near_copies import near_copies
from ekthesi.workflow.data.splits import hold_out_stratified, shuffled
from ekthesi.workflow.data.stories import has_story_columns
from ekthesi.workflow.data.tables import read_table
from ekthesi.workflow.errors import InputError

MAX_CLASSES = 1000
MIN_CLASS_SIZE = 3  # one text each for train, dev and test


class OtherTask(InputError):
    """The table is sound, but it is for another task."""

    def __init__(self, task: str, message: str) -> None:
        super().__init__(message)
        self.task = task


@dataclass(frozen=True)
class Labelling:
    """How a task reads labels."""

    several: bool  # whether a text can have any number of them
    # From the label columns of all files, indexed by (file, row), and the separator: each row's tuple of labels,
    # or None if it is not labelled.
    parse: Callable[[pd.DataFrame, str | None], list[tuple[str, ...] | None]]


def place(row: tuple[str, Any]) -> str:
    return f"{row[0]}, row {row[1]}"


def read_labelled_texts(
    source: dict[str, Any], seed: int, near: bool, labelling: Labelling
) -> tuple[pd.DataFrame, Reading]:
    path = Path(source["file"])
    table = _read(path, source, [*(source["text"] or []), *(source["label"] or [])])
    if has_story_columns(table):
        raise OtherTask(
            "choice", f"{path}: these are Story Cloze's columns. Set 'task: choice' for this study."
        )
    used = _columns(path, table, source, labelling.several)
    parts = [_examples(path, table, used, "train", "")]
    for name in ("dev", "test"):
        if other := source[f"{name}_file"]:
            parts.append(
                _examples(Path(other), _read(Path(other), source, used["text"]), used, name, f"{name}/")
            )
    rows, cells = (pd.concat(found) for found in zip(*parts, strict=True))
    no_text = (rows["text"] == "").to_numpy()
    rows = (
        rows[~no_text]
        .assign(labels=pd.Series(labelling.parse(cells[~no_text], source["separator"]), dtype=object).array)
        .reset_index()
    )
    unlabelled, is_test = rows["labels"].isna(), rows["split"] == "test"
    no_label = unlabelled & ~(is_test & unlabelled[is_test].all())
    rows = rows[~no_label]
    _check_splits(path, rows, used)

    rows["labels"], classes = _named(path, rows["labels"], used)
    rows = rows.assign(key=text_keys(rows["text"]), label=rows["labels"].map(JOINT.join))
    rows = shuffled(rows.sort_values(["split", "label"]), seed).reset_index(drop=True)
    made = [name for name in ("test", "dev") if name not in set(rows["split"].unique())]
    shares = {name: source[f"{name}_share"] for name in made}
    keys = rows["key"].to_numpy()
    copies = near_copies(rows["text"], keys) if near else keys
    divided, small = _divide(with_units(rows, copies), shares)
    if near and _too_little_left(divided, classes, small):
        # Texts from a few templates can only be split with copies on both sides, as the report then says.
        divided, small = _divide(with_units(rows, keys).assign(copy=pd.factorize(copies)[0]), shares)
    if _too_little_left(divided, classes, small):
        raise _too_small(divided, small, used)

    sizes, rows = divided["labels"].explode().value_counts(), divided
    if small:
        rows["label"] = [JOINT.join(name for name in names if name not in small) for names in rows["labels"]]
        rows = rows if labelling.several else rows[rows["labels"].map(small.isdisjoint)]
    return rows, {
        "classes": [name for name in classes if name not in small],
        "official": False,
        "sheet": table.attrs["sheet"],
        "columns": used,
        "made_splits": made,
        "skipped": {"no_text": int(no_text.sum()), "no_label": int(no_label.sum())},
        "small_classes": [{"name": name, "rows": int(sizes[name])} for name in classes if name in small],
        "groups": "column" if used["group"] else "unknown",
        "near_copies_sought": near,
    }


def _read(path: Path, source: dict[str, Any], expect: list[str]) -> pd.DataFrame:
    return read_table(path, source["encoding"], source["sheet"], expect)


def _columns(path: Path, table: pd.DataFrame, source: dict[str, Any], several: bool) -> Columns:
    text, label = (
        [columns.named(path, table, name) for name in source[key] or []] for key in ("text", "label")
    )
    split, group = (source[key] and columns.named(path, table, source[key]) for key in ("split", "group"))
    if not (split or source["test_file"] or source["dev_file"]):
        split = columns.split_column(path, table)
    text = text or [columns.text_column(path, table, [*label, split, group])]
    label = label or columns.label_columns(path, table, [*text, split, group], several)
    for name in label:
        if name in text:
            raise InputError(
                f"{path}: '{name}' cannot be both the text and the label. {columns.listing(table)}"
            )
    values = set(map(normal, table[label[0]].unique()[: 2 * MAX_CLASSES]))
    if len(label) == 1 and normal(label[0]) in values and not columns.find(table[label], columns.LABEL_NAMES):
        raise InputError(
            f"{path}: '{label[0]}' is both the name of the label column and a label. "
            "Add a header row such as text,label, or remove the repeated one."
        )
    return {"text": text, "label": label, "split": split, "group": group}


def _examples(
    path: Path, table: pd.DataFrame, used: Columns, split: str, prefix: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A file's rows, and its label columns. A test file may lack those, and a dev or test file the groups."""
    blind = split == "test" and not columns.find(table, used["label"])
    cells = {name: "" if blind else table[columns.named(path, table, name)] for name in used["label"]}
    group = columns.find(table, [used["group"]]) if used["group"] else []
    given = table[used["split"]] if used["split"] else pd.Series(split, table.index)
    found = {
        "id": columns.row_ids(table, prefix),
        "split": given.map(
            {value: columns.SPLIT_VALUES.get(normal(value), value) for value in given.unique()}
        ),
        "text": columns.texts_in(path, table, used["text"]),
        "group": table[group[0]].map(normal) if group else "",
    }
    index = pd.MultiIndex.from_product([[str(path)], table.index], names=["file", "row"])
    return pd.DataFrame(found).set_axis(index), pd.DataFrame(cells, table.index).set_axis(index)


def _where(rows: pd.DataFrame) -> str:
    return place(min(zip(rows["file"], rows["row"], strict=True)))


def _check_splits(path: Path, rows: pd.DataFrame, used: Columns) -> None:
    if len(wrong := rows[~rows["split"].isin(columns.SPLIT_VALUES.values())]):
        raise InputError(
            f"{_where(wrong)}: the split is '{wrong['split'].iloc[0][:40]}'. Write train, dev or test."
        )
    if not (rows["split"] == "train").any():
        cure = "Mark some rows as train." if used["split"] else f"Fill in the column '{used['label'][0]}'."
        raise InputError(f"{path}: no row with a text and a label is for training. {cure}")
    grouped = rows[rows["group"] != ""]
    if used["split"] and len(cut := grouped[grouped.groupby("group")["split"].transform("nunique") > 1]):
        raise InputError(
            f"{_where(cut)}: the split column cuts this row's group in two. Give the group one split."
        )


def _named(path: Path, given: pd.Series, used: Columns) -> tuple[list[tuple[str, ...]], list[str]]:
    """Each row's labels under their classes' names and in their order, and the classes."""
    uses = Counter(name for names in given for name in names or ())
    spelling = labels.spellings(uses)
    classes = labels.in_order(set(spelling.values()))
    sizes = Counter(spelling[name] for name in uses.elements())
    if (count := sum(size >= MIN_CLASS_SIZE for size in sizes.values())) > MAX_CLASSES:
        raise InputError(
            f"{path}: the column '{used['label'][0]}' has {count:,} different labels, and the limit is "
            f"{MAX_CLASSES:,}. Merge some, or name another column with --label."
        )
    if len(classes) < 2:
        found = f"only the label '{classes[0]}'" if classes else "no label beside any text"
        raise InputError(
            f"{path}: the column '{used['label'][0]}' has {found}. Add rows so that there are two classes or more."
        )
    rank = {name: i for i, name in enumerate(classes)}
    named = {
        names: tuple(sorted({spelling[name] for name in names or ()}, key=rank.__getitem__))
        for names in set(given)
    }
    return [named[names] for names in given], classes


def _divide(rows: pd.DataFrame, shares: dict[str, float]) -> tuple[pd.DataFrame, set[str]]:
    """The rows with the splits that we make, and the labels that are missing from one of those or from train."""
    strata = rows["labels"].explode().fillna("")
    for name, share in shares.items():
        hold_out_stratified(rows, strata, name, share)
    splits = rows["split"][strata.index].to_numpy()
    everywhere = set.intersection(*(set(strata[splits == name]) for name in ("train", *shares)))
    return rows, set(strata) - everywhere - {""}


def _too_little_left(rows: pd.DataFrame, classes: list[str], small: set[str]) -> bool:
    train = rows["labels"][rows["split"] == "train"]
    lost = sum(bool(names) and small.issuperset(names) for names in train)
    return len(classes) - len(small) < 2 or lost > len(train) / 2


def _too_small(rows: pd.DataFrame, small: set[str], used: Columns) -> InputError:
    own = rows[~rows["labels"].map(small.isdisjoint)].sort_values(["file", "row"])
    name = min(small.intersection(own["labels"].iloc[0]))
    others = f", and so are {len(small) - 1:,} more" if len(small) > 1 else ""
    return InputError(
        f"{_where(own)}: the class '{name[:40]}' is too small to split{others}, which leaves too little to learn from. "
        f"A class needs at least {MIN_CLASS_SIZE} different texts{', in different groups' if used['group'] else ''}, "
        "and some for training. Add rows, merge classes, or name another column with --label."
    )
