"""A linear model on the vectors of a pretrained encoder, which does not train.

A text's vector is the mean of its tokens' states (Reimers & Gurevych, 2019) at each of a few layers, joined.
"""

import math
import time
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from ekthesi.models.base import ClassWeight
from ekthesi.models.linear import LinearHead
from ekthesi.models.pretrained.checkpoint import MULTILINGUAL, Checkpoint, locate
from ekthesi.models.pretrained.embedding import embed
from ekthesi.models.pretrained.estimator import Length, Pretrained
from ekthesi.models.pretrained.frozen_layers import Precision
from ekthesi.models.pretrained.reader import Keep, Reader, Texts, prefix_for
from ekthesi.models.settings import Auto, Count, NonNegative, Positive
from ekthesi.models.traits import Traits

SAMPLE = 1000  # texts whose tokens are counted for an estimate
PRODUCTS_PER_SECOND = {"int8": 5e11, "float32": 2e11}  # on two ordinary cores


class FrozenEncoder(Pretrained, LinearHead):
    """`embed` turns texts into the vectors that `fit` and the predictions take. It needs no fitting.

    `layers` are those whose states are joined; "auto" takes the layers at each third of the depth.
    A text of over `max_length` tokens keeps its start, its end or half of both. With `memory`, a folder,
    vectors are kept as they are made.
    """

    traits = Traits(
        kind="frozen_encoder",
        citations=(
            "Reimers & Gurevych (2019). Sentence-BERT: Sentence Embeddings using Siamese BERT-Networks. EMNLP.",
        ),
        input="embeddings",
        pretrained=True,
        multilabel=True,
        margins=True,
    )

    def __init__(
        self,
        checkpoint: str = MULTILINGUAL,
        *,
        revision: str | None = None,
        folder: str | Path | None = None,
        layers: Annotated[list[Count], Field(min_length=1)] | Auto = "auto",
        max_length: Length = 256,
        keep: Keep = "both",
        prefix: str = "auto",
        precision: Precision = "int8",
        C: Positive = 10.0,
        class_weight: ClassWeight = None,
        neighbours: NonNegative = 0.0,
        memory: str | Path | None = None,
    ) -> None:
        super().__init__(C, class_weight, neighbours)
        self.checkpoint = checkpoint
        self.revision = revision
        self.folder = folder
        self.layers = layers
        self.max_length = max_length
        self.keep = keep
        self.prefix = prefix
        self.precision = precision
        self.memory = memory

    def resolve(self) -> Self:
        super().resolve()
        if max(self._layers(self._source)) > self._source.layers:
            raise ValueError(f"layers is {self.layers}, but {self.checkpoint} has {self._source.layers}")
        return self

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.resolve()  # a saved model must know where its checkpoint is
        return super().fit(X, y)

    def embed(self, texts: Texts) -> np.ndarray:
        """The vectors, as float32 (texts, units). Each depends on its own text alone."""
        start = time.process_time()
        source = self._source if hasattr(self, "folder_") else self.resolve()._source
        reader, layers = self._reader(source), self._layers(source)
        sequences, facts = reader(texts)
        vectors, spent = embed(source, sequences, layers, self.precision, self.memory)
        seconds = spent + time.process_time() - start
        self._embedded = facts | {"layers": list(layers), "units": vectors.shape[1], "seconds": seconds}
        return vectors

    def embedding_facts(self) -> dict[str, Any]:
        """About the last call of `embed`. Its seconds include those once spent on the stored vectors."""
        return self._checkpoint_facts() | self._embedded

    def seconds_to_embed(self, texts: Texts) -> float:
        """An estimate for two cores, from counts alone. It does not download the weights."""
        folder = self.folder or locate(self.checkpoint, self.revision, ("config.json", "tokenizer.json"))
        source = Checkpoint(Path(folder), revision="")
        sample, _ = self._reader(source)(texts[:: len(texts) // SAMPLE + 1])
        T, D = np.array([len(tokens) for tokens in sample], float), source.config["hidden_size"]
        # Per token and layer: the weights, then attention and the work on each unit, at their cost in products.
        products = D * (4 * D + 2 * source.config["intermediate_size"]) + D * (12 * T + 8000)
        total = max(self._layers(source)) * (T @ products) * len(texts) / max(len(sample), 1)
        return float(total / PRODUCTS_PER_SECOND[self.precision])

    def _emphasis(self, units: int) -> np.ndarray:
        """Each layer counts by its depth, as the later ones hold more of the meaning."""
        depths = np.repeat(self._layers(self._source), self._source.config["hidden_size"])
        if units != len(depths):
            raise ValueError(f"X has {units} columns, but these settings embed a text in {len(depths)}")
        return depths

    def _reader(self, source: Checkpoint) -> Reader:
        return Reader(source, self.max_length, self.keep, prefix_for(self.checkpoint, self.prefix))

    def _layers(self, source: Checkpoint) -> tuple[int, ...]:
        thirds = [math.ceil(source.layers * third / 3) for third in (1, 2, 3)]
        return tuple(sorted(set(thirds if self.layers == "auto" else self.layers)))
