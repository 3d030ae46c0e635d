"""Choosing a vocabulary by frequency and information gain.

A word's frequency is the number of training texts that have it.
"""

from typing import NamedTuple

import numpy as np

from ekthesi.models.errors import VocabularyError
from ekthesi.models.text.information_gain import information_gain
from ekthesi.models.text.tokens import Tokens

LONG_TEXT = 60  # distinct tokens; in shorter texts the commonest words, such as "not", carry the meaning
COMMON_WORDS = 50
WORDS_PER_CLASS = 20  # with a third as many, accuracy on 77 classes falls by two points


class Vocabulary(NamedTuple):
    ids: np.ndarray  # in the corpus, by falling gain
    gain: np.ndarray
    skip_frequent: int
    candidates: int
    selected: int


def choose_vocabulary(
    X: Tokens,
    y: np.ndarray,
    skip_frequent: int | str,
    skip_rare: int,
    candidates: int | str,
    selected: int | str,
    punctuation: bool,
) -> Vocabulary:
    if skip_frequent == "auto":
        skip_frequent = COMMON_WORDS if np.median(np.diff(X.presence().indptr)) >= LONG_TEXT else 0
    if selected == "auto":
        selected = int(np.clip(WORDS_PER_CLASS * len(np.unique(y)), 1000, 5000))
    if candidates == "auto":
        candidates = int(selected) * 5 // 2
    frequency = X.frequency() * (X.is_word | punctuation)
    used = np.flatnonzero(frequency)
    ranked = used[np.argsort(-frequency[used], kind="stable")]
    kept = ranked[int(skip_frequent) : max(len(ranked) - skip_rare, 0)][: int(candidates)]
    if not len(kept):
        raise VocabularyError(
            f"no word is left: the training texts have {len(ranked)} distinct words, and the settings "
            f"skip the {skip_frequent} most frequent and the {skip_rare} rarest"
        )
    gain = information_gain(X.presence(kept), y)
    best = np.argsort(-gain.round(12), kind="stable")[: int(selected)]
    return Vocabulary(kept[best], gain[best], int(skip_frequent), int(candidates), int(selected))
