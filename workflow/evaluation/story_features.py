"""Experiments on the linear story model's features and classifier. Choices are judged on dev, or within train."""

import time
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.model_selection import GridSearchCV, GroupKFold
from tqdm import tqdm

from ekthesi.models.stories import CONTEXT, ENDINGS, Stories
from ekthesi.models.story_linear import (
    COMBINATIONS,
    GROUPS,
    Blocks,
    StoryFeatures,
    join,
    right_rows,
    row_classifier,
)
from ekthesi.report.records import Row
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.claims import claim
from ekthesi.workflow.evaluation.disagreements import disagreements
from ekthesi.workflow.evaluation.learning import spelt
from ekthesi.workflow.evaluation.statistics import Estimate, Sample, against_best
from ekthesi.workflow.training.estimators import build

SHIFTS = {"sentiment": 2, "similarity": 1}  # these make every feature non-negative, which MultinomialNB needs
DECIDING = 3
CLAIMS = {
    "ngrams": ("ngrams", "vectors"),
    "similarity": ("ngrams+similarity", "ngrams"),
    "sentiment": ("ngrams+sentiment", "ngrams"),
}
OPTIONS, EVERY_GROUP = ["+".join(groups) for groups in COMBINATIONS], "+".join(GROUPS)


def row_scores(classifier: Any, X: sparse.csr_array) -> np.ndarray:
    """Log odds where there are any: a Naive Bayes probability rounds to 0 or 1, and the endings would tie."""
    if hasattr(classifier, "decision_function"):
        return classifier.decision_function(X).reshape(-1, 2)
    if hasattr(classifier, "predict_joint_log_proba"):
        return np.diff(classifier.predict_joint_log_proba(X)).reshape(-1, 2)
    return classifier.predict_proba(X)[:, 1].reshape(-1, 2)


def stories_right(classifier: Any, X: sparse.csr_array, y: np.ndarray) -> float:
    """A scorer for rows that come in pairs."""
    return float(np.mean(row_scores(classifier, X).argmax(1) == y.reshape(-1, 2).argmax(1)))


class StoryExperiments:
    """`longest` and `C` are the linear model's settings. An option is some feature groups, joined by +."""

    def __init__(self, dataset: Dataset, stories: Stories, longest: int, C: float) -> None:
        train, dev, held = (dataset.split(name) for name in ("train", "dev", dataset.scored))
        units = dataset.rows["unit"].to_numpy()
        self.train_stories, self.dev_stories, self.held_stories = stories[train], stories[dev], stories[held]
        self.on_dev, self.on_held = (Sample(dataset.y[rows], units[rows]) for rows in (dev, held))
        self.rows, self.answers = right_rows(dataset.y[train]), dataset.y[dev]
        self.ids = dataset.rows["id"].to_numpy()[dev]
        self.features, self.C = StoryFeatures(self.train_stories, longest), C
        self.train, self.dev = self.features(self.train_stories), self.features(self.dev_stories)
        self.fitted = {
            option: row_classifier(C).fit(join(self.train, option.split("+")), self.rows)
            for option in (*OPTIONS, "vectors")
        }

    def run(self, longest: int, folds: int, classifiers: dict[str, Any], seed: int) -> dict[str, Any]:
        compared, table = self.classifiers(classifiers, seed)
        winner = next(row["option"] for row in table if row["best"])
        grid, tuned = self.grid_search(classifiers[winner], folds, seed)
        options = {option: self.accuracy(self.scores(self.dev, option)) for option in self.fitted}
        ranking = sorted(OPTIONS, key=lambda option: -options[option].value)
        tables = {
            "ngram_range": self.ngram_range(longest),
            "representation": against_best({option: options[option] for option in CLAIMS["ngrams"]}),
            "ablation": against_best({option: options[option] for option in OPTIONS}),
            "classifiers": table,
            "grid_search": grid,
            "claims": self.claims(),
            "worked_example": self.worked_example(),
            "feature_disagreements": self.disagreements(ranking[:2]),
        }
        return {
            "tables": tables,
            "folds": folds,
            "tuned": tuned.as_accuracy(),
            "tuning": tuned.minus(compared[winner]),
            "example": self.dev_stories.texts[0, CONTEXT[0]],
            "ranking": [option.split("+") for option in ranking],
        }

    def scores(self, blocks: Blocks, option: str) -> np.ndarray:
        return row_scores(self.fitted[option], join(blocks, option.split("+")))

    def accuracy(self, dev_scores: np.ndarray) -> Estimate:
        return self.on_dev.score("accuracy", dev_scores.argmax(1))

    def ngram_range(self, longest: int) -> list[Row]:
        found, sizes = {}, {}
        for n in range(1, longest + 1):
            features = StoryFeatures(self.train_stories, n)
            classifier = row_classifier(self.C).fit(features(self.train_stories)["ngrams"], self.rows)
            found[n] = self.accuracy(row_scores(classifier, features(self.dev_stories)["ngrams"]))
            sizes[n] = features.ngrams.n_features_out_
        return [row | {"features": sizes[row["option"]]} for row in against_best(found)]

    def claims(self) -> list[Row]:
        """These pairs were fixed beforehand and choose nothing, so the larger, scored split can judge them."""
        held = self.features(self.held_stories)
        found = {
            option: self.on_held.score("accuracy", self.scores(held, option).argmax(1))
            for option in self.fitted
        }
        return [claim(name, *pair, found) for name, pair in CLAIMS.items()]

    def all_features(self, blocks: Blocks) -> sparse.csr_array:
        shifted = {
            group: sparse.csr_array(blocks[group].toarray() + shift) for group, shift in SHIFTS.items()
        }
        return join(blocks | shifted, GROUPS)

    def classifiers(self, entries: dict[str, Any], seed: int) -> tuple[dict[str, Estimate], list[Row]]:
        train, dev = self.all_features(self.train), self.all_features(self.dev)
        found, facts = {}, {}
        for name, entry in tqdm(entries.items(), "story classifiers", delay=10, mininterval=10):
            start = time.process_time()
            classifier = build(entry["estimator"], entry["params"], random_state=seed).fit(train, self.rows)
            seconds, scores = time.process_time() - start, row_scores(classifier, dev)
            found[name] = self.accuracy(scores)
            facts[name] = {"ties": int((scores[:, 0] == scores[:, 1]).sum()), "seconds": seconds}
        return found, [row | facts[row["option"]] for row in against_best(found)]

    def grid_search(self, entry: dict[str, Any], folds: int, seed: int) -> tuple[pd.DataFrame, Estimate]:
        search = GridSearchCV(
            build(entry["estimator"], entry["params"], random_state=seed),
            entry["grid"],
            scoring=stories_right,
            cv=GroupKFold(folds, shuffle=True, random_state=seed),
            error_score="raise",
        ).fit(self.all_features(self.train), self.rows, groups=np.arange(len(self.rows)) // 2)
        results = search.cv_results_
        table = pd.DataFrame(
            {
                "settings": map(spelt, results["params"]),
                "accuracy": results["mean_test_score"],
                "deviation": results["std_test_score"],
                "best": np.arange(len(results["params"])) == search.best_index_,
            }
        )
        return table, self.accuracy(row_scores(search.best_estimator_, self.all_features(self.dev)))

    def worked_example(self) -> pd.DataFrame:
        """The first dev story under the model with all three groups."""
        classifier, compound = self.fitted[EVERY_GROUP], self.dev_stories.sentiment[0, :, 0]
        ngrams = self.dev["ngrams"][:2]
        return pd.DataFrame(
            {
                "ending": self.dev_stories.texts[0, ENDINGS],
                "right": np.arange(2) == self.answers[0],
                "ngrams": ngrams.sum(1),
                "ngram_score": ngrams @ classifier.coef_[0, : ngrams.shape[1]],
                "story_sentiment": compound[CONTEXT * 2],
                "ending_sentiment": compound[ENDINGS],
                "sentiment": self.dev["sentiment"][:2].toarray()[:, 0],
                "similarity": self.dev["similarity"][:2].toarray()[:, 0],
                "sentiment_score": self.dev["sentiment"][:2] @ classifier.coef_[0, -2:-1],
                "similarity_score": self.dev["similarity"][:2] @ classifier.coef_[0, -1:],
                "bias": classifier.intercept_[0],
                "score": self.scores(self.dev, EVERY_GROUP)[0],
            }
        )

    def disagreements(self, pair: list[str]) -> list[Row]:
        p = {option: softmax(self.scores(self.dev, option), axis=1) for option in pair}
        return [
            {**facts, "right_features": winner, "wrong_features": loser}
            | {"for_right": self.deciding(winner, story, self.answers[story])}
            | {"for_wrong": self.deciding(loser, story, 1 - self.answers[story])}
            for winner, loser, story, facts in disagreements(self.dev_stories, self.ids, self.answers, p)
        ]

    def deciding(self, option: str, story: int, chosen: int) -> list[str]:
        """The features that added most to the chosen ending's lead. A group's name stands in brackets."""
        groups = option.split("+")
        rows = join({group: self.dev[group][2 * story : 2 * story + 2] for group in groups}, groups).toarray()
        lead = (rows[chosen] - rows[1 - chosen]) * self.fitted[option].coef_[0]
        single = [f"[{group}]" for group in groups if group != "ngrams"]
        first_single = len(lead) - len(single)
        return [
            single[i - first_single] if i >= first_single else self.features.ngrams.names(np.array([i]))[0]
            for i in np.argsort(-lead, kind="stable")[:DECIDING]
            if lead[i] > 0
        ]
