"""The rows behind the report, for the data's owner: the sheets of review.xlsx."""

import numpy as np
import pandas as pd

from ekthesi.workflow.data.dataset import text_columns
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.suspects import conflicts

DIGITS = 4


def mistakes(o: Outcomes, model: str) -> pd.DataFrame:
    """Every wrong answer on the scored split, the most confident first."""
    wrong = o.held[~o.correct(model, o.held)]
    p, predicted = o.runs(model).probabilities[wrong], o.answers[model].predicted[wrong]
    if predicted.ndim == 2:  # the confidence of the surest wrong label
        p = np.where(predicted, p, 1 - p) * (predicted != o.y[wrong])
    table = pd.DataFrame({"prediction": o.cells(predicted), "confidence": p.max(1).astype(float)}, wrong)
    return table.sort_values("confidence", ascending=False, kind="stable")


def duplicates(o: Outcomes) -> pd.DataFrame:
    """Each set of copies together, those with conflicting labels first."""
    rows = o.dataset.rows[o.dataset.rows.duplicated("copy", keep=False)]
    rows = rows.assign(conflict=rows.index.isin(conflicts(o).index), exact=rows.duplicated("key", keep=False))
    rows = rows.assign(set=pd.factorize(rows["copy"])[0] + 1)
    return rows.sort_values(["conflict", "set"], ascending=[False, True])[["set", "conflict", "exact"]]


def sheets(o: Outcomes, focus: str, doubts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The sheet of suspects has every row whose label is not the one suggested; `suspect` marks the surer cases."""

    def with_rows(found: pd.DataFrame) -> pd.DataFrame:
        rows = o.dataset.rows.iloc[found.index]
        # As numbers, so that they sort and can be looked up.
        places = [int(row) if row.isdecimal() else row for row in rows["row"]]
        first = rows[["id", "split", "label"]].assign(row=places)[["row", "id", "split", "label"]]
        return first.join(found.round(DIGITS)).join(rows[text_columns(rows)])

    doubted = doubts.loc[doubts["suggestion"] != doubts["label"], ["suggestion", "doubt", "suspect"]]
    found = {"suspects": doubted, "mistakes": mistakes(o, focus), "duplicates": duplicates(o)}
    return {name: with_rows(table) for name, table in found.items()}
