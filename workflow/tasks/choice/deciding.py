"""The answer is the likelier ending, so this is classification with two fixed classes."""

import numpy as np

from ekthesi.models.scoring import Metric
from ekthesi.workflow.tasks.classification import deciding
from ekthesi.workflow.tasks.classification.deciding import Decision, cells, names, strata, targets

__all__ = ["Decision", "Target", "cells", "metric_for", "names", "strata", "targets"]
TEXT_COLUMNS: list[str] = []  # a story's are fixed


def metric_for(y: np.ndarray) -> Metric:
    return "accuracy"  # which ending comes first means nothing


class Target(deciding.Target):
    def __init__(self, y: np.ndarray | None, classes: int) -> None:
        super().__init__(None, classes)
