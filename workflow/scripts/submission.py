from ekthesi.report.spreadsheet import write_csv
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import atomic
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.runs import Runs


def main(results: str, study: str, model: str, header: dict[str, str]) -> None:
    paths = StudyPaths(results, study)
    dataset = Dataset.load(paths)
    test = dataset.split("test")
    answers = [dataset.classes[answer] for answer in Runs.load(paths.runs(model)).predicted[test]]
    with atomic(paths.submission(model)) as scratch, scratch.open("wb") as file:
        rows = zip(dataset.rows["id"].iloc[test], answers, strict=True)
        write_csv(file, [(header["id"], header["answer"]), *rows], bom=False)
