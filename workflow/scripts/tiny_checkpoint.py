from ekthesi.models.pretrained.tiny import write_tiny_checkpoint
from ekthesi.models.text.tokens import tokenise
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, seed: int) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths, text=True)
    words = tokenise(list(dataset.sentences()[dataset.split("train")].ravel())).words
    write_tiny_checkpoint(paths.tiny_checkpoint, words, seed)
