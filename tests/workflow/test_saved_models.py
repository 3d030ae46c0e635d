import json
import pickle
import shutil
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from runs import trained
from samples import csv_text, greek_rows

import ekthesi
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.serving.export import export, from_results
from ekthesi.workflow.serving.predict import predict

STORED = Path(__file__).with_name("stored")
TEXTS = [text for text, _ in greek_rows(20, seed=5)]
OWN = """
from sklearn.naive_bayes import MultinomialNB


class Mine(MultinomialNB):
    pass
"""
MODELS = {
    "naive_bayes": {"estimator": "models.naive_bayes.NaiveBayesClassifier"},
    "char_ngrams": {"estimator": "models.char_ngrams.CharNgrams"},
    "encoder": {"estimator": "models.frozen_encoder.FrozenEncoder", "params": {"checkpoint": "tiny-random"}},
    "ensemble": {
        "estimator": "models.ensemble.Ensemble",
        "members": ["naive_bayes", "char_ngrams", "encoder"],
    },
    "library": {"estimator": "sklearn.linear_model.LogisticRegression"},
    "mine": {"estimator": "own_kind.Mine"},
}


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "own_kind.py").write_text(OWN)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield trained(folder, csv_text(greek_rows(400)), MODELS, evaluate=True, features={"skip_frequent": 0})
    sys.modules.pop("own_kind", None)


def exported(paths, name, folder):
    export(paths.results, "own", name, folder / name)
    return folder / name


def rewritten(file, change):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["model.json"] = json.dumps(change(json.loads(members["model.json"])))
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


@pytest.mark.parametrize("file", sorted(STORED.glob("*.ekthesi")), ids=lambda file: file.stem)
def test_models_exported_by_earlier_releases_open(file):
    """These files are as users store them. They are never made again: a new format adds a migration."""
    expected, model = read_json(file.with_suffix(".json")), ekthesi.load(file)
    assert (model.classes, model.predict(expected["texts"])) == (expected["classes"], expected["labels"])
    np.testing.assert_allclose(model.predict_proba(expected["texts"]), expected["probabilities"], atol=0.01)


def test_an_exported_ensemble_needs_no_results_folder_and_no_pickle(paths, tmp_path, monkeypatch):
    expected = from_results(paths.results, "own", "ensemble").predict_proba(TEXTS)
    file = exported(paths, "ensemble", tmp_path)
    assert {Path(name).suffix for name in zipfile.ZipFile(file).namelist()} == {
        ".json",
        ".npy",
        ".safetensors",
    }
    assert str(tmp_path.parent).encode() not in zipfile.ZipFile(file).read("model.json")
    monkeypatch.setattr(pickle, "loads", None)
    away = Path(paths.results).rename(tmp_path / "away")
    try:
        model = ekthesi.load(file)
        np.testing.assert_allclose(model.predict_proba(TEXTS), expected)
    finally:
        away.rename(paths.results)
    assert model.predict(["εξαιρετικό, τέλειο", " ΑΠΑΙΣΙΟ και χαλασμένο"]) == ["θετική", "αρνητική"]
    assert model.predict([]) == []
    for wrong in ("one string", ["a text", None]):
        with pytest.raises(TypeError):
            model.predict(wrong)


def test_a_users_class_loads_only_with_trust(paths, tmp_path):
    library, mine = (exported(paths, name, tmp_path) for name in ("library", "mine"))
    assert ekthesi.load(library).predict(TEXTS) == from_results(paths.results, "own", "library").predict(
        TEXTS
    )
    with pytest.raises(ekthesi.InputError, match=r"own_kind\.Mine.*--trust"):
        ekthesi.load(mine)
    for trust in (True, ["own_kind.Mine"]):
        assert ekthesi.load(mine, trust).predict(TEXTS) == from_results(paths.results, "own", "mine").predict(
            TEXTS
        )
    with pytest.raises(ekthesi.InputError, match="only in its results folder"):
        ekthesi.load(paths.model("mine"), trust=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"model": {"object": ["pathlib", "Path", {"dict": [[], []]}]}}, "not a part of a model"),
        ({"model": {"object": ["ekthesi.workflow.serving.saved", "Path", {"dict": [[], []]}]}}, "not a part"),
        ({"model": 3}, "not an ekthesi model"),
    ],
)
def test_a_file_that_is_not_ours_is_refused(paths, tmp_path, change, message):
    with pytest.raises(ekthesi.InputError, match=message):
        ekthesi.load(rewritten(exported(paths, "naive_bayes", tmp_path), lambda content: content | change))


def test_export_overwrites_only_a_model(paths, tmp_path):
    (tmp_path / "naive_bayes").write_text("my data")
    with pytest.raises(ekthesi.InputError, match="not an exported model"):
        exported(paths, "naive_bayes", tmp_path)
    with pytest.raises(ekthesi.InputError, match="not a whole ekthesi model"):
        ekthesi.load(tmp_path / "naive_bayes")


def test_a_model_of_earlier_data_is_refused(paths, tmp_path):
    shutil.copytree(paths.root, tmp_path / "own")
    write_json(tmp_path / "own/dataset.json", read_json(paths.about) | {"checksum": "other"})
    for name, message in (("naive_bayes", "earlier data"), ("best", "present data")):
        with pytest.raises(ekthesi.InputError, match=message):
            from_results(str(tmp_path), "own", name)


def test_best_labels_the_users_own_table(paths, tmp_path):
    advice, model = read_json(paths.best), from_results(paths.results, "own", "best")
    assert model.threshold == advice["threshold"] is not None
    texts = ["=τέλειο, αξίζει", None, "το προϊόν"]
    np.testing.assert_array_equal(
        model.predict_proba(TEXTS), from_results(paths.results, "own", advice["model"]).predict_proba(TEXTS)
    )
    model.threshold = 0.9
    pd.DataFrame({"price": [1.5, 2, 3], "text": texts}).to_csv(tmp_path / "new.csv", index=False)
    predict(model, tmp_path / "new.csv", tmp_path / "out.xlsx", None, None, None)
    header, sure, empty, unsure = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert header == ("price", "text", "prediction", "confidence", "above_threshold")
    assert sure[1:] == (texts[0], "θετική", round(model.predict_proba(texts[:1]).max(), 4), True)
    assert not any(empty[1:]) and unsure[4] is False
