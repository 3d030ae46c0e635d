"""Precision, recall and F1 class by class, for answers of either form."""

import numpy as np
from scipy import sparse

from ekthesi.report.records import ConfusedRow, Row, WeakClassRow
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import Sample, marks


def counts(y: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """Each class's right answers, true rows and predicted rows. scikit-learn's checks cost 30 times as much."""
    both = y & predicted if y.ndim == 2 else y[y == predicted]
    return np.array([np.bincount(marks(answers)[1], minlength=classes) for answers in (both, y, predicted)])


def rates(counted: np.ndarray) -> dict[str, np.ndarray]:
    """A class that is never predicted has precision 0, as in scikit-learn."""
    right, true, said = counted
    return {
        "precision": right / np.maximum(said, 1),
        "recall": right / np.maximum(true, 1),
        "f1": 2 * right / np.maximum(true + said, 1),
    }


def averaged(counted: np.ndarray, average: str) -> dict[str, float]:
    """A macro average covers the classes that occur or are predicted."""
    if average == "micro":
        return {name: float(value) for name, value in rates(counted.sum(1)).items()}
    weights = counted.any(0) if average == "macro" else counted[1]
    return {name: float((v * weights).sum() / max(weights.sum(), 1)) for name, v in rates(counted).items()}


def report(y: np.ndarray, predicted: np.ndarray, classes: list[str]) -> list[Row]:
    counted = counts(y, predicted, len(classes))
    values, support = rates(counted), counted[1]
    rows = [
        {"class": name, "average": None, **{m: v[k] for m, v in values.items()}, "support": support[k]}
        for k, name in enumerate(classes)
    ]
    return rows + [
        {"class": None, "average": name, **averaged(counted, name), "support": support.sum()}
        for name in ("macro", "weighted", *(["micro"] if y.ndim == 2 else []))
    ]


def weakest_classes(o: Outcomes, model: str) -> list[WeakClassRow]:
    own = o.answers[model]
    y, units = o.y[own.validation_rows], o.dataset.rows["unit"].to_numpy()[own.validation_rows]
    counted = counts(y, own.validation_predicted, len(o.classes))
    values = rates(counted)

    def row(k: int) -> WeakClassRow:
        has, said = (a[:, k] if a.ndim == 2 else a == k for a in (y, own.validation_predicted))
        low, high = Sample(y[has], units[has]).mean(said[has]).interval
        return {
            "class": o.classes[k],
            "precision": values["precision"][k],
            "recall": values["recall"][k],
            "recall_low": low,
            "recall_high": high,
            "f1": values["f1"][k],
            "support": counted[1, k],
            "train": o.in_train[k],
        }

    return [row(k) for k in np.argsort(values["f1"], kind="stable") if counted[1, k]]


def confused_pairs(o: Outcomes, model: str) -> list[ConfusedRow]:
    own = o.answers[model]
    shape = len(own.validation_rows), len(o.classes)
    true, said = (
        sparse.csr_array((np.ones(len(rows), int), (rows, classes)), shape)
        for rows, classes in map(marks, (o.y[own.validation_rows], own.validation_predicted))
    )
    taken_for = ((true - true * said).T @ (said - true * said)).toarray()
    both, total = np.triu(taken_for + taken_for.T), taken_for.sum()
    return [
        {
            "first": o.classes[a],
            "second": o.classes[b],
            "texts": both[a, b],
            "first_as_second": taken_for[a, b],
            "second_as_first": taken_for[b, a],
            "share": both[a, b] / total,
        }
        for a, b in sorted(np.argwhere(both), key=lambda pair: -both[*pair])
    ]


def class_tables(o: Outcomes, focus: str) -> dict[str, object]:
    tables: dict[str, object] = {
        f"report_{model}": [
            {"split": split, **row}
            for split, rows in (("train", o.train), (o.scored, o.held))
            for row in report(o.y[rows], o.answers[model].predicted[rows], o.classes)
        ]
        for model in o.models
    }
    return tables | {"weakest_classes": weakest_classes(o, focus), "confused_pairs": confused_pairs(o, focus)}
