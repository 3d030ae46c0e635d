"""All that training left behind for one study. From here on, a model is its tables."""

from typing import Any

import numpy as np

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.serving.predictions import read_predictions


class Outcomes:
    def __init__(self, paths: StudyPaths, models: list[str], experiments: list[str]) -> None:
        self.paths = paths
        self.models = models
        self.dataset = Dataset.load(paths, text=True)
        self.y, self.classes = self.dataset.y, self.dataset.classes
        self.held = self.dataset.split(self.dataset.scored)
        self.dev = self.dataset.split("dev")
        self.runs: dict[str, dict[str, Any]] = {name: read_json(paths.record(name)) for name in models}
        self.experiments: dict[str, dict[str, Any]] = {
            name: read_json(paths.experiment(name)) for name in experiments
        }
        self.predicted: dict[str, np.ndarray] = {}
        self.probabilities: dict[str, np.ndarray] = {}
        for name in models:
            self.predicted[name], self.probabilities[name] = read_predictions(
                paths.predictions(name), self.dataset
            )

    def correct(self, model: str, rows: np.ndarray) -> np.ndarray:
        return self.predicted[model][rows] == self.y[rows]

    def best_on_dev(self, models: list[str]) -> str:
        return max(models, key=lambda model: self.correct(model, self.dev).sum())

    def reading(self, kind: str) -> list[str]:
        return [name for name, run in self.runs.items() if run["spec"]["input"] == kind]
