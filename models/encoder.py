"""Choosing a story's ending with a fine-tuned BERT (Devlin et al., 2019) or RoBERTa (Liu et al., 2019).

The encoder gives each ending a score s, and P(ending i) = exp(s_i) / (exp(s_1) + exp(s_2)).
Frozen layers run once per story. With `memory`, their output and every finished epoch are kept, so a
fit that was stopped carries on where it was, with the same result.
"""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import joblib
import numpy as np
from pydantic import Field
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from tqdm import tqdm

from ekthesi.models.neural.batching import shuffled_batches, sorted_batches
from ekthesi.models.neural.epochs import train_epochs
from ekthesi.models.pretrained.estimator import Pretrained
from ekthesi.models.scoring import Metric
from ekthesi.models.settings import Count, Positive
from ekthesi.models.story.layout import POSITION, StoryLayout, stack, width
from ekthesi.models.traits import Traits

CHUNK = 256  # stories whose frozen output is stored together
FORWARD_BATCH = 16
Laid = list[list[np.ndarray]]


def _timed(key: object, work: Callable[[], Any]) -> tuple[Any, float]:
    """The result of `work` and its processor time. `key` names the result in the cache."""
    start = time.process_time()
    return work(), time.process_time() - start


class EncoderChooser(ClassifierMixin, Pretrained):
    """X holds a row of sentences per story, the two endings last; y is 0 or 1, the right ending."""

    traits = Traits(
        kind="encoder_chooser",
        input="sentences",
        needs_dev=True,
        random=True,
        slow=True,
        tensorflow=True,
        pretrained=True,
        options=("variants",),
    )

    def __init__(
        self,
        checkpoint: str = "google-bert/bert-base-uncased",
        *,
        revision: str | None = None,
        folder: str | Path | None = None,
        layers: Count | Literal["all"] = "all",
        trained_layers: Annotated[int, Field(ge=0)] | Literal["all"] = 4,
        packed: bool = True,
        pooling: Literal["ending", "first"] = "ending",
        max_length: Annotated[int, Field(ge=8, le=512)] = 80,
        bucketed: bool = True,
        batch_size: Count = 16,
        learning_rate: Positive = 1e-4,
        epochs: Count = 3,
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
        self.packed = packed
        self.pooling = pooling
        self.max_length = max_length
        self.bucketed = bucketed
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.scoring = scoring
        self.xla = xla
        self.memory = memory
        self.random_state = random_state

    def resolve(self) -> Self:
        super().resolve()
        if self.packed and self.pooling == "first":
            raise ValueError("packed endings share their first token, so pooling must be 'ending'")
        self.layers_ = self._source.layers if self.layers == "all" else int(self.layers)
        if self.layers_ > self._source.layers:
            raise ValueError(f"layers is {self.layers}, but {self.checkpoint} has {self._source.layers}")
        if (self._frozen or 0) < 0:
            raise ValueError(f"trained_layers is {self.trained_layers}, but there are {self.layers_} layers")
        return self

    def fit(self, X: np.ndarray, y: np.ndarray, X_val: np.ndarray, y_val: np.ndarray) -> Self:
        self.resolve()._load()
        self.classes_, self.example_ = np.arange(2), self.input_of(X_val[0])
        right, right_val = np.asarray(y, np.int32), np.asarray(y_val, np.int32)
        stories, val = self._lay_out(X), self._lay_out(X_val)
        (hidden, seconds), (hidden_val, seconds_val) = self._hidden(stories), self._hidden(val)
        self.fit_seconds_ = seconds + seconds_val
        settings = self.get_params() | {"memory": None, "folder": None}
        self.key_ = joblib.hash((settings, self.revision_, stories, right, val, right_val))
        lengths = np.array([width(story) if self.bucketed else 0 for story in stories])
        steps = math.ceil(len(stories) / self.batch_size)
        self._network.prepare_training(self.learning_rate, steps * self.epochs)

        def run_epoch(epoch: int) -> tuple[float, np.ndarray, list[np.ndarray]]:
            loss = 0.0
            rng = np.random.default_rng([self.random_state, epoch])
            for rows in shuffled_batches(lengths, self.batch_size, rng):
                inputs = self._batch(stories, hidden, rows, 0 if self.bucketed else self.max_length)
                loss += float(self._network.step(*inputs, right[rows])) * len(rows)
                progress.update()
            return loss / len(stories), self._scores(val, hidden_val), self._network.state()

        def train(epoch: int) -> tuple[float, np.ndarray]:
            (loss, scores, state), seconds = self._remember((self.key_, epoch), lambda: run_epoch(epoch))
            self._network.restore(state)
            progress.update(epoch * steps - progress.n)
            self.fit_seconds_ += seconds
            return loss, scores

        with tqdm(total=steps * self.epochs, desc=f"{self.checkpoint}: training", mininterval=10) as progress:
            self.history_, self.best_epoch_, self.weights_ = train_epochs(
                self.epochs, train, lambda: self._network.state(weights_only=True), right_val, self.scoring
            )
        self._network.restore(self.weights_, weights_only=True)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if not hasattr(self, "_network"):
            self._load()
            self._network.restore(self.weights_, weights_only=True)
        stories = self._lay_out(X)
        scores, _ = self._remember(
            (self.key_, "scores", stories), lambda: self._scores(stories, self._hidden(stories)[0])
        )
        return softmax(scores, axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(1)

    def input_of(self, sentences: np.ndarray) -> list[list[tuple[str, int, int]]]:
        """A story as the encoder reads it: each sequence's tokens, with their position and part."""
        layout = StoryLayout(self._source, self.max_length, self.packed)
        spell = layout.tokenizer.id_to_token
        return [
            [(spell(token) or "", position, part) for token, position, part in sequence.T.tolist()]
            for sequence in layout(list(sentences))
        ]

    def describe(self) -> dict[str, Any]:
        facts = {"history": self.history_, "best_epoch": self.best_epoch_, "layers": self.layers_}
        return self._checkpoint_facts() | facts | {"input": self.example_}

    @property
    def _frozen(self) -> int | None:
        return None if self.trained_layers == "all" else self.layers_ - self.trained_layers

    def _load(self) -> None:
        from ekthesi.models.neural.encoder_network import EncoderNetwork

        self._layout = StoryLayout(self._source, self.max_length, self.packed)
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
