from types import SimpleNamespace

import numpy as np
import pandas as pd

from ekthesi.workflow.evaluation.encoders import encoder_tables
from ekthesi.workflow.evaluation.outcomes import Outcomes

N = 400
ENCODERS = {"base": 12, "base_again": 12, "cased": 12, "large": 24, "large_cased": 24, "roberta": 24}
SETTINGS = dict.fromkeys(
    ["trained_layers", "packed", "pooling", "max_length", "batch_size", "learning_rate", "epochs"], 1
)


def outcomes(layers):
    """Made-up results in which each later model is a little better."""
    rng, o = np.random.default_rng(0), Outcomes.__new__(Outcomes)
    o.models, o.experiments, o.dev, o.y = ["linear", *layers], {}, np.arange(N), rng.integers(2, size=N)
    o.dataset = SimpleNamespace(
        scored="dev",
        split=lambda name: o.dev,
        sentences=lambda: np.tile(np.array(list("abcd12"), object), (N, 1)),
        rows=pd.DataFrame({"id": range(N)}),
    )
    o.runs = {"linear": {"spec": {"input": "stories"}}} | {
        name: {
            "spec": {"input": "sentences"},
            "settings": SETTINGS,
            "best_epoch": 1,
            "seconds": 1,
            "layers": count,
        }
        | {"checkpoint_layers": count, "revision": name.removesuffix("_again")}
        | {"family": "roberta" if name == "roberta" else "bert"}
        for name, count in layers.items()
    }
    right = {name: np.clip(rng.random(N) + 0.06 * i, 0, 1) for i, name in enumerate(o.models)}
    o.probabilities = {
        name: np.where(np.eye(2)[o.y], p[:, None], 1 - p[:, None]) for name, p in right.items()
    }
    o.predicted = {name: p.argmax(1) for name, p in o.probabilities.items()}
    return o


def test_four_berts_give_every_region_and_both_kinds_of_disagreement():
    o = outcomes(ENCODERS)
    tables = encoder_tables(o)
    berts = ["base", "cased", "large", "large_cased"]
    solved = [[m for m in berts if o.predicted[m][i] == o.y[i]] for i in range(N)]
    assert len(tables["venn_berts"]) == 16
    assert all(region["stories"] == solved.count(region["right"]) for region in tables["venn_berts"])
    assert tables["venn_best"][0]["right"] == ["linear", "roberta"]
    for name, pair in {"size": {"large_cased", "cased"}, "kind": {"large_cased", "linear"}}.items():
        rows = tables[f"disagreements_{name}"]
        assert {row["right_model"] for row in rows} == pair
        assert all(row["right_model_p"] > 0.5 > row["wrong_model_p"] for row in rows)
        assert all(row["right_ending"] == str(o.y[row["id"]] + 1) for row in rows)


def test_one_encoder_gives_only_what_needs_one():
    tables = encoder_tables(outcomes({"base": 12}))
    assert "venn_best" in tables and not {"venn_berts", "disagreements_size"} & set(tables)
