"""Training epoch by epoch, and keeping the weights that did best on dev."""

from collections.abc import Callable
from typing import TypedDict, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax

from ekthesi.models.scoring import Metric, score

Weights = TypeVar("Weights")


class Epoch(TypedDict):
    epoch: int
    loss: float
    val_loss: float
    val_accuracy: float
    val_score: float  # by the study's metric


def class_numbers(y: ArrayLike, y_val: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The classes, and both sets of labels as their numbers. A class that only dev has needs an output too."""
    classes, codes = np.unique(np.concatenate([np.asarray(y), np.asarray(y_val)]), return_inverse=True)
    return classes, codes[: np.size(y)].astype(np.int32), codes[np.size(y) :].astype(np.int32)


def train_epochs(
    epochs: int,
    train: Callable[[int], tuple[float, np.ndarray]],
    weights: Callable[[], Weights],
    y_val: np.ndarray,
    scoring: Metric,
) -> tuple[list[Epoch], int, Weights]:
    """The history, the best epoch and its weights. Of epochs with equal scores, the lowest loss on dev wins.

    `train(epoch)` runs an epoch, counted from 1, and returns its mean loss and then the logits of dev.
    """
    history: list[Epoch] = []
    for epoch in range(1, epochs + 1):
        loss, logits = train(epoch)
        log_p = log_softmax(logits, axis=1)
        history.append(
            Epoch(
                epoch=epoch,
                loss=loss,
                val_loss=float(-log_p[np.arange(len(y_val)), y_val].mean()),
                val_accuracy=score("accuracy", y_val, log_p.argmax(1)),
                val_score=score(scoring, y_val, log_p.argmax(1)),
            )
        )
        best = max(history, key=lambda row: (row["val_score"], -row["val_loss"]))["epoch"]
        if best == epoch:
            kept = weights()
    return history, best, kept
