"""How well one can do without reading a text."""

from dataclasses import replace

import numpy as np

from ekthesi.report.records import Guessing
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.statistics import Estimate


def constant(o: Outcomes, rows: np.ndarray) -> np.ndarray:
    """The commonest training class, or with several labels all of them, which gives each its best F1."""
    return np.full_like(o.y[rows], True if o.y.ndim == 2 else o.in_train.argmax())


def _in_proportion(o: Outcomes) -> bool:
    """Guessing K classes as often as they occur gives a macro F1 of 1/K, which no other blind guess beats."""
    return o.metric == "f1" and o.y.ndim == 1


def guess(o: Outcomes, rows: np.ndarray) -> Estimate:
    found = o.sample(rows).score(o.metric, constant(o, rows))
    if _in_proportion(o):
        return replace(found, value=1 / len(np.unique(o.y[rows])), changes=0 * found.changes)
    return found


def guessing(o: Outcomes) -> Guessing:
    return {
        "strategy": "proportional" if _in_proportion(o) else "every_label" if o.y.ndim == 2 else "majority",
        "score": guess(o, o.held).value,
    }
