from models.tiny_checkpoint import write_tiny_checkpoint
from models.tokens import tokenise
from workflow.dataset import Dataset
from workflow.paths import StudyPaths


def main(results: str, study: str, seed: int) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths, text=True)
    words = tokenise(list(dataset.sentences()[dataset.split("train")].ravel())).words
    write_tiny_checkpoint(paths.tiny_checkpoint, words, seed)
