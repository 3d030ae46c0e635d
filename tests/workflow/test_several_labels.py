import json
import re

import numpy as np
import pandas as pd
import pytest
from samples import csv_text, greek_rows, read_own

from ekthesi.workflow.errors import InputError

NAMES = ["price", "quality", "speed"]
TEXTS = [text for text, _ in greek_rows(70)]
TAGS = [[name for k, name in enumerate(NAMES) if (i % 7 + 1) >> k & 1] for i in range(len(TEXTS))]
TICKS = [[name in tags for name in NAMES] for tags in TAGS]


def cells(write):
    return csv_text(
        (text, write(tags[:: (-1) ** i])) for i, (text, tags) in enumerate(zip(TEXTS, TAGS, strict=True))
    )


def columns(yes, no):
    rows = [
        (text, *(yes if tick else no for tick in ticks)) for text, ticks in zip(TEXTS, TICKS, strict=True)
    ]
    return csv_text(rows, ("text", *NAMES))


def in_file_order(dataset):
    return dataset.y[dataset.rows["id"].astype(int).argsort()].tolist()


SAVED = {
    **{mark: cells(mark.join) for mark in (",", "; ", "|", "#")},
    "hashtags": cells(lambda tags: " ".join(f"#{tag}" for tag in tags)),
    "python": cells(str),
    "numpy": cells(lambda tags: str(np.array(tags))),
    "0/1": columns(1, 0),
    "ticks": columns("x", ""),
    "words": columns("ΝΑΙ", "Όχι"),
}


@pytest.mark.parametrize("form", SAVED)
def test_labels_as_people_store_them(tmp_path, form):
    dataset = read_own(tmp_path, SAVED[form], task="multilabel")
    assert dataset.classes == NAMES and in_file_order(dataset) == TICKS
    assert dataset.rows.set_index("id")["label"]["7"] == "price|quality|speed"


def test_lists_need_no_flag(tmp_path):
    table = pd.DataFrame({"comment": TEXTS, "tags": TAGS})
    table.to_parquet(tmp_path / "a.parquet")
    table.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    assert in_file_order(read_own(tmp_path, name="a.parquet")) == TICKS
    assert in_file_order(read_own(tmp_path, name="a.jsonl")) == TICKS


def test_an_empty_cell_is_not_labelled_and_an_empty_list_is_no_label(tmp_path):
    records = [*zip(TEXTS, TAGS, strict=True), ("none applies", []), ("not seen yet", None)]
    lines = "".join(json.dumps({"text": text, "labels": tags}) + "\n" for text, tags in records)
    for dataset in (
        read_own(tmp_path, lines, "a.jsonl"),
        read_own(tmp_path, columns(1, 0) + "none applies,0,0,0\nnot seen yet,,,\n", label=NAMES),
    ):
        assert in_file_order(dataset) == [*TICKS, [False] * 3] and dataset.about["skipped"]["no_label"] == 1


def test_a_joined_cell_can_be_read_either_way(tmp_path):
    with pytest.raises(
        InputError, match=r"row 4: rows seem to have several .*--multilabel.*--separator none"
    ):
        read_own(tmp_path, SAVED["#"])
    assert in_file_order(read_own(tmp_path, separator="#")) == TICKS
    assert {"price#speed", "speed#price"} < set(read_own(tmp_path, separator="none").classes)


def test_rare_labels_reach_every_side_and_too_rare_ones_go(tmp_path):
    rng = np.random.default_rng(0)
    ticks = rng.random((1500, 8)) < [0.6, 0.3, 0.2, 0.1, 0.1, 0.03, 0.02, 0.01]
    tags = [[f"tag{k}" for k in np.flatnonzero(row)] or ["plain"] for row in ticks]
    tags[0].append("once")
    tags[1:9] = [[f"tag{k}"] for k in range(8)]
    dataset = read_own(tmp_path, csv_text((f"text {i}", ",".join(names)) for i, names in enumerate(tags)))
    assert dataset.about["task"] == "multilabel" and len(dataset.rows) == 1500
    assert dataset.about["small_classes"] == [{"name": "once", "rows": 1}]
    assert dataset.y[dataset.split("test")].sum(0) / dataset.y.sum(0) == pytest.approx(0.2, abs=0.04)
    assert all(dataset.y[dataset.rows["fold"] == fold].any(0).all() for fold in range(5))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (columns(1, 0) + "slip,1,2,0\n", "row 72: 'quality' is '2'. Write 0 or 1"),
        (SAVED[","] + "mixed,price;speed\n", "--separator ',' or --separator ';'"),
        (
            cells(lambda tags: "Cards, lost" if len(tags) > 1 else "Fees"),
            "is 'Cards, lost' one label or several?",
        ),
        (SAVED[","] + "bar,either|or\n", "row 72: the label 'either|or' has a |"),
    ],
    ids=["slip", "two marks", "name", "bar"],
)
def test_doubts_name_the_row_and_the_cure(tmp_path, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_own(tmp_path, content, task="multilabel")
