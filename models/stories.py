"""Stories with what every feature-based model needs from them, computed once: tokens and sentiment."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ekthesi.models.text.tokens import Tokens, tokenise
from ekthesi.models.text.word_vectors import WordVectors, learn_vectors

# A story's texts, by column: its four sentences and two endings, then these.
SENTENCES, ENDINGS, CONTEXT, COMPLETED = [0, 1, 2, 3], [4, 5], [6], [7, 8]
SENTIMENTS = ("compound", "pos", "neg")
VADER = (
    "Hutto & Gilbert (2014). VADER: A Parsimonious Rule-based Model for Sentiment Analysis of Social Media "
    "Text. ICWSM."
)


@dataclass(frozen=True)
class Stories:
    texts: np.ndarray  # (stories, 9)
    sentiment: np.ndarray  # (stories, 7, 3): VADER's scores of all but the completed stories
    rows: np.ndarray  # (stories, 9): where each text is in `corpus`
    corpus: Tokens  # its last text is empty
    pretrained: WordVectors | None

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, rows: np.ndarray | slice) -> "Stories":
        return replace(self, texts=self.texts[rows], sentiment=self.sentiment[rows], rows=self.rows[rows])

    def without_context(self) -> "Stories":
        """The endings alone: every sentence of the story is empty."""
        texts, sentiment, rows = self.texts.copy(), self.sentiment.copy(), self.rows.copy()
        texts[:, COMPLETED], rows[:, COMPLETED] = texts[:, ENDINGS], rows[:, ENDINGS]
        hidden = SENTENCES + CONTEXT
        texts[:, hidden], sentiment[:, hidden], rows[:, hidden] = "", 0, len(self.corpus) - 1
        return replace(self, texts=texts, sentiment=sentiment, rows=rows)

    def tokens(self, columns: list[int]) -> Tokens:
        """The texts in these columns, story by story."""
        return self.corpus[self.rows[:, columns].ravel()]

    def word_counts(self) -> np.ndarray:
        """Each story's length in words, with either ending."""
        return self.tokens(COMPLETED).word_counts().reshape(-1, 2)

    def ending_style(self) -> tuple[np.ndarray, np.ndarray]:
        """Each ending's length in words, and its compound sentiment."""
        return self.tokens(ENDINGS).word_counts().reshape(-1, 2), self.sentiment[:, ENDINGS, 0]


def annotate(sentences: np.ndarray, vectors_for: Callable[[list[str]], WordVectors | None]) -> Stories:
    """`sentences` has six columns. `vectors_for` looks up pretrained vectors for the words it is given."""
    contexts = [" ".join(story[SENTENCES]) for story in sentences]
    completed = [
        [f"{context} {e}" for e in story[ENDINGS]] for context, story in zip(contexts, sentences, strict=True)
    ]
    texts = np.column_stack([sentences, np.array(contexts, object), np.array(completed, object)])
    vader = SentimentIntensityAnalyzer()
    scored = (vader.polarity_scores(text) for text in texts[:, : COMPLETED[0]].ravel())
    sentiment = np.array([[scores[name] for name in SENTIMENTS] for scores in scored])
    corpus = tokenise([*texts.ravel(), ""])
    rows = np.arange(texts.size).reshape(texts.shape)
    return Stories(
        texts, sentiment.reshape(len(texts), -1, len(SENTIMENTS)), rows, corpus, vectors_for(corpus.words)
    )


class StoryVectors:
    """The pretrained vectors that come with the stories, or else ones learned from the training stories."""

    def __init__(self, training: Stories) -> None:
        self.learned = None if training.pretrained else learn_vectors(training.tokens(COMPLETED))

    def table(self, stories: Stories) -> np.ndarray:
        vectors = self.learned or stories.pretrained
        if vectors is None:
            raise ValueError("this model was trained with pretrained word vectors, and needs them to predict")
        return vectors.of(stories.corpus)


class EndingChooser(ClassifierMixin, BaseEstimator):
    """Scores each ending on its own; the higher score wins. y is 0 or 1, the right ending."""

    classes_ = np.arange(2)

    def scores(self, X: Stories) -> np.ndarray:
        raise NotImplementedError

    def predict_proba(self, X: Stories) -> np.ndarray:
        return softmax(self.scores(X), axis=1)

    def predict(self, X: Stories) -> np.ndarray:
        return self.scores(X).argmax(1)
