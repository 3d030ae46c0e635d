"""Which model to use. The choice rests on validation alone, and on no clock, so two runs make the same one."""

from ekthesi.report.records import LEVEL, Alternative, Recommendation
from ekthesi.workflow.evaluation.guessing import guess
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import corrected

MARGIN = 0.02
MUCH_SMALLER, SMALL_BYTES = 10, 1_000_000  # nobody gains from a model smaller than that


def beat_guessing(o: Outcomes) -> list[str]:
    tests = corrected(o.validated(m).minus(guess(o, o.answers[m].validation_rows)) for m in o.models)
    return [m for m, t in zip(o.models, tests, strict=True) if t["p_holm"] < LEVEL and t["difference"] > 0]


def is_much_cheaper(o: Outcomes, model: str, than: str) -> bool:
    if o.is_neural(model) != o.is_neural(than):
        return o.is_neural(than)
    return MUCH_SMALLER * max(o.records[model]["bytes"], SMALL_BYTES) <= o.records[than]["bytes"]


def alternative(o: Outcomes, model: str, best: str) -> Alternative:
    if o.validated_on(model) == o.validated_on(best):
        return {"model": model, "on": o.validated_on(best), **o.validated(best).minus(o.validated(model))}
    return {"model": model, "on": "dev", **o.saved(best, o.dev).minus(o.saved(model, o.dev))}


def recommend(o: Outcomes) -> Recommendation:
    useful = beat_guessing(o)
    best = o.best_by_validation(useful or o.models)
    cheaper = {model: alternative(o, model, best) for model in useful if is_much_cheaper(o, model, best)}
    # On little data no test finds a difference, so the loss must also be known to be small.
    as_good = [model for model, loss in cheaper.items() if loss["ci_low"] <= 0 and loss["ci_high"] < MARGIN]
    model = o.best_by_validation(as_good) if as_good else best
    rows = o.answers[model].validation_rows
    return {
        "model": model if useful else None,
        "reason": "guessing" if not useful else "cheaper" if as_good else "best" if o.models[1:] else "only",
        "best": best,
        "cheaper": cheaper[o.best_by_validation(as_good or list(cheaper))] if cheaper else None,
        "margin": MARGIN,
        "on": o.validated_on(model),
        "rows": len(rows),
        "validation": o.validated(model).as_score(),
        "guessing": guess(o, rows).value,
        "test": o.saved(model, o.held).as_score() if o.scored == "test" else None,
        "rows_per_second": o.records[model]["rows_per_second"],
        "bytes": o.records[model]["bytes"],
    }
