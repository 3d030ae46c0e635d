import numpy as np
import pytest
from made_up_study import MadeUp
from samples import stories
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ekthesi.workflow.data.dataset import STORY_COLUMNS
from ekthesi.workflow.files import write_json
from ekthesi.workflow.scripts import story_experiments

SKILLS = {
    "base-cased": 1.5,
    "base-uncased": 0.1,
    "large-cased": 2.8,
    "large-uncased": 0.1,
    "roberta-large": 9,
}
SETTINGS = dict.fromkeys(
    ["trained_layers", "packed", "pooling", "max_length", "batch_size", "learning_rate", "epochs"], 1
)


def add_encoder(study, name, checkpoint):
    layers = 24 if "large" in checkpoint else 12
    facts = {"layers": layers, "checkpoint_layers": layers, "best_epoch": 1, "revision": checkpoint}
    facts["family"] = "roberta" if "roberta" in checkpoint else "bert"
    record = {
        "input": "sentences",
        "pretrained": True,
        "facts": facts,
        "settings": SETTINGS | {"checkpoint": checkpoint},
    }
    return study.add(name, study.skilled(SKILLS[checkpoint]), folds=False, **record)


def story_study(folder):
    texts, y = stories(300)
    study = MadeUp(folder, y, (60, 120, 120), task="choice", **dict(zip(STORY_COLUMNS, texts.T, strict=True)))
    study.add("linear", study.skilled(0.8), folds=False, input="stories", settings={"longest": 2, "C": 1.0})
    return study


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = story_study(tmp_path_factory.mktemp("stories"))
    study.blind = study.add(
        "blind", study.skilled(0.1), folds=False, input="stories", settings={"use_story": False}
    )
    study.answers = {name: add_encoder(study, name, name) for name in SKILLS}
    add_encoder(study, "again", "base-cased")
    classifier = {"estimator": "sklearn.naive_bayes.MultinomialNB", "params": {}, "grid": {"alpha": [1.0]}}
    story_experiments.main(
        study.folder, "s", "linear", longest=2, folds=2, classifiers={"nb": classifier}, seed=0
    )
    trial = {"changes": {"epochs": 4}, "seconds": 2, "predicted": "".join(map(str, study.y[study.dev]))}
    write_json(study.paths.experiment("search_again"), {"tables": {}, "model": "again", "trials": [trial]})
    study.experiments += ["features", "search_again"]
    study.summary = study.evaluate(quote=True)
    study.tables = study.summary["tables"]
    return study


def test_four_berts_give_every_region(study):
    solved = [[m for m in list(SKILLS)[:4] if study.answers[m][i] == study.y[i]] for i in study.dev]
    assert len(study.tables["venn_berts"]) == 16
    assert all(region["stories"] == solved.count(region["right"]) for region in study.tables["venn_berts"])
    assert study.tables["venn_best"][0]["right"] == ["linear", "roberta-large"]


def test_disagreements_come_with_what_was_measured(study):
    vader = SentimentIntensityAnalyzer()
    for name, other in {"size": "base-cased", "kind": "linear"}.items():
        assert {row["wrong_model"] for row in study.tables[f"disagreements_{name}"]} == {other, "large-cased"}
    for name in ("disagreements_size", "disagreements_kind"):
        for row in study.tables[name]:
            i = int(row["id"].removeprefix("id-"))
            assert row["right_model_p"] > 0.5 >= row["wrong_model_p"]
            assert row["right_ending"] == study.dataset.rows[f"ending{study.y[i] + 1}"][i]
            assert row["wrong_sentiment"] == vader.polarity_scores(row["wrong_ending"])["compound"]
            if "ending_only" in row:
                assert (row["ending_only"] == "right") == (study.blind[i] == study.y[i])


def test_each_earlier_claim_is_tested(study):
    rows = study.tables["claims"]
    assert [(row["claim"], row["first"], row["second"]) for row in rows[:3]] == [
        ("ngrams", "ngrams", "vectors"),
        ("similarity", "ngrams+similarity", "ngrams"),
        ("sentiment", "ngrams+sentiment", "ngrams"),
    ]
    assert [(row["claim"], row["first"], row["second"], row["verdict"]) for row in rows[3:]] == [
        ("uncased", "base-uncased", "base-cased", "contradicted"),
        ("uncased", "large-uncased", "large-cased", "contradicted"),
        ("large", "large-cased", "base-cased", "confirmed"),
        ("large", "large-uncased", "base-uncased", "undecided"),
    ]
    assert rows[3]["second_accuracy"] == np.mean((study.answers["base-cased"] == study.y)[study.test])


def test_options_are_compared_on_dev(study):
    assert [(row["option"], row["best"]) for row in study.tables["variants_again"]] == [
        ("epochs=1", False),
        ("epochs=4", True),
    ]
    found, (best,) = (
        study.summary["experiments"]["features"],
        [r for r in study.tables["ablation"] if r["best"]],
    )
    assert "+".join(found["ranking"][0]) == best["option"] and best["n"] == 120
    assert found["tuning"]["difference"] == 0  # the grid holds only the default
    for row in study.tables["worked_example"]:
        parts = [row[key] for key in ("ngram_score", "sentiment_score", "similarity_score", "bias")]
        assert row["score"] == pytest.approx(sum(parts))


def test_without_quoting_no_story_is_written(study):
    study.evaluate(quote=False)
    written = "".join(path.read_text() for path in [study.paths.summary, *study.paths.tables.glob("*.csv")])
    assert not [text for text in ["id-", *study.dataset.texts().ravel()] if text in written]


def test_one_encoder_gives_only_what_needs_one(tmp_path):
    study = story_study(tmp_path)
    add_encoder(study, "bert", "base-cased")
    tables = study.evaluate(quote=True)["tables"]
    assert "venn_best" in tables and not {"venn_berts", "disagreements_size", "claims"} & set(tables)
