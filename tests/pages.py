"""Pages about a small made-up study, with sections that a test writes itself."""

import base64
import csv
import io
import re
import shutil
from html import unescape

from ekthesi import ROOT
from ekthesi.report.language import Language
from ekthesi.report.page import render_page
from ekthesi.report.results import Study

TEMPLATES = ROOT / "templates"
KINDS = {
    "ensemble": "ensemble",
    "logistic_regression": "logistic_regression",
    "naive_bayes": "naive_bayes",
    "nbsvm": "nbsvm",
    "linear": "sklearn.svm.LinearSVC",
}
NBSVM = "Wang & Manning (2012). Baselines and Bigrams: Simple, Good Sentiment and Topic Classification. ACL."
SCORES = '[("model", "model", "model"), ("accuracy", "accuracy", "pct"), ("examples", "n", "int")]'
NOTES = """{% for part in ("abstract", "introduction", "discussion", "limitations", "conclusions") %}
{{ m.notes(part) }}{% endfor %}{{ m.notes(study.name) }}
{% for model in study.runs %}{{ m.notes(model, study) }}{% endfor %}"""


def study(language, name="shop", **naming):
    runs = {
        model: {"kind": kind, "citations": [NBSVM] * (model == "nbsvm"), "docstring": ""}
        | {"versions": {}, "date": "2027-01-02", "machine": "x86_64"}
        for model, kind in KINDS.items()
    }
    ranking = [
        {"model": model, "n": 1200 * 3**place, "accuracy": score, "score": score, "f1": score - 0.02}
        | {"precision": 0.5, "recall": 0.25, "score_low": score - 0.01, "score_high": score + 0.01}
        | {"seconds": seconds}
        for place, (model, score, seconds) in enumerate(
            zip(KINDS, (0.9124, 0.88, 0.8746, 0.095, 1.0), (150, 30, 0.5, 9, 600), strict=True)
        )
    ]
    summary = {
        "name": name,
        "scored": "test",
        "metric": "accuracy",
        "runs": runs,
        "tables": {"ranking": ranking},
        "focus": "nbsvm",
    }
    summary["about"] = {"kind": "table", "classes": ["a", "b"], "files": [{"name": "shop.csv"}]}
    return Study(summary, language, **naming)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def page(folder, section, lang="en", own=None, notes=None, names=("shop",), languages=("en", "el"), **naming):
    """`section` stands in for all our sections. `own` and `notes` are the user's files."""
    ours = folder / "ours"
    shutil.copytree(
        TEMPLATES, ours, ignore=shutil.ignore_patterns("sections", "prose.yaml"), dirs_exist_ok=True
    )
    empty = ["summary.html.j2", "closing.html.j2", "appendix.html.j2", "sections.css"]
    write(ours / "sections", dict.fromkeys(empty, "") | {"study.html.j2": section})
    for code, heads in (("en", "Model, accuracy: Accuracy"), ("el", "Μοντέλο, accuracy: Ορθότητα")):
        write(ours / code, {"prose.yaml": f"column: {{model: {heads}, examples: n, time: t}}"})
    folders = [ours, *([write(folder / "mine", own)] if own else [])]
    language = Language(lang, folders)
    studies = [study(language, name, figures=folder / "figures", **naming) for name in names]
    report = {"title": {"en": "Shop"}, "authors": [], "languages": languages}
    report["notes"] = notes and str(write(folder / "notes", notes))
    return render_page(studies, language, folders, report, {}, folder.parent / "page-cache")


def words(html):
    body = html.rpartition("</nav>")[2].partition("<script")[0]
    return " ".join(unescape(re.sub("<[^>]*>", "", body.replace("</td>", " "))).split())


def download(html, name):
    content = re.search(f'download="{name}" href="data:text/csv;base64,([^"]*)"', html)[1]
    return list(csv.reader(io.StringIO(base64.b64decode(content).decode("utf-8-sig"))))
