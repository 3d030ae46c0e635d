"""A stacked bidirectional GRU (Cho et al., 2014) over word embeddings.

z = σ(W_z x + U_z h),  r = σ(W_r x + U_r h),  c = tanh(W_c x + r ∘ U_c h),  h′ = z ∘ h + (1 − z) ∘ c
"""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import train_test_split
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.validation import check_is_fitted
from tqdm import tqdm

from ekthesi.models.neural.batching import shuffled_batches, sorted_batches

COUNT = Interval(Integral, 1, None, closed="left")
RATE = Interval(Real, 0, 1, closed="left")
FORWARD_BATCH = 256
MIN_STEPS = 300  # what "auto" settings ensure, however few the texts
Texts = Sequence[ArrayLike]


class BiGRU_RNN(ClassifierMixin, BaseEstimator):
    """X holds a sequence of word numbers per text. Words count from 1, and 0 is padding, wherever it is.

    `word_dropout` is the share of words left out of each training text, anew in each epoch.
    `embedding_rate` multiplies the embedding's learning rate; below 1, pretrained vectors last longer.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "word_dropout": [RATE],
        "embedding_size": [COUNT],
        "embedding_rate": [Interval(Real, 0, None, closed="left")],
        "embedding_dropout": [RATE],
        "layers": [COUNT],
        "units": [COUNT],
        "gru_dropout": [RATE],
        "pooling": [StrOptions({"last", "max"})],
        "output_dropout": [RATE],
        "max_length": [COUNT],
        "epochs": [COUNT, StrOptions({"auto"})],
        "batch_size": [COUNT, StrOptions({"auto"})],
        "learning_rate": [Interval(Real, 0, None, closed="neither")],
        "random_state": [Integral],
    }

    def __init__(
        self,
        *,
        word_dropout: float = 0.0,
        embedding_size: int = 64,
        embedding_rate: float = 1.0,
        embedding_dropout: float = 0.25,
        layers: int = 2,
        units: int = 64,
        gru_dropout: float = 0.2,
        pooling: str = "last",
        output_dropout: float = 0.5,
        max_length: int = 245,
        epochs: int | str = 3,
        batch_size: int | str = "auto",
        learning_rate: float = 0.003,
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
        self._validate_params()
        self.classes_ = np.unique(np.asarray(y))
        if X_val is None:
            X, X_val, y, y_val = train_test_split(list(X), y, test_size=0.2, random_state=self.random_state)
        self.n_words_ = max(int(np.max(text, initial=1)) for text in X) if vectors is None else len(vectors)
        texts, val = self._known(X), self._known(X_val)
        codes, val_codes = (np.searchsorted(self.classes_, np.asarray(labels)) for labels in (y, y_val))
        self.batch_size_ = (
            min(max(len(texts) // 64, 16), 128) if self.batch_size == "auto" else int(self.batch_size)
        )
        steps = math.ceil(len(texts) / self.batch_size_)
        self.epochs_ = max(math.ceil(MIN_STEPS / steps), 3) if self.epochs == "auto" else int(self.epochs)

        self._build()
        network = self._runner.network
        if vectors is not None:
            self._start_from(vectors)
        self._runner.prepare_training(self.learning_rate, self.embedding_rate, steps * self.epochs_)
        rng = np.random.default_rng(self.random_state)
        self.history_: list[dict[str, float]] = []
        best = (-math.inf, -math.inf)
        with tqdm(
            total=steps * self.epochs_, desc=f"biGRU, {len(texts)} texts", mininterval=10, delay=10
        ) as bar:
            for epoch in range(1, self.epochs_ + 1):
                loss = 0.0
                shown = [text[rng.random(len(text)) >= self.word_dropout] for text in texts]
                for rows in shuffled_batches(np.array([len(text) for text in shown]), self.batch_size_, rng):
                    loss += float(self._runner.step(_pad(shown, rows), codes[rows].astype(np.int32))) * len(
                        rows
                    )
                    bar.update()
                log_p = log_softmax(self._logits(val), axis=1)
                accuracy = float(np.mean(log_p.argmax(1) == val_codes))
                val_loss = float(-log_p[np.arange(len(val)), val_codes].mean())
                self.history_.append(
                    {
                        "epoch": epoch,
                        "loss": loss / len(texts),
                        "val_loss": val_loss,
                        "val_accuracy": accuracy,
                    }
                )
                if (accuracy, -val_loss) > best:
                    best, self.best_epoch_, self.weights_ = (
                        (accuracy, -val_loss),
                        epoch,
                        network.get_weights(),
                    )
        network.set_weights(self.weights_)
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
        if not hasattr(self, "_runner"):
            self._build()
            self._runner.network.set_weights(self.weights_)
        return softmax(self._logits(self._known(X)), axis=1)

    def predict(self, X: Texts) -> np.ndarray:
        best = self.predict_proba(X).argmax(1)
        return self.classes_[best]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_runner"}

    def _build(self) -> None:
        from ekthesi.models.neural.gru_network import Runner

        self._runner = Runner(self.create_bi_GRU_RNN(self.n_words_, len(self.classes_)))

    def _start_from(self, vectors: np.ndarray) -> None:
        if vectors.shape[1] != self.embedding_size:
            raise ValueError(f"embedding_size is {self.embedding_size}; the vectors need {vectors.shape[1]}")
        table = self._runner.network.get_layer("embedding").embeddings
        values, found = table.numpy(), vectors.any(1)
        values[1:][found] = vectors[found]
        table.assign(values)

    def _known(self, X: Texts) -> list[np.ndarray]:
        texts = (np.asarray(text, np.int32) for text in X)
        return [text[(text > 0) & (text <= self.n_words_)][: self.max_length] for text in texts]

    def _logits(self, texts: list[np.ndarray]) -> np.ndarray:
        logits = np.zeros((len(texts), len(self.classes_)))
        for rows in sorted_batches(np.array([len(text) for text in texts]), FORWARD_BATCH):
            logits[rows] = self._runner.logits(_pad(texts, rows))
        return logits


def _pad(texts: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
    batch = np.zeros((len(rows), max(1, *(len(texts[row]) for row in rows))), np.int32)
    for i, row in enumerate(rows):
        batch[i, : len(texts[row])] = texts[row]
    return batch
