"""Any number of labels for each text."""

from ekthesi.models.traits import Traits

INPUTS = ("ngrams", "words", "characters", "texts", "embeddings", "members")
SHARED = "tokens"
SUBMISSIONS = False
FOLDS = True


def refusal(traits: Traits) -> str | None:
    if traits.needs_dev and not traits.multilabel:
        return "it stops early on one label for each text, so it cannot learn several"
    return None
