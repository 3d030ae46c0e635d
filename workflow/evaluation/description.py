"""What the data is like: its sizes, balance, lengths, duplicates and most telling words."""

from typing import Any

import numpy as np
import pandas as pd

from ekthesi.models.text.information_gain import class_counts
from ekthesi.models.text.tokens import Tokens
from ekthesi.models.text.vocabulary import Vocabulary, choose_vocabulary
from ekthesi.workflow.data.dataset import SPLITS, Dataset

TOP_WORDS = 20
BINS = 40


def describe(dataset: Dataset, features: Any, settings: dict[str, Any] | None) -> dict[str, Any]:
    """`features` are a classification study's tokens, with the `settings` of its bag of words, or else stories."""
    lengths = features.word_counts() if settings else features.word_counts().mean(1)
    tables = {"splits": splits(dataset, lengths), "classes": classes(dataset)}
    if not settings:
        return {"tables": tables | {"endings": endings(dataset, features)}}
    train = dataset.split("train")
    vocabulary = choose_vocabulary(features[train], dataset.y[train], **settings)
    tables |= {"lengths": histogram(dataset, lengths), "top_words": top_words(dataset, features, vocabulary)}
    return {
        "tables": tables,
        "vocabulary": settings | {"skip_frequent": vocabulary.skip_frequent, "size": len(vocabulary.ids)},
    }


def splits(dataset: Dataset, lengths: np.ndarray) -> pd.DataFrame:
    keys, found = dataset.rows["key"].to_numpy(), []
    for name in SPLITS:
        if len(rows := dataset.split(name)):
            low, median, high = np.percentile(lengths[rows], [5, 50, 95])
            found.append(
                {
                    "split": name,
                    "n": len(rows),
                    "words_p5": low,
                    "words_median": median,
                    "words_p95": high,
                    "duplicates": len(rows) - len(np.unique(keys[rows])),
                    "seen_earlier": int(dataset.seen_earlier(name).sum()),
                }
            )
    return pd.DataFrame(found)


def classes(dataset: Dataset) -> pd.DataFrame:
    table = pd.DataFrame({"class": dataset.classes})
    for name in SPLITS:
        y = dataset.y[dataset.split(name)]
        table[name] = np.bincount(y, minlength=len(table)) if len(y) and (y >= 0).all() else None
    return table.assign(share=table["train"] / table["train"].sum())


def histogram(dataset: Dataset, lengths: np.ndarray) -> pd.DataFrame:
    train = lengths[dataset.split("train")]
    longest = np.percentile(train, 99)
    width = max(int(np.ceil(longest / BINS)), 1)
    counts = np.bincount(train[train <= longest] // width)
    starts = np.arange(len(counts)) * width
    return pd.DataFrame({"words_from": starts, "words_to": starts + width - 1, "texts": counts})


def top_words(dataset: Dataset, tokens: Tokens, vocabulary: Vocabulary) -> pd.DataFrame:
    train = dataset.split("train")
    y = dataset.y[train]
    sizes = np.bincount(y)
    top = vocabulary.ids[:TOP_WORDS]
    counts = class_counts(tokens[train].presence(top), y, len(sizes))
    leaning = (counts / sizes[:, None]).argmax(0)
    within = counts[leaning, np.arange(len(leaning))]
    return pd.DataFrame(
        {
            "word": [tokens.spellings[i] for i in top],
            "gain_bits": vocabulary.gain[:TOP_WORDS] / np.log(2),
            "class": [dataset.classes[k] for k in leaning],
            "share_in_class": within / sizes[leaning],
            "share_elsewhere": (counts.sum(0) - within) / (len(y) - sizes[leaning]),
        }
    )


def endings(dataset: Dataset, stories: Any) -> pd.DataFrame:
    """How right and wrong endings differ in the training stories, before any model sees them."""
    train = dataset.split("train")
    words, compound = stories[train].ending_style()
    right = np.eye(2, dtype=bool)[dataset.y[train]]
    return pd.DataFrame(
        {
            "ending": name,
            "words": words[mask].mean(),
            "sentiment": compound[mask].mean(),
            "negative": (compound[mask] <= -0.05).mean(),  # VADER's own threshold
        }
        for name, mask in (("right", right), ("wrong", ~right))
    )
