"""A saved model: all that it takes to get from texts to labels."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ekthesi.workflow import tasks
from ekthesi.workflow.serving import storage
from ekthesi.workflow.training.inputs import INPUTS, prepare
from ekthesi.workflow.training.pipeline import Pipeline


@dataclass(eq=False)
class SavedModel:
    """`classes` names the columns of `predict_proba`. `threshold` is the confidence from which the report trusts it."""

    task: str
    classes: list[str]
    text_columns: list[str]  # of the table that it was trained on
    input: str = field(repr=False)
    pipeline: Pipeline = field(repr=False)
    decision: Any = field(repr=False)
    members: list["SavedModel"] = field(repr=False)
    glove: Any = field(repr=False)  # the file's path, or in an exported model the vectors themselves
    threshold: float | None = None

    def predict(self, texts: Iterable[Any]) -> list[Any]:
        """A label for each text, or for multilabel a list of labels. A story is four sentences and two endings."""
        answers = self.decision.answers(self.predict_proba(texts))
        return tasks.part(self.task, "deciding").names(answers, self.classes)

    def predict_proba(self, texts: Iterable[Any]) -> np.ndarray:
        if isinstance(texts, str):
            raise TypeError("give a list of texts, not one string")
        examples = np.array(texts if hasattr(texts, "shape") else list(texts), object)
        if not len(examples):
            return np.zeros((0, len(self.classes)))
        if wrong := [text for text in examples.flat if not isinstance(text, str)]:
            raise TypeError(f"every text must be a string, and one is {wrong[0]!r}")
        tidy = np.frompyfunc(lambda text: unicodedata.normalize("NFC", text.strip()), 1, 1)  # as in training
        return self._probabilities(tidy(examples), {})

    def _probabilities(self, texts: np.ndarray, forms: dict[str, Any]) -> np.ndarray:
        """`forms` keeps what an ensemble's members share."""
        form = INPUTS[self.input].form
        if self.members:
            X = np.stack([member._probabilities(texts, forms) for member in self.members], 1)
        elif form in forms:
            X = forms[form]
        else:
            X = prepare(form, texts, self.glove, self.pipeline.estimator)
            forms |= {form: X} if form != "vectors" else {}  # which differ from one encoder to the next
        return self.decision.probabilities(self.pipeline.scores(X))


def load_saved(path: Path) -> SavedModel:
    """From a results folder."""
    return storage.load(path, own=True)
