import json
import pickle
import shutil
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from samples import stories
from scipy.special import erf, expit, softmax

from ekthesi.models.encoder import EncoderChooser
from ekthesi.models.frozen_encoder import FrozenEncoder
from ekthesi.models.pretrained import embedding, fine_tuning
from ekthesi.models.pretrained.checkpoint import CheckpointError, fetch
from ekthesi.models.pretrained.frozen_layers import FrozenLayers
from ekthesi.models.pretrained.reader import Reader, prefix_for
from ekthesi.models.pretrained.sequences import PART, POSITION, TOKEN
from ekthesi.models.pretrained.tiny import write_tiny_checkpoint
from ekthesi.models.story.layout import StoryLayout
from ekthesi.models.tuned_encoder import TunedEncoder

SENTENCES, Y = stories(48)
TOPICS = {"καιρός": "βροχή ήλιος χιόνι", "μπάλα": "γκολ ομάδα αγώνας", "φαγητό": "ψωμί τυρί σούπα"}
ACTIVATIONS = {
    "gelu": lambda x: x * (1 + erf(x / 2**0.5)) / 2,
    "gelu_new": lambda x: x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3))) / 2,
    "relu": lambda x: np.maximum(x, 0),
    "silu": lambda x: x * expit(x),
}


def greek(count):
    rng = np.random.default_rng(0)
    y = rng.choice(list(TOPICS), count)
    filler = ["και", "το", "σήμερα", "πολύ"]
    words = ([*rng.choice(TOPICS[topic].split(), 3), *rng.choice(filler, rng.integers(4))] for topic in y)
    return [" ".join(rng.permutation(text)) for text in words], y


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    write_tiny_checkpoint(folder, " ".join([*SENTENCES.ravel(), *TOPICS.values()]).lower().split(), 0)
    return str(folder)


def variant(tiny, folder, prefix="", dtype=np.float32, old_names=False, pooler=True, **changes):
    """Another way of storing an encoder, with no weight left at 0 or 1. Returns its config and weights."""
    shutil.copytree(tiny, folder)
    config = json.loads((folder / "config.json").read_text()) | changes
    (folder / "config.json").write_text(json.dumps(config))
    rng = np.random.default_rng(1)
    weights = {
        name: (value + rng.normal(0, 0.2, value.shape)).astype(dtype)
        for name, value in sorted(load_file(folder / "model.safetensors").items())
        if pooler or "pooler" not in name
    }
    if config["model_type"] != "bert":
        name = "embeddings.token_type_embeddings.weight"
        weights[name] = weights[name][:1]
    stored = {prefix + name: value for name, value in weights.items()}
    if old_names:
        stored = {
            n.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): v
            for n, v in stored.items()
        }
    save_file(stored, folder / "model.safetensors")
    return config, {name: value.astype(float) for name, value in weights.items()}


def plain_encoder(config, w, tokens, segments=0):
    """Each layer's states for one sequence, from the papers' formulas, head by head."""

    def dense(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        z = (x - x.mean(1, keepdims=True)) / np.sqrt(
            x.var(1, keepdims=True) + config.get("layer_norm_eps", 1e-12)
        )
        return z * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    bert = config["model_type"] == "bert"
    rows = {
        "word": tokens,
        "position": np.arange(len(tokens)) + 2 * (not bert),
        "token_type": segments * bert,
    }
    states = [norm(sum(w[f"embeddings.{n}_embeddings.weight"][i] for n, i in rows.items()), "embeddings")]
    for layer in (f"encoder.layer.{i}" for i in range(config["num_hidden_layers"])):
        x = states[-1]
        parts = (
            np.hsplit(dense(x, f"{layer}.attention.self.{part}"), 2) for part in ("query", "key", "value")
        )
        heads = [softmax(q @ k.T / q.shape[1] ** 0.5, axis=1) @ v for q, k, v in zip(*parts, strict=True)]
        x = norm(x + dense(np.hstack(heads), f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = ACTIVATIONS[config.get("hidden_act", "gelu")](dense(x, f"{layer}.intermediate.dense"))
        states.append(norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output"))
    return states


def cosines(a, b):
    return (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


VARIANTS = {
    "bert with a head": {"prefix": "bert.", "old_names": True},
    "bert without a pooler": {"pooler": False, "hidden_act": "gelu_new", "dtype": np.float16},
    "bare roberta": {"model_type": "roberta", "hidden_act": "relu", "layer_norm_eps": 0.1},
    "xlm-r": {
        "model_type": "xlm-roberta",
        "prefix": "roberta.",
        "hidden_act": "silu",
        "dtype": ml_dtypes.bfloat16,
    },
}


@pytest.mark.parametrize("kind", VARIANTS)
def test_frozen_vectors_follow_the_formulas(tiny, tmp_path, kind):
    config, weights = variant(tiny, tmp_path / "it", **VARIANTS[kind])
    texts = [*greek(12)[0], ""]
    sequences, _ = Reader(fetch(tiny))(texts)
    expected = np.array([np.mean(plain_encoder(config, weights, ids)[1:], 1).ravel() for ids in sequences])
    exact, fast = (FrozenEncoder(str(tmp_path / "it"), precision=p).embed(texts) for p in ("float32", "int8"))
    np.testing.assert_allclose(exact, expected, atol=1e-5)
    assert fast.dtype == np.float32 and cosines(fast, expected).min() > 0.995


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("bert with a head", {"trained_layers": 1, "packed": False, "pooling": "first"}),
        ("bert without a pooler", {"trained_layers": 1, "packed": False, "pooling": "first"}),
        ("bare roberta", {"trained_layers": "all", "packed": False, "bucketed": False}),
        ("xlm-r", {"trained_layers": 1, "packed": False}),
    ],
)
def test_a_fine_tuned_encoder_follows_the_formulas(tiny, tmp_path, kind, settings):
    config, weights = variant(tiny, tmp_path / "it", **VARIANTS[kind])
    model = EncoderChooser(str(tmp_path / "it"), **settings, epochs=1, learning_rate=0.1, precision="float32")
    p = model.fit(SENTENCES[:8], Y[:8], SENTENCES[:2], Y[:2]).predict_proba(SENTENCES[:3])
    moved = {
        name for name in weights if abs(model.weights_.get(name, weights[name]) - weights[name]).max() > 0.01
    }
    assert "encoder.layer.1.output.dense.weight" in moved
    for name in ("embeddings.word_embeddings.weight", "encoder.layer.0.output.dense.weight"):
        assert (name in moved) == (settings["trained_layers"] == "all")
    assert ("pooler.dense.weight" in moved) == (kind == "bert with a head")

    weights |= model.weights_
    layout = StoryLayout(fetch(str(tmp_path / "it")), 80, packed=False)
    for story, found in zip(SENTENCES[:3], p, strict=True):
        scores = []
        for tokens, _, parts in layout(list(story)):
            last = plain_encoder(config, weights, tokens, (parts > 1) * 1)[-1]
            pooled = last[0] if model.pooling == "first" else last[parts > 1].mean(0)
            if kind == "bert with a head":
                pooled = np.tanh(weights["pooler.dense.weight"] @ pooled + weights["pooler.dense.bias"])
            scores.append(pooled @ weights["head.weight"][0])
        np.testing.assert_allclose(found, softmax(scores), atol=3e-6)


def test_a_real_checkpoint_keeps_its_vectors_in_8_bits():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    texts = ["The doctor cured the child.", "A physician healed that kid.", "The senate debated the budget."]
    texts += list(SENTENCES[:4].ravel())
    exact, fast = (FrozenEncoder(name, layers=[6], precision=p).embed(texts) for p in ("float32", "int8"))
    # As sentence-transformers gives them.
    assert cosines(exact[[0, 0]], exact[1:3]) == pytest.approx([0.83260, -0.00697], abs=1e-4)
    assert cosines(exact, fast).min() > 0.995
    alone = np.vstack([FrozenEncoder(name, layers=[6]).embed([text]) for text in texts])
    np.testing.assert_allclose(alone, fast, atol=1e-6)


@pytest.mark.parametrize(
    ("keep", "prefix", "expected"),
    [
        ("start", "", "a b c d e f"),
        ("end", "", "d e f g h i"),
        ("both", "", "a b c g h i"),
        ("end", "q: ", "q : f g h i"),
        ("both", "q: ", "q : a b h i"),
    ],
)
def test_a_long_text_keeps_what_is_asked(tiny, keep, prefix, expected):
    reader = Reader(fetch(tiny), 8, keep, prefix)
    sequences, facts = reader(["a b c d e f g h i", "a b c d"])
    assert reader.tokenizer.decode_tokens(sequences[0]) == ["[CLS]", *expected.split(), "[SEP]"]
    assert (facts["texts"], facts["cut"], facts["tokens"]) == (2, 1, 16 if prefix else 14)


def test_no_text_is_longer_than_the_checkpoint_can_read(tiny, tmp_path):
    variant(tiny, tmp_path / "it", model_type="roberta")
    encoder = FrozenEncoder(str(tmp_path / "it"), max_length=512)
    assert np.isfinite(encoder.embed(["a " * 600])).all()
    assert encoder.embedding_facts()["tokens"] == encoder.embedding_facts()["max_length"] == 254


def test_only_e5_gets_a_prefix_unasked():
    names = ["intfloat/e5-small-v2", "intfloat/multilingual-e5-base", "my/base5-model", "my/ae5f"]
    assert [prefix_for(name, "auto") for name in names] == ["query: ", "query: ", "", ""]
    assert prefix_for(names[0], "") == ""


def test_a_stopped_embedding_resumes_and_new_rows_embed_only_themselves(tiny, tmp_path, monkeypatch):
    texts = ["a " * length for length in (1, 2, 3, 4, 5, 5)]
    expected, lengths, run = FrozenEncoder(tiny).embed(texts), [], FrozenLayers.__call__

    def counted(self, tokens, positions):
        if tokens.shape[1] - 2 == stop_at:
            raise KeyboardInterrupt
        lengths.extend([tokens.shape[1] - 2] * len(tokens))
        return run(self, tokens, positions)

    monkeypatch.setattr(FrozenLayers, "__call__", counted)
    monkeypatch.setattr(embedding.time, "thread_time", lambda: 100.0 * len(lengths))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    encoder, stop_at = FrozenEncoder(tiny, memory=tmp_path), 2
    with pytest.raises(KeyboardInterrupt):
        encoder.embed(texts)
    assert lengths[:3] == [5, 4, 3]
    lengths, stop_at = [], None
    np.testing.assert_array_equal(encoder.embed(texts), expected)
    assert lengths == [2, 1]
    assert encoder.embedding_facts()["seconds"] == pytest.approx(300, abs=5)
    np.testing.assert_array_equal(encoder.embed(["b " * 9, *texts[::-1]])[1:], expected[::-1])
    assert lengths == [2, 1, 9]
    np.testing.assert_array_equal(encoder.set_params(layers=[2]).embed(texts), expected[:, 16:])


def test_the_estimate_grows_with_tokens_and_depth_and_needs_no_weights(tiny, tmp_path):
    shutil.copytree(tiny, tmp_path / "it", ignore=shutil.ignore_patterns("*.safetensors"))
    estimate = FrozenEncoder(str(tmp_path / "it"), max_length=16).seconds_to_embed
    one = estimate(["a " * 14])
    assert estimate(["a " * 14] * 5001) == pytest.approx(5001 * one) and estimate(["a " * 900]) == one
    assert estimate(["a " * 6]) == pytest.approx(one / 2, rel=0.05) and estimate([]) == 0
    assert FrozenEncoder(tiny, layers=[1]).seconds_to_embed(["a " * 14]) == pytest.approx(one / 2)


@pytest.mark.parametrize("kind", ["frozen", "tuned"])
def test_a_saved_encoder_classifies_greek_from_a_moved_checkpoint(tiny, tmp_path, kind):
    texts, y = greek(350)
    folder = shutil.copytree(tiny, tmp_path / "first")
    if kind == "frozen":
        model = FrozenEncoder("some/name", folder=str(folder))
        model.fit(FrozenEncoder(tiny).embed(texts[:300]), y[:300])
    else:
        model = TunedEncoder("some/name", folder=str(folder), learning_rate=0.01, batch_size=16, scoring="f1")
        model.fit(texts[:280], y[:280], texts[280:300], y[280:300])
        assert model.describe()["trained_layers"] == 1 and model.describe()["texts"] == 280
    saved = pickle.loads(pickle.dumps(model))
    saved.folder_ = folder.rename(tmp_path / "second")
    assert saved.score(saved.embed(texts[300:]) if kind == "frozen" else texts[300:], y[300:]) > 0.9
    assert saved.revision_ == fetch(tiny).revision


def test_a_layer_counts_by_its_depth(tiny):
    texts, y = greek(30)
    encoder = FrozenEncoder(tiny)
    vectors = encoder.embed(texts)
    spread = (vectors * encoder.fit(vectors, y).scale_).std(0)
    np.testing.assert_allclose(spread / spread[0], [1] * 16 + [2] * 16, rtol=1e-4)
    with pytest.raises(ValueError, match="X has 16 columns, but these settings embed a text in 32"):
        encoder.fit(vectors[:, :16], y)


def test_weights_that_cannot_be_read_are_named(tiny, tmp_path):
    path = shutil.copytree(tiny, tmp_path / "it") / "model.safetensors"
    save_file({name: value for name, value in load_file(path).items() if ".1." not in name}, path)
    with pytest.raises(CheckpointError, match=r"has no tensor encoder\.layer\.1\."):
        FrozenEncoder(str(path.parent)).embed(["a"])
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(CheckpointError, match=r"model\.safetensors is damaged"):
        FrozenEncoder(str(path.parent)).embed(["a"])


def test_embedding_loads_neither_tensorflow_nor_the_hub(tiny):
    script = f"""
import os, sys
from ekthesi.models import bigru, encoder, frozen_encoder, tuned_encoder
frozen_encoder.FrozenEncoder("some/name", folder={tiny!r}).embed(["a"])
print(sorted({{"tensorflow", "keras", "huggingface_hub"}} & set(sys.modules)), os.environ["ORT_DISABLE_TELEMETRY"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[] 1\n"


def test_the_layout_cuts_the_start_of_the_story(tiny):
    story = ["a b", "c d", "e f", "g [SEP]", "x y z", "w"]

    def spelt(packed, length):
        layout = StoryLayout(fetch(tiny), length, packed)
        sequences = layout(story)
        return [
            " ".join(map(layout.reader.tokenizer.id_to_token, s[TOKEN].tolist())) for s in sequences
        ], sequences

    assert spelt(False, 80)[0][1].count("[SEP]") == 2  # the one in the text is text
    story[3] = "g h"
    assert spelt(False, 9)[0] == ["[CLS] f g h [SEP] x y z [SEP]", "[CLS] d e f g h [SEP] w [SEP]"]
    texts, (packed,) = spelt(True, 9)
    assert texts == ["[CLS] f g h [SEP] x y z [SEP] w [SEP]"]
    assert packed[POSITION].tolist() == [0, 1, 2, 3, 4, 5, 6, 7, 8, 5, 6]
    assert packed[PART].tolist() == [1] * 5 + [2] * 4 + [3] * 2


def test_a_stopped_fit_resumes_to_the_same_model(tiny, tmp_path, monkeypatch):
    def fit(**settings):
        model = EncoderChooser(tiny, trained_layers=1, learning_rate=0.01, precision="float32", **settings)
        return model.fit(SENTENCES[:32], Y[:32], SENTENCES[32:], Y[32:])

    whole, epochs, batches = fit(), [], fine_tuning.shuffled_batches

    def stop_in_the_third_epoch(*arguments):
        epochs.append(None)
        if len(epochs) == 3:
            raise KeyboardInterrupt
        return batches(*arguments)

    monkeypatch.setattr(fine_tuning, "shuffled_batches", stop_in_the_third_epoch)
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


def test_without_the_story_only_the_endings_are_read(tiny):
    shown = EncoderChooser(tiny, trained_layers=1, use_story=False).resolve().input_of(SENTENCES[0])
    assert [token for token, _, part in shown[0] if part == 1] == ["[CLS]", "[SEP]"]
    whole = EncoderChooser(tiny, trained_layers=1).resolve().input_of(SENTENCES[0])
    assert [token for token, _, part in whole[0] if part > 1] == [token for token, _, _ in shown[0][2:]]
