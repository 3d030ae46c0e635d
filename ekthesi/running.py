"""`ekthesi.run`: the command, from Python."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.config.layers import merged
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import atomic, read_json
from ekthesi.workflow.paths import OWN_STUDY, ReportPaths, State, StudyPaths
from ekthesi.workflow.planning.launch import command_for, settings_for

FAULT = "ekthesi: "


@dataclass(frozen=True)
class Result:
    metrics: pd.DataFrame  # as in metrics.csv
    reports: list[Path]
    best: str | None  # the recommended model
    review: Path


def run(
    data: str | os.PathLike[str] | pd.DataFrame,
    out: str | os.PathLike[str] = "results",
    *,
    text: str | list[str] | None = None,
    label: str | list[str] | None = None,
    multilabel: bool = False,
    separator: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    replace: bool = False,
    config: dict[str, Any] | None = None,
    cores: int | None = None,
) -> Result:
    """Makes the report on a table, as `ekthesi run --data` does. `config` holds what a config file would.

    A fault in the table or the settings raises `ekthesi.InputError`, and a failed job `RuntimeError`.
    """
    results = os.fspath(out)
    if isinstance(data, pd.DataFrame):
        data = _as_file(data, State(results).root / "table.parquet")
    reading = {"text": text, "label": label, "separator": separator, "sheet": sheet, "encoding": encoding}
    settings = merged(config or {}, settings_for(os.fspath(data), reading, multilabel, results, replace))
    command = command_for(settings, ["--cores", str(cores)] if cores else [])
    said = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        for line in process.stdout or ():
            said.append(line)
            sys.stderr.write(line)
    if process.returncode:
        _, found, fault = "".join(["\n", *said]).partition(f"\n{FAULT}")
        raise InputError(fault.strip()) if found else RuntimeError("".join(said[-10:]))
    paths = StudyPaths(results, OWN_STUDY)
    pages = sorted(ReportPaths(results).root.glob("report.*.*"))
    languages = settings.get("report", {}).get("languages")
    return Result(
        pd.read_csv(paths.metrics),
        [page.resolve() for page in pages if not languages or page.suffixes[0][1:] in languages],
        read_json(paths.best)["model"],
        paths.review.resolve(),
    )


def _as_file(table: pd.DataFrame, path: Path) -> Path:
    """Parquet wants one type in a column, and a DataFrame's may mix numbers with texts."""
    table = table.rename(columns=str)
    for name, column in table.select_dtypes(object, exclude="str").items():
        if not column.map(pd.api.types.is_list_like).any():
            table[name] = column.astype("str")
    with atomic(path) as scratch:
        table.to_parquet(scratch)
    return path
