"""Banking77 from CSV to the four reports against fine-tuning BERT base, and then `predict` from a cold start.

Five epochs of stock keras-hub take hours, so a few steps are timed and multiplied out. That leaves out its
compiling, its checks on dev and its predictions. Its batches are padded only as far as 99% of the texts need.
"""

import math
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import compare, ekthesi, seconds
from benchmarks.peer import has_peer, peer
from benchmarks.tables import own_table
from ekthesi.models.pretrained.checkpoint import MULTILINGUAL, fetch
from ekthesi.models.pretrained.reader import Reader

CHECKPOINT, BATCH, EPOCHS, TIMED_STEPS = "google-bert/bert-base-uncased", 32, 5, 5


def stock_fine_tuning(train: pd.DataFrame) -> float:
    import keras
    import keras_hub

    checkpoint = fetch(CHECKPOINT)
    sequences, _ = Reader(checkpoint)(train["text"].tolist())
    length = math.ceil(np.percentile([len(tokens) for tokens in sequences], 99))
    tokens = keras.utils.pad_sequences(sequences[:BATCH], length, padding="post", truncating="post")
    inputs = {"token_ids": tokens, "segment_ids": 0 * tokens, "padding_mask": (tokens > 0) * 1}
    y, classes = pd.factorize(train["label"])
    steps = []
    for xla in (False, True):
        backbone = keras_hub.models.Backbone.from_preset(str(checkpoint.folder))
        network = keras_hub.models.BertTextClassifier(backbone, len(classes), preprocessor=None)
        network.compile(keras.optimizers.Adam(2e-5), jit_compile=xla)
        step = partial(network.train_on_batch, inputs, y[:BATCH])
        step()
        steps.append(seconds(step, TIMED_STEPS))
    print(
        f"  a stock step of {BATCH} × {length} tokens: {steps[0]:.2f} s without XLA, {steps[1]:.2f} s with it"
    )
    return min(steps) * math.ceil(len(train) / BATCH) * EPOCHS


def cold_start(folder: Path, train: pd.DataFrame) -> None:
    train.groupby("label").head(5).to_csv(
        folder / "few.csv", index=False
    )  # a head is as quick whatever it saw
    peer(folder, "fit", "few.csv", "head.joblib")
    train[["text"]].sample(10, random_state=0).to_csv(folder / "new.csv", index=False)
    ours = seconds(partial(ekthesi, folder, "predict", "custom", "ensemble", "new.csv"), 5)
    theirs = seconds(partial(peer, folder, "predict", "new.csv", "head.joblib"), 5)
    compare("predict with the ensemble on 10 rows", ours, "a sentence-transformers script", theirs, 3)


def main(data: str | None) -> None:
    if not (path := own_table(data, "banking77")):
        return
    train = pd.read_csv(path).query("split != 'test'").rename(columns={"category": "label"})
    fetch(MULTILINGUAL)  # neither side's download is timed
    with TemporaryDirectory() as name:
        ours = seconds(partial(ekthesi, Path(name), "run", "--data", str(path)))
        if has_peer():
            cold_start(Path(name), train)
    compare("Banking77 to four reports", ours, "stock keras-hub, BERT base", stock_fine_tuning(train), 15)
