from typing import Any

from workflow.dataset import Dataset
from workflow.estimators import build
from workflow.files import write_json
from workflow.paths import StudyPaths


def main(results: str, study: str, model: str, spec: dict[str, Any]) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths, text=True)
    encoder = build(spec["estimator"], spec["params"]).resolve()
    sequences = encoder.input_of(dataset.sentences()[dataset.split("dev")[0]])
    write_json(paths.experiment(f"input_{model}"), {"tables": {}, "model": model, "sequences": sequences})
