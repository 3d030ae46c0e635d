import time
from typing import Any

import numpy as np

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.serving.predictions import read_predictions, write_predictions
from ekthesi.workflow.training.estimators import build
from ekthesi.workflow.training.inspection import inspect_model
from ekthesi.workflow.training.provenance import provenance
from ekthesi.workflow.training.trained import TrainedModel, save_model

FOLDS = 5


def main(results: str, study: str, model: str, spec: dict[str, Any]) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths)
    X = np.stack([read_predictions(paths.predictions(name), dataset)[1] for name in spec["members"]], 1)
    dev = dataset.split("dev")

    def fit(rows: np.ndarray) -> TrainedModel:
        return TrainedModel(None, build(spec["estimator"], spec["params"]).fit(X[rows], dataset.y[rows]))

    start = time.process_time()
    trained = fit(dev)
    members = [read_json(paths.record(name)) for name in spec["members"]]
    seconds = time.process_time() - start + sum(member["seconds"] for member in members)
    probabilities = trained.predict_proba(X)
    for fold in range(FOLDS):  # each dev text is predicted with weights that were chosen without it
        probabilities[dev[fold::FOLDS]] = fit(np.setdiff1d(dev, dev[fold::FOLDS])).predict_proba(
            X[dev[fold::FOLDS]]
        )
    record = {
        "seconds": seconds,
        "trained_on": len(dataset.split("train", "dev")),
        "curve": [],
        "search": None,
    }
    write_predictions(paths.predictions(model), dataset, probabilities)
    save_model(paths, model, trained, provenance(spec, dataset) | record | inspect_model(trained))
