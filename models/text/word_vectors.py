"""Word vectors: pretrained ones, or ones learned from the training text by truncated SVD."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from ekthesi.models.text.tokens import Tokens

DIMENSIONS = 100


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    matrix: np.ndarray

    def lookup(self, words: list[str]) -> np.ndarray:
        """A row per word, all zeros for a word without a vector."""
        position = {word: i for i, word in enumerate(self.words)}
        table = np.vstack([self.matrix, np.zeros(self.matrix.shape[1])])
        return table[[position.get(word, -1) for word in words]]

    def of(self, corpus: Tokens) -> np.ndarray:
        """A row per word of the corpus, with zeros for punctuation."""
        return self.lookup(corpus.words) * corpus.is_word[:, None]


def learn_vectors(texts: Tokens) -> WordVectors:
    """Latent semantic analysis: words that share texts get similar vectors."""
    presence = texts.presence()
    seen = np.unique(presence.indices)
    # The randomised SVD depends on the order of the rows, so they get one that follows from their content.
    presence = presence[:, seen].astype(float)
    presence = presence[np.argsort(presence @ np.sqrt(np.arange(len(seen)) + np.pi))]
    weighted = TfidfTransformer().fit_transform(presence)
    _, strengths, directions = randomized_svd(weighted, min(DIMENSIONS, *weighted.shape), random_state=0)
    return WordVectors([texts.words[i] for i in seen], directions.T * strengths)


def mean_vectors(texts: Tokens, table: np.ndarray) -> np.ndarray:
    """Each text's mean over its tokens that have a vector."""
    ids, offsets = texts.flat()
    counts = sparse.csr_array((np.ones(len(ids)), ids, offsets), (len(texts), len(table)))
    return counts @ table / np.maximum(counts @ table.any(1), 1)[:, None]
