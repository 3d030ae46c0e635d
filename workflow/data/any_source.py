"""A located source as a Dataset, with the record of where it came from."""

from pathlib import Path
from typing import Any

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.imdb import read_embedded_imdb, read_imdb
from ekthesi.workflow.data.labelled_texts import StoryColumns, read_labelled_texts
from ekthesi.workflow.data.sources import FILE_KEYS
from ekthesi.workflow.data.stories import read_stories
from ekthesi.workflow.files import describe_file


def check_table(source: dict[str, Any]) -> str:
    """The task that a user's table suits. Raises what reading it would."""
    try:
        read_labelled_texts(source, 0)
    except StoryColumns:
        read_stories(source)
        return "choice"
    return "classification"


def read_dataset(task: str, source: dict[str, Any], seed: int) -> Dataset:
    if task == "choice":
        dataset = read_stories(source)
    elif source["kind"] == "table":
        dataset = read_labelled_texts(source, seed)
    else:
        dataset = read_imdb(source) if source["kind"] == "imdb" else read_embedded_imdb(source)
    rows = dataset.rows
    if source["limit"]:
        # Which stories are kept must not depend on their answers.
        rows = rows.groupby(["split"] if task == "choice" else ["split", "label"]).head(source["limit"])
    cut = len(rows) < len(dataset.rows)
    files = [describe_file(Path(source[key])) for key in FILE_KEYS if source[key]]
    about = {"skipped": {"no_text": 0, "no_label": 0}, "columns": None} | dataset.about
    about |= {"task": task, "kind": source["kind"], "files": files, "cut": cut}
    return Dataset(
        rows.reset_index(drop=True), about | {"official": about.get("official", False) and not cut}
    )
