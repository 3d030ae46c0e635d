"""Fitting one model of a study: on train with dev to validate, then on subsets for its learning curve."""

import importlib
import inspect
import math
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import joblib
import numpy as np

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.evaluation.statistics import mcnemar, scores
from ekthesi.workflow.files import folder_for_code
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.planning.code import model_modules, module_of
from ekthesi.workflow.training.estimators import build, settings_used
from ekthesi.workflow.training.trained import TrainedModel, dense_if_needed, model_code


def nested_subsets(rows: np.ndarray, y: np.ndarray, points: int, seed: int) -> list[np.ndarray]:
    """The stratified subsets at 1/points, 2/points, … of the rows, each inside the next, short of all of them."""
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(rows[y[rows] == label]) for label in np.unique(y[rows])]
    subsets = (
        np.sort(np.concatenate([own[: math.ceil(len(own) * point / points)] for own in classes]))
        for point in range(1, points)
    )
    return list({len(subset): subset for subset in subsets if len(subset) < len(rows)}.values())


class Trainer:
    def __init__(self, paths: StudyPaths, spec: dict[str, Any], cache: Path) -> None:
        self.spec = spec
        self.dataset = Dataset.load(paths, text=spec["input"] == "sentences")
        self.X = (
            self.dataset.sentences() if spec["input"] == "sentences" else joblib.load(paths.features, "r")
        )
        self.y = self.dataset.y
        self.train, self.dev = self.dataset.split("train"), self.dataset.split("dev")
        self.memory = str(folder_for_code(cache, model_code(spec))) if spec["input"] == "sentences" else None
        self.search: dict[str, Any] | None = None
        for module in model_modules(spec) + (["keras"] if spec["input"] == "sequences" else []):
            importlib.import_module(module)  # before the clock starts

    def fit(self, rows: np.ndarray, like: TrainedModel | None = None, **changes: Any) -> TrainedModel:
        """With `like`, take that model's hyperparameters rather than choose them again."""
        spec, X, y = self.spec, self.X[rows], self.y[rows]
        params = settings_used(like.estimator) if like else spec["params"] | changes
        estimator = build(spec["estimator"], params, random_state=spec["seed"], memory=self.memory)
        model = TrainedModel(None, estimator)
        if recipe := spec.get("featuriser"):
            model.featuriser = build(
                recipe["estimator"], settings_used(like.featuriser) if like else recipe["params"]
            )
            X = dense_if_needed(estimator, model.featuriser.fit_transform(X, y))

        extra = {}
        # scikit-learn's own estimators that take X_val decide for themselves whether to stop early.
        if "X_val" in inspect.signature(estimator.fit).parameters and not spec["estimator"].startswith(
            "sklearn."
        ):
            if spec["refit"]:
                raise InputError(
                    f"{spec['estimator']} validates on dev, so it cannot also train on it. Remove 'refit'."
                )
            extra = {"X_val": model.features(self.X[self.dev]), "y_val": self.y[self.dev]}
        if spec["search"] and not like:
            find = importlib.import_module(module_of(spec["estimator"])).find_best_regularizator
            search = find(X, y, **extra, estimator=estimator, **spec["search"])
            estimator.set_params(regularizator=search.best.regularizator)
            trials = [asdict(trial) | {"best": trial is search.best} for trial in search.trials]
            self.search = {"trials": trials, "stopped_early": search.stopped_early, **spec["search"]}
        if spec["glove"] and spec["input"] == "sequences":
            from ekthesi.workflow.data.glove import read_glove

            words = model.featuriser.words_
            extra["vectors"] = read_glove(spec["glove"], words).lookup(words)
        estimator.fit(X, y, **extra)
        return model

    def run(self) -> tuple[TrainedModel, np.ndarray, dict[str, Any]]:
        """The final model, its probabilities for every row, and the record of its training."""
        probabilities = np.zeros((len(self.y), len(self.dataset.classes)))
        start = time.process_time()
        model, rows = self.fit(self.train), self.train
        seconds = getattr(model.estimator, "fit_seconds_", time.process_time() - start)
        probabilities[self.dev] = model.predict_proba(self.X[self.dev])
        if self.spec["refit"]:
            start, rows = time.process_time(), self.dataset.split("train", "dev")
            del model  # or both would be in memory
            model = self.fit(rows)
            seconds += time.process_time() - start
        for split in (self.train, self.dataset.split("test")):
            if len(split):
                probabilities[split] = model.predict_proba(self.X[split])
        curve = self.curve(model, len(rows), probabilities.argmax(1)) if self.spec["curve_points"] else []
        return (
            model,
            probabilities,
            {"seconds": seconds, "trained_on": len(rows), "curve": curve, "search": self.search},
        )

    def curve(self, final: TrainedModel, size: int, predicted: np.ndarray) -> list[dict[str, Any]]:
        held = self.dataset.split(self.dataset.scored)
        if self.dataset.scored == "dev":  # whose predictions are those of the fit on train alone
            size = len(self.train)

        def point(
            size: int, rows: np.ndarray, on_rows: np.ndarray, on_held: np.ndarray
        ) -> list[dict[str, Any]]:
            classes = len(self.dataset.classes)
            test = mcnemar(predicted[held] == self.y[held], on_held == self.y[held])
            return [
                {"size": size, "split": "train", **scores(self.y[rows], on_rows, classes), "p": None},
                {
                    "size": size,
                    "split": self.dataset.scored,
                    **scores(self.y[held], on_held, classes),
                    "p": test["p"],
                },
            ]

        points = []
        for rows in nested_subsets(self.train, self.y, self.spec["curve_points"], self.spec["seed"]):
            model = self.fit(rows, like=final)
            on_rows, on_held = np.split(model.predict_proba(self.X[np.r_[rows, held]]).argmax(1), [len(rows)])
            points += point(len(rows), rows, on_rows, on_held)
        return points + point(size, self.train, predicted[self.train], predicted[held])
