"""Tables that look inside a classification study's results."""

from typing import Any

import joblib
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ekthesi.models.text.spelling import MARKUP
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import accuracy, confusion, in_use, per_class

ROC_POINTS, CALIBRATION_BINS, LENGTH_BANDS = 200, 10, 5
MISTAKES, QUOTED_CHARACTERS = 4, 520


def classification_tables(o: Outcomes) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for model in o.models:
        splits = {"train": o.dataset.split("train"), o.dataset.scored: o.held}
        matrices = {
            name: confusion(o.y[rows], o.predicted[model][rows], len(o.classes))
            for name, rows in splits.items()
        }
        tables[f"report_{model}"] = [
            {"split": name, **row} for name, matrix in matrices.items() for row in report(matrix, o.classes)
        ]
        tables[f"confusion_{model}"] = [
            {"true_class": o.classes[i], "prediction": o.classes[j], "texts": count}
            for (i, j), count in np.ndenumerate(matrices[o.dataset.scored])
            if count
        ]
    tables["heaviest_words"] = [
        {"model": model, "class": name, "words": words}
        for model, run in o.runs.items()
        for name, words in zip(o.classes, run["heaviest_words"], strict=False)
    ]
    return tables | probability_tables(o) | {"by_length": by_length(o), "mistakes": mistakes(o)}


def report(matrix: np.ndarray, classes: list[str]) -> list[dict[str, Any]]:
    values, support = per_class(matrix), matrix.sum(1)
    rows = [
        {"class": name, "average": None, **{m: v[k] for m, v in values.items()}, "support": support[k]}
        for k, name in enumerate(classes)
    ]
    for name, weights in (("macro", in_use(matrix)), ("weighted", support)):
        averages = {m: np.average(v, weights=weights) for m, v in values.items()}
        rows.append({"class": None, "average": name, **averages, "support": support.sum()})
    return rows


def roc(positive: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """False and true positive rates at every distinct threshold."""
    order = np.argsort(-score, kind="stable")
    last = np.append(np.flatnonzero(np.diff(score[order])), len(score) - 1)
    hits = np.cumsum(positive[order])[last]
    return np.append(0, (last + 1 - hits) / (~positive).sum()), np.append(0, hits / positive.sum())


def calibration(confidence: np.ndarray, correct: np.ndarray) -> pd.DataFrame:
    """Bins of equal size, from the least sure answers to the surest."""
    bins = np.array_split(
        np.argsort(confidence, kind="stable"), np.clip(len(correct) // 30, 1, CALIBRATION_BINS)
    )
    return pd.DataFrame(
        {"n": len(b), "confidence": confidence[b].mean(), "accuracy": correct[b].mean()} for b in bins
    )


def probability_tables(o: Outcomes) -> dict[str, Any]:
    curves, bins, summary = [], [], []
    truth = np.eye(len(o.classes), dtype=bool)[o.y[o.held]]
    # With two classes the second is positive; with more, every (text, class) is a case: the micro average.
    columns = slice(1, None) if len(o.classes) == 2 else slice(None)
    for model in o.models:
        p, row = o.probabilities[model][o.held], {"model": model, "auc": None}
        if 0 < truth[:, columns].mean() < 1:
            false, true = roc(truth[:, columns].ravel(), p[:, columns].ravel())
            row["auc"] = np.trapezoid(true, false)
            shown = np.unique(np.searchsorted(false + true, np.linspace(0, 2, ROC_POINTS)))
            curves += [
                {"model": model, "false_positive_rate": false[i], "true_positive_rate": true[i]}
                for i in shown
            ]
        row |= {"confidence": None, "accuracy": o.correct(model, o.held).mean(), "calibration_error": None}
        if o.runs[model]["gives_probabilities"]:
            table = calibration(p.max(1), o.correct(model, o.held))
            bins += [{"model": model, **record} for record in table.to_dict("records")]
            error = np.average(abs(table["confidence"] - table["accuracy"]), weights=table["n"])
            row |= {"confidence": p.max(1).mean(), "calibration_error": error}
        summary.append(row)
    return {"roc": curves, "calibration": bins, "probabilities": summary}


def by_length(o: Outcomes) -> list[dict[str, Any]]:
    lengths = joblib.load(o.paths.features, "r").word_counts()[o.held]
    shares = np.linspace(0, 1, np.clip(len(lengths) // 20, 1, LENGTH_BANDS) + 1)[1:-1]
    band = np.searchsorted(np.quantile(lengths, shares), lengths)
    return [
        {"model": model, "words_from": lengths[band == b].min(), "words_to": lengths[band == b].max()}
        | accuracy(o.correct(model, o.held[band == b]))
        for model in o.models
        for b in np.unique(band)
    ]


def mistakes(o: Outcomes) -> list[dict[str, Any]]:
    """The surest wrong answers of the model that is best on dev, taking the true classes in turn."""
    model = o.best_on_dev([m for m in o.models if o.runs[m]["gives_probabilities"]] or o.models)
    wrong = o.held[~o.correct(model, o.held)]
    rows = o.dataset.rows.iloc[wrong].assign(row=wrong, doubt=o.probabilities[model][wrong, o.y[wrong]])
    rows = rows.sort_values("doubt", kind="stable").drop_duplicates("key")
    rows = (
        rows.assign(turn=rows.groupby("label").cumcount()).sort_values("turn", kind="stable").head(MISTAKES)
    )
    texts = pc.replace_substring_regex(pa.array(rows["text"].tolist(), pa.string()), MARKUP, " ").to_pylist()
    return [
        {
            "model": model,
            "id": row.id,
            "label": row.label,
            "prediction": o.classes[o.predicted[model][row.row]],
        }
        | {"confidence": o.probabilities[model][row.row].max(), "text": excerpt(text)}
        for row, text in zip(rows.itertuples(), texts, strict=True)
    ]


def excerpt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS].rsplit(" ", 1)[0] + " …"
