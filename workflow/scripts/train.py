import shutil
from typing import Any

from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.serving.predictions import write_predictions
from ekthesi.workflow.training.inspection import inspect_model
from ekthesi.workflow.training.provenance import provenance
from ekthesi.workflow.training.trained import save_model
from ekthesi.workflow.training.trainer import Trainer


def main(results: str, study: str, model: str, spec: dict[str, Any]) -> None:
    paths = StudyPaths(results, study)
    trainer = Trainer(paths, spec, paths.cache(model))
    trained, probabilities, record = trainer.run()
    write_predictions(paths.predictions(model), trainer.dataset, probabilities)
    save_model(paths, model, trained, provenance(spec, trainer.dataset) | record | inspect_model(trained))
    shutil.rmtree(paths.cache(model), ignore_errors=True)
