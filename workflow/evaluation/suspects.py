"""How much a model that never saw a row doubts its label. Nothing is relabelled or dropped."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ekthesi.report.records import SuspectRow, Suspects
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.per_class import counts

COLUMNS = ["id", "label", "suggestion", "doubt"]


class Doubts(NamedTuple):
    table: (
        pd.DataFrame
    )  # COLUMNS and `suspect`, most doubted first, indexed by the row's place in the dataset
    summary: Suspects | None
    by_class: list[SuspectRow]


def of_classes(y: np.ndarray, p: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's doubt, suggestion, and whether it is suspect (confident learning: Northcutt et al., 2021)."""
    own, likeliest = p[np.arange(len(y)), y], p.argmax(1)
    usual = np.bincount(y, own, p.shape[1]) / np.maximum(np.bincount(y, minlength=p.shape[1]), 1)
    return 1 - own, likeliest, (p.max(1) > own) & (p.max(1) >= usual[likeliest])


def of_labels(y: np.ndarray, p: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The same for a row's most doubted label, whether given or missing. The suggestion changes only that one."""
    doubts = np.where(y, 1 - p, p)
    with_it, without = ((p * side).sum(0) / np.maximum(side.sum(0), 1) for side in (y, ~y))
    changed = (np.arange(y.shape[1]) == doubts.argmax(1)[:, None]) & (doubts > 0.5)
    return doubts.max(1), y ^ changed, (changed & np.where(y, p <= without, p >= with_it)).any(1)


def conflicts(o: Outcomes) -> pd.DataFrame:
    """The rows whose copies have other labels. The doubt is the share of such copies in the set."""
    rows = o.dataset.rows.loc[o.dataset.labelled, ["id", "label", "copy"]]
    rows = rows[rows.groupby("copy")["label"].transform("nunique") > 1]
    alike = rows.groupby(["copy", "label"])["id"].transform("size")
    votes = rows.assign(votes=alike).drop_duplicates(["copy", "label"])
    leading = votes.sort_values("votes", ascending=False, kind="stable").groupby("copy").head(2)
    others = rows.reset_index().merge(leading, on="copy", suffixes=("", "_other"))
    others = others[others["label"] != others["label_other"]].drop_duplicates("index").set_index("index")
    doubt = 1 - alike / rows.groupby("copy")["id"].transform("size")
    suggestion = others["label_other"].reindex(rows.index).where(doubt >= 0.5, rows["label"])
    return rows.assign(suggestion=suggestion, doubt=doubt, suspect=False)[[*COLUMNS, "suspect"]]


def doubts(o: Outcomes) -> Doubts:
    """By the best model among those that answer for most rows. A row that it can't judge is judged by its copies."""
    able = [model for model in o.models if o.records[model]["gives_probabilities"]]
    if not able:
        return Doubts(_most_doubted_first(conflicts(o)), None, [])
    model = o.best_by_validation([m for m in able if o.validated_on(m) == "folds"] or able)
    runs, test = o.runs(model), o.held if o.scored == "test" else o.held[:0]
    rows = np.r_[runs.validation_rows, test]
    y, p = o.y[rows], np.concatenate([runs.validation_probabilities, runs.probabilities[test]], dtype=float)
    doubt, suggestion, suspect = (of_labels if y.ndim == 2 else of_classes)(y, p)
    table = o.dataset.rows[["id", "label"]].iloc[rows]
    table = table.assign(suggestion=o.cells(suggestion), doubt=doubt, suspect=suspect)

    kept, given, suggested = counts(y[suspect], suggestion[suspect], len(o.classes))
    sizes = counts(y, y, len(o.classes))[1]
    by_class: list[SuspectRow] = [
        {"class": name, "rows": size, "suspects": wrong, "share": wrong / max(size, 1), "suggested": missing}
        for name, size, wrong, missing in zip(o.classes, sizes, given - kept, suggested - kept, strict=True)
    ]
    unchecked = int(o.dataset.labelled.sum()) - len(rows)
    return Doubts(
        _most_doubted_first(pd.concat([table, conflicts(o).drop(rows, errors="ignore")])),
        {"model": model, "rows": len(rows), "unchecked": unchecked, "count": int(suspect.sum())},
        sorted(by_class, key=lambda row: (-row["suspects"], -row["suggested"])),
    )


def _most_doubted_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_index().sort_values("doubt", ascending=False, kind="stable")
