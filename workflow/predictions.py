"""A model's predictions file: id, split, label, prediction, and a probability per class."""

from pathlib import Path

import numpy as np
import pandas as pd

from report.spreadsheet import as_text
from workflow.dataset import Dataset
from workflow.files import atomic

DECIMALS = 10


def prediction_columns(probabilities: np.ndarray, classes: list[str]) -> pd.DataFrame:
    rounded = probabilities.round(DECIMALS)
    table = pd.DataFrame(rounded, columns=[f"p_{name}" for name in classes])
    table.insert(
        0, "prediction", np.array([as_text(name) for name in classes], object)[probabilities.argmax(1)]
    )
    return table


def write_predictions(path: Path, dataset: Dataset, probabilities: np.ndarray) -> None:
    if not np.isfinite(probabilities).all():
        raise ArithmeticError(
            "the model's scores are not numbers: training diverged, so lower its learning rate"
        )
    labels = np.array([*map(as_text, dataset.classes), ""], object)[dataset.y]
    known = pd.DataFrame(
        {"id": dataset.rows["id"].map(as_text), "split": dataset.rows["split"], "label": labels}
    )
    with atomic(path) as scratch:
        known.join(prediction_columns(probabilities, dataset.classes)).to_csv(scratch, index=False)


def read_predictions(path: Path, dataset: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """The predicted class numbers and the probabilities, row for row with the dataset."""
    table = pd.read_csv(path, dtype={"id": str, "label": str, "prediction": str}, keep_default_na=False)
    if table["id"].tolist() != dataset.rows["id"].map(as_text).tolist():
        raise ValueError(f"{path} was made from other data; delete it and run again")
    predicted = pd.Index(map(as_text, dataset.classes)).get_indexer(table["prediction"])
    return predicted, table[[f"p_{name}" for name in dataset.classes]].to_numpy(float)
