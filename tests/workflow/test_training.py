import sys

import numpy as np
import pandas as pd
import pytest
from runs import trained
from samples import csv_text, greek_rows
from scipy.special import expit, softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.files import read_json
from ekthesi.workflow.serving.saved import load_saved
from ekthesi.workflow.tasks.classification import deciding
from ekthesi.workflow.tasks.multilabel import deciding as several
from ekthesi.workflow.training.fitting import nested_subsets
from ekthesi.workflow.training.runs import Runs
from ekthesi.workflow.training.search import Trials, climb

OWN = '''
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from models.nbsvm import NBSVM


def counts():
    """Word counts under
    Naive Bayes.

    Not this paragraph."""
    return make_pipeline(CountVectorizer(), MultinomialNB())


shaky = make_pipeline(CountVectorizer(), SGDClassifier(loss="log_loss"))


class NaiveBayesClassifier(LogisticRegression):
    """Only the name is the same."""

    def fit(self, X, y):
        self.history_ = "its own"
        return super().fit(X, y)


class Mine(NBSVM):
    pass
'''
rng = np.random.default_rng(0)
NOISY = [(text, label if rng.random() < 0.75 else "ουδέτερη") for text, label in greek_rows(400)]
SPLITS = ["train", "train", "train", "dev", "test"] * 80
MODELS = {
    "counts": {"estimator": "my_models.counts", "input": "texts", "refit": True},
    "plain": {"estimator": "my_models.counts", "input": "texts"},
    "searched": {
        "estimator": "my_models.counts",
        "input": "texts",
        "grid": {"multinomialnb__alpha": [0.1, 1.0, 10, 100, 1000]},
    },
    "shaky": {"estimator": "my_models.shaky", "input": "texts"},
    "namesake": {"estimator": "my_models.NaiveBayesClassifier"},
    "subclass": {"estimator": "my_models.Mine"},
    "stopping": {
        "estimator": "models.logistic_regression.CustomLogisticRegression",
        "search": {"patience": 1},
    },
    "margins": {"estimator": "models.char_ngrams.CharNgrams", "grid": {"C": [0.1, 1]}, "refit": True},
    "stack": {"estimator": "models.ensemble.Ensemble", "members": ["margins", "shaky", "counts"]},
}


def table(rows):
    return csv_text(
        [(*row, split) for row, split in zip(rows, SPLITS, strict=True)], ("text", "label", "split")
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    (folder / "my_models.py").write_text(OWN)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield folder
    sys.modules.pop("my_models", None)


@pytest.fixture(scope="module")
def paths(folder):
    return trained(folder, table(NOISY), MODELS, evaluate=True, features={"skip_frequent": 0})


@pytest.fixture(scope="module")
def data(paths):
    return Dataset.load(paths, text=True)


def reference(data, rows, asked, alpha=1.0):
    model = make_pipeline(CountVectorizer(), MultinomialNB(alpha=alpha)).fit(data.texts()[rows], data.y[rows])
    return model.predict_proba(data.texts()[asked])


def out_of_fold(data, splits, alpha=1.0):
    found, fold, rows = np.zeros((len(data.y), 3)), data.rows["fold"].to_numpy(), data.split(*splits)
    for k in range(5):
        found[fold == k] = reference(data, rows[fold[rows] != k], fold == k, alpha)
    return found[fold >= 0]


@pytest.mark.parametrize(("model", "splits"), [("plain", ["train"]), ("counts", ["train", "dev"])])
def test_each_answer_comes_from_the_rows_that_it_should(paths, data, model, splits):
    runs, (train, dev, test) = Runs.load(paths.runs(model)), map(data.split, ("train", "dev", "test"))
    np.testing.assert_allclose(runs.probabilities[dev], reference(data, train, dev))
    for rows in (train, test):
        np.testing.assert_allclose(runs.probabilities[rows], reference(data, data.split(*splits), rows))
    np.testing.assert_array_equal(runs.validation_rows, data.split("train", "dev"))
    np.testing.assert_allclose(runs.validation_probabilities, out_of_fold(data, splits))
    half, last = runs.curve
    assert half.size == len(half.rows) < len(train) and last.size == len(data.split(*splits))
    for found, rows in ((half.on_rows, half.rows), (half.on_dev, dev), (half.on_test, test)):
        np.testing.assert_array_equal(found, reference(data, half.rows, rows).argmax(1))


def test_a_search_scores_out_of_fold_answers_on_the_studys_metric(paths, data):
    record = read_json(paths.record("searched"))
    trials, y = record["search"]["trials"], data.y[data.split("train", "dev")]
    assert (record["metric"], record["search"]["on"], record["search"]["rows"]) == ("f1", "folds", 320)
    for trial in trials:
        answers = out_of_fold(data, ["train"], trial["settings"]["multinomialnb__alpha"]).argmax(1)
        assert trial["score"] == pytest.approx(f1_score(y, answers, average="macro"))
    (best,) = (trial for trial in trials if trial["best"])
    assert best["score"] == max(trial["score"] for trial in trials) and len(trials) > 2
    runs, alpha = Runs.load(paths.runs("searched")), best["settings"]["multinomialnb__alpha"]
    np.testing.assert_allclose(runs.probabilities, reference(data, data.split("train"), slice(None), alpha))
    np.testing.assert_allclose(runs.validation_probabilities, out_of_fold(data, ["train"], alpha))


def test_only_models_that_vary_are_trained_again(paths, data):
    seeds = {model: read_json(paths.record(model))["seeds"] for model in MODELS}
    assert [model for model, count in seeds.items() if count == 3] == ["shaky", "stopping", "stack"]
    for model in ("shaky", "stopping"):
        runs = Runs.load(paths.runs(model))
        first, second, third = runs.seed_probabilities
        np.testing.assert_array_equal(first, runs.probabilities[data.split("dev", "test")])
        assert not np.array_equal(first, second) and not np.array_equal(second, third)


def test_a_model_is_known_by_its_traits_and_not_by_its_name(paths):
    counts, namesake, subclass = (
        read_json(paths.record(model)) for model in ("counts", "namesake", "subclass")
    )
    assert counts["docstring"] == "Word counts under Naive Bayes."
    assert (namesake["kind"], namesake["facts"]) == ("my_models.NaiveBayesClassifier", {})
    assert (subclass["kind"], subclass["input"]) == ("nbsvm", "ngrams")


@pytest.mark.parametrize("model", MODELS)
def test_a_saved_model_gives_the_reported_answers(paths, data, model):
    saved, test = load_saved(paths.model(model)), data.split("test")
    expected = Runs.load(paths.runs(model)).probabilities[test]
    np.testing.assert_allclose(saved.predict_proba(data.texts()[test]), expected, atol=1e-6)
    assert saved.predict(list(data.texts()[test])) == [data.classes[k] for k in expected.argmax(1)]


def test_test_labels_change_no_prediction_and_no_advice(folder, paths):
    labels = [label for _, label in NOISY]
    labels[4::5] = np.random.default_rng(1).permutation(labels[4::5]).tolist()
    rows = [(text, label) for (text, _), label in zip(NOISY, labels, strict=True)]
    other = trained(folder / "shuffled", table(rows), MODELS, evaluate=True, features={"skip_frequent": 0})
    before, after = (Dataset.load(run).rows.sort_values("id").index for run in (paths, other))
    for model in MODELS:
        first, second = (Runs.load(run.runs(model)).probabilities for run in (paths, other))
        np.testing.assert_allclose(first[before], second[after], atol=1e-9)
    assert read_json(paths.best) | {"data": ""} == read_json(other.best) | {"data": ""}
    assert not pd.read_csv(paths.metrics).equals(pd.read_csv(other.metrics))


def test_a_fold_may_lack_a_class():
    target = deciding.Target(np.array([0, 2, 2]), 3)
    estimator = MultinomialNB().fit([[3, 0], [0, 3], [0, 2]], target.encode(np.array([0, 2, 2])))
    scores = target.scores(estimator, [[0, 5], [5, 0]], margins=False)
    assert scores.argmax(1).tolist() == [2, 0] and not scores[:, 1].any()


def test_the_climb_finds_the_top_of_a_hill_without_trying_everything():
    trials = Trials(lambda settings: -abs(settings["a"] - 1) - abs(settings["b"] - 8))
    climb({"a": list(range(10)), "b": list(range(10))}, {"a": 3, "b": None}, trials)
    assert trials.choose() == {"a": 1, "b": 8} and len(trials.tried) == 11


def test_a_small_gain_one_way_does_not_hide_a_large_one_the_other_way():
    trials = Trials(lambda settings: [0, 9, 5, 1, 2, 0][settings["a"]])
    climb({"a": list(range(6))}, {"a": 3}, trials)
    assert trials.choose() == {"a": 1}


def test_margins_get_the_temperature_that_made_them():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=(5000, 4))
    y = (softmax(2.5 * margins, axis=1).cumsum(1) < rng.random((5000, 1))).sum(1)
    assert deciding.Decision().fit(margins, y, margins=True).scale == pytest.approx(2.5, rel=0.05)


def test_each_label_is_calibrated_and_cut_near_its_best_f1():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(20_000, 3))
    y = rng.random(scores.shape) < expit(scores * [1, 2, 3] - [0, 3, 6])
    decision = several.Decision().fit(scores, y, margins=True)
    np.testing.assert_allclose([decision.slopes, decision.intercepts], [[1, 2, 3], [0, -3, -6]], atol=0.25)
    found = f1_score(y, decision.answers(decision.probabilities(scores)), average=None)
    best = [max(f1_score(y[:, j], scores[:, j] > cut) for cut in np.linspace(-2, 3, 26)) for j in range(3)]
    np.testing.assert_allclose(found, best, atol=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_curve_subsets_are_nested_and_stratified(seed):
    y = np.random.default_rng(seed).choice(3, 200, p=[0.7, 0.25, 0.05])
    subsets = nested_subsets(np.arange(200), y, 5, seed)
    for point, (smaller, larger) in enumerate(zip(subsets, [*subsets[1:], range(200)], strict=True), 1):
        assert set(smaller) < set(larger)
        np.testing.assert_array_equal(np.bincount(y[smaller]), np.ceil(np.bincount(y) * point / 5))
