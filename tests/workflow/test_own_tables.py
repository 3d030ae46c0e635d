import json
import re
import unicodedata

import pandas as pd
import pytest
from samples import csv_text, greek_rows

from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data import tables
from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.serving.predict import read_rows

ROWS = [*greek_rows(90), ("NA", "θετική"), ("null", "αρνητική"), ('Είπε "ναι"\nκαι έφυγε', "ουδέτερη")]
CLEAN = csv_text(ROWS)


@pytest.fixture
def read(tmp_path):
    def read(content=None, name="data.csv", seed=1, **source):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        located = Source(file=str(tmp_path / name), **source).model_dump() | {"kind": "table"}
        return read_dataset("classification", located, seed)

    return read


def essence(dataset):
    return dataset.classes, dataset.rows[["split", "label", "text"]].to_numpy().tolist()


SAVED = {
    "semicolons": csv_text(ROWS, delimiter=";"),
    "tabs": csv_text(ROWS, delimiter="\t"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": csv_text(ROWS, delimiter="\t").encode("utf-16"),
    "windows-1253": csv_text(ROWS, delimiter=";").encode("cp1253"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + csv_text([*ROWS[:5], ("", ""), (), *ROWS[5:], (" ", "")]),
    "title": "Κριτικές; 2026,\n\n" + CLEAN,
    "sep line": "sep=;\n" + csv_text(ROWS, delimiter=";"),
    "header case": csv_text(ROWS, (" Text", "LABEL ")),
    "other names": csv_text([(i, y, x) for i, (x, y) in enumerate(ROWS)], ("", "Κρίση", "Σχόλιο")),
    "label case": csv_text([(x, y if i % 4 else f" {y.upper()} ") for i, (x, y) in enumerate(ROWS)]),
    "sorted": csv_text(sorted(ROWS, key=lambda row: row[1])),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form):
    assert essence(read(SAVED[form])) == essence(read(CLEAN))


def test_every_format_reads_alike(read, tmp_path):
    table = pd.DataFrame(ROWS, columns=["text", "label"])
    table.to_excel(tmp_path / "a.xlsx", index=False, startrow=2, startcol=1)
    table.to_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in table.to_dict("records")))
    for i, (text, label) in enumerate(ROWS):
        (tmp_path / "folder" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "folder" / label / f"{i}.txt").write_text(text, "utf-8")
    expected = essence(read(CLEAN))
    assert len(expected[1]) == len(ROWS)
    for name in ("a.xlsx", "a.parquet", "a.jsonl", "folder"):
        assert essence(read(name=name)) == expected


def test_question_marks_numbers_and_a_huge_cell(read):
    rows = [(f"τι έγινε; ποιος {i};", ["1", "1.0", "10", "2"][i % 4]) for i in range(40)] + [
        ("λέξη " * 40_000, "2")
    ]
    dataset = read(csv_text(rows))
    assert dataset.classes == ["1", "2", "10"] and sorted(dataset.rows["text"]) == sorted(
        x.strip() for x, _ in rows
    )


def test_long_class_names_are_not_taken_for_texts(read):
    dataset = read(csv_text([(f"κριτική που είναι {y} για όλα", x) for x, y in ROWS], ("α", "β")))
    assert (dataset.about["columns"]["text"], dataset.about["columns"]["label"]) == ("β", "α")


def test_western_text_is_not_taken_for_greek(read):
    rows = [(f"Le café était très bon, déjà {i} fois à Orléans", "ab"[i % 2]) for i in range(30)]
    assert set(read(csv_text(rows).encode("cp1252")).rows["text"]) == {text for text, _ in rows}


def test_incomplete_rows_are_counted(read):
    dataset = read(CLEAN + ",θετική\nχωρίς ετικέτα,\nούτε κόμμα\n")
    assert dataset.about["skipped"] == {"no_text": 1, "no_label": 2} and len(dataset.rows) == len(ROWS)


@pytest.mark.parametrize("seed", range(4))
def test_splits_are_stratified_and_cut_no_group_or_duplicate(read, seed):
    rows = [(x, y, f"g{i // 3}") for i, (x, y) in enumerate(greek_rows(600, seed))]
    rows += [(x.upper(), y, "") for x, y, _ in rows[:40]]
    found = read(csv_text(rows, ("text", "label", "author")), group="author", seed=seed).rows
    split = found.set_index(found["id"].astype(int) - 1)["split"].sort_index().to_numpy()
    assert (split[:600:3] == split[1:600:3]).all() and (split[:600:3] == split[2:600:3]).all()
    assert (split[600:] == split[:40]).all()
    assert (found["split"] == "test").groupby(found["label"]).mean().between(0.15, 0.25).all()
    assert not found.equals(read(group="author", seed=seed + 1).rows)


def test_a_split_column_and_a_test_file(read, tmp_path):
    marked = read(
        csv_text(
            [(*row, "Test" if i < 20 else "train") for i, row in enumerate(ROWS)], ("text", "label", "split")
        )
    )
    assert sorted(marked.rows["id"][marked.split("test")].astype(int)) == list(range(1, 21))
    (tmp_path / "new.csv").write_text("Text\nένα\nδύο\n", "utf-8")
    blind = read(CLEAN, test_file=str(tmp_path / "new.csv"))
    assert blind.scored == "dev" and sorted(blind.rows["text"][blind.split("test")]) == ["ένα", "δύο"]


@pytest.mark.parametrize(
    ("content", "source", "message"),
    [
        ("", {}, "no data rows"),
        ("text,label\n", {}, "no data rows"),
        (b"\x89PNG\x00\x00\x01" * 9, {}, "not text"),
        (CLEAN + '"cut short', {}, "row 95: a quotation mark"),
        (CLEAN + "ένα, δύο,θετική\n", {}, "row 95: 3 cells"),
        (CLEAN + "σπάνιο,άλλη\n", {}, "row 95: the class 'άλλη' is too small"),
        (CLEAN + "x" * 1_000_001 + ",θετική\n", {}, "row 95: the text is over the limit"),
        (CLEAN.split("\n", 1)[1], {}, "Add a header row"),
        (csv_text((x, "ίδια") for x, _ in ROWS), {}, "only the label 'ίδια'"),
        (csv_text((f"a b {i}", i) for i in range(101)), {}, "the limit is 100"),
        (CLEAN, {"text": "body"}, "no column 'body'. Its columns are: 'text', 'label'"),
        (CLEAN, {"encoding": "ascii"}, "cannot be read as ascii"),
        (
            csv_text([(x, y, y) for x, y in ROWS], ("review", "mood", "topic")),
            {},
            "'mood' and 'topic' could each",
        ),
        (csv_text([(x, x, y) for x, y in ROWS], ("a", "b", "label")), {}, "--text COLUMN"),
        (CLEAN, {"name": "data.xlsx"}, "not a whole spreadsheet"),
        (CLEAN, {"name": "data.parquet"}, "not a whole Parquet"),
        ('{"text": "a"}\n[1]\n', {"name": "data.jsonl"}, "row 2: not a JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_what_cannot_work_names_the_file_and_the_cause(read, content, source, message):
    with pytest.raises(InputError, match=re.escape(message)) as refusal:
        read(content, **source)
    assert "data." in str(refusal.value)


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        read(CLEAN)


def test_half_an_emoji_in_json_is_dropped(read):
    lines = "".join(json.dumps({"text": text + "\ud83d", "label": label}) + "\n" for text, label in ROWS)
    assert essence(read(lines, name="cut.jsonl")) == essence(read(CLEAN))


def test_an_empty_row_in_a_single_column_keeps_its_place(tmp_path):
    texts = ["", "first text", "", "second text"]
    pd.DataFrame({"text": texts}).to_excel(tmp_path / "new.xlsx", index=False)
    (tmp_path / "new.csv").write_text("\n".join(["text", *texts, "", ""]))
    for name in ("new.xlsx", "new.csv"):
        rows = read_rows(tmp_path / name, {"task": "classification", "columns": None}, None)
        assert rows.to_dict("list") == {"id": ["1", "2", "3", "4"], "text": texts}
