"""Tables that score and compare models, for either task."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ekthesi.report.results import BASELINE, METRICS
from ekthesi.workflow.data.dataset import SPLITS
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import accuracy, holm, mcnemar, scores


def metrics(o: Outcomes) -> pd.DataFrame:
    splits = {name: o.dataset.split(name) for name in SPLITS[: SPLITS.index(o.dataset.scored) + 1]}
    return pd.DataFrame(
        {"model": model, "split": name, **scores(o.y[rows], o.predicted[model][rows], len(o.classes))}
        for model in o.models
        for name, rows in splits.items()
    )


def majority_class(o: Outcomes) -> int:
    return int(np.bincount(o.y[o.dataset.split("train")]).argmax())


def trained_on(o: Outcomes, model: str) -> int:
    """The examples behind the scored predictions. Those on dev never come from a refit."""
    return o.runs[model]["trained_on"] if o.dataset.scored == "test" else len(o.dataset.split("train"))


def ranking(o: Outcomes) -> pd.DataFrame:
    """The models, best first, and then the baseline that always answers with the commonest training class."""
    y, constant = o.y[o.held], np.full(len(o.held), majority_class(o))
    table = pd.DataFrame(
        {"model": model, **scores(y, o.predicted[model][o.held], len(o.classes))}
        | {"dev_accuracy": o.correct(model, o.dev).mean()}
        | {"trained_on": trained_on(o, model), "seconds": o.runs[model]["seconds"]}
        | {"p_baseline": mcnemar(o.correct(model, o.held), constant == y)["p"]}
        for model in o.models
    ).sort_values("accuracy", ascending=False, kind="stable")
    table["p_baseline"] = holm(table["p_baseline"].to_numpy())
    baseline = {
        "model": BASELINE,
        **scores(y, constant, len(o.classes)),
        "dev_accuracy": np.mean(o.y[o.dev] == constant[0]),
    }
    return pd.concat([table, pd.DataFrame([baseline])], ignore_index=True)


def pairwise_tests(o: Outcomes, ranked: list[str]) -> pd.DataFrame:
    correct = {model: o.correct(model, o.held) for model in ranked}
    table = pd.DataFrame(
        {
            "first": a,
            "second": b,
            "difference": correct[a].mean() - correct[b].mean(),
            **mcnemar(correct[a], correct[b]),
        }
        for a, b in combinations(ranked, 2)
    )
    return table.assign(p_holm=holm(table["p"].to_numpy())) if len(table) else table


def differences(first: list[dict[str, Any]], second: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One curve minus another, point by point. Only the last points can differ in size."""
    paired = [*zip(first[:-2], second[:-2], strict=False), *zip(first[-2:], second[-2:], strict=True)]
    return [
        {"size": a["size"], "second_size": b["size"], "split": a["split"]} | {m: a[m] - b[m] for m in METRICS}
        for a, b in paired
    ]


def without_overlap(o: Outcomes) -> list[dict[str, Any]]:
    """Accuracy on the scored examples that no model can have seen, if there are others."""
    unseen = o.held[~o.dataset.seen_earlier(o.dataset.scored)]
    if len(unseen) in (0, len(o.held)):
        return []
    return [
        {"model": m, "all": o.correct(m, o.held).mean(), **accuracy(o.correct(m, unseen))} for m in o.models
    ]


def beside_published(o: Outcomes, published: list[dict[str, Any]]) -> list[dict[str, Any]]:
    rows = []
    for entry in published if o.dataset.about["official"] else ():
        ours = entry["beside"] if entry["beside"] in o.models else None
        row = {key: entry[key] for key in ("system", "source", "read_in")} | {"model": ours}
        for split in ("dev", "test"):
            measured = ours and SPLITS.index(split) <= SPLITS.index(o.dataset.scored)
            row[f"quoted_{split}"] = entry[split] and entry[split] / 100
            row[split] = o.correct(ours, o.dataset.split(split)).mean() if ours and measured else None
        rows.append(row)
    return rows
