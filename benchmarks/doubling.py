"""Whether the range given for twice the rows holds: hide the top of real learning curves, and then look."""

from itertools import product
from math import log2

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

from benchmarks.measure import load
from benchmarks.tables import own_tables, without_test
from ekthesi.models.scoring import score
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.learning import next_doubling
from ekthesi.workflow.evaluation.statistics import Sample

CURVES, DEV_SETS = 3, 10
EARLIER = 0.4  # the point of a five-point curve that the report compares with


def trials(dataset: Dataset, size: int, rng: np.random.Generator) -> list[tuple[float, float, float]]:
    """The range from a dev set a quarter as large as train, and the true gain on the other held-out rows."""
    y, texts = dataset.y, dataset.texts()
    pool, held = np.split(rng.permutation(len(y))[: 2 * size + 6000], [2 * size])

    def answers(rows: np.ndarray) -> np.ndarray:
        features, model = TfidfVectorizer(sublinear_tf=True), LinearSVC(class_weight="balanced", tol=0.01)
        model = OneVsRestClassifier(model) if y.ndim == 2 else model
        model.fit(features.fit_transform(texts[rows]), y[rows])
        return model.predict(features.transform(texts[held])).astype(y.dtype)

    before, now, hidden = (answers(pool[: int(size * share)]) for share in (EARLIER, 1, 2))
    found = []
    for _ in range(DEV_SETS):
        dev, rest = np.split(rng.permutation(len(held)), [size // 4])
        last, half = (Sample(y[held[dev]]).score("f1", fit[dev]) for fit in (now, before))
        true = score("f1", y[held[rest]], hidden[rest]) - score("f1", y[held[rest]], now[rest])
        found.append((*next_doubling(last.minus(half), -log2(EARLIER), last), true))
    return found


def main(data: str | None) -> None:
    rng, held = np.random.default_rng(100), []
    sets = [*own_tables(data, "classification", "multilabel"), ("imdb", without_test(load("imdb", data)))]
    for (name, dataset), fraction in product(sets, (8, 3)):
        size = min(len(dataset.rows), 18_000) // fraction
        low, high, true = 100 * np.concatenate([trials(dataset, size, rng) for _ in range(CURVES)]).T
        held.append(np.mean((low <= true) & (true <= high)))
        print(
            f"{name}, {size} rows: {low.mean():.1f} to {high.mean():.1f} points of macro F1 foreseen, "
            f"{true.mean():.1f} gained; within the range in {held[-1]:.0%} of {len(true)} trials",
            flush=True,
        )
    print(f"In all: {np.mean(held):.0%}")
