import numpy as np
import pytest
from samples import binary_data
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from ekthesi.models import nbsvm, neighbours
from ekthesi.models.ascent import shuffle
from ekthesi.models.batched_gaussian_nb import BatchedGaussianNB
from ekthesi.models.char_ngrams import CharNgrams
from ekthesi.models.linear import LinearHead
from ekthesi.models.logistic_regression import CustomLogisticRegression
from ekthesi.models.naive_bayes import NaiveBayesClassifier
from ekthesi.models.nbsvm import NBSVM


def permutation(draws):
    order = np.zeros(len(draws), int)
    shuffle(order, draws)
    return order


@parametrize_with_checks(
    [
        NaiveBayesClassifier(),
        CustomLogisticRegression(),
        NBSVM(),
        CharNgrams(),
        LinearHead(),
        LinearHead(neighbours=0.5),
    ],
    expected_failed_checks=lambda _: {"check_class_weight_classifiers": "weights are balanced or equal"},
    xfail_strict=False,
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("classes", [2, 3, 6])
def test_naive_bayes_equals_bernoulli_nb(form, classes):
    X, codes = binary_data(classes, classes)
    X, y = form(X * np.arange(-5, 35)), np.array(list("fedcba"))[codes]
    ours, theirs = NaiveBayesClassifier().fit(X[:200], y[:200]), BernoulliNB().fit(X[:200], y[:200])
    assert (ours.predict(X) == theirs.predict(X)).all()
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize(
    ("lam", "eta", "scale"), [(0, 0.001, 1), (0.02, 0.05, 1), (0.99, 0.3, 0.5), (1, 0.5, 2)]
)
def test_the_kernel_equals_a_plain_loop(lam, eta, scale):
    X, y = binary_data(1)
    X = X * scale
    model = CustomLogisticRegression(lam, eta, n_iters=4, random_state=3).fit(X, y, X, y)
    rng, w, b = np.random.RandomState(3), np.zeros(X.shape[1]), 0.0
    for _ in range(model.best_epoch_):
        for i in permutation(rng.random_sample(len(y))):
            error = y[i] - 1 / (1 + np.exp(-(w @ X[i] + b)))
            w, b = (1 - 2 * lam * eta) * w + eta * error * X[i], b + eta * error
    np.testing.assert_allclose(model.coef_[0], w, atol=1e-9)
    np.testing.assert_allclose(model.intercept_[0], b, atol=1e-9)


def test_every_order_is_equally_likely():
    draws = np.random.default_rng(0).random((6000, 3))
    orders, counts = np.unique([permutation(row) for row in draws], axis=0, return_counts=True)
    assert (np.sort(orders) == [0, 1, 2]).all() and len(orders) == 6 and abs(counts - 1000).max() < 100


def test_it_stops_early_and_returns_the_best_weights():
    X, y = binary_data(2, 3)
    noise = np.random.default_rng(0).integers(3, size=100)
    model = CustomLogisticRegression(learning_rate=0.05).fit(X[:200], y[:200], X[200:], noise)
    assert 20 < model.n_iter_ < 100
    assert model.score(X[200:], noise) == model.validation_score_
    assert CustomLogisticRegression(n_iters=3).fit(X, y).n_iter_ == 3


def test_the_sigmoid_does_not_overflow():
    with np.errstate(all="raise"):
        assert CustomLogisticRegression.pos_category_sigmoid(np.array([-1e9, 0, 1e9])).tolist() == [0, 0.5, 1]


def test_an_automatic_rate_trains_on_few_unequal_rows():
    y = (np.arange(200) % 8 == 0).astype(int)
    X = np.c_[y, 1 - y, np.ones((200, 3))]
    assert CustomLogisticRegression().fit(X, y).score(X, y) < 0.9
    assert CustomLogisticRegression(learning_rate="auto").fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(("peak", "tried"), [(0.0, 4), (0.07, 11), (2.0, 100)])
def test_the_search_for_lambda(peak, tried):
    trials = []

    def trial(settings, series):
        trials.append((series, settings["regularizator"]))
        return -abs(settings["regularizator"] - peak)

    facts = CustomLogisticRegression().search(trial, patience=3)
    assert trials[: tried + 1] == [("zero", 0), *(("linear", 1e-15 + i / 100) for i in range(tried))]
    series, log = zip(*trials[tried + 1 :], strict=True)
    assert set(series) == {"log"} and log == pytest.approx(np.logspace(-6, -2, 9), rel=1e-3)
    assert facts == {"patience": 3, "stopped_early": tried < 100}


def test_nbsvm_is_a_linear_model_on_ratio_scaled_counts():
    X, y = binary_data(5)
    p, q = 1 + X[y == 1].sum(0), 1 + X[y == 0].sum(0)
    r = np.log(p / p.sum()) - np.log(q / q.sum())
    expected = LogisticRegression(solver="liblinear", tol=1e-8).fit(X * r, y)
    np.testing.assert_allclose(NBSVM().fit(X, y).predict_proba(X), expected.predict_proba(X * r), atol=0.01)
    ratio = NBSVM(beta=0).fit(X, y).coef_[0] / r
    np.testing.assert_allclose(ratio, ratio[0])


def unequal_data(classes):
    X, y = binary_data(7, classes)
    rows = (y == 0) | (np.arange(len(y)) % 3 == 0)
    return X[rows], y[rows]


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("classes", [2, 5])
def test_the_svm_equals_liblinears(classes, class_weight):
    X, y = unequal_data(classes)
    X = X / 4
    expected = LinearSVC(C=0.5, class_weight=class_weight, tol=1e-8).fit(X, y).decision_function(X)
    found = CharNgrams(0.5, class_weight).fit(sparse.csr_array(X), y).decision_function(X)
    np.testing.assert_allclose(found, expected, atol=0.02)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize(("classes", "units"), [(2, 40), (5, 40), (2, 1000), (5, 1000)])
def test_the_head_is_logistic_regression_on_standardised_units(classes, units, class_weight):
    X, y = unequal_data(classes)
    X = X @ np.random.default_rng(0).exponential(size=(40, units)) ** 3 + 100
    Z = StandardScaler().fit_transform(X) / np.sqrt(units)
    expected = LogisticRegression(C=10, class_weight=class_weight, tol=1e-8, max_iter=1000).fit(Z, y)
    # Units that are constant, or constant but for rounding, change nothing.
    X = np.c_[X, np.zeros(len(X)), 0.3 + 3e-8 * y].astype(np.float32)
    found = LinearHead(10, class_weight).fit(X, y).decision_function(X)
    found = softmax(np.c_[0 * found, found] if classes == 2 else found, axis=1)
    np.testing.assert_allclose(found, expected.predict_proba(Z), atol=0.02)


@pytest.mark.parametrize("kind", [NBSVM, CharNgrams, LinearHead])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_labels_fitted_together_are_as_if_fitted_alone(kind, class_weight, monkeypatch):
    monkeypatch.setattr(nbsvm, "AT_ONCE", 120)
    X, y = binary_data(8, 4)
    labels = np.c_[y == 0, y < 2, y % 2 == 1, y == 9]
    model = kind(C=0.1, class_weight=class_weight).fit(X, labels)
    alone = [kind(C=0.1, class_weight=class_weight).fit(X, label) for label in labels.T[:3]]
    expected = np.transpose([one.decision_function(X) for one in alone])
    np.testing.assert_allclose(model.decision_function(X)[:, :3], expected, atol=0.05)
    assert (model.predict(X) == (model.decision_function(X) > 0)).all() and not model.predict(X)[:, 3].any()
    assert kind().fit(X, labels[:, :1]).predict(X).shape == (len(X), 1)


@pytest.mark.parametrize("classes", [2, 3, "labels"])
def test_neighbours_find_classes_that_no_line_parts(classes, monkeypatch):
    monkeypatch.setattr(neighbours, "BLOCK", 70)
    rng = np.random.default_rng(0)
    centres, cluster = rng.normal(size=(6, 20)), rng.integers(6, size=600)
    X = centres[cluster] * rng.choice([-1, 1], (600, 1)) + 0.2 * rng.normal(size=(600, 20)) + 5
    y = np.c_[cluster < 3, cluster % 2 == 0] if classes == "labels" else cluster % classes
    plain, voting = (LinearHead(neighbours=n).fit(X[:300], y[:300]).score(X[300:], y[300:]) for n in (0, 1))
    assert plain < 0.8 and voting == 1


def test_a_subclass_can_emphasise_some_units():
    class Rising(LinearHead):
        def _emphasis(self, units):
            return np.arange(units)

    X, y = binary_data(9, 3)
    Z = StandardScaler().fit_transform(X) * np.arange(40) / np.linalg.norm(np.arange(40))
    expected = LogisticRegression(C=10, tol=1e-8, max_iter=1000).fit(Z, y).predict_proba(Z)
    np.testing.assert_allclose(softmax(Rising(10).fit(X, y).decision_function(X), 1), expected, atol=0.02)


def test_votes_equal_a_plain_loop():
    rng = np.random.default_rng(0)
    y, Z = np.arange(60) % 3, rng.normal(size=(65, 5)) * [0.3, 0.5, 1, 2, 3]
    within = np.cov(np.vstack([Z[:60][y == c] - Z[:60][y == c].mean(0) for c in range(3)]).T, bias=True)
    inner = Z @ np.linalg.inv(within + 3 / 5 * np.eye(5)) @ Z.T
    cosines = (inner / np.sqrt(np.outer(inner.diagonal(), inner.diagonal())))[60:, :60]
    expected = [[np.exp(25 * (row[y == c] - row.max())).sum() for c in range(3)] for row in cosines]
    against, support = neighbours.Neighbours(Z[:60], np.eye(5), np.eye(3, dtype=bool)[y]).votes(Z[60:])
    np.testing.assert_allclose(support, expected, rtol=0.05)
    np.testing.assert_allclose(against, support.sum(1, keepdims=True) - support, atol=1e-9)


def test_batches_do_not_change_gaussian_naive_bayes():
    X, y = binary_data(6)
    X[y == 0, 0] = 0
    expected = np.diff(GaussianNB().fit(X, y).predict_joint_log_proba(X))[:, 0]
    found = BatchedGaussianNB().fit(sparse.csr_array(X), y).decision_function(sparse.csr_array(X))
    np.testing.assert_allclose(found, expected, rtol=1e-6)
