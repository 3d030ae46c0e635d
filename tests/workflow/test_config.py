import builtins
import re
import socket

import pytest
import yaml
from snakemake.utils import update_config

from ekthesi.workflow.config.loading import load_config
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.paths import ROOT
from ekthesi.workflow.planning import preflight
from ekthesi.workflow.planning.code import code_files
from ekthesi.workflow.planning.lock import claim_folder
from ekthesi.workflow.planning.plan import Plan
from ekthesi.workflow.scripts import pdf


def load(text="{}", *files):
    config = {}
    for name in ("config.yaml", "published.yaml", *files):
        update_config(config, yaml.safe_load((ROOT / "config" / name).read_bytes()))
    update_config(config, yaml.safe_load(text))
    return load_config(config)


def check(config):
    jobs = [("train", {"study": s, "model": m}) for s, study in config.studies.items() for m in study.models]
    jobs += [("experiment", {"study": study, "name": "features"}) for study in config.studies]
    preflight.check_jobs(Plan(config), jobs, dry=True)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def imdb(text):
    return f"studies: {{imdb: {{{text}}}}}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead: 1", "unknown key 'sead'; allowed: seed, data"),
        ("seed: many", "seed: Input should be a valid integer"),
        (imdb("task: regression"), "studies.imdb.task: Input should be 'classification' or 'choice'"),
        (imdb("features: {selected: 0}"), "features.selected: Input should be greater than or equal to 1"),
        (imdb("comparisons: [[bigru, bert]]"), "unknown name 'bert'; allowed: naive_bayes"),
        (imdb("comparisons: [[bigru, bigru]]"), "paired with itself"),
        (imdb("models: {bigru: {refit: true}}"), "needs no dev data"),
        (imdb("models: {bigru: {params: {unit: 3}}}"), "unknown parameter 'unit' of BiGRU_RNN; allowed:"),
        (imdb("models: {sklearn_sgd: {params: {loss: best}}}"), "sklearn_sgd: The 'loss' parameter"),
        (imdb("models: {mine: {estimator: sklearn.svm.Nothing}}"), "cannot import the estimator"),
        (
            "without: bigru\n"
            + imdb("models: {both: {estimator: models.ensemble.Ensemble, members: [bigru, nbsvm]}}"),
            "without=bigru,both",
        ),
        ("without: bigrew", "unknown name 'bigrew'"),
        ("without: [imdb, story_cloze]", "no study is left"),
        ("report: {templates: nowhere}", "nowhere does not exist"),
    ],
)
def test_a_wrong_key_or_value_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        check(load(text))


def test_the_full_config_is_valid_and_parts_can_be_left_out():
    config = load("{without: 'bigru,linear', studies: {imdb: {models: {sklearn_sgd: null}}}}", "full.yaml")
    check(config)
    assert not {"bigru", "sklearn_sgd"} & set(config.studies["imdb"].models)
    assert len(config.studies["imdb"].comparisons) == 2 and config.studies["story_cloze"].experiments is None


def test_values_from_the_command_line_get_their_types():
    config = load(imdb("models: {sklearn_sgd: {params: {alpha: 1e-3, max_iter: '7', average: 'true'}}}"))
    assert config.studies["imdb"].models["sklearn_sgd"].params == {
        "loss": "log_loss",
        "alpha": 0.001,
        "max_iter": 7,
        "average": True,
    }


def test_own_data_gets_the_default_models_and_no_encoder():
    studies = load("studies: {a: {source: {file: a.csv}}, b: {task: choice, source: {file: b.csv}}}").studies
    assert list(studies["a"].models) == list(studies["imdb"].models)
    assert studies["a"].models["naive_bayes"].features.skip_frequent == "auto"
    assert list(studies["b"].models) == ["linear", "ending_only", "linear_plus"]


def test_a_checkpoint_that_cannot_be_used_says_how_to_leave_it_out(tmp_path):
    config = load(
        f"studies: {{story_cloze: {{models: {{bert_base_uncased: {{params: {{checkpoint: '{tmp_path}'}}}}}}}}}}"
    )
    with pytest.raises(InputError, match="without=bert_base_uncased"):
        preflight.check_jobs(
            Plan(config), [("train_neural", {"study": "story_cloze", "model": "bert_base_uncased"})]
        )


@pytest.mark.parametrize(
    ("system", "line"), [("Linux", "apt-get install libpango"), ("Darwin", "brew"), ("Windows", "wsl")]
)
def test_missing_pango_gives_the_install_line(monkeypatch, system, line):
    real = builtins.__import__

    def without_pango(name, *arguments):
        if name == "weasyprint":
            raise OSError("cannot load library")
        return real(name, *arguments)

    plan = Plan(load())
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr(builtins, "__import__", without_pango)
    with pytest.raises(InputError, match=line):
        preflight.check_jobs(plan, [("dataset", {"study": "imdb"}), ("pdf", {"lang": "en"})])
    with pytest.raises(InputError, match=line):
        pdf.main("results", "en")


def test_a_lock_is_cleared_only_when_its_owner_is_gone(tmp_path):
    lock = tmp_path / ".snakemake" / "locks" / "0.output.lock"
    owner = claim_folder()
    lock.parent.mkdir()
    lock.touch()
    with pytest.raises(InputError, match="Another run"):
        claim_folder()
    owner.release()
    (tmp_path / ".snakemake" / "ekthesi.host").write_text("another-node")
    with pytest.raises(InputError, match=r"on another-node.*--unlock"):
        claim_folder().release()
    assert lock.exists()
    (tmp_path / ".snakemake" / "ekthesi.host").write_text(socket.gethostname())
    claim_folder()
    assert not lock.exists()


@pytest.mark.parametrize("package", ["models", "report"])
def test_models_and_report_import_nothing_else_of_ours(package):
    modules = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts) for path in (ROOT / package).rglob("*.py")
    ]
    assert {path.relative_to(ROOT).parts[0] for path in code_files(modules)} == {package}


def test_the_report_jobs_load_no_model():
    files = code_files(f"ekthesi.workflow.scripts.{name}" for name in ("figures", "html", "pdf"))
    assert {path.relative_to(ROOT).parts[0] for path in files} == {"report", "workflow"}
