from typing import Any

import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.description import describe
from ekthesi.workflow.files import write_json
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, features: dict[str, Any] | None) -> None:
    paths = StudyPaths(results, study)
    write_json(
        paths.experiment("data"), describe(Dataset.load(paths), joblib.load(paths.features, "r"), features)
    )
