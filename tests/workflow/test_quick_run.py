"""One real run of the quick config, in a copy of the source, and what a user does with it afterwards."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from pypdf import PdfReader
from samples import imdb_files, serving, write_archive
from sklearn.metrics import precision_recall_fscore_support
from snakemake.utils import update_config

from ekthesi.workflow.config.loading import load_config
from ekthesi.workflow.data.sources import SAMPLE_STORIES
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.paths import ROOT, StudyPaths
from ekthesi.workflow.planning.plan import Plan
from ekthesi.workflow.scripts import html
from ekthesi.workflow.serving.predict import predict
from ekthesi.workflow.training.trainer import Trainer

FIRST_RELEASE = "95c872f"
REPORTS = {
    f"{verb} results/report/report.{lang}.{kind}"
    for lang in ("en", "el")
    for verb, kind in (("Writing", "html"), ("Typesetting", "pdf"))
}


def snakemake(folder, *arguments, succeeds=True):
    command = [sys.executable, "-m", "snakemake", *arguments, "--configfile", "config/quick.yaml"]
    done = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-6000:]
    return done.stdout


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


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("models", "report", "workflow", "templates", "config", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "Snakefile", folder)
    assert str(folder.resolve() / "results/report/report.el.pdf") in snakemake(folder)
    return folder


def test_the_pdfs(run):
    for lang, phrases in {
        "en": ("Embedded data", "model-written"),
        "el": ("Ενσωματωμένα δεδομένα", "Ενδεικτικά"),
    }.items():
        pdf = PdfReader(run / f"results/report/report.{lang}.pdf")
        first = pdf.pages[0].extract_text()
        assert all(phrase in first for phrase in phrases) and "NB-SVM" in first and "Story Cloze" in first
        assert (
            pdf.pages[1].extract_text().startswith(("Contents", "Περιεχόμενα"))
        )  # both rankings and their findings fit on page one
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
            and page.count("<img") == len(re.findall(r'<img[^>]* alt="[^"]', page)) > 30
        )
        for study, table in re.findall(r'download="(\w+)-([\w-]+)\.csv"', page):
            assert table == "jobs" or (run / f"results/{study}/tables/{table}.csv").read_bytes().startswith(
                b"\xef\xbb\xbf"
            )
    prose = re.sub(
        r'<(style|code)>.*?</\1>|<span[^>]*lang="en">.*?</span>|<[^>]*>', " ", page, flags=re.DOTALL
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
    [
        ("imdb", "logistic_regression"),
        ("imdb", "nbsvm"),
        ("story_cloze", "linear"),
        ("story_cloze", "linear_plus"),
    ],
)
def test_test_labels_change_no_prediction(run, study, model):
    paths = StudyPaths(str(run / "results"), study)
    trainer = Trainer(paths, json.loads(paths.record(model).read_bytes())["spec"], paths.cache(model))
    test = trainer.dataset.split("test")
    trainer.y[test] = 1 - trainer.y[test]
    np.testing.assert_allclose(
        trainer.run()[1], pd.read_csv(paths.predictions(model)).filter(regex="^p_"), atol=1e-9
    )


@pytest.mark.parametrize(
    ("study", "model"),
    [("imdb", "ensemble"), ("story_cloze", "linear_plus"), ("story_cloze", "tiny_encoder")],
)
def test_a_saved_model_agrees_with_the_report(run, study, model, capfdbinary, monkeypatch):
    monkeypatch.chdir(run)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    pd.read_parquet("results/imdb/dataset.parquet")[["id", "text"]].to_csv("new.csv", index=False)
    predict("results", study, model, run / "new.csv" if study == "imdb" else SAMPLE_STORIES, text=None)
    expected = pd.read_csv(f"results/{study}/predictions/{model}.csv", index_col="id").query(
        "split == 'test'"
    )
    found = pd.read_csv(io.BytesIO(capfdbinary.readouterr().out), index_col="id").loc[expected.index]
    pd.testing.assert_frame_equal(found, expected[found.columns], atol=1e-5)


def test_with_nothing_changed_nothing_runs(run):
    assert "Nothing to be done" in snakemake(run)


@pytest.mark.parametrize(
    ("file", "old"),
    [("en/prose.yaml", "Contents"), ("report.css", "#17456b"), ("sections/data.html.j2", "<p>")],
)
def test_a_changed_template_redraws_no_figure(run, file, old):
    with edited(run / "templates" / file, old, old + " "):
        assert jobs(snakemake(run, "-n")) == REPORTS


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
    assert not [job for job in jobs(output) if re.search("story_cloze|reading|tokenising|experiment", job)]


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
        ("studies={imdb: {models: {nbsvm: {params: {C: -1}}}}}", "'C' parameter"),
    ],
)
def test_a_wrong_setting_stops_the_run_before_any_job(run, setting, message):
    output = snakemake(run, "--config", setting, succeeds=False)
    assert message in output and not jobs(output) and "Traceback" not in output


def test_download_fills_a_new_folder(run, tmp_path):
    (tmp_path / "file.bin").write_bytes(b"official")
    with serving(tmp_path) as address:
        files = {f"{address}/file.bin": hashlib.sha256(b"official").hexdigest()}
        with edited(run / "workflow/scripts/download.py", "= OFFICIAL)", f"= {files})"):
            assert "100%" in snakemake(run, "download", "--config", "data=new")
    assert (run / "new/file.bin").read_bytes() == b"official"


def test_a_model_saved_by_other_code_is_refused(run, monkeypatch):
    monkeypatch.chdir(run)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    with (
        edited(run / "results/imdb/models/nbsvm.json", '"code": "', '"code": "old'),
        pytest.raises(InputError, match="other code"),
    ):
        predict("results", "imdb", "ensemble", SAMPLE_STORIES, text=None)


@pytest.mark.parametrize("kept", ["*", "*.j2", "macros.html.j2", "*.yaml", "*.css"])
def test_templates_copied_from_the_first_release_still_render(run, tmp_path, monkeypatch, kept):
    released = subprocess.run(["git", "archive", FIRST_RELEASE, "templates"], cwd=ROOT, capture_output=True)
    if released.returncode:
        pytest.skip("this copy has no history")
    with tarfile.open(fileobj=io.BytesIO(released.stdout)) as archive:
        archive.extractall(tmp_path, [m for m in archive if fnmatch(Path(m.name).name, kept)], filter="data")
    monkeypatch.chdir(run)
    config = {"results": str(tmp_path / "results"), "report": {"templates": str(tmp_path / "templates")}}
    for name in ("config", "quick"):
        update_config(config, yaml.safe_load((ROOT / f"config/{name}.yaml").read_bytes()))
    shutil.copytree(
        run / "results", tmp_path / "results", ignore=shutil.ignore_patterns("report", "*.joblib")
    )
    html.main(**json.loads(Plan(load_config(config)).html("el").arguments)["arguments"])
    ours, theirs = (
        set(re.findall(r'<h[23] id="(.+?)"', (folder / "results/report/report.el.html").read_text("utf-8")))
        for folder in (run, tmp_path)
    )
    assert theirs == ours and len(ours) > 20


def test_in_a_browser(run):
    if not (
        program := next(
            filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
        )
    ):
        pytest.skip("no browser is installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=program).new_page(offline=True), []
        page.on("console", lambda message: errors.append(message.text))
        for lang, width in (("en", 1280), ("el", 1280), ("en", 360), ("el", 360)):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto((run / f"results/report/report.{lang}.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert not errors


def test_a_failed_build_leaves_no_report_and_a_second_gives_the_same_bytes(run):
    page, pdf = (run / f"results/report/report.el.{kind}" for kind in ("html", "pdf"))
    before = page.read_bytes(), pdf.read_bytes()
    with edited(run / "templates/sections/reading.html.j2", "<p>", "<p>{{ no_such_value }}"):
        output = snakemake(run, "results/report/report.el.pdf", succeeds=False)
    assert "'no_such_value' is undefined\n(from results/report/logs/html.el.log)" in output
    assert not page.exists() and not list(page.parent.glob("*.part"))
    snakemake(run, "results/report/report.el.pdf", "results/story_cloze/figures/el", "--force")
    assert (page.read_bytes(), pdf.read_bytes()) == before


def test_a_pair_of_story_models_gets_its_finding(run):
    page = (run / "results/report/report.en.html").read_text("utf-8")
    section = re.search(r'id="story_cloze-comparison".*?<figure', page, re.DOTALL)[0]
    assert all(name in section.rpartition("<p>")[2] for name in ("Linear plus kernels", "Ending only"))
