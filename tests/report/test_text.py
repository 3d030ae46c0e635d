import string

import pytest
from matplotlib.patches import Ellipse

from ekthesi import ROOT
from ekthesi.report.errors import TextError
from ekthesi.report.figures.diagrams import VENN, region_centres
from ekthesi.report.language import Language
from ekthesi.report.spreadsheet import as_text, csv_bytes

TEMPLATES = ROOT / "templates"
EN, EL = (Language(code, [TEMPLATES]) for code in ("en", "el"))


def test_both_languages_have_the_same_sentences_with_the_same_numbers():
    def numbers(language):
        """Names may differ: one language may need a model's gender, or a word, that the other does not."""
        sentences = {k: v for k, v in language.entries.items() if not k.startswith("any_model")}
        return {
            key: {
                (name, spec)
                for _, name, spec, _ in string.Formatter().parse(
                    v if isinstance(v, str) else v.get("other", "")
                )
                if spec and "|" not in spec and spec.lower() not in (*EL.cases, "model", "models")
            }
            for key, v in sentences.items()
        }

    assert numbers(EN) == numbers(EL)


@pytest.mark.parametrize(
    ("value", "spec", "english", "greek"),
    [
        (0.874, "pct", "87.4%", "87,4%"),
        (25000, "int", "25,000", "25.000"),
        ((0.869, 0.878), "interval", "86.9–87.8", "86,9–87,8"),
        ("2027-01-02", "date", "2 January 2027", "2 Ιανουαρίου 2027"),
        (3.16e-5, "scientific", "3.16×10⁻⁵", "3,16×10⁻⁵"),
        (-0.012, "signed", "−1.2", "−1,2"),
        (-0.0001, "signed", "0.0", "0,0"),
        ((-0.003, 0.012), "between", "−0.3 to +1.2", "−0,3 έως +1,2"),
        (12749.3, "rounded", "13,000", "13.000"),
        (0.0499, "p_value", "0.049", "0,049"),
    ],
)
def test_numbers(value, spec, english, greek):
    assert (EN.format(value, spec), EL.format(value, spec)) == (english, greek)


def test_an_override_holds_only_what_it_changes_and_its_values_are_escaped(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "prose.yaml").write_text("figure: <i>{number}</i>", "utf-8-sig")
    language = Language("en", [TEMPLATES, tmp_path])
    assert language.t("figure", number="<b>{x}") == "<i>&lt;b&gt;{x}</i>"
    assert language.t("table", number=2) == "Table 2."


def test_a_missing_text_or_value_fails():
    with pytest.raises(TextError, match="no text for 'nothing'"):
        EL.t("nothing")
    with pytest.raises(TextError, match="wrong placeholder"):
        EL.t("figure")


def test_a_spreadsheet_runs_no_text_as_a_formula():
    rows = [{"a": "=1+1", "b": -0.5}, {"a": "-1", "b": ["@x", "ά"]}, {"a": " +cmd", "b": None}]
    assert csv_bytes(rows) == "\ufeffa,b\r\n'=1+1,-0.5\r\n-1,\"'@x, ά\"\r\n' +cmd,\r\n".encode()


@pytest.mark.parametrize("sets", [2, 3, 4])
def test_a_venn_diagram_has_every_region(sets):
    shapes = [Ellipse(centre, width, height, angle=angle) for centre, width, height, angle in VENN[sets]]
    centres = region_centres(shapes)
    assert len(centres) == 2**sets
    for inside, point in centres.items():
        assert tuple(shape.contains_point(point, 0) for shape in shapes) == inside


def test_no_two_texts_are_exported_alike():
    texts = ["-", "'-", "''-", "=a", "'=a", "-1", "'-1", "'a"]
    assert len(set(map(as_text, texts))) == len(texts)
