from typing import Any

import joblib

from ekthesi.workflow import tasks
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import write_json
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, features: dict[str, Any] | None) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths)
    describe = tasks.part(dataset.about["task"], "tables").describe
    write_json(paths.experiment("data"), describe(dataset, joblib.load(paths.features, "r"), features))
