"""Kernel ridge regression on pairs: s(right ending) − s(wrong ending) should be 1.

    k(a, b) = Σ_g weight_g · k_g(a, b)
    K(story i, story j) = k(i₁, j₁) + k(i₂, j₂) − k(i₁, j₂) − k(i₂, j₁)

A product of two kernels stands for all products of their features, such as "this wording after a sad
story". The ridge penalty and the scale of the probabilities come from leave-one-out predictions, which
have a closed form.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.preprocessing import StandardScaler

from ekthesi.models.settings import check_settings
from ekthesi.models.stories import ENDINGS, VADER, EndingChooser, Stories
from ekthesi.models.story.coherence import Lexicon
from ekthesi.models.text.ngrams import NgramCounts
from ekthesi.models.traits import Traits

# Chosen by leave-one-out error on the Story Cloze validation file, never on its test file.
WEIGHTS = {
    "words": 0.6,
    "characters": 0.6,
    "style": 0.005,
    "meaning": 0.35,
    "mood": 0.03,
    "alignment": 0.005,
    "similarity": 0.005,
    "cast": 0.005,
    "meaning × last sentence": 0.09,
    "meaning × story": 0.09,
    "shared meaning": 0.03,
    "meaning × mood": 0.03,
    "characters × mood": 0.27,
    "fit": 0.27,
}
PENALTIES = np.geomspace(0.25, 8, 6)
STANDARDISED = ("style", "mood", "alignment", "similarity", "cast", "story_mood", "shared")
BLOCK = 500  # stories whose kernel rows are held at a time
Features = dict[str, Any]


class StoryRanker(EndingChooser):
    """With `use_story` false it sees only the endings, and so measures how much their style gives away."""

    traits = Traits(kind="story_ranker", citations=(VADER,), input="stories")

    def __init__(self, use_story: bool = True) -> None:
        self.use_story = use_story

    def fit(self, X: Stories, y: np.ndarray) -> Self:
        check_settings(self)
        self.lexicon_ = Lexicon(X if self.use_story else X.without_context())
        self.ngrams_ = NgramCounts(2, tfidf=True).fit(X.tokens(ENDINGS))
        characters = _characters(None).fit(X.texts[:, ENDINGS].ravel())
        self.characters_, self.idf_ = characters.get_feature_names_out().tolist(), characters.idf_
        self.scalers_: dict[str, tuple[np.ndarray, np.ndarray]] = {}  # means and deviations
        self.training_ = self._features(X)

        # Each kernel is scaled so that a story's mean similarity to itself is its weight.
        head = {name: block[: 2 * BLOCK] for name, block in self.training_.items()}
        self.weights_ = {
            name: WEIGHTS[name] / max(np.diag(_contrast(_contrast(k).T)).mean(), 1e-3)
            for name, k in self._kernels(head, head)
        }
        values, vectors = np.linalg.eigh(_contrast(self._against_training(self.training_).T))
        signs = 1.0 - 2 * np.asarray(y)

        def solve(penalty: float) -> tuple[np.ndarray, np.ndarray]:
            dual = vectors @ (vectors.T @ signs / (values + penalty))
            return dual, dual / (vectors**2 @ (1 / (values + penalty)))  # and the leave-one-out errors

        self.penalty_ = float(min(PENALTIES, key=lambda penalty: np.mean(solve(penalty)[1] ** 2)))
        dual, errors = solve(self.penalty_)
        margins = signs * (signs - errors)
        link = LogisticRegression(fit_intercept=False).fit(
            np.r_[margins, -margins][:, None], np.repeat([1, 0], len(X))
        )
        self.dual_ = dual * max(link.coef_[0, 0], 0.1)
        return self

    def scores(self, X: Stories) -> np.ndarray:
        return (self._against_training(self._features(X)) @ self.dual_).reshape(-1, 2)

    def _features(self, X: Stories) -> Features:
        described = self.lexicon_.describe(X if self.use_story else X.without_context())
        found = {name: group.reshape(2 * len(X), -1) for name, group in described.items()}
        found["shared"] = found["ending"] * found["story"]
        for name in STANDARDISED:
            if name not in self.scalers_:
                scaler = StandardScaler().fit(found[name])
                self.scalers_[name] = scaler.mean_, scaler.scale_
            mean, deviation = self.scalers_[name]
            found[name] = (found[name] - mean) / deviation / np.sqrt(len(mean))
        found["fit"] = np.hstack(
            [
                found["style"][:, :6] * 1.4,
                found["story_mood"],
                found["similarity"] / 2,
                found["alignment"] / 2,
            ]
        )
        found["words"] = self.ngrams_.transform(X.tokens(ENDINGS))
        characters = _characters(self.characters_)
        characters.idf_ = self.idf_
        found["characters"] = characters.transform(X.texts[:, ENDINGS].ravel())
        return found

    def _kernels(self, a: Features, b: Features) -> Iterator[tuple[str, np.ndarray]]:
        def linear(name: str) -> np.ndarray:
            return linear_kernel(a[name], b[name])

        characters = linear("characters")
        yield "words", linear("words")
        yield "characters", characters
        yield "style", linear("style")
        yield "meaning", rbf_kernel(a["ending"], b["ending"], gamma=1)
        if not self.use_story:
            return
        for name in ("mood", "alignment", "similarity", "cast"):
            yield name, linear(name)
        meaning, mood = linear("ending"), linear("story_mood")
        yield "meaning × last sentence", meaning * linear("last")
        yield "meaning × story", meaning * linear("story")
        yield "shared meaning", linear("shared")
        yield "meaning × mood", meaning * mood
        yield "characters × mood", characters * mood
        yield "fit", rbf_kernel(a["fit"], b["fit"], gamma=0.3)

    def _against_training(self, features: Features) -> np.ndarray:
        """k(ending, j₁) − k(ending, j₂), as (endings, training stories)."""
        rows = []
        for start in range(0, len(features["fit"]), 2 * BLOCK):
            block = {name: group[start : start + 2 * BLOCK] for name, group in features.items()}
            rows.append(
                sum(self.weights_[name] * _contrast(k) for name, k in self._kernels(block, self.training_))
            )
        return np.vstack(rows)


def _characters(vocabulary: list[str] | None) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer="char", ngram_range=(2, 5), sublinear_tf=True, vocabulary=vocabulary)


def _contrast(kernel: np.ndarray) -> np.ndarray:
    return kernel[:, ::2] - kernel[:, 1::2]
