"""Stories as the token sequences that an encoder reads.

One sequence per ending:  [CLS] story [SEP] ending [SEP]
Packed:                   [CLS] story [SEP] ending 1 [SEP] ending 2 [SEP]

Packed endings start at the same position and cannot see each other, so their order cannot matter.
"""

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from ekthesi.models.pretrained.checkpoint import Checkpoint

TOKEN, POSITION, PART = range(3)
PADDING, STORY = 0, 1  # the endings are parts 2 and 3


class StoryLayout:
    def __init__(self, checkpoint: Checkpoint, max_length: int, packed: bool) -> None:
        self.tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json")).compile()
        self.start, self.separator = self.tokenizer.encode("", padding=None).ids
        self.story_end = [self.separator] * (2 if checkpoint.family == "roberta" else 1)
        self.max_length = max_length
        self.packed = packed

    def ids(self, text: str) -> list[int]:
        # A literal "[SEP]" in a story is text, not a separator.
        return self.tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        ).ids

    def __call__(self, sentences: Sequence[str]) -> list[np.ndarray]:
        """Lay out a story's sentences, the last two being its endings, as arrays of (3, tokens)."""
        story = self.ids(" ".join(sentences[:-2]))
        endings = [(part, [*self.ids(text), self.separator]) for part, text in enumerate(sentences[-2:], 2)]
        return [self._sequence(story, group) for group in ([endings] if self.packed else zip(endings))]

    def _sequence(self, story: list[int], endings: Sequence[tuple[int, list[int]]]) -> np.ndarray:
        room = self.max_length - 1 - len(self.story_end) - max(len(ids) for _, ids in endings)
        head = [self.start, *story[max(len(story) - room, 0) :], *self.story_end]
        columns = [(token, position, STORY) for position, token in enumerate(head)]
        for part, ids in endings:
            columns += [(token, position, part) for position, token in enumerate(ids, len(head))]
        return np.array(columns, np.int32).T


def width(story: list[np.ndarray]) -> int:
    return max(sequence.shape[1] for sequence in story)


def stack(stories: Sequence[list[np.ndarray]], at_least: int = 0) -> np.ndarray:
    """Pad laid-out stories into one array of (stories, sequences, 3, tokens)."""
    batch = np.zeros((len(stories), len(stories[0]), 3, max(at_least, *map(width, stories))), np.int32)
    for i, story in enumerate(stories):
        for j, sequence in enumerate(story):
            batch[i, j, :, : sequence.shape[1]] = sequence
    return batch
