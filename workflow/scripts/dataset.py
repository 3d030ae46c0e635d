from typing import Any

from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, task: str, source: dict[str, Any], seed: int) -> None:
    read_dataset(task, source, seed).save(StudyPaths(results, study))
