from typing import Any

import pandas as pd

from report.spreadsheet import csv_bytes
from workflow.evaluation.outcomes import Outcomes
from workflow.evaluation.summary import summarise
from workflow.files import read_json, write_json
from workflow.paths import StudyPaths


def main(results: str, study: str, models: list[str], experiments: list[str], **settings: Any) -> None:
    paths = StudyPaths(results, study)
    write_json(paths.summary, summarise(study, Outcomes(paths, models, experiments), **settings))
    tables = read_json(paths.summary)["tables"]
    pd.DataFrame(tables["metrics"]).to_csv(paths.metrics, index=False)
    paths.tables.mkdir(exist_ok=True)
    for name, rows in tables.items():
        (paths.tables / f"{name}.csv").write_bytes(csv_bytes(rows))
