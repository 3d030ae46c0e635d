"""Users keep their notes, so what these tests read must stay readable."""

import base64
import io
import re

import pytest
from pages import NOTES, page, words
from PIL import Image

from ekthesi.report.errors import TextError


def noted(folder, notes, **options):
    html, _ = page(folder, options.pop("section", NOTES), notes=notes, **options)
    return html


def test_a_note_is_markdown_and_nothing_else(tmp_path):
    text = "# Mine\r\n\r\nSets {{ a }} {% b %} {c}, <script>x</script> *so* **so**, $5 or $6.\r\n\r\n- one\r\n- two\r\n"
    html = noted(tmp_path, {"discussion.en.md": text.encode("utf-8-sig")})
    assert (
        "<h4>Mine</h4>\n<p>Sets {{ a }} {% b %} {c}, &lt;script&gt;x&lt;/script&gt; <em>so</em> <strong>so</strong>, "
        "$5 or $6.</p>\n<ul>\n<li>one</li>\n<li>two</li>\n</ul>"
    ) in html


def test_a_note_may_hold_a_table(tmp_path):
    html = noted(tmp_path, {"shop.en.md": "| Model | F1 |\n|---|--:|\n| Ours | [[ensemble.f1]] |"})
    assert '<td>Ours</td>\n<td style="text-align:right">89.2%</td>' in html


def test_each_note_has_its_place_and_language(tmp_path):
    parts = [
        "abstract",
        "introduction",
        "discussion",
        "limitations",
        "conclusions",
        "shop",
        "nbsvm",
        "shop.linear",
    ]
    notes = {f"{part}.el.md": part for part in parts} | {
        "abstract.en.md": "English",
        "encoder.el.md": "Left out",
    }
    assert words(noted(tmp_path, notes, lang="el", left_out=[{"model": "encoder"}])) == " ".join(parts)


def test_a_quoted_result_is_the_ranking_s(tmp_path):
    text = (
        "[[shop.ensemble.accuracy]] [[ensemble.score]] [[ensemble.interval]] [[ensemble.f1]] [[ensemble.precision]] "
        "[[ensemble.recall]] [[best.name]] *[[ best.accuracy ]]* `[[x.y]]` \\[[x.y]] [[1, 2], [3]]"
    )
    assert words(noted(tmp_path, {"abstract.el.md": text}, lang="el")) == (
        "91,2% 91,2% 90,2–92,2 89,2% 50,0% 25,0% NB-SVM 9,5% [[x.y]] [[x.y]] [[1, 2], [3]]"
    )


def test_of_two_studies_a_result_names_its_own(tmp_path):
    assert words(noted(tmp_path, {"b.en.md": "[[nbsvm.f1]] [[a.linear.f1]]"}, names="ab")) == "7.5% 98.0%"
    with pytest.raises(TextError, match=r"no result \[\[nbsvm.f1\]\]. Did you mean '[ab].nbsvm.f1'"):
        noted(tmp_path, {"abstract.en.md": "[[nbsvm.f1]]"}, names="ab")


def test_formulas_and_pictures_are_embedded(tmp_path):
    Image.new("RGB", (4, 4), "red").save(picture := io.BytesIO(), "PNG")
    text = "Let $x_{i}$ be\n\n$$\n\\sum_i x_i\n$$\n\n![The *plan*](σχέδια/a%20b.png)\n"
    html = noted(tmp_path, {"shop.en.md": text, "σχέδια/a b.png": picture.getvalue()})
    assert re.findall('<img class="(\\w+)".*? alt="([^"]*)"', html) == [
        ("inline", "x_{i}"),
        ("formula", "\\sum_i x_i"),
        ("picture", "The plan"),
    ]
    assert f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}" in html
    assert words(html) == "Let be Figure 1. The plan"


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ({"discusion.en.md": ""}, r"discusion.en.md has no place.*mean 'discussion.en.md'"),
        ({"discussion.md": ""}, r"discussion.md has no place.*PART.LANG.md"),
        ({"en/discussion.md": ""}, r"en/discussion.md has no place"),
        ({"discussion.gr.md": ""}, r"LANG is one of el, en"),
        ({"discussion.en.md.txt": ""}, r"mean 'discussion.en.md'"),
        ({"shop.en.md": "[[nbsvm.acuracy]]"}, r"shop.en.md: .*\[\[nbsvm.acuracy\]\].*mean 'nbsvm.accuracy'"),
        ({"shop.en.md": "$\\nope{x}$"}, r"shop.en.md: The formula \$\\nope\{x\}\$ cannot be set"),
        ({"shop.en.md": "![](gone.png)"}, r"shop.en.md: The picture 'gone.png' is not in"),
        ({"shop.en.md": "![](../beside.svg)", "../beside.svg": "<svg/>"}, r"'../beside.svg' is not in"),
        ({"shop.en.md": "![](a.png)", "a.png": "text"}, r"The picture 'a.png' cannot be read"),
        ({"shop.en.md": "Καλημέρα".encode("cp1253")}, r"shop.en.md is not in UTF-8"),
    ],
)
def test_a_faulty_note_is_named(tmp_path, notes, message):
    with pytest.raises(TextError, match=message):
        noted(tmp_path, notes)


def test_a_note_is_never_dropped(tmp_path):
    with pytest.raises(TextError, match=r"No template shows .*abstract\.en\.md"):
        noted(tmp_path, {"abstract.en.md": "Mine."}, section="")
