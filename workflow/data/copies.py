"""Texts that repeat each other, and the units of rows that are therefore not independent."""

import hashlib
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ekthesi.workflow.data.about import Copies
from ekthesi.workflow.data.names import normal


def text_keys(texts: Iterable[str]) -> np.ndarray:
    """A number per text, equal for texts that differ only in case, spacing, Greek accents or typography."""
    return np.frombuffer(b"".join(hashlib.sha1(normal(text).encode()).digest()[:8] for text in texts), "<i8")


def with_units(rows: pd.DataFrame, copies: np.ndarray) -> pd.DataFrame:
    """Number the sets of rows that must stay together: copies, groups, and chains of the two."""
    copy = pd.factorize(copies)[0]
    grouped = (rows["group"] != "").to_numpy()
    groups = pd.factorize(rows["group"])[0] + len(rows)
    links = sparse.coo_array((np.ones(grouped.sum()), (copy[grouped], groups[grouped])), (2 * len(rows),) * 2)
    return rows.assign(copy=copy, unit=pd.factorize(connected_components(links, directed=False)[1][copy])[0])


def count_copies(rows: pd.DataFrame) -> Copies:
    is_test = rows["split"] == "test"
    known = rows[~is_test] if (rows["label"][is_test] == "").all() else rows
    return {
        "exact": len(rows) - rows["key"].nunique(),
        "near": rows["key"].nunique() - rows["copy"].nunique(),
        "conflicting": int((known.groupby("copy")["label"].transform("nunique") > 1).sum()),
        "seen_in_test": int(rows["copy"][is_test].isin(rows["copy"][~is_test]).sum()),
    }
