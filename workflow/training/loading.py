"""What a training job reads from the results folder."""

import importlib
from pathlib import Path
from typing import Any

import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import folder_for_code, read_json
from ekthesi.workflow.paths import StudyPaths, facts_of
from ekthesi.workflow.training.fitting import Recipe
from ekthesi.workflow.training.inputs import INPUTS, SHARED_FORMS
from ekthesi.workflow.training.spec import Spec


def load_recipe(paths: StudyPaths, spec: Spec, cache: Path, code: str) -> Recipe:
    """`cache` is where a slow fit keeps what it has finished, for as long as its `code` stays the same."""
    recipe = Recipe(spec, Dataset.load(paths, text=INPUTS[spec["input"]].form == "texts"), paths.results)
    if recipe.traits.slow:
        recipe.memory = str(folder_for_code(cache, code))
    if recipe.traits.tensorflow:
        importlib.import_module("keras")  # before any clock starts
    return recipe


def load_examples(paths: StudyPaths, model: str, recipe: Recipe) -> tuple[Any, dict[str, Any]]:
    """All the rows in the form that the model reads, and what is known of its making."""
    form = INPUTS[recipe.spec["input"]].form
    if form in (*SHARED_FORMS, "vectors"):
        file = paths.vectors(model) if form == "vectors" else paths.features
        return joblib.load(file, "r"), read_json(facts_of(file))
    return recipe.dataset.texts() if form == "texts" else None, {"seconds": 0.0}
