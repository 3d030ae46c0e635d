import json
import re
import unicodedata
import zipfile
from functools import partial

import openpyxl
import pandas as pd
import pytest
from samples import csv_text, greek_rows, read_own

from ekthesi.workflow.data import tables, workbook
from ekthesi.workflow.errors import InputError

ROWS = [*greek_rows(90), ("NA", "θετική"), ("null", "αρνητική"), ('Είπε "ναι"\nκαι έφυγε', "ουδέτερη")]
CLEAN = csv_text(ROWS)


@pytest.fixture
def read(tmp_path):
    return partial(read_own, tmp_path)


def essence(dataset):
    return dataset.classes, dataset.rows[["split", "label", "text"]].to_numpy().tolist()


SAVED = {
    "semicolons": csv_text(ROWS, delimiter=";"),
    "tabs": csv_text(ROWS, delimiter="\t"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": csv_text(ROWS, delimiter="\t").encode("utf-16"),
    "windows-1253": csv_text(ROWS, delimiter=";").encode("cp1253"),
    "iso-8859-7": CLEAN.encode("iso8859_7"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + csv_text([*ROWS[:5], ("", ""), (), *ROWS[5:], (" ", "")]),
    "title": "Κριτικές; 2026,\n\n" + CLEAN,
    "sep line": "sep=;\n" + csv_text(ROWS, delimiter=";"),
    "header case": csv_text(ROWS, (" Text", "LABEL ")),
    "other names": csv_text([(i, y, x) for i, (x, y) in enumerate(ROWS)], ("", "Κρίση", "Σχόλιο")),
    "label case": csv_text([(x, y if i % 4 else f" {y.upper()} ") for i, (x, y) in enumerate(ROWS)]),
    "full stops": csv_text([(x, y if i % 9 else f"{y}.") for i, (x, y) in enumerate(ROWS)]),
    "errors": CLEAN + "ένα,#N/A\n#NAME?,θετική\nδύο,#Δ/Υ\n",
    "lists of one": csv_text([*((x, [y]) for x, y in ROWS), ("χωρίς", [])]),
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
    table.to_json(tmp_path / "a.json", orient="records", indent=1)
    for i, (text, label) in enumerate([*ROWS, ("χωρίς ετικέτα", "unsup"), ("κρυφό", ".trash")]):
        (tmp_path / "folder" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "folder" / label / f"{i}.{'txt' if i % 2 else 'TXT'}").write_text(text, "utf-8")
    expected = essence(read(CLEAN))
    assert len(expected[1]) == len(ROWS)
    for name in ("a.xlsx", "a.parquet", "a.jsonl", "a.json", "folder"):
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
    assert (dataset.about["columns"]["text"], dataset.about["columns"]["label"]) == (["β"], ["α"])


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
        (csv_text((x, i) for i, (x, _) in enumerate(ROWS)), {}, "row 2: the class '0' is too small"),
        ('text,label\na,x\nb,y\n"best,x\nc,y\n24",x\n', {}, "row 4: a quotation mark opens"),
        (CLEAN.encode() + b"\xff,x\n", {"encoding": "utf-8"}, "line 96: cannot be read as utf-8"),
        (
            csv_text([("a", "x", "train"), ("b", "y", "tset")], ("text", "label", "split")),
            {},
            "row 3: the split is 'tset'",
        ),
        (
            csv_text([(x, y, "AB"[len(x) % 2]) for x, y in ROWS], ("note", "mood", "class")),
            {},
            "'mood' and 'class' could",
        ),
        (
            csv_text(
                [(ROWS[i % 90][0], f"aim{i % 150}", "ab"[i % 2]) for i in range(600)],
                ("text", "intent", "channel"),
            ),
            {},
            "'intent' and 'channel' could",
        ),
        (CLEAN + "x" * 1_000_001 + ",θετική\n", {}, "row 95: the text is over the limit"),
        (CLEAN.split("\n", 1)[1], {}, "Add a header row"),
        (csv_text((x, "ίδια") for x, _ in ROWS), {}, "only the label 'ίδια'"),
        (csv_text((f"a b {i}", i // 3) for i in range(3003)), {}, "the limit is 1,000"),
        (CLEAN, {"text": ["body"]}, "no column 'body'. Its columns are: 'text', 'label'"),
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


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Άριστη παράδοση, Άψογο προϊόν και καλή τιμή", "iso8859_7"),
        ("Άριστη παράδοση, Άψογο προϊόν και καλή τιμή", "cp1253"),
        ("очень хороший телефон, доставка быстрая", "cp1251"),
        ("a good phone for 5€", "utf-8"),
    ],
)
def test_text_comes_back_as_it_was_written(read, words, encoding):
    rows = [(f"{words} {i}", "ab"[i % 2]) for i in range(30)]
    assert set(read(csv_text(rows).encode(encoding)).rows["text"]) == {text for text, _ in rows}


def test_the_encoding_is_judged_where_it_shows(read, monkeypatch):
    monkeypatch.setattr("ekthesi.workflow.data.delimited.SAMPLE_BYTES", 1000)
    content = csv_text([*((f"plain text {i}", "ab"[i % 2]) for i in range(200)), ("καλό", "a")])
    assert "καλό" in set(read(content).rows["text"])


def test_stray_quotes_in_a_tsv_file_are_text(read):
    rows = [('"best of all', "θετική"), *ROWS[:40], ('a screen of 24"', "θετική"), ('"So" good', "θετική")]
    dataset = read("text\tlabel\n" + "".join(f"{x}\t{y}\n" for x, y in rows), name="data.tsv")
    assert sorted(dataset.rows["text"]) == sorted(x for x, _ in rows)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["1", "1,5", "1.5", "2.50", "2.5", "5", "10"], ["1", "1.5", "2.5", "5", "10"]),
        (["1.1", "1.9", "1.10"], ["1.1", "1.10", "1.9"]),
        (["C#", "Cards, lost", "Cards, new", "[other]"], ["[other]", "C#", "Cards, lost", "Cards, new"]),
    ],
)
def test_what_counts_as_one_class(read, labels, classes):
    assert read(csv_text((x, labels[i % len(labels)]) for i, (x, _) in enumerate(ROWS))).classes == classes


def test_text_without_spaces_outweighs_a_name(read):
    rows = [
        ("这个手机的电池很耐用屏幕也很清楚" + chr(0x4E00 + i), "好差"[i % 2], f"Anna Maria {chr(0x3B1 + i)}")
        for i in range(24)
    ]
    assert read(csv_text(rows, ("评论", "情感", "客服"))).about["columns"]["text"] == ["评论"]


def test_several_text_columns_are_joined(read):
    content = csv_text(
        [("θέμα" if i else "", x, y) for i, (x, y) in enumerate(ROWS)], ("subject", "body", "label")
    )
    rows = read(content, text=["Subject", "body"]).rows.set_index("row")
    assert rows["text"][["2", "3"]].tolist() == [ROWS[0][0], f"θέμα\n\n{ROWS[1][0]}"]


def test_small_classes_are_left_out_whatever_test_holds(read):
    dataset = read(CLEAN + "σπάνιο,άλλη\nπολύ σπάνιο,άλλη\n")
    assert dataset.about["small_classes"] == [{"name": "άλλη", "rows": 2}]
    assert essence(dataset) == essence(read(CLEAN))
    rows = [(*row, "test" if i < 20 else "train") for i, row in enumerate(ROWS)]
    rows += [("μόνο ένα", "άλλη", "train"), *((f"και {x}", "άλλη", "test") for x in "αβγδε")]
    dataset = read(csv_text(rows, ("text", "label", "split")))
    assert dataset.about["small_classes"] == [{"name": "άλλη", "rows": 6}] and len(dataset.rows) == len(ROWS)


def test_a_thousand_classes_reach_every_split(read):
    rows = read(csv_text((f"a b {i}", i // 3) for i in range(3000))).rows
    assert rows.groupby("split")["label"].nunique().tolist() == [1000] * 3


def test_parquet_with_bytes_an_index_and_other_columns(read, tmp_path):
    table = pd.DataFrame({"text": [x.encode() for x, _ in ROWS], "label": [y for _, y in ROWS]})
    table = table.assign(tags=[["a", "b"]] * len(ROWS), age=pd.array([None, *range(len(ROWS) - 1)], "Int64"))
    table.set_axis(pd.Index([f"r{i}" for i in table.index], name="id")).to_parquet(tmp_path / "a.parquet")
    dataset = read(name="a.parquet")
    assert (
        essence(dataset) == essence(read(CLEAN)) and dataset.rows.set_index("id")["text"]["r7"] == ROWS[7][0]
    )


def test_merged_cells_label_their_rows_and_hidden_sheets_stay_hidden(read, tmp_path):
    book, rows = openpyxl.Workbook(), sorted(ROWS, key=lambda row: row[1])
    for row in [("Κριτικές",), ("text", "label"), *rows]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B20")
    book.create_sheet("lists").append(["θετική"])
    book["lists"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    dataset = read(name="a.xlsx")
    assert essence(dataset) == essence(read(CLEAN)) and dataset.about["sheet"] == "Sheet"
    assert dataset.rows.set_index("row")["text"]["20"] == rows[17][0]
    book["lists"].sheet_state = "visible"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="are Sheet, lists"):
        read(name="a.xlsx")


def test_a_workbook_that_unpacks_to_gigabytes_is_refused(read, tmp_path):
    for corner in ("XFD1048576", "BZ1048576"):
        book = openpyxl.Workbook()
        book.active["A1"], book.active[corner] = "text", "stray"
        book.save(tmp_path / "a.xlsx")
        with pytest.raises(InputError, match="unpacks to more than fits in memory"):
            read(name="a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx", "a") as archive:
        archive.writestr("large.xml", "")
        archive.getinfo("large.xml").file_size = 2 * workbook.MAX_UNPACKED_BYTES
    with pytest.raises(InputError, match=r"unpacks to 2\.0 GB"):
        read(name="a.xlsx")
