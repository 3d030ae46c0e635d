"""Texts as token ids. A study is tokenised once, and every featuriser starts from the result."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from ekthesi.models.text.spelling import MARKUP, WORD, fold, split

BLOCK = 12_500  # texts that a thread splits at a time, which bounds the strings in memory


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def gather(values: np.ndarray, offsets: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some rows of a ragged array, again as values and offsets."""
    taken = pa.LargeListArray.from_arrays(offsets, values).take(rows)
    return taken.values.to_numpy(), taken.offsets.to_numpy()


@dataclass(frozen=True)
class Tokens:
    """Some `rows` of a tokenised corpus. Indexing selects rows and copies nothing else."""

    words: list[str]  # folded and sorted, so ids break ties alphabetically whatever else the corpus holds
    spellings: list[str]  # each word's commonest real spelling
    is_word: np.ndarray  # false for punctuation
    ids: np.ndarray
    offsets: np.ndarray
    lengths: np.ndarray  # in words
    occurs: sparse.csc_array  # texts × words, true where the text has the word
    rows: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: np.ndarray | slice) -> "Tokens":
        return replace(self, rows=self.rows[rows])

    def __getstate__(self) -> dict[str, Any]:
        # Every job loads the words, and one string loads a hundred times faster than a list of them.
        return vars(self) | {name: " ".join(getattr(self, name)) for name in ("words", "spellings")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        lists: dict[str, list[str]] = {
            name: state[name].split(" ") if state[name] else [] for name in ("words", "spellings")
        }
        vars(self).update(state | lists)

    def flat(self, last: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The rows' ids end to end, or only the `last` of each, and the offset at which each row starts."""
        if last is None:
            return gather(self.ids, self.offsets, self.rows)
        starts, ends = self.offsets[:-1], self.offsets[1:]
        heads_and_tails = np.append(np.c_[starts, np.maximum(starts, ends - last)], ends[-1])
        return gather(self.ids, heads_and_tails, 2 * self.rows + 1)

    def presence(self, words: np.ndarray | slice = slice(None)) -> sparse.csr_array:
        """Which of these words each row has."""
        return self.occurs[:, words].tocsr()[self.rows]

    def frequency(self) -> np.ndarray:
        """How many of the rows have each word."""
        return np.bincount(self.rows, minlength=self.occurs.shape[0]).astype(np.int32) @ self.occurs

    def word_counts(self) -> np.ndarray:
        """Each row's length in words."""
        return self.lengths[self.rows]

    def positions_in(self, vocabulary: Sequence[str], missing: int = -1) -> np.ndarray:
        """For each word of this corpus, its position in another vocabulary."""
        positions = np.full(len(self.words), missing, np.int32)
        for position, word in enumerate(vocabulary):
            i = bisect_left(self.words, word)
            if i < len(self.words) and self.words[i] == word:
                positions[i] = position
        return positions


def tokenise(texts: Sequence[str] | pa.Array) -> Tokens:
    """Arrow cuts at white space, and Python then sees each distinct chunk once rather than every token."""
    column = pa.chunked_array(pa.array(texts, pa.large_string()))
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        size = min(BLOCK, math.ceil(len(column) / pa.cpu_count()))
        blocks = list(pool.map(_chunks, (column[i : i + size] for i in range(0, len(column), size))))
        coded = pa.chunked_array([block.values for block in blocks]).unify_dictionaries().chunks
        pieces = [split(chunk) for chunk in coded[0].dictionary.to_pylist()]
        sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        forms = pa.array(list(chain.from_iterable(pieces)), pa.large_string()).dictionary_encode()
        chunk_uses = sum(np.bincount(part.indices, minlength=len(pieces)) for part in coded)
        uses = np.bincount(forms.indices, np.repeat(chunk_uses, sizes))
        words, spellings, word_of = _vocabulary(forms.dictionary.to_pylist(), uses)
        is_word = np.array([WORD.search(word) is not None for word in words], bool)
        piece_ids, piece_offsets = word_of[forms.indices], offsets_of(sizes)

        def encode(block: pa.ListArray, part: pa.DictionaryArray) -> tuple[Any, ...]:
            ids, chunk_offsets = gather(piece_ids, piece_offsets, part.indices)
            offsets = chunk_offsets[block.offsets].astype(np.int32)
            occurs = sparse.csr_array(
                (np.ones(len(ids), bool), ids, offsets), (len(block), len(words))
            ).tocsc()
            occurs.sum_duplicates()  # by column they are neighbours, so nothing needs sorting
            marks = np.flatnonzero(~is_word.take(ids)).searchsorted(offsets)
            return ids, np.diff(offsets), np.diff(offsets - marks), occurs

        ids, tokens, lengths, occurs = zip(*pool.map(encode, blocks, coded), strict=True)
    del blocks, coded, pieces
    pa.default_memory_pool().release_unused()  # joining the blocks is the peak, and Arrow would hold on to these
    return Tokens(
        words,
        spellings,
        is_word,
        np.concatenate(ids),
        offsets_of(np.concatenate(tokens)),
        np.concatenate(lengths),
        sparse.vstack(occurs, "csc"),
        np.arange(len(column)),
    )


def _chunks(texts: pa.ChunkedArray) -> pa.ListArray:
    """Each text's runs between markup and white space, as numbers in a dictionary."""
    chunks = pc.ascii_split_whitespace(pc.replace_substring_regex(texts.combine_chunks(), MARKUP, " "))
    return pa.ListArray.from_arrays(chunks.offsets, chunks.values.dictionary_encode())


def _vocabulary(forms: list[str], uses: np.ndarray) -> tuple[list[str], list[str], np.ndarray]:
    """The folded words in order, the commonest form of each, and the word that each form spells."""
    folded = [fold(form) for form in forms]
    # Later entries win: the commonest spelling, and among equals the one in lower case.
    order = np.lexsort((np.array([form.islower() for form in forms]), uses))
    commonest = {folded[i]: forms[i] for i in order.tolist()}
    words = sorted(commonest)
    number = {word: i for i, word in enumerate(words)}
    return words, [commonest[word] for word in words], np.array([number[word] for word in folded], np.int32)
