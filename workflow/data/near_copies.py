"""Near-duplicates: texts that differ by punctuation, a number, a prefix or a word or two.

A text is the set of its pairs of neighbouring words. MinHash (Broder, 1997) proposes similar sets in linear time,
and the sets themselves decide. Each copy is close to the shortest text of its set, so that likeness forms no chains.
"""

import numpy as np
import pandas as pd
from rensa import RMinHash

from ekthesi.models.text.tokens import offsets_of, tokenise

BANDS, BAND = 21, 3  # texts that share 60% of their pairs meet in some band 99 times in 100
PROPOSALS = 3  # a text is compared with its few best matches,
PLAUSIBLE, PLAUSIBLE_IF_LONG = 0.4, 0.55  # if their sketches agree this much; sharing one end is not enough
EDGE = 200  # characters at each end that a long text is sketched from
BLOCK_CHARACTERS = 30_000_000
LONG = 10  # with fewer words, a few more at the end make another message
SHORT = 4  # with fewer words, a number is part of the message: "5 stars"
ROUTING = r"(?i)^(?:(?:re|fwd?|rt|απ|πρθ|σχετ)\s*:\s*)+|https?://\S+"
MIX = np.uint64(0x9E3779B97F4A7C15)


def near_copies(texts: pd.Series, keys: np.ndarray) -> np.ndarray:
    """A number per text, equal for near-duplicates. It does not depend on the order of the texts."""
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    texts = texts.iloc[first].reset_index(drop=True)
    lengths = texts.str.len().to_numpy()
    is_long = lengths > 2 * EDGE
    edges = texts.mask(is_long, texts.str.slice(0, EDGE) + " " + texts.str.slice(-EDGE))
    sketches, sizes = map(np.concatenate, zip(*(_sketches(block) for block in _blocks(edges)), strict=True))
    # Shortest first, and equal sketches side by side.
    order = np.lexsort((_joined(sketches), np.where(is_long, lengths, sizes)))
    order = order[sizes[order] > 0]
    proposals = order[_proposals(sketches[order], np.where(is_long, PLAUSIBLE_IF_LONG, PLAUSIBLE)[order])]
    pairs: dict[int, np.ndarray] = {}
    for block in _blocks(texts.iloc[np.unique(proposals)]):
        values, offsets = _word_pairs(block)
        pairs |= dict(zip(block.index, np.split(values, offsets[1:-1]), strict=True))
    leader = list(range(len(texts)))
    for text, earlier in proposals.tolist():
        if leader[text] == text and _close(pairs[text], pairs[leader[earlier]]):
            leader[text] = leader[earlier]
    return np.array(leader)[inverse]


def _blocks(texts: pd.Series) -> list[pd.Series]:
    return [block for _, block in texts.groupby(texts.str.len().cumsum() // BLOCK_CHARACTERS)]


def _word_pairs(texts: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of each text's pairs, end to end, and where each text starts. A lone word is its own pair."""
    tokens = tokenise(texts.str.replace(ROUTING, " ", regex=True))
    words = pd.Series(tokens.words, dtype="str")
    numeric = words.str.contains(r"\d").to_numpy()
    text, ids = np.repeat(np.arange(len(texts)), np.diff(tokens.offsets)), tokens.ids
    plain = (tokens.is_word & ~numeric)[ids]
    is_short = np.bincount(text[plain], minlength=len(texts)) < SHORT
    kept = plain | (numeric[ids] & is_short[text])
    text, hashes = text[kept], pd.util.hash_array(words.to_numpy(object), categorize=False)[ids[kept]]
    follows = np.diff(text, prepend=-1) == 0
    kept = follows | (np.bincount(text)[text] == 1)
    pairs = hashes + MIX * np.roll(hashes, 1) * follows
    return pairs[kept], offsets_of(np.bincount(text[kept], minlength=len(texts)))


def _sketches(texts: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    pairs, offsets = _word_pairs(texts)
    found = RMinHash.digest_matrix_from_flat_token_hashes(pairs, offsets.astype(np.uint64), BANDS * BAND, 0)
    return np.array(found.to_rows(), np.uint32), np.diff(offsets)


def _joined(columns: np.ndarray) -> np.ndarray:
    return columns @ MIX ** np.arange(columns.shape[1], dtype=np.uint64)


def _proposals(sketches: np.ndarray, plausible: np.ndarray) -> np.ndarray:
    """Rows of (text, earlier text), in order of the texts and then of likeness.

    In each band a text meets only the first and the latest of its bucket, so a crowded bucket costs no more.
    """
    found = []
    for band in np.split(sketches, BANDS, axis=1):
        places = pd.Series(np.arange(len(sketches))).groupby(_joined(band), sort=False)
        texts = np.flatnonzero(places.cumcount())
        for met in (places.transform("first"), places.shift(fill_value=0)):
            earlier = met.to_numpy()[texts]
            equal = (sketches[texts] == sketches[earlier]).sum(1)
            found.append(np.c_[texts, -equal, earlier][equal >= plausible[texts] * BANDS * BAND])
    ranked = pd.DataFrame(np.concatenate(found)).drop_duplicates().sort_values([0, 1, 2])
    return ranked.groupby(0).head(PROPOSALS)[[0, 2]].to_numpy()


def _close(one: np.ndarray, other: np.ndarray) -> bool:
    small, large = sorted((set(one.tolist()), set(other.tolist())), key=len)
    lost = len(small - large)
    shared = (len(small) - lost) / (len(large) + lost)
    prefixed = len(small) >= SHORT and np.array_equal(one[-len(other) :], other[-len(one) :])
    if prefixed or (not lost and len(small) >= LONG):
        return shared >= 0.6
    # Few pairs may be lost however long the texts are, or a long signature would make copies of all its letters.
    return shared >= 0.8 and lost <= max(4, 0.02 * len(small))
