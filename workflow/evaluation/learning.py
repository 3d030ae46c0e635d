"""What a model's learning curve and its search show. Advice is read from dev, never from test."""

from dataclasses import replace
from math import log2
from typing import Any

import numpy as np

from ekthesi.report.records import LEVEL, METRICS, Difference, Doubling, Row
from ekthesi.workflow.evaluation.comparison import scores, trained_on
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import POINT, Estimate, wilson
from ekthesi.workflow.training.runs import CurvePoint

OVERFIT_GAP = 0.03
HALF = 0.55  # a subset rounds each class's share up


def curve(o: Outcomes, model: str) -> list[Row]:
    points, held, rows = o.answers[model].curve, o.sample(o.held), []
    for point in points:
        size = trained_on(o, model) if point is points[-1] else point.size
        rows += [
            {"size": size, "split": "train", **scores(o, o.sample(point.rows), point.on_rows)},
            {"size": size, "split": o.scored, **scores(o, held, getattr(point, f"on_{o.scored}"))},
        ]
    return rows


def differences(first: list[Row], second: list[Row]) -> list[Row]:
    """One curve minus another, point by point. Only the last points can differ in size."""
    paired = [*zip(first[:-2], second[:-2], strict=False), *zip(first[-2:], second[-2:], strict=True)]
    return [
        {"size": a["size"], "second_size": b["size"], "split": a["split"]} | {m: a[m] - b[m] for m in METRICS}
        for a, b in paired
    ]


def last_doubling(o: Outcomes, model: str) -> tuple[CurvePoint, Difference]:
    """The curve's last point at about half the training rows or fewer, and what the final model gains over it on dev."""
    *earlier, last = o.answers[model].curve
    half = next((point for point in earlier[::-1] if point.size <= HALF * len(o.train)), earlier[0])
    # Each point is one fit, and varies by seed as the final model's fits do.
    fits = np.array(o.over_seeds(model, o.dev).fits)
    spread = tuple(fits * len(fits) ** 0.5)
    after, before = (replace(o.sample(o.dev).score(o.metric, p.on_dev), fits=spread) for p in (last, half))
    return half, after.minus(before)


def diagnosis(o: Outcomes, model: str) -> Row:
    half, gain = last_doubling(o, model)
    last = o.answers[model].curve[-1]
    train = o.sample(last.rows).score(o.metric, last.on_rows)
    dev = o.sample(o.dev).score(o.metric, last.on_dev)
    if gain["p"] < LEVEL:
        verdict = "rising" if gain["difference"] > 0 else "falling"
    elif gain["ci_high"] < POINT and train.interval[0] - dev.interval[1] > OVERFIT_GAP:
        verdict = "overfits"
    elif gain["ci_high"] < POINT and train.value - dev.value < OVERFIT_GAP:
        verdict = "saturated"
    else:
        verdict = "unclear"
    found = {"model": model, "start": half.size, "end": len(o.train), "train": train.value, "dev": dev.value}
    return {**found, **gain, "verdict": verdict}


def next_doubling(gain: Difference, doublings: float, now: Estimate) -> tuple[float, float]:
    """A curve flattens: from a quarter of the last doubling's gain, if that is real, up to its upper limit.

    This is a rule of thumb, which benchmarks/doubling.py checks on real curves.
    """
    low = gain["difference"] / doublings / 4 if gain["ci_low"] > 0 else 0.0
    high = min(max(gain["ci_high"], 0) / doublings, 1 - now.interval[0])
    return min(low, (1 - now.value) / 10), high


def doubling(o: Outcomes, focus: str) -> Doubling | None:
    models = with_curves(o)
    if not models:
        return None
    model = focus if focus in models else o.best_by_validation(models)
    half, gain = last_doubling(o, model)
    low, high = next_doubling(gain, log2(len(o.train) / half.size), o.saved(model, o.dev))
    return {"model": model, "rows": len(o.train), "low": low, "high": high}


def with_curves(o: Outcomes) -> list[str]:
    return [model for model in o.models if len(o.answers[model].curve) > 1]


def spelt(settings: dict[str, Any]) -> str:
    return "; ".join(f"{k}={v:g}" if isinstance(v, float) else f"{k}={v}" for k, v in settings.items())


def search_tables(o: Outcomes) -> dict[str, list[Row]]:
    tables: dict[str, list[Row]] = {"searches": []}
    for model, record in o.records.items():
        if not (search := record["search"]):
            continue
        trials = search["trials"]
        first, best = trials[0], next(trial for trial in trials if trial["best"])
        worst = min(trials, key=lambda trial: trial["score"])
        name = f"{'lambda' if first['series'] else 'search'}_{model}"
        tables[name] = [
            trial["settings"]
            | {"grid": trial["series"], "settings": spelt(trial["settings"])}
            | {"score": trial["score"], "best": trial["best"]}
            for trial in trials
        ]
        # A search keeps only its scores, so the margin is that of one score on as many rows.
        validated = o.validated(model)
        size = validated.size * search["rows"] / validated.rows
        margin = float(np.diff(wilson(best["score"] * size, size))[0] / 2) if size else 1.0
        tables["searches"].append(
            {"model": model, "table": name, "on": search["on"], "rows": search["rows"]}
            | {"settings": spelt(best["settings"]), "score": best["score"]}
            | {"gain": best["score"] - first["score"], "margin": margin}
            | {"worst_settings": spelt(worst["settings"]), "worst_score": worst["score"]}
            | {"helps": best["score"] - first["score"] > margin}
            | {"hurts": first["score"] - worst["score"] > margin}
        )
    return tables


def learning_tables(o: Outcomes, comparisons: list[list[str]]) -> dict[str, list[Row]]:
    tables = {f"curve_{model}": curve(o, model) for model in o.models}
    for first, second in comparisons:
        if (a := tables[f"curve_{first}"]) and (b := tables[f"curve_{second}"]):
            tables[f"difference_{first}-{second}"] = differences(a, b)
    for model, record in o.records.items():
        history = record["facts"].get("history")
        if isinstance(history, list) and all(isinstance(epoch, dict) for epoch in history):
            tables[f"history_{model}"] = history
    return tables | search_tables(o) | {"diagnosis": [diagnosis(o, model) for model in with_curves(o)]}
