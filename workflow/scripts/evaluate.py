from typing import Any

from ekthesi.report.spreadsheet import csv_bytes, write_csv, write_workbook
from ekthesi.workflow.evaluation import review, suspects
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.summary import evaluate
from ekthesi.workflow.files import atomic, own_files, read_json, write_json
from ekthesi.workflow.paths import StudyPaths

METRICS = ["model", "split", "n", "accuracy", "ci_low", "ci_high", "precision", "recall", "f1"]


def main(results: str, study: str, models: list[str], experiments: list[str], **settings: Any) -> None:
    paths = StudyPaths(results, study)
    outcomes = Outcomes(paths, models, experiments)
    summary, best, doubts = evaluate(study, outcomes, **settings)
    write_json(paths.summary, summary)
    write_json(paths.best, best)
    tables = read_json(paths.summary)["tables"]
    with atomic(paths.metrics) as scratch, scratch.open("wb") as file:
        write_csv(file, [METRICS, *([row[name] for name in METRICS] for row in tables["metrics"])], bom=False)
    with own_files(paths.tables) as folder:
        for name, rows in tables.items():
            (folder / f"{name}.csv").write_bytes(csv_bytes(rows))
    with atomic(paths.suspects) as scratch, scratch.open("wb") as file:
        write_csv(file, doubts[suspects.COLUMNS])
    with atomic(paths.review) as scratch:
        write_workbook(scratch, review.sheets(outcomes, summary["focus"], doubts))
