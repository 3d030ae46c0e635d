"""Copies a run's tables into this folder, or puts a recorded encoder back so that it need not train again.

python docs/published/record.py save RESULTS STUDY
python docs/published/record.py restore RESULTS STUDY MODEL …
"""

import shutil
import sys
from pathlib import Path

import pandas as pd

from ekthesi.workflow.data.sources import DEFAULT_DATA
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import StudyPaths

HERE = str(Path(__file__).parent)
TEXT_COLUMNS = {"text", "story", "label", "right_ending"}


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def save(run: StudyPaths, record: StudyPaths) -> None:
    summary = read_json(run.summary)
    for path in [run.metrics, run.best, *run.root.glob("experiments/search_*.json")]:
        copy(path, record.root / path.relative_to(run.root))
    for name in summary["tables"]:
        path = run.tables / f"{name}.csv"
        if name != "worked_example" and not TEXT_COLUMNS & set(pd.read_csv(path, nrows=0)):
            copy(path, record.tables / path.name)
    for model in summary["runs"]:
        content = read_json(run.record(model)) | {"heaviest_words": []}
        if content["glove"]:  # as it would be named in a fresh clone
            content["glove"] = f"{DEFAULT_DATA}/{Path(content['glove']).name}"
        write_json(record.record(model), content)
        if content["tensorflow"] and content["pretrained"]:
            copy(run.runs(model), record.runs(model))
        if run.submission(model).exists() or model == summary["focus"]:
            table = pd.read_csv(run.predictions(model), dtype=str).query("split == 'test'")
            record.predictions(model).parent.mkdir(exist_ok=True)
            table.drop(columns=["split", "label"]).to_csv(record.predictions(model), index=False)


def restore(run: StudyPaths, record: StudyPaths, models: list[str]) -> None:
    for model in models:
        if not record.runs(model).exists():
            sys.exit(f"{record.root} has no runs of {model}.")
        if read_json(record.record(model))["data"] != read_json(run.about)["checksum"]:
            sys.exit(f"{model} was trained on other data than {run.dataset}.")
        copy(record.runs(model), run.runs(model))
        copy(record.record(model), run.record(model))
        run.model(model).write_bytes(b"")  # the weights are not recorded, so `ekthesi predict` cannot use it
        if (search := record.experiment(f"search_{model}")).exists():
            copy(search, run.experiment(f"search_{model}"))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["save", results, study]:
            save(StudyPaths(results, study), StudyPaths(HERE, study))
        case ["restore", results, study, *models]:
            restore(StudyPaths(results, study), StudyPaths(HERE, study), models)
        case _:
            sys.exit(__doc__)
