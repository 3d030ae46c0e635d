from ekthesi.models.pretrained.tiny import write_tiny_checkpoint
from ekthesi.models.text.tokens import tokenise
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import own_files
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, seed: int) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths, text=True)
    words = tokenise(list(dataset.texts()[dataset.split("train")].ravel())).words
    with own_files(paths.tiny_checkpoint) as folder:
        write_tiny_checkpoint(folder, words, seed)
