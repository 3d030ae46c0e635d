"""Training a model of models, from what its members answered out of sample."""

import time
from functools import reduce

import numpy as np

from ekthesi.workflow.training.fitting import Recipe, Run
from ekthesi.workflow.training.runs import Runs
from ekthesi.workflow.training.trainer import Trained, Validation, collect


def train_stack(recipe: Recipe, members: list[Runs]) -> Trained:
    start = time.process_time()
    rows = reduce(np.intersect1d, (member.validation_rows for member in members))
    on_folds, fold = len(rows) > len(recipe.dev), recipe.fold[rows]
    X = np.stack([member.probabilities for member in members], 1)
    learned = X.copy()
    for i, member in enumerate(members):
        learned[member.validation_rows, i] = member.validation_probabilities

    # Each row is answered with weights that were chosen without it.
    parts = [(rows[fold != k], rows[fold == k]) for k in np.unique(fold)]
    parts = parts if len(parts) > 1 else [(rows, rows)]
    validation = Validation(recipe, [Run(recipe, learned, fitted, fitted, held) for fitted, held in parts])
    settings, search = validation.search(on_folds)
    _, validated = validation.scores(settings)
    model = Run(recipe, learned, rows, rows, rows).fit(settings)
    seconds = time.process_time() - start

    seeds = [
        model.scores(np.stack([m.seed_probabilities[seed % len(m.seed_probabilities)] for m in members], 1))
        for seed in range(max(len(member.seed_probabilities) for member in members))
    ]
    scores, answered = model.scores(X), recipe.dataset.split("dev", "test")
    scores[recipe.dev] = validated[np.isin(rows, recipe.dev)]
    seeds[0] = scores[answered]
    decision = validation.decide(validated, rows)
    runs = collect(decision, scores, rows, validated, np.array(seeds))
    return Trained(
        model, decision, runs, search, False, len(parts) * on_folds, len(recipe.known), seconds, 0.0
    )
