"""The record of a model's training: results/{study}/models/{model}.json."""

from typing import Any, Literal, TypedDict

from ekthesi.models.scoring import Metric


class Trial(TypedDict):
    settings: dict[str, Any]  # those that the search varies
    score: float
    best: bool
    series: str | None  # for a search of several grids, such as λ's "zero", "linear" and "log"


class Search(TypedDict):
    trials: list[Trial]  # in the order tried
    on: Literal["dev", "folds"]
    rows: int  # how many predictions each score rests on
    facts: dict[str, Any]  # λ's search has `patience` and `stopped_early`


class Record(TypedDict):
    estimator: str  # its import path, as configured
    kind: str  # from its traits; the import path if it has none
    declared: bool  # whether it has traits. If not, `settings` are only those that differ from its defaults.
    citations: list[str]
    docstring: str  # the first paragraph, if the model is not one of ours
    input: str
    settings: dict[str, Any]
    features: dict[str, Any] | None  # the featuriser's settings and `size`
    facts: dict[str, Any]  # from the estimator's `describe()`
    heaviest_words: list[list[str]]  # per class, heaviest first, with spares for those too rare to be shown
    members: list[str]
    glove: str | None  # the file's path
    refit: bool
    tensorflow: bool
    pretrained: bool
    gives_probabilities: bool
    metric: Metric
    search: Search | None
    random: bool  # whether another seed would give another model
    seeds: int  # how many times it was trained; 1 with `random` means that claims are about that one fit
    folds: int  # 0 without cross-validation
    trained_on: int
    seconds: float  # processor time of features, search and final fit
    rows_per_second: float  # from texts to answers, in processor time
    bytes: int  # of the exported model, with any checkpoint
    data: str  # a checksum of the rows that it was trained on
    date: str
    machine: str
    versions: dict[str, str]
