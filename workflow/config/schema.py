"""Every config key, with its type and default."""

from contextlib import suppress
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

ENCODER = "models.encoder.EncoderChooser"
ENSEMBLE = "models.ensemble.Ensemble"
BIGRU = "models.bigru.BiGRU_RNN"
STORY_LINEAR = "models.story_linear.StoryLinear"
SEARCHABLE = "models.logistic_regression.CustomLogisticRegression"
NATIVE_INPUT = {BIGRU: "sequences", "models.nbsvm.NBSVM": "ngrams", ENCODER: "sentences", ENSEMBLE: "members"}
TASK_INPUTS = {
    "classification": ("words", "sequences", "ngrams", "members"),
    "choice": ("stories", "sentences", "members"),
}


def _scalar(value: Any) -> Any:
    """Type a parameter: --config gives nested values as text, and YAML reads 1e-4 as text."""
    if isinstance(value, dict):
        return {key: _scalar(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_scalar(item) for item in value]
    if isinstance(value, str):
        if value.lower() in ("true", "false", "null"):
            return yaml.safe_load(value.lower())
        for number in (int, float):
            with suppress(ValueError):
                return number(value)
    return value


def _present(entries: Any) -> Any:
    """Config files are merged, so `name: null` is how a later file removes an entry."""
    if not isinstance(entries, dict):
        return entries
    return {name: entry for name, entry in entries.items() if _scalar(entry) is not None}


def _listed(value: Any) -> Any:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else value


def _translated(value: Any) -> Any:
    return value if isinstance(value, dict) else {"en": value, "el": value}


Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Names = Annotated[list[str], BeforeValidator(_listed)]
ImportPath = Annotated[str, Field(pattern=r"^\w+(\.\w+)+$")]
Params = Annotated[dict[str, Any], BeforeValidator(_scalar)]
Count = Annotated[int, Field(ge=1)]
Share = Annotated[float, Field(gt=0, le=0.5)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict) and (unknown := [key for key in given if key not in cls.model_fields]):
            raise ValueError(f"unknown key '{unknown[0]}'; allowed: {', '.join(cls.model_fields)}")
        return given


class BothLanguages(Section):
    en: str
    el: str


Text = Annotated[BothLanguages, BeforeValidator(_translated)]


class Source(Section):
    dataset: Literal["imdb", "story_cloze"] | None = None
    file: str | None = None
    dev_file: str | None = None
    test_file: str | None = None
    text: str | None = None
    label: str | None = None
    split: str | None = None
    group: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    test_share: Share = 0.2
    dev_share: Share = 0.2
    limit: Annotated[int, Field(ge=3)] | None = None

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if not self.file and (not self.dataset or self.dev_file or self.test_file):
            raise ValueError("needs a file, or else dataset: imdb or story_cloze with no other files")
        if self.split and (self.dev_file or self.test_file):
            raise ValueError("takes either a split column or dev and test files, not both")
        return self


class Features(Section):
    skip_frequent: Annotated[int, Field(ge=0)] | Literal["auto"] = 50
    skip_rare: Annotated[int, Field(ge=0)] = 0
    candidates: Count = 2500
    selected: Count = 1000
    punctuation: bool = False


class Ngrams(Section):
    longest: Annotated[int, Field(ge=1, le=8)] = 3
    min_count: Count | Literal["auto"] = "auto"
    binary: bool = True
    tfidf: bool = False
    last: Count | None = None


class LambdaSearch(Section):
    patience: Count = 5


class Model(Section):
    estimator: ImportPath
    params: Params = {}
    title: Text | None = None
    input: str | None = None
    features: Features = Field(default_factory=Features)
    ngrams: Ngrams = Field(default_factory=Ngrams)
    vectors: bool = False
    search: LambdaSearch | None = None
    refit: bool = False
    curve: bool | None = None
    members: Names = []
    variants: list[Params] = []

    @model_validator(mode="after")
    def _keys_suit_the_estimator(self) -> Self:
        for key, owner in {
            "search": SEARCHABLE,
            "vectors": BIGRU,
            "members": ENSEMBLE,
            "variants": ENCODER,
        }.items():
            if getattr(self, key) and self.estimator != owner:
                raise ValueError(f"'{key}' is allowed only with the estimator {owner}")
        if self.refit and self.estimator in (SEARCHABLE, BIGRU, ENCODER, ENSEMBLE, STORY_LINEAR):
            raise ValueError("'refit' is allowed only for a model that needs no dev data, and this one does")
        if self.curve and self.estimator == ENSEMBLE:
            raise ValueError("an ensemble has no learning curve; remove 'curve'")
        return self


class Classifier(Section):
    estimator: ImportPath
    params: Params = {}
    grid: Annotated[dict[str, Annotated[list[Any], Field(min_length=1)]], BeforeValidator(_scalar)] = {}


class Experiments(Section):
    model: str
    longest: Annotated[int, Field(ge=1, le=8)] = 5
    folds: Annotated[int, Field(ge=2)] = 3
    classifiers: Annotated[dict[Name, Classifier], BeforeValidator(_present), Field(min_length=1)]


class Submission(Section):
    id: str = "InputStoryid"
    answer: str = "AnswerRightEnding"


class Published(Section):
    system: str
    source: str
    read_in: Literal["paper", "abstract", "readme", "notebook", "second_hand"]
    dev: float | None = None
    test: float | None = None
    beside: str | None = None


class Study(Section):
    task: Literal["classification", "choice"] = "classification"
    source: Source
    title: Text | None = None
    class_names: dict[str, Text] = {}
    features: Features = Field(default_factory=Features)
    curve_points: Annotated[int, Field(ge=1, le=20)] = 5
    models: Annotated[dict[Name, Model], BeforeValidator(_present), Field(min_length=1)]
    comparisons: list[tuple[str, str]] = []
    experiments: Experiments | None = None
    submission: Submission = Field(default_factory=Submission)
    published: list[Published] = []

    @model_validator(mode="after")
    def _complete_models(self) -> Self:
        allowed = TASK_INPUTS[self.task]
        if self.source.dataset and (self.source.dataset == "imdb") != (self.task == "classification"):
            raise ValueError(f"the dataset {self.source.dataset} does not suit the task {self.task}")
        for name, model in self.models.items():
            model.input = NATIVE_INPUT.get(model.estimator) or model.input or allowed[0]
            if model.input not in allowed:
                raise ValueError(
                    f"models.{name} reads {model.input}; a {self.task} study offers {', '.join(allowed)}"
                )
            model.features = self.features.model_copy(update=model.features.model_dump(exclude_unset=True))
            if model.curve is None:
                model.curve = model.input not in ("sentences", "members")
        return self


class Report(Section):
    title: Text | None = None
    authors: Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)] = []
    templates: str | None = None


class Config(Section):
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 42
    data: str | None = None
    results: Annotated[str, Field(pattern=r"^[^{}]+$")] = "results"
    only: Names = []
    without: Names = []
    table: str | None = None  # set by `ekthesi run --data`: the file that the report is about
    replace: bool = False
    report: Report = Field(default_factory=Report)
    studies: Annotated[dict[Name, Study], BeforeValidator(_present)]
