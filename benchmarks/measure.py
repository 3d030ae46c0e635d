"""Clocks, data and the format of a result line."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.report.results import read_job
from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.sources import locate

PYTHON = Path(sys.executable)


def load(name: str, data: str | None) -> Dataset:
    source = locate(Source.model_validate({"dataset": name}).model_dump(), data)
    return read_dataset("classification" if name == "imdb" else "choice", source, 0)


def seconds(work: Callable[[], Any], repeats: int = 1) -> float:
    """The median time on the clock."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def compare(work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    verdict = f" (target {target:g}×, {'met' if theirs / ours >= target else 'MISSED'})" if target else ""
    print(f"{work}: {ours:.4g} s; {peer}: {theirs:.4g} s; {theirs / ours:.1f}×{verdict}", flush=True)


def command(folder: Path, *arguments: str, python: Path = PYTHON) -> str:
    """Run a Python module or script as a user would, in this folder."""
    unusual = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in unusual}
    done = subprocess.run([python, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return done.stdout + done.stderr


def ekthesi(folder: Path, *arguments: str, python: Path = PYTHON) -> str:
    return command(folder, str(python.with_name("ekthesi")), *arguments, python=python)


def jobs(results: Path) -> pd.DataFrame:
    """Each job's `seconds` and `peak_mb`, from Snakemake's benchmark files."""
    files = results.glob("*/benchmarks/*.tsv")
    found = [read_job(f"{path.parts[-3]} {path.stem}", path) for path in files]
    return pd.DataFrame(found).set_index("job").astype(float)
