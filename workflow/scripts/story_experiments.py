from typing import Any

import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.story_features import StoryExperiments
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, model: str, **settings: Any) -> None:
    paths = StudyPaths(results, study)
    used = read_json(paths.record(model))["settings"]
    experiments = StoryExperiments(
        Dataset.load(paths), joblib.load(paths.features), used["longest"], used["C"]
    )
    write_json(paths.experiment("features"), experiments.run(**settings) | {"model": model})
