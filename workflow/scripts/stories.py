import joblib

from workflow.dataset import Dataset
from workflow.paths import StudyPaths
from workflow.readers.story_vectors import annotate_with_glove


def main(results: str, study: str, glove: str | None) -> None:
    paths = StudyPaths(results, study)
    sentences = Dataset.load(paths, text=True).sentences()
    joblib.dump(annotate_with_glove(sentences, glove), paths.features)
