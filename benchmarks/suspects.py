"""With 5% of labels changed at random, how many of the top k suspects are the k changed ones. Beside cleanlab."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from benchmarks.measure import ekthesi
from benchmarks.tables import own_tables
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.training.runs import Runs

NOISE = 0.05
TARGETS = {"sib200_greek": 0.65, "banking77": 0.9}


def with_noise(dataset: Dataset) -> tuple[pd.DataFrame, set[str]]:
    """The table, and the ids of the rows that got another class."""
    rng, y, classes = np.random.default_rng(0), dataset.y.copy(), np.array(dataset.classes)
    changed = rng.choice(len(y), round(NOISE * len(y)), replace=False)
    y[changed] = (y[changed] + rng.integers(1, len(classes), len(changed))) % len(classes)
    return dataset.rows[["id", "text"]].assign(label=classes[y]), set(dataset.rows["id"].iloc[changed])


def rankings(paths: StudyPaths) -> dict[str, list[str]]:
    """The ids, most doubted first, by each method."""
    from cleanlab.rank import get_label_quality_scores

    dataset, model = Dataset.load(paths, text=True), read_json(paths.summary)["suspects"]["model"]
    runs = Runs.load(paths.runs(model))
    ours = runs.probabilities.copy()
    ours[runs.validation_rows] = runs.validation_probabilities
    peer = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10, max_iter=1000))
    folds = StratifiedKFold(shuffle=True, random_state=0)
    theirs = cross_val_predict(peer, dataset.texts(), dataset.y, cv=folds, method="predict_proba")
    found = {f"suspects.csv ({model})": pd.read_csv(paths.suspects, dtype=str)["id"].tolist()}
    for name, p in {"the same probabilities": ours, "TF-IDF": theirs}.items():
        order = np.argsort(get_label_quality_scores(dataset.y, p), kind="stable")
        found[f"cleanlab on {name}"] = dataset.rows["id"].iloc[order].tolist()
    return found


def main(data: str | None) -> None:
    for name, dataset in own_tables(data, "classification"):
        table, changed = with_noise(dataset)
        with TemporaryDirectory() as folder:
            table.to_csv(Path(folder, "noisy.csv"), index=False)
            ekthesi(Path(folder), "run", "--data", "noisy.csv", "results/custom/best.json")
            found = rankings(StudyPaths(f"{folder}/results", "custom"))
        print(f"{name}: {len(changed)} of {len(table)} labels changed (target {TARGETS[name]:.0%})")
        for method, ids in found.items():
            print(
                f"  {method}: {len(changed.intersection(ids[: len(changed)])) / len(changed):.1%}", flush=True
            )
