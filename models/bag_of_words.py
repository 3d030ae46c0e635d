"""A vocabulary chosen by frequency and information gain, and texts as sets or sequences of its words."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from models.information_gain import information_gain
from models.tokens import Tokens

LONG_TEXT = 60  # distinct words; in shorter texts the commonest words, such as "not", carry the meaning
COMMON_WORDS = 50


class BagOfWords(TransformerMixin, BaseEstimator):
    """Binary features. A word's frequency is the number of training texts that have it."""

    def __init__(
        self,
        skip_frequent: int | str = COMMON_WORDS,
        skip_rare: int = 0,
        candidates: int = 2500,
        selected: int = 1000,
        punctuation: bool = False,
    ) -> None:
        self.skip_frequent = skip_frequent
        self.skip_rare = skip_rare
        self.candidates = candidates
        self.selected = selected
        self.punctuation = punctuation

    def fit(self, X: Tokens, y: np.ndarray) -> Self:
        presence = X.presence()
        if self.skip_frequent == "auto":
            self.skip_frequent_ = COMMON_WORDS if np.median(np.diff(presence.indptr)) >= LONG_TEXT else 0
        else:
            self.skip_frequent_ = int(self.skip_frequent)
        frequency = np.bincount(presence.indices, minlength=len(X.words)) * (X.is_word | self.punctuation)
        ranked = np.argsort(-frequency, kind="stable")[: np.count_nonzero(frequency)]
        kept = ranked[self.skip_frequent_ : max(len(ranked) - self.skip_rare, 0)][: self.candidates]
        if not len(kept):
            raise ValueError(
                f"no word is left: the training texts have {len(ranked)} distinct words, and the settings "
                f"skip the {self.skip_frequent_} most frequent and the {self.skip_rare} rarest"
            )
        gain = information_gain(presence[:, kept], y)
        best = np.argsort(-gain.round(12), kind="stable")[: self.selected]
        self.n_features_out_ = len(best)
        self.gain_ = gain[best]
        self.words_ = [X.words[i] for i in kept[best]]
        self.spellings_ = [X.spellings[i] for i in kept[best]]
        return self

    def transform(self, X: Tokens) -> sparse.csr_array:
        column = X.positions_in(self.words_)
        known = np.flatnonzero(column >= 0)
        found = X.presence()[:, known]
        matrix = sparse.csr_array(
            (np.ones(found.nnz), column[known][found.indices], found.indptr), (len(X), len(self.words_))
        )
        matrix.sort_indices()
        return matrix

    def names(self, columns: np.ndarray) -> list[str]:
        return [self.spellings_[column] for column in columns]


class WordSequences(BagOfWords):
    """The same words in the order of the text, numbered from 1. Other words are dropped."""

    def transform(self, X: Tokens) -> list[np.ndarray]:
        ids, offsets = X.flat()
        numbers = (X.positions_in(self.words_) + 1)[ids]
        known = np.flatnonzero(numbers)
        return np.split(numbers[known], np.searchsorted(known, offsets[1:-1]))
