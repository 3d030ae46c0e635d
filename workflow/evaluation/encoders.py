"""Tables about pretrained encoders, and where they agree with each other and with the feature-based models."""

from itertools import permutations, product
from typing import Any

import numpy as np

from ekthesi.report.records import Row
from ekthesi.workflow.evaluation.disagreements import disagreements
from ekthesi.workflow.evaluation.learning import spelt
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import against_best
from ekthesi.workflow.training.record import Record

BASE_LAYERS = 12
VENN_SETS = 4


def berts(o: Outcomes) -> list[str]:
    """One model per checkpoint: a second recipe for the same one is not another BERT."""
    found: dict[str, str] = {}
    for model in o.reading("sentences"):
        if (facts := o.records[model]["facts"]).get("family") == "bert":
            found.setdefault(facts["revision"], model)
    return list(found.values())


def is_large(o: Outcomes, model: str) -> bool:
    return o.records[model]["facts"]["checkpoint_layers"] > BASE_LAYERS


def encoder_tables(o: Outcomes) -> dict[str, Any]:
    encoders = [model for model in o.reading("sentences") if o.records[model]["pretrained"]]
    others = o.reading("stories")
    if not encoders:
        return {}
    tables: dict[str, Any] = {"encoders": [overview(o, model) for model in encoders]}
    tables["encoder_settings"] = [recipe(model, o.records[model]) for model in encoders]
    for name, search in o.experiments.items():
        if name.startswith("search_"):
            tables[f"variants_{search['model']}"] = variants(o, search["model"], search["trials"])

    compared = berts(o)[:VENN_SETS]
    large = [model for model in compared if is_large(o, model)]
    base = [model for model in compared if model not in large]
    if len(compared) > 1:
        tables |= overlap(o, "berts", compared)
    if large and base:
        tables["disagreements_size"] = disputed(o, o.best_on_dev(large), o.best_on_dev(base))
    if others:
        tables |= overlap(o, "best", [o.best_on_dev(others), o.best_on_dev(encoders)])
        linear = o.experiments["features"]["model"] if "features" in o.experiments else o.best_on_dev(others)
        tables["disagreements_kind"] = disputed(o, o.best_on_dev(compared or encoders), linear)
    return tables


def overview(o: Outcomes, model: str) -> Row:
    record, row = o.records[model], {"model": model, "dev_correct": o.correct(model, o.dev).sum()}
    for split, rows in {"dev": o.dev, o.scored: o.held}.items():
        found = o.sample(rows).mean(o.correct(model, rows)).as_accuracy()
        row |= {f"{split}_{key}": value for key, value in found.items()}
    facts = record["facts"]
    return row | {
        "best_epoch": facts["best_epoch"],
        "seconds": record["seconds"],
        "revision": facts["revision"],
    }


def recipe(model: str, record: Record) -> Row:
    used, layers = record["settings"], record["facts"]["layers"]
    row = {
        "model": model,
        "layers": layers,
        "trained_layers": layers if used["trained_layers"] == "all" else used["trained_layers"],
        "input": "packed" if used["packed"] else "pairs",
    }
    return row | {
        key: used[key] for key in ("pooling", "max_length", "batch_size", "learning_rate", "epochs")
    }


def variants(o: Outcomes, model: str, trials: list[dict[str, Any]]) -> list[Row]:
    record, dev = o.records[model], o.sample(o.dev)
    answers = [
        o.answers[model].predicted[o.dev],
        *(np.array(list(trial["predicted"]), int) for trial in trials),
    ]
    table = against_best({i: dev.score("accuracy", predicted) for i, predicted in enumerate(answers)})
    unchanged = {key: record["settings"][key] for trial in trials for key in trial["changes"]}
    return [
        row | {"option": spelt(unchanged | trial["changes"]), "seconds": trial["seconds"]}
        for row, trial in zip(table, [{"changes": {}, "seconds": record["seconds"]}, *trials], strict=True)
    ]


def overlap(o: Outcomes, name: str, models: list[str]) -> dict[str, Any]:
    """The regions of a Venn diagram of correct dev answers, and each model's share that another also gets."""
    correct = np.array([o.correct(model, o.dev) for model in models])
    regions = [
        {
            "right": [m for m, is_in in zip(models, inside, strict=True) if is_in],
            "stories": np.equal(inside, correct.T).all(1).sum(),
        }
        for inside in product((True, False), repeat=len(models))
    ]
    shares = [
        {
            "model": models[a],
            "other": models[b],
            "correct": correct[a].sum(),
            "both": (correct[a] & correct[b]).sum(),
        }
        | {"share": (correct[a] & correct[b]).sum() / max(correct[a].sum(), 1)}
        for a, b in permutations(range(len(models)), 2)
    ]
    return {f"venn_{name}": regions, f"shared_{name}": shares}


def disputed(o: Outcomes, *pair: str) -> list[Row]:
    blind = [model for model, record in o.records.items() if record["settings"].get("use_story") is False][:1]
    p = {model: o.runs(model).probabilities[o.dev] for model in (*pair, *blind)}
    ids, y, rows = o.dataset.rows["id"].to_numpy()[o.dev], o.y[o.dev], []
    for winner, loser, i, facts in disagreements(
        o.features[o.dev], ids, y, {model: p[model] for model in pair}
    ):
        row: Row = {
            **facts,
            "right_model": winner,
            "wrong_model": loser,
            "ending_only": None,
            "ending_only_p": None,
        }
        for model in blind:
            row["ending_only"] = "right" if p[model][i].argmax() == y[i] else "wrong"
            row["ending_only_p"] = p[model][i, y[i]]
        rows.append(row | {"models_right": sum(o.correct(model, o.dev)[i] for model in o.models)})
    return rows
