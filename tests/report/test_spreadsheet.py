import csv
import io
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
from python_calamine import CalamineWorkbook

from ekthesi.report import spreadsheet
from ekthesi.report.spreadsheet import Number, csv_bytes, write_csv, write_workbook

TABLE = pd.DataFrame(
    {"=id": ["=1+1", "-3", 'δύο,\n"γραμμές"', None], "n": [1, -2, 3, 4], "p": [0.25, np.nan, 1e-10, 1.0]}
)


def written(tables, **options):
    stream = io.BytesIO()
    write_csv(stream, tables, **options)
    return stream.getvalue()


def test_csv_is_the_same_whole_in_parts_and_in_blocks(monkeypatch):
    expected = '\'=id,n,p\n\'=1+1,1,0.25\n-3,-2,\n"δύο,\n""γραμμές""",3,1e-10\n,4,1.0\n'.encode()
    assert written(TABLE, bom=False) == expected
    monkeypatch.setattr(spreadsheet, "BLOCK_CELLS", 3)
    assert written(iter([TABLE[:0], TABLE[:3], TABLE[3:]]), bom=False) == expected
    assert written(TABLE).startswith(b"\xef\xbb\xbf'=id") and written(TABLE).count(b"\xef\xbb\xbf") == 1
    assert written(TABLE[:0], bom=False) == b"'=id,n,p\n"


def test_semicolons_come_with_decimal_commas():
    rows = list(csv.reader(io.StringIO(written(TABLE, delimiter=";").decode("utf-8-sig")), delimiter=";"))
    assert rows[1] == ["'=1+1", "1", "0,25"]


def test_records_keep_their_integers_beside_gaps():
    assert csv_bytes([{"a": 1}, {"b": ["x", "y"]}]).decode("utf-8-sig") == 'a,b\r\n1,\r\n,"x, y"\r\n'


def test_a_workbook_keeps_texts_as_texts_and_numbers_as_numbers(tmp_path):
    texts = ["=1+1", "007", "http://example.org", "<r>a & b</r>", "bell\x07", "_x0041_", "{=A1}"]
    others = [3, 0.5, True, date(2026, 3, 1), datetime(2026, 3, 1, 9, 30), None, 1234567890123456789]
    table = pd.DataFrame({"text": texts, "other": pd.Series(others, dtype=object)})
    write_workbook(tmp_path / "a.xlsx", {"a/b": table, "empty": table[:0]})
    rows = (
        CalamineWorkbook.from_path(tmp_path / "a.xlsx")
        .get_sheet_by_name("a b", load_merged_cells=False)
        .to_python()
    )
    assert [row[0] for row in rows] == ["text", *texts]
    assert [row[1] for row in rows[1:]] == [*others[:5], "", "1234567890123456789"]
    sheet, empty = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert {cell.data_type for cell in sheet["A"]} == {"s"} and sheet["A4"].hyperlink is None
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:B8")
    assert 18 < sheet.column_dimensions["A"].width < 22 and list(empty.values) == [("text", "other")]


def test_what_exceeds_excels_limits_is_cut_or_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheet, "SHEET_ROWS", 2)
    write_workbook(tmp_path / "a.xlsx", {"rows": pd.DataFrame({"text": ["😀" * 20_000, "b", "c"]})})
    first, second = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert list(first.values) == [("text",), ("😀" * 16_383 + "…",), ("b",)]
    assert list(second.values) == [("text",), ("c",)]
    assert (first.auto_filter.ref, second.auto_filter.ref) == ("A1:A3", "A1:A2")


def test_rows_may_repeat_a_heading_and_format_their_numbers(tmp_path):
    assert written([["a", "a"], [1, "@b"]], bom=False) == b"a,a\n1,'@b\n"
    write_workbook(tmp_path / "a.xlsx", {"x" * 40: [["share"], [Number(0.5, "0.0%")]], "x" * 41: [["none"]]})
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert (book.active["A2"].value, book.active["A2"].number_format) == (0.5, "0.0%")
    assert book.sheetnames == ["x" * 31, "x" * 26 + " 2"]
