"""Dividing examples into train, dev and test, and into folds.

`strata` name each row's class under the row's index. A row with several labels has an entry for each.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from ekthesi.workflow.data.dataset import FOLDS


def hold_out_last(rows: pd.DataFrame, name: str, share: float, by_class: bool = True) -> None:
    """Move the last rows of train to the split `name`."""
    train = rows.loc[rows["split"] == "train", ["label"]]
    for _, block in train.groupby("label") if by_class else [(None, train)]:
        rows.loc[block.index[len(block) - round(share * len(block)) :], "split"] = name


def shuffled(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """An order that depends on the seed and the texts, and not on the order of the file."""
    salt = np.random.default_rng(seed).integers(2**63)
    return rows.iloc[np.argsort(pd.util.hash_array(rows["key"].to_numpy() ^ salt), kind="stable")]


def _counts(units: pd.Series, strata: pd.Series) -> tuple[np.ndarray, sparse.csr_array]:
    """Each row's unit, numbered from 0, and how many rows of each class each unit has, the rarest class first."""
    unit = pd.factorize(units)[0]
    strata = strata[strata.index.isin(units.index)]
    kind = pd.factorize(strata, sort=True)[0]
    rank = np.bincount(kind).argsort(stable=True).argsort()
    cells = unit[units.index.get_indexer(strata.index)], rank[kind]
    return unit, sparse.csr_array((np.ones(len(strata), int), cells)).sorted_indices()


def _rarest_first(counts: sparse.csr_array, ties: np.ndarray) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Each unit with its (class, rows) pairs. Rare classes are placed while there is room (Sechidis et al., 2011)."""
    pairs, starts = (
        list(zip(counts.indices.tolist(), counts.data.tolist(), strict=True)),
        counts.indptr.tolist(),
    )
    order = np.lexsort((ties, counts.indices[counts.indptr[:-1]]))
    return ((i, pairs[starts[i] : starts[i + 1]]) for i in order.tolist())


def hold_out_stratified(rows: pd.DataFrame, strata: pd.Series, name: str, share: float) -> None:
    """Move about `share` of each class from train to the split `name`, in whole units, from shuffled rows."""
    train = rows["unit"][rows["split"] == "train"]
    unit, counts = _counts(train, strata)
    total = counts.sum(0).tolist()
    held, taken = [0] * len(total), np.zeros(counts.shape[0], bool)
    # A unit stands where one of its rows does. By its first row, the large ones would come first.
    places = pd.Series(rows["key"][train.index].to_numpy()).groupby(unit).idxmin().to_numpy()
    for i, parts in _rarest_first(counts, places):
        # Take a unit that brings its rarest class, and all together, nearer the share, and leaves each in train.
        gains = [n * (2 * (share * total[k] - held[k]) - n) / total[k] for k, n in parts]
        if gains[0] > 0 and sum(gains) > 0 and all(held[k] + n < total[k] for k, n in parts):
            taken[i] = True
            for k, n in parts:
                held[k] += n
    by_class = counts.tocsc()
    for kind in np.flatnonzero(np.equal(held, 0)):  # a class whose units are all large gives up its smallest
        own = slice(*by_class.indptr[kind : kind + 2])
        holders = by_class.indices[own]
        if len(holders) > 1 and not taken[holders].any():
            taken[holders[by_class.data[own].argmin()]] = True
    rows.loc[train.index[taken[unit]], "split"] = name


def folds(units: pd.Series, strata: pd.Series) -> pd.Series:
    """Each unit, the large ones first, goes to the fold that has least of its classes."""
    unit, counts = _counts(units, strata)
    total, sizes = counts.sum(0).tolist(), np.bincount(unit)
    held, filled, fold = [[0] * FOLDS for _ in total], [0] * FOLDS, np.zeros(len(sizes), int)
    for i, parts in _rarest_first(counts, -sizes):
        load = [0.0] * FOLDS
        for k, n in parts:
            load = [before + n * has / total[k] ** 2 for before, has in zip(load, held[k], strict=True)]
        fold[i] = lightest = min(zip(load, filled, range(FOLDS), strict=True))[2]
        for k, n in parts:
            held[k][lightest] += n
            filled[lightest] += n
    return pd.Series(fold[unit], units.index)
