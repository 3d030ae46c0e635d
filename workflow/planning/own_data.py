"""What the plan must know of a user's table before any job runs: its task, and whether a default encoder suits it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ekthesi.workflow import tasks
from ekthesi.workflow.config.schema import Model
from ekthesi.workflow.data.sources import FILE_KEYS, signature
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import State
from ekthesi.workflow.planning.code import code_files, fingerprint
from ekthesi.workflow.planning.freshness import remembered

if TYPE_CHECKING:
    from ekthesi.workflow.data.any_source import Survey

LONGEST_EMBEDDING = 15 * 60  # seconds on two cores


class LeftOut(TypedDict):
    model: str
    reason: Literal["too_large", "unavailable"]
    minutes: float | None
    cause: str


def survey(results: str, task: str | None, source: dict[str, Any]) -> "Survey":
    """Reads the whole table, so that a fault in it is one short message. An unchanged file is not read again."""

    def read() -> "Survey":
        from ekthesi.workflow.data import any_source

        return any_source.survey(task, source)

    readers = ["ekthesi.workflow.data.any_source", *(tasks.module(name, "reading") for name in tasks.TASKS)]
    key = [task, source, signature(*(source[key] for key in FILE_KEYS)), fingerprint(code_files(readers))]
    return remembered(results, "survey", key, read)


def reason_to_leave_out(
    results: str, name: str, entry: Model, table: "Survey", fetch: bool
) -> LeftOut | None:
    """Without `fetch`, nothing is asked of the hub, and what the last run found stands."""

    def encoder() -> Any:
        from ekthesi.workflow.training.estimators import build

        return build(entry.estimator, entry.params)

    def look() -> dict[str, Any]:
        from ekthesi.models.pretrained.checkpoint import CheckpointError

        try:
            seconds = encoder().seconds_to_embed(table["sample"]) * table["rows"] / len(table["sample"])
            if seconds > LONGEST_EMBEDDING:
                return {
                    "left_out": {"model": name, "reason": "too_large", "minutes": seconds / 60, "cause": ""}
                }
            return {"left_out": None, "folder": str(encoder().resolve().folder_)}
        except CheckpointError as error:
            return {
                "left_out": {"model": name, "reason": "unavailable", "minutes": None, "cause": str(error)}
            }

    key = [name, entry.estimator, entry.params, table]
    note = State(results).note("encoder", key)
    if not fetch:
        return read_json(note)["left_out"] if note.exists() else None
    if note.exists() and not _stands(read_json(note)):
        note.unlink()
    return remembered(results, "encoder", key, look)["left_out"]


def _stands(found: dict[str, Any]) -> bool:
    return found["left_out"]["reason"] == "too_large" if found["left_out"] else Path(found["folder"]).is_dir()


def explain(left_out: LeftOut) -> str:
    name = left_out["model"]
    if left_out["reason"] == "unavailable":
        return (
            f"The report is made without {name}: {left_out['cause']}. To include it, run again when online."
        )
    return (
        f"The report is made without {name}: embedding these texts would take about {left_out['minutes']:.0f} "
        f"minutes on two cores. To include it, add: --config include={name}"
    )
