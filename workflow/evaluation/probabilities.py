"""How well probabilities rank the texts, and whether a model is as sure as it should be."""

import numpy as np
import pandas as pd
from sklearn.metrics import auc, roc_curve

from ekthesi.report.records import Row
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import Sample

FALSE_RATES = np.linspace(0, 1, 101) ** 2  # closer together where the curve is steep
BINS, SMALLEST_BIN = 10, 30
MISCALIBRATED = 0.03


def roc(y: np.ndarray, p: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean of the classes' own areas, and of their curves. Of two classes, the second stands for both."""
    areas, curves = [], []
    for k in [1] if p.shape[1] == 2 else np.unique(y):
        false, true, _ = roc_curve(y == k, p[:, k])
        areas.append(auc(false, true))
        curves.append(np.interp(FALSE_RATES, false, true))
    return float(np.mean(areas)), np.mean(curves, 0)


def bands(values: np.ndarray, most: int, smallest: int) -> np.ndarray:
    """Each value's band, from 0 up. Bands are about equal in size, and equal values share one."""
    count = np.clip(len(values) // smallest, 1, most)
    middles = (pd.Series(values).rank().to_numpy() - 0.5) / len(values)
    return np.unique((middles * count).astype(int), return_inverse=True)[1]


def calibration(confidence: np.ndarray, correct: np.ndarray) -> pd.DataFrame:
    bins = pd.DataFrame({"confidence": confidence, "accuracy": correct}, dtype=float)
    grouped = bins.groupby(bands(confidence, BINS, SMALLEST_BIN))
    return grouped.mean().assign(n=grouped.size())[["n", "confidence", "accuracy"]]


def verdict(sample: Sample, confidence: np.ndarray, correct: np.ndarray) -> str:
    excess = sample.mean(confidence).minus(sample.mean(correct))
    if excess["ci_low"] > MISCALIBRATED or excess["ci_high"] < -MISCALIBRATED:
        return "over" if excess["difference"] > 0 else "under"
    return "fine" if max(excess["ci_high"], -excess["ci_low"]) <= MISCALIBRATED else "unclear"


def probability_tables(o: Outcomes) -> dict[str, list[Row]]:
    tables: dict[str, list[Row]] = {"roc": [], "calibration": [], "probabilities": []}
    sample = o.sample(o.held)
    for model in o.models:
        p, correct = o.runs(model).probabilities[o.held], o.correct(model, o.held)
        row = {"model": model, "auc": None, "confidence": None, "accuracy": correct.mean()}
        row |= {"calibration_error": None, "verdict": None}
        if np.ptp(sample.y):
            row["auc"], true = roc(sample.y, p)
            tables["roc"] += [
                {"model": model, "false_positive_rate": x, "true_positive_rate": y}
                for x, y in [(0.0, 0.0), *zip(FALSE_RATES, true, strict=True)]
            ]
        if o.records[model]["gives_probabilities"]:
            confidence = p.max(1).astype(float)
            bins = calibration(confidence, correct)
            tables["calibration"] += [{"model": model, **one} for one in bins.to_dict("records")]
            error = np.average(abs(bins["confidence"] - bins["accuracy"]), weights=bins["n"])
            row |= {"confidence": confidence.mean(), "calibration_error": error}
            row["verdict"] = verdict(sample, confidence, correct)
        tables["probabilities"].append(row)
    return tables
