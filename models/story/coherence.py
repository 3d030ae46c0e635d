"""Dense features of an ending, and of how well it follows its story.

Each group has the shape (stories, 2, features): a vector for each ending, which never depends on the other.
"""

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ekthesi.models.stories import CONTEXT, ENDINGS, SENTENCES, Stories, StoryVectors
from ekthesi.models.text.tokens import Tokens

NEGATIONS = {"no", "not", "never", "nobody", "nothing", "none", "neither", "nor", "without", "cannot"}
PERSONS = (
    {"he", "him", "his", "himself"},
    {"she", "her", "hers", "herself"},
    {"i", "me", "my", "myself"},
    {"we", "us", "our"},
    {"they", "them", "their"},
)
RARE = 2e-3  # a word of this frequency gets half the weight of an unseen one (Arora et al., 2017)


def _rows(texts: Tokens) -> list[np.ndarray]:
    ids, offsets = texts.flat()
    return np.split(ids, offsets[1:-1])


class Lexicon:
    """What the training stories teach about words: their weight, their vector and their valence."""

    def __init__(self, training: Stories) -> None:
        self.vectors = StoryVectors(training)
        ids, _ = training.tokens(SENTENCES + ENDINGS).flat()
        seen, counts = np.unique(ids, return_counts=True)
        self.words = [training.corpus.words[i] for i in seen]
        self.weights = np.append(RARE / (RARE + counts / len(ids)), 1.0)
        table = self.vectors.table(training)[seen]
        self.centre = table.sum(0) / max(table.any(1).sum(), 1)
        # VADER knows few words. Regressing its ratings on the vectors gives every word a valence.
        rated = SentimentIntensityAnalyzer().lexicon
        ratings = np.array([rated.get(word, 0.0) for word in self.words])
        self.valence = (
            Ridge(fit_intercept=False).fit(self._unit(table), ratings, 1 + 9 * (ratings != 0)).coef_
        )

    def _unit(self, table: np.ndarray) -> np.ndarray:
        return normalize((table - self.centre) * table.any(1, keepdims=True))

    def describe(self, stories: Stories) -> dict[str, np.ndarray]:
        corpus = stories.corpus
        unit = self._unit(self.vectors.table(stories))
        weight = self.weights[corpus.positions_in(self.words)] * corpus.is_word
        valence = unit @ self.valence * weight
        negates = np.array([word in NEGATIONS or word.endswith("n't") for word in corpus.words])
        kinds = np.array(
            [[word in kind for kind in PERSONS] + [word.endswith("ed")] for word in corpus.words]
        )

        texts = _rows(stories.tokens(SENTENCES + ENDINGS + CONTEXT))
        shape = (len(stories), 7, -1)
        mean = normalize([weight[ids] @ unit[ids] for ids in texts]).reshape(shape)
        negated = np.array([negates[ids].any() for ids in texts], float).reshape(shape)
        # A negation turns the valence of the words after it.
        soft = np.array([valence[ids] @ np.where(np.cumsum(negates[ids]) > 0, -0.5, 1) for ids in texts])
        soft = np.tanh(soft / 2).reshape(shape)
        mood = np.concatenate([stories.sentiment[:, :, :1], soft, negated], 2)
        present = np.array([kinds[ids].any(0) for ids in texts], float).reshape(shape)
        length = np.log1p([len(ids) for ids in texts]).reshape(shape)

        story = SENTENCES + CONTEXT
        ending_mood, story_mood = mood[:, ENDINGS, None], mood[:, None, story]
        pairs = [
            (texts[7 * i + ending], texts[7 * i + part])
            for i in range(len(stories))
            for ending in ENDINGS
            for part in (SENTENCES[-1], *CONTEXT)
        ]
        new_names = [[_new_names(row[e], row[CONTEXT[0]]) for e in ENDINGS] for row in stories.texts]
        groups = {
            "style": np.concatenate([mood, stories.sentiment[:, :, 1:], length, present], 2)[:, ENDINGS],
            "ending": mean[:, ENDINGS],
            "mood": np.concatenate(
                [
                    (ending_mood[..., None] * story_mood[..., None, :]).reshape(
                        *ending_mood.shape[:2], 5, -1
                    ),
                    abs(ending_mood - story_mood),
                ],
                3,
            ),
            "alignment": np.array([_alignment(e, s, unit, weight) for e, s in pairs]),
            "similarity": mean[:, ENDINGS] @ mean[:, story].transpose(0, 2, 1),
            "cast": np.dstack([present[:, ENDINGS] * (1 - present[:, CONTEXT]), new_names]),
            "last": mean[:, SENTENCES[-1:] * 2],
            "story": mean[:, CONTEXT * 2],
            "story_mood": np.repeat(story_mood[..., :2], 2, 1),
        }
        return {name: group.reshape(len(stories), 2, -1) for name, group in groups.items()}


def _alignment(ending: np.ndarray, story: np.ndarray, unit: np.ndarray, weight: np.ndarray) -> list[float]:
    """How much of the ending repeats the story, and how near its other words come to the story's."""
    story = story[weight[story] > 0.5]
    new = (ending[:, None] != story).all(1)
    nearest = (unit[ending] @ unit[story].T).max(1, initial=0)
    w = weight[ending]
    content = nearest[new & (w > 0.5)]
    extremes = [content.max(), content.min()] if len(content) else [0.5, 0.5]
    return [w @ ~new / (w.sum() + 0.1), (w * new) @ nearest / (w @ new + 0.1), w @ ~new, *extremes]


def _new_names(ending: str, story: str) -> int:
    """Capitalised words, after the first, that the story does not have."""
    return sum(
        word.istitle() and word.rstrip(".,!?").split("'")[0] not in story for word in ending.split()[1:]
    )
