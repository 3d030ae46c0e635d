import time

import pytest
from pages import SCORES, page
from pypdf import PdfReader

from ekthesi.report.errors import TextError
from ekthesi.report.pdf import write_pdf


def typeset(folder, section, **options):
    write_pdf(page(folder, section, **options)[0], folder / "page.pdf")
    return PdfReader(folder / "page.pdf").pages


def test_typesetting_reads_no_file(tmp_path):
    (tmp_path / "own.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')
    with pytest.raises(TextError, match=r"own\.svg"):
        write_pdf(f'<img src="{(tmp_path / "own.svg").as_uri()}">', tmp_path / "page.pdf")


def test_a_long_word_is_quick_and_whole(tmp_path):
    word = "abcdefghij" * 200
    section = f"""<section><p>{word}</p></section>{{% call m.frame(study, "a", "A.") %}}
    <table><tr><td class="text">{{{{ m.quoted(study, "{word}") }}}}</td></tr></table>{{% endcall %}}"""
    start = time.process_time()
    pages = typeset(tmp_path, section)
    assert time.process_time() - start < 5  # unbroken, the table alone takes 8 seconds
    assert "".join("".join(sheet.extract_text() for sheet in pages).split()).count("abcdefghij") >= 395


@pytest.mark.parametrize("room", [8, 14, 30])
def test_a_heading_stays_with_what_follows(tmp_path, room):
    section = f"""<section><div style="break-before: page; height: {256 - room}mm"></div>
    {{{{ m.heading(2, "x", "Heading") }}}}{{{{ m.table(study, "ranking", "Scores.", {SCORES}) }}}}</section>"""
    last = typeset(tmp_path, section)[-1].extract_text()
    assert all(text in last for text in ("Heading", "Scores.", "Ensemble", "97,200"))
    assert "CSV" not in last


def test_a_space_at_the_margin_leaves_no_line_all_but_empty(tmp_path):
    text = "First <a>link</a>, and then a run of words that ends at about the margin of the <a>page</a>."
    widths = (f'<p style="width: {width}px; font: 10px monospace">{text}</p>' for width in range(430, 470, 2))
    write_pdf("".join(widths), tmp_path / "page.pdf")
    lines = PdfReader(tmp_path / "page.pdf").pages[0].extract_text().splitlines()
    assert sum("First" in line and "margin" in line for line in lines) == 20
