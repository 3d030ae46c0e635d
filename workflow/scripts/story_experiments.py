from typing import Any

import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.story_features import StoryExperiments
from ekthesi.workflow.files import write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.trained import load_model


def main(results: str, study: str, model: str, **settings: Any) -> None:
    paths = StudyPaths(results, study)
    linear = load_model(paths.model(model)).estimator
    found = StoryExperiments(Dataset.load(paths), joblib.load(paths.features), linear).run(**settings)
    write_json(paths.experiment("features"), found | {"model": model})
