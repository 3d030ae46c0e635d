"""The files that evaluation writes, for made-up results."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace
from typing import get_type_hints

import numpy as np
import openpyxl
import pandas as pd
import pytest
from made_up_study import MadeUp
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, f1_score

from ekthesi.report import records
from ekthesi.workflow.evaluation.ratings import RATING
from ekthesi.workflow.serving import saved
from ekthesi.workflow.training.runs import Runs

SIZES = (1200, 400, 400)
ROWS = {
    "metrics": records.MetricsRow,
    "ranking": records.RankingRow,
    "tests": records.PairRow,
    "comparisons": records.PairRow,
    "curve_good": records.CurveRow,
    "difference_weak-good": records.CurveDifferenceRow,
    "diagnosis": records.DiagnosisRow,
    "lambda_good": records.TrialRow,
    "searches": records.SearchRow,
    "coverage": records.CoverageRow,
    "weakest_classes": records.WeakClassRow,
    "confused_pairs": records.ConfusedRow,
    "suspects_by_class": records.SuspectRow,
    "splits": records.SplitRow,
    "classes": records.ClassRow,
    "top_words": records.WordRow,
    "report_good": records.ReportRow,
    "confusion_good": records.ConfusionRow,
    "roc": records.RocRow,
    "calibration": records.CalibrationRow,
    "probabilities": records.ProbabilityRow,
    "by_length": records.BandRow,
    "length_effect": records.LengthEffectRow,
    "mistakes": records.MistakeRow,
}


def classes(n=2000, shares=(0.6, 0.3, 0.1)):
    return np.random.default_rng(5).choice(len(shares), n, p=shares)


def wrong_on(study, rows):
    """Certain answers of two classes, which are right except on those rows."""
    return np.eye(2)[study.y ^ np.isin(np.arange(len(study.y)), rows)]


def by_model(summary, table):
    return {row["model"]: row for row in summary["tables"][table]}


def sheet(study, name):
    header, *rows = openpyxl.load_workbook(study.paths.review)[name].values
    return pd.DataFrame(rows, columns=header)


def three_models(folder, labels):
    """Their answers follow `classes()`, whatever labels the dataset is given."""
    study = MadeUp(folder, labels, SIZES, "f1")
    study.y = classes()
    trials = [
        {"settings": {"regularizator": value}, "score": score, "best": score == 0.9, "series": "log"}
        for value, score in ((0, 0.8), (0.1, 0.9), (1, 0.79))
    ]
    search = {"trials": trials, "on": "dev", "rows": 400, "facts": {}}
    study.add("weak", study.skilled(1), curve=[study.skilled(2)] * 4, folds=False)
    study.add("good", study.skilled(2.5), curve=[study.skilled(1.5)] * 4, search=search)
    study.add("random", *(study.skilled(skill) for skill in (1.5, 1.9, 1.7)), random=True)
    return study, study.evaluate(comparisons=[["weak", "good"]], quote=True)


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory):
    return three_models(tmp_path_factory.mktemp("study"), classes())


def test_the_summary_has_every_field_of_its_records(evaluated):
    study, summary = evaluated
    assert summary.keys() == records.Summary.__annotations__.keys()
    for name, kind in ROWS.items():
        assert all(row.keys() >= get_type_hints(kind).keys() for row in summary["tables"][name]), name
    assert "NaN" not in study.paths.summary.read_text()
    assert study.paths.metrics.read_text().startswith(
        "model,split,n,accuracy,ci_low,ci_high,precision,recall,f1\n"
    )


def test_the_ranking_is_by_the_mean_over_seeds_and_the_metrics_are_of_the_saved_fit(evaluated):
    study, summary = evaluated
    seeds = np.load(study.paths.runs("random"))["seed_predicted"][:, 400:]
    scores = [f1_score(study.y[study.test], answers, average="macro") for answers in seeds]
    ranking = by_model(summary, "ranking")
    assert list(ranking) == ["good", "random", "weak", records.BASELINE]
    found = [ranking["random"][key] for key in ("score", "saved_score", "seed_low", "seed_high")]
    assert found == pytest.approx([np.mean(scores), scores[0], min(scores), max(scores)])
    assert by_model(summary, "metrics")["random"]["f1"] == pytest.approx(scores[0])
    for test in summary["tables"]["tests"]:
        gap = ranking[test["first"]]["score"] - ranking[test["second"]]["score"]
        assert test["ci_low"] < test["difference"] == pytest.approx(gap) and gap < test["ci_high"]


def test_configured_comparisons_are_a_family_of_their_own(evaluated):
    tables = evaluated[1]["tables"]
    (own,), among_all = tables["comparisons"], tables["tests"][1]
    assert (own["first"], own["second"], own["verdict"]) == ("good", "weak", "better")
    assert (own["first_tuned"], own["second_tuned"]) == (True, False)
    assert own["p_holm"] == own["p"] and among_all["p_holm"] == 3 * own["p"]


def test_a_lead_that_is_significant_only_before_correction_is_undecided(tmp_path):
    study = MadeUp(tmp_path, np.arange(500) % 2, (50, 50, 400))
    for name, wrong in {"a": study.test[:20], "b": study.test[20:58], "c": study.test[10:40]}.items():
        study.add(name, wrong_on(study, wrong))
    tables = study.evaluate(comparisons=[["a", "b"]])["tables"]
    (among_all,) = (test for test in tables["tests"] if (test["first"], test["second"]) == ("a", "b"))
    assert among_all["p"] < 0.05 < among_all["p_holm"]
    assert (among_all["verdict"], tables["comparisons"][0]["verdict"]) == ("undecided", "better")


def test_a_group_whose_rows_go_one_way_counts_as_one_row(tmp_path):
    study = MadeUp(tmp_path, np.arange(500) % 2, (50, 50, 400), unit=np.arange(500) // 10)
    study.add("model", wrong_on(study, study.test[:100]))
    row, of_groups = (
        study.evaluate()["tables"]["ranking"][0],
        binomtest(30, 40).proportion_ci(method="wilson"),
    )
    assert (row["score_low"], row["score_high"]) == pytest.approx(tuple(of_groups), abs=0.01)


def test_a_model_is_diagnosed_from_its_own_curve_and_search(evaluated):
    summary = evaluated[1]
    verdicts = {model: row["verdict"] for model, row in by_model(summary, "diagnosis").items()}
    assert verdicts == {"good": "rising", "weak": "falling"}
    gain, next_one = by_model(summary, "diagnosis")["good"], summary["doubling"]
    assert (gain["start"], gain["end"], next_one["model"], next_one["rows"]) == (480, 1200, "good", 1200)
    assert (
        0 < next_one["low"] < gain["difference"] / 3 and next_one["low"] < next_one["high"] <= gain["ci_high"]
    )
    (search,) = summary["tables"]["searches"]
    assert (search["settings"], search["helps"], search["hurts"]) == ("regularizator=0.1", True, False)


def test_a_flat_curve_gets_a_verdict_only_where_dev_can_show_that_it_is_flat(tmp_path):
    for dev, expected in ((1000, ["saturated", "overfits"]), (50, ["unclear", "unclear"])):
        study = MadeUp(tmp_path / str(dev), classes(dev + 500), (500, dev, 0))
        p = study.skilled(1)
        learned_by_heart = np.r_[np.eye(3)[study.y[:500]], p[500:]]
        for name, fit in {"plain": p, "by_heart": learned_by_heart}.items():
            study.add(name, fit, curve=[fit], folds=False)
        assert [row["verdict"] for row in study.evaluate()["tables"]["diagnosis"]] == expected


def test_errors_are_those_of_the_recommended_model(evaluated):
    study, summary = evaluated
    p, y, tables = np.load(study.paths.runs("good"))["probabilities"], study.y, summary["tables"]
    wrong = sorted((i for i in study.test if p[i].argmax() != y[i]), key=lambda i: -p[i].max())
    assert [row["id"] for row in tables["mistakes"]] == [f"id-{i}" for i in wrong[:4]]
    assert sheet(study, "mistakes")["row"].tolist() == [i + 2 for i in wrong]
    matrix = confusion_matrix(y[:1600], p[:1600].argmax(1))
    pairs = {(row["first"], row["second"]): row for row in tables["confused_pairs"]}
    assert (pairs["c0", "c2"]["first_as_second"], pairs["c0", "c2"]["second_as_first"]) == (
        matrix[0, 2],
        matrix[2, 0],
    )
    weakest = tables["weakest_classes"][0]
    assert weakest["class"] == "c2" and weakest["recall"] == pytest.approx(matrix[2, 2] / matrix[2].sum())


def test_the_threshold_is_checked_on_test(evaluated):
    study, summary = evaluated
    found, p = summary["automation"], np.load(study.paths.runs("good"))["probabilities"][study.test]
    passes = p.max(1) >= study.best["threshold"]
    assert found["status"] == "found" and found["accuracy"] > found["lower_bound"] >= 0.95
    assert found["test_coverage"] == passes.mean() and 0.5 < passes.mean() < 1
    assert found["test"]["accuracy"] == pytest.approx((p.argmax(1) == study.y[study.test])[passes].mean())
    assert study.best["thresholds"]["good"] == found["threshold"] and study.best["thresholds"]["weak"] is None


@pytest.mark.parametrize(("mistakes", "verdict"), [(5, "met"), (9, "near"), (10, "missed")])
def test_the_aim_is_missed_only_if_the_whole_interval_is_below_it(tmp_path, mistakes, verdict):
    study = MadeUp(tmp_path, np.arange(400) % 2, (200, 100, 100))
    study.add("model", wrong_on(study, study.test[:mistakes]))
    assert study.evaluate()["automation"]["test_verdict"] == verdict


def test_advice_ignores_answers_for_rows_that_the_model_trained_on(tmp_path):
    study = MadeUp(tmp_path, classes(), SIZES)
    p = study.skilled(2.5)
    study.add("model", p)
    before, path = study.evaluate(), study.paths.runs("model")
    by_heart = np.r_[np.eye(3)[study.y[study.train]], p[len(study.train) :]]
    replace(Runs.load(path), probabilities=by_heart, predicted=by_heart.argmax(1)).save(path)
    after = study.evaluate()
    assert after["tables"]["metrics"][0]["accuracy"] == 1 and after["automation"]["threshold"]
    for name in ("recommendation", "automation", "suspects"):
        assert after[name] == before[name]
    for name in ("weakest_classes", "confused_pairs"):
        assert after["tables"][name] == before["tables"][name]


@pytest.mark.parametrize(("skill", "status"), [(9, "too_few"), (0, "undefined")])
def test_little_data_promises_nothing(tmp_path, skill, status):
    study = MadeUp(tmp_path, np.arange(41) % 2, (30, 10, 1))
    study.add("model", study.skilled(skill))
    assert study.evaluate()["automation"]["status"] == status and study.best["threshold"] is None


def test_shuffled_test_labels_change_no_advice(evaluated, tmp_path):
    labels = classes()
    np.random.default_rng(0).shuffle(labels[1600:])
    (study, summary), (other, shuffled) = evaluated, three_models(tmp_path, labels)
    assert shuffled["recommendation"]["test"]["score"] < 0.5 < summary["recommendation"]["test"]["score"]
    assert other.best == study.best and study.best["model"] == "good"
    assert shuffled["recommendation"] | {"test": None} == summary["recommendation"] | {"test": None}
    assert shuffled["doubling"] == summary["doubling"]
    for name in ("diagnosis", "weakest_classes", "confused_pairs", "searches"):
        assert shuffled["tables"][name] == summary["tables"][name]


@pytest.mark.parametrize(
    ("n", "lost", "cost", "expected"),
    [
        (2000, 2, {"pretrained": True}, "cheap"),
        (2000, 2, {"bytes": 50_000_000}, "cheap"),
        (2000, 2, {"seconds": 900, "rows_per_second": 1, "bytes": 500_000}, "best"),
        (2000, 20, {"pretrained": True}, "best"),
        (100, 3, {"pretrained": True}, "best"),  # no test can tell them apart, but the loss may be ten points
    ],
)
def test_a_cheaper_model_is_recommended_only_if_it_surely_loses_little(tmp_path, n, lost, cost, expected):
    study = MadeUp(tmp_path, np.arange(n + 10) % 2, (n - 20, 20, 10))
    p = study.skilled(2)
    worse, spoilt = p.copy(), np.flatnonzero(p.argmax(1) == study.y)[:lost]
    worse[spoilt] = 1 - p[spoilt]
    study.add("cheap", worse)
    study.add("best", p, **cost)
    found = study.evaluate()["recommendation"]
    assert (found["model"], found["best"]) == (expected, "best")
    assert "seconds" in cost or found["cheaper"]["difference"] == pytest.approx(lost / n)


def test_a_model_without_folds_is_compared_on_dev(tmp_path):
    study = MadeUp(tmp_path, classes(), SIZES)
    study.add("folds", np.r_[study.skilled(9)[:1200], study.skilled(1)[1200:]])
    study.add("dev", study.skilled(2), folds=False)
    summary = study.evaluate()
    assert (summary["recommendation"]["model"], summary["recommendation"]["on"]) == ("dev", "dev")
    assert (summary["suspects"]["model"], summary["suspects"]["rows"]) == ("folds", 2000)


def test_blind_guesses_that_beat_a_constant_answer_are_not_recommended(tmp_path):
    study = MadeUp(tmp_path, classes(), SIZES, "f1")
    study.add("blind", np.eye(3)[np.random.default_rng(1).permutation(study.y)])
    summary = study.evaluate()
    blind, constant = summary["tables"]["ranking"]
    assert blind["score"] > constant["score"] + 0.03 and not blind["beats_guessing"]
    assert summary["recommendation"]["reason"] == "guessing" and summary["guessing"]["score"] == 1 / 3
    assert study.best["model"] is None and study.best["threshold"] is None and summary["suspects"] is None


def test_changed_labels_lead_the_suspects(tmp_path):
    labels, changed = classes(), np.arange(0, 2000, 20)
    labels[changed] = (labels[changed] + 1) % 3
    study = MadeUp(tmp_path, labels, SIZES, text=[f"=text{i}" for i in range(2000)])
    study.y = classes()
    study.add("model", study.skilled(4))
    summary, table = study.evaluate(), pd.read_csv(study.paths.suspects)
    assert list(table) == ["id", "label", "suggestion", "doubt"] and len(table) == 2000
    assert table["doubt"].is_monotonic_decreasing
    top = table.head(100)["id"].str.removeprefix("id-").astype(int)
    assert top.isin(changed).mean() > 0.95
    assert (table.head(100)["suggestion"] == study.cells(study.y[top])).mean() > 0.95
    shown = sheet(study, "suspects")
    assert shown["text"].head(100).tolist() == [f"=text{i}" for i in top]
    flagged = shown[shown["suspect"]]["label"].value_counts().to_dict()
    assert {row["class"]: row["suspects"] for row in summary["tables"]["suspects_by_class"]} == flagged
    assert 85 <= summary["suspects"]["count"] <= 110


def test_copies_are_counted_doubted_and_left_out_of_a_second_score(tmp_path):
    y, copy = np.arange(300) % 2, np.arange(300)
    copy[[1, 2]], copy[200:220] = 0, np.arange(20, 40)
    study = MadeUp(tmp_path, y, (100, 100, 100), copy=copy)
    right = study.add("model", study.skilled(1.5), folds=False) == y
    summary = study.evaluate()
    train, _, test = summary["tables"]["splits"]
    assert (train["near_duplicates"], train["units"], test["seen_earlier"]) == (2, 98, 20)
    (unseen,) = summary["tables"]["without_overlap"]
    assert (unseen["n"], unseen["left_out"], unseen["score"]) == (80, 20, right[220:].mean())
    doubted = pd.read_csv(study.paths.suspects, index_col="id")
    assert doubted.loc["id-1"].tolist() == ["c1", "c0", pytest.approx(2 / 3)] and len(doubted) == 203
    copies = sheet(study, "duplicates")
    assert len(copies) == 43 and copies["id"][copies["conflict"]].tolist() == ["id-0", "id-1", "id-2"]


def test_without_quoting_nothing_private_is_written(tmp_path):
    y, copy, texts = np.arange(200) % 2, np.arange(200), [f"filler own{i}" for i in range(200)]
    long = "x" * 40
    texts[0:10:2] = [f"Often said {long} own{i}" for i in range(5)]
    texts[10:18:2] = ["seldom said often"] * 4
    texts[20:40:2], copy[20:40:2] = [f"copied {i}" for i in range(10)], 20
    study = MadeUp(tmp_path, y, (100, 50, 50), text=texts, copy=copy)
    words = [["seldom", "copied", "", "often said", "said often", long, "own3"], ["filler"]]
    private = {
        "settings": {"checkpoint": "/home/maria/bert", "folder": "maria/cache"},
        "facts": {"input": ["own7"]},
    }
    study.add("model", study.skilled(1), heaviest_words=words, **private)
    summary = study.evaluate()
    assert summary["runs"]["model"]["heaviest_words"] == [["often said", "x" * 23 + "…"], ["filler"]]
    assert "said" in [row["word"] for row in summary["tables"]["top_words"]]
    written = "".join(path.read_text() for path in [study.paths.summary, *study.paths.tables.glob("*.csv")])
    assert not [
        text for text in ("seldom", "copied", "own3", "own7", "id-", "maria", long) if text in written
    ]
    quoted = json.dumps(study.evaluate(quote=True))
    assert all(text in quoted for text in ("seldom", "copied", "own7", "id-")) and "maria" not in quoted


def test_a_word_leans_only_where_a_test_shows_it(tmp_path):
    y, place = np.arange(2020) % 2, np.arange(2020) // 2
    shares = {"clear": (300, 100), "slight": (260, 230), "few": (4, 0)}
    texts = [
        " ".join(["a", *(w for w, n in shares.items() if i < n[k])]) for i, k in zip(place, y, strict=True)
    ]
    study = MadeUp(tmp_path, y, (2000, 10, 10), text=texts)
    study.add("model", study.skilled(1))
    rows = {row["word"]: row for row in study.evaluate(quote=True)["tables"]["top_words"]}
    assert [word for word, row in rows.items() if row["leans"]] == ["clear"]
    assert [rows["slight"][key] for key in ("class", "share_in_class", "share_elsewhere")] == [
        "c0",
        0.26,
        0.23,
    ]


def test_only_overconfidence_beyond_doubt_is_named(tmp_path):
    study = MadeUp(tmp_path, classes(4100), (50, 50, 4000))
    p = study.skilled(1.5)
    for name, power in {"fine": 1, "over": 3, "under": 0.4}.items():
        study.add(name, p**power / (p**power).sum(1, keepdims=True))
    summary = study.evaluate()
    assert all(row["verdict"] == model for model, row in by_model(summary, "probabilities").items())
    assert {row["verdict"] for row in summary["tables"]["tests"]} == {"same"}


def test_several_labels(tmp_path):
    truth = np.random.default_rng(0).random((2000, 4)) < [0.5, 0.3, 0.1, 0.05]
    y = truth.copy()
    y[:20, 0] ^= True
    study = MadeUp(tmp_path, y, SIZES, "f1")
    study.y = truth
    predicted = study.add("good", study.skilled(7), curve=[study.skilled(2)])
    study.add("weak", study.skilled(2))
    summary = study.evaluate()
    tables, (good, weak, every_label) = summary["tables"], summary["tables"]["ranking"]
    answers = np.load(study.paths.runs("weak"))["predicted"][1600:]
    for key, average in (("score", "macro"), ("micro_f1", "micro")):
        assert weak[key] == pytest.approx(f1_score(y[1600:], answers, average=average))
    assert every_label["recall"] == 1 and every_label["score"] == summary["guessing"]["score"]
    assert good["beats_guessing"] and tables["tests"][0]["verdict"] == "better"
    assert [study.best[key] for key in ("model", "metric", "threshold")] == ["good", "f1", None]
    together, (a, b) = tables["cooccurrence"][0], y[:1200, :2].T
    assert (together["first"], together["second"], together["texts"]) == ("c0", "c1", (a & b).sum())
    assert together["jaccard"] == pytest.approx((a & b).sum() / (a | b).sum())
    assert tables["labels_per_text"][0]["texts"] == (~y[:1200].any(1)).sum()
    top = pd.read_csv(study.paths.suspects, keep_default_na=False).head(20)
    assert dict(zip(top["id"], top["suggestion"], strict=True)) == {
        f"id-{i}": cell for i, cell in enumerate(study.cells(truth[:20]))
    }
    assert len(sheet(study, "mistakes")) == (predicted != y)[1600:].any(1).sum()


def test_what_counts_as_a_rating():
    for rating in ("7/10", "8.5 / 10", "3 out of 5 stars", "two out of ten", "*** out of ****", "4 stars"):
        assert re.sub(RATING, "_", f"I give it {rating}.") == "I give it _."
    assert not re.search(RATING, "On 9/11, 24/7, 50/50, the two stars of 10 films is out of luck")


def test_a_model_that_only_reads_ratings_loses_them_when_they_are_masked(tmp_path, monkeypatch):
    def reads_ratings(texts):
        return np.eye(2)[[int("9/10" in text) for text in texts]]

    y = np.arange(300) % 2
    texts = [f"A film. {'9/10' if y[i] else '2/10'}" if i % 5 else "A film." for i in range(300)]
    study = MadeUp(tmp_path, y, (100, 100, 100), kind="imdb", text=texts)
    study.add("ours", reads_ratings(texts), estimator="models.nbsvm.NBSVM")
    study.add("network", study.skilled(9), estimator="models.bigru.BiGRU_RNN", tensorflow=True)
    monkeypatch.setattr(saved, "load_saved", lambda path: SimpleNamespace(predict_proba=reads_ratings))
    (row,) = study.evaluate()["tables"]["masked_ratings"]
    assert (row["model"], row["rated"], row["score"], row["masked"]) == ("ours", 80, 0.9, 0.5)
    assert 0.25 < row["ci_low"] < 0.4 < row["ci_high"]
