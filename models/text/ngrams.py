"""Word n-gram counts, built from token ids rather than from strings.

An n-gram's key is (number of its first n − 1 words) × (vocabulary size) + (its last word), so each
order takes one pass over an integer array and one hash table.
"""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize

from ekthesi.models.errors import VocabularyError
from ekthesi.models.text.tokens import Tokens

UNKNOWN = "UNK"  # folded words have no capitals, so this is no word's name
MANY_TEXTS = 10_000  # from here, dropping n-grams seen once saves most of the memory and costs no accuracy
BLOCK = 25_000  # texts counted at a time, which bounds the memory


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    """Each column's IDF, smoothed as if one more text had every feature."""
    texts = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.float32)
    return np.log((counts.shape[0] + 1) / (texts + 1)) + 1


class NgramCounts(TransformerMixin, BaseEstimator):
    """Counts of 1- to `longest`-grams that occur at least `min_count` times in the training texts.

    With a `vocabulary`, every other word becomes UNK. Without one, an n-gram with an unseen word is
    ignored, as in scikit-learn's CountVectorizer. With `last`, only so many tokens at a text's end count.
    """

    def __init__(
        self,
        longest: int = 3,
        min_count: int | str = 1,
        binary: bool = True,
        tfidf: bool = False,
        last: int | None = None,
        vocabulary: list[str] | None = None,
    ) -> None:
        self.longest = longest
        self.min_count = min_count
        self.binary = binary
        self.tfidf = tfidf
        self.last = last
        self.vocabulary = vocabulary

    def fit(self, X: Tokens, y: np.ndarray | None = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Tokens, y: np.ndarray | None = None) -> sparse.csr_array:
        ids, offsets = X.flat(self.last)
        seen = np.flatnonzero(np.bincount(ids, minlength=len(X.words)))
        self.words_ = [X.words[i] for i in seen] if self.vocabulary is None else [*self.vocabulary, UNKNOWN]
        spelling = dict(zip(X.words, X.spellings, strict=True))
        self.spellings_ = [spelling.get(word, word) for word in self.words_]
        self.min_count_ = 1 + (len(X) >= MANY_TEXTS) if self.min_count == "auto" else int(self.min_count)
        self.keys_: list[np.ndarray] = []

        def learn(order: int, keys: np.ndarray) -> np.ndarray:
            codes, distinct = pd.factorize(keys)
            kept = np.bincount(codes, minlength=len(distinct)) >= self.min_count_
            self.keys_.append(distinct[kept])
            return np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)[codes]

        matrix = self._matrix(self._numbers(self._own_ids(X)[ids], offsets, learn), offsets)
        self.n_features_out_ = matrix.shape[1]
        if not self.n_features_out_:
            raise VocabularyError(
                f"no word is left: none reaches a count of {self.min_count_} in the training texts"
            )
        self.idf_ = inverse_frequency(matrix) if self.tfidf else None
        return self._weighted(matrix)

    def transform(self, X: Tokens) -> sparse.csr_array:
        own, indexes = self._own_ids(X), [pd.Index(keys, copy=False) for keys in self.keys_]
        blocks = []
        for start in range(0, len(X), BLOCK):
            ids, offsets = X[start : start + BLOCK].flat(self.last)
            numbers = self._numbers(own[ids], offsets, lambda n, keys: indexes[n].get_indexer(keys))
            blocks.append(self._matrix(numbers, offsets))
        return self._weighted(sparse.vstack(blocks, "csr"))

    def names(self, columns: np.ndarray) -> list[str]:
        starts = np.cumsum([0, *map(len, self.keys_)])
        names = []
        for column in columns:
            order = int(np.searchsorted(starts, column, "right")) - 1
            number, words = column - starts[order], []
            for keys in self.keys_[order::-1]:
                number, word = divmod(keys[number], len(self.words_))
                words.append(self.spellings_[word])
            names.append(" ".join(reversed(words)))
        return names

    def _weighted(self, counts: sparse.csr_array) -> sparse.csr_array:
        if self.idf_ is None:
            return counts
        counts.data *= self.idf_[counts.indices]
        return normalize(counts, copy=False)

    def _own_ids(self, X: Tokens) -> np.ndarray:
        return X.positions_in(self.words_, -1 if self.vocabulary is None else len(self.words_) - 1)

    def _numbers(
        self, ids: np.ndarray, offsets: np.ndarray, number: Callable[[int, np.ndarray], np.ndarray]
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each order, the token at which each known n-gram ends, and the n-gram's number."""
        continues = np.append(ids >= 0, False)
        ends = np.flatnonzero(continues).astype(np.int32)
        continues[offsets] = False  # an n-gram stays within its text
        keys = ids[ends].astype(np.int64)
        for order in range(self.longest):
            numbers = number(order, keys).astype(np.int32, copy=False)
            known = numbers >= 0
            ends, numbers = ends[known], numbers[known]
            yield ends, numbers
            if order + 1 < self.longest:
                longer = continues[ends + 1]
                ends = ends[longer] + 1
                keys = numbers[longer].astype(np.int64) * len(self.words_) + ids[ends]

    def _matrix(
        self, orders: Iterator[tuple[np.ndarray, np.ndarray]], offsets: np.ndarray
    ) -> sparse.csr_array:
        blocks = []
        for order, (ends, numbers) in enumerate(orders):
            starts = np.searchsorted(ends, offsets.astype(np.int32)).astype(np.int32)
            ones = np.ones(len(ends), bool if self.binary else np.int32)
            block = sparse.csr_array(
                (ones, numbers.copy(), starts), (len(starts) - 1, len(self.keys_[order]))
            )
            block.sum_duplicates()
            blocks.append(block)
        return sparse.hstack(blocks, "csr").astype(np.float32)
