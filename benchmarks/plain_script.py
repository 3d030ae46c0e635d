"""The classical IMDb study as a plain scikit-learn script: python plain_script.py ARCHIVE OUTPUT

The same work as the workflow: five models at five sizes, each size with its own vocabulary, a search for
λ, and the tables. The texts are counted once, and each vocabulary is shared by the five models.
SGDClassifier with a constant rate stands in for our logistic regression, with the same early stopping.
"""

import copy
import re
import sys
import tarfile
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import mutual_info_classif
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.naive_bayes import BernoulliNB


def read(path: str) -> pd.DataFrame:
    rows = []
    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            if (name := re.search(r"(train|test)/(neg|pos)/(\d+)_", member.name)) and (
                file := archive.extractfile(member)
            ):
                split = "dev" if name[1] == "train" and int(name[3]) >= 10_000 else name[1]
                rows.append((split, int(name[2] == "pos"), file.read().decode().replace("<br />", " ")))
    return pd.DataFrame(rows, columns=["split", "y", "text"])


def ascent(lam: float, X: Any, y: np.ndarray, X_dev: Any, y_dev: np.ndarray) -> tuple[float, Any]:
    model = SGDClassifier("log_loss", alpha=2 * lam, learning_rate="constant", eta0=0.001, random_state=0)
    best, kept, last_gain = -1.0, model, 0
    for epoch in range(100):
        accuracy = np.mean(model.partial_fit(X, y, classes=[0, 1]).predict(X_dev) == y_dev)
        if accuracy > best:
            best, kept, last_gain = accuracy, copy.deepcopy(model), epoch
        if epoch - last_gain >= 20:
            break
    return best, kept


def search(*data: Any) -> dict[float, float]:
    linear: dict[float, float] = {}
    for lam in 1e-15 + np.arange(100) / 100:
        linear[lam] = ascent(lam, *data)[0]
        if len(linear) - 1 - np.argmax(list(linear.values())) >= 5:
            break
    return {lam: ascent(lam, *data)[0] for lam in (0.0, *np.logspace(-6, -2, 9))} | linear


def main(archive: str, output: Path) -> None:
    reviews = read(archive)
    counts = CountVectorizer(binary=True, token_pattern=r"\w+(?:'\w+)*", dtype=float).fit_transform(
        reviews["text"]
    )
    y = reviews["y"].to_numpy()
    train, dev, test = (np.flatnonzero(reviews["split"] == name) for name in ("train", "dev", "test"))
    train = np.random.default_rng(0).permutation(train)
    scores, right = [], {}
    trials: dict[float, float] = {}
    for size in range(len(train), 0, -len(train) // 5):
        rows = train[:size]
        candidates = np.argsort(-np.asarray(counts[rows].sum(0)).ravel())[50:2550]
        gain = mutual_info_classif(counts[rows][:, candidates], y[rows], discrete_features=True)
        X = counts[:, candidates[np.argsort(-gain)[:1000]]]
        data = X[rows], y[rows], X[dev], y[dev]
        trials = trials or search(*data)
        peers = [BernoulliNB(), BernoulliNB(), LogisticRegression(max_iter=1000), SGDClassifier("log_loss")]
        models = [
            ascent(max(trials, key=trials.__getitem__), *data)[1],
            *(model.fit(*data[:2]) for model in peers),
        ]
        for number, model in enumerate(models):
            predicted = model.predict(X)
            for name, part in (("train", rows), ("test", test)):
                macro = classification_report(y[part], predicted[part], output_dict=True)["macro avg"]
                scores.append(
                    (number, size, name, *macro.values(), confusion_matrix(y[part], predicted[part]).tolist())
                )
            if size == len(train):
                right[number] = predicted[test] == y[test]
                pd.DataFrame(model.predict_proba(X)).assign(prediction=predicted).to_csv(
                    output / f"{number}.csv"
                )
    tests = [
        binomtest(int((a & ~b).sum()), max(int((a != b).sum()), 1)).pvalue
        for a, b in combinations(right.values(), 2)
    ]
    for name, table in (("scores", scores), ("search", list(trials.items())), ("tests", tests)):
        pd.DataFrame(table).to_csv(output / f"{name}.csv")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
