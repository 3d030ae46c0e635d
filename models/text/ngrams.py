"""Word n-gram counts, built from token ids rather than from strings.

An n-gram's key is (number of its first n − 1 words) × (vocabulary size) + (its last word), so each
order takes one pass over an integer array and one hash table.
"""

from collections import deque
from collections.abc import Iterator
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize

from ekthesi.models.errors import VocabularyError
from ekthesi.models.text.tokens import Tokens

UNKNOWN = "UNK"  # folded words have no capitals, so this is no word's name
# Once so many words recur, the n-grams seen once do little but let a model learn its texts by heart.
RECURRING = 100
BLOCK = 25_000  # texts counted at a time, which bounds the memory


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    """Each column's IDF, smoothed as if one more text had every feature."""
    texts = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.float32)
    return np.log((counts.shape[0] + 1) / (texts + 1)) + 1


def tf_idf(counts: sparse.csr_array, idf: np.ndarray) -> None:
    """Weigh the counts, and give each row length 1, in place."""
    if counts.nnz:
        counts.data *= idf[counts.indices]
        counts.data = normalize(counts, copy=False).data


class NgramTable:
    """Numbers the n-grams of sequences of ids below `symbols`. A negative id is part of none.

    Sequences are given end to end, with the offset at which each starts.
    """

    def __init__(self, longest: int, symbols: int, shortest: int = 1, binary: bool = False) -> None:
        self.longest = longest
        self.symbols = symbols
        self.shortest = shortest
        self.binary = binary
        self.keys: list[np.ndarray] = []  # per order

    def learn(self, ids: np.ndarray, offsets: np.ndarray, min_count: int = 1) -> sparse.csr_array:
        blocks = list(_blocks(ids, offsets))
        for _ in range(self.longest):
            seen, codes = np.empty(0, np.int64), deque[np.ndarray]()
            for block in blocks:
                earlier = len(seen)  # they come first, and so keep their codes
                found, seen = pd.factorize(np.r_[seen, block.next_keys(self.symbols)])
                codes.append(found[earlier:].astype(np.int32))
            kept = sum(np.bincount(found, minlength=len(seen)) for found in codes) >= min_count
            self.keys.append(seen[kept])
            numbers = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)
            for block in blocks:
                block.count(numbers[codes.popleft()], len(self.keys[-1]), self.binary)
        return _stack([blocks.pop(0).counts(self.shortest) for _ in range(len(blocks))])

    def count(self, ids: np.ndarray, offsets: np.ndarray) -> sparse.csr_array:
        indexes, parts = [pd.Index(keys, copy=False) for keys in self.keys], []
        for block in _blocks(ids, offsets):
            for index in indexes:
                block.count(index.get_indexer(block.next_keys(self.symbols)), len(index), self.binary)
            parts.append(block.counts(self.shortest))
        return _stack(parts)

    def ngram(self, column: int) -> list[int]:
        starts = np.cumsum([0, *map(len, self.keys)])
        column += starts[self.shortest - 1]
        order = int(np.searchsorted(starts, column, "right")) - 1
        number, ids = column - starts[order], []
        for keys in self.keys[order::-1]:
            number, last = divmod(keys[number], self.symbols)
            ids.append(last)
        return ids[::-1]


class _Block:
    """Some sequences, whose n-grams are counted one order after another."""

    def __init__(self, ids: np.ndarray, offsets: np.ndarray) -> None:
        self.ids, self.offsets = ids, offsets.astype(np.int32)
        self.continues = np.append(ids >= 0, False)
        self.ends = np.flatnonzero(self.continues).astype(np.int32)  # the token at which each n-gram ends
        self.continues[offsets] = False  # an n-gram stays within its sequence
        self.orders: list[sparse.csr_array] = []

    def next_keys(self, symbols: int) -> np.ndarray:
        """The keys of the n-grams that are one word longer than those last counted."""
        if not self.orders:
            return self.ids[self.ends].astype(np.int64)
        longer = self.continues[self.ends + 1]
        self.ends = self.ends[longer] + 1
        return self.numbers[longer].astype(np.int64) * symbols + self.ids[self.ends]

    def count(self, numbers: np.ndarray, columns: int, binary: bool) -> None:
        """`numbers` has each of those keys' column, or −1."""
        known = numbers >= 0
        self.ends, self.numbers = self.ends[known], numbers[known].astype(np.int32, copy=False)
        starts = np.searchsorted(self.ends, self.offsets).astype(np.int32)
        ones = np.ones(len(self.ends), bool if binary else np.int32)
        self.orders.append(sparse.csr_array((ones, self.numbers.copy(), starts), (len(starts) - 1, columns)))
        self.orders[-1].sum_duplicates()

    def counts(self, shortest: int) -> sparse.csr_array:
        return sparse.hstack(self.orders[shortest - 1 :], "csr")


def _blocks(ids: np.ndarray, offsets: np.ndarray) -> Iterator[_Block]:
    for start in range(0, max(len(offsets) - 1, 1), BLOCK):
        at = offsets[start : start + BLOCK + 1]
        yield _Block(ids[at[0] : at[-1]], at - at[0])


def _stack(parts: list[sparse.csr_array]) -> sparse.csr_array:
    counts = sparse.vstack(parts, "csr")
    counts.data = counts.data.astype(np.float32)  # `astype` would copy the indices too
    return counts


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
        uses = np.bincount(ids, minlength=len(X.words))
        seen = np.flatnonzero(uses)
        self.words_ = [X.words[i] for i in seen] if self.vocabulary is None else [*self.vocabulary, UNKNOWN]
        spelling = dict(zip(X.words, X.spellings, strict=True))
        self.spellings_ = [spelling.get(word, word) for word in self.words_]
        self.min_count_ = (
            1 + int((uses > 1).sum() >= RECURRING) if self.min_count == "auto" else int(self.min_count)
        )
        self.table_ = NgramTable(self.longest, len(self.words_), binary=self.binary)
        ids = self._own_ids(X)[ids]
        matrix = self.table_.learn(ids, offsets, self.min_count_)
        self.n_features_out_ = matrix.shape[1]
        if not self.n_features_out_:
            raise VocabularyError(
                f"no word is left: none reaches a count of {self.min_count_} in the training texts"
            )
        self.idf_ = inverse_frequency(matrix) if self.tfidf else None
        return self._weighted(matrix)

    def transform(self, X: Tokens) -> sparse.csr_array:
        ids, offsets = X.flat(self.last)
        return self._weighted(self.table_.count(self._own_ids(X)[ids], offsets))

    def names(self, columns: np.ndarray) -> list[str]:
        return [" ".join(self.spellings_[word] for word in self.table_.ngram(column)) for column in columns]

    def _weighted(self, counts: sparse.csr_array) -> sparse.csr_array:
        if self.idf_ is not None:
            tf_idf(counts, self.idf_)
        return counts

    def _own_ids(self, X: Tokens) -> np.ndarray:
        return X.positions_in(self.words_, -1 if self.vocabulary is None else len(self.words_) - 1)
