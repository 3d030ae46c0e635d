import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import f1_score

from ekthesi.models.ensemble import Ensemble


def witnesses(seed, n, shares, strengths):
    """Independent members that assume equal classes, the true classes, and their true probabilities."""
    rng = np.random.default_rng(seed)
    y, strengths = rng.choice(len(shares), n, p=shares), np.array(strengths)[:, None]
    evidence = strengths * (
        strengths * np.eye(len(shares))[y, None] + rng.normal(size=(n, len(strengths), len(shares)))
    )
    return softmax(evidence, 2), y, softmax(evidence.sum(1) + np.log(shares), 1)


def f1(y, answers):
    return f1_score(y, answers, average="macro")


def test_it_recovers_the_weights_that_made_the_labels():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(6000, 3, 4))
    y = (np.array([1.5, 0.5, 0]) @ scores + rng.gumbel(size=(6000, 4))).argmax(1)
    facts = Ensemble().fit(softmax(scores, 2), y).describe()
    assert facts == {"member_weights": pytest.approx([1.5, 0.5, 0], abs=0.1), "favours_small_classes": False}


def test_balanced_members_give_the_true_probabilities():
    X, y, truth = witnesses(0, 8000, [0.8, 0.15, 0.05], [1.0, 0.7])
    assert abs(Ensemble().fit(X, y).predict_proba(X) - truth).max() < 0.05


def test_each_label_gets_its_own_true_probability():
    rng = np.random.default_rng(0)
    shares = np.array([0.5, 0.2, 0.05, 0.7])
    y, prior = rng.random((6000, 4)) < shares, np.log(shares / (1 - shares))
    evidence = y[:, None] - 0.5 + rng.normal(size=(6000, 2, 4))
    X, truth = expit(evidence + prior), expit(evidence.sum(1) + prior)
    model = Ensemble(scoring="f1").fit(X, y)
    assert abs(model.predict_proba(X) - truth).max() < 0.05
    assert (model.predict(X) == (truth > 0.5)).mean() > 0.99


def test_for_macro_f1_it_finds_the_best_threshold_and_bends_little():
    X, y, truth = witnesses(1, 8000, [0.9, 0.1], [0.7, 0.5])
    plain, bent = (Ensemble(scoring=metric).fit(X, y).predict_proba(X) for metric in ("accuracy", "f1"))
    best = max(f1(y, truth[:, 1] > cut) for cut in np.arange(0.1, 0.5, 0.02))
    assert f1(y, plain.argmax(1)) + 0.04 < best < f1(y, bent.argmax(1)) + 0.005
    same = plain.argmax(1) == bent.argmax(1)
    np.testing.assert_allclose(bent[same], plain[same])
    np.testing.assert_allclose(bent[~same], 0.5, atol=0.003)


@pytest.mark.parametrize("n", [20, 60, 500])
@pytest.mark.parametrize("shares", [[0.85, 0.15], [0.5, 0.3, 0.1, 0.06, 0.04]])
def test_weak_and_reckless_members_do_not_drag_it_down(n, shares):
    gains = []
    for seed in range(10):
        X, y, _ = witnesses(seed, n + 2000, shares, [2.0, 0.5, 0.1])
        X[:, 2] = np.eye(len(shares))[X[:, 2].argmax(1)]
        answers = Ensemble(scoring="f1").fit(X[:n], y[:n]).predict(X[n:])
        gains.append(f1(y[n:], answers) - f1(y[n:], X[n:, 0].argmax(1)))
    assert np.mean(gains) > -0.01


def test_a_member_that_clearly_beats_the_pool_is_used_alone():
    X, y, _ = witnesses(2, 3000, [0.5, 0.5], [1.0, 1.0])
    # Right nine times in ten, but sure only of its mistakes, so log loss has little use for it.
    right = np.arange(3000) % 10 > 0
    X[:, 1] = softmax(np.eye(2)[y] * np.where(right, 1.0, -7.0)[:, None], 1)
    model = Ensemble().fit(X, y)
    assert model.member_weights_[0] == 0 and model.score(X, y) == 0.9


def test_classes_that_its_rows_lack_can_still_be_answered():
    X = np.eye(3)[[0, 0, 1, 1, 2]][:, None].repeat(2, 1) * 0.97 + 0.01
    for scoring in ("accuracy", "f1"):
        assert Ensemble(scoring=scoring).fit(X[:4], np.array([0, 0, 1, 1])).predict(X).tolist() == [
            0,
            0,
            1,
            1,
            2,
        ]
