"""All the runs of one model: its search, its folds, its final fit with each seed, and its learning curve."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from tqdm import tqdm

from ekthesi.models.scoring import score
from ekthesi.workflow.training.fitting import Recipe, Run, nested_subsets
from ekthesi.workflow.training.pipeline import Pipeline
from ekthesi.workflow.training.record import Search
from ekthesi.workflow.training.runs import CurvePoint, Runs
from ekthesi.workflow.training.search import Settings, Trials, climb

SEARCH_ROWS = 2000  # a search uses as many folds as give it so many answers


@dataclass
class Trained:
    pipeline: Pipeline
    decision: Any  # the task's `Decision`
    runs: Runs
    search: Search | None
    random: bool
    folds: int
    trained_on: int
    seconds: float
    seconds_per_row: float  # to answer a prepared example


class Validation:
    """Out-of-sample scores: of every row outside test if there are folds, and otherwise of dev."""

    def __init__(self, recipe: Recipe, runs: list[Run]) -> None:
        self.recipe, self.runs = recipe, runs
        self._best: tuple[float, Settings, list[np.ndarray]] | None = None

    def decide(self, scores: np.ndarray, rows: np.ndarray) -> Any:
        return self.recipe.task.Decision().fit(scores, self.recipe.y[rows], self.recipe.traits.margins)

    def search(self, on_folds: bool) -> tuple[Settings, Search | None]:
        recipe, spec = self.recipe, self.recipe.spec
        if not spec["grid"] and not spec["search"]:
            return {}, None
        runs = self.runs[: np.searchsorted(np.cumsum([len(run.held) for run in self.runs]), SEARCH_ROWS) + 1]
        rows = np.concatenate([run.held for run in runs])

        def score_of(settings: Settings) -> float:
            parts = [run.on_held(run.fit(settings)) for run in runs]
            decision = self.decide(scores := np.vstack(parts), rows)
            value = score(recipe.metric, recipe.y[rows], decision.answers(decision.probabilities(scores)))
            if self._best is None or value > self._best[0]:
                self._best = value, settings, parts
            return value

        trials, facts = Trials(score_of), {}
        if spec["search"]:
            facts = recipe.estimator({}).search(trials, **spec["search"])
        else:
            climb(spec["grid"], recipe.estimator({}).get_params(), trials)
        chosen = trials.choose()
        return chosen, {
            "trials": trials.tried,
            "on": "folds" if on_folds else "dev",
            "rows": len(rows),
            "facts": facts,
        }

    def scores(self, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
        """The rows in order, and their scores. Each run is let go once it has answered, and its features with it."""
        rows = np.concatenate([run.held for run in self.runs])
        parts = list(self._best[2]) if self._best else []
        del self.runs[: len(parts)]
        while self.runs:
            run = self.runs.pop(0)
            parts.append(run.on_held(run.fit(settings)))
        return np.sort(rows), np.vstack(parts)[np.argsort(rows)]


def fold_runs(recipe: Recipe, X: Any) -> list[Run]:
    """Each fold is answered by a model made as the final one is, from the other folds alone."""
    learned, dev, fold = recipe.known if recipe.spec["refit"] else recipe.train, recipe.dev, recipe.fold
    return [
        Run(recipe, X, learned[fold[learned] != k], dev[fold[dev] != k], np.flatnonzero(fold == k))
        for k in np.unique(fold[recipe.known])
    ]


def with_each_seed(run: Run, settings: Settings, first: np.ndarray, count: int) -> Iterator[np.ndarray]:
    yield first
    for repeat in range(1, count):
        scores = run.on_held(run.fit(settings, repeat))
        if repeat == 1 and np.array_equal(
            scores, first
        ):  # it has a seed, and with these settings no use for it
            return
        yield scores


def timed_fit(run: Run, settings: Settings) -> tuple[Pipeline, float]:
    start = time.process_time()
    model = run.fit(settings)
    seconds = time.process_time() - start
    # A slow fit may have been resumed, so it keeps its own time.
    return model, getattr(model.estimator, "fit_seconds_", seconds) if run.recipe.traits.slow else seconds


def train(recipe: Recipe, X: Any) -> Trained:
    spec, traits, dev, test = recipe.spec, recipe.traits, recipe.dev, recipe.test
    answered = recipe.dataset.split("dev", "test")
    run = Run(recipe, X, recipe.train, dev, dev)
    validation = Validation(recipe, fold_runs(recipe, X) if recipe.folded else [run])
    folds = len(validation.runs) * recipe.folded
    start = time.process_time()
    settings, search = validation.search(recipe.folded)
    searching = time.process_time() - start
    out_of_fold = validation.scores(settings) if folds else None
    validation.runs.clear()

    scores = np.zeros((spec["repeats"], len(recipe.y), len(recipe.dataset.classes)))
    model, seconds = timed_fit(run, settings)
    scores[0, dev] = run.on_held(model)
    if spec["refit"]:
        seeds = list(with_each_seed(run, settings, scores[0, dev], spec["repeats"]))
        scores[: len(seeds), dev] = seeds
        del model  # or both would be in memory
        run = Run(recipe, X, recipe.known, dev, test)
        model, refitting = timed_fit(run, settings)
        seconds += refitting
    else:
        run = run.answering(answered)
    start = time.process_time()
    first = run.on_held(model)
    per_row = (time.process_time() - start) / max(len(run.held), 1)
    repeats = list(with_each_seed(run, settings, first, len(seeds) if spec["refit"] else spec["repeats"]))
    scores[: len(repeats), run.held] = repeats
    scores[0, recipe.train] = run.on_rows(model)[np.isin(run.rows, recipe.train)]
    trained_on, scores = len(run.rows), scores[: len(repeats)]
    del run
    if not np.isfinite(scores).all():
        raise ArithmeticError(
            "the model's scores are not numbers: training diverged, so lower its learning rate"
        )

    rows, validated = out_of_fold or (dev, scores[0, dev])
    decision = validation.decide(validated, rows)
    runs = collect(decision, scores[0], rows, validated, scores[:, answered])
    if spec["curve_points"]:
        size = trained_on if recipe.dataset.scored == "test" else len(recipe.train)
        last = CurvePoint(size, recipe.train, *(runs.predicted[part] for part in (recipe.train, dev, test)))
        runs.curve = [*curve(recipe, X, settings, model, decision), last]
    random = traits.random and (len(scores) > 1 or spec["repeats"] == 1)
    return Trained(model, decision, runs, search, random, folds, trained_on, searching + seconds, per_row)


def collect(
    decision: Any, scores: np.ndarray, rows: np.ndarray, validated: np.ndarray, seeds: np.ndarray
) -> Runs:
    final, checked, *repeats = map(decision.probabilities, (scores, validated, *seeds))
    answers = np.array([decision.answers(probabilities) for probabilities in repeats])
    return Runs(
        final,
        decision.answers(final),
        rows,
        checked,
        decision.answers(checked),
        np.array(repeats),
        answers,
        [],
    )


def curve(recipe: Recipe, X: Any, settings: Settings, final: Pipeline, decision: Any) -> Iterator[CurvePoint]:
    """Each point takes the final model's settings, and learns all else from its own rows."""
    spec, held = recipe.spec, np.r_[recipe.dev, recipe.test]
    strata = recipe.task.strata(recipe.y[recipe.train])
    subsets = nested_subsets(recipe.train, strata, spec["curve_points"], spec["seed"])
    for rows in tqdm(subsets, "learning curve", delay=10, mininterval=10):
        run = Run(recipe, X, rows, recipe.dev, held, final)
        model = run.fit(settings)
        on_rows, on_held = (
            decision.answers(decision.probabilities(on(model))) for on in (run.on_rows, run.on_held)
        )
        yield CurvePoint(len(rows), rows, on_rows, *np.split(on_held, [len(recipe.dev)]))
