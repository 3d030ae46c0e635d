"""What a model reads. Training and prediction both come this way.

texts → a form, which learns nothing and is made once for all rows → a featuriser, fitted on a run's own rows

Functions and classes are named, not imported, so that a job depends only on those that it uses.
"""

from typing import Any, NamedTuple

from ekthesi.workflow.imports import imported


class Input(NamedTuple):
    form: str
    featuriser: str | None = None
    settings: str | None = None  # the key of a model's config that holds the featuriser's


INPUTS = {
    "words": Input("tokens", "ekthesi.models.text.bag_of_words.BagOfWords", "features"),
    "sequences": Input("tokens", "ekthesi.models.text.bag_of_words.WordSequences", "features"),
    "ngrams": Input("tokens", "ekthesi.models.text.ngrams.NgramCounts", "ngrams"),
    "characters": Input("tokens", "ekthesi.models.text.characters.WordsAndCharacters"),
    "texts": Input("texts"),
    "embeddings": Input("vectors"),
    "stories": Input("stories"),
    "sentences": Input("texts"),
    "members": Input("members"),
}
SHARED_FORMS = {
    "tokens": "ekthesi.models.text.tokens.tokenise",
    "stories": "ekthesi.workflow.data.story_vectors.annotate_with_glove",
}
WITH_GLOVE = ("stories",)


def prepare(form: str, texts: Any, glove: Any = None, estimator: Any = None) -> Any:
    if form in SHARED_FORMS:
        return imported(SHARED_FORMS[form])(texts, *([glove] if form in WITH_GLOVE else []))
    return estimator.embed(texts) if form == "vectors" else texts
