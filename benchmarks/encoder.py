"""Our BERT base recipe against stock keras-hub: all layers, padded to 80, batches of 8, three epochs.

The stock recipe takes most of an hour, so a few of its steps are timed and multiplied out. That leaves
out its compiling and its checks on dev, which our time includes. The model bert_base_uncased_textbook in
config/full.yaml runs the recipe in full, for its accuracy.
"""

import math
from functools import partial

import keras
import keras_hub
import numpy as np

from benchmarks.measure import compare, load, seconds
from ekthesi.models.encoder import EncoderChooser
from ekthesi.models.pretrained.checkpoint import fetch
from ekthesi.models.pretrained.sequences import PART, TOKEN, stack
from ekthesi.models.story.layout import StoryLayout

CHECKPOINT, LENGTH, BATCH, EPOCHS, TIMED_STEPS = "google-bert/bert-base-uncased", 80, 8, 3, 5


def stock_step(sentences: np.ndarray, y: np.ndarray, xla: bool) -> float:
    checkpoint = fetch(CHECKPOINT)
    backbone = keras_hub.models.Backbone.from_preset(str(checkpoint.folder))
    network = keras.Model(backbone.input, keras.layers.Dense(1)(backbone.output["pooled_output"]))

    def loss(right: np.ndarray, scores: np.ndarray) -> np.ndarray:
        pairs = (keras.ops.reshape(values, (-1, 2)) for values in (right, scores))
        return keras.losses.categorical_crossentropy(*pairs, from_logits=True)

    network.compile(keras.optimizers.Adam(2e-5), loss, jit_compile=xla)
    layout = StoryLayout(checkpoint, LENGTH, packed=False)
    rows = stack([layout(list(story)) for story in sentences[:BATCH]], LENGTH).reshape(2 * BATCH, 3, -1)
    inputs = {
        "token_ids": rows[:, TOKEN],
        "segment_ids": (rows[:, PART] > 1) * 1,
        "padding_mask": (rows[:, PART] > 0) * 1,
    }
    step = partial(network.train_on_batch, inputs, np.eye(2)[y[:BATCH]].reshape(-1, 1))
    step()
    return seconds(step, TIMED_STEPS)


def main(data: str | None) -> None:
    dataset = load("story_cloze", data)
    X, y, train, dev = dataset.texts(), dataset.y, dataset.split("train"), dataset.split("dev")
    steps = {xla: stock_step(X, y, xla) for xla in (False, True)}
    print(f"  a stock step: {steps[False]:.2f} s without XLA, {steps[True]:.2f} s with it")
    ours = seconds(
        lambda: EncoderChooser(CHECKPOINT, random_state=42).fit(X[train], y[train], X[dev], y[dev])
    )
    compare(
        "BERT base, three epochs",
        ours,
        "stock keras-hub",
        min(steps.values()) * math.ceil(len(train) / BATCH) * EPOCHS,
        5,
    )
