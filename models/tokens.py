"""Texts as token ids. A study is tokenised once, and every featuriser starts from the result."""

import html
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from scipy import sparse

TAGS = "a|b|blockquote|br|code|div|em|font|h[1-6]|hr|i|img|li|ol|p|pre|s|span|spoiler|strong|su[bp]|u|ul"
MARKUP = rf"(?i)</?(?:{TAGS})(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>"  # known tags only: "a<b and c>d" is text
ENTITY = regex.compile(r"&#?\w+;")
INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
APOSTROPHES = str.maketrans("’ʼ´", "'''")
TOKEN = regex.compile(r"\w+(?:'\w+)*|\S")
WORD = regex.compile(r"[\p{L}\p{N}\p{So}]")  # emoji count as words
GREEK_ACCENTS = regex.compile(r"(?<=\p{Greek})\p{M}+")
BLOCK = 25_000  # texts split at a time, which bounds the memory


def fold(word: str) -> str:
    """Ignore case, and Greek accents too, because capitals are written without them."""
    if word.isascii():
        return word.lower()
    bare = GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare.casefold())


def split(chunk: str) -> list[str]:
    """The tokens of a run of text without markup, as they are spelt."""
    if "&" in chunk:
        chunk = ENTITY.sub(lambda entity: html.unescape(entity[0]), chunk)
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFKC", INVISIBLE.sub("", chunk).translate(APOSTROPHES))
    return [chunk] if chunk.isalpha() else TOKEN.findall(chunk)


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
    occurs: sparse.csr_array  # texts × words, true where the text has the word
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

    def presence(self) -> sparse.csr_array:
        return self.occurs[self.rows]

    def word_counts(self) -> np.ndarray:
        """Each row's length in words."""
        return np.diff(np.searchsorted(np.flatnonzero(self.is_word[self.ids]), self.offsets))[self.rows]

    def positions_in(self, vocabulary: Sequence[str], missing: int = -1) -> np.ndarray:
        """For each word of this corpus, its position in another vocabulary."""
        position = {word: i for i, word in enumerate(vocabulary)}
        return np.fromiter(map(position.get, self.words, repeat(missing)), np.int32, len(self.words))


def tokenise(texts: Sequence[str] | pa.Array) -> Tokens:
    column = pa.array(texts, pa.large_string())
    forms: dict[str, int] = {}
    blocks = [_spelt_ids(column[start : start + BLOCK], forms) for start in range(0, len(column), BLOCK)]
    spelt = list(forms)
    folded = [fold(form) for form in spelt]
    words = sorted(set(folded))
    number = {word: i for i, word in enumerate(words)}
    word_of = np.array([number[word] for word in folded], np.int32)

    uses = np.zeros(len(spelt), np.int64)
    for ids, _ in blocks:
        uses += np.bincount(ids, minlength=len(spelt))
    # Later entries win: the commonest spelling, and among equals the one in lower case.
    commonest = {
        folded[i]: spelt[i] for i in np.lexsort((np.array([form.islower() for form in spelt]), uses))
    }

    ids = np.concatenate([word_of[ids] for ids, _ in blocks])
    offsets = offsets_of(np.concatenate([lengths for _, lengths in blocks]))
    occurs = sparse.csr_array(
        (np.ones(len(ids), bool), ids.copy(), offsets.astype(np.int32)), (len(column), len(words))
    )
    occurs.sum_duplicates()
    is_word = np.array([WORD.search(word) is not None for word in words], bool)
    return Tokens(words, [commonest[w] for w in words], is_word, ids, offsets, occurs, np.arange(len(column)))


def _spelt_ids(texts: pa.Array, forms: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """Tokens as ids in `forms`, which grows, and each text's length.

    Arrow cuts at white space, and Python then sees each distinct chunk once rather than every token.
    """
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.combine_chunks()
    chunks = pc.ascii_split_whitespace(pc.replace_substring_regex(texts, MARKUP, " "))
    coded = chunks.values.dictionary_encode()
    pieces = [split(chunk) for chunk in coded.dictionary.to_pylist()]
    piece_ids = np.array([forms.setdefault(form, len(forms)) for form in chain(*pieces)], np.int32)
    piece_offsets = offsets_of(np.array([len(piece) for piece in pieces]))
    ids, chunk_offsets = gather(piece_ids, piece_offsets, coded.indices.to_numpy())
    return ids, np.diff(chunk_offsets[chunks.offsets.to_numpy()])
