"""One real run of the quick config, in a copy of the source, and what a user does with it afterwards."""

import hashlib
import io
import os
import re
import shutil
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader
from runs import snakemake
from samples import imdb_files, serving, write_archive
from sklearn.metrics import precision_recall_fscore_support

import ekthesi
from ekthesi.workflow.data.sources import SAMPLE_STORIES
from ekthesi.workflow.serving.export import export
from ekthesi.workflow.serving.predict import predict

REPORTS = {
    f"{verb} results/report/report.{lang}.{kind}"
    for lang in ("en", "el")
    for verb, kind in (("Writing", "html"), ("Typesetting", "pdf"))
}


def jobs(output):
    return set(re.findall(r"^Job \d+: (.+)$", output, re.MULTILINE))


def trained(output):
    return {job.rpartition(" ")[2] for job in jobs(output) if "training" in job}


@contextmanager
def edited(path, old, new):
    content, status = path.read_text("utf-8"), path.stat()
    assert old in content
    path.write_text(content.replace(old, new, 1), "utf-8")
    try:
        yield
    finally:
        path.write_text(content, "utf-8")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.fixture
def run(checkout):
    return checkout


def test_the_run_says_little_and_ends_on_its_verdict(run):
    output = (run.parent / "output.txt").read_text("utf-8")
    finished = re.findall(r"^\[\d+/(\d+)\] ", output, re.MULTILINE)
    assert len(finished) == int(finished[0]) > len(output.splitlines()) - 20 and "\r" not in output
    best = pd.read_json(run / "results/imdb/best.json", typ="series")["model"]
    score = pd.read_csv(run / "results/imdb/metrics.csv").query("model == @best and split == 'test'")[
        "accuracy"
    ]
    assert f"imdb: use {best}, with {score.item():.1%} accuracy on test" in output
    for file in ("report/report.el.pdf", "imdb/review.xlsx"):
        assert str(run.resolve() / "results" / file) in output


def test_a_run_for_a_thesis_says_where_its_parts_are(run):
    folder = "results/report/thesis/el"
    assert str(run.resolve() / folder) in snakemake(run, folder)
    assert "@" in (run / folder / "references.bib").read_text("utf-8")


def test_the_pdfs(run):
    """Both rankings and their notices fit on page one."""
    for lang, phrases in {
        "en": ("Embedded data", "model-written"),
        "el": ("Ενσωματωμένα δεδομένα", "Ενδεικτικά"),
    }.items():
        pdf = PdfReader(run / f"results/report/report.{lang}.pdf")
        first = pdf.pages[0].extract_text()
        assert all(phrase in first for phrase in phrases) and "NB-SVM" in first and "Story Cloze" in first
        assert pdf.root_object["/Lang"] == lang and pdf.metadata.title and len(pdf.outline) > 4
        assert round(pdf.pages[0].mediabox.width) == 595 and "/StructTreeRoot" in pdf.root_object


def test_the_pages_stand_alone_and_greek_is_greek(run):
    for lang, other in (("en", "el"), ("el", "en")):
        page = (run / f"results/report/report.{lang}.html").read_text("utf-8")
        assert set(re.findall(r'(?:src|href)="(?!data:|#)([^"]*)', page)) == {
            f"report.{other}.html",
            f"report.{lang}.pdf",
        }
        assert (
            len(page.encode()) < 5e6
            and page.count("<img") == len(re.findall(r'<img[^>]* alt="[^"]', page)) > 20
        )
    prose = re.sub(
        r'<(style|code|script)\b.*?</\1>|<(span|li) [^>]*lang="en">.*?</\2>|<[^>]*>',
        " ",
        page,
        flags=re.DOTALL,
    )
    assert not re.findall(r"\b(?:the|and|of|with)\b|\d\.\d%", prose)


@pytest.mark.parametrize("study", ["imdb", "story_cloze"])
def test_metrics_follow_from_the_predictions(run, study):
    metrics = pd.read_csv(run / f"results/{study}/metrics.csv")
    assert list(metrics) == [
        "model",
        "split",
        "n",
        "accuracy",
        "ci_low",
        "ci_high",
        "precision",
        "recall",
        "f1",
    ]
    assert set(metrics["split"]) == {"train", "dev", "test"}
    for row in metrics.itertuples():
        table = pd.read_csv(run / f"results/{study}/predictions/{row.model}.csv").query("split == @row.split")
        expected = precision_recall_fscore_support(
            table["label"], table["prediction"], average="macro", zero_division=0
        )
        assert (row.precision, row.recall, row.f1) == pytest.approx(expected[:3])
        assert (row.n, row.accuracy) == pytest.approx(
            (len(table), (table["label"] == table["prediction"]).mean())
        )
        np.testing.assert_allclose(table.filter(regex="^p_").sum(axis=1), 1, atol=1e-6)
        curve = run / f"results/{study}/tables/curve_{row.model}.csv"
        if curve.exists() and row.split != "dev":
            assert pd.read_csv(curve).query("split == @row.split")["accuracy"].iloc[-1] == pytest.approx(
                row.accuracy
            )


def test_submissions_hold_the_test_predictions(run):
    expected = pd.read_csv(run / "results/story_cloze/predictions/linear.csv").query("split == 'test'")
    found = pd.read_csv(run / "results/story_cloze/submissions/linear.csv")
    assert found.to_dict("list") == {
        "InputStoryid": list(expected["id"]),
        "AnswerRightEnding": list(expected["prediction"]),
    }


@pytest.mark.parametrize(
    ("study", "model"),
    [("imdb", "ensemble"), *(("story_cloze", model) for model in ("linear", "linear_plus", "tiny_encoder"))],
)
def test_an_exported_model_agrees_with_the_report(run, study, model, capfdbinary, tmp_path):
    pd.read_parquet(run / "results/imdb/dataset.parquet")[["id", "text"]].to_csv(
        tmp_path / "new.csv", index=False
    )
    export(str(run / "results"), study, model, tmp_path / "model")
    rows = tmp_path / "new.csv" if study == "imdb" else SAMPLE_STORIES
    predict(ekthesi.load(tmp_path / "model"), rows, None, None, None, None)
    expected = pd.read_csv(run / f"results/{study}/predictions/{model}.csv", index_col="id").query(
        "split == 'test'"
    )
    found = pd.read_csv(io.BytesIO(capfdbinary.readouterr().out), index_col="id").loc[expected.index]
    pd.testing.assert_frame_equal(found, expected[found.columns], atol=1e-5)


def test_with_nothing_changed_nothing_runs(run):
    shutil.rmtree(run / ".snakemake")
    assert "Nothing to be done" in snakemake(run, "--config", f"results={run / 'results'}")


@pytest.mark.parametrize(
    ("file", "old", "languages"), [("en/prose.yaml", "Abstract", "en"), ("sections/data.html.j2", "<p>", "e")]
)
def test_a_changed_template_redraws_no_figure(run, file, old, languages):
    with edited(run / "templates" / file, old, old + " "):
        assert jobs(snakemake(run, "-n")) == {job for job in REPORTS if f"report.{languages}" in job}


def test_a_changed_writer_retrains_nothing(run):
    with edited(run / "report/spreadsheet.py", "import csv", "# changed\nimport csv"):
        output = snakemake(run, "-n")
    assert not trained(output) and "imdb: predictions of nbsvm" in jobs(output)


def test_a_changed_label_redraws_one_language(run):
    with edited(run / "templates/el/labels.yaml", "Εποχή", "Γύρος"):
        redrawn = {f"{study}: drawing the figures (el)" for study in ("imdb", "story_cloze")}
        assert jobs(snakemake(run, "-n")) == redrawn | {job for job in REPORTS if ".el." in job}


@pytest.mark.parametrize(
    ("file", "old", "new", "models"),
    [
        ("models/naive_bayes.py", "import numpy", "# changed\nimport numpy", {"naive_bayes"}),
        ("models/neural/gru_network.py", "1e4", "2e4", {"bigru", "ensemble"}),
        ("config/config.yaml", "patience: 20", "patience: 10", {"logistic_regression"}),
    ],
)
def test_a_changed_model_reruns_only_itself_and_what_follows(run, file, old, new, models):
    with edited(run / file, old, new):
        output = snakemake(run, "-n")
    assert trained(output) == models and jobs(output) > REPORTS
    assert not [job for job in jobs(output) if re.search("story_cloze|reading|tokenising|describing", job)]


def test_changed_data_reruns_its_study(run, tmp_path):
    with edited(run / "workflow/data/sample_stories.csv", "sample-001", "sample-000"):
        os.utime(run / "workflow/data/sample_stories.csv", (1, 1))  # as when an older copy is put back
        assert trained(snakemake(run, "-n")) == {"linear", "ending_only", "linear_plus", "tiny_encoder"}
    write_archive(tmp_path / "aclImdb_v1.tar.gz", imdb_files())
    assert {
        job.partition(":")[0] for job in jobs(snakemake(run, "-n", "--config", f"data={tmp_path}")) - REPORTS
    } == {"imdb"}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("data=nowhere", "nowhere does not exist"),
        ("studies={imdb: {models: {nbsvm: {params: {C: -1}}}}}", "'C' parameter of NBSVM"),
    ],
)
def test_a_wrong_setting_stops_the_run_before_any_job(run, setting, message):
    output = snakemake(run, "--config", setting, succeeds=False)
    assert message in output and "[1/" not in output and "Traceback" not in output


def test_download_fills_a_new_folder(run, tmp_path):
    (tmp_path / "file.bin").write_bytes(b"official")
    with serving(tmp_path) as address:
        files = [{f"{address}/file.bin": hashlib.sha256(b"official").hexdigest()}]
        with edited(run / "workflow/scripts/download.py", "= OFFICIAL)", f"= {files})"):
            snakemake(run, "download", "--config", "data=new")
    assert (run / "new/file.bin").read_bytes() == b"official"


def test_a_failed_build_leaves_no_report_and_a_second_gives_the_same_bytes(run):
    page, pdf = (run / f"results/report/report.el.{kind}" for kind in ("html", "pdf"))
    before = page.read_bytes(), pdf.read_bytes()
    with edited(run / "templates/sections/reading.html.j2", "<p>", "<p>{{ no_such_value }}"):
        output = snakemake(run, "results/report/report.el.pdf", succeeds=False)
    assert (
        "'no_such_value' is undefined.\n(from results/report/logs/html.el.log)" in output
        and "Exception" not in output
    )
    assert not page.exists() and not list(page.parent.glob("*.part"))
    (mine := run / "results/story_cloze/figures/el/mine.svg").write_text("<svg/>")
    with edited(run / "templates/el/labels.yaml", "axis:", "axis: [ "):
        snakemake(run, "results/story_cloze/figures/el", succeeds=False)
    snakemake(run, "results/report/report.el.pdf")
    assert mine.read_text() == "<svg/>"
    assert (page.read_bytes(), pdf.read_bytes()) == before
