"""Classifying texts with an encoder whose top layers are fine-tuned (Devlin et al., 2019).

P(class) = softmax(W h + b), where h is the mean of the tokens' last states.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from ekthesi.models.neural.epochs import class_numbers
from ekthesi.models.pretrained.checkpoint import MULTILINGUAL
from ekthesi.models.pretrained.estimator import Length
from ekthesi.models.pretrained.fine_tuning import FineTuned, TrainedLayers
from ekthesi.models.pretrained.frozen_layers import Precision
from ekthesi.models.pretrained.reader import Keep, Reader, Texts, prefix_for
from ekthesi.models.pretrained.sequences import MAIN, PART, Example
from ekthesi.models.scoring import Metric
from ekthesi.models.settings import Count, Positive


class TunedEncoder(FineTuned):
    """`layers` is how many of the checkpoint's layers are used, and the top `trained_layers` of them train.

    Of those, "auto" is a third, and "all" takes in the embeddings. The head starts from nothing, so it learns
    `head_rate` times as fast. A text of over `max_length` tokens keeps its start, its end or half of both.
    """

    traits = replace(
        FineTuned.traits,
        kind="tuned_encoder",
        input="texts",
    )

    def __init__(
        self,
        checkpoint: str = MULTILINGUAL,
        *,
        revision: str | None = None,
        folder: str | Path | None = None,
        layers: Count | Literal["all"] = "all",
        trained_layers: TrainedLayers = "auto",
        max_length: Length = 256,
        keep: Keep = "both",
        prefix: str = "auto",
        batch_size: Count = 32,
        learning_rate: Positive = 2e-4,
        head_rate: Positive = 20.0,
        epochs: Count = 4,
        precision: Precision = "int8",
        scoring: Metric = "accuracy",
        memory: str | Path | None = None,
        random_state: int = 0,
    ) -> None:
        self.checkpoint = checkpoint
        self.revision = revision
        self.folder = folder
        self.layers = layers
        self.trained_layers = trained_layers
        self.max_length = max_length
        self.keep = keep
        self.prefix = prefix
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.head_rate = head_rate
        self.epochs = epochs
        self.precision = precision
        self.scoring = scoring
        self.memory = memory
        self.random_state = random_state

    def fit(self, X: Texts, y: ArrayLike, X_val: Texts, y_val: ArrayLike) -> Self:
        self.resolve()
        self.classes_, codes, val_codes = class_numbers(y, y_val)
        sequences, self.reading_ = self._read(X)
        return self._tune(sequences, codes, self._lay_out(X_val), val_codes)

    def describe(self) -> dict[str, Any]:
        return super().describe() | self.reading_

    def _read(self, X: Texts) -> tuple[list[Example], dict[str, Any]]:
        reader = Reader(self._source, self.max_length, self.keep, prefix_for(self.checkpoint, self.prefix))
        sequences, facts = reader(X)
        return [[np.array([ids, range(len(ids)), [MAIN] * len(ids)], np.int32)] for ids in sequences], facts

    def _lay_out(self, X: Texts) -> list[Example]:
        return self._read(X)[0]

    def _shares(self, batch: np.ndarray) -> np.ndarray:
        return batch[:, None, :, PART] == MAIN

    def _network_settings(self) -> dict[str, Any]:
        return {"pooler": False, "outputs": len(self.classes_), "head_rate": self.head_rate, "xla": False}
