"""What a trained model can say about itself, for the report."""

from typing import Any

import numpy as np

from ekthesi.workflow.training.estimators import settings_used
from ekthesi.workflow.training.trained import TrainedModel

TOP_WORDS = 12
# Fitted attributes that are reported, from whichever estimators have them.
FACTS = (
    "n_iter",
    "best_epoch",
    "history",
    "architecture",
    "groups",
    "revision",
    "layers",
    "member_weights",
)


def inspect_model(model: TrainedModel) -> dict[str, Any]:
    estimator, featuriser = model.estimator, model.featuriser
    facts = {name: getattr(estimator, f"{name}_") for name in FACTS if hasattr(estimator, f"{name}_")}
    if facts.get("n_iter") is not None:
        facts["n_iter"] = int(np.max(facts["n_iter"]))
    if source := getattr(estimator, "_source", None):
        facts |= {"family": source.family, "checkpoint_layers": source.layers}
    settings = settings_used(estimator)
    if type(estimator).__module__.startswith("ekthesi.models."):
        for unused in ("memory", "validation_fraction"):  # a study always gives dev data
            settings.pop(unused, None)
    else:  # a library's long list of defaults is in its manual
        defaults = type(estimator)().get_params(deep=False)
        settings = {name: value for name, value in settings.items() if repr(value) != repr(defaults[name])}
    return {
        "settings": settings,
        "features": featuriser and settings_used(featuriser) | {"size": featuriser.n_features_out_},
        "gives_probabilities": model.gives_probabilities,
        "heaviest_words": heaviest_words(model),
        **facts,
    }


def heaviest_words(model: TrainedModel) -> list[list[str]]:
    """For a linear model, the features that most raise each class's score above the others'."""
    weights = getattr(model.estimator, "coef_", None)
    if not isinstance(weights, np.ndarray) or model.featuriser is None:
        return []
    if len(weights) == 1:
        weights = np.vstack([-weights, weights])
    elif len(weights) != len(model.estimator.classes_) or type(model.estimator).__name__ in ("SVC", "NuSVC"):
        return []  # one row per pair of classes
    leads = weights - weights.mean(0)
    best = (np.argsort(-lead, kind="stable")[:TOP_WORDS] for lead in leads)
    return [
        model.featuriser.names(columns[lead[columns] > 0]) for columns, lead in zip(best, leads, strict=True)
    ]
