import builtins
import os
import re
import socket
from pathlib import Path

import pytest
from runs import planned
from samples import csv_text, greek_rows

from ekthesi.models.frozen_encoder import FrozenEncoder
from ekthesi.models.pretrained.checkpoint import CheckpointError
from ekthesi.workflow.config.layers import layered
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import own_files
from ekthesi.workflow.paths import ReportPaths, State, StudyPaths
from ekthesi.workflow.planning import own_data, ownership, preflight
from ekthesi.workflow.planning.launch import settings_for
from ekthesi.workflow.planning.lock import Lock
from ekthesi.workflow.scripts import pdf

OLD = [
    "naive_bayes",
    "sklearn_bernoulli_nb",
    "logistic_regression",
    "sklearn_logistic_regression",
    "sklearn_sgd",
]
DEFAULTS = [*OLD, "bigru", "nbsvm", "char_ngrams", "encoder", "ensemble"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(csv_text(greek_rows(60)), "utf-8")


def imdb(text):
    return f"studies: {{imdb: {{{text}}}}}"


def with_data(models=None, fetch=False, **config):
    settings = settings_for("a.csv", {}, False, None, False) | config
    settings["studies"]["custom"] |= {"models": models} if models else {}
    return planned(settings, fetch=fetch).plan


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead: 1", "unknown key 'sead'; allowed: seed, data"),
        ("seed: many", "seed: Input should be a valid integer"),
        (
            imdb("task: regression"),
            "studies.imdb.task: Input should be 'choice', 'classification' or 'multilabel'",
        ),
        (imdb("features: {selected: 0}"), "features.selected: Input should be greater than or equal to 1"),
        (imdb("comparisons: [[bigru, bert]]"), "unknown name 'bert'; allowed: naive_bayes"),
        (imdb("comparisons: [[bigru, bigru]]"), "paired with itself"),
        (imdb("models: {bigru: {refit: true}}"), "needs no dev data"),
        (imdb("models: {nbsvm: {vectors: true}}"), "'vectors' is not a setting of models.nbsvm.NBSVM"),
        (
            imdb("models: {sklearn_sgd: {input: stories}}"),
            "it reads stories; a classification study offers words",
        ),
        (imdb("models: {bigru: {params: {unit: 3}}}"), "unknown parameter 'unit' of BiGRU_RNN; allowed:"),
        (
            imdb("models: {bigru: {params: {units: 0}}}"),
            "The 'units' parameter of BiGRU_RNN should be greater",
        ),
        (imdb("models: {sklearn_sgd: {params: {loss: best}}}"), "sklearn_sgd: The 'loss' parameter"),
        (imdb("models: {sklearn_sgd: {grid: {alpha: [1, -1]}}}"), "sklearn_sgd: The 'alpha' parameter"),
        (imdb("models: {mine: {estimator: sklearn.svm.Nothing}}"), "cannot import the estimator"),
        (
            "without: bigru\n"
            + imdb("models: {both: {estimator: models.ensemble.Ensemble, members: [bigru, nbsvm]}}"),
            "without=bigru,both",
        ),
        ("without: bigrew", "unknown name 'bigrew'"),
        ("without: [imdb, story_cloze]", "no study is left"),
        ("report: {templates: nowhere}", "nowhere does not exist"),
        ("report: {languages: [fr]}", "no templates for 'fr'; there are el, en"),
    ],
)
def test_a_wrong_key_or_value_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        planned(text)


def test_the_full_config_is_valid_and_parts_can_be_left_out():
    config = planned(
        "{without: 'bigru,linear', studies: {imdb: {models: {sklearn_sgd: null}}}}", "full.yaml"
    ).config
    assert not {"bigru", "sklearn_sgd"} & set(config.studies["imdb"].models)
    assert len(config.studies["imdb"].comparisons) == 2 and config.studies["story_cloze"].experiments is None


def test_plain_values_get_their_types_and_quoted_ones_stay_texts(tmp_path):
    entry = (
        """{a: {rate: 1e-4, count: 7, sure: true, gone: null, revision: "12e3456", word: 'true', n: "7"}}"""
    )
    (tmp_path / "mine.yaml").write_text(f"studies: {entry}")
    expected = {
        "rate": 1e-4,
        "count": 7,
        "sure": True,
        "gone": None,
        "revision": "12e3456",
        "word": "true",
        "n": "7",
    }
    assert layered([tmp_path / "mine.yaml"], [], {})["studies"]["a"] == expected
    assert layered([], [f"studies={entry}"], {"studies": {}})["studies"]["a"] == expected


@pytest.mark.parametrize("change", ["params: {C: 5}", "estimator: sklearn.svm.LinearSVC"])
def test_a_default_search_does_not_overrule_the_user(change):
    name = "sklearn_logistic_regression"
    assert "C" in planned().spec("imdb", name)["grid"]
    assert "C" not in planned(imdb(f"models: {{{name}: {{{change}}}}}")).spec("imdb", name)["grid"]


def test_a_new_study_gets_the_default_models_unless_it_lists_its_own():
    mine = "{m: {estimator: sklearn.svm.LinearSVC}}"
    studies = planned(
        "studies: {a: {source: {file: a.csv}}, b: {task: choice, source: {file: a.csv}}, "
        f"c: {{source: {{file: a.csv}}, models: {mine}}}, d: {{source: {{file: a.csv}}, models: {mine}, "
        "default_models: true}}"
    ).config.studies
    assert [list(studies[name].models) for name in "abcd"] == [
        DEFAULTS,
        ["linear", "ending_only", "linear_plus"],
        ["m"],
        [*DEFAULTS, "m"],
    ]


def test_with_data_a_configs_models_are_added_and_the_ensemble_makes_do():
    added = {name: {"estimator": "sklearn.svm.LinearSVC"} for name in "xy"}
    assert list(with_data(added).config.studies["custom"].models) == [*DEFAULTS, "x", "y"]
    members = with_data().model("custom", "ensemble").members
    assert with_data(without="encoder").model("custom", "ensemble").members == [
        m for m in members if m != "encoder"
    ]
    assert "ensemble" not in with_data(without=members[1:]).config.studies["custom"].models


def test_only_a_default_encoder_is_left_out_and_the_reason_is_given(monkeypatch):
    monkeypatch.setattr(FrozenEncoder, "seconds_to_embed", lambda self, texts: 20.0 * len(texts))
    plan = with_data(fetch=True)
    (left,) = plan.left_out["custom"]
    assert "about 20 minutes" in own_data.explain(left) and "include=encoder" in own_data.explain(left)
    assert "encoder" not in [*plan.config.studies["custom"].models, *plan.model("custom", "ensemble").members]
    for asked in (
        with_data(fetch=True, include="encoder"),
        with_data({"encoder": {"params": {"checkpoint": "x"}}}, True),
    ):
        assert "encoder" in asked.config.studies["custom"].models and not asked.left_out["custom"]

    def offline(self, texts):
        raise CheckpointError("the hub is silent")

    monkeypatch.setattr(FrozenEncoder, "seconds_to_embed", offline)
    assert "the hub is silent" in own_data.explain(*with_data(fetch=True).left_out["custom"])


def test_only_public_data_is_quoted_unasked():
    own = "studies: {a: {source: {file: a.csv}}}"
    assert [planned(own).evaluate(name).arguments["quote"] for name in ("imdb", "story_cloze", "a")] == [
        1,
        1,
        0,
    ]
    assert planned(f"{own}\nreport: {{quote: true}}").evaluate("a").arguments["quote"]
    assert not planned(imdb("source: {file: a.csv}")).evaluate("imdb").arguments["quote"]


def test_a_checkpoint_that_cannot_be_used_says_how_to_leave_it_out(tmp_path):
    jobs = planned(
        f"studies: {{story_cloze: {{models: {{bert_base_uncased: {{params: {{checkpoint: '{tmp_path}'}}}}}}}}}}"
    )
    with pytest.raises(InputError, match=r"no config\.json(?s:.*)without=bert_base_uncased"):
        preflight.check_jobs(jobs, [("train_neural", {"study": "story_cloze", "model": "bert_base_uncased"})])


@pytest.mark.parametrize(
    ("system", "line"),
    [("Linux", "apt-get install libpango"), ("Darwin", "DYLD_FALLBACK"), ("Windows", "wsl")],
)
def test_missing_pango_gives_the_install_line(monkeypatch, system, line):
    real = builtins.__import__

    def without_pango(name, *arguments):
        if name == "weasyprint":
            raise OSError("cannot load library")
        return real(name, *arguments)

    jobs = planned()
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr(builtins, "__import__", without_pango)
    with pytest.raises(InputError, match=line):
        preflight.check_jobs(jobs, [("dataset", {"study": "imdb"}), ("pdf", {"lang": "en"})])
    with pytest.raises(InputError, match=line):
        pdf.main("results", "en")


def test_missing_openmp_gives_the_install_line(tmp_path):
    (tmp_path / "boosted.py").write_text("raise OSError('Library not loaded: @rpath/libomp.dylib')")
    with pytest.raises(InputError, match="brew install libomp"):
        planned(imdb("models: {boosted: {estimator: boosted.Trees}}"))


def test_the_lock_belongs_to_the_results_folder(tmp_path):
    first, _ = Lock("out"), Lock("other")
    with pytest.raises(InputError, match="Another run"):
        Lock(str(tmp_path / "out"))
    first.lock.release()  # as when its process is killed
    Lock("out").release()
    State("out").host.write_text("another-node")
    with pytest.raises(InputError, match=r"on another-node.*--unlock"):
        Lock("out")
    Lock("out", force=True)
    assert State("out").host.read_text() == socket.gethostname()


def test_a_folder_loses_only_the_files_that_we_put_there(tmp_path):
    def write(*names):
        with own_files(tmp_path / "tables") as scratch:
            for name in names:
                (scratch / name).write_text("ours")
        return {path.name: path.read_text() for path in (tmp_path / "tables").glob("[!.]*")}

    write("a.csv", "b.csv")
    (tmp_path / "tables/mine.csv").write_text("mine")
    assert write("b.csv", "c.csv") == {"b.csv": "ours", "c.csv": "ours", "mine.csv": "mine"}
    with pytest.raises(InputError, match=r"mine\.csv was not made by ekthesi"):
        write("mine.csv")
    assert write() == {"mine.csv": "mine"}


def test_a_run_takes_over_an_earlier_releases_results_and_drops_its_own_stale_pages(tmp_path):
    report = ReportPaths(".")
    files = [
        Path(name) for name in ("a/dataset.json", "a/metrics.csv", "report/report.en.pdf", "b/metrics.csv")
    ]
    for file in (*files, report.subject):
        file.parent.mkdir(exist_ok=True)
        file.touch()
    ownership.claim(report, [], files[:1], [])
    ownership.claim(report, [], files[:3], [])
    with pytest.raises(InputError, match=r"b/metrics\.csv was not made by ekthesi"):
        ownership.claim(report, [], files, [])
    with pytest.raises(InputError, match="Copy it elsewhere"):
        ownership.claim(report, [], files[:2], [str(tmp_path / "a/metrics.csv")])
    Path("report/report.final.pdf").touch()
    ownership.drop_pages(report, but=[])
    assert [file.name for file in report.root.glob("report.*")] == ["report.final.pdf"]


def test_an_edited_workbook_is_kept():
    paths = StudyPaths(".", "a")
    paths.root.mkdir()
    paths.summary.touch()
    paths.review.write_text("my notes")
    ownership.keep_edited_review(paths)
    assert paths.review.exists()
    os.utime(paths.summary, (1, 1))
    ownership.keep_edited_review(paths)
    assert [file.read_text() for file in paths.root.glob("review-edited-*.xlsx")] == ["my notes"]
