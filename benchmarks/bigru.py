"""Our biGRU against the stock Keras recipe: unknown words kept, everything padded to 245, batches of 32."""

import keras
import numpy as np

from benchmarks.measure import compare, load, seconds
from ekthesi.models.bigru import BiGRU_RNN
from ekthesi.models.text.bag_of_words import WordSequences
from ekthesi.models.text.tokens import tokenise

EPOCHS, LENGTH, SEED = 3, 245, 42


def stock_network(words: int) -> keras.Model:
    keras.utils.set_random_seed(SEED)
    network = keras.Sequential(
        [
            keras.layers.Embedding(words + 2, 64, mask_zero=True),
            keras.layers.Dropout(0.25),
            keras.layers.Bidirectional(keras.layers.GRU(64, dropout=0.2, return_sequences=True)),
            keras.layers.Bidirectional(keras.layers.GRU(64, dropout=0.2)),
            keras.layers.Dropout(0.5),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    network.compile("adam", "binary_crossentropy", metrics=["accuracy"])
    return network


def main(data: str | None) -> None:
    """Both times include building the network and scoring dev after each epoch. Both keep the best epoch."""
    dataset = load("imdb", data)
    tokens = tokenise(dataset.rows["text"])
    splits = [dataset.split(name) for name in ("train", "dev", "test")]
    y, y_dev, y_test = (dataset.y[rows] for rows in splits)
    words = WordSequences().fit(tokens[splits[0]], y)

    X, X_dev, X_test = (words.transform(tokens[rows]) for rows in splits)
    ours = BiGRU_RNN(epochs=EPOCHS, random_state=SEED)
    our_time = seconds(lambda: ours.fit(X, y, X_dev, y_dev))

    ids, offsets = tokens.flat()
    numbers = tokens.positions_in(words.words_) + 2  # 1 is the unknown word
    texts = [numbers[text[tokens.is_word[text]]] for text in np.split(ids, offsets[1:-1])]
    padded = keras.utils.pad_sequences(texts, LENGTH, padding="post", truncating="post")
    P, P_dev, P_test = (padded[rows] for rows in splits)
    stock = stock_network(len(words.words_))
    keep_best = keras.callbacks.EarlyStopping("val_accuracy", patience=EPOCHS, restore_best_weights=True)
    stock_time = seconds(
        lambda: stock.fit(
            P,
            y,
            32,
            EPOCHS,
            verbose=0,
            callbacks=[keep_best],
            validation_data=(P_dev, y_dev),
            validation_batch_size=256,
        )
    )
    compare("biGRU, per epoch", our_time / EPOCHS, "stock Keras", stock_time / EPOCHS, 6)
    stock_accuracy = stock.evaluate(P_test, y_test, 256, verbose=0)[1]
    print(f"  test accuracy: ours {ours.score(X_test, y_test):.2%}, stock {stock_accuracy:.2%}")
