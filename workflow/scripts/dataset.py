from typing import Any

from workflow.paths import StudyPaths
from workflow.readers.any_source import read_dataset


def main(results: str, study: str, task: str, source: dict[str, Any], seed: int) -> None:
    read_dataset(task, source, seed).save(StudyPaths(results, study))
