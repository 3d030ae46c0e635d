"""Whole reports of made-up studies: their tables against scikit-learn, and what they may leave out."""

import re
from html import unescape

import numpy as np
import pytest
from made_up_study import MadeUp
from pages import download, write
from sklearn.metrics import f1_score, precision_recall_fscore_support

from ekthesi import ROOT
from ekthesi.report.figures import drawing
from ekthesi.report.figures.learning import curves, differences
from ekthesi.report.language import Language
from ekthesi.report.results import Study
from ekthesi.workflow.files import write_json
from ekthesi.workflow.scripts import html

SIZES = (1200, 400, 400)
ABOUT = {"columns": {"text": ["body"], "label": ["tag"], "split": None, "group": None}, "cut": False}
ABOUT |= {"made_splits": ["test", "dev"], "skipped": {}, "small_classes": [], "groups": "unknown"}
ABOUT |= {"near_copies_sought": True, "copies": {"exact": 0, "near": 0, "conflicting": 0}}
FILES = [{"name": "mine.csv", "bytes": 1, "sha256": "0"}]
RECORD = {
    "citations": [],
    "docstring": "Counts the vowels.",
    "date": "2027-01-02",
    "machine": "x",
    "versions": {},
}


class Paper:
    """Of the models "weak" and "good". The second knows its training rows by heart."""

    def __init__(self, folder, y):
        self.made = made = MadeUp(folder, y, SIZES, "f1")
        p = made.skilled(2.5)
        p[made.train] = made.skilled(5)[made.train]
        facts = {"thresholds": np.linspace(0.2, 0.5, len(made.classes)).tolist()}
        self.answers = {
            "weak": made.add("weak", made.skilled(1), curve=[made.skilled(0.5)], facts=facts, **RECORD),
            "good": made.add("good", p, curve=[made.skilled(1)], folds=False, facts=facts, **RECORD),
        }
        summary = made.evaluate(comparisons=[["weak", "good"]])
        summary["about"] |= ABOUT | {"files": FILES}
        summary["tables"]["files"] = FILES
        write_json(made.paths.summary, summary)
        self.study = Study(summary, Language("en", [ROOT / "templates"]))
        for name, _ in drawing.figures(self.study):
            for lang in ("en", "el"):
                write(made.paths.figures(lang), {f"{name}.svg": "<svg/>"})

    def page(self, lang="en", templates=None, **naming):
        report = {"title": None, "authors": [], "templates": templates, "notes": None, "languages": [lang]}
        config = {"seed": 1, "studies": {"s": {}}}
        return html.written(self.made.folder, lang, report, {"s": naming}, {"s": []}, config)[0]

    def f1(self, model, rows):
        return f1_score(self.made.y[rows], self.answers[model][rows], average="macro")


def text(page):
    return " ".join(unescape(re.sub("<[^>]*>", "", page.partition("<main>")[2])).split())


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    return Paper(
        tmp_path_factory.mktemp("three"), np.random.default_rng(1).choice(3, 2000, p=(0.6, 0.3, 0.1))
    )


@pytest.mark.parametrize(
    ("lang", "opening", "parts"),
    [
        ("en", "Use good.", "Abstract Discussion Limitations Conclusions"),
        ("el", "Προτείνουμε το μοντέλο good.", "Περίληψη Συζήτηση Περιορισμοί Συμπεράσματα"),
    ],
)
def test_the_verdict_comes_first_and_every_exhibit_is_cited(three, lang, opening, parts):
    page = three.page(lang)
    verdict = text("<main>" + page.partition("</header>")[2].partition("<h2")[0])
    score = f"{three.f1('good', three.made.test):.1%}"
    assert verdict.startswith(opening)
    assert (score if lang == "en" else score.replace(".", ",")) in verdict
    headings = re.findall(r"<h2[^>]*>(?:<span.*?</span> )?(.*?)</h2>", page)
    assert [heading for heading in headings if heading in parts.split()] == parts.split()
    exhibits = set(re.findall(r' id="(s-(?:table|figure)-[^"]*)"', page))
    assert len(exhibits) > 15
    assert exhibits - set(re.findall(r'class="ref" href="#([^"]*)"', page)) == set()


def test_training_and_test_scores_stand_under_their_own_heads(three):
    page, made = three.page(), three.made
    head, *rows = download(page, "s-reports.csv")
    for split, part in (("Training", made.train), ("Test", made.test)):
        expected = precision_recall_fscore_support(made.y[part], three.answers["good"][part])
        columns = [head.index(f"{split}: {name}") for name in made.classes]
        assert [[row[i] for i in columns] for row in rows[:3]] == [
            [f"{100 * v:.1f}" for v in e] for e in expected[:3]
        ]
        metrics, curve = (
            dict(zip(*download(page, f"s-{name}.csv")[:2], strict=True)) for name in ("metrics", "curves")
        )
        assert metrics["Model"] == curve["Model"] == rows[0][0] == "good"
        assert (
            metrics[f"Macro F1: {split}"] == f"{curve[f'{split}: all']}%" == f"{three.f1('good', part):.1%}"
        )


def test_the_ranking_and_the_gaps(three):
    page, (good, weak) = three.page(), (three.f1(model, three.made.test) for model in ("good", "weak"))
    ranking, gaps = (download(page, f"s-{name}.csv") for name in ("ranking", "gaps"))
    assert [row[:2] for row in ranking[:3]] == [
        ["Model", "Macro F1"],
        ["good", f"{good:.1%}"],
        ["weak", f"{weak:.1%}"],
    ]
    assert gaps[1][1:3] == [f"†{three.f1('good', three.made.dev):.1%}", f"{good:.1%}"]
    assert gaps[2][3] == f"{100 * (good - weak):.1f}"


def test_curves_and_heatmaps_draw_the_scores(three):
    train, test = curves(three.study, ["good"]).axes[0].lines
    ends = [three.f1("good", rows) for rows in (three.made.train, three.made.test)]
    assert (train.get_linestyle(), test.get_linestyle()) == ("--", "-")
    assert [train.get_ydata()[-1], test.get_ydata()[-1]] == pytest.approx(ends)
    cells = differences(three.study, [["weak", "good"]]).axes[0].collections[0].get_array()
    weak = [three.f1("weak", rows) for rows in (three.made.train, three.made.test)]
    assert cells[-1, [1, -1]].tolist() == pytest.approx(np.subtract(weak, ends))


def test_a_model_is_described_by_its_kind_or_else_by_its_author(three, tmp_path):
    assert "good This model is the estimator mine.Model. Counts the vowels." in text(three.page())
    assert "mine.Model. Reads twice." in text(three.page(model_descriptions={"good": {"en": "Reads twice."}}))
    mine = write(tmp_path, {"models/other.html.j2": "{{ model }} learned from {{ run.trained_on }} rows."})
    assert "weak weak learned from 1200 rows." in text(three.page(templates=str(mine)))


def test_a_user_may_replace_the_comparison_and_the_guide(three, tmp_path):
    files = {f"sections/{name}.html.j2": f"<p>My {name}.</p>" for name in ("comparison", "reading")}
    words = text(three.page(templates=str(write(tmp_path, files))))
    assert words.count("My comparison.") == words.count("My reading.") == 1


def test_many_classes_show_their_extremes(tmp_path):
    paper = Paper(tmp_path, np.arange(2000) % 50)
    page, dev = paper.page(), paper.made.dev
    f1 = np.sort(f1_score(paper.made.y[dev], paper.answers["good"][dev], average=None))
    assert [row[4] for row in download(page, "s-weakest_classes.csv")[1:]] == [
        f"{v:.1%}" for v in (*f1[:7], *f1[-3:])
    ]
    assert len(download(page, "s-weakest_classes-all.csv")) == 51
    assert max(table.count("<tr") for table in page.split("<table")) < 15


def test_several_labels(tmp_path):
    paper = Paper(tmp_path, np.random.default_rng(2).random((2000, 4)) < (0.5, 0.3, 0.2, 0.1))
    y, answers = paper.made.y[paper.made.test], paper.answers["good"][paper.made.test]
    each, micro = (f1_score(y, answers, average=average) for average in (None, "micro"))
    page = paper.page()
    rows = {row[0]: (row[1], row[4]) for row in download(page, "s-labels.csv")[1:]}
    assert rows == {f"c{k}": (f"{0.2 + k / 10:.2f}", f"{each[k]:.1%}") for k in range(4)}
    assert f"its micro F1 {micro:.1%}" in text(page)
    together = paper.made.y[paper.made.train, :2].all(1).sum()
    assert f"«c0» και «c1», που συνυπάρχουν σε {together} " in text(paper.page("el"))
