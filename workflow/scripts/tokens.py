import joblib

from ekthesi.models.text.tokens import tokenise
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str) -> None:
    paths = StudyPaths(results, study)
    joblib.dump(tokenise(Dataset.load(paths, text=True).rows["text"]), paths.features)
