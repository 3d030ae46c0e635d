"""TF-IDF of word n-grams, beside TF-IDF of the character n-grams inside words.

Each distinct word is spelt out once: (texts × words) @ (words × character n-grams) gives the counts.
"""

import sys
from typing import Annotated, Self

import numpy as np
from pydantic import Field
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from ekthesi.models.settings import Count, check_settings
from ekthesi.models.text.ngrams import NgramCounts, NgramTable, Sequences, inverse_frequency, tf_idf
from ekthesi.models.text.tokens import Tokens

WORDS_LENGTH = 0.6  # by cross-validation: at 1, inflected Greek loses several points, and English gains none
# Limits on memory, which only large studies reach.
MOST_TOKENS = 10_000_000  # read at a time, and to learn the n-grams from
MOST_PIECES = 30_000_000  # character n-grams in all texts; beyond it the commonest words count only as words
MOST_WEIGHTS = 50_000_000  # features × classes; beyond it the rarest features are dropped


class WordsAndCharacters(TransformerMixin, BaseEstimator):
    """Runs of 1 to `longest` words and of 2 to `characters` characters, with a space at each end of a word.

    A count c weighs 1 + log c. The characters' part of a row has length 1, and the words' part a little less.
    """

    def __init__(self, longest: Count = 2, characters: Annotated[int, Field(ge=2)] = 5) -> None:
        self.longest = longest
        self.characters = characters

    def fit(self, X: Tokens, y: np.ndarray) -> Self:
        check_settings(self)
        sample = X[:: _blocks(X)]
        self.words_ = NgramCounts(self.longest, min_count="auto", binary=False)
        words = self.words_.fit_transform(sample)

        frequency = X.frequency()
        used = np.flatnonzero(frequency)
        used = used[np.argsort(frequency[used], kind="stable")]
        pieces = frequency[used] * np.array([len(X.words[i]) for i in used]) * (self.characters - 1)
        self.common_ = [X.words[i] for i in used[np.cumsum(pieces) > MOST_PIECES]]
        self.pieces_ = NgramTable(self.characters, sys.maxunicode + 1, shortest=2)
        uses, spelt = self._spell(sample)
        characters = uses @ self.pieces_.learn([spelt])

        idf = np.r_[inverse_frequency(words), inverse_frequency(characters)]
        kept = np.sort(np.argsort(idf, kind="stable")[: MOST_WEIGHTS // len(np.unique(y))])
        self.word_columns_ = kept[kept < words.shape[1]]
        self.piece_columns_ = kept[kept >= words.shape[1]] - words.shape[1]
        self.idf_, self.n_features_out_ = idf[kept], len(kept)
        return self

    def transform(self, X: Tokens) -> sparse.csr_array:
        blocks = []
        for rows in np.array_split(np.arange(len(X)), _blocks(X)):
            uses, spelt = self._spell(X[rows])
            parts = (
                self.words_.transform(X[rows])[:, self.word_columns_],
                uses @ self.pieces_.count([spelt])[:, self.piece_columns_],
            )
            for part, idf in zip(parts, np.split(self.idf_, [len(self.word_columns_)]), strict=True):
                part.data = 1 + np.log(part.data)
                tf_idf(part, idf)
            parts[0].data *= WORDS_LENGTH
            blocks.append(sparse.hstack(parts, "csr"))
        return sparse.vstack(blocks, "csr")

    def names(self, columns: np.ndarray) -> list[str]:
        """Character n-grams have no name, since they mean little to a reader."""
        words = self.word_columns_
        named = iter(self.words_.names(words[columns[columns < len(words)]]))
        return [next(named) if column < len(words) else "" for column in columns]

    def _spell(self, X: Tokens) -> tuple[sparse.csr_array, Sequences]:
        """How often each text uses each word that is spelt out; and those words' code points, with offsets."""
        ids, offsets = X.flat()
        occurs = np.bincount(ids, minlength=len(X.words)) > 0
        used = np.flatnonzero(occurs & (X.positions_in(self.common_) < 0))
        uses = sparse.csr_array(
            (np.ones(len(ids), np.float32), ids, offsets.astype(np.int32)), (len(X), len(X.words))
        )
        words = [f" {X.words[i]} " for i in used]
        points = np.frombuffer("".join(words).encode("utf-32-le"), "<i4")
        return uses[:, used], (points, np.cumsum([0, *map(len, words)]))


def _blocks(X: Tokens) -> int:
    return 1 + int(X.word_counts().sum()) // MOST_TOKENS
