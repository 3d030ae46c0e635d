"""What the data is like: its sizes, balance, lengths, duplicates and most telling words."""

from typing import Any

import numpy as np
import pandas as pd

from ekthesi.models.text.information_gain import class_counts
from ekthesi.models.text.tokens import Tokens
from ekthesi.models.text.vocabulary import Vocabulary
from ekthesi.report.records import LEVEL, SplitRow
from ekthesi.workflow.data.dataset import SPLITS, Dataset
from ekthesi.workflow.evaluation.statistics import marks

TOP_WORDS = 100  # with spares for those too rare to be shown
LEANING = 1.25
BINS = 40


def sizes(dataset: Dataset, lengths: np.ndarray) -> dict[str, Any]:
    return {"splits": splits(dataset, lengths), "classes": classes(dataset)}


def of_texts(dataset: Dataset, tokens: Tokens) -> dict[str, Any]:
    return sizes(dataset, tokens.word_counts()) | {"lengths": histogram(dataset, tokens.word_counts())}


def splits(dataset: Dataset, lengths: np.ndarray) -> list[SplitRow]:
    found: list[SplitRow] = []
    for name in SPLITS:
        if len(rows := dataset.split(name)):
            low, median, high = np.percentile(lengths[rows], [5, 50, 95])
            distinct = dataset.rows[["key", "copy", "unit"]].iloc[rows].nunique()
            found.append(
                {
                    "split": name,
                    "n": len(rows),
                    "units": distinct["unit"],
                    "words_p5": low,
                    "words_median": median,
                    "words_p95": high,
                    "duplicates": len(rows) - distinct["key"],
                    "near_duplicates": distinct["key"] - distinct["copy"],
                    "seen_earlier": int(dataset.seen_earlier(name).sum()),
                }
            )
    return found


def classes(dataset: Dataset) -> pd.DataFrame:
    table = pd.DataFrame({"class": dataset.classes})
    for name in SPLITS:
        known = name != "test" or dataset.scored == "test"
        given = marks(dataset.y[dataset.split(name)])[1]
        table[name] = np.bincount(given, minlength=len(table)) if known else None
    return table.assign(share=table["train"] / len(dataset.split("train")))


def histogram(dataset: Dataset, lengths: np.ndarray) -> pd.DataFrame:
    train = lengths[dataset.split("train")]
    longest = np.percentile(train, 99)
    width = max(int(np.ceil(longest / BINS)), 1)
    counts = np.bincount(train[train <= longest] // width)
    starts = np.arange(len(counts)) * width
    return pd.DataFrame({"words_from": starts, "words_to": starts + width - 1, "texts": counts})


def top_words(dataset: Dataset, tokens: Tokens, vocabulary: Vocabulary) -> pd.DataFrame:
    from scipy.stats import hypergeom

    train, top = dataset.split("train"), vocabulary.ids[:TOP_WORDS]

    def counted(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        y, count = dataset.y[rows], len(dataset.classes)
        return class_counts(tokens[rows].presence(top), y, count), np.bincount(y, minlength=count)

    texts, totals = counted(train)
    leaning, word = (texts / np.maximum(totals, 1)[:, None]).argmax(0), np.arange(len(top))
    within = texts[leaning, word] / totals[leaning]
    elsewhere = (texts.sum(0) - texts[leaning, word]) / (len(train) - totals[leaning])
    # Fisher's test needs independent texts, and the word and its class were picked from many.
    texts, totals = counted(train[~dataset.rows.iloc[train].duplicated(["unit", "label"]).to_numpy()])
    p = hypergeom.sf(texts[leaning, word] - 1, totals.sum(), totals[leaning], texts.sum(0))
    tried = min(vocabulary.candidates, len(tokens.words)) * len(totals)
    return pd.DataFrame(
        {
            "word": [tokens.spellings[i] for i in top],
            "gain_bits": vocabulary.gain[:TOP_WORDS] / np.log(2),
            "class": [dataset.classes[k] for k in leaning],
            "share_in_class": within,
            "share_elsewhere": elsewhere,
            "leans": (p * tried < LEVEL) & (within >= LEANING * elsewhere),
        }
    )
