import pickle

import numpy as np
import pytest
from samples import stories

from ekthesi.models.bigru import BiGRU_RNN
from ekthesi.models.encoder import EncoderChooser
from ekthesi.models.pretrained.checkpoint import fetch
from ekthesi.models.pretrained.tiny import write_tiny_checkpoint
from ekthesi.models.story.layout import PART, POSITION, TOKEN, StoryLayout, stack
from ekthesi.models.text.tokens import tokenise

SENTENCES, Y = stories(48)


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
        np.testing.assert_array_equal(model.fit(X[:240], y[:240], X[240:], y[240:]).predict_proba(X), p)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    write_tiny_checkpoint(folder, tokenise(list(SENTENCES.ravel())).words, 0)
    return str(folder)


def test_the_layout_cuts_the_start_of_the_story(tiny):
    story = ["a b", "c d", "e f", "g [SEP]", "x y z", "w"]

    def spelt(packed, length):
        layout = StoryLayout(fetch(tiny), length, packed)
        sequences = layout(story)
        return [" ".join(map(layout.tokenizer.id_to_token, s[TOKEN].tolist())) for s in sequences], sequences

    assert spelt(False, 80)[0][1].count("[SEP]") == 2  # the one in the text is text
    story[3] = "g h"
    assert spelt(False, 9)[0] == ["[CLS] f g h [SEP] x y z [SEP]", "[CLS] d e f g h [SEP] w [SEP]"]
    texts, (packed,) = spelt(True, 9)
    assert texts == ["[CLS] f g h [SEP] x y z [SEP] w [SEP]"]
    assert packed[POSITION].tolist() == [0, 1, 2, 3, 4, 5, 6, 7, 8, 5, 6]
    assert packed[PART].tolist() == [1] * 5 + [2] * 4 + [3] * 2


def test_a_stopped_fit_resumes_to_the_same_model(tiny, tmp_path, monkeypatch):
    from ekthesi.models import encoder

    def fit(**settings):
        model = EncoderChooser(tiny, trained_layers=1, learning_rate=0.01, **settings)
        return model.fit(SENTENCES[:32], Y[:32], SENTENCES[32:], Y[32:])

    whole, epochs, batches = fit(), [], encoder.shuffled_batches

    def stop_in_the_third_epoch(*arguments):
        epochs.append(None)
        if len(epochs) == 3:
            raise KeyboardInterrupt
        return batches(*arguments)

    monkeypatch.setattr(encoder, "shuffled_batches", stop_in_the_third_epoch)
    with pytest.raises(KeyboardInterrupt):
        fit(memory=str(tmp_path))
    resumed = pickle.loads(pickle.dumps(fit(memory=str(tmp_path))))
    assert len(epochs) == 4 and resumed.history_ == whole.history_
    assert whole.history_[-1]["loss"] < whole.history_[0]["loss"]
    p = whole.predict_proba(SENTENCES)
    np.testing.assert_array_equal(resumed.predict_proba(SENTENCES), p)
    np.testing.assert_allclose(whole.predict_proba(SENTENCES[:, [0, 1, 2, 3, 5, 4]]), p[:, ::-1], atol=1e-5)
    best = max(whole.history_, key=lambda epoch: (epoch["val_accuracy"], -epoch["val_loss"]))
    assert -np.log(p[np.arange(32, 48), Y[32:]]).mean() == pytest.approx(best["val_loss"], abs=1e-5)


def test_the_textbook_recipe_trains_the_embeddings_too(tiny):
    settings = {"trained_layers": "all", "packed": False, "pooling": "first", "bucketed": False, "epochs": 1}
    model = EncoderChooser(tiny, **settings, learning_rate=0.01).fit(SENTENCES, Y, SENTENCES[:4], Y[:4])
    from safetensors.numpy import load_file

    start = load_file(f"{tiny}/model.safetensors")["embeddings.word_embeddings.weight"]
    assert 0 < abs(model._network.backbone.token_embedding.embeddings.numpy() - start).max() < 0.1


def test_a_real_checkpoint_knows_a_paraphrase():
    from ekthesi.models.neural.encoder_network import EncoderNetwork

    checkpoint = fetch("sentence-transformers/all-MiniLM-L6-v2")
    network = EncoderNetwork(checkpoint, checkpoint.layers, checkpoint.layers, "ending", xla=False, seed=0)
    layout = StoryLayout(checkpoint, 80, packed=False)
    texts = ["The doctor cured the child.", "A physician healed that kid.", "The senate debated the budget."]
    batch = stack([layout([text, "yes", "no"]) for text in texts])
    hidden, part = network.frozen_pass(batch).numpy()[:, 0], batch[:, 0, PART]
    means = np.array([states[parts == 1].mean(0) for states, parts in zip(hidden, part, strict=True)])
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    assert means[0] @ means[1] > means[0] @ means[2] + 0.3
    stock = network.backbone(
        {"token_ids": batch[:, 0, TOKEN], "segment_ids": (part > 1) * 1, "padding_mask": (part > 0) * 1}
    )
    np.testing.assert_allclose(hidden[part > 0], stock["sequence_output"].numpy()[part > 0], atol=1e-4)
