"""Whether a job's outputs were made from its present settings, code and data.

Snakemake would keep that in the current folder, under the paths as they were spelt. So it is left only to compare
times, and a job whose record in the results folder differs gets one more input: a new file, named for the cause.
"""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import State

Found = TypeVar("Found")


@dataclass(frozen=True)
class Job:
    script: str  # under workflow/scripts
    arguments: dict[str, Any]
    made_from: dict[str, str]  # a checksum by cause
    record: Path | None  # where the job writes `made_from`, once its outputs are whole

    @property
    def orders(self) -> str:
        """For `workflow.job`."""
        return json.dumps(vars(self), default=str)


def changes(job: Job, results: str) -> list[Path]:
    if not job.record or not Path(results).exists():
        return []
    if not job.record.exists():
        return [_fresh(State(results).changed("unfinished"))]
    before = read_json(job.record)
    return [
        _fresh(State(results).changed(cause))
        for cause, now in job.made_from.items()
        if before.get(cause) != now
    ]


@cache
def _fresh(marker: Path) -> Path:
    marker.parent.mkdir(parents=True, exist_ok=True)
    marker.write_text(
        str(time.time_ns())
    )  # Snakemake overlooks a newer input if it has the same content as before
    return marker


def remembered(results: str, kind: str, key: object, find: Callable[[], Found]) -> Found:
    """What takes seconds to find out is found out once, so that a run with little to do starts at once."""
    note = State(results).note(kind, key)
    if note.exists():
        return read_json(note)
    found = find()
    if Path(results).exists():  # a dry run makes no folder
        write_json(note, found)
    return found
