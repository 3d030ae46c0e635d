"""Stories that just one of two models answers rightly, with what can be measured of each."""

import re
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Literal

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from ekthesi.models.stories import CONTEXT, ENDINGS, Stories
from ekthesi.report.records import Story

EXAMPLES = 2
CLEARLY_NEARER = 0.2  # in VADER's compound score, which runs from −1 to 1


def _content_words(text: str) -> set[str]:
    return set(re.findall(r"\w\w+", text.lower())) - ENGLISH_STOP_WORDS


def _favoured(lead: float, least: float) -> Literal["right", "wrong"] | None:
    return None if abs(lead) < least else "right" if lead > 0 else "wrong"


def disagreements(
    stories: Stories, ids: np.ndarray, y: np.ndarray, probabilities: Mapping[str, np.ndarray]
) -> Iterator[tuple[str, str, int, Story]]:
    """Each way, the stories on which the two differ most: who is right, who is wrong, the story's place and facts."""
    for winner, loser in permutations(probabilities):
        first, second = probabilities[winner], probabilities[loser]
        rows = np.flatnonzero((first.argmax(1) == y) & (second.argmax(1) != y))
        for i in sorted(rows, key=lambda i: second[i, y[i]] - first[i, y[i]])[:EXAMPLES]:
            parts = [*CONTEXT, ENDINGS[y[i]], ENDINGS[1 - y[i]]]
            (story, right, wrong), (mood, *moods) = stories.texts[i, parts], stories.sentiment[i, parts, 0]
            shared = [len(_content_words(story) & _content_words(ending)) for ending in (right, wrong)]
            facts: Story = {
                "id": ids[i],
                "story": story,
                "right_ending": right,
                "wrong_ending": wrong,
                "right_model_p": first[i, y[i]],
                "wrong_model_p": second[i, y[i]],
                "such_stories": len(rows),
                "story_sentiment": mood,
                "right_sentiment": moods[0],
                "wrong_sentiment": moods[1],
                "right_overlap": shared[0],
                "wrong_overlap": shared[1],
                "sentiment_favours": _favoured(abs(mood - moods[1]) - abs(mood - moods[0]), CLEARLY_NEARER),
                "overlap_favours": _favoured(shared[0] - shared[1], 1),
            }
            yield winner, loser, int(i), facts
