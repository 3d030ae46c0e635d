"""Tests of what earlier work concluded about Story Cloze."""

from itertools import product
from pathlib import Path

from ekthesi.report.records import LEVEL, Row
from ekthesi.workflow.evaluation.encoders import berts, is_large
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import POINT, Estimate, corrected


def claim(name: str, first: str, second: str, scores: dict[str, Estimate]) -> Row:
    accuracies = {"first_accuracy": scores[first].value, "second_accuracy": scores[second].value}
    return {
        "claim": name,
        "first": first,
        "second": second,
        **accuracies,
        **scores[first].minus(scores[second]),
    }


def about_berts(o: Outcomes) -> list[Row]:
    """Uncased against cased at one size, and large against base at one casing."""
    names = {model: Path(o.records[model]["settings"]["checkpoint"]).name for model in berts(o)}
    model_of = {(is_large(o, m), "uncased" in name): m for m, name in names.items() if "cased" in name}
    scores = {m: o.sample(o.held).score("accuracy", *o.seeds(m, o.held)) for m in model_of.values()}
    rows = []
    for name, other in product(("uncased", "large"), (False, True)):
        kinds = [(other, has) if name == "uncased" else (has, other) for has in (True, False)]
        if all(kind in model_of for kind in kinds):
            rows.append(claim(name, model_of[kinds[0]], model_of[kinds[1]], scores))
    return rows


def verdict(test: Row) -> str:
    helps = test["p_holm"] < LEVEL and test["difference"] > 0
    if test["claim"] == "sentiment":
        return "contradicted" if helps else "confirmed" if test["ci_high"] < POINT else "undecided"
    return "confirmed" if helps else "contradicted" if test["p_holm"] < LEVEL else "undecided"


def claims(o: Outcomes) -> list[Row]:
    about_features = o.experiments["features"]["tables"]["claims"] if "features" in o.experiments else []
    return [test | {"verdict": verdict(test)} for test in corrected(about_features + about_berts(o))]
