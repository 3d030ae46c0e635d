import pytest

from ekthesi.report import findings
from ekthesi.report.figures.results import corner
from ekthesi.report.language import Language
from ekthesi.report.results import BASELINE, Study
from ekthesi.workflow.evaluation.statistics import wilson
from ekthesi.workflow.paths import LANGUAGES, ROOT

TEXT = [Language(code, [ROOT / "templates"], ["labels", "prose"]) for code in LANGUAGES]


def score(accuracy, n=2000, **row):
    low, high = wilson(round(accuracy * n), n)
    return {"accuracy": accuracy, "ci_low": low, "ci_high": high, "f1": accuracy, "p_baseline": 0.0} | row


def study(runs=None, **tables):
    ranking = [
        score(0.9, model="a"),
        score(0.8, model="b"),
        score(0.7, model="c"),
        score(0.5, model=BASELINE),
    ]
    about = {"task": "classification", "kind": "table", "classes": ["x", "y"], "majority": "x"}
    tables = {"ranking": ranking, "classes": [{"share": 0.5}]} | tables
    return Study("s", about, "test", "a", [], runs or {}, {}, tables, TEXT[0])


def keys(results, found):
    """The findings' keys, once each has made a whole sentence in both languages."""
    found = found if isinstance(found, list) else [found]
    for results.language in TEXT:
        assert all(results.t(f"finding.{key}", **values).endswith(".") for key, values in found)
    return [finding.key for finding in found]


def paired(first, second, p, discordant=10):
    return {
        "first": first,
        "second": second,
        "p_holm": p,
        "difference": 0.1,
        "only_first": discordant,
        "only_second": 0,
    }


@pytest.mark.parametrize(
    ("p_b", "p_c", "key"), [(0.01, 0.001, "clear"), (0.05, 0.001, "shared"), (0.3, 0.2, "none")]
)
def test_a_winner_needs_a_significant_lead(p_b, p_c, key):
    results = study(tests=[paired("a", "b", p_b), paired("a", "c", p_c)])
    assert keys(results, findings.winner(results)) == [f"winner.{key}"]


@pytest.mark.parametrize(
    ("p", "discordant", "key"), [(0.049, 10, "better"), (0.051, 10, "tie"), (1, 0, "same")]
)
def test_a_pair(p, discordant, key):
    results = study(tests=[paired("a", "b", p, discordant)])
    found = findings.pair(results, "b", "a")
    assert keys(results, found) == [f"pair.{key}"]
    assert found.values["first"] == ("a" if key == "better" else "b")


def test_a_lead_over_an_untuned_model_says_so():
    results = study({"a": {"search": {"patience": 5}}}, tests=[paired("a", "b", 0.01)])
    assert keys(results, findings.pair(results, "a", "b")) == ["pair.better_tuned"]


@pytest.mark.parametrize(("seconds", "expected"), [(5, ["bargain"]), (50, [])])
def test_a_much_faster_model_is_named(seconds, expected):
    results = study(
        ranking=[
            score(0.9, model="a", seconds=100),
            score(0.8, model="b", seconds=seconds),
            score(0.5, model=BASELINE),
        ]
    )
    assert keys(results, findings.bargain(results)) == expected


def test_a_curve_that_has_stopped_rising():
    curve = [score(a, split="test", size=100 * i, p=0.01) for i, a in enumerate((0.6, 0.7, 0.8, 0.9, 0.9), 1)]
    results = study(curve_a=curve)
    assert keys(results, findings.more_data(results, "a")) == ["more_data.levelled"]


def test_the_baseline_is_named_when_it_matters():
    assert findings.baseline(study()) == []
    results = study(ranking=[score(0.7, model="a"), score(0.8, model=BASELINE)])
    assert keys(results, findings.baseline(results)) == ["baseline.unbeaten", "baseline.imbalance"]


@pytest.mark.parametrize(
    ("model", "train", "test", "key"),
    [
        ("a", 1, 0.9, "over"),
        ("b", 0.81, 0.8, "under"),
        ("a", 0.91, 0.9, "close"),
        ("a", 0.94, 0.9, "unclear"),
        ("a", 0.5, 0.5, "untrained"),
    ],
)
def test_over_and_underfitting(model, train, test, key):
    results = study(
        metrics=[score(train, model=model, split="train"), score(test, model=model, split="test")]
    )
    assert keys(results, findings.fit(results, model)) == [f"fit.{key}"]


@pytest.mark.parametrize(
    ("middle", "p", "key"), [(0.8, 0.01, "helps"), (0.8, 0.2, "flat"), (0.95, 0.01, "hurts")]
)
def test_more_data(middle, p, key):
    results = study(
        curve_a=[score(a, split="test", size=100 * i, p=p) for i, a in enumerate((0.6, middle, 0.9), 1)]
    )
    assert keys(results, findings.more_data(results, "a")) == [f"more_data.{key}"]


@pytest.mark.parametrize(
    ("accuracy", "stopped", "expected"),
    [
        (0.9, True, "helps stopped"),
        (0.805, False, "noise exhausted"),
        (0.8, True, "none stopped"),
        (0.7, True, "none hurts stopped"),
    ],
)
def test_what_lambda_did(accuracy, stopped, expected):
    trials = [
        {"grid": "zero", "regularizator": 0, "accuracy": 0.8, "best": accuracy <= 0.8},
        {"grid": "linear", "regularizator": 0.01, "accuracy": accuracy, "best": accuracy > 0.8},
    ]
    runs = {"a": {"search": {"stopped_early": stopped, "patience": 5}}}
    results = study(runs, lambda_a=trials, metrics=[score(0.8, model="a", split="dev")])
    assert keys(results, findings.regularisation(results, "a")) == [
        f"lambda.{key}" for key in expected.split()
    ]


@pytest.mark.parametrize(
    ("ps", "key"), [((0.5, 0.6), "noise"), ((0.5, 0.01), "some"), ((0.01, 0.01), "clear"), ((), "alone")]
)
def test_options(ps, key):
    results = study(
        t=[score(0.7, option="svc", best=True), *(score(0.6, option=2, best=False, p_holm=p) for p in ps)]
    )
    assert keys(results, findings.options(results, "t")) == [f"options.{key}"]


@pytest.mark.parametrize(("confidence", "key"), [(0.99, "over"), (0.7, "under"), (0.91, "fine")])
def test_calibration(confidence, key):
    results = study(probabilities=[{"model": "a", "confidence": confidence}])
    assert keys(results, findings.calibration(results)) == [f"calibration.{key}"]


@pytest.mark.parametrize(("long", "key"), [(0.7, "short"), (0.9, "long"), (0.81, "flat")])
def test_length(long, key):
    results = study(by_length=[score(0.8, model="a"), score(long, model="a")])
    assert keys(results, findings.length(results)) == [f"length.{key}"]


@pytest.mark.parametrize(("before", "key"), [(0.6, "helps"), (0.71, "noise"), (0.7, "same"), (0.8, "hurts")])
def test_tuning(before, key):
    results = study(classifiers=[score(before, best=True)])
    results.experiments["features"] = {"tuned": score(0.7)}
    assert keys(results, findings.tuning(results)) == [f"tuning.{key}"]


@pytest.mark.parametrize(("seconds", "ratio"), [(20, 5), (60, None), (400, 4)])
def test_a_clearly_faster_recipe_is_named(seconds, ratio):
    results = study(ranking=[score(0.9, model="a", seconds=100), score(0.9, model="b", seconds=seconds)])
    found = findings.faster(results, "a", "b")
    assert keys(results, found) == (["faster"] if ratio else [])
    assert [(f.values["model"], f.values["ratio"]) for f in found] == [
        ("b" if seconds < 100 else "a", ratio) for _ in found
    ]


def test_a_twin_is_an_earlier_model_with_all_the_same_tables():
    tables = {f"{kind}_{model}": [{"n": 1}] for kind in ("report", "confusion", "curve") for model in "abc"}
    results = study({model: {} for model in "abcde"}, **tables | {"curve_b": [{"n": 2}]})
    assert [results.twin(model) for model in "abcde"] == [None, None, "a", None, None]


@pytest.mark.parametrize(("bend", "side"), [((0.12, 0.88), 0.3), ((0.016, 0.5), 1), ((0.5, 0.5), 1)])
def test_the_roc_plot_is_enlarged_only_as_far_as_every_curve_shows(bend, side):
    curves = {"a": [(0, 0), (0.02, 0.98), (1, 1)], "b": [(0, 0), bend, (1, 1)]}
    roc = [
        {"model": model, "false_positive_rate": x, "true_positive_rate": y}
        for model, points in curves.items()
        for x, y in points
    ]
    assert corner(study({"a": {}, "b": {}}, roc=roc)) == side


@pytest.mark.parametrize(("p", "key", "worse"), [(0.01, "joint_ahead", ["c"]), (0.2, "joint", [])])
def test_equal_leaders_share_the_lead(p, key, worse):
    ranking = [
        score(0.9, model="a"),
        score(0.9, model="b"),
        score(0.8, model="c"),
        score(0.7, model=BASELINE),
    ]
    results = study(ranking=ranking, tests=[paired("a", "b", 1), paired("a", "c", 0.01), paired("b", "c", p)])
    found = findings.winner(results)
    assert keys(results, [found, *findings.baseline(results)]) == [
        f"winner.{key}",
        "baseline.imbalance_joint",
    ]
    assert (found.values["models"], found.values["worse"]) == (["a", "b"], worse)


@pytest.mark.parametrize(("p", "expected"), [(0.3, ["berts_tie"]), (0.01, [])])
def test_berts_tie_only_if_no_pair_differs(p, expected):
    tests = [paired("a", "b", 0.5), paired("a", "c", p), paired("b", "c", 0.5)]
    results = study(tests=tests, venn_berts=[{"right": ["a", "b", "c"]}])
    assert keys(results, findings.berts(results)) == expected


@pytest.mark.parametrize(("last_loss", "expected"), [(0.5, ["epochs.all_overfit"]), (0.2, [])])
def test_overfitting_is_said_of_the_encoders_only_if_all_show_it(last_loss, expected):
    run = {"spec": {"estimator": "models.encoder.EncoderChooser"}, "best_epoch": 1}
    first = {"epoch": 1, "loss": 0.4, "val_loss": 0.3, "val_accuracy": 0.9}
    a, b = ([first, first | {"epoch": 2, "loss": 0.1, "val_loss": loss}] for loss in (0.5, last_loss))
    results = study({"a": run, "b": run}, history_a=a, history_b=b)
    assert keys(results, findings.encoder_epochs(results)) == expected
