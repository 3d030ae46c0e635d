"""What is known of a study's data, besides its rows. It is saved as dataset.json."""

from typing import Literal, TypedDict


class File(TypedDict):
    name: str  # a folder's ends in /
    bytes: int
    sha256: str


class Columns(TypedDict):
    text: list[str]  # several are joined in this order, with an empty line between them
    label: list[str]  # several are one 0/1 column per label
    split: str | None
    group: str | None


class Skipped(TypedDict):
    no_text: int
    no_label: int


class SmallClass(TypedDict):
    name: str
    rows: int  # how many had it, in all splits


class Copies(TypedDict):
    exact: int  # rows that repeat an earlier text, but for case, spacing and typography
    near: int  # further rows that nearly repeat one
    conflicting: int  # rows in sets of copies whose labels disagree
    seen_in_test: int  # test rows with a copy outside test


class Reading(TypedDict):
    """The part that a task's reader finds."""

    classes: list[str]  # in the order of the class numbers; for multilabel, the labels
    official: bool  # the published data set, whole, so that published scores can stand beside ours
    sheet: str | None  # that was read, if the file is a workbook
    columns: Columns | None  # of a user's table of texts
    made_splits: list[str]  # those of test and dev that we set aside, as the data did not give them
    skipped: Skipped  # rows left out for lack of a text or a label
    small_classes: list[SmallClass]  # left out as too small; for multilabel the label goes and the rows stay
    groups: Literal["films", "column", "unknown"]  # what ties rows into units, besides being copies
    near_copies_sought: bool  # if false, only exact duplicates count as copies


class About(Reading):
    task: str  # a folder under workflow/tasks
    kind: str  # table, imdb, imdb_embedded, story_cloze or story_sample
    edition: str | None  # of Story Cloze's files: spring2016 or winter2018
    scored: Literal[
        "test", "dev"
    ]  # the split on which models are ranked: test, unless its labels are unknown
    cut: bool  # source.limit dropped rows
    files: list[File]  # what was read
    copies: Copies
    checksum: str  # of the rows' ids, texts, labels, splits and folds, in their order
