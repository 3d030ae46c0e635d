"""Fine-tuning an encoder's top layers, whatever its examples are.

Frozen layers run once per example. With `memory`, their output and every finished epoch are kept, so a
fit that was stopped carries on where it was, with the same result.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import joblib
import numpy as np
from pydantic import Field
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from tqdm import tqdm

from ekthesi.models.neural.batching import shuffled_batches, sorted_batches
from ekthesi.models.neural.epochs import train_epochs
from ekthesi.models.pretrained.estimator import Pretrained
from ekthesi.models.pretrained.frozen_layers import Precision, frozen_layers, in_batches
from ekthesi.models.pretrained.sequences import Example, encoder_inputs, stack, width
from ekthesi.models.scoring import Metric
from ekthesi.models.traits import Traits

if TYPE_CHECKING:
    from ekthesi.models.neural.encoder_network import EncoderNetwork, Inputs

CHUNK = 256  # examples whose frozen output is stored together
FORWARD_BATCH = 16
TrainedLayers = Annotated[int, Field(ge=0)] | Literal["all", "auto"]


def _timed(key: object, work: Callable[[], Any]) -> tuple[Any, float]:
    """The result of `work` and its processor time. `key` names the result in the cache."""
    start = time.process_time()
    return work(), time.process_time() - start


class FineTuned(ClassifierMixin, Pretrained, ABC):
    """A subclass says how its rows are laid out, how their tokens are pooled, and what head scores them."""

    traits = Traits(needs_dev=True, random=True, slow=True, tensorflow=True, pretrained=True)

    layers: int | str
    trained_layers: int | str
    batch_size: int
    learning_rate: float
    epochs: int
    precision: Precision
    scoring: Metric
    memory: str | Path | None
    random_state: int
    classes_: np.ndarray

    @abstractmethod
    def _lay_out(self, X: Any) -> list[Example]: ...

    @abstractmethod
    def _shares(self, batch: np.ndarray) -> np.ndarray:
        """Which tokens are averaged into each pooled vector, as booleans of (examples, vectors, sequences, tokens)."""

    @abstractmethod
    def _network_settings(self) -> dict[str, Any]:
        """`EncoderNetwork`'s pooler, outputs, head_rate and xla."""

    def resolve(self) -> Self:
        super().resolve()
        depth = self._source.layers
        self.layers_ = depth if self.layers == "all" else int(self.layers)
        if self.layers_ > depth:
            raise ValueError(f"layers is {self.layers}, but {self.checkpoint} has {depth}")
        named: dict[int | str, int] = {"all": self.layers_, "auto": math.ceil(self.layers_ / 3)}
        self.trained_layers_ = int(named.get(self.trained_layers, self.trained_layers))
        if self.trained_layers_ > self.layers_:
            raise ValueError(f"trained_layers is {self.trained_layers}, but there are {self.layers_} layers")
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        if not hasattr(self, "_network"):
            self._network = self._build()
            self._network.restore(self.weights_)
        examples = self._lay_out(X)
        scores, _ = self._remember(
            (self.key_, "scores", examples), lambda: self._scores(examples, self._states(examples)[0])
        )
        return softmax(scores, axis=1)

    def predict(self, X: Any) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(1)]

    def describe(self) -> dict[str, Any]:
        layers = {"layers": self.layers_, "trained_layers": self.trained_layers_}
        return self._checkpoint_facts() | layers | {"history": self.history_, "best_epoch": self.best_epoch_}

    def _tune(
        self, examples: list[Example], y: np.ndarray, val: list[Example], y_val: np.ndarray, pad_to: int = 0
    ) -> Self:
        """Train on class numbers. Only the weights that trained are saved; the rest stays in the checkpoint."""
        y, y_val = np.asarray(y, np.int32), np.asarray(y_val, np.int32)
        (states, seconds), (states_val, seconds_val) = self._states(examples), self._states(val)
        self.fit_seconds_ = seconds + seconds_val
        settings = self.get_params() | {"memory": None, "folder": None}
        self.key_ = joblib.hash((settings, self.revision_, examples, y, val, y_val))
        lengths = np.array([0 if pad_to else width(example) for example in examples])
        steps = math.ceil(len(examples) / self.batch_size)
        self._network = network = self._build()
        network.prepare_training(self.learning_rate, steps * self.epochs)

        def run_epoch(epoch: int) -> tuple[float, np.ndarray, dict[str, np.ndarray]]:
            loss = 0.0
            for rows in shuffled_batches(
                lengths, self.batch_size, np.random.default_rng([self.random_state, epoch])
            ):
                loss += float(network.step(self._batch(examples, states, rows, pad_to), y[rows])) * len(rows)
                progress.update()
            return loss / len(examples), self._scores(val, states_val), network.state()

        def train(epoch: int) -> tuple[float, np.ndarray]:
            (loss, scores, state), seconds = self._remember((self.key_, epoch), lambda: run_epoch(epoch))
            network.restore(state)
            progress.update(epoch * steps - progress.n)
            self.fit_seconds_ += seconds
            return loss, scores

        with tqdm(total=steps * self.epochs, desc=f"{self.checkpoint}: training", mininterval=10) as progress:
            self.history_, self.best_epoch_, self.weights_ = train_epochs(
                self.epochs, train, lambda: network.state(weights_only=True), y_val, self.scoring
            )
        network.restore(self.weights_)
        return self

    def _build(self) -> "EncoderNetwork":
        from ekthesi.models.neural.encoder_network import EncoderNetwork

        return EncoderNetwork(
            self._source,
            range(self.layers_ - self.trained_layers_, self.layers_),
            embeddings=self.trained_layers == "all",
            seed=self.random_state,
            **self._network_settings(),
        )

    def _remember(self, key: object, work: Callable[[], Any]) -> tuple[Any, float]:
        return joblib.Memory(self.memory, verbose=0).cache(_timed, ignore=["work"])(joblib.hash(key), work)

    def _states(self, examples: list[Example]) -> tuple[list[Example], float]:
        """The frozen layers' output, as (units, tokens) for each sequence, and the time that it took."""
        if self.trained_layers == "all":
            return [[sequence[:0] for sequence in example] for example in examples], 0.0
        frozen = self.layers_ - self.trained_layers_

        def frozen_pass(sequences: list[np.ndarray]) -> list[np.ndarray]:
            network = frozen_layers(self._source, (frozen,), self.precision, masked=True)
            found: dict[int, np.ndarray] = {}
            for rows, (states,) in in_batches(lambda batch: network(*encoder_inputs(batch)), sequences):
                # Beside 8-bit products, half the memory costs no accuracy.
                kept = states.astype(np.float16) if self.precision == "int8" else states
                found |= zip(rows, kept.transpose(0, 2, 1), strict=True)
            return [found[row] for row in range(len(sequences))]

        done: dict[int, Example] = {}
        total = 0.0
        chunks = sorted_batches(np.array([width(example) for example in examples]), CHUNK)
        for chunk in tqdm(chunks, desc=f"{self.checkpoint}: frozen layers", mininterval=10, delay=10):
            sequences = [sequence for row in chunk for sequence in examples[row]]
            key = (self.revision_, frozen, self.precision, sequences)
            found, seconds = self._remember(key, partial(frozen_pass, sequences))
            states = iter(found)
            done |= {row: [next(states) for _ in examples[row]] for row in chunk}
            total += seconds
        return [done[row] for row in range(len(examples))], total

    def _scores(self, examples: list[Example], states: list[Example]) -> np.ndarray:
        scores = np.zeros((len(examples), len(self.classes_)))
        for rows in sorted_batches(np.array([width(example) for example in examples]), FORWARD_BATCH):
            scores[rows] = self._network.scores(self._batch(examples, states, rows))
        return scores

    def _batch(
        self, examples: list[Example], states: list[Example], rows: np.ndarray, pad_to: int = 0
    ) -> "Inputs":
        batch, frozen = (stack([part[row] for row in rows], pad_to) for part in (examples, states))
        pooled = self._shares(batch).reshape(len(rows), -1, batch[0, :, 0].size).astype(np.float32)
        names = ("tokens", "positions", "segments", "visible")
        return dict(zip(names, encoder_inputs(np.concatenate(batch)), strict=True)) | {
            "states": np.concatenate(frozen).transpose(0, 2, 1).astype(np.float32, order="C"),
            "shares": pooled / pooled.sum(2, keepdims=True),
        }
