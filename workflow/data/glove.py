"""GloVe word vectors (Pennington et al., 2014), from the text file or the official archive."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ekthesi.models.text.word_vectors import WordVectors
from ekthesi.workflow.errors import InputError

MEMBER, DIMENSIONS = "glove.6B.100d.txt", 100


def read_glove(path: str, words: Iterable[str] | None) -> WordVectors:
    """The vectors of these words alone, or of all."""
    wanted = None if words is None else {word.encode() for word in words}
    found, number = {}, 0
    try:
        with (zipfile.Path(path, MEMBER) if path.endswith(".zip") else Path(path)).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                word, _, numbers = line.strip().removeprefix(b"\xef\xbb\xbf").partition(b" ")
                if word and numbers.count(b" ") != DIMENSIONS - 1:
                    raise ValueError(f"line {number} is not a word and {DIMENSIONS} numbers")
                if word and (wanted is None or word in wanted):
                    found[word.decode()] = np.array(numbers.split(), np.float32)
        if not number:
            raise ValueError("it is empty")
    except (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{path} is missing or damaged ({error}). Delete it and run: snakemake download"
        ) from None
    return WordVectors(list(found), np.array(list(found.values())).reshape(-1, DIMENSIONS))
