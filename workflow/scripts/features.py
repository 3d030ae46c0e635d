import time

import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import atomic, write_json
from ekthesi.workflow.paths import StudyPaths, facts_of
from ekthesi.workflow.training.inputs import prepare


def main(results: str, study: str, form: str, glove: str | None) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths, text=True)
    texts = dataset.rows["text"].array if form == "tokens" else dataset.texts()  # Arrow's, with no copy
    prepare(form, texts[:1])  # so that loading libraries is not timed
    start = time.process_time()
    prepared = prepare(form, texts, glove)
    write_json(facts_of(paths.features), {"seconds": time.process_time() - start})
    with atomic(paths.features) as scratch:
        joblib.dump(prepared, scratch)
