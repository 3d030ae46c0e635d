import re

import pytest
import yaml
from pages import NBSVM, SCORES, TEMPLATES, download, page, study, words, write

from ekthesi.report.errors import TextError
from ekthesi.report.language import Language, available, read_entries
from ekthesi.report.sources import Sources

TABLE = f'{{{{ m.table(study, "ranking", "Scores.", {SCORES}) }}}}'


def said(folder, lang, sentence, labels="", naming=None, **values):
    write(folder / lang, {"prose.yaml": yaml.safe_dump({"mine": sentence}), "labels.yaml": labels})
    return words(study(Language(lang, [TEMPLATES, folder]), **naming or {}).t("mine", **values))


@pytest.mark.parametrize(
    ("lang", "sentence", "model", "expected"),
    [
        ("el", "{m:The} είναι {m:πρώτος|πρώτη|πρώτο}", "ensemble", "Ο συνδυασμός μοντέλων είναι πρώτος"),
        ("el", "{m:the} {m:πρώτος|πρώτη|πρώτο}", "logistic_regression", "η λογιστική παλινδρόμηση πρώτη"),
        ("el", "{m:The} {m:πρώτος|πρώτη|πρώτο}", "nbsvm", "Το μοντέλο NB-SVM πρώτο"),
        ("el", "{m:gen}", "naive_bayes", "του αφελούς ταξινομητή Bayes"),
        ("el", "{m:acc}, {m:Se}", "ensemble", "τον συνδυασμό μοντέλων, Στον συνδυασμό μοντέλων"),
        ("el", "{m:Gen} {m:ίσοι|ίσες|ίσα}", ["ensemble", "nbsvm"], "Του συνδυασμού μοντέλων και του μοντέλου NB-SVM ίσα"),
        ("el", "{m:ίσοι|ίσες|ίσα}", ["ensemble", "naive_bayes"], "ίσοι"),
        ("el", "{m:Se}", ["nbsvm", "ensemble", "linear"], "Στον συνδυασμό μοντέλων και στα μοντέλα NB-SVM και linear"),
        ("el", "{m:model}", "ensemble", "Συνδυασμός μοντέλων"),
        ("en", "{m:The}", ["logistic_regression", "ensemble", "nbsvm"], "Logistic regression, the ensemble and NB-SVM"),
        ("en", "{m:models}", ["ensemble", "nbsvm"], "Ensemble and NB-SVM"),
        ("en", "{m:The}", "linear", "linear"),  # our name for another kind of model
    ],
)  # fmt: skip
def test_a_model_is_a_noun(tmp_path, lang, sentence, model, expected):
    assert said(tmp_path, lang, sentence, m=model) == expected


def test_a_model_may_be_renamed(tmp_path):
    renamed = said(
        tmp_path, "el", "{m:gen}", "model: {ensemble: Τρίο, linear: SVC}", m=["ensemble", "linear"]
    )
    assert renamed == "των μοντέλων Τρίο και SVC"
    titles = {"model_titles": {"ensemble": {"en": "[a] <b> {name}"}}}
    assert said(tmp_path, "el", "{m:the}", naming=titles, m="ensemble") == "το μοντέλο [a] <b> {name}"


def test_a_sentence_cites_parts_before_and_after_they_appear(tmp_path):
    section = f"""{{{{ m.heading(1, "shop", "Shop") }}}}<p>{{{{ study.t("cites", other="again") }}}}</p>
    {{{{ m.table(study, "again", "First.", {SCORES}, rows=[]) }}}}{TABLE}{{{{ m.heading(2, "shop-data", "Data") }}}}
    {{{{ m.heading(1, "appendix", "More", "A") }}}}{{{{ m.ref(study, "table", "ranking") }}}}"""
    prose = "cites: Tables {other:table}, {ranking:table}; sections {data:section}, {appendix:section}."
    html, _ = page(tmp_path, section, own={"en/prose.yaml": prose})
    assert "Tables 1, 2; sections 1.1, A." in words(html) and words(html).endswith("A More 2")
    targets = re.findall('class="ref" href="#([^"]*)"', html)
    assert targets[:4] == ["shop-table-again", "shop-table-ranking", "shop-data", "appendix"]
    assert all(f'id="{target}"' in html for target in targets)


def test_of_a_table_shown_twice_the_nearest_is_cited(tmp_path):
    cite = '<p>See {{ m.ref(study, "table", "ranking") }}.</p>'
    html, _ = page(tmp_path, cite + TABLE + cite + TABLE)
    assert re.findall(r"See (\d)", words(html)) == ["1", "2"]
    assert download(html, "shop-ranking.csv") == download(html, "shop-ranking-2.csv")


def test_citing_what_never_appears_fails(tmp_path):
    with pytest.raises(TextError, match="'cites' cites 'shop-figure-ranking'"):
        page(
            tmp_path, TABLE + '{{ study.t("cites") }}', own={"en/prose.yaml": "cites: See {ranking:figure}."}
        )


def test_a_template_that_takes_a_table_out_takes_our_asides_on_it_out(tmp_path):
    cites = {"en/prose.yaml": "title: It won (Table {gone:table}), clearly (Table {ranking:table})."}
    section = '{{ study.t("title") }}' + TABLE
    with pytest.raises(TextError, match="cites 'shop-table-gone'"):
        page(tmp_path, section, own=cites)
    html, _ = page(tmp_path, section, own=cites | {"sections/closing.html.j2": ""})
    assert words(html).startswith("It won, clearly (Table 1).")


def test_a_name_links_to_its_section_if_there_is_one(tmp_path):
    html, _ = page(tmp_path, TABLE + '{{ m.heading(2, study.anchor("nbsvm"), "NB-SVM") }}')
    assert re.findall('class="name[^"]*" href="([^"]*)"', html) == ["#shop-model-nbsvm"]


def test_downloads_are_the_page_s_tables(tmp_path):
    section = f'{{{{ m.table(study, "ranking", "Top.", {SCORES}, rows=study.ranking[:2]) }}}}'
    html, _ = page(tmp_path, section, "el", model_titles={"logistic_regression": {"el": "=A1 & <b>"}})
    shown = [
        ["Μοντέλο", "Ορθότητα", "n"],
        ["Συνδυασμός μοντέλων", "91,2%", "1.200"],
        ["'=A1 & <b>", "88,0%", "3.600"],
    ]
    assert download(html, "shop-ranking.csv") == shown
    whole = download(html, "shop-ranking-all.csv")
    assert whole[:3] == shown and whole[4:] == [["NB-SVM", "9,5%", "32.400"], ["linear", "100,0%", "97.200"]]


def test_a_template_s_own_table_needs_nothing_more_to_be_downloaded(tmp_path):
    section = """{% call m.frame(study, "own", "Own.") %}<table><thead>
    <tr><th></th><th colspan="2">Test</th></tr><tr><th>Class</th><th class="plot">0</th><th>P</th><th>R</th></tr></thead>
    <tbody><tr><td>a</td><td class="plot"></td><td>+1.0<small>0.04</small></td><td>2</td></tr>
    <tr><td colspan="2"></td><td><b>3</b></td></tr></tbody></table>{% endcall %}"""
    assert download(page(tmp_path, section)[0], "shop-own.csv") == [
        ["Class", "Test: P", "Test: R"],
        ["a", "'+1.0 (0.04)", "2"],
        ["", "", "3"],
    ]


def test_quotations_download_as_their_rows(tmp_path):
    whole = f"study.grid(study.ranking[:1], {SCORES})"
    section = f'{{% call m.frame(study, "said", "Said.", whole={whole}) %}}So.{{% endcall %}}'
    html, _ = page(tmp_path, section)
    assert download(html, "shop-said.csv")[1:] == [["Ensemble", "91.2%", "1,200"]] and "said-all" not in html


def test_the_sources_are_what_was_cited(tmp_path):
    section = '{{ m.cite("B (2001). Two.") }} {{ m.cite(["A (2000). One.", "B (2001). Two. Again."]) }} {{ m.sources() }}'
    assert words(page(tmp_path, section)[0]) == f"[1] [1, 2] B (2001). Two. A (2000). One. {NBSVM}"


def test_references_become_bibtex():
    sources = Sources()
    sources.cite(
        ["Müller, Ng & Li et al. (2019). BERT vs. Bayes: 100% SVM. arXiv:1907.11692.", "R&D_notes, PyPI."]
    )
    assert sources.bibtex() == (
        "@misc{muller2019bert,\n  author = {Müller and Ng and Li and others},\n  year = {2019},\n"
        "  title = {{BERT vs. Bayes: 100\\% SVM}},\n  howpublished = {arXiv:1907.11692},\n}\n\n"
        "@misc{rd_notespypi,\n  key = {rd\\_notespypi},\n  note = {R\\&D\\_notes, PyPI.},\n}\n"
    )


def test_a_third_language_is_a_folder(tmp_path):
    page(tmp_path, TABLE)
    french = read_entries([tmp_path / "ours"], "en") | {
        "table": "Tableau {number}.",
        "column.model": "Modèle",
    }
    html, _ = page(tmp_path, TABLE, "fr", {"fr/prose.yaml": yaml.safe_dump(french)}, languages=["el", "fr"])
    assert available([tmp_path / "ours", tmp_path / "mine"]) == ["el", "en", "fr"]
    assert "Tableau 1. Scores. CSV Modèle Accuracy n Ensemble 91,2% 1 200" in words(html)
    assert re.findall('href="(report[^"]*)"', html) == ["report.el.html", "report.fr.pdf"]
    del french["contents"], french["column.time"]
    with pytest.raises(TextError, match=r"mine/fr has no text for: contents, column\.time\."):
        page(tmp_path, TABLE, "fr", {"fr/prose.yaml": yaml.safe_dump(french)})


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"en/prose.yaml": "column: {acuracy: A}"}, r"en/prose.yaml sets 'column.acuracy'.*mean 'column.accuracy'"),
        ({"en/labels.yaml": "model: {naive_baies: A}"}, r"sets 'model.naive_baies'.*mean 'model.naive_bayes'"),
        ({"en/prose.yaml": "title: [A]"}, r"prose.yaml: 'title' is not written as"),
        ({"en/prose.yml": "title: A"}, r"prose.yml is not read"),
        ({"sections/studdy.html.j2": ""}, r"studdy.html.j2 replaces no template.*mean 'sections/study.html.j2'"),
        ({"sections/study.html.j2": "\n{{ study.gone }}"}, r"mine/sections/study.html.j2, line 2: .*'gone'"),
        ({"sections/study.html.j2": "{{ m.gone() }}"}, r"mine/sections/study.html.j2, line 1: .*'gone'"),
        ({"sections/study.html.j2": '{{ t("gone") }}'}, r"mine/sections/study.html.j2, line 1: .*'gone'"),
        ({"sections/study.html.j2": TABLE.replace("ranking", "gone")}, r"mine/sections/study.html.j2, line 1: .*'gone'"),
        ({"sections/study.html.j2": '{{ gone | as("points") }}'}, r"line 1: 'gone' is undefined"),
        ({"sections/study.html.j2": '{% include "gone.j2" %}'}, r"study.html.j2, line 1: there is no template gone.j2"),
        ({"sections/study.html.j2": "\n\n{% if %}"}, r"mine/sections/study.html.j2, line 3"),
    ],
)  # fmt: skip
def test_a_fault_in_the_user_s_folder_is_named(tmp_path, files, message):
    with pytest.raises(TextError, match=message):
        page(tmp_path, TABLE, own=files)


def test_additions_are_no_faults(tmp_path):
    own = {
        "sections/study.html.j2": '{% include "extra.j2" %}',
        "extra.j2": '{{ t("dev.title") if false }}{{ t("mood." ~ "glad") }} {{ study.model_name("linear") }}',
        "models/my_kind.html.j2": "",
        "en/prose.yaml": "{dev: {title: Unused today}, mood: {glad: Glad, sad: Sad}, title: Mine}",
        "en/labels.yaml": "{model: {linear: My SVC, forest: Forest}, class: {table: {a: A}}}",
    }
    assert words(page(tmp_path, TABLE, own=own)[0]) == "Glad My SVC"
