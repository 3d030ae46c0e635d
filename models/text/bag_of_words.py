"""Texts as sets or sequences of a vocabulary's words."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from ekthesi.models.text.tokens import Tokens
from ekthesi.models.text.vocabulary import COMMON_WORDS, choose_vocabulary


class BagOfWords(TransformerMixin, BaseEstimator):
    """Binary features."""

    def __init__(
        self,
        skip_frequent: int | str = COMMON_WORDS,
        skip_rare: int = 0,
        candidates: int | str = 2500,
        selected: int | str = 1000,
        punctuation: bool = False,
    ) -> None:
        self.skip_frequent = skip_frequent
        self.skip_rare = skip_rare
        self.candidates = candidates
        self.selected = selected
        self.punctuation = punctuation

    def fit(self, X: Tokens, y: np.ndarray) -> Self:
        ids, _, self.skip_frequent_, self.candidates_, self.selected_ = choose_vocabulary(
            X, y, self.skip_frequent, self.skip_rare, self.candidates, self.selected, self.punctuation
        )
        self.n_features_out_ = len(ids)
        self.words_ = [X.words[i] for i in ids]
        self.spellings_ = [X.spellings[i] for i in ids]
        return self

    def transform(self, X: Tokens) -> sparse.csr_array:
        column = X.positions_in(self.words_)
        known = np.flatnonzero(column >= 0)
        known = known[np.argsort(column[known])]  # so that each row's columns are in order
        found = X.presence(known)
        columns = found.indices if len(known) == len(self.words_) else column[known][found.indices]
        return sparse.csr_array((np.ones(found.nnz), columns, found.indptr), (len(X), len(self.words_)))

    def names(self, columns: np.ndarray) -> list[str]:
        return [self.spellings_[column] for column in columns]


class WordSequences(BagOfWords):
    """The same words in the order of the text, numbered from 1. Other words are dropped."""

    def transform(self, X: Tokens) -> list[np.ndarray]:
        ids, offsets = X.flat()
        numbers = (X.positions_in(self.words_) + 1)[ids]
        known = np.flatnonzero(numbers)
        return np.split(numbers[known], np.searchsorted(known, offsets[1:-1]))
