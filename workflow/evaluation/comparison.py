"""Tables that score and compare models, for every task."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np

from ekthesi.report.records import BASELINE, LEVEL, Row
from ekthesi.workflow.data.dataset import SPLITS
from ekthesi.workflow.evaluation.guessing import constant, guess
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.per_class import averaged, counts
from ekthesi.workflow.evaluation.statistics import POINT, Estimate, Sample, corrected


def scores(o: Outcomes, sample: Sample, *seeds: np.ndarray) -> Row:
    """Every measure of some answers, as a mean over their seeds."""
    found = {metric: sample.score(metric, *seeds) for metric in ("accuracy", "f1")}
    counted = [counts(sample.y, predicted, len(o.classes)) for predicted in seeds]

    def mean(average: str, name: str) -> float:
        return float(np.mean([averaged(one, average)[name] for one in counted]))

    return {
        **found["accuracy"].as_accuracy(),
        **{name: mean("macro", name) for name in ("precision", "recall")},
        **dict(zip(("f1", "f1_low", "f1_high"), found["f1"].as_score().values(), strict=True)),
        "micro_f1": mean("micro", "f1"),
        **found[o.metric].as_score(),
    }


def metrics(o: Outcomes) -> list[Row]:
    splits = {name: o.dataset.split(name) for name in SPLITS[: SPLITS.index(o.scored) + 1]}
    return [
        {"model": model, "split": name, **scores(o, o.sample(rows), o.answers[model].predicted[rows])}
        for model in o.models
        for name, rows in splits.items()
    ]


def trained_on(o: Outcomes, model: str) -> int:
    """The examples behind the scored predictions. Those on dev never come from a refit."""
    return o.records[model]["trained_on"] if o.scored == "test" else len(o.train)


def is_tuned(o: Outcomes, model: str) -> bool:
    return any(part["search"] and len(part["search"]["trials"]) > 1 for part in o.parts(model))


def ranked(o: Outcomes) -> dict[str, Estimate]:
    """The models on the scored split, best first."""
    found = {model: o.over_seeds(model, o.held) for model in o.models}
    return dict(sorted(found.items(), key=lambda item: -item[1].value))


def ranking(o: Outcomes, order: dict[str, Estimate]) -> list[Row]:
    held, dev, blind = o.sample(o.held), o.sample(o.dev), guess(o, o.held)

    def row(model: str, on_held: Iterable[np.ndarray], on_dev: Iterable[np.ndarray]) -> Row:
        fits, known = held.score(o.metric, *on_held).fits, scores(o, dev, *on_dev)
        return (
            {"model": model, **scores(o, held, *on_held), "saved_score": fits[0]}
            | {"seeds": len(fits), "seed_low": min(fits), "seed_high": max(fits)}
            | {"dev_accuracy": known["accuracy"], "dev_score": known["score"]}
        )

    rows = [
        row(model, o.seeds(model, o.held), o.seeds(model, o.dev))
        | {"validation_score": o.validated(model).value, "validated_on": o.validated_on(model)}
        | {"trained_on": trained_on(o, model), "seconds": o.records[model]["seconds"]}
        | {"p_baseline": test["p_holm"], "beats_guessing": test["p_holm"] < LEVEL and test["difference"] > 0}
        | {"tuned": is_tuned(o, model)}
        for model, test in zip(order, corrected(found.minus(blind) for found in order.values()), strict=True)
    ]
    return [*rows, dict.fromkeys(rows[0]) | row(BASELINE, [constant(o, o.held)], [constant(o, o.dev)])]


def pair_tests(o: Outcomes, order: dict[str, Estimate], among: list[list[str]] | None = None) -> list[Row]:
    """One family of tests: all pairs, or just some."""
    pairs = combinations(order, 2) if among is None else (tuple(m for m in order if m in p) for p in among)
    correct = {model: o.correct(model, o.held) for model in order}

    def verdict(test: Row, a: str, b: str) -> str:
        if test["p_holm"] < LEVEL:
            return "better"
        if not test["difference"] and np.array_equal(*(o.seeds(m, o.held)[0] for m in (a, b))):
            return "same"
        return "close" if test["ci_high"] < POINT else "undecided"

    tests = corrected({"first": a, "second": b, **order[a].minus(order[b])} for a, b in dict.fromkeys(pairs))
    for test in tests:
        a, b = test["first"], test["second"]
        test |= {
            "verdict": verdict(test, a, b),
            "only_first": (correct[a] & ~correct[b]).sum(),
            "only_second": (correct[b] & ~correct[a]).sum(),
            "first_tuned": is_tuned(o, a),
            "second_tuned": is_tuned(o, b),
            "one_fit": any(o.records[m]["random"] and len(order[m].fits) == 1 for m in (a, b)),
        }
    return tests


def without_overlap(o: Outcomes, order: dict[str, Estimate]) -> list[Row]:
    unseen = o.held[~o.dataset.seen_earlier(o.scored)]
    if len(unseen) in (0, len(o.held)):
        return []
    return [
        {"model": model, "all": found.value, "left_out": len(o.held) - len(unseen)}
        | scores(o, o.sample(unseen), *o.seeds(model, unseen))
        for model, found in order.items()
    ]


def beside_published(o: Outcomes, published: list[dict[str, Any]]) -> list[Row]:
    table = []
    for entry in published if o.dataset.about["official"] else ():
        ours = entry["beside"] if entry["beside"] in o.models else None
        row = {key: entry[key] for key in ("system", "source", "read_in")} | {"model": ours}
        for split in ("dev", "test"):
            row |= {f"quoted_{split}": entry[split] and entry[split] / 100, split: None}
            if ours and split in ("dev", o.scored):
                rows = o.dataset.split(split)
                row[split] = o.sample(rows).score("accuracy", *o.seeds(ours, rows)).value
        table.append(row)
    return table
