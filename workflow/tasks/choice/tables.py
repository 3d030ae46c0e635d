"""Tables about stories with two endings."""

from typing import Any

import numpy as np

from ekthesi.models.stories import Stories
from ekthesi.report.records import Row
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation import description
from ekthesi.workflow.evaluation.claims import claims
from ekthesi.workflow.evaluation.encoders import encoder_tables
from ekthesi.workflow.evaluation.outcomes import Outcomes


def describe(dataset: Dataset, stories: Stories, settings: None) -> dict[str, Any]:
    found = description.sizes(dataset, stories.word_counts().mean(1))
    return {"tables": found | {"endings": endings(dataset, stories)}}


def tables(o: Outcomes, focus: str) -> dict[str, Any]:
    return encoder_tables(o) | {"claims": claims(o)}


def endings(dataset: Dataset, stories: Stories) -> list[Row]:
    """How right and wrong endings differ in the training stories, before any model sees them."""
    train = dataset.split("train")
    words, compound = stories[train].ending_style()
    right = np.eye(2, dtype=bool)[dataset.y[train]]
    return [
        {
            "ending": name,
            "words": words[mask].mean(),
            "sentiment": compound[mask].mean(),
            "negative": (compound[mask] <= -0.05).mean(),  # VADER's own threshold
        }
        for name, mask in (("right", right), ("wrong", ~right))
    ]
