"""Taking a model out of a results folder, and opening it anywhere."""

import os
from pathlib import Path

from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.serving import storage
from ekthesi.workflow.serving.saved import SavedModel, load_saved
from ekthesi.workflow.training.estimators import traits_of

BEST = "best"
AGAIN = "Make the report again."


def from_results(results: str, study: str, name: str) -> SavedModel:
    """The model with its threshold, if it was trained on the data that the results folder is now about."""
    paths = StudyPaths(results, study)
    advice = read_json(paths.best) if paths.best.exists() else None
    if name == BEST and not paths.model(name).exists() and paths.about.exists():
        if not advice or advice["data"] != read_json(paths.about).get("checksum"):
            raise InputError(
                f"the models of {paths.root} have not been compared on its present data. {AGAIN}"
            )
        if not advice["model"]:
            raise InputError(
                "no model was shown to beat guessing, so none is recommended. Name one yourself."
            )
        name = advice["model"]
    path = paths.model(name)
    if not (_holds_model(path) and paths.record(name).exists()):
        files = filter(_holds_model, sorted(Path(results).glob(f"*/models/*{path.suffix}")))
        trained = ", ".join(f"{file.parts[-3]} {file.stem}" for file in files)
        cure = (
            f"The trained ones are: {trained}."
            if trained
            else "Run ekthesi run, or name the folder with --out."
        )
        raise InputError(f"there is no trained model {path}. {cure}")
    record = read_json(paths.record(name))
    if not paths.about.exists() or record["data"] != read_json(paths.about)["checksum"]:
        raise InputError(f"{path} was trained on earlier data. Make the report again, with this model in it.")
    model = load_saved(path)
    if advice and paths.best.stat().st_mtime >= path.stat().st_mtime:  # else it is about an earlier fit
        model.threshold = advice["thresholds"].get(name)
    return model


def _holds_model(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0  # results that were put back have no weights


def export(results: str, study: str, name: str, target: Path) -> None:
    if target.exists() and not storage.is_model(target):
        raise InputError(f"{target} exists and is not an exported model. Choose another name.")
    model = from_results(results, study, name)
    for part in (model, *model.members):
        if (
            traits_of(estimator := part.pipeline.estimator).pretrained
            and Path(estimator.checkpoint).is_absolute()
        ):
            estimator.checkpoint = Path(
                estimator.checkpoint
            ).name  # the file will hold it, and names no folder
        if part.glove:
            from ekthesi.workflow.data.glove import read_glove

            part.glove = read_glove(part.glove, None)
    storage.save(model, target, portable=True)


def load(file: str | os.PathLike[str], trust: storage.Trust = False) -> SavedModel:
    """Opens a file written by `ekthesi export`.

    Our own models run no code in loading. One with objects of other libraries, or of your own, may need
    `trust`: True, or the names that the error lists.
    """
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    model = storage.load(Path(file).expanduser(), trust)
    if not isinstance(model, SavedModel):
        raise InputError(f"{file} is not an ekthesi model.")
    return model
