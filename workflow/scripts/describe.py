from typing import Any

import joblib

from workflow.dataset import Dataset
from workflow.experiments.data import describe
from workflow.files import write_json
from workflow.paths import StudyPaths


def main(results: str, study: str, features: dict[str, Any] | None) -> None:
    paths = StudyPaths(results, study)
    write_json(
        paths.experiment("data"), describe(Dataset.load(paths), joblib.load(paths.features, "r"), features)
    )
