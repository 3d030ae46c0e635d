import shutil

from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.serving import storage
from ekthesi.workflow.serving.saved import SavedModel, load_saved
from ekthesi.workflow.training.describing import describe
from ekthesi.workflow.training.loading import load_examples, load_recipe
from ekthesi.workflow.training.runs import Runs
from ekthesi.workflow.training.spec import Spec
from ekthesi.workflow.training.stacking import train_stack
from ekthesi.workflow.training.trainer import train


def main(results: str, study: str, model: str, spec: Spec, code: str) -> None:
    paths, members = StudyPaths(results, study), spec["members"]
    recipe = load_recipe(paths, spec, paths.cache(model), code)
    X, prepared = load_examples(paths, model, recipe)
    trained = (
        train_stack(recipe, [Runs.load(paths.runs(name)) for name in members])
        if members
        else train(recipe, X)
    )
    about = recipe.dataset.about
    saved = SavedModel(
        task=about["task"],
        classes=about["classes"],
        text_columns=about["columns"]["text"] if about["columns"] else recipe.task.TEXT_COLUMNS,
        input=spec["input"],
        pipeline=trained.pipeline,
        decision=trained.decision,
        members=[load_saved(paths.model(name)) for name in members],
        glove=None
        if trained.pipeline.featuriser
        else spec["glove"],  # a network has learned its own from them
    )
    size = storage.save(saved, paths.model(model))
    trained.runs.save(paths.runs(model))
    records = [read_json(paths.record(name)) for name in members]
    write_json(paths.record(model), describe(recipe, trained, prepared, records, size))
    shutil.rmtree(paths.cache(model), ignore_errors=True)
