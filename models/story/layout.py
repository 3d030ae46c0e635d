"""Stories as the token sequences that an encoder reads.

One sequence per ending:  [CLS] story [SEP] ending [SEP]
Packed:                   [CLS] story [SEP] ending 1 [SEP] ending 2 [SEP]

Packed endings start at the same position and cannot see each other, so their order cannot matter.
"""

from collections.abc import Sequence

import numpy as np

from ekthesi.models.pretrained.checkpoint import Checkpoint
from ekthesi.models.pretrained.reader import Reader
from ekthesi.models.pretrained.sequences import MAIN, Example


class StoryLayout:
    def __init__(self, checkpoint: Checkpoint, max_length: int, packed: bool) -> None:
        self.reader = Reader(checkpoint)
        self.story_end = [self.reader.separator] * (1 if checkpoint.family == "bert" else 2)
        self.max_length = max_length
        self.packed = packed

    def __call__(self, sentences: Sequence[str]) -> Example:
        """Lay out a story's sentences, the last two being its endings, as arrays of (3, tokens)."""
        story, *both = self.reader.ids([" ".join(sentences[:-2]), *sentences[-2:]])
        endings = [(part, [*ids, self.reader.separator]) for part, ids in enumerate(both, MAIN + 1)]
        return [self._sequence(story, group) for group in ([endings] if self.packed else zip(endings))]

    def _sequence(self, story: list[int], endings: Sequence[tuple[int, list[int]]]) -> np.ndarray:
        room = self.max_length - 1 - len(self.story_end) - max(len(ids) for _, ids in endings)
        head = [self.reader.start, *story[max(len(story) - room, 0) :], *self.story_end]
        columns = [(token, position, MAIN) for position, token in enumerate(head)]
        for part, ids in endings:
            columns += [(token, position, part) for position, token in enumerate(ids, len(head))]
        return np.array(columns, np.int32).T
