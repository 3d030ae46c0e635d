"""Choosing a story's ending with a fine-tuned BERT (Devlin et al., 2019) or RoBERTa (Liu et al., 2019).

The encoder gives each ending a score s, and P(ending i) = exp(s_i) / (exp(s_1) + exp(s_2)).
Frozen layers run once per story. With `memory`, their output and every finished epoch are kept, so a
fit that was stopped carries on where it was, with the same result.
"""

import math
import time
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import joblib
import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils._param_validation import Interval, StrOptions
from tqdm import tqdm

from ekthesi.models.neural.batching import shuffled_batches, sorted_batches
from ekthesi.models.pretrained.checkpoint import fetch
from ekthesi.models.story.layout import POSITION, StoryLayout, stack, width

CHUNK = 256  # stories whose frozen output is stored together
FORWARD_BATCH = 16
Laid = list[list[np.ndarray]]


def _timed(key: object, work: Callable[[], Any]) -> tuple[Any, float]:
    """The result of `work` and its processor time. `key` names the result in the cache."""
    start = time.process_time()
    return work(), time.process_time() - start


class EncoderChooser(ClassifierMixin, BaseEstimator):
    """X holds a row of sentences per story, the two endings last; y is 0 or 1, the right ending."""

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "checkpoint": [str],
        "revision": [str, None],
        "layers": [Interval(Integral, 1, None, closed="left"), StrOptions({"all"})],
        "trained_layers": [Interval(Integral, 0, None, closed="left"), StrOptions({"all"})],
        "packed": ["boolean"],
        "pooling": [StrOptions({"ending", "first"})],
        "max_length": [Interval(Integral, 8, 512, closed="both")],
        "bucketed": ["boolean"],
        "batch_size": [Interval(Integral, 1, None, closed="left")],
        "learning_rate": [Interval(Real, 0, None, closed="neither")],
        "epochs": [Interval(Integral, 1, None, closed="left")],
        "xla": ["boolean"],
        "random_state": [Integral],
    }

    def __init__(
        self,
        checkpoint: str = "google-bert/bert-base-uncased",
        *,
        revision: str | None = None,
        layers: int | str = "all",
        trained_layers: int | str = 4,
        packed: bool = True,
        pooling: str = "ending",
        max_length: int = 80,
        bucketed: bool = True,
        batch_size: int = 16,
        learning_rate: float = 1e-4,
        epochs: int = 3,
        xla: bool = False,
        memory: str | None = None,
        random_state: int = 0,
    ) -> None:
        self.checkpoint = checkpoint
        self.revision = revision
        self.layers = layers
        self.trained_layers = trained_layers
        self.packed = packed
        self.pooling = pooling
        self.max_length = max_length
        self.bucketed = bucketed
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.xla = xla
        self.memory = memory
        self.random_state = random_state

    def resolve(self) -> Self:
        """Fetch the checkpoint and check the settings against it, without loading TensorFlow."""
        self._validate_params()
        if self.packed and self.pooling == "first":
            raise ValueError("packed endings share their first token, so pooling must be 'ending'")
        self._source = fetch(self.checkpoint, getattr(self, "revision_", self.revision))
        self.revision_: str = self._source.revision
        self.layers_ = self._source.layers if self.layers == "all" else int(self.layers)
        if self.layers_ > self._source.layers:
            raise ValueError(f"layers is {self.layers}, but {self.checkpoint} has {self._source.layers}")
        self._frozen = None if self.trained_layers == "all" else self.layers_ - int(self.trained_layers)
        if (self._frozen or 0) < 0:
            raise ValueError(f"trained_layers is {self.trained_layers}, but there are {self.layers_} layers")
        self._layout = StoryLayout(self._source, self.max_length, self.packed)
        return self

    def fit(self, X: np.ndarray, y: np.ndarray, X_val: np.ndarray, y_val: np.ndarray) -> Self:
        self._load()
        self.classes_ = np.arange(2)
        right, right_val = np.asarray(y, np.int32), np.asarray(y_val, np.int32)
        stories, val = self._lay_out(X), self._lay_out(X_val)
        (hidden, seconds), (hidden_val, seconds_val) = self._hidden(stories), self._hidden(val)
        self.fit_seconds_ = seconds + seconds_val
        settings = self.get_params() | {"memory": None}
        self._key = joblib.hash((settings, self.revision_, stories, right, val, right_val))
        lengths = np.array([width(story) if self.bucketed else 0 for story in stories])
        steps = math.ceil(len(stories) / self.batch_size)
        self._network.prepare_training(self.learning_rate, steps * self.epochs)

        def run_epoch() -> tuple[dict[str, float], list[np.ndarray]]:
            loss = 0.0
            rng = np.random.default_rng([self.random_state, epoch])
            for rows in shuffled_batches(lengths, self.batch_size, rng):
                inputs = self._batch(stories, hidden, rows, 0 if self.bucketed else self.max_length)
                loss += float(self._network.step(*inputs, right[rows])) * len(rows)
                progress.update()
            log_p = log_softmax(self._scores(val, hidden_val), axis=1)
            record = {
                "epoch": epoch,
                "loss": loss / len(stories),
                "val_loss": float(-log_p[np.arange(len(val)), right_val].mean()),
                "val_accuracy": float((log_p.argmax(1) == right_val).mean()),
            }
            return record, self._network.state()

        self.history_: list[dict[str, float]] = []
        best = (-math.inf, -math.inf)
        with tqdm(total=steps * self.epochs, desc=f"{self.checkpoint}: training", mininterval=10) as progress:
            for epoch in range(1, self.epochs + 1):
                (record, state), seconds = self._remember((self._key, epoch), run_epoch)
                self._network.restore(state)
                progress.update(epoch * steps - progress.n)
                self.fit_seconds_ += seconds
                self.history_.append(record)
                if (merit := (record["val_accuracy"], -record["val_loss"])) > best:
                    best, self.best_epoch_ = merit, epoch
                    self.weights_ = self._network.state(weights_only=True)
        self._network.restore(self.weights_, weights_only=True)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if not hasattr(self, "_network"):
            self._load()
            self._network.restore(self.weights_, weights_only=True)
        stories = self._lay_out(X)
        scores, _ = self._remember(
            (self._key, "scores", stories), lambda: self._scores(stories, self._hidden(stories)[0])
        )
        return softmax(scores, axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(1)

    def input_of(self, sentences: np.ndarray) -> list[list[tuple[str, int, int]]]:
        """A story as the encoder reads it: each sequence's tokens, with their position and part."""
        spell = self._layout.tokenizer.id_to_token
        return [
            [(spell(token) or "", position, part) for token, position, part in sequence.T.tolist()]
            for sequence in self._layout(list(sentences))
        ]

    def __getstate__(self) -> dict[str, Any]:
        # Only the weights that trained are saved; the rest comes from the checkpoint again.
        loaded = ("_network", "_layout", "_source")
        return {k: v for k, v in super().__getstate__().items() if k not in loaded} | {"memory": None}

    def _load(self) -> None:
        from ekthesi.models.neural.encoder_network import EncoderNetwork

        self.resolve()
        self._network = EncoderNetwork(
            self._source, self.layers_, self._frozen, self.pooling, self.xla, self.random_state
        )

    def _remember(self, key: object, work: Callable[[], Any]) -> tuple[Any, float]:
        return joblib.Memory(self.memory, verbose=0).cache(_timed, ignore=["work"])(joblib.hash(key), work)

    def _lay_out(self, X: np.ndarray) -> Laid:
        stories = [self._layout(list(sentences)) for sentences in X]
        limit = self._network.backbone.max_sequence_length
        if any(sequence[POSITION].max() >= limit for story in stories for sequence in story):
            raise ValueError(f"an ending is longer than the {limit} tokens that {self.checkpoint} can read")
        return stories

    def _hidden(self, stories: Laid) -> tuple[list[np.ndarray], float]:
        """The frozen layers' output for each story, as (sequences, tokens, units), and the time it took."""
        lengths = np.array([width(story) for story in stories])

        def frozen_pass() -> dict[int, np.ndarray]:
            found: dict[int, np.ndarray] = {}
            for batch in sorted_batches(lengths[chunk], FORWARD_BATCH):
                output = self._network.frozen_pass(stack([stories[i] for i in chunk[batch]])).numpy()
                found |= {i: x[:, : lengths[i]].copy() for i, x in zip(chunk[batch], output, strict=True)}
            return found

        hidden: dict[int, np.ndarray] = {}
        total = 0.0
        chunks = sorted_batches(lengths, CHUNK)
        for chunk in tqdm(chunks, desc=f"{self.checkpoint}: frozen layers", mininterval=10, delay=10):
            key = (self.revision_, self._frozen, chunk, [stories[i] for i in chunk])
            found, seconds = self._remember(key, frozen_pass)
            hidden |= found
            total += seconds
        return [hidden[i] for i in range(len(stories))], total

    def _scores(self, stories: Laid, hidden: list[np.ndarray]) -> np.ndarray:
        scores = np.zeros((len(stories), 2))
        for rows in sorted_batches(np.array([width(story) for story in stories]), FORWARD_BATCH):
            scores[rows] = self._network.scores(*self._batch(stories, hidden, rows))
        return scores

    @staticmethod
    def _batch(
        stories: Laid, hidden: list[np.ndarray], rows: np.ndarray, at_least: int = 0
    ) -> tuple[np.ndarray, np.ndarray]:
        batch = stack([stories[i] for i in rows], at_least)
        padded = [
            np.pad(hidden[i], [(0, 0), (0, batch.shape[-1] - hidden[i].shape[1]), (0, 0)]) for i in rows
        ]
        return batch, np.stack(padded)
