"""Experiments on the linear story model's features and classifier. All are judged on dev, or within train."""

import time
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.model_selection import GridSearchCV, GroupKFold
from tqdm import tqdm

from ekthesi.models.stories import CONTEXT, ENDINGS, Stories
from ekthesi.models.story_linear import (
    COMBINATIONS,
    GROUPS,
    Blocks,
    StoryFeatures,
    StoryLinear,
    join,
    right_rows,
    row_classifier,
)
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation.statistics import accuracy, against_best
from ekthesi.workflow.training.estimators import build

SHIFTS = {"sentiment": 2, "similarity": 1}  # these make every feature non-negative, which MultinomialNB needs
EXAMPLES, DECIDING = 2, 3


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
    def __init__(self, dataset: Dataset, stories: Stories, linear: StoryLinear) -> None:
        train, dev = dataset.split("train"), dataset.split("dev")
        self.linear = linear
        self.train_stories, self.dev_stories = stories[train], stories[dev]
        self.rows, self.answers = right_rows(dataset.y[train]), dataset.y[dev]
        self.ids = dataset.rows["id"].to_numpy()[dev]
        self.train, self.dev = linear.features_(self.train_stories), linear.features_(self.dev_stories)

    def run(self, longest: int, folds: int, classifiers: dict[str, Any], seed: int) -> dict[str, Any]:
        compared = self.classifiers(classifiers, seed)
        winner = compared.loc[compared["best"], "option"].item()
        grid, tuned = self.grid_search(classifiers[winner], folds, seed)
        tables = {
            "ngram_range": self.ngram_range(longest),
            "representation": against_best(
                {group: self.right(self.train, self.dev, group) for group in ("ngrams", "vectors")}
            ),
            "ablation": self.ablation(),
            "classifiers": compared,
            "grid_search": grid,
            "worked_example": self.worked_example(),
            "feature_disagreements": self.disagreements(),
        }
        example = self.dev_stories.texts[0, CONTEXT[0]]
        return {
            "tables": tables,
            "folds": folds,
            "tuned": tuned,
            "example": example,
            "ranking": self.linear.ranking_,
        }

    def right(self, train: Blocks, dev: Blocks, group: str) -> np.ndarray:
        classifier = row_classifier(self.linear.C).fit(train[group], self.rows)
        return row_scores(classifier, dev[group]).argmax(1) == self.answers

    def ngram_range(self, longest: int) -> pd.DataFrame:
        correct, sizes = {}, []
        for n in range(1, longest + 1):
            features = StoryFeatures(self.train_stories, n)
            correct[n] = self.right(features(self.train_stories), features(self.dev_stories), "ngrams")
            sizes.append(features.ngrams.n_features_out_)
        return against_best(correct).assign(features=sizes)

    def ablation(self) -> pd.DataFrame:
        return against_best(
            {"+".join(g): self.linear.scores_of(self.dev, g).argmax(1) == self.answers for g in COMBINATIONS}
        )

    def all_features(self, blocks: Blocks) -> sparse.csr_array:
        shifted = {
            group: sparse.csr_array(blocks[group].toarray() + shift) for group, shift in SHIFTS.items()
        }
        return join(blocks | shifted, GROUPS)

    def classifiers(self, entries: dict[str, Any], seed: int) -> pd.DataFrame:
        train, dev = self.all_features(self.train), self.all_features(self.dev)
        correct, seconds, ties = {}, [], []
        for name, entry in tqdm(entries.items(), "story classifiers", delay=10, mininterval=10):
            start = time.process_time()
            classifier = build(entry["estimator"], entry["params"], random_state=seed).fit(train, self.rows)
            seconds.append(time.process_time() - start)
            scores = row_scores(classifier, dev)
            correct[name] = scores.argmax(1) == self.answers
            ties.append(int((scores[:, 0] == scores[:, 1]).sum()))
        return against_best(correct).assign(ties=ties, seconds=seconds)

    def grid_search(
        self, entry: dict[str, Any], folds: int, seed: int
    ) -> tuple[pd.DataFrame, dict[str, Any]]:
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
                "settings": [
                    "; ".join(f"{k}={v}" for k, v in params.items()) for params in results["params"]
                ],
                "accuracy": results["mean_test_score"],
                "deviation": results["std_test_score"],
                "best": np.arange(len(results["params"])) == search.best_index_,
            }
        )
        chosen = row_scores(search.best_estimator_, self.all_features(self.dev)).argmax(1)
        return table, accuracy(chosen == self.answers)

    def worked_example(self) -> pd.DataFrame:
        """The first dev story under the model with all three groups."""
        classifier, compound = self.linear.candidates_[GROUPS], self.dev_stories.sentiment[0, :, 0]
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
                "score": self.linear.scores_of(self.dev, GROUPS)[0],
            }
        )

    def disagreements(self) -> list[dict[str, Any]]:
        pair = self.linear.ranking_[:2]
        chosen = [self.linear.scores_of(self.dev, groups).argmax(1) for groups in pair]
        found = []
        for winner, loser in ((0, 1), (1, 0)):
            for story in np.flatnonzero((chosen[winner] == self.answers) & (chosen[loser] != self.answers))[
                :EXAMPLES
            ]:
                texts, answer = self.dev_stories.texts[story], self.answers[story]
                found.append(
                    {
                        "id": self.ids[story],
                        "story": texts[CONTEXT[0]],
                        "right_ending": texts[ENDINGS[answer]],
                        "wrong_ending": texts[ENDINGS[1 - answer]],
                        "right_features": "+".join(pair[winner]),
                        "wrong_features": "+".join(pair[loser]),
                        "for_right": self.deciding(pair[winner], story, answer),
                        "for_wrong": self.deciding(pair[loser], story, 1 - answer),
                    }
                )
        return found

    def deciding(self, groups: tuple[str, ...], story: int, chosen: int) -> list[str]:
        """The features that added most to the chosen ending's lead. A group's name stands in brackets."""
        rows = join({group: self.dev[group][2 * story : 2 * story + 2] for group in groups}, groups).toarray()
        lead = (rows[chosen] - rows[1 - chosen]) * self.linear.candidates_[groups].coef_[0]
        single = [f"[{group}]" for group in groups if group != "ngrams"]
        first_single = len(lead) - len(single)
        return [
            single[i - first_single]
            if i >= first_single
            else self.linear.features_.ngrams.names(np.array([i]))[0]
            for i in np.argsort(-lead, kind="stable")[:DECIDING]
            if lead[i] > 0
        ]
