"""One row per (story + ending), labelled right or wrong, under logistic regression.

Three groups of features can describe a row: its word n-gram counts, the story's VADER compound score
minus the ending's, and the cosine similarity of their mean word vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from ekthesi.models.settings import Positive, check_settings
from ekthesi.models.stories import (
    COMPLETED,
    CONTEXT,
    ENDINGS,
    SENTENCES,
    VADER,
    EndingChooser,
    Stories,
    StoryVectors,
)
from ekthesi.models.text.ngrams import NgramCounts
from ekthesi.models.text.word_vectors import mean_vectors
from ekthesi.models.traits import Traits

GROUPS = ("ngrams", "sentiment", "similarity")
COMBINATIONS = [groups for size in (1, 2, 3) for groups in combinations(GROUPS, size)]
Blocks = dict[str, sparse.csr_array]


class StoryFeatures:
    """Each group of features as a matrix with two rows a story, one for each ending."""

    def __init__(self, training: Stories, longest: int) -> None:
        # Counted over the sentences: the two rows repeat the story, so no word of it would be seen once.
        ids, _ = training.tokens(SENTENCES + ENDINGS).flat()
        known = [training.corpus.words[i] for i in np.flatnonzero(np.bincount(ids) > 1)]
        self.ngrams = NgramCounts(longest, binary=False, vocabulary=known).fit(training.tokens(COMPLETED))
        self.vectors = StoryVectors(training)

    def __call__(self, stories: Stories) -> Blocks:
        table = self.vectors.table(stories)
        story, ending = (mean_vectors(stories.tokens(part), table) for part in (CONTEXT * 2, ENDINGS))
        compound = stories.sentiment[:, :, 0]
        blocks = {
            "ngrams": self.ngrams.transform(stories.tokens(COMPLETED)),
            "sentiment": (compound[:, CONTEXT] - compound[:, ENDINGS]).reshape(-1, 1),
            "similarity": (normalize(story) * normalize(ending)).sum(1, keepdims=True),
            "vectors": np.hstack([story, ending]),
        }
        return {group: sparse.csr_array(block, dtype=float) for group, block in blocks.items()}


def join(blocks: Blocks, groups: Sequence[str]) -> sparse.csr_array:
    return sparse.hstack([blocks[group] for group in groups], "csr")


def right_rows(y: np.ndarray) -> np.ndarray:
    """1 for the row of each right ending, and 0 for the other."""
    return np.eye(2, dtype=int)[y].ravel()


def row_classifier(C: float) -> LogisticRegression:
    return LogisticRegression(C=C, solver="liblinear", random_state=0)


@dataclass(frozen=True)
class Line:
    """A fitted `row_classifier` as plain arrays, which any later release can read."""

    coef_: np.ndarray
    intercept_: np.ndarray

    @classmethod
    def fitted(cls, C: float, X: sparse.csr_array, y: np.ndarray) -> Self:
        classifier = row_classifier(C).fit(X, y)
        return cls(classifier.coef_, classifier.intercept_)

    def decision_function(self, X: sparse.csr_array) -> np.ndarray:
        return X @ self.coef_[0] + self.intercept_[0]


class StoryLinear(EndingChooser):
    """Fits every combination of the groups, and keeps the one that answers most validation stories."""

    traits = Traits(
        kind="story_linear", citations=(VADER,), input="stories", needs_dev=True, options=("experiments",)
    )

    def __init__(self, longest: Annotated[int, Field(ge=1, le=8)] = 4, C: Positive = 1.0) -> None:
        self.longest = longest
        self.C = C

    def fit(self, X: Stories, y: np.ndarray, X_val: Stories, y_val: np.ndarray) -> Self:
        check_settings(self)
        self.features_ = StoryFeatures(X, self.longest)
        train, val = self.features_(X), self.features_(X_val)
        self.candidates_ = {
            groups: Line.fitted(self.C, join(train, groups), right_rows(y)) for groups in COMBINATIONS
        }
        # The sort is stable, so a tie goes to the combination with fewer groups.
        self.ranking_ = sorted(COMBINATIONS, key=lambda g: -np.sum(self.scores_of(val, g).argmax(1) == y_val))
        self.groups_ = self.ranking_[0]
        return self

    def scores_of(self, blocks: Blocks, groups: tuple[str, ...]) -> np.ndarray:
        return self.candidates_[groups].decision_function(join(blocks, groups)).reshape(-1, 2)

    def scores(self, X: Stories) -> np.ndarray:
        return self.scores_of(self.features_(X), self.groups_)

    def describe(self) -> dict[str, Any]:
        return {"groups": list(self.groups_)}
