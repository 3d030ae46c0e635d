"""`ekthesi predict`: labels new rows with a saved model."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from ekthesi.report.spreadsheet import write_csv
from ekthesi.workflow import tasks
from ekthesi.workflow.data.new_rows import Batch, NewRows
from ekthesi.workflow.serving.answers import answer_columns
from ekthesi.workflow.serving.saved import SavedModel

BATCH = 2000


def predict(
    model: SavedModel,
    path: Path,
    to: Path | None,
    text: list[str] | None,
    encoding: str | None,
    sheet: str | None,
) -> None:
    """CSV on standard output, or the user's table with the answers added. A row without text gets no answer."""
    rows = NewRows(path, model.text_columns or None, text, encoding, sheet)
    answers = _answers(model, rows)
    if to:
        from ekthesi.workflow.data.answered_table import write_answered

        write_answered(to, rows, ((batch, _for_people(model, cells, p)) for batch, cells, p in answers))
        print(f"Wrote {to}, with {rows.count:,} rows.", file=sys.stderr)
    else:
        write_csv(sys.stdout.buffer, (_for_programs(model, *found) for found in answers), bom=False)


def _answers(model: SavedModel, rows: NewRows) -> Iterator[tuple[Batch, list[str], np.ndarray]]:
    cells, empty, first = tasks.part(model.task, "deciding").cells, 0, None
    with tqdm(
        total=rows.count, unit=" rows", delay=1, mininterval=1 if sys.stderr.isatty() else 10
    ) as progress:
        for batch in rows.batches(BATCH):
            probabilities = model.predict_proba(batch.texts)
            yield batch, cells(model.decision.answers(probabilities), model.classes), probabilities
            first = first or next(iter(batch.own.index[~batch.has_text]), None)
            empty += (~batch.has_text).sum()
            progress.update(len(batch.ids))
    if empty:
        print(f"{empty} row(s) lack a text and got no prediction; the first is row {first}.", file=sys.stderr)


def _for_programs(
    model: SavedModel, batch: Batch, cells: list[str], probabilities: np.ndarray
) -> pd.DataFrame:
    found = answer_columns(cells, probabilities, model.classes).set_axis(np.flatnonzero(batch.has_text))
    return pd.DataFrame({"id": batch.ids}).join(found)


def _for_people(model: SavedModel, cells: list[str], probabilities: np.ndarray) -> pd.DataFrame:
    """Where the report could promise no threshold, no row is above it."""
    confidence = model.decision.confidence(probabilities)
    above = confidence >= (np.inf if model.threshold is None else model.threshold)
    return pd.DataFrame({"prediction": cells, "confidence": confidence.round(4), "above_threshold": above})
