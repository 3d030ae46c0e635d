"""Our estimators and featurisers against scikit-learn's, on IMDb."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import mutual_info_classif
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import BernoulliNB

from benchmarks.measure import compare, load, seconds
from ekthesi.models.logistic_regression import CustomLogisticRegression
from ekthesi.models.naive_bayes import NaiveBayesClassifier
from ekthesi.models.text.bag_of_words import BagOfWords
from ekthesi.models.text.information_gain import information_gain
from ekthesi.models.text.ngrams import NgramCounts
from ekthesi.models.text.tokens import tokenise

EPOCHS, RATE, LAMBDA = 50, 0.001, 1e-4


def main(data: str | None) -> None:
    dataset = load("imdb", data)
    tokens = tokenise(dataset.rows["text"])
    train, dev, test = map(dataset.split, ("train", "dev", "test"))
    y, y_dev = dataset.y[train], dataset.y[dev]
    bag = BagOfWords().fit(tokens[train], y)
    X, X_dev, X_test = (bag.transform(tokens[rows]) for rows in (train, dev, test))

    compare(
        "Naive Bayes, fit and predict",
        seconds(lambda: NaiveBayesClassifier().fit(X, y).predict(X_test), 31),
        "BernoulliNB",
        seconds(lambda: BernoulliNB().fit(X, y).predict(X_test), 31),
    )
    # Ours also scores the dev data after each epoch. Its 2λ is scikit-learn's alpha.
    ours = CustomLogisticRegression(LAMBDA, RATE, n_iters=EPOCHS, patience=EPOCHS)
    peer = SGDClassifier(
        "log_loss", alpha=2 * LAMBDA, learning_rate="constant", eta0=RATE, max_iter=EPOCHS, tol=None
    )
    compare(
        "logistic regression, per epoch",
        seconds(lambda: ours.fit(X, y, X_dev, y_dev), 7) / EPOCHS,
        "SGDClassifier",
        seconds(lambda: peer.fit(X, y), 7) / EPOCHS,
        2,
    )
    candidates = BagOfWords(selected=2500).fit_transform(tokens[train], y)
    compare(
        "information gain of 2,500 words",
        seconds(lambda: information_gain(candidates, y), 31),
        "mutual_info_classif",
        seconds(lambda: mutual_info_classif(candidates, y, discrete_features=True)),
    )

    # CountVectorizer gets the same tokens, already cut, so both do the same work and must agree.
    ids, offsets = tokens.flat()
    lists = np.split(np.array(tokens.words, object)[ids], offsets[1:-1])
    sizes = []

    def count_ours() -> None:
        counts = NgramCounts(3)
        sizes.append((counts.fit_transform(tokens[train]).nnz, counts.transform(tokens[test]).nnz))

    def count_theirs() -> None:
        counts = CountVectorizer(
            ngram_range=(1, 3), binary=True, tokenizer=np.ndarray.tolist, lowercase=False, token_pattern=None
        )
        sizes.append(
            (counts.fit_transform(lists[i] for i in train).nnz, counts.transform(lists[i] for i in test).nnz)
        )

    compare("1–3-grams of train and test", seconds(count_ours), "CountVectorizer", seconds(count_theirs), 3)
    assert sizes[0] == sizes[1], sizes
