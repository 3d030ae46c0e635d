import numpy as np
import pytest
from samples import stories
from sklearn.base import clone
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ekthesi.models.stories import annotate
from ekthesi.models.story_linear import COMBINATIONS, StoryFeatures, StoryLinear
from ekthesi.models.story_ranker import StoryRanker
from ekthesi.models.text.word_vectors import WordVectors

SENTENCES, Y = stories(90)


def prepared(sentences):
    return annotate(sentences, lambda words: None)


def fitted(model, sentences=SENTENCES, y=Y):
    X = prepared(sentences)
    return model.fit(X[:60], y[:60], *((X[60:], y[60:]) if isinstance(model, StoryLinear) else ()))


@pytest.mark.parametrize("model", [StoryLinear(), StoryRanker(), StoryRanker(use_story=False)])
def test_swapping_the_endings_swaps_the_answers(model):
    swapped = SENTENCES[:, [0, 1, 2, 3, 5, 4]]
    expected = fitted(model).predict_proba(prepared(SENTENCES))[:, ::-1]
    assert expected.std() > 0.005
    np.testing.assert_allclose(model.predict_proba(prepared(swapped)), expected, atol=1e-6)
    np.testing.assert_allclose(
        fitted(clone(model), swapped, 1 - Y).predict_proba(prepared(swapped)), expected, atol=1e-3
    )


def test_only_the_blind_model_ignores_the_story():
    other = np.hstack([SENTENCES[::-1, :4], SENTENCES[:, 4:]])
    for use_story in (False, True):
        scores = [fitted(StoryRanker(use_story), s).scores(prepared(s)) for s in (SENTENCES, other)]
        assert np.allclose(*scores, atol=1e-5) != use_story


def test_the_linear_model_keeps_the_groups_that_win_on_dev():
    model = fitted(StoryLinear())
    dev = model.features_(prepared(SENTENCES[60:]))
    correct = {groups: (model.scores_of(dev, groups).argmax(1) == Y[60:]).sum() for groups in COMBINATIONS}
    assert len(correct) == 7 and correct[model.groups_] == max(correct.values()) > min(correct.values())


def test_the_three_features_of_a_row():
    story = np.array([["cat good", "cat", "dog", "once", "dog good", "cat awful"]], object)
    vectors = WordVectors(["cat", "dog"], np.array([[1.0, 0], [0, 1]]))
    X = annotate(story, lambda words: vectors)
    features = StoryFeatures(X, 1)
    blocks = {name: block.toarray() for name, block in features(X).items()}
    counts = [dict(zip(features.ngrams.names(np.arange(4)), row, strict=True)) for row in blocks["ngrams"]]
    assert counts == [{"cat": 2, "good": 2, "dog": 2, "UNK": 1}, {"cat": 3, "good": 1, "dog": 1, "UNK": 2}]
    np.testing.assert_allclose(blocks["similarity"][:, 0], np.array([1, 2]) / np.sqrt(5))
    score = SentimentIntensityAnalyzer().polarity_scores
    expected = [
        score("cat good cat dog once")["compound"] - score(ending)["compound"] for ending in story[0, 4:]
    ]
    np.testing.assert_allclose(blocks["sentiment"][:, 0], expected)
