"""Clocks, data and the format of a result line."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.sources import locate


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


def command(folder: Path, *arguments: str) -> str:
    """Run a Python module or script as a user would, in this folder."""
    unusual = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in unusual}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return done.stdout + done.stderr


def ekthesi(folder: Path, *arguments: str) -> str:
    return command(folder, str(Path(sys.executable).with_name("ekthesi")), *arguments)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peak_mb(results: Path) -> float:
    """The largest job's memory, from Snakemake's benchmark files."""
    from ekthesi.report.results import read_job

    return max(read_job("", path)["peak_mb"] or 0 for path in results.glob("*/benchmarks/*.tsv"))
