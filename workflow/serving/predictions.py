"""A model's predictions file: id, split, label, prediction, and a probability per class."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ekthesi.report.spreadsheet import as_text
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import atomic

DECIMALS = 10
BLOCK = 20_000  # rows written at a time, which bounds the memory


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
    known = [dataset.written_ids, dataset.rows["split"].tolist(), labels.tolist()]
    found = prediction_columns(probabilities, dataset.classes)
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")  # in half the time that pandas takes
        writer.writerow(["id", "split", "label", *found])
        for rows in (slice(start, start + BLOCK) for start in range(0, len(found), BLOCK)):
            columns = [column[rows] for column in known] + [found[name].iloc[rows].tolist() for name in found]
            writer.writerows(zip(*columns, strict=True))


def read_predictions(path: Path, dataset: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """The predicted class numbers and the probabilities, row for row with the dataset."""
    with path.open("rb") as file:
        table = pyarrow.csv.read_csv(
            file,
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(("id", "label", "prediction"), pa.string())
            ),
        ).to_pandas()
    if table["id"].tolist() != dataset.written_ids:
        raise ValueError(f"{path} was made from other data; delete it and run again")
    predicted = pd.Index(map(as_text, dataset.classes)).get_indexer(table["prediction"])
    return predicted, table[[f"p_{name}" for name in dataset.classes]].to_numpy(float)
