from ekthesi.report.spreadsheet import write_csv
from ekthesi.workflow import tasks
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import atomic
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.serving.answers import answer_columns
from ekthesi.workflow.training.runs import Runs


def main(results: str, study: str, model: str) -> None:
    paths = StudyPaths(results, study)
    dataset, runs = Dataset.load(paths), Runs.load(paths.runs(model))
    cells = tasks.part(dataset.about["task"], "deciding").cells(runs.predicted, dataset.classes)
    table = dataset.rows[["id", "split", "label"]].join(
        answer_columns(cells, runs.probabilities, dataset.classes)
    )
    with atomic(paths.predictions(model)) as scratch, scratch.open("wb") as file:
        write_csv(file, table, bom=False)
