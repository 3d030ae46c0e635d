"""The methods against independent references, and simulated studies whose truth is known."""

from itertools import combinations

import numpy as np
import pytest
from scipy.special import ndtri
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score, classification_report, f1_score, roc_auc_score

from ekthesi.models.scoring import score
from ekthesi.workflow.evaluation.automation import coverage_curve, threshold_of
from ekthesi.workflow.evaluation.per_class import report
from ekthesi.workflow.evaluation.probabilities import calibration, roc
from ekthesi.workflow.evaluation.statistics import Sample, against_best, holm

EVEN, UNEVEN = [0.5, 0.5], [0.75, 0.2, 0.05]


def answers_of_either_form(seed):
    rng = np.random.default_rng(seed)
    if seed % 2:
        return rng.random((2, 30, 4)) < 0.3
    return rng.integers(2 + seed % 5, size=30) ** 2 % 7, rng.integers(1 + seed, size=30) % 7


@pytest.mark.parametrize("seed", range(6))
def test_reports_equal_scikit_learns(seed):
    y, predicted = answers_of_either_form(seed)
    expected = classification_report(y, predicted, output_dict=True, zero_division=0)
    rows = {r["class"] or f"{r['average']} avg": r for r in report(y, predicted, list("0123456"))}
    for key in expected.keys() - {"accuracy", "samples avg"}:
        found = [rows[key][m] for m in ("precision", "recall", "f1", "support")]
        assert found == pytest.approx(list(expected[key].values()))


@pytest.mark.parametrize("seed", range(6))
def test_the_jackknife_equals_leaving_out_each_unit(seed):
    y, predicted = answers_of_either_form(seed)
    units = np.arange(30) ** 2 % 11
    for metric, reference in (("accuracy", accuracy_score), ("f1", lambda *a: f1_score(*a, average="macro"))):
        found = Sample(y, units).score(metric, predicted)
        assert found.value == pytest.approx(reference(y, predicted))
        without = [reference(y[units != unit], predicted[units != unit]) for unit in np.unique(units)]
        assert found.value + found.changes == pytest.approx(without)


@pytest.mark.parametrize(("right", "n"), [(0, 10), (10, 10), (1, 2), (264, 374), (21750, 25000)])
def test_independent_rows_get_wilsons_interval_and_clopper_pearsons_bound(right, n):
    found = Sample(np.zeros(n)).mean(np.arange(n) < right)
    assert found.interval == pytest.approx(tuple(binomtest(right, n).proportion_ci(method="wilson")))
    assert found.lower_bound(0.025) == pytest.approx(binomtest(right, n).proportion_ci().low)


def test_copies_add_no_evidence():
    right = np.arange(100) < 80
    once = Sample(right).mean(right)
    tenfold = Sample(right.repeat(10), np.arange(1000) // 10).mean(right.repeat(10))
    assert tenfold.interval == pytest.approx(once.interval, abs=0.003)
    alone = Sample(right, np.zeros(100))
    assert alone.mean(right).interval == (0, 1) and alone.mean(right).minus(alone.mean(~right))["p"] == 1


@pytest.mark.parametrize(
    ("ahead", "behind"), [(0, 0), (3, 0), (5, 0), (6, 0), (12, 4), (14, 3), (60, 45), (70, 40)]
)
def test_independent_rows_get_mcnemars_verdict(ahead, behind):
    rows, sample = np.arange(400), Sample(np.zeros(400))
    test = sample.mean(rows >= behind).minus(sample.mean(rows < 400 - ahead))
    exact = binomtest(ahead, ahead + behind).pvalue if ahead else 1
    assert test["difference"] == pytest.approx((ahead - behind) / 400)
    assert (test["p"] < 0.05) == (exact < 0.05) == (test["ci_low"] > 0)


def test_holm_on_a_worked_example():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.6]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.6])


def test_options_are_tested_against_the_best():
    sample = Sample(np.zeros(100))
    found = {name: sample.mean(np.arange(100) < right) for name, right in {"a": 50, "b": 80, "c": 79}.items()}
    a, b, c = against_best(found)
    assert [(row["best"], row["correct"]) for row in (a, b, c)] == [(False, 50), (True, 80), (False, 79)]
    assert a["p_holm"] == pytest.approx(3 * found["b"].minus(found["a"])["p"], abs=0)
    assert a["behind_low"] < a["behind"] == pytest.approx(0.3) and c["behind_low"] < 0 and b["p_holm"] is None


def test_roc_areas_are_each_classs_own():
    rng = np.random.default_rng(0)
    y = rng.choice(3, 500, p=UNEVEN)
    p = np.eye(3)[y] + rng.integers(1, 4, (500, 3))
    p /= p.sum(1, keepdims=True)
    assert roc(y, p)[0] == pytest.approx(roc_auc_score(y, p, multi_class="ovr"))
    assert roc(y, np.tile(UNEVEN, (500, 1)))[0] == 0.5


def test_calibration_keeps_ties_together_whatever_the_order_of_the_rows():
    confidence, correct = np.repeat([0.6, 0.9], 500), np.r_[np.arange(500) < 300, np.arange(500) < 450]
    assert calibration(confidence, correct).to_numpy() == pytest.approx(
        np.array([[500, 0.6, 0.6], [500, 0.9, 0.9]])
    )


def examples(rng, n, shares, unit_size=1):
    """Classes, units and difficulties. A unit's rows share half their difficulty, and mostly their class."""
    units = np.repeat(np.arange(n), rng.integers(1, 2 * unit_size, n))[:n]
    y = rng.choice(len(shares), n, p=shares)
    return (
        np.where(rng.random(n) < 0.7, y[units], y),
        units,
        (rng.normal(size=n)[units] + rng.normal(size=n)) / 2**0.5,
    )


def fit(rng, y, difficulty, accuracy, own=0.5):
    """Answers of this accuracy. `own` is the part of their luck that no other fit shares."""
    luck = (1 - own**2) ** 0.5 * difficulty + own * rng.normal(size=len(y))
    return np.where(luck < ndtri(accuracy), y, (y + 1) % (y.max() + 1))


@pytest.mark.parametrize(
    ("n", "shares", "unit_size"), [(200, EVEN, 1), (1000, EVEN, 10), (300, UNEVEN, 1), (1500, UNEVEN, 10)]
)
def test_intervals_cover_the_truth_and_luck_is_not_called_a_difference(n, shares, unit_size):
    rng = np.random.default_rng(0)
    y, _, difficulty = examples(rng, 400_000, shares, unit_size)
    truth = {metric: score(metric, y, fit(rng, y, difficulty, 0.85)) for metric in ("accuracy", "f1")}
    covered, different, ignoring_units = ({metric: [] for metric in truth} for _ in range(3))
    for _ in range(400):
        y, units, difficulty = examples(rng, n, shares, unit_size)
        sample, fits = Sample(y, units), [fit(rng, y, difficulty, 0.85) for _ in range(2)]
        for metric, true in truth.items():
            first, second = (sample.score(metric, answers) for answers in fits)
            different[metric].append(first.minus(second)["p"] < 0.05)
            for kept, found in ((covered, first), (ignoring_units, Sample(y).score(metric, fits[0]))):
                low, high = found.interval
                kept[metric].append(low <= true <= high)
    for metric in truth:
        assert 0.91 <= np.mean(covered[metric]) <= 0.98  # 400 studies measure it to about a point
        assert np.mean(different[metric]) <= 0.07
    assert unit_size == 1 or np.mean(ignoring_units["accuracy"]) < 0.85


@pytest.mark.parametrize("spread", [0.005, 0.02, 0.04])
def test_models_that_differ_only_in_their_seeds_are_seldom_called_different(spread):
    rng, called, by_one_fit = np.random.default_rng(1), [], []
    for _ in range(300):
        y, _, difficulty = examples(rng, 1000, EVEN)
        models = [
            [fit(rng, y, difficulty, rng.normal(0.8, spread), 0.2) for _ in range(k)] for k in (3, 3, 3)
        ]
        models.append([fit(rng, y, difficulty, 0.8, 0.2)])
        sample = Sample(y)
        for kept, seeds in ((called, 3), (by_one_fit, 1)):
            found = [sample.score("accuracy", *fits[:seeds]) for fits in models]
            kept.append(min(holm([a.minus(b)["p"] for a, b in combinations(found, 2)])) < 0.05)
    assert np.mean(called) <= 0.07
    assert spread < 0.01 or np.mean(by_one_fit) > 0.5


@pytest.mark.parametrize(("metric", "seeds"), [("accuracy", 1), ("accuracy", 3), ("f1", 3)])
def test_two_points_on_5000_rows_are_found(metric, seeds):
    rng, found = np.random.default_rng(2), []
    for _ in range(100):
        y, _, difficulty = examples(rng, 5000, EVEN)
        better, worse = (
            Sample(y).score(metric, *(fit(rng, y, difficulty, rng.normal(mean, 0.002)) for _ in range(seeds)))
            for mean in (0.87, 0.85)
        )
        found.append(better.minus(worse)["ci_low"] > 0)
    assert np.mean(found) >= 0.9


def test_a_threshold_keeps_its_promise_where_the_point_estimate_would_not():
    """Confidence is uniform from 0.7 to 1 and calibrated, so accuracy is 95% from exactly 0.9 up."""
    rng, chosen, naive = np.random.default_rng(3), [], []
    for _ in range(100):
        confidence = rng.uniform(0.7, 1, 4000)
        curve = coverage_curve(confidence, rng.random(4000) < confidence, np.arange(4000), 0.95)
        chosen.append(threshold_of(curve) or 1)
        naive.append(min(point["threshold"] for point in curve if point["accuracy"] >= 0.95))
    assert np.mean(np.array(chosen) < 0.9) <= 0.05 and np.mean(np.array(naive) < 0.9) > 0.2
    assert np.median(chosen) < 0.96


def test_the_thresholds_share_one_chance_of_a_wrong_bound():
    confidence, right = np.linspace(0.5, 1, 400), np.arange(400) >= 40
    curve = coverage_curve(confidence, right, np.arange(400), 0.95)
    exact = binomtest(360, 400, alternative="greater").proportion_ci(1 - 0.05 / 20)
    assert len(curve) == 20 and curve[-1]["lower_bound"] == pytest.approx(exact.low)
