"""What every model's training starts from, and a run: one fit on some of the rows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ekthesi.models.scoring import Metric
from ekthesi.workflow import tasks
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.training.checkpoints import folder_of
from ekthesi.workflow.training.estimators import build, resolved, seeds_of, traits_of
from ekthesi.workflow.training.inputs import INPUTS
from ekthesi.workflow.training.pipeline import Pipeline
from ekthesi.workflow.training.search import Settings
from ekthesi.workflow.training.spec import Spec

# Folds cost about four more fits of every model, and beyond these sizes dev alone chooses well enough.
FOLDED_ROWS, FOLDED_CELLS = 20_000, 2_000_000  # rows outside test, and those times the classes


class Recipe:
    """A model's spec on a study's data."""

    def __init__(self, spec: Spec, dataset: Dataset, results: str) -> None:
        self.spec, self.dataset, self.y = spec, dataset, dataset.y
        self.task = tasks.part(dataset.about["task"], "deciding")
        self.train, self.dev, self.test = map(dataset.split, ("train", "dev", "test"))
        self.known = dataset.split("train", "dev")
        self.fold = dataset.rows["fold"].to_numpy()
        self.metric: Metric = (
            self.task.metric_for(self.y[self.train]) if spec["metric"] == "auto" else spec["metric"]
        )
        self.results = results
        self.memory: str | None = None
        self.traits = traits_of(self.estimator({}))

    @property
    def folded(self) -> bool:
        if self.spec["folds"] != "auto":
            return self.spec["folds"]
        return len(self.known) <= min(FOLDED_ROWS, FOLDED_CELLS / len(self.dataset.classes))

    def estimator(self, settings: Settings, repeat: int = 0) -> Any:
        spec = self.spec
        estimator = build(
            spec["estimator"],
            spec["params"] | settings,
            spec["seed"],
            scoring=self.metric,
            memory=self.memory,
        )
        if traits_of(estimator).pretrained:
            estimator.set_params(folder=folder_of(self.results, estimator))
        if repeat:
            used = estimator.get_params()
            estimator.set_params(**{key: (used[key] or 0) + repeat for key in seeds_of(estimator)})
        return estimator

    def target(self, rows: np.ndarray) -> Any:
        """A stack gets its members' probabilities of every class, whichever of them its rows have."""
        classes = len(self.dataset.classes)
        return self.task.Target(None if self.spec["members"] else self.y[rows], classes)


@dataclass
class Run:
    """Learns from `rows`, stops early on `dev` if the model does, and answers `held`. Its fits share their features."""

    recipe: Recipe
    X: Any  # all the study's examples, in the form that the model reads
    rows: np.ndarray
    dev: np.ndarray
    held: np.ndarray
    like: Pipeline | None = None  # whose "auto" settings to take, rather than work them out again

    @cached_property
    def _prepared(self) -> tuple[Pipeline, Any, dict[str, Any]]:
        recipe, spec, X = self.recipe, self.recipe.spec, self.X[self.rows]
        target, featuriser = recipe.target(self.rows), None
        if path := INPUTS[spec["input"]].featuriser:
            featuriser = build(path, spec["features"] | (resolved(self.like.featuriser) if self.like else {}))
            X = featuriser.fit_transform(X, recipe.task.strata(recipe.y[self.rows]))
        tags = getattr(recipe.estimator({}), "__sklearn_tags__", None)
        blank = Pipeline(
            featuriser, None, target, recipe.traits.margins, not (tags and tags().input_tags.sparse)
        )
        extra = {}
        if recipe.traits.needs_dev:
            dev = self.dev[target.covers(recipe.y[self.dev])]
            dev = dev if len(dev) else self.rows  # a fold of tiny data may hold all of dev
            extra = {"X_val": blank.features(self.X[dev]), "y_val": target.encode(recipe.y[dev])}
        if spec["glove"] and featuriser:
            from ekthesi.workflow.data.glove import read_glove

            extra["vectors"] = read_glove(spec["glove"], featuriser.words_).lookup(featuriser.words_)
        return blank, blank.as_accepted(X), extra

    @cached_property
    def _held(self) -> Any:
        return self._prepared[0].features(self.X[self.held])

    def answering(self, held: np.ndarray) -> "Run":
        """The same run, with its features, for other rows."""
        other = replace(self, held=held)
        other._prepared = self._prepared
        return other

    def fit(self, settings: Settings, repeat: int = 0) -> Pipeline:
        blank, X, extra = self._prepared
        estimator = self.recipe.estimator(
            settings | (resolved(self.like.estimator) if self.like else {}), repeat
        )
        learner = blank.target.learner(estimator, self.recipe.traits)
        learner.fit(X, blank.target.encode(self.recipe.y[self.rows]), **extra)
        return replace(blank, estimator=learner)

    def on_held(self, model: Pipeline) -> np.ndarray:
        return (
            model.scores_of(self._held) if len(self.held) else np.zeros((0, len(self.recipe.dataset.classes)))
        )

    def on_rows(self, model: Pipeline) -> np.ndarray:
        return model.scores_of(self._prepared[1])


def nested_subsets(rows: np.ndarray, strata: np.ndarray, points: int, seed: int) -> list[np.ndarray]:
    """The stratified subsets at 1/points, 2/points, … of the rows, each inside the next, short of all of them."""
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(rows[strata == label]) for label in np.unique(strata)]
    subsets = (
        np.sort(np.concatenate([own[: math.ceil(len(own) * point / points)] for own in classes]))
        for point in range(1, points)
    )
    return list({len(subset): subset for subset in subsets if len(subset) < len(rows)}.values())
