"""The record of a trained model: what it is, what it says about itself, and when and where it was made."""

import datetime
import os
import platform
from importlib.metadata import version
from typing import Any

import numpy as np

from ekthesi.workflow.training.estimators import declares, first_paragraph, resolved, settings_used
from ekthesi.workflow.training.fitting import Recipe
from ekthesi.workflow.training.pipeline import Pipeline
from ekthesi.workflow.training.record import Record
from ekthesi.workflow.training.trainer import Trained

LIBRARIES = (
    "ekthesi",
    "snakemake",
    "numpy",
    "scipy",
    "scikit-learn",
    "numba",
    "pandas",
    "tensorflow",
    "onnxruntime",
)
WEIGHED, KEPT = 400, 60  # features per class, and those of them that are words


def describe(
    recipe: Recipe, trained: Trained, prepared: dict[str, Any], members: list[Record], size: int
) -> Record:
    """`prepared` has the `seconds` that all rows' form took, and any facts about it. `size` is in bytes."""
    spec, traits, featuriser = recipe.spec, recipe.traits, trained.pipeline.featuriser
    estimator = trained.pipeline.estimator
    if type(estimator) is not type(unfitted := recipe.estimator({})):  # the task wrapped it
        estimator = estimator.estimator
    declared = declares(unfitted)
    fitted = estimator is trained.pipeline.estimator
    facts = estimator.describe() if declared and fitted and hasattr(estimator, "describe") else {}
    facts = prepared.get("facts", {}) | facts | trained.decision.describe()
    per_row = trained.seconds_per_row + prepared["seconds"] / len(recipe.y)
    per_row += sum(1 / member["rows_per_second"] for member in members)
    own_seconds = trained.seconds + (prepared["seconds"] if "facts" in prepared else 0)
    return {
        "estimator": spec["estimator"],
        "kind": traits.kind if declared else spec["estimator"],
        "declared": declared,
        "citations": [*traits.citations, *facts.pop("citations", [])],
        "docstring": first_paragraph(spec["estimator"]),
        "input": spec["input"],
        "settings": settings_used(spec["estimator"], estimator),
        "features": featuriser
        and featuriser.get_params() | resolved(featuriser) | {"size": featuriser.n_features_out_},
        "facts": facts,
        "heaviest_words": heaviest_words(trained.pipeline, len(recipe.dataset.classes)),
        "members": spec["members"],
        "glove": spec["glove"],
        "refit": spec["refit"],
        "tensorflow": traits.tensorflow or any(member["tensorflow"] for member in members),
        "pretrained": traits.pretrained,
        "gives_probabilities": traits.margins or hasattr(estimator, "predict_proba") or recipe.y.ndim == 2,
        "metric": recipe.metric,
        "search": trained.search,
        "random": trained.random or any(member["random"] for member in members),
        "seeds": len(trained.runs.seed_predicted),
        "folds": trained.folds,
        "trained_on": trained.trained_on,
        "seconds": own_seconds + sum(member["seconds"] for member in members),
        "rows_per_second": 1 / max(per_row, 1e-9),
        "bytes": size,
        "data": recipe.dataset.about["checksum"],
        "date": datetime.date.today().isoformat(),
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPU",
        "versions": {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES},
    }


def heaviest_words(model: Pipeline, classes: int) -> list[list[str]]:
    """For a linear model, the features that most raise each class's score above the others'."""
    weights = getattr(model.estimator, "coef_", None)
    if not isinstance(weights, np.ndarray) or model.featuriser is None:
        return []
    if len(weights) == 1:
        weights = np.vstack([-weights, weights])
    elif hasattr(model.estimator, "support_vectors_"):  # one row per pair of classes
        return []
    if len(weights) != classes:
        return []
    centre, found = weights.mean(0), []
    for row in weights:
        lead = row - centre
        top = np.sort(np.argpartition(-lead, min(WEIGHED, len(lead) - 1))[:WEIGHED])
        top = top[np.argsort(-lead[top], kind="stable")]
        found.append(list(filter(None, model.featuriser.names(top[lead[top] > 0])))[:KEPT])
    return found
