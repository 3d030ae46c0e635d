"""Where each checkpoint is. The planner resolves it once, and jobs, which may have no network, read that."""

from pathlib import Path
from typing import Any

from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import State


def _note(results: str, estimator: Any) -> Path:
    return State(results).note("checkpoint", [estimator.checkpoint, estimator.revision])


def resolve(results: str, estimator: Any) -> None:
    write_json(_note(results, estimator), str(estimator.resolve().folder_))


def folder_of(results: str, estimator: Any) -> str | None:
    """None until it has been resolved, unless it is named by its folder."""
    if Path(estimator.checkpoint).is_dir():
        return estimator.checkpoint
    return read_json(note) if (note := _note(results, estimator)).exists() else None
