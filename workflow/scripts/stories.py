import joblib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.story_vectors import annotate_with_glove
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, glove: str | None) -> None:
    paths = StudyPaths(results, study)
    sentences = Dataset.load(paths, text=True).sentences()
    joblib.dump(annotate_with_glove(sentences, glove), paths.features)
