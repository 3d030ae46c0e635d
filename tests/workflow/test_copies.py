from itertools import product

import numpy as np
import pandas as pd
import pytest
from samples import csv_text, greek_rows, read_own

from ekthesi.workflow.data.copies import text_keys
from ekthesi.workflow.data.near_copies import near_copies

FORMS = ["{}", "{}.", "RE: Fwd: {}", "[Ticket 4711] {}", "{} #98213", "Dear support team, {}!"]


def sentences(count, low=8, high=30, seed=0):
    rng = np.random.default_rng(seed)
    words = ["".join(letters) for letters in rng.choice(list("abcdefghijklmnopqrstuvwxyz"), (500, 5))]
    return [" ".join(rng.choice(words, rng.integers(low, high))) for _ in range(count)]


def sets_of(texts):
    return pd.factorize(near_copies(pd.Series(texts, dtype="str"), text_keys(texts)))[0].tolist()


@pytest.mark.parametrize("high", [12, 400])
def test_each_text_is_found_with_its_copies_and_no_others(high):
    texts = [form.format(text) for text in sentences(100, high=high) for form in FORMS]
    assert sets_of(texts) == np.repeat(range(100), len(FORMS)).tolist()


def test_different_short_texts_stay_apart():
    slots = product(["block", "renew", "order"], ["card", "account", "loan"], ["today", "abroad", "online"])
    texts = [f"how do I {verb} my {thing} {when}" for verb, thing, when in slots]
    texts += ["5 stars", "1 stars", "good", "not good", "👍", "👎", "?", "!", "2026", "2027"]
    assert sets_of(texts) == list(range(len(texts)))
    assert sets_of(["?", "!"]) == [0, 1]


def test_likeness_forms_no_chain():
    words = sentences(1, 200, 201)[0].split()
    sliding = [" ".join(words[start : start + 20]) for start in range(180)]
    assert np.bincount(sets_of(sliding)).max() in range(2, 6)


def test_a_long_signature_makes_no_copies():
    signature = sentences(1, 150, 151, seed=1)[0]
    letters = [f"{text} {signature}" for text in sentences(50, 6, 12)]
    assert sets_of([*letters, letters[7] + " thanks"]) == [*range(50), 7]


def test_copies_share_a_split_and_a_fold_and_are_counted(tmp_path):
    rows = [(form.format(text), "ab"[i % 2]) for i, text in enumerate(sentences(100)) for form in FORMS[:3]]
    dataset = read_own(tmp_path, csv_text([*rows, (rows[0][0].upper(), "b")]))
    assert dataset.about["copies"] == {"exact": 1, "near": 200, "conflicting": 4, "seen_in_test": 0}
    original = (dataset.rows["id"].astype(int) - 1) // 3 % 100
    assert dataset.rows.groupby(original)[["split", "fold"]].nunique().max().tolist() == [1, 1]
    marked = [(*row, "test" if i % 3 == 2 and i < 30 else "train") for i, row in enumerate(rows)]
    given = read_own(tmp_path, csv_text(marked, ("text", "label", "split")))
    assert given.about["copies"]["seen_in_test"] == given.seen_earlier("test").sum() == 10


def test_texts_from_two_templates_are_still_split_and_the_copies_told(tmp_path):
    rows = [(f"order {i} has been {state} today", state) for i in range(20) for state in ("sent", "lost")]
    dataset = read_own(tmp_path, csv_text(rows))
    assert dataset.about["copies"]["seen_in_test"] == len(dataset.split("test")) == 8


def test_folds_are_stratified_and_owe_nothing_to_test_labels(tmp_path):
    rows = [(x, y, "test" if i < 100 else "train") for i, (x, y) in enumerate(greek_rows(500))]
    first = read_own(tmp_path, csv_text(rows, ("text", "label", "split")))
    known = first.rows[first.rows["split"] != "test"]
    sizes = pd.crosstab(known["fold"], known["label"])
    assert sizes.index.tolist() == [0, 1, 2, 3, 4] and (sizes.max() - sizes.min() <= 1).all()
    assert set(first.rows["fold"][first.split("test")]) == {-1}
    rows[:100] = [(x, rows[99 - i][1], split) for i, (x, _, split) in enumerate(rows[:100])]
    second = read_own(tmp_path, csv_text(rows, ("text", "label", "split")))
    assert second.rows.drop(columns="label").equals(first.rows.drop(columns="label"))
    assert second.about["checksum"] != first.about["checksum"]


def test_a_corrected_label_moves_few_rows(tmp_path):
    rows = greek_rows(500)
    before = read_own(tmp_path, csv_text(rows)).rows.set_index("id")["split"].sort_index()
    rows[3] = rows[3][0], "ουδέτερη" if rows[3][1] != "ουδέτερη" else "θετική"
    assert (
        read_own(tmp_path, csv_text(rows)).rows.set_index("id")["split"].sort_index() != before
    ).sum() <= 5


def test_large_groups_are_no_likelier_to_be_held_out(tmp_path):
    groups = np.repeat(range(600), np.tile([1, 9], 300))
    rows = [(f"text {i}", "ab"[group // 2 % 2], group) for i, group in enumerate(groups)]
    found = read_own(tmp_path, csv_text(rows, ("text", "label", "author")), group="author").rows
    assert 0.35 < (found[found["split"] == "test"]["unit"].value_counts() == 9).mean() < 0.65
