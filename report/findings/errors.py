"""Where the model in focus goes wrong."""

from collections import defaultdict
from typing import Any

from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.records import Row
from ekthesi.report.results import Study

MANY_CLASSES = 12  # of more than these, tables show the extremes
WORD_ROWS, ACROSS = 8, 8
MUCH = 1 / 3  # of all confusions
ALIKE = 0.01  # classes whose F1 is this near have no weakest


def extremes(rows: list[Any], low: int, high: int) -> list[Any]:
    """The first and the last rows, or all if few would be left out."""
    return rows if len(rows) <= low + high + 2 else rows[:low] + rows[len(rows) - high :]


def weakest(study: Study) -> list[Finding]:
    rows = study.rows("weakest_classes")
    if not rows or rows[-1]["f1"] - rows[0]["f1"] < ALIKE:
        return []
    worst, best = rows[0], rows[-1]
    key = "clear" if worst["recall_high"] < best["recall_low"] else "unsure"
    ends = {"interval": (worst["recall_low"], worst["recall_high"]), "best_f1": best["f1"]}
    return [found(f"weakest.{key}", worst, ends, label=worst["class"], best=best["class"])]


def confused(study: Study) -> list[Finding]:
    """With two classes there is only one pair to confuse."""
    rows = study.rows("confused_pairs") if len(study.about["classes"]) > 2 else []
    return [found("confused", row, count=row["texts"]) for row in rows[:1]]


def spread(study: Study) -> list[Finding]:
    """Whether the confusions gather in a few pairs, round one class, or nowhere."""
    pairs = study.rows("confused_pairs")
    if len(pairs) <= 3:
        return []
    if (top := sum(pair["share"] for pair in pairs[:3])) >= MUCH:
        return [found("remaining.few_pairs", share=top)]
    shares: dict[str, float] = defaultdict(float)
    for pair in pairs:
        for side in ("first", "second"):
            shares[pair[side]] += pair["share"]
    label, even = max(shares, key=shares.__getitem__), 2 / len(study.about["classes"])
    if shares[label] >= max(MUCH, 2 * even):
        return [found("remaining.one_class", label=label, share=shares[label])]
    return [found("remaining.many_pairs", share=top)]


def length(study: Study) -> list[Finding]:
    return [found(f"length.{row['verdict']}", row) for row in study.rows("length_effect")]


def confidence(study: Study) -> list[Finding]:
    rows = study.rows("probabilities", model=study.focus)
    return [found(f"confidence.{row['verdict']}", row) for row in rows if row["verdict"]]


def calibration(study: Study) -> list[Finding]:
    sides = {
        key: [row["model"] for row in study.rows("probabilities", verdict=key)] for key in ("over", "under")
    }
    said = [
        found(f"calibration.{key}", models=models, count=len(models))
        for key, models in sides.items()
        if models
    ]
    return said or ([found("calibration.fine")] if study.rows("calibration") else [])


def reported(study: Study) -> list[str]:
    """The classes that fit across a page: all in their order, or else the weakest and the strongest."""
    shown = extremes([row["class"] for row in study.rows("weakest_classes")], 4, 2)
    return study.about["classes"] if len(study.about["classes"]) <= ACROSS else shown


def heaviest(study: Study) -> list[Row]:
    """The words of the best models, for as many models and classes as a short table holds."""
    labels = study.about["classes"] if len(study.about["classes"]) <= MANY_CLASSES else reported(study)
    models = [row["model"] for row in study.ranking if study.rows("heaviest_words", model=row["model"])]
    models = [model for model in models if not study.twin(model)][: max(WORD_ROWS // len(labels), 1)]
    return [
        row for model in models for row in study.rows("heaviest_words", model=model) if row["class"] in labels
    ]
