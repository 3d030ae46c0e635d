"""Tables such as users bring, under own/ in the data folder."""

from collections.abc import Iterator
from pathlib import Path

from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.sources import locate

TASKS = {"sib200_greek": "classification", "banking77": "classification", "goemotions": "multilabel"}


def without_test(dataset: Dataset) -> Dataset:
    return Dataset(dataset.rows[dataset.rows["split"] != "test"].reset_index(drop=True), dataset.about)


def own_table(data: str | None, name: str) -> Path | None:
    if not (path := Path(data or "data", "own", f"{name}.csv").absolute()).exists():
        print(f"{name}: skipped, as there is no {path}")
        return None
    return path


def own_tables(data: str | None, *tasks: str) -> Iterator[tuple[str, Dataset]]:
    """Those that are there, without their test rows, which are kept for the final scores."""
    for name, task in TASKS.items():
        if task in tasks and (path := own_table(data, name)):
            yield name, without_test(read_dataset(task, locate(Source(file=str(path)).model_dump(), data), 0))
