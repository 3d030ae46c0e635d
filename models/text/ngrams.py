"""Word n-gram counts, built from token ids rather than from strings.

An n-gram's key is (number of its first n − 1 words) × (vocabulary size) + (its last word), so each
order takes one pass over an integer array and one hash table.
"""

from collections import deque
from collections.abc import Iterable, Iterator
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

Sequences = tuple[np.ndarray, np.ndarray]  # their ids end to end, and the offset at which each starts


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
    """Numbers the n-grams of sequences of ids below `symbols`. A negative id is part of none."""

    def __init__(self, longest: int, symbols: int, shortest: int = 1, binary: bool = False) -> None:
        self.longest = longest
        self.symbols = symbols
        self.shortest = shortest
        self.binary = binary
        self.keys: list[np.ndarray] = []  # per order

    def learn(self, sequences: Iterable[Sequences], min_count: int = 1) -> sparse.csr_array:
        blocks = [_Block(*some, self) for some in sequences]
        for _ in range(self.longest):
            seen, codes = np.empty(0, np.int64), deque[np.ndarray]()
            for block in blocks:
                earlier = len(seen)  # they come first, and so keep their codes
                found, seen = pd.factorize(np.r_[seen, block.next_keys()])
                codes.append(found[earlier:].astype(np.int32))
            kept = sum(np.bincount(found, minlength=len(seen)) for found in codes) >= min_count
            self.keys.append(seen[kept])
            numbers = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)
            for block in blocks:
                block.count(numbers[codes.popleft()])
        return _stack(blocks)

    def count(self, sequences: Iterable[Sequences]) -> sparse.csr_array:
        indexes, blocks = [pd.Index(keys, copy=False) for keys in self.keys], []
        for some in sequences:
            blocks.append(block := _Block(*some, self))
            for index in indexes:
                block.count(index.get_indexer(block.next_keys()))
        return _stack(blocks)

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
    """Some sequences, whose n-grams are counted one order after another. After the last, it has only `counts`."""

    def __init__(self, ids: np.ndarray, offsets: np.ndarray, table: NgramTable) -> None:
        self.ids, self.offsets, self.table = ids, offsets.astype(np.int32), table
        self.continues = np.append(ids >= 0, False)
        self.ends = np.flatnonzero(self.continues).astype(np.int32)  # the token at which each n-gram ends
        self.continues[offsets] = False  # an n-gram stays within its sequence
        self.orders: list[sparse.csr_array] = []

    def next_keys(self) -> np.ndarray:
        """The keys of the n-grams that are one word longer than those last counted."""
        if not self.orders:
            return self.ids[self.ends].astype(np.int64)
        longer = self.continues[self.ends + 1]
        self.ends, heads = self.ends[longer] + 1, self.numbers[longer].astype(np.int64)
        del self.numbers
        return heads * self.table.symbols + self.ids[self.ends]

    def count(self, numbers: np.ndarray) -> None:
        """`numbers` has each of those keys' column, or −1."""
        known, table = numbers >= 0, self.table
        self.ends, self.numbers = self.ends[known], numbers[known].astype(np.int32, copy=False)
        starts = np.searchsorted(self.ends, self.offsets).astype(np.int32)
        ones = np.ones(len(self.ends), bool if table.binary else np.int32)
        shape = (len(starts) - 1, len(table.keys[len(self.orders)]))
        self.orders.append(sparse.csr_array((ones, self.numbers.copy(), starts), shape))
        self.orders[-1].sum_duplicates()
        if len(self.orders) == table.longest:
            self.counts = sparse.hstack(self.orders[table.shortest - 1 :], "csr")
            del self.ids, self.continues, self.ends, self.numbers, self.orders


def _stack(blocks: list[_Block]) -> sparse.csr_array:
    counts = sparse.vstack([block.counts for block in blocks], "csr")
    blocks.clear()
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
        uses = np.sum([np.bincount(ids, minlength=len(X.words)) for ids, _ in self._blocks(X)], 0)
        seen = np.flatnonzero(uses)
        self.words_ = [X.words[i] for i in seen] if self.vocabulary is None else [*self.vocabulary, UNKNOWN]
        spelling = dict(zip(X.words, X.spellings, strict=True))
        self.spellings_ = [spelling.get(word, word) for word in self.words_]
        self.min_count_ = (
            1 + int((uses > 1).sum() >= RECURRING) if self.min_count == "auto" else int(self.min_count)
        )
        self.table_ = NgramTable(self.longest, len(self.words_), binary=self.binary)
        matrix = self.table_.learn(self._own_blocks(X), self.min_count_)
        self.n_features_out_ = matrix.shape[1]
        if not self.n_features_out_:
            raise VocabularyError(
                f"no word is left: none reaches a count of {self.min_count_} in the training texts"
            )
        self.idf_ = inverse_frequency(matrix) if self.tfidf else None
        return self._weighted(matrix)

    def transform(self, X: Tokens) -> sparse.csr_array:
        return self._weighted(self.table_.count(self._own_blocks(X)))

    def names(self, columns: np.ndarray) -> list[str]:
        return [" ".join(self.spellings_[word] for word in self.table_.ngram(column)) for column in columns]

    def _weighted(self, counts: sparse.csr_array) -> sparse.csr_array:
        if self.idf_ is not None:
            tf_idf(counts, self.idf_)
        return counts

    def _blocks(self, X: Tokens) -> Iterator[Sequences]:
        return (X[start : start + BLOCK].flat(self.last) for start in range(0, max(len(X), 1), BLOCK))

    def _own_blocks(self, X: Tokens) -> Iterator[Sequences]:
        """With the ids of `words_` for those of X."""
        own = X.positions_in(self.words_, -1 if self.vocabulary is None else len(self.words_) - 1)
        return ((own[ids], offsets) for ids, offsets in self._blocks(X))
