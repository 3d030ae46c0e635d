import unicodedata
from collections import Counter

import numpy as np
import pytest
from samples import binary_data, greek_rows
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import mutual_info_classif

from ekthesi.models.text import characters, ngrams, tokens
from ekthesi.models.text.bag_of_words import BagOfWords, WordSequences
from ekthesi.models.text.characters import WordsAndCharacters
from ekthesi.models.text.information_gain import information_gain
from ekthesi.models.text.ngrams import NgramCounts
from ekthesi.models.text.tokens import tokenise


def as_lists(corpus):
    ids, offsets = corpus.flat()
    return [[corpus.words[i] for i in row] for row in np.split(ids, offsets[1:-1])]


def random_texts(seed, n, words="a b c d e f g . !"):
    rng = np.random.default_rng(seed)
    return [" ".join(rng.choice(words.split(), rng.integers(0, 12))) for _ in range(n)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Good.<br /><br />Don’t <i>miss</i> it!", "good . don't miss it !"),
        ("a<b and c>d &amp; R&D", "a < b and c > d & r & d"),
        ("ΚΑΛΟΣ καλός " + unicodedata.normalize("NFD", "Καλός"), "καλοσ καλοσ καλοσ"),
        ("Τι\u037e ναι\u00a0ﬁne soft\u00adhyphen café", "τι ; ναι fine softhyphen café"),
        (" \n", ""),
    ],
)
def test_tokens(text, expected):
    assert as_lists(tokenise([text, "x"]))[0] == expected.split()


def test_a_word_is_shown_in_its_commonest_spelling():
    assert tokenise(["ΚΑΛΟΣ καλός", "καλός Paris", "Paris paris"]).spellings == ["Paris", "καλός"]


@pytest.mark.parametrize("settings", [{}, {"min_count": 3, "binary": False}])
def test_blocks_do_not_change_the_result(settings, monkeypatch):
    texts, counts = random_texts(0, 40), NgramCounts(**settings)
    whole = counts.fit_transform(tokenise(texts))
    monkeypatch.setattr(tokens, "BLOCK", 7)
    monkeypatch.setattr(ngrams, "BLOCK", 9)
    corpus = tokenise(texts)
    assert as_lists(corpus) == [text.split() for text in texts]
    assert (counts.fit_transform(corpus) != whole).nnz == (counts.transform(corpus) != whole).nnz == 0
    assert corpus.word_counts().tolist() == [sum(map(str.isalpha, text.split())) for text in texts]


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_information_gain_equals_scikit_learns(classes):
    X, y = binary_data(classes, classes)
    X[:, 0], X[:, 1] = 0, 1
    expected = mutual_info_classif(X, y, discrete_features=True)
    for form in (X, sparse.csr_array(X)):
        np.testing.assert_allclose(information_gain(form, y), expected, atol=1e-12)


def test_vocabulary_follows_frequency_and_then_gain():
    texts, y = zip(*greek_rows(), strict=True)
    corpus = tokenise(texts)
    bag = BagOfWords(skip_frequent=3, skip_rare=2, candidates=20, selected=8).fit(corpus, np.array(y))
    sets = [set(row) for row in as_lists(corpus)]
    frequency = Counter(word for words in sets for word in words if word.isalpha())
    candidates = sorted(frequency, key=lambda word: (-frequency[word], word))[3:-2][:20]
    X = np.array([[word in words for word in candidates] for words in sets])
    best = np.argsort(-mutual_info_classif(X, y, discrete_features=True))[:8]
    assert bag.words_ == [candidates[i] for i in best]
    assert (bag.transform(corpus).toarray() == X[:, best]).all()


def test_featurisers_read_a_corpus_that_they_have_not_seen():
    training, y = tokenise(["b a", "c a"]), np.array([0, 1])
    new = tokenise(["zz C ! b c", "aa"])
    assert BagOfWords(0, selected=2).fit(training, y).transform(new).toarray().tolist() == [[1, 1], [0, 0]]
    assert [row.tolist() for row in WordSequences(0, selected=2).fit(training, y).transform(new)] == [
        [2, 1, 2],
        [],
    ]


def test_auto_skips_common_words_only_in_long_texts():
    long = [" ".join(f"w{i + j}" for j in range(100)) for i in range(4)]
    skipped = [
        BagOfWords("auto").fit(tokenise(t), np.arange(4) % 2).skip_frequent_ for t in (long, ["a b"] * 4)
    ]
    assert skipped == [50, 0]


@pytest.mark.parametrize("seed", range(6))
def test_ngram_counts_equal_count_vectorizers(seed):
    longest, binary = 1 + seed % 5, seed % 2 == 0
    train, new = random_texts(seed, 60), random_texts(seed + 9, 30, "a b c unseen .")
    ours = NgramCounts(longest, binary=binary)
    theirs = CountVectorizer(ngram_range=(1, longest), token_pattern=r"\S+", binary=binary)
    fitted, expected = ours.fit_transform(tokenise(train)), theirs.fit_transform(train)
    columns = [theirs.vocabulary_[name] for name in ours.names(np.arange(fitted.shape[1]))]
    assert sorted(columns) == list(range(expected.shape[1]))
    assert (fitted.toarray() == expected[:, columns].toarray()).all()
    assert (ours.transform(tokenise(new)).toarray() == theirs.transform(new)[:, columns].toarray()).all()


def test_rare_ngrams_unknown_words_and_tfidf():
    corpus = tokenise(["a b c", "a b d"])

    def names(counts):
        return counts.names(np.arange(counts.fit(corpus).n_features_out_))

    assert names(NgramCounts(2, last=2)) == ["b", "c", "d", "b c", "b d"]
    assert names(NgramCounts(2, min_count=2)) == ["a", "b", "a b"]
    assert names(NgramCounts(2, vocabulary=["a", "b"])) == ["a", "b", "UNK", "a b", "b UNK"]
    expected = TfidfVectorizer(token_pattern=r"\S+").fit_transform(["a b c", "a b d"]).toarray()
    np.testing.assert_allclose(
        NgramCounts(1, tfidf=True).fit_transform(corpus).toarray(), expected, atol=1e-6
    )


def reference_parts(train, new, spelt=lambda word: True):
    """scikit-learn's words and characters. Its own `char_wb` would count a short word once per length."""

    def pieces(text):
        words = [f" {word} " for word in text.split() if spelt(word)]
        return [word[i : i + n] for word in words for n in range(2, 6) for i in range(len(word) - n + 1)]

    words = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\S+", sublinear_tf=True).fit(train)
    spelling = TfidfVectorizer(analyzer=pieces, sublinear_tf=True).fit(train)
    return words, np.c_[0.6 * words.transform(new).toarray(), spelling.transform(new).toarray()]


@pytest.mark.parametrize("seed", range(3))
def test_words_and_characters_equal_tfidf_vectorizers(seed, monkeypatch):
    train = random_texts(seed, 40, "a banana bandana καλοσ καλη . 😀")
    new = ["", *random_texts(seed + 9, 30, "a banana bananas κακοσ zzz .")]
    featuriser = WordsAndCharacters().fit(tokenise(train + new)[:40], np.arange(40) % 2)
    monkeypatch.setattr(characters, "MOST_TOKENS", 25)
    found = featuriser.transform(tokenise(new)).toarray()
    words, expected = reference_parts(train, new)
    assert found.shape == expected.shape
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-5)  # in any order of columns
    names = featuriser.names(np.arange(found.shape[1])[::-1])[::-1]
    columns = [words.vocabulary_[name] for name in names if name]
    assert sorted(columns) == list(range(len(words.vocabulary_)))
    np.testing.assert_allclose(found[:, : len(columns)], expected[:, columns], atol=1e-6)
    assert featuriser.transform(tokenise([""])).shape == (1, found.shape[1])


def test_a_large_study_spells_out_only_its_rarer_words(monkeypatch):
    texts = [f"the {word}" for word in ("cat", "cats", "dog", "dogs", "theme")]
    monkeypatch.setattr(characters, "MOST_PIECES", 100)
    found = WordsAndCharacters().fit_transform(tokenise(texts), np.arange(5) % 2).toarray()
    _, expected = reference_parts(texts, texts, lambda word: word != "the")
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-5)


def test_many_classes_keep_the_commonest_features(monkeypatch):
    monkeypatch.setattr(characters, "MOST_WEIGHTS", 16)
    corpus = tokenise(["b a", "c a", "d a", "e a"])
    featuriser = WordsAndCharacters().fit(corpus, np.arange(4))
    assert featuriser.names(np.arange(featuriser.n_features_out_)) == ["a", "", "", ""]
    np.testing.assert_allclose(
        featuriser.transform(corpus).toarray() ** 2, [[0.36, 1 / 3, 1 / 3, 1 / 3]] * 4, 1e-5
    )


@pytest.mark.parametrize(("classes", "words"), [(2, 1000), (150, 3000), (1000, 5000)])
def test_an_automatic_vocabulary_grows_with_the_classes(classes, words):
    corpus = tokenise([f"w{i}" for i in range(6000)])
    bag = BagOfWords(0, candidates="auto", selected="auto").fit(corpus, np.arange(6000) % classes)
    assert (bag.n_features_out_, bag.selected_, bag.candidates_) == (words, words, 2.5 * words)


@pytest.mark.parametrize(("recurring", "kept"), [(0, 300), (99, 300), (100, 100)])
def test_words_seen_once_are_dropped_only_if_enough_others_recur(recurring, kept):
    corpus = tokenise([f"w{i}" for i in [*range(300), *range(recurring)]])
    assert NgramCounts(min_count="auto").fit(corpus).n_features_out_ == kept


def test_presence_and_frequency_follow_the_chosen_rows():
    texts, rows = random_texts(3, 30), np.array([4, 2, 2, 29, 11])
    corpus = tokenise(texts)[rows]
    expected = np.array([[word in texts[row].split() for word in corpus.words] for row in rows])
    assert (corpus.presence().toarray() == expected).all()
    assert (corpus.presence(np.array([5, 1])).toarray() == expected[:, [5, 1]]).all()
    assert corpus.frequency().tolist() == expected.sum(0).tolist()


def test_texts_without_a_repeated_word_give_a_clear_error():
    with pytest.raises(ValueError, match="no word is left"):
        NgramCounts(min_count=2, tfidf=True).fit(tokenise(["one two", "three"]))
