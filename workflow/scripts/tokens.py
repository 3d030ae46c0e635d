import joblib

from models.tokens import tokenise
from workflow.dataset import Dataset
from workflow.paths import StudyPaths


def main(results: str, study: str) -> None:
    paths = StudyPaths(results, study)
    joblib.dump(tokenise(Dataset.load(paths, text=True).rows["text"]), paths.features)
