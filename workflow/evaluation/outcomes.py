"""All that training left behind for one study. From here on, a model is its tables."""

from functools import cached_property
from typing import Any, NamedTuple

import joblib
import numpy as np

from ekthesi.models.scoring import score
from ekthesi.report.records import Validation
from ekthesi.workflow import tasks
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.statistics import Estimate, Sample, is_right, marks
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.record import Record
from ekthesi.workflow.training.runs import CurvePoint, Runs


class Answers(NamedTuple):
    """Runs without their probabilities, which with many classes would not fit in memory for all models at once."""

    predicted: np.ndarray
    validation_rows: np.ndarray
    validation_predicted: np.ndarray
    seed_predicted: np.ndarray
    curve: list[CurvePoint]


class Outcomes:
    def __init__(self, paths: StudyPaths, models: list[str], experiments: list[str]) -> None:
        self.paths = paths
        self.models = models
        self.dataset = Dataset.load(paths, text=True)
        self.y, self.classes, self.scored = self.dataset.y, self.dataset.classes, self.dataset.scored
        self.train, self.dev, self.held = (self.dataset.split(name) for name in ("train", "dev", self.scored))
        self.records: dict[str, Record] = {name: read_json(paths.record(name)) for name in models}
        self.metric = self.records[models[0]]["metric"]
        self.experiments: dict[str, dict[str, Any]] = {
            name: read_json(paths.experiment(name)) for name in experiments
        }
        self.answers = {
            name: Answers(*(getattr(runs, field) for field in Answers._fields))
            for name, runs in zip(models, map(self.runs, models), strict=True)
        }

    def runs(self, model: str) -> Runs:
        return Runs.load(self.paths.runs(model))

    @cached_property
    def features(self) -> Any:
        """The tokens of every text, or the annotated stories."""
        return joblib.load(self.paths.features, "r")

    @cached_property
    def in_train(self) -> np.ndarray:
        """How many training rows each class has."""
        return np.bincount(marks(self.y[self.train])[1], minlength=len(self.classes))

    def cells(self, answers: np.ndarray) -> list[str]:
        return tasks.part(self.dataset.about["task"], "deciding").cells(answers, self.classes)

    def sample(self, rows: np.ndarray) -> Sample:
        return Sample(self.y[rows], self.dataset.rows["unit"].to_numpy()[rows])

    def correct(self, model: str, rows: np.ndarray) -> np.ndarray:
        return is_right(self.y[rows], self.answers[model].predicted[rows])

    def seeds(self, model: str, rows: np.ndarray) -> np.ndarray:
        """Each seed's answers for some rows of dev or test."""
        return self.answers[model].seed_predicted[:, self.dataset.split("dev", "test").searchsorted(rows)]

    def over_seeds(self, model: str, rows: np.ndarray) -> Estimate:
        return self.sample(rows).score(self.metric, *self.seeds(model, rows))

    def saved(self, model: str, rows: np.ndarray) -> Estimate:
        return self.sample(rows).score(self.metric, self.answers[model].predicted[rows])

    def validated(self, model: str) -> Estimate:
        own = self.answers[model]
        return self.sample(own.validation_rows).score(self.metric, own.validation_predicted)

    def validated_on(self, model: str) -> Validation:
        return "folds" if len(self.answers[model].validation_rows) > len(self.dev) else "dev"

    def best_on_dev(self, models: list[str]) -> str:
        y = self.y[self.dev]
        return max(models, key=lambda model: score(self.metric, y, self.answers[model].predicted[self.dev]))

    def best_by_validation(self, models: list[str]) -> str:
        """The best of those with folds meets the best of those without on dev. A tie goes to the lighter one."""
        ordered = sorted(models, key=self.is_neural)
        groups = ([m for m in ordered if self.validated_on(m) == on] for on in ("folds", "dev"))
        leaders = [max(group, key=lambda m: self.validated(m).value) for group in groups if group]
        return self.best_on_dev(sorted(leaders, key=self.is_neural))

    def parts(self, model: str) -> list[Record]:
        """A model's record, and those of all that it is made of."""
        record = self.records[model]
        return [record, *(part for member in record["members"] for part in self.parts(member))]

    def is_neural(self, model: str) -> bool:
        return any(part["tensorflow"] or part["pretrained"] for part in self.parts(model))

    def reading(self, kind: str) -> list[str]:
        return [name for name, record in self.records.items() if record["input"] == kind]
