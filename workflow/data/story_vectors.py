"""Stories annotated for the feature-based models, with GloVe's vectors where there are any."""

import numpy as np

from ekthesi.models.stories import Stories, annotate
from ekthesi.workflow.data.glove import read_glove


def annotate_with_glove(sentences: np.ndarray, glove: str | None) -> Stories:
    return annotate(sentences, lambda words: read_glove(glove, words) if glove else None)
