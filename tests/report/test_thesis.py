import re
import shutil
import subprocess

import openpyxl
import pytest
from pages import SCORES, download, page, write
from pypdf import PdfReader

from ekthesi.report.fonts import serif
from ekthesi.report.thesis import write_tables
from ekthesi.workflow.scripts import thesis

AWKWARD = r"[a]_b & 5% #1 {x} ~^\ <λ>"
SECTION = f"""{{{{ m.table(study, "ranking", "Όλα & 100%.", {SCORES}, rows=study.ranking[:3]) }}}}
{{{{ m.table(study, "long", "Long.", {SCORES}, rows=study.ranking * 20) }}}}
{{% call m.frame(study, "own", "Like Table " | safe ~ m.ref(study, "table", "long")) %}}<table><thead>
<tr><th></th><th colspan="2">Test</th></tr><tr><th>Class</th><th>A rather long heading</th><th>p</th></tr></thead>
<tbody><tr><td class="text">{{{{ "many words " * 20 }}}}</td><td>{{{{ -0.012 | as("signed") }}}}</td>
<td>{{{{ 0.0000316 | as("scientific") }}}}</td></tr><tr><td class="text">007</td><td colspan="2">–</td></tr></tbody>
</table><p class="note">A note.</p>{{% endcall %}}"""


def compiled(folder, parts):
    """The text of a thesis that inputs these files, without spaces, and TeX's log."""
    if not shutil.which("xelatex"):
        pytest.skip("TeX is not installed")
    font = serif("Regular")
    preamble = r"\documentclass[a4paper]{article}\usepackage[textwidth=15cm]{geometry}"
    preamble += r"\usepackage{booktabs,longtable,graphicx,fontspec}"
    preamble += f"\\setmainfont{{{font.name}}}[Path={font.parent}/, BoldFont={serif('Bold').name}]"
    inputs = "".join(f"\\input{{{part.relative_to(folder)}}}\\clearpage\n" for part in parts)
    write(folder, {"thesis.tex": f"{preamble}\\begin{{document}}\n{inputs}\\end{{document}}"})
    done = subprocess.run(
        ["xelatex", "-halt-on-error", "thesis.tex"], cwd=folder, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout.decode()[-2000:]
    text = " ".join(sheet.extract_text() for sheet in PdfReader(folder / "thesis.pdf").pages)
    return "".join(text.split()), (folder / "thesis.log").read_text("utf-8", "replace")


@pytest.fixture
def tables(tmp_path):
    _, document = page(tmp_path, SECTION, "el", model_titles={"logistic_regression": {"el": AWKWARD}})
    write_tables(document, tmp_path)
    return tmp_path


def test_the_workbook_has_whole_tables_with_numbers_rounded_as_on_the_page(tables):
    book = openpyxl.load_workbook(tables / "tables.xlsx")
    assert book.sheetnames == ["1 ranking", "1 ranking-all", "2 long", "3 own"]
    _, ranking, _, own = book.worksheets
    assert list(ranking.values)[:3] == [
        ("Μοντέλο", "Ορθότητα", "n"),
        ("Συνδυασμός μοντέλων", 0.912, 1200),
        (AWKWARD, 0.88, 3600),
    ]
    assert (ranking.max_row, ranking["B2"].number_format, ranking["C2"].number_format) == (
        6,
        "#,##0.0%",
        "#,##0",
    )
    assert (own["B2"].value, own["C2"].value, own["A3"].value) == (-1.2, "3,16×10⁻⁵", "007")


def test_the_tables_compile_and_fit(tables):
    text, log = compiled(tables, sorted(tables.glob("tables/*.tex")))
    assert "Overfull" not in log and "Missing character" not in log
    assert text.count("Συνδυασμόςμοντέλων91,2%1.200") == 21 and text.count("ΜοντέλοΟρθότηταn") > 2
    assert all(part in text for part in ("Όλα&100%.", AWKWARD.replace(" ", ""), "LikeTable2", "Anote."))


def test_a_real_report_s_parts_make_a_thesis(quick, tmp_path):
    shutil.copytree(quick / "imdb/figures/el", tmp_path / "imdb/figures/el")
    shutil.copy(quick / "imdb/summary.json", tmp_path / "imdb")
    report = {"title": None, "authors": [], "templates": None, "notes": None, "languages": ["el"]}
    config = {"seed": 1, "studies": {"imdb": {}}}
    thesis.main(str(tmp_path), "el", report, naming={"imdb": {}}, jobs={"imdb": []}, config=config)
    folder, html = tmp_path / "report/thesis/el", (quick / "report/report.el.html").read_text("utf-8")
    shown = set(re.findall(r'download="(imdb-[^"]*)\.svg"', html))
    assert len(shown) > 5
    for kind in ("pdf", "png"):
        assert {path.stem for path in folder.glob(f"figures/*.{kind}")} == shown
    assert "author = {Wang and Manning}" in (folder / "references.bib").read_text("utf-8")
    text, log = compiled(folder, sorted(folder.glob("*/*.tex")))
    assert "Overfull" not in log and "Missing character" not in log
    ranking = (folder / "tables/imdb-ranking.tex").read_text("utf-8")
    for model, score, interval, *_ in download(html, "imdb-ranking.csv")[1:]:
        assert model.rstrip("*") in ranking and score + interval in text
