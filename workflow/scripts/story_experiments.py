from typing import Any

import joblib

from workflow.dataset import Dataset
from workflow.experiments.story_features import StoryExperiments
from workflow.files import write_json
from workflow.paths import StudyPaths
from workflow.trained import load_model


def main(results: str, study: str, model: str, **settings: Any) -> None:
    paths = StudyPaths(results, study)
    linear = load_model(paths.model(model)).estimator
    found = StoryExperiments(Dataset.load(paths), joblib.load(paths.features), linear).run(**settings)
    write_json(paths.experiment("features"), found | {"model": model})
