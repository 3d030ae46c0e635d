"""From which confidence a model's answers can go unchecked (Learn then Test: Angelopoulos et al., 2021)."""

import numpy as np

from ekthesi.report.records import LEVEL, Automation, CoverageRow
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import Sample

STEPS, DIGITS = 20, 4


def coverage_curve(
    confidence: np.ndarray, right: np.ndarray, units: np.ndarray, target: float
) -> list[CoverageRow]:
    """Thresholds at equal steps of coverage. Their bounds hold all at once, so any of them may be chosen."""
    confidence = confidence.astype(float)
    steps = np.quantile(confidence, np.arange(1, STEPS) / STEPS, method="lower")
    steps = np.floor(steps * 10**DIGITS) / 10**DIGITS
    thresholds = np.unique([0.0, *steps[(confidence.min() < steps) & (steps <= confidence.max())]])[::-1]
    curve: list[CoverageRow] = []
    for threshold in thresholds.tolist():
        passes = confidence >= threshold
        found = Sample(right[passes], units[passes]).mean(right[passes])
        curve.append(
            {
                "threshold": threshold,
                "rows": found.rows,
                "coverage": found.rows / len(right),
                "accuracy": found.value,
                "lower_bound": found.lower_bound(LEVEL / len(thresholds)),
                "chosen": False,
                "test_coverage": None,
                "test_accuracy": None,
            }
        )
    for point in [point for point in curve if point["lower_bound"] >= target][-1:]:
        point["chosen"] = True
    return curve


def coverage(o: Outcomes, model: str, target: float) -> list[CoverageRow]:
    """Empty with several labels, where each has a threshold of its own."""
    if o.y.ndim == 2 or not o.records[model]["gives_probabilities"]:
        return []
    runs = o.runs(model)
    rows, units = runs.validation_rows, o.dataset.rows["unit"].to_numpy()
    right = runs.validation_predicted == o.y[rows]
    curve = coverage_curve(runs.validation_probabilities.max(1), right, units[rows], target)
    confidence = runs.probabilities[o.held].max(1)
    for point in curve if o.scored == "test" else ():
        passed = o.held[confidence >= point["threshold"]]
        point["test_coverage"] = len(passed) / len(o.held)
        point["test_accuracy"] = o.correct(model, passed).mean() if len(passed) else None
    return curve


def threshold_of(curve: list[CoverageRow]) -> float | None:
    return next((point["threshold"] for point in curve if point["chosen"]), None)


def automation(o: Outcomes, model: str | None, curve: list[CoverageRow], target: float) -> Automation:
    found: Automation = {
        "status": "undefined",
        "target": target,
        "tried": len(curve),
        "rows": curve[-1]["rows"] if curve else 0,
        "threshold": None,
        "coverage": None,
        "accuracy": None,
        "lower_bound": None,
        "test_coverage": None,
        "test": None,
        "test_verdict": None,
    }
    if model is None or not curve:
        return found
    found["status"] = "too_few" if any(point["accuracy"] >= target for point in curve) else "out_of_reach"
    for point in (point for point in curve if point["chosen"]):
        found["status"] = "found"
        for key in ("threshold", "coverage", "accuracy", "lower_bound", "test_coverage"):
            found[key] = point[key]
        if point["test_coverage"]:
            passed = o.held[o.runs(model).probabilities[o.held].max(1) >= point["threshold"]]
            found["test"] = test = o.sample(passed).mean(o.correct(model, passed)).as_accuracy()
            near = test["ci_high"] >= target
            found["test_verdict"] = "met" if test["accuracy"] >= target else "near" if near else "missed"
    return found
