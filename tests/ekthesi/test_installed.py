"""The wheel, installed outside the checkout, on a user's own file."""

import io
import os
import re
import signal
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile

import pandas as pd
import pytest
from hatchling.builders.wheel import WheelBuilder
from pypdf import PdfReader
from samples import csv_text, greek_rows

from ekthesi.workflow.data.sources import SAMPLE_STORIES
from ekthesi.workflow.paths import ROOT

FILE = "κριτικές {1} $(touch x) 'α'.csv"
LABEL, MARKUP = "=$<b>θετική$", '=SUM(1) <iframe src="own.png"> {{ 7 * 7 }}'
ROWS = [(text, LABEL if label == "θετική" else label) for text, label in greek_rows()]
# The last rows say one thing and are labelled another, so that the report quotes some as mistakes.
ROWS = [(f"{MARKUP} {text}", label) for text, label in ROWS]
ROWS += [(f"{MARKUP} κακός απαίσιο αργή {i}", "ουδέτερη") for i in range(12)]
FEW = ["--config", "without=bigru,sklearn_bernoulli_nb,sklearn_logistic_regression,sklearn_sgd"]


class User:
    """Someone with the wheel in an environment of their own. Only its dependencies are borrowed from ours."""

    def __init__(self, base):
        self.folder, self.home, environment = (
            base / name for name in ("η εργασία μου", "home", "το περιβάλλον")
        )
        self.folder.mkdir()
        self.home.mkdir()
        venv.create(environment, symlinks=True)
        (self.packages,) = environment.glob("lib/*/site-packages")
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(base), versions=["standard"])
        zipfile.ZipFile(wheel).extractall(self.packages)
        self.installed = sorted(path.name for path in self.packages.iterdir())
        (self.packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
        self.command = [environment / "bin/python", "-P", "-c", "from ekthesi.cli import main; main()"]
        self.environment = {"PATH": os.defpath, "HOME": str(self.home), "LANG": "C.UTF-8"}

    def start(self, *arguments):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen([*self.command, *arguments], cwd=self.folder, env=self.environment, **output)

    def __call__(self, *arguments, succeeds=True):
        process = self.start(*arguments)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds and "Traceback" not in output, output[-6000:]
        return output


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("user"))
    (user.folder / FILE).write_bytes(csv_text(ROWS, ("Σχόλιο", "Κρίση"), delimiter=";").encode("cp1253"))
    (user.folder / "report.py").write_text("raise SystemExit('a file of the user, not our package')")
    return user


@pytest.fixture(scope="module")
def results(user):
    """The report, from a run that was killed once a model had finished, and then repeated."""
    process, lines, finished = user.start("run", "--data", FILE, *FEW), [], set()
    for line in process.stdout:
        lines.append(line)
        finished |= set(re.findall(r"Finished jobid: (\d+) \(Rule: train\)", line))
        if finished:
            time.sleep(0.7)
            process.send_signal(signal.SIGKILL)
            break
    first = "".join(lines) + process.communicate()[0]
    assert finished, first
    assert list((user.folder / ".snakemake/locks").iterdir()) and not list(
        user.folder.glob("results/report/report.*")
    )
    done = re.search(rf"Job {finished.pop()}: (.*)", first)[1]
    second = user("run", "--data", FILE, *FEW)
    assert done not in second and "reading the data" not in second
    return user.folder / "results"


def test_the_wheel_adds_one_name_and_answers_without_its_libraries(user):
    assert [name.partition("-")[0] for name in user.installed] == ["ekthesi", "ekthesi"]
    code = f"import sys; sys.path.append({str(user.packages)!r}); from ekthesi.cli import main; main()"
    for option, answer in (("--version", r"ekthesi \d"), ("--help", "predict")):
        assert re.search(
            answer, subprocess.check_output([sys.executable, "-I", "-S", "-c", code, option], text=True)
        )


def test_models_learn_from_300_short_messages(results):
    test = pd.read_csv(results / "custom/metrics.csv").query("split == 'test'")
    assert len(test) == 3 and (test["f1"] > 0.8).all()


def test_it_writes_only_under_the_current_folder(user, results):
    assert not list(user.home.iterdir())
    assert {path.name for path in user.folder.iterdir()} == {FILE, "report.py", "results", ".snakemake"}


def test_the_users_text_stays_text(results):
    page = (results / "report/report.el.html").read_text("utf-8")
    assert "<b>θετική" not in page and "=$&lt;b&gt;θετική$" in page
    assert "&lt;iframe src=" in page and "<iframe" not in page and "{{ 7 * 7 }}" in page
    assert LABEL in "".join(
        page.extract_text() for page in PdfReader(results / "report/report.en.pdf").pages[:3]
    )
    for path in [*results.glob("custom/tables/*.csv"), *results.glob("custom/predictions/*.csv")]:
        assert not re.search(r'(^|,)"?=', path.read_text("utf-8-sig"), re.MULTILINE), path


@pytest.mark.parametrize("model", ["logistic_regression", "nbsvm"])
def test_predict_agrees_with_the_report(user, results, model):
    found = pd.read_csv(io.StringIO(user("predict", "custom", model, FILE)), index_col="id")
    expected = pd.read_csv(results / f"custom/predictions/{model}.csv", index_col="id").query(
        "split != 'dev'"
    )
    pd.testing.assert_frame_equal(found.loc[expected.index], expected[found.columns], atol=1e-6)


def test_a_killed_run_ends_with_the_predictions_of_a_clean_one(user, results):
    target = "άλλος φάκελος/custom/predictions/logistic_regression.csv"
    user("run", target, "--data", FILE, "--out", "άλλος φάκελος")
    assert (user.folder / target).read_bytes() == (results / target.partition("/")[2]).read_bytes()


def test_faults_get_a_short_message(user, results):
    (user.folder / "other.csv").write_text(csv_text(greek_rows(seed=1)), "utf-8")
    before = (results / "custom/dataset.parquet").read_bytes()
    assert "--replace" in user("run", "--data", "other.csv", succeeds=False)
    assert (results / "custom/dataset.parquet").read_bytes() == before
    message = user("run", "--data", "other.csv", "--label", "mood", succeeds=False)
    assert message.count("\n") == 1 and "'text', 'label'" in message
    assert "custom nbsvm" in user("predict", "custom", "bert", FILE, succeeds=False)


def test_the_wheel_holds_the_configs_and_the_embedded_data(user):
    user("run", "quick/story_cloze/dataset.parquet", "--configfile", "config/quick.yaml", "--out", "quick")
    assert len(pd.read_parquet(user.folder / "quick/story_cloze/dataset.parquet")) == 60 + 48 + 60


def test_stories_become_a_choice_study_without_an_encoder(user):
    planned = user("run", "--data", str(SAMPLE_STORIES), "--out", "stories", "-n")
    assert set(re.findall(r"custom: training (\w+)", planned)) == {"linear", "ending_only", "linear_plus"}


def test_a_study_in_a_config_file_with_its_own_templates(user):
    """These files are as users store them, so they must keep working in every release."""
    stories = pd.read_csv(SAMPLE_STORIES)
    stories[:60].to_excel(user.folder / "train.xlsx", index=False)
    stories[60:80].drop(columns="AnswerRightEnding").to_csv(user.folder / "blind.csv", index=False)
    (user.folder / "mine/sections").mkdir(parents=True)
    (user.folder / "mine/sections/reading.html.j2").write_text("<p>{{ t('mine') }}</p>")
    (user.folder / "mine/el").mkdir()
    (user.folder / "mine/el/prose.yaml").write_text("mine: Δική μου ενότητα", "utf-8")
    (user.folder / "study.yaml").write_text(
        """
        only: [tales]
        results: blind
        report: {title: {en: Tales, el: Παραμύθια}, authors: [Ομάδα 3], templates: mine}
        studies:
          tales:
            task: choice
            source: {file: train.xlsx, test_file: blind.csv}
            class_names: {1: {en: first, el: πρώτο τέλος}}
            submission: {id: Id, answer: Prediction}
            curve_points: 2
            models: {linear: {estimator: models.story_linear.StoryLinear}}
        """,
        "utf-8",
    )
    user(
        "run",
        "blind/report/report.el.html",
        "blind/tales/submissions/linear.csv",
        "--configfile",
        "study.yaml",
    )
    page = (user.folder / "blind/report/report.el.html").read_text("utf-8")
    assert all(
        text in page
        for text in ("<h1>Παραμύθια", "Ομάδα 3", "Δική μου ενότητα", "πρώτο τέλος", "δεν έχουν απαντήσεις")
    )
    assert set(pd.read_csv(user.folder / "blind/tales/metrics.csv")["split"]) == {"train", "dev"}
    submission = pd.read_csv(user.folder / "blind/tales/submissions/linear.csv")
    assert list(submission) == ["Id", "Prediction"] and len(submission) == 20
