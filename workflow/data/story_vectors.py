"""Stories annotated for the feature-based models, with GloVe's vectors where there are any."""

import numpy as np

from ekthesi.models.stories import Stories, annotate
from ekthesi.models.text.word_vectors import WordVectors
from ekthesi.workflow.data.glove import read_glove


def annotate_with_glove(sentences: np.ndarray, glove: str | WordVectors | None) -> Stories:
    """`glove` is a file, or the vectors that an exported model brings with it."""
    return annotate(sentences, lambda words: read_glove(glove, words) if isinstance(glove, str) else glove)
