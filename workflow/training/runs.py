"""What all the fits of one model predicted: results/{study}/runs/{model}.npz.

Answers are in the task's form, as `Dataset.y` is: class numbers, or a boolean matrix of (rows, labels).
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ekthesi.workflow.files import atomic


class CurvePoint(NamedTuple):
    """A fit on some of the training rows. The last point is the final model, whose dev answers precede any refit."""

    size: int
    rows: np.ndarray  # those of train on which it is scored
    on_rows: np.ndarray
    on_dev: np.ndarray
    on_test: np.ndarray


@dataclass
class Runs:
    probabilities: np.ndarray  # (rows, classes), of the saved model; dev's come from a fit without dev
    predicted: np.ndarray
    # The rows outside test that have an out-of-sample answer: all of them with folds, and otherwise dev.
    validation_rows: np.ndarray
    validation_probabilities: np.ndarray
    validation_predicted: np.ndarray
    # One entry per seed, the saved model's first, over the rows `Dataset.split("dev", "test")`.
    seed_probabilities: np.ndarray
    seed_predicted: np.ndarray
    curve: list[CurvePoint]

    def save(self, path: Path) -> None:
        arrays = {name: value for name, value in vars(self).items() if name != "curve"}
        for i, point in enumerate(self.curve):
            arrays |= {f"{name}.{i}": value for name, value in point._asdict().items()}
        with atomic(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            points = range(sum(name.startswith("size.") for name in stored))
            curve = [
                CurvePoint(
                    int(stored[f"size.{i}"]), *(stored[f"{name}.{i}"] for name in CurvePoint._fields[1:])
                )
                for i in points
            ]
            return cls(**{f.name: stored[f.name] for f in fields(cls) if f.name != "curve"}, curve=curve)
