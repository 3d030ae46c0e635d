"""A stacked bidirectional GRU (Cho et al., 2014) over word embeddings.

z = σ(W_z x + U_z h),  r = σ(W_r x + U_r h),  c = tanh(W_c x + r ∘ U_c h),  h′ = z ∘ h + (1 − z) ∘ c
"""

import math
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import train_test_split
from sklearn.utils.validation import check_is_fitted
from tqdm import tqdm

from ekthesi.models.neural.batching import shuffled_batches, sorted_batches
from ekthesi.models.neural.epochs import class_numbers, train_epochs
from ekthesi.models.scoring import Metric
from ekthesi.models.settings import Auto, Count, NonNegative, Positive, Rate, check_settings
from ekthesi.models.traits import Traits

if TYPE_CHECKING:
    from ekthesi.models.neural.gru_network import Runner

FORWARD_BATCH, FORWARD_STEP = 256, 64  # each new size of batch is compiled, so there are only a few
MIN_STEPS = 300  # what "auto" settings ensure, however few the texts
MIN_ROWS, KEPT_RUNNERS = 1024, 4
Texts = Sequence[ArrayLike]
_runners: dict[str, "Runner"] = {}


class BiGRU_RNN(ClassifierMixin, BaseEstimator):
    """X holds a sequence of word numbers per text. Words count from 1, and 0 is padding, wherever it is.

    `word_dropout` is the share of words left out of each training text, anew in each epoch.
    `embedding_rate` multiplies the embedding's learning rate; below 1, pretrained vectors last longer.
    """

    traits = Traits(
        kind="bigru",
        citations=(
            "Cho et al. (2014). Learning Phrase Representations using RNN Encoder–Decoder for Statistical Machine "
            "Translation. EMNLP.",
        ),
        input="sequences",
        needs_dev=True,
        random=True,
        tensorflow=True,
        options=("vectors",),
    )

    def __init__(
        self,
        *,
        word_dropout: Rate = 0.0,
        embedding_size: Count = 64,
        embedding_rate: NonNegative = 1.0,
        embedding_dropout: Rate = 0.25,
        layers: Count = 2,
        units: Count = 64,
        gru_dropout: Rate = 0.2,
        pooling: Literal["last", "max"] = "last",
        output_dropout: Rate = 0.5,
        max_length: Count = 245,
        epochs: Count | Auto = 3,
        batch_size: Count | Auto = "auto",
        learning_rate: Positive = 0.003,
        scoring: Metric = "accuracy",
        random_state: int = 0,
    ) -> None:
        self.word_dropout = word_dropout
        self.embedding_size = embedding_size
        self.embedding_rate = embedding_rate
        self.embedding_dropout = embedding_dropout
        self.layers = layers
        self.units = units
        self.gru_dropout = gru_dropout
        self.pooling = pooling
        self.output_dropout = output_dropout
        self.max_length = max_length
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.scoring = scoring
        self.random_state = random_state

    def create_bi_GRU_RNN(self, words: int, classes: int) -> Any:
        """A new, untrained Keras model from word numbers (texts, steps) to logits."""
        import keras

        from ekthesi.models.neural.gru_network import BidirectionalGRU

        keras.utils.set_random_seed(self.random_state)
        batch = keras.Input((None,), dtype="int32")
        ids = keras.ops.transpose(batch)
        x = keras.layers.Embedding(words + 1, self.embedding_size, name="embedding")(ids)
        x = keras.layers.Dropout(self.embedding_dropout)(x)
        for layer in range(1, self.layers + 1):
            x = BidirectionalGRU(
                self.units, self.gru_dropout, self.pooling if layer == self.layers else None
            )(x, ids)
        x = keras.layers.Dropout(self.output_dropout)(x)
        return keras.Model(batch, keras.layers.Dense(classes)(x))

    def fit(
        self,
        X: Texts,
        y: ArrayLike,
        X_val: Texts | None = None,
        y_val: ArrayLike | None = None,
        vectors: np.ndarray | None = None,
    ) -> Self:
        """`vectors` starts the embedding: a row per word from word 1, all zeros for a word without one."""
        check_settings(self)
        if X_val is None or y_val is None:
            X, X_val, y, y_val = train_test_split(list(X), y, test_size=0.2, random_state=self.random_state)
        self.n_words_ = max(int(np.max(text, initial=1)) for text in X) if vectors is None else len(vectors)
        texts, val = self._known(X), self._known(X_val)
        self.classes_, codes, val_codes = class_numbers(y, y_val)
        self.batch_size_ = (
            min(max(len(texts) // 64, 16), 128) if self.batch_size == "auto" else int(self.batch_size)
        )
        steps = math.ceil(len(texts) / self.batch_size_)
        self.epochs_ = max(math.ceil(MIN_STEPS / steps), 3) if self.epochs == "auto" else int(self.epochs)

        network = self.create_bi_GRU_RNN(self.n_words_, len(self.classes_))
        if vectors is not None:
            self._start_from(vectors, network.get_layer("embedding").embeddings)
        runner = self._runner()
        runner.load([variable.numpy() for variable in network.variables], seeds=True)
        runner.prepare_training(steps * self.epochs_)
        rng = np.random.default_rng(self.random_state)

        def train(epoch: int) -> tuple[float, np.ndarray]:
            loss = 0.0
            shown = [text[rng.random(len(text)) >= self.word_dropout] for text in texts]
            for rows in shuffled_batches(np.array([len(text) for text in shown]), self.batch_size_, rng):
                loss += float(runner.step(_pad(shown, rows), codes[rows])) * len(rows)
                bar.update()
            return loss / len(texts), self._logits(runner, val)

        def weights() -> list[np.ndarray]:
            table, *others = runner.network.get_weights()
            return [table[: self.n_words_ + 1], *others]

        title = f"biGRU, {len(texts)} texts"
        with tqdm(total=steps * self.epochs_, desc=title, mininterval=10, delay=10) as bar:
            self.history_, self.best_epoch_, self.weights_ = train_epochs(
                self.epochs_, train, weights, val_codes, self.scoring
            )
        self.architecture_ = [
            {
                "layer": type(layer).__name__,
                "width": layer.output.shape[-1],
                "per_word": len(layer.output.shape) == 3,
                "dropout": getattr(layer, "rate", getattr(layer, "dropout", 0.0)),
                "parameters": layer.count_params(),
            }
            for layer in network.layers[1:]
        ]
        return self

    def predict_proba(self, X: Texts) -> np.ndarray:
        check_is_fitted(self)
        runner = self._runner()
        runner.load(self.weights_)
        return softmax(self._logits(runner, self._known(X)), axis=1)

    def predict(self, X: Texts) -> np.ndarray:
        best = self.predict_proba(X).argmax(1)
        return self.classes_[best]

    def describe(self) -> dict[str, Any]:
        return {"history": self.history_, "best_epoch": self.best_epoch_, "architecture": self.architecture_}

    def _runner(self) -> "Runner":
        """Tracing a network takes as long as training it on small data, so fits that can share one do.

        Its embedding has spare rows, which stay zero, so that vocabularies of about one size can share it too.
        """
        from ekthesi.models.neural.gru_network import Runner

        rows, classes = max(2 ** self.n_words_.bit_length(), MIN_ROWS), len(self.classes_)
        shaping = self.get_params() | dict.fromkeys(["random_state", "epochs", "batch_size"])
        key = repr((type(self), shaping, rows, classes, threading.get_ident()))
        if key not in _runners:
            if len(_runners) >= KEPT_RUNNERS:
                _runners.clear()
            network = self.create_bi_GRU_RNN(rows - 1, classes)
            _runners[key] = Runner(network, self.learning_rate, self.embedding_rate)
        return _runners[key]

    def _start_from(self, vectors: np.ndarray, table: Any) -> None:
        if vectors.shape[1] != self.embedding_size:
            raise ValueError(f"embedding_size is {self.embedding_size}; the vectors need {vectors.shape[1]}")
        values, found = table.numpy(), vectors.any(1)
        values[1:][found] = vectors[found]
        table.assign(values)

    def _known(self, X: Texts) -> list[np.ndarray]:
        texts = (np.asarray(text, np.int32) for text in X)
        return [text[(text > 0) & (text <= self.n_words_)][: self.max_length] for text in texts]

    def _logits(self, runner: "Runner", texts: list[np.ndarray]) -> np.ndarray:
        logits = np.zeros((len(texts), len(self.classes_)))
        for rows in sorted_batches(np.array([len(text) for text in texts]), FORWARD_BATCH):
            filled = np.resize(rows, math.ceil(len(rows) / FORWARD_STEP) * FORWARD_STEP)
            logits[filled] = runner.logits(_pad(texts, filled))
        return logits


def _pad(texts: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
    batch = np.zeros((len(rows), max(1, *(len(texts[row]) for row in rows))), np.int32)
    for i, row in enumerate(rows):
        batch[i, : len(texts[row])] = texts[row]
    return batch
