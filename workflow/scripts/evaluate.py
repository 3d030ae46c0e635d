from typing import Any

import pandas as pd

from ekthesi.report.spreadsheet import csv_bytes
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.summary import summarise
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, models: list[str], experiments: list[str], **settings: Any) -> None:
    paths = StudyPaths(results, study)
    write_json(paths.summary, summarise(study, Outcomes(paths, models, experiments), **settings))
    tables = read_json(paths.summary)["tables"]
    pd.DataFrame(tables["metrics"]).to_csv(paths.metrics, index=False)
    paths.tables.mkdir(exist_ok=True)
    for name, rows in tables.items():
        (paths.tables / f"{name}.csv").write_bytes(csv_bytes(rows))
