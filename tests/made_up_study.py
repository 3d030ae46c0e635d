"""A study's results without training: rows, and models whose probabilities a test chooses."""

import joblib
import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from ekthesi.models.text.tokens import tokenise
from ekthesi.workflow import tasks
from ekthesi.workflow.data.dataset import SPLITS, STORY_COLUMNS, Dataset
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.scripts import describe, evaluate
from ekthesi.workflow.training.runs import CurvePoint, Runs

BAG = {"skip_frequent": 0, "skip_rare": 0, "candidates": 100, "selected": 50, "punctuation": False}
RECORD = {"estimator": "mine.Model", "kind": "other", "input": "words", "settings": {}, "features": None}
RECORD |= {"facts": {}, "heaviest_words": [], "members": [], "glove": None, "search": None}
RECORD |= dict.fromkeys(("refit", "tensorflow", "pretrained", "random"), False)
RECORD |= {"gives_probabilities": True, "seconds": 1.0, "rows_per_second": 1000.0, "bytes": 1000}


def decide(p, y):
    return p > 0.5 if y.ndim == 2 else p.argmax(-1)


class MadeUp:
    """`y` has train's rows, then dev's, then test's. `columns` replace those of the dataset."""

    def __init__(self, folder, y, sizes, metric="accuracy", task=None, kind="table", **columns):
        self.folder, self.paths, self.y, self.metric = str(folder), StudyPaths(str(folder), "s"), y, metric
        self.task = task or ("multilabel" if y.ndim == 2 else "classification")
        self.classes = [f"c{k}" for k in range(y.shape[1] if y.ndim == 2 else y.max() + 1)]
        self.rng, self.models, self.experiments = np.random.default_rng(0), [], ["data"]
        n = np.arange(len(y))
        self.train, self.dev, self.test = np.split(n, np.cumsum(sizes[:2]))
        rows = {"id": [f"id-{i}" for i in n], "row": (n + 2).astype(str), "split": np.repeat(SPLITS, sizes)}
        rows |= {"label": self.cells(y), "key": n, "copy": n, "unit": columns.get("copy", n), "fold": n % 5}
        if self.task != "choice":
            rows["text"] = [f"own{i} " + "common word " * (1 + i % 7) for i in n]
        about = {"task": self.task, "kind": kind, "classes": self.classes, "files": [], "official": True}
        about["checksum"] = "0"
        self.dataset = Dataset(
            pd.DataFrame(rows | columns), about | {"scored": "test" if sizes[2] else "dev"}
        )
        self.dataset.save(self.paths)
        if self.task == "choice":
            from ekthesi.models.stories import annotate

            features = annotate(self.dataset.rows[STORY_COLUMNS].to_numpy(object), lambda words: None)
        else:
            features = tokenise(self.dataset.rows["text"].tolist())
        joblib.dump(features, self.paths.features)
        describe.main(self.folder, "s", None if self.task == "choice" else BAG)

    def cells(self, answers):
        return tasks.part(self.task, "deciding").cells(answers, self.classes)

    def skilled(self, skill):
        """Calibrated probabilities, from evidence that is `skill` deviations stronger for the truth."""
        truth = self.y if self.y.ndim == 2 else self.y[:, None] == np.arange(len(self.classes))
        evidence = skill * (skill * truth + self.rng.normal(size=truth.shape))
        prior = truth[self.train].mean(0)
        if self.y.ndim == 2:
            return expit(evidence - skill**2 / 2 + np.log(prior / (1 - prior)))
        return softmax(evidence + np.log(prior + 1e-9), axis=1)

    def add(self, name, p, *other_seeds, folds=True, curve=(), **record):
        """`curve` has the probabilities of fits on the first rows of train, in equal steps up to the final one."""
        predicted, later = decide(p, self.y), np.r_[self.dev, self.test]
        known = np.r_[self.train, self.dev] if folds else self.dev
        seeds, points = np.array([p, *other_seeds])[:, later], []
        for step, fit in enumerate([*curve, p] if len(curve) else [], 1):
            rows, answers = self.train[: len(self.train) * step // (len(curve) + 1)], decide(fit, self.y)
            points.append(CurvePoint(len(rows), rows, answers[rows], answers[self.dev], answers[self.test]))
        runs = Runs(p, predicted, known, p[known], predicted[known], seeds, decide(seeds, self.y), points)
        runs.save(self.paths.runs(name))
        own = {"metric": self.metric, "trained_on": len(self.train), "seeds": len(seeds), "folds": 5 * folds}
        write_json(self.paths.record(name), RECORD | own | record)
        self.models.append(name)
        return predicted

    def evaluate(self, **settings):
        defaults = {"comparisons": [], "published": [], "quote": False, "target_accuracy": 0.95}
        evaluate.main(self.folder, "s", self.models, self.experiments, **defaults | settings)
        self.best = read_json(self.paths.best)
        return read_json(self.paths.summary)
