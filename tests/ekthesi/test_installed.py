"""The wheel, installed outside the checkout, on a user's own file."""

import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pandas as pd
import pytest
from hatchling.builders.wheel import WheelBuilder
from pypdf import PdfReader
from samples import csv_text, greek_rows

from ekthesi import ROOT
from ekthesi.workflow.data.sources import SAMPLE_STORIES

FILE = "κριτικές {1} $(touch x) 'α'.csv"
LABEL, MARKUP = "=$<b>θετική$", '=SUM(1) <iframe src="own.png"> {{ 7 * 7 }}'
ROWS = [(text, LABEL if label == "θετική" else label) for text, label in greek_rows()]
# The last rows say one thing and are labelled another, so that the report quotes some as mistakes.
ROWS = [(f"{MARKUP} {text}", label) for text, label in ROWS]
ROWS += [(f"{MARKUP} {text}", "ουδέτερη") for text, _ in greek_rows(12, seed=2, shares=(0, 1, 0))]
OFFLINE = "bigru,sklearn_bernoulli_nb,sklearn_logistic_regression,sklearn_sgd"
FEW = ["--config", f"without={OFFLINE}"]
ONE = f"without={OFFLINE},encoder,char_ngrams,nbsvm,logistic_regression"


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
        self.environment = {
            "PATH": os.defpath,
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "HF_HUB_OFFLINE": "1",
        }

    def python(self, code):
        done = subprocess.run(
            [*self.command[:1], "-c", code],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert not done.returncode, done.stderr[-6000:]
        return done.stdout

    def start(self, *arguments, cwd=None):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(
            [*self.command, *arguments], cwd=cwd or self.folder, env=self.environment, **output
        )

    def __call__(self, *arguments, succeeds=True, cwd=None):
        process = self.start(*arguments, cwd=cwd)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds and "Traceback" not in output, output[-6000:]
        return output


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("user"))
    (user.folder / FILE).write_bytes(csv_text(ROWS, ("Σχόλιο", "Κρίση"), delimiter=";").encode("cp1253"))
    (user.folder / "report.py").write_text("raise SystemExit('a file of the user, not our package')")
    (user.folder / "models").mkdir()
    (user.folder / "models/__init__.py").write_text("MINE = True")
    return user


@pytest.fixture(scope="module")
def results(user):
    """The report, from a run that was killed once a model had finished, and then repeated."""
    process, lines = user.start("run", "--data", FILE, *FEW), []
    for line in process.stdout:
        lines.append(line)
        if done := re.search(r"\] (custom: training \w+)", line):
            process.send_signal(signal.SIGKILL)
            break
    first = "".join(lines) + process.communicate()[0]
    assert done and not list(user.folder.glob("results/report/report.*")), first
    user.output = user("run", "--data", FILE, *FEW)
    assert f"{done[1]} " not in user.output and "reading the data" not in user.output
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
    assert len(test) == 5 and (test["f1"] > 0.8).all()


def test_it_writes_only_under_the_current_folder_and_in_the_users_cache(user, results):
    assert {path.name for path in user.home.iterdir()} <= {".cache"}
    assert {path.name for path in user.folder.iterdir()} == {
        FILE,
        "report.py",
        "models",
        "results",
        ".snakemake",
    }


def test_an_encoder_that_cannot_be_fetched_is_left_out_in_so_many_words(user, results):
    assert re.search("made without encoder: .*could not be fetched", user.output)
    assert "include=encoder" in PdfReader(results / "report/report.en.pdf").pages[0].extract_text()


def test_the_report_holds_no_row_until_it_may_quote_and_then_text_stays_text(user, results):
    page = (results / "report/report.el.html").read_text("utf-8")
    assert "<b>θετική" not in page and "=$&lt;b&gt;θετική$" in page and "iframe src" not in page
    assert LABEL in "".join(page.extract_text() for page in PdfReader(results / "report/report.en.pdf").pages)
    assert not [
        path for path in results.glob("custom/tables/*.csv") if "iframe src" in path.read_text("utf-8")
    ]
    user("run", "results/report/report.el.html", "--data", FILE, *FEW, "report={quote: true}")
    page = (results / "report/report.el.html").read_text("utf-8")
    assert "&lt;iframe src=" in page and "<iframe" not in page and "{{ 7 * 7 }}" in page
    for path in results.glob("custom/**/*.csv"):
        assert not re.search(r'(^|,)"?=', path.read_text("utf-8-sig"), re.MULTILINE), path


def test_the_best_model_is_taken_away(user, results, tmp_path):
    user("export", "custom", "best", str(tmp_path / "best.ekthesi"))
    user("predict", "best.ekthesi", str(user.folder / FILE), "--to", "labelled.csv", cwd=tmp_path)
    best = json.loads((results / "custom/best.json").read_bytes())["model"]
    expected = pd.read_csv(results / f"custom/predictions/{best}.csv").query("split == 'test'")
    found = pd.read_csv(tmp_path / "labelled.csv", sep=";")
    assert list(found)[:3] == ["Σχόλιο", "Κρίση", "prediction"] and len(found) == len(ROWS)
    assert found["prediction"][expected["id"] - 1].tolist() == expected["prediction"].tolist()
    shown = user.python(
        f"import sys, ekthesi, models; print(ekthesi.load({str(tmp_path / 'best.ekthesi')!r}).predict(['απαίσιο']), "
        "models.MINE, 'tensorflow' in sys.modules); import ekthesi.models.naive_bayes"
    )
    assert shown == "['αρνητική'] True False\n"


@pytest.mark.parametrize("model", ["nbsvm"])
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
    assert message.count("\n") <= 3 and "'text', 'label'" in message.splitlines()[-1]
    assert "custom nbsvm" in user("predict", "custom", "bert", FILE, succeeds=False)


def test_results_follow_their_data_from_any_folder_and_spare_the_users_files(user, tmp_path):
    def run(file, out, *options, cwd=tmp_path, **expect):
        target = os.path.normpath(f"{out}/custom/metrics.csv")
        return user("run", target, "--data", file, "--out", out, *options, cwd=cwd, **expect)

    def classes():
        return json.loads((tmp_path / "custom/dataset.json").read_bytes())["classes"]

    for folder in ("custom/tables", "sub"):
        (tmp_path / folder).mkdir(parents=True)
    mine = [tmp_path / "custom/tables/mine.csv", tmp_path / "custom/metrics.csv"]
    for file in mine:
        file.write_text("mine")
    rows = [(text, label, "ab"[len(text) % 2]) for text, label in greek_rows(90)]
    (tmp_path / "data.csv").write_text(csv_text(rows, ("text", "label", "other")), "utf-8")
    assert "metrics.csv was not made by ekthesi" in run("data.csv", ".", "--config", ONE, succeeds=False)
    mine.pop().unlink()
    run("data.csv", ".", "--config", ONE)
    assert mine[0].read_text() == "mine" and len(classes()) == 3

    (tmp_path / "report/report.en.html").touch()
    assert "--replace" in run("data.csv", ".", "--label", "other", "--config", ONE, succeeds=False)
    before = (tmp_path / "data.csv").stat()
    (tmp_path / "data.csv").write_text(csv_text(rows, ("text", "other", "label")), "utf-8")
    os.utime(tmp_path / "data.csv", ns=(before.st_atime_ns, before.st_mtime_ns))
    target = str(tmp_path / "custom/dataset.parquet")
    user(
        "run", target, "--data", "../data.csv", "--out", str(tmp_path), "--config", ONE, cwd=tmp_path / "sub"
    )
    assert classes() == ["a", "b"]
    assert "earlier data" in user(
        "predict", "custom", "naive_bayes", "data.csv", "--out", ".", cwd=tmp_path, succeeds=False
    )
    assert "training naive_bayes" in run("data.csv", ".", "-n", "--config", ONE)


def test_every_change_is_noticed_and_not_only_the_first(user, tmp_path):
    for count in (60, 70, 80):
        (tmp_path / "data.csv").write_text(csv_text(greek_rows(count)), "utf-8")
        user("run", "results/custom/dataset.parquet", "--data", "data.csv", "--config", ONE, cwd=tmp_path)
        assert len(pd.read_parquet(tmp_path / "results/custom/dataset.parquet")) == count


def test_python_runs_a_dataframe_of_texts_with_several_labels(user):
    rows = [
        (f"{first} {second}", sorted({a, b}))
        for (first, a), (second, b) in zip(greek_rows(), greek_rows(seed=1), strict=True)
    ]
    shown = user.python(
        f"import ekthesi, pandas as pd; table = pd.DataFrame({rows!r}, columns=['text', 'tags'])\n"
        "tiny = {'models': {'encoder': {'params': {'checkpoint': 'tiny-random'}}}, 'curve_points': 2}\n"
        "config = {'report': {'languages': ['el']}, 'studies': {'custom': tiny}}\n"
        "found = ekthesi.run(table, out='tags', config=config)\n"
        "print(found.best, found.metrics.query('split == \"test\" and model == @found.best').f1.item())\n"
        "print(*(page.name for page in found.reports if page.exists()))\n"
        "try: ekthesi.run(table, out='tags', label='mood')\n"
        "except ekthesi.InputError as error: print(error)"
    ).splitlines()
    assert float(shown[0].split()[1]) > 0.9 and shown[1] == "report.el.html report.el.pdf"
    assert "no column 'mood'" in shown[2]
    (user.folder / "tags/new.csv").write_text(
        "text\nτέλειο εξαιρετικό προϊόν και απαίσιο χαλασμένο\n", "utf-8"
    )
    answer = user("predict", "custom", "best", "tags/new.csv", "--out", "tags").splitlines()[1]
    assert answer.split(",")[1] == "αρνητική|θετική"


def test_a_new_kind_of_model_and_a_third_language_are_files_of_the_user(user, results):
    """The files are those that the manual shows."""
    manual = (ROOT / "docs/extending.md").read_text("utf-8")
    for name, content in re.findall(r"`([\w./-]+)`:\n\n```\w+\n(.*?)```", manual, re.DOTALL):
        (user.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (user.folder / name).write_text(content, "utf-8")
    shutil.copytree(ROOT / "templates/en", user.folder / "mine/fr", dirs_exist_ok=True)
    for path in (user.folder / "mine/fr").iterdir():
        path.write_text(path.read_text("utf-8").replace("Abstract", "Résumé"), "utf-8")
    with (user.folder / "mine/fr/prose.yaml").open("a", encoding="utf-8") as prose:
        prose.write((user.folder / "mine/en/prose.yaml").read_text("utf-8"))
    pages = [f"kinds/report/report.{lang}.html" for lang in ("en", "fr")]
    user("run", *pages, "--data", FILE, "--out", "kinds", "--configfile", "mine.yaml", "--config", ONE)
    english, french = ((user.folder / page).read_text("utf-8") for page in pages)
    assert "Each of the 3 classes is the mean of its texts" in english
    assert "Character n-grams under ridge regression." in english
    assert "Résumé" in french and re.search(r"\d,\d", french) and 'href="report.fr.html' in english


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
    (user.folder / "own/sections").mkdir(parents=True)
    (user.folder / "own/sections/reading.html.j2").write_text("<p>{{ t('mine') }}</p>")
    (user.folder / "own/el").mkdir()
    (user.folder / "own/el/prose.yaml").write_text("mine: Δική μου ενότητα", "utf-8")
    (user.folder / "study.yaml").write_text(
        """
        only: [tales]
        results: blind
        report: {title: {en: Tales, el: Παραμύθια}, authors: [Ομάδα 3], templates: own}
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
