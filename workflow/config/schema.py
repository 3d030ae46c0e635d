"""Every config key, with its type and default."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ekthesi.workflow.tasks import TASKS


def _present(entries: Any) -> Any:
    """Config files are merged, so `name: null` is how a later file removes an entry."""
    if not isinstance(entries, dict):
        return entries
    return {name: entry for name, entry in entries.items() if entry is not None}


def _listed(value: Any) -> Any:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else value


def _one_or_more(value: Any) -> Any:
    return value if value is None or isinstance(value, list) else [value]


def _translated(value: Any) -> Any:
    return value if isinstance(value, dict) else {"en": value, "el": value}


Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Names = Annotated[list[str], BeforeValidator(_listed)]
ImportPath = Annotated[str, Field(pattern=r"^\w+(\.\w+)+$")]
Several = Annotated[list[str], BeforeValidator(_one_or_more)]
Text = Annotated[dict[str, str], BeforeValidator(_translated), Field(min_length=1)]  # by language
Params = dict[str, Any]
Grid = Annotated[dict[str, Annotated[list[Any], Field(min_length=1)]], BeforeValidator(_present)]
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


class Source(Section):
    dataset: Literal["imdb", "story_cloze"] | None = None
    file: str | None = None
    dev_file: str | None = None
    test_file: str | None = None
    edition: Literal["spring2016", "winter2018"] | None = None
    text: Several | None = None
    label: Several | None = None
    separator: Literal[",", ";", "|", "#", "none"] | None = None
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
    candidates: Count | Literal["auto"] = 2500
    selected: Count | Literal["auto"] = 1000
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
    grid: Grid = {}
    title: Text | None = None
    description: Text | None = None
    input: str | None = None
    features: Features = Field(default_factory=Features)
    ngrams: Ngrams = Field(default_factory=Ngrams)
    vectors: bool = False
    search: LambdaSearch | None = None
    refit: bool = False
    curve: bool | None = None
    folds: bool | None = None
    repeats: Count | None = None
    members: Names = []
    variants: list[Params] = []

    @model_validator(mode="after")
    def _set_parameters_are_not_searched(self) -> Self:
        self.grid = {key: values for key, values in self.grid.items() if key not in self.params}
        if self.grid and self.search:
            raise ValueError("takes either 'grid' or 'search', not both")
        return self


class Classifier(Section):
    estimator: ImportPath
    params: Params = {}
    grid: Grid = {}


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
    task: Literal[*TASKS] = "classification"  # type: ignore[valid-type]
    source: Source
    title: Text | None = None
    class_names: dict[str, Text] = {}
    features: Features = Field(default_factory=Features)
    metric: Literal["auto", "accuracy", "f1"] = "auto"
    repeats: Annotated[int, Field(ge=1, le=100)] = 3
    folds: bool | Literal["auto"] = "auto"
    target_accuracy: Annotated[float, Field(gt=0, lt=1)] = 0.95
    default_models: bool = False
    curve_points: Annotated[int, Field(ge=1, le=20)] = 5
    models: Annotated[dict[Name, Model], BeforeValidator(_present), Field(min_length=1)]
    comparisons: list[tuple[str, str]] = []
    experiments: Experiments | None = None
    submission: Submission = Field(default_factory=Submission)
    published: list[Published] = []

    @model_validator(mode="after")
    def _complete_models(self) -> Self:
        if self.source.dataset and (self.source.dataset == "story_cloze") != (self.task == "choice"):
            raise ValueError(f"the dataset {self.source.dataset} does not suit the task {self.task}")
        for model in self.models.values():
            model.features = self.features.model_copy(update=model.features.model_dump(exclude_unset=True))
        return self


class Report(Section):
    title: Text | None = None
    authors: Several = []
    templates: str | None = None
    notes: str | None = None
    languages: Names = []  # all that the templates have
    quote: bool | None = None  # only for the public data sets


class Config(Section):
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 42
    data: str | None = None
    results: Annotated[str, Field(pattern=r"^[^{}]+$")] = "results"
    only: Names = []
    without: Names = []
    include: Names = []
    table: str | None = None  # set by `ekthesi run --data`: the file that the report is about
    replace: bool = False
    report: Report = Field(default_factory=Report)
    studies: Annotated[dict[Name, Study], BeforeValidator(_present)]
