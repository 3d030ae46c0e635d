import shutil
from typing import Any

from ekthesi.workflow.files import write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.trainer import Trainer


def main(results: str, study: str, model: str, spec: dict[str, Any], variants: list[dict[str, Any]]) -> None:
    """Fit each variant, and keep its answers on dev. The model itself is the row that they are compared with."""
    paths, name = StudyPaths(results, study), f"search_{model}"
    trainer = Trainer(paths, spec, paths.cache(name))
    trials = []
    for changes in variants:
        encoder = trainer.fit(trainer.train, **changes).estimator
        predicted = encoder.predict(trainer.X[trainer.dev])
        trials.append(
            {"changes": changes, "seconds": encoder.fit_seconds_, "predicted": "".join(map(str, predicted))}
        )
        del encoder
    write_json(paths.experiment(name), {"tables": {}, "model": model, "trials": trials})
    shutil.rmtree(paths.cache(name), ignore_errors=True)
