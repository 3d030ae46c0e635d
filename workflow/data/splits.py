"""Dividing examples into train, dev and test."""

import hashlib
from collections.abc import Iterable

import numpy as np
import pandas as pd
import scipy  # which loads scipy.sparse only for the data that needs it

from ekthesi.workflow.data.tables import normal


def keys_of(contents: Iterable[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(hashlib.sha1(content).digest()[:8] for content in contents), "<i8")


def text_keys(texts: Iterable[str]) -> np.ndarray:
    """A number per text, equal for texts that differ only in case, spacing, Greek accents or typography."""
    return keys_of(normal(text).encode() for text in texts)


def hold_out_last(rows: pd.DataFrame, name: str, share: float, by_class: bool = True) -> None:
    """Move the last rows of train to the split `name`. Neighbours, such as reviews of one film, stay together."""
    train = rows.loc[rows["split"] == "train", ["label"]]
    for _, block in train.groupby("label") if by_class else [(None, train)]:
        rows.loc[block.index[len(block) - round(share * len(block)) :], "split"] = name


def shuffled(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """An order that depends on the seed and the texts, and not on the order of the file."""
    salt = np.random.default_rng(seed).integers(2**63)
    return rows.iloc[
        np.argsort(pd.util.hash_array(rows["key"].to_numpy() ^ salt), kind="stable")
    ].reset_index(drop=True)


def units(rows: pd.DataFrame) -> np.ndarray:
    """Numbers the sets of rows that must stay together: duplicates, groups, and chains of the two."""
    texts = pd.factorize(rows["key"])[0]
    grouped = (rows["group"] != "").to_numpy()
    groups = pd.factorize(rows["group"])[0] + len(rows)
    links = scipy.sparse.coo_array(
        (np.ones(grouped.sum()), (texts[grouped], groups[grouped])), (2 * len(rows),) * 2
    )
    return pd.factorize(scipy.sparse.csgraph.connected_components(links, directed=False)[1][texts])[0]


def hold_out_stratified(rows: pd.DataFrame, name: str, share: float) -> None:
    """Move about `share` of each class from train to the split `name`, in whole units, from shuffled rows."""
    train = rows[rows["split"] == "train"]
    unit, (label, classes) = units(train), pd.factorize(train["label"], sort=True)
    counts = scipy.sparse.csr_array((np.ones(len(train)), (unit, label)), (unit.max() + 1, len(classes)))
    total = counts.sum(0)
    wanted, held, taken = share * total, np.zeros(len(classes)), np.zeros(counts.shape[0], bool)
    for i, (start, end) in enumerate(zip(counts.indptr[:-1], counts.indptr[1:], strict=True)):
        kinds, sizes = counts.indices[start:end], counts.data[start:end]
        # Take a unit if that brings the split nearer its share, and leaves every class something to train on.
        nearer = (sizes * (2 * (wanted[kinds] - held[kinds]) - sizes) / total[kinds]).sum() > 0
        if nearer and (held[kinds] + sizes < total[kinds]).all():
            taken[i] = True
            held[kinds] += sizes
    for kind in np.flatnonzero(held == 0):  # a class whose units are all large gives up its smallest
        own = counts[:, [kind]].toarray()[:, 0]
        holders = np.flatnonzero(own)
        if len(holders) > 1 and not taken[holders].any():
            taken[holders[own[holders].argmin()]] = True
    rows.loc[train.index[taken[unit]], "split"] = name
