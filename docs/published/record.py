"""Copies a run's tables into this folder, or puts a recorded story model back so that it need not train again.

python docs/published/record.py save RESULTS STUDY
python docs/published/record.py restore RESULTS STUDY MODEL …
"""

import shutil
import sys
from pathlib import Path

import pandas as pd

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.sources import DEFAULT_DATA
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import StudyPaths

TEXT_COLUMNS = {"text", "story", "label"}


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def save(run: StudyPaths, record: StudyPaths) -> None:
    for path in [run.metrics, *run.root.glob("models/*.json"), *run.root.glob("experiments/search_*.json")]:
        copy(path, record.root / path.relative_to(run.root))
    for path in record.root.glob("models/*.json"):  # name the vectors' file as it would be in a fresh clone
        content = read_json(path)
        if glove := content["spec"]["glove"]:
            content["spec"]["glove"] = f"{DEFAULT_DATA}/{Path(glove).name}"
            write_json(path, content)
    for path in run.tables.glob("*.csv"):
        if path.stem != "worked_example" and not TEXT_COLUMNS & set(pd.read_csv(path, nrows=0)):
            copy(path, record.tables / path.name)
    for path in run.root.glob("submissions/*.csv"):  # only story models, whose predictions are small
        record.predictions(path.stem).parent.mkdir(exist_ok=True)
        table = pd.read_csv(run.predictions(path.stem), dtype=str)
        table.drop(columns="label").to_csv(record.predictions(path.stem), index=False)


def restore(run: StudyPaths, record: StudyPaths, models: list[str]) -> None:
    if missing := [model for model in models if not record.predictions(model).exists()]:
        sys.exit(f"{record.root} has no predictions of {', '.join(missing)}.")
    labels = Dataset.load(run).rows.set_index("id")["label"]
    for model in models:
        table = pd.read_csv(record.predictions(model), dtype=str)
        table.insert(2, "label", labels[table["id"]].to_numpy())
        run.predictions(model).parent.mkdir(exist_ok=True)
        table.to_csv(run.predictions(model), index=False)
        copy(record.record(model), run.record(model))
        run.model(model).write_bytes(b"")  # the weights are not recorded, so `ekthesi predict` cannot use it
        if (search := record.experiment(f"search_{model}")).exists():
            copy(search, run.experiment(f"search_{model}"))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    action, results, study, *models = sys.argv[1:]
    folders = StudyPaths(results, study), StudyPaths(str(Path(__file__).parent), study)
    if action == "save":
        save(*folders)
    elif action == "restore":
        restore(*folders, models)
    else:
        sys.exit(__doc__)
