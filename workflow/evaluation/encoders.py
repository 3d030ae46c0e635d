"""Tables about pretrained encoders, and where they agree with each other and with the feature-based models."""

from itertools import permutations, product
from typing import Any

import numpy as np

from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import accuracy, against_best

BASE_LAYERS = 12
EXAMPLES = 2


def encoder_tables(o: Outcomes) -> dict[str, Any]:
    encoders, others = o.reading("sentences"), o.reading("stories")
    if not encoders:
        return {}
    tables: dict[str, Any] = {"encoders": [overview(o, model) for model in encoders]}
    tables["encoder_settings"] = [recipe(model, o.runs[model]) for model in encoders]
    for name, search in o.experiments.items():
        if name.startswith("search_"):
            tables[f"variants_{search['model']}"] = variants(o, search["model"], search["trials"])

    # One model per checkpoint: a second recipe for the same one is not another BERT.
    berts = list(
        {o.runs[m]["revision"]: m for m in reversed(encoders) if o.runs[m]["family"] == "bert"}.values()
    )
    berts = [model for model in encoders if model in berts][:4]
    large = [model for model in berts if o.runs[model]["checkpoint_layers"] > BASE_LAYERS]
    base = [model for model in berts if model not in large]
    if len(berts) > 1:
        tables |= overlap(o, "berts", berts)
    if large and base:
        tables["disagreements_size"] = disagreements(o, o.best_on_dev(large), o.best_on_dev(base))
    if others:
        tables |= overlap(o, "best", [o.best_on_dev(others), o.best_on_dev(encoders)])
        linear = o.experiments["features"]["model"] if "features" in o.experiments else o.best_on_dev(others)
        tables["disagreements_kind"] = disagreements(o, o.best_on_dev(berts or encoders), linear)
    return tables


def overview(o: Outcomes, model: str) -> dict[str, Any]:
    row = {"model": model, "dev_correct": o.correct(model, o.dev).sum()}
    for split in dict.fromkeys(("dev", o.dataset.scored)):
        row |= {
            f"{split}_{key}": value
            for key, value in accuracy(o.correct(model, o.dataset.split(split))).items()
        }
    return row | {key: o.runs[model][key] for key in ("best_epoch", "seconds", "revision")}


def recipe(model: str, run: dict[str, Any]) -> dict[str, Any]:
    used = run["settings"]
    trained = run["layers"] if used["trained_layers"] == "all" else used["trained_layers"]
    row = {
        "model": model,
        "layers": run["layers"],
        "trained_layers": trained,
        "input": "packed" if used["packed"] else "pairs",
    }
    return row | {
        key: used[key] for key in ("pooling", "max_length", "batch_size", "learning_rate", "epochs")
    }


def variants(o: Outcomes, model: str, trials: list[dict[str, Any]]) -> Any:
    run = o.runs[model]
    correct = [
        o.correct(model, o.dev),
        *(np.array(list(trial["predicted"]), int) == o.y[o.dev] for trial in trials),
    ]
    changed = dict.fromkeys(key for trial in trials for key in trial["changes"])
    settings = [run["settings"], *(run["settings"] | trial["changes"] for trial in trials)]
    return against_best(dict(enumerate(correct))).assign(
        option=["; ".join(f"{key}={used[key]}" for key in changed) for used in settings],
        seconds=[run["seconds"], *(trial["seconds"] for trial in trials)],
    )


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


def disagreements(o: Outcomes, first: str, second: str) -> list[dict[str, Any]]:
    """Dev stories that just one of the two answers, each way, where their probabilities differ most."""
    sentences, found = o.dataset.sentences(), []
    for winner, loser in ((first, second), (second, first)):
        rows = o.dev[o.correct(winner, o.dev) & ~o.correct(loser, o.dev)]
        sure, unsure = (o.probabilities[model][rows, o.y[rows]] for model in (winner, loser))
        for i in np.argsort(unsure - sure, kind="stable")[:EXAMPLES]:
            story, answer = sentences[rows[i]], o.y[rows[i]]
            found.append(
                {
                    "id": o.dataset.rows["id"].iloc[rows[i]],
                    "story": " ".join(story[:4]),
                    "right_ending": story[4 + answer],
                    "wrong_ending": story[5 - answer],
                    "right_model": winner,
                    "wrong_model": loser,
                    "right_model_p": sure[i],
                    "wrong_model_p": unsure[i],
                    "such_stories": len(rows),
                }
            )
    return found
