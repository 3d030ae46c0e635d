import shutil
from typing import Any

from ekthesi.workflow.files import write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.fitting import Run
from ekthesi.workflow.training.loading import load_examples, load_recipe
from ekthesi.workflow.training.spec import Spec
from ekthesi.workflow.training.trainer import timed_fit


def main(results: str, study: str, model: str, spec: Spec, code: str, variants: list[dict[str, Any]]) -> None:
    """Fit each variant, and keep its answers on dev. The model itself is the row that they are compared with."""
    paths, name = StudyPaths(results, study), f"search_{model}"
    recipe = load_recipe(paths, spec, paths.cache(f".{name}"), code)
    run = Run(recipe, load_examples(paths, model, recipe)[0], recipe.train, recipe.dev, recipe.dev)
    trials = []
    for changes in variants:
        fitted, seconds = timed_fit(run, changes)
        predicted = "".join(map(str, run.on_held(fitted).argmax(1)))
        trials.append({"changes": changes, "seconds": seconds, "predicted": predicted})
        del fitted
    write_json(paths.experiment(name), {"tables": {}, "model": model, "trials": trials})
    shutil.rmtree(paths.cache(f".{name}"), ignore_errors=True)
