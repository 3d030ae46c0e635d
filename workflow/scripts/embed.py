from typing import Any

import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import atomic, write_json
from ekthesi.workflow.paths import StudyPaths, facts_of
from ekthesi.workflow.training.checkpoints import folder_of
from ekthesi.workflow.training.estimators import build


def main(results: str, study: str, model: str, estimator: str, params: dict[str, Any]) -> None:
    paths = StudyPaths(results, study)
    encoder = build(estimator, params, memory=str(paths.cache(".vectors")))
    encoder.set_params(folder=folder_of(results, encoder))
    vectors = encoder.embed(Dataset.load(paths, text=True).texts())
    facts = encoder.embedding_facts()
    write_json(facts_of(paths.vectors(model)), {"seconds": facts["seconds"], "facts": facts})
    with atomic(paths.vectors(model)) as scratch:
        joblib.dump(vectors, scratch)
