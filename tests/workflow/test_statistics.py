import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import classification_report, roc_auc_score

from ekthesi.workflow.evaluation.classification import calibration, report, roc
from ekthesi.workflow.evaluation.statistics import against_best, confusion, holm, mcnemar, scores, wilson
from ekthesi.workflow.training.trainer import nested_subsets


@pytest.mark.parametrize("seed", range(8))
def test_scores_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, predicted = rng.integers(2 + seed % 3, size=25), rng.integers(1 + seed % 4, size=25)
    expected = classification_report(y, predicted, output_dict=True, zero_division=0)
    found = scores(y, predicted, 5)
    assert found["accuracy"] == pytest.approx(expected["accuracy"])
    rows = report(confusion(y, predicted, 5), list("01234"))
    for key, row in [("macro avg", found), *((r["class"] or f"{r['average']} avg", r) for r in rows)]:
        if key in expected:
            assert [row[m] for m in ("precision", "recall", "f1")] == pytest.approx(
                list(expected[key].values())[:3]
            )


@pytest.mark.parametrize(("right", "n"), [(0, 10), (10, 10), (264, 374), (21750, 25000)])
def test_intervals_equal_scipys(right, n):
    assert wilson(right, n) == pytest.approx(tuple(binomtest(right, n).proportion_ci(method="wilson")))


@pytest.mark.parametrize("seed", range(5))
def test_mcnemar_is_the_exact_binomial_test(seed):
    a, b = np.random.default_rng(seed).random((2, 40 * 3**seed)) < [[0.8], [0.75]]
    assert mcnemar(a, b)["p"] == pytest.approx(binomtest(int((a & ~b).sum()), int((a != b).sum())).pvalue)
    assert mcnemar(a, a)["p"] == 1


def test_holm_on_a_worked_example():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005, 0.6])) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.6])


def test_options_are_tested_against_the_best():
    table = against_best(
        {name: np.arange(100) < right for name, right in {"a": 50, "b": 80, "c": 79}.items()}
    )
    assert table["best"].tolist() == [False, True, False]
    assert table["p_holm"][0] == pytest.approx(3 * 2 * 0.5**30) and table["p_holm"][2] == 1


def test_roc_with_tied_scores_and_calibration():
    rng = np.random.default_rng(0)
    score = rng.random(20000).round(1)
    positive = rng.random(20000) < score
    false, true = roc(positive, score)
    assert np.trapezoid(true, false) == pytest.approx(roc_auc_score(positive, score))
    bins = calibration(score, positive)
    assert bins["n"].sum() == 20000 and abs(bins["confidence"] - bins["accuracy"]).max() < 0.03


def test_curve_subsets_are_nested_and_stratified():
    y = np.repeat([0, 1, 2], [100, 50, 1])
    subsets = nested_subsets(np.arange(len(y)), y, 5, seed=1)
    assert [np.bincount(y[rows]).tolist() for rows in subsets] == [[20 * i, 10 * i, 1] for i in range(1, 5)]
    assert all(set(subsets[i]) < set(subsets[i + 1]) for i in range(3))
