"""A report gets handed on. Unless it may quote, it shows no row, no id and no rare word; and never a path."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ekthesi.models.text.spelling import fold
from ekthesi.models.text.tokens import Tokens

FEWEST_TEXTS = 5
LONGEST_WORD = 24  # characters
QUOTING = {
    "tables": {
        "mistakes",
        "worked_example",
        "feature_disagreements",
        "disagreements_size",
        "disagreements_kind",
    },
    "facts": {"input", "example"},
}


def common_in(tokens: Tokens, copies: np.ndarray) -> Callable[[str], bool]:
    """A test of whether a word or n-gram is in enough different texts. Copies of a text count once."""
    number = {word: i for i, word in enumerate(tokens.words)}
    starts, texts = tokens.occurs.indptr, tokens.occurs.indices

    @cache
    def is_common(phrase: str) -> bool:
        ids = [number.get(fold(word), -1) for word in phrase.split(" ")]
        if -1 in ids:
            return False
        rarest = min(ids, key=lambda i: starts[i + 1] - starts[i])
        seen = set()
        for text in texts[starts[rarest] : starts[rarest + 1]]:
            own = np.asarray(tokens.ids[tokens.offsets[text] : tokens.offsets[text + 1]])
            if any(own[i : i + len(ids)].tolist() == ids for i in np.flatnonzero(own == ids[0])):
                seen.add(copies[text])
                if len(seen) == FEWEST_TEXTS:
                    return True
        return False

    return is_common


def cut(phrase: str) -> str:
    return " ".join(w if len(w) <= LONGEST_WORD else f"{w[: LONGEST_WORD - 1]}…" for w in phrase.split(" "))


def first_shown(phrases: Iterable[str], allowed: Callable[[str], bool], count: int) -> list[str]:
    return list(islice((phrase for phrase in phrases if phrase.strip() and allowed(phrase)), count))


def without_paths(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_paths(part) for key, part in value.items() if key not in ("folder", "memory")}
    if isinstance(value, list):
        return [without_paths(part) for part in value]
    return (
        Path(value).name if isinstance(value, str) and value.startswith(("/", "~/", "./", "../")) else value
    )
