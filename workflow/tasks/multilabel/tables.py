"""Tables about texts with several labels."""

from typing import Any

import numpy as np

from ekthesi.models.text.tokens import Tokens
from ekthesi.report.records import LabelCountRow, TogetherRow
from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.evaluation import description
from ekthesi.workflow.evaluation.per_class import class_tables as tables

__all__ = ["describe", "tables"]


def describe(dataset: Dataset, tokens: Tokens, settings: dict[str, Any] | None) -> dict[str, Any]:
    y = dataset.y[dataset.split("train")]
    own = {"cooccurrence": cooccurrence(y, dataset.classes), "labels_per_text": labels_per_text(y)}
    return {"tables": description.of_texts(dataset, tokens) | own}


def cooccurrence(y: np.ndarray, labels: list[str]) -> list[TogetherRow]:
    both, sizes = y.T.astype(float) @ y, y.sum(0)
    return [
        {
            "first": labels[a],
            "second": labels[b],
            "texts": int(both[a, b]),
            "jaccard": both[a, b] / (sizes[a] + sizes[b] - both[a, b]),
            "lift": both[a, b] * len(y) / (sizes[a] * sizes[b]),
        }
        for a, b in sorted(np.argwhere(np.triu(both, 1)), key=lambda pair: -both[*pair])
    ]


def labels_per_text(y: np.ndarray) -> list[LabelCountRow]:
    return [{"labels": k, "texts": n, "share": n / len(y)} for k, n in enumerate(np.bincount(y.sum(1)))]
