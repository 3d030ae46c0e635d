"""Texts as the tokens that an encoder reads, with long ones cut."""

import re
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from tokenizers import CompiledTokenizer, Tokenizer

from ekthesi.models.pretrained.checkpoint import Checkpoint

Keep = Literal["start", "end", "both"]
Texts = Sequence[str] | np.ndarray
BLOCK = 4096  # texts tokenised together


def prefix_for(checkpoint: str, prefix: str) -> str:
    """E5 models (Wang et al., 2022) were trained with a prefix, and their authors ask for this one."""
    if prefix != "auto":
        return prefix
    return "query: " if re.search(r"(^|[-_/])e5([-_/]|$)", checkpoint.lower()) else ""


def tokenizer_in(folder: Path) -> Future[CompiledTokenizer]:
    """A multilingual vocabulary takes a second to compile. Whoever asks early gets that done in the background."""
    file = folder / "tokenizer.json"
    return _compile(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _compile(file: Path, modified: int) -> Future[CompiledTokenizer]:
    return ThreadPoolExecutor(1).submit(lambda: Tokenizer.from_file(str(file)).compile())


class Reader:
    """`max_length` counts the special tokens and the prefix, which every text keeps."""

    def __init__(
        self, checkpoint: Checkpoint, max_length: int = 512, keep: Keep = "start", prefix: str = ""
    ) -> None:
        self.tokenizer = tokenizer_in(checkpoint.folder).result()
        self.start, self.separator = self.tokenizer.encode("", padding=None).ids
        self.max_length, self.keep, self.prefix = min(max_length, checkpoint.max_length), keep, prefix

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        # A literal "[SEP]" in a text is text, not a separator.
        encodings = self.tokenizer.encode_batch(
            texts, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        )
        return [encoding.ids for encoding in encodings]

    def __call__(self, texts: Texts) -> tuple[list[np.ndarray], dict[str, Any]]:
        """Each text's tokens, and how they were read, for the report."""
        room, fixed = self.max_length - 2, len(self.ids([self.prefix.rstrip()])[0])
        if fixed >= room:
            raise ValueError(f"the prefix leaves no room for a text in {self.max_length} tokens")
        head = {"start": room, "end": fixed, "both": (fixed + room) // 2}[self.keep]
        sequences, cut = [], 0
        for start in range(0, len(texts), BLOCK):
            for ids in self.ids([self.prefix + text for text in texts[start : start + BLOCK]]):
                if len(ids) > room:
                    del ids[head : head + len(ids) - room]
                    cut += 1
                sequences.append(np.array([self.start, *ids, self.separator], np.int32))
        counts = {"texts": len(texts), "cut": cut, "tokens": sum(map(len, sequences))}
        return sequences, counts | {"max_length": self.max_length, "keep": self.keep, "prefix": self.prefix}
