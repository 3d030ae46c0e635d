from typing import Any

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.estimators import build


def main(results: str, study: str, model: str, spec: dict[str, Any]) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths, text=True)
    encoder = build(spec["estimator"], spec["params"]).resolve()
    sequences = encoder.input_of(dataset.sentences()[dataset.split("dev")[0]])
    write_json(paths.experiment(f"input_{model}"), {"tables": {}, "model": model, "sequences": sequences})
