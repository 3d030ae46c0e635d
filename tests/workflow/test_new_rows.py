import tracemalloc
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from samples import csv_text, stories

from ekthesi.workflow.data import delimited, tables
from ekthesi.workflow.data.answered_table import write_answered
from ekthesi.workflow.data.new_rows import NewRows
from ekthesi.workflow.data.sources import SAMPLE_STORIES
from ekthesi.workflow.errors import InputError


def read(path, trained_on=("text",), **options):
    batches = list(NewRows(path, list(trained_on), **options).batches(2))
    return [name for batch in batches for name in batch.ids], [
        text for batch in batches for text in batch.texts
    ]


def answer(source, target):
    rows = NewRows(source, ["text"])
    answers = (
        (batch, pd.DataFrame({"prediction": [text.upper() for text in batch.texts], "confidence": 0.5}))
        for batch in rows.batches(2)
    )
    write_answered(target, rows, answers)


def test_an_empty_row_in_a_single_column_keeps_its_place(tmp_path):
    texts = ["", "first text", "", "second text"]
    pd.DataFrame({"text": texts}).to_excel(tmp_path / "new.xlsx", index=False)
    (tmp_path / "new.csv").write_text("\n".join(["text", *texts, "", ""]))
    for name in ("new.xlsx", "new.csv"):
        assert read(tmp_path / name) == (["1", "2", "3", "4"], ["first text", "second text"])
        assert next(NewRows(tmp_path / name, ["text"]).batches(9)).has_text.tolist() == [False, True] * 2


def test_a_single_column_keeps_its_commas_and_question_marks(tmp_path):
    texts = ["Πού είναι;", "Τι έγινε; Πότε;", "Ναι, γιατί;", "Πόσο κάνει;", "Πώς;"]
    (tmp_path / "new.csv").write_text("\n".join(["text", *texts]), "utf-8")
    assert read(tmp_path / "new.csv")[1] == read(tmp_path / "new.csv", ["Σχόλιο"])[1] == texts
    (tmp_path / "new.csv").write_text("\n".join(texts), "utf-8")
    with pytest.raises(InputError, match="a text or a header"):
        read(tmp_path / "new.csv")


def test_ids_are_the_users_only_if_the_whole_file_has_distinct_ones(tmp_path):
    (tmp_path / "new.csv").write_text("ID,subject,body\nx,a,b\ny,,c\nz,d,e\n")
    assert read(tmp_path / "new.csv", ["subject", "body"]) == (["x", "y", "z"], ["a\n\nb", "c", "d\n\ne"])
    with pytest.raises(InputError, match="no column 'title'"):
        read(tmp_path / "new.csv", ["title", "body"])
    (tmp_path / "new.csv").write_text("id,body\nx,b\ny,c\nx,e\n")
    assert read(tmp_path / "new.csv", text=["body"]) == (["1", "2", "3"], ["b", "c", "e"])


def test_stories_come_as_six_sentences():
    batch = next(NewRows(SAMPLE_STORIES, None).batches(3))
    assert batch.ids[0] == "sample-001" and (batch.texts == stories(3)[0]).all()


def test_a_csv_file_is_never_all_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "PART", 100)
    monkeypatch.setattr(delimited, "SAMPLE_BYTES", 10_000)
    monkeypatch.setattr(delimited, "SAMPLE_ROWS", 10)
    (tmp_path / "new.csv").write_text(csv_text((f"word{i} " * 400, "x") for i in range(4000)))
    tracemalloc.start()
    count = sum(len(batch.texts) for batch in NewRows(tmp_path / "new.csv", ["text"]).batches(100))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 4000 and peak < (tmp_path / "new.csv").stat().st_size / 3


def test_a_csv_file_comes_back_with_every_row_and_column(tmp_path):
    content = "code;text;Prediction\n007;καλό;mine\n008;;\n\n009;=κακό;\n"
    (tmp_path / "new.csv").write_text(content, "utf-16")
    answer(tmp_path / "new.csv", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8").splitlines() == [
        "\ufeffcode;text;Prediction;prediction_2;confidence_2",
        "007;καλό;mine;ΚΑΛΌ;0,5",
        "008;;;;",
        ";;;;",
        "009;'=κακό;;'=ΚΑΚΌ;0,5",
    ]


def test_a_workbook_keeps_its_numbers_dates_and_texts(tmp_path):
    book, rows = (
        openpyxl.Workbook(),
        [("text", "price", "when", "code"), ("a", 2.5, datetime(2026, 3, 1, 9), "007")],
    )
    rows += [("b", 3, datetime(2026, 3, 2), "#N/A"), (None, None, None, "12")]
    book.active.title = "Μάρτιος"
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "new.xlsx")
    answer(tmp_path / "new.xlsx", tmp_path / "out.xlsx")
    added = [("prediction", "confidence"), ("A", 0.5), ("B", 0.5), (None, None)]
    found = list(openpyxl.load_workbook(tmp_path / "out.xlsx")["Μάρτιος"].values)
    assert found == [own + ours for own, ours in zip(rows, added, strict=True)]


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "new.csv").write_text("text\na\n")
    (tmp_path / "link.csv").symlink_to(tmp_path / "new.csv")
    with pytest.raises(InputError, match="the file to be labelled"):
        answer(tmp_path / "link.csv", tmp_path / "new.csv")
    with pytest.raises(InputError, match=r"must end in \.csv or \.xlsx"):
        answer(tmp_path / "new.csv", tmp_path / "out.xls")
    assert (tmp_path / "new.csv").read_text() == "text\na\n"
