"""A study's result in a line, for the end of the run."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ekthesi.report.records import Summary

METRIC_NAMES = {"accuracy": "accuracy", "f1": "macro F1"}


def verdict(summary: "Summary") -> str:
    advice, automation = summary["recommendation"], summary["automation"]
    if not advice["model"]:
        return f"{summary['name']}: no model is shown to beat guessing, so none is recommended."
    found, split = (advice["test"], "test") if advice["test"] else (advice["validation"], "validation")
    line = (
        f"{summary['name']}: use {advice['model']}, with {found['score']:.1%} {METRIC_NAMES[summary['metric']]} on "
        f"{split} (95% interval {100 * found['score_low']:.1f}–{100 * found['score_high']:.1f})."
    )
    if automation["status"] == "found":
        threshold, target = automation["threshold"], automation["target"]
        which = (
            f"Its answers from a confidence of {threshold:g} up" if threshold else "All its answers together"
        )
        line += f"\n  {which} should be at least {target:.0%} right."
    return line
