import sys

import pytest
from runs import planned

from ekthesi import ROOT
from ekthesi.workflow.planning import code


def ours(names):
    return {str(path.relative_to(ROOT)) for path in code.code_files(names)}


def test_every_form_of_import_is_followed(tmp_path, monkeypatch):
    files = {
        "mine/__init__.py": "from . import at_start",
        "mine/model.py": "from .near import x\nimport one, two as t\nfrom mine import (\n a,\n b,\n)\n"
        "import numpy\nif TYPE_CHECKING:\n import unused\ndef f():\n try:\n  from .deep.er import y\n except E: 0",
        "mine/deep/er.py": "from ..up import z\nfrom models.stories import Stories",
        **{f"{name}.py": "" for name in ("one", "two", "unused", "mine/at_start", "mine/near", "mine/up")},
        **{f"mine/{name}.py": "" for name in ("a", "b", "c")},
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    monkeypatch.chdir(tmp_path)
    found = code.code_files(["mine.model.Model"])
    own = {str(path.relative_to(tmp_path)) for path in found if path.is_relative_to(tmp_path)}
    assert own == set(files) - {"unused.py", "mine/c.py"} and ROOT / "models/stories.py" in found
    assert not [path for path in found if path.is_relative_to(sys.prefix)]


@pytest.mark.parametrize("package", ["models", "report"])
def test_models_and_report_import_nothing_else_of_ours(package):
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / package).rglob("*.py"))
    files = ours(".".join(["ekthesi", *path.parts]) for path in paths)
    assert {name.partition("/")[0] for name in files} == {package, "ekthesi"}


def test_the_report_jobs_load_no_model():
    files = ours(f"ekthesi.workflow.scripts.{name}" for name in ("figures", "html", "pdf"))
    assert {name.partition("/")[0] for name in files} == {"report", "workflow", "ekthesi"}


@pytest.mark.parametrize("script", ["dataset", "features", "embed", "train"])
def test_no_model_depends_on_the_report_or_the_evaluation(script):
    files = ours([f"ekthesi.workflow.scripts.{script}", "ekthesi.workflow.tasks.classification.reading"])
    assert not [name for name in files if name.startswith(("report/", "workflow/evaluation/"))]


def test_a_job_is_the_same_from_any_folder(tmp_path, monkeypatch):
    def made_from(results, file):
        jobs = planned(
            {
                "results": results,
                "only": ["a"],
                "studies": {"a": {"source": {"file": file}, "models": models}},
            }
        )
        return [job.made_from for job in (jobs.dataset("a"), jobs.train("a", "nb"), jobs.html("el"))]

    models = {"nb": {"estimator": "models.naive_bayes.NaiveBayesClassifier"}}
    (tmp_path / "sub").mkdir()
    (tmp_path / "data.csv").write_text("one")
    monkeypatch.chdir(tmp_path)
    here = made_from("out", "data.csv")
    monkeypatch.chdir(tmp_path / "sub")
    assert made_from(str(tmp_path / "out"), "../data.csv") == here
    (tmp_path / "data.csv").write_text("two")
    assert made_from("../out", "../data.csv")[0]["data"] != here[0]["data"]
