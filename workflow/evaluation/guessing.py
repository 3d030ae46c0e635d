"""How well one can do without reading a text."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import Estimate


def strategy(o: Outcomes) -> Literal["majority", "proportional", "every_label"]:
    """The blind guess that scores best. For macro F1 it is not the commonest answer."""
    return "majority" if o.metric == "accuracy" else "every_label" if o.y.ndim == 2 else "proportional"


def constant(o: Outcomes, rows: np.ndarray) -> np.ndarray:
    """The best answer to give every time."""
    if strategy(o) == "every_label":
        return np.ones_like(o.y[rows])
    answers, uses = np.unique(o.y[o.train], axis=0, return_counts=True)
    return np.full_like(o.y[rows], answers[uses.argmax()])


def guess(o: Outcomes, rows: np.ndarray) -> Estimate:
    found = o.sample(rows).score(o.metric, constant(o, rows))
    if strategy(o) == "proportional":  # each of K classes then has its share as its F1, and their mean is 1/K
        return replace(found, value=1 / len(np.unique(o.y[rows])), changes=0 * found.changes)
    return found
