import shutil

import pytest
from pages import SCORES, page, write

TIMES = SCORES[:-1] + ', ("time", "seconds", "time")]'
SECTION = f"""<section>{{{{ m.heading(1, "shop", "Shop") }}}}
{{{{ m.table(study, "ranking", "Scores.", {TIMES}) }}}}{{{{ m.figure(study, "dot", "A dot.") }}}}
{{{{ m.table(study, "broad", "Broad.", {SCORES} + {SCORES}[1:] * 8, rows=study.ranking) }}}}
{{% for model in study.runs %}}{{{{ m.heading(2, study.anchor(model), model) }}}}
<p>{{{{ "word " * (400 if lang == "en" else 900) }}}}</p>{{% endfor %}}</section>"""
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="90"><circle r="9"/></svg>'
SCORE_TABLES = ("-ranking", "-reports", "-metrics")
PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def browser():
    programs = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(programs, None)):
        pytest.skip("no browser is installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("small"), {"figures/dot.svg": DRAWING})
    return write(folder, {f"report.{lang}.html": page(folder, SECTION, lang)[0] for lang in ("en", "el")})


@pytest.fixture
def visit(browser):
    tabs, errors = [], []

    def opened(path, viewport=DESK, **options):
        tabs.append(browser.new_page(offline=True, viewport=viewport, **options))
        tabs[-1].on("console", lambda message: errors.append(message.text))
        tabs[-1].on("pageerror", errors.append)
        tabs[-1].set_default_timeout(10_000)
        tabs[-1].goto(path.as_uri())
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.close()
    assert not errors


def in_view(tab, selector):
    box = tab.locator(selector).first.bounding_box()
    return box is not None and 0 <= box["y"] < 700 and 0 <= box["x"] < tab.viewport_size["width"]


def test_tables_sort_by_value(visit, small):
    tab = visit(small / "report.el.html")

    def sorted_by(column):
        tab.locator("#shop-table-ranking th").nth(column).click()
        return tab.locator(f"#shop-table-ranking td:nth-child({column + 1})").all_inner_texts()

    assert sorted_by(1) == ["100,0%", "91,2%", "88,0%", "87,5%", "9,5%"]
    assert sorted_by(1) == ["9,5%", "87,5%", "88,0%", "91,2%", "100,0%"]
    assert sorted_by(1) == ["91,2%", "88,0%", "87,5%", "9,5%", "100,0%"]
    assert sorted_by(2) == ["97.200", "32.400", "10.800", "3.600", "1.200"]
    assert [text.split()[0] for text in sorted_by(3)] == ["10,0", "2,5", "30", "9,0", "0,50"]
    assert sorted_by(0)[:3] == ["Αφελής Bayes", "Λογιστική παλινδρόμηση", "Συνδυασμός μοντέλων"]


@pytest.mark.parametrize("viewport", [PHONE, DESK])
def test_the_way_back_is_at_hand_and_another_language_keeps_the_place(visit, small, viewport):
    tab = visit(small / "report.en.html", viewport)
    tab.click("#shop-table-ranking >> text=NB-SVM")
    assert in_view(tab, "#shop-model-nbsvm") and in_view(tab, 'a[href="report.en.pdf"]')
    assert in_view(tab, ".to-contents" if viewport is PHONE else "#contents a")
    tab.evaluate("document.getElementById('shop-model-naive_bayes').scrollIntoView(); scrollBy(0, 100)")
    tab.click("text=Ελληνικά")
    tab.wait_for_url("**/report.el.html#shop-model-naive_bayes")
    assert in_view(tab, "#shop-model-naive_bayes")


def test_a_figure_downloads_under_its_name(visit, small):
    tab = visit(small / "report.en.html")
    with tab.expect_download() as started:
        tab.click("figure .download")
    assert (started.value.suggested_filename, started.value.path().read_text()) == ("shop-dot.svg", DRAWING)


def test_without_scripts_a_table_that_scrolls_keeps_its_first_column(visit, small):
    tab = visit(small / "report.en.html", PHONE, java_script_enabled=False)
    last, first = (tab.locator(f"#shop-table-broad td:{which}-child").first for which in ("last", "first"))
    assert last.bounding_box()["x"] > 390
    last.scroll_into_view_if_needed()
    assert 0 < first.bounding_box()["x"] < 20 and last.bounding_box()["x"] < 390
    assert tab.locator("figure img").bounding_box()["width"] < 390


@pytest.mark.parametrize("lang", ["en", "el"])
def test_a_real_report_fits_a_phone(visit, quick, lang):
    tab = visit(quick / f"report/report.{lang}.html", PHONE)
    assert tab.evaluate("document.documentElement.scrollWidth") == 390
    assert tab.evaluate("[...document.images].every(image => image.naturalWidth > 0 && image.width < 390)")
    cut = "frames => frames.filter(f => f.scrollWidth > f.clientWidth).map(f => f.parentElement.id)"
    assert tab.locator("#imdb-table-ranking, #imdb-table-reports, #imdb-table-metrics").count() == 3
    assert not [name for name in tab.locator(".scroll").evaluate_all(cut) if name.endswith(SCORE_TABLES)]
    dead = "links => links.map(a => a.hash.slice(1)).filter(id => !document.getElementById(id))"
    assert tab.locator('a[href^="#"]').evaluate_all(dead) == []
    ids = tab.locator("[id]").evaluate_all("parts => parts.map(part => part.id)")
    assert len(ids) == len(set(ids))
