"""Choosing a story's ending with a fine-tuned BERT (Devlin et al., 2019) or RoBERTa (Liu et al., 2019).

The encoder gives each ending a score s, and P(ending i) = exp(s_i) / (exp(s_1) + exp(s_2)).
"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field

from ekthesi.models.pretrained.fine_tuning import FineTuned, TrainedLayers
from ekthesi.models.pretrained.frozen_layers import Precision
from ekthesi.models.pretrained.sequences import MAIN, PART, POSITION, Example
from ekthesi.models.scoring import Metric
from ekthesi.models.settings import Count, Positive
from ekthesi.models.story.layout import StoryLayout


class EncoderChooser(FineTuned):
    """X holds a row of sentences per story, the two endings last; y is 0 or 1, the right ending.

    With `use_story` false it reads only the endings, and so measures how much they give away.
    """

    traits = replace(
        FineTuned.traits,
        kind="encoder_chooser",
        input="sentences",
        options=("variants",),
    )

    def __init__(
        self,
        checkpoint: str = "google-bert/bert-base-uncased",
        *,
        revision: str | None = None,
        folder: str | Path | None = None,
        layers: Count | Literal["all"] = "all",
        trained_layers: TrainedLayers = 4,
        use_story: bool = True,
        packed: bool = True,
        pooling: Literal["ending", "first"] = "ending",
        max_length: Annotated[int, Field(ge=8, le=512)] = 80,
        bucketed: bool = True,
        batch_size: Count = 16,
        learning_rate: Positive = 1e-4,
        epochs: Count = 3,
        precision: Precision = "int8",
        scoring: Metric = "accuracy",
        xla: bool = False,
        memory: str | Path | None = None,
        random_state: int = 0,
    ) -> None:
        self.checkpoint = checkpoint
        self.revision = revision
        self.folder = folder
        self.layers = layers
        self.trained_layers = trained_layers
        self.use_story = use_story
        self.packed = packed
        self.pooling = pooling
        self.max_length = max_length
        self.bucketed = bucketed
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.precision = precision
        self.scoring = scoring
        self.xla = xla
        self.memory = memory
        self.random_state = random_state

    def resolve(self) -> Self:
        if self.packed and self.pooling == "first":
            raise ValueError("packed endings share their first token, so pooling must be 'ending'")
        return super().resolve()

    def fit(self, X: np.ndarray, y: np.ndarray, X_val: np.ndarray, y_val: np.ndarray) -> Self:
        self.resolve()
        self.classes_, self.example_ = np.arange(2), self.input_of(X_val[0])
        pad_to = 0 if self.bucketed else self.max_length
        return self._tune(self._lay_out(X), y, self._lay_out(X_val), y_val, pad_to)

    def input_of(self, sentences: np.ndarray) -> list[list[tuple[str, int, int]]]:
        """A story as the encoder reads it: each sequence's tokens, with their position and part."""
        layout = StoryLayout(self._source, self.max_length, self.packed)
        spell = layout.reader.tokenizer.id_to_token
        return [
            [(spell(token) or "", position, part) for token, position, part in sequence.T.tolist()]
            for sequence in layout(self._seen(sentences))
        ]

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"input": self.example_}

    def _seen(self, sentences: np.ndarray) -> list[str]:
        return list(sentences if self.use_story else sentences[-2:])

    def _lay_out(self, X: np.ndarray) -> list[Example]:
        layout, limit = StoryLayout(self._source, self.max_length, self.packed), self._source.max_length
        stories = [layout(self._seen(sentences)) for sentences in X]
        if any(sequence[POSITION].max() >= limit for story in stories for sequence in story):
            raise ValueError(f"an ending is longer than the {limit} tokens that {self.checkpoint} can read")
        return stories

    def _shares(self, batch: np.ndarray) -> np.ndarray:
        endings = batch[:, None, :, PART] == MAIN + np.arange(1, 3)[:, None, None]
        if self.pooling == "first":  # of the sequence that holds the ending
            return endings.any(3, keepdims=True) & (np.arange(batch.shape[3]) == 0)
        return endings

    def _network_settings(self) -> dict[str, Any]:
        # Only BERT's pooler was pretrained.
        pooler = self.pooling == "first" and self._source.family == "bert"
        return {"pooler": pooler, "outputs": 1, "head_rate": 1.0, "xla": self.xla}
