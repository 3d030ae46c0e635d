"""Tables that look inside a classification study's data and results."""

import re
from typing import Any

import pandas as pd

from ekthesi.models.text.spelling import MARKUP
from ekthesi.models.text.tokens import Tokens
from ekthesi.models.text.vocabulary import choose_vocabulary
from ekthesi.report.records import LEVEL, Row
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation import description, review
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.per_class import class_tables
from ekthesi.workflow.evaluation.probabilities import bands, probability_tables
from ekthesi.workflow.evaluation.ratings import masked_ratings

LENGTH_BANDS, SMALLEST_BAND = 5, 20
MISTAKES, QUOTED_CHARACTERS = 4, 520


def describe(dataset: Dataset, tokens: Tokens, settings: dict[str, Any]) -> dict[str, Any]:
    """`settings` are those of the study's bag of words."""
    train = dataset.split("train")
    vocabulary = choose_vocabulary(tokens[train], dataset.y[train], **settings)
    words = description.top_words(dataset, tokens, vocabulary)
    used = {name: getattr(vocabulary, name) for name in ("skip_frequent", "candidates", "selected")}
    return {
        "tables": description.of_texts(dataset, tokens) | {"top_words": words},
        "vocabulary": settings | used | {"size": len(vocabulary.ids)},
    }


def tables(o: Outcomes, focus: str) -> dict[str, Any]:
    return (
        class_tables(o, focus)
        | {f"confusion_{model}": confusion(o, model) for model in o.models}
        | probability_tables(o)
        | length_tables(o, focus)
        | {"mistakes": mistakes(o, focus)}
        | {"masked_ratings": masked_ratings(o) if o.dataset.about["kind"].startswith("imdb") else []}
    )


def confusion(o: Outcomes, model: str) -> pd.DataFrame:
    answers = {"true_class": o.y[o.held], "prediction": o.answers[model].predicted[o.held]}
    named = pd.DataFrame({column: o.cells(values) for column, values in answers.items()})
    return named.value_counts().reset_index(name="texts")


def length_tables(o: Outcomes, focus: str) -> dict[str, list[Row]]:
    lengths = o.features.word_counts()[o.held]
    band = bands(lengths, LENGTH_BANDS, SMALLEST_BAND)
    masks = [band == b for b in range(band.max() + 1)]
    by_length = [
        {"model": model, "words_from": lengths[mask].min(), "words_to": lengths[mask].max()}
        | dict(o.sample(o.held[mask]).mean(o.correct(model, o.held[mask])).as_accuracy())
        for model in o.models
        for mask in masks
    ]
    if len(masks) < 2:
        return {"by_length": by_length}
    short, long = (o.sample(o.held).mean(o.correct(focus, o.held), masks[end]) for end in (0, -1))
    test = short.minus(long)
    verdict = "flat" if test["p"] >= LEVEL else "short" if test["difference"] > 0 else "long"
    effect = {"model": focus, "short": short.value, "long": long.value, **test, "verdict": verdict}
    return {"by_length": by_length, "length_effect": [effect]}


def mistakes(o: Outcomes, model: str) -> list[Row]:
    if not o.records[model]["gives_probabilities"]:
        return []
    rows = review.mistakes(o, model).join(o.dataset.rows).drop_duplicates("copy").head(MISTAKES)
    rows = rows[["id", "label", "prediction", "confidence", "text"]]
    return [{"model": model, **row, "text": excerpt(row["text"])} for row in rows.to_dict("records")]


def excerpt(text: str) -> str:
    text = " ".join(re.sub(MARKUP, " ", text).split())
    return text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS].rsplit(" ", 1)[0] + " …"
