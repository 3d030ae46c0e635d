import pickle

import numpy as np
import pytest
from sklearn.base import clone

from ekthesi.models.bigru import BiGRU_RNN
from ekthesi.models.neural.epochs import class_numbers, train_epochs


def test_the_gru_and_its_gradients_equal_those_of_keras():
    import keras
    import tensorflow as tf

    from ekthesi.models.neural.gru_network import BidirectionalGRU

    rng = np.random.default_rng(0)
    x = tf.constant(rng.normal(size=(4, 6, 5)), tf.float32)
    ids = (np.arange(6) < np.array([[6], [3], [1], [0]])).astype(np.int32)
    for summary in ("last", None):
        stock = keras.layers.Bidirectional(keras.layers.GRU(3, return_sequences=summary is None))
        ours = BidirectionalGRU(3, 0.0, summary)
        stock.build(x.shape)
        ours.build((6, 4, 5))
        weights = [rng.normal(size=w.shape) for w in stock.trainable_variables]
        for layer in (stock, ours):
            for variable, value in zip(layer.trainable_variables, weights, strict=True):
                variable.assign(value)
        with tf.GradientTape(persistent=True) as tape:
            tape.watch(x)
            expected, found = (
                stock(x, mask=tf.constant(ids > 0)),
                ours(tf.transpose(x, (1, 0, 2)), tf.constant(ids.T)),
            )
            if summary is None:
                found = tf.transpose(found, (1, 0, 2)) * ids[..., None]
            losses = [tf.reduce_sum(tf.sin(3 * output)) for output in (expected, found)]
        np.testing.assert_allclose(found, expected, atol=1e-5)
        gradients = [
            tape.gradient(loss, [x, *layer.trainable_variables])
            for loss, layer in zip(losses, (stock, ours), strict=True)
        ]
        for theirs, own in zip(*gradients, strict=True):
            np.testing.assert_allclose(own, theirs, atol=2e-4)


@pytest.mark.parametrize("pooling", ["last", "max"])
def test_the_bigru_learns_order_and_ignores_padding(pooling):
    rng = np.random.default_rng(0)
    X = [rng.permutation([1, 2, 3, *rng.integers(4, 9, rng.integers(4))]) for _ in range(300)]
    y = np.array([f"first {text[text < 4][0]}" for text in X])
    model = BiGRU_RNN(
        embedding_size=8, units=12, layers=1, pooling=pooling, epochs="auto", learning_rate=0.03
    )
    p = model.fit(X[:240], y[:240], X[240:], y[240:]).predict_proba(X)
    assert model.score(X[240:], y[240:]) == max(epoch["val_accuracy"] for epoch in model.history_) > 0.9
    mixed = model.predict_proba([[0, *X[0], 0, 0], np.ones(200), [], [99]])
    np.testing.assert_allclose(mixed[0], p[0], atol=1e-5)
    np.testing.assert_allclose(mixed[2:], model.predict_proba([[]])[[0, 0]], atol=1e-5)
    if pooling == "last":
        np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(X), p)
        # Another fit, with other words and another number of steps, shares the traced network.
        other = (
            clone(model).set_params(random_state=1).fit([text + 20 for text in X[:70]], y[:70], X[:9], y[:9])
        )
        assert other._runner() is model._runner() and len(other.weights_[0]) == 29
        np.testing.assert_array_equal(model.predict_proba(X), p)
        np.testing.assert_array_equal(model.fit(X[:240], y[:240], X[240:], y[240:]).predict_proba(X), p)


@pytest.mark.parametrize(("scoring", "best"), [("accuracy", 3), ("f1", 2)])
def test_the_best_epoch_is_by_the_metric_and_then_the_loss(scoring, best):
    y = np.array([0] * 7 + [1])
    never, eager = np.zeros(8, int), np.array([0] * 5 + [1] * 3)
    logits = {1: np.eye(2)[never], 2: np.eye(2)[eager], 3: 2 * np.eye(2)[never], 4: 9 * np.eye(2)[never]}
    trained = []

    def train(epoch):
        trained.append(epoch)
        return 1 / epoch, logits[epoch]

    history, found, weights = train_epochs(4, train, trained.copy, y, scoring)
    assert (found, weights) == (best, [1, 2, 3][:best])
    assert history[1] == {
        "epoch": 2,
        "loss": 0.5,
        "val_loss": pytest.approx(np.log1p(np.e) - 6 / 8),
        "val_accuracy": 0.75,
        "val_score": pytest.approx(0.75 if scoring == "accuracy" else (10 / 12 + 2 / 4) / 2),
    }


def test_a_class_that_only_dev_has_gets_a_number():
    assert [part.tolist() for part in class_numbers(["c", "a"], ["b", "z"])] == [list("abcz"), [2, 0], [1, 3]]
