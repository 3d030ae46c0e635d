"""`ekthesi predict`: labels new rows with a trained model."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ekthesi.models.text.tokens import tokenise
from ekthesi.report.spreadsheet import as_text
from ekthesi.workflow.data import columns
from ekthesi.workflow.data.dataset import STORY_COLUMNS
from ekthesi.workflow.data.stories import story_table
from ekthesi.workflow.data.tables import read_table
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import read_json
from ekthesi.workflow.paths import StudyPaths, library_caches
from ekthesi.workflow.serving.predictions import prediction_columns
from ekthesi.workflow.training.trained import TrainedModel, load_model, model_code

BATCH = {"classification": 20_000, "choice": 2_000}


class Predictor:
    def __init__(self, results: str, study: str) -> None:
        self.paths = StudyPaths(results, study)
        self.results = results
        self.load = cache(self._load)

    def _load(self, model: str) -> tuple[dict[str, Any], TrainedModel]:
        path = self.paths.model(model)
        if not (path.exists() and path.stat().st_size and self.paths.record(model).exists()):
            trained = [
                f"{file.parts[-3]} {file.stem}"
                for file in sorted(Path(self.results).glob("*/models/*.joblib"))
                if file.stat().st_size
            ]
            found = (
                f"The trained ones are: {', '.join(trained)}."
                if trained
                else "Run ekthesi run, or name the folder with --out."
            )
            raise InputError(f"there is no trained model {path}. {found}")
        run = read_json(self.paths.record(model))
        if run["code"] != model_code(run["spec"]):
            raise InputError(f"{path} was saved by other code. Make the report again to retrain it.")
        if any(self.load(member)[0]["data"] != run["data"] for member in run["spec"]["members"]):
            raise InputError(f"{path} and its members were trained on different data. Make the report again.")
        return run, load_model(path)

    def probabilities(self, model: str, texts: pd.DataFrame) -> np.ndarray:
        @cache  # an ensemble's members share this work
        def prepared(sentences: bool, glove: str | None) -> Any:
            if "text" in texts:
                return tokenise(texts["text"])
            from ekthesi.workflow.data.story_vectors import annotate_with_glove

            stories = texts.to_numpy(object)
            return stories if sentences else annotate_with_glove(stories, glove)

        def of(name: str) -> np.ndarray:
            run, trained = self.load(name)
            spec = run["spec"]
            if spec["members"]:
                return trained.predict_proba(np.stack([of(member) for member in spec["members"]], 1))
            glove = spec["glove"] if spec["input"] == "stories" else None
            return trained.predict_proba(prepared(spec["input"] == "sentences", glove))

        return of(model)


def read_rows(path: Path, about: dict[str, Any], text: str | None, **reading: Any) -> pd.DataFrame:
    """The rows' ids, and then their texts."""
    if about["task"] == "choice":
        return story_table(path, **reading)[["id", *STORY_COLUMNS]]
    trained_on = about["columns"]["text"] if about["columns"] else "text"
    table = read_table(path, **reading, expect=[text or trained_on])
    column = columns.text_column(path, table, text or next(iter(columns.find(table, [trained_on])), None))
    if len(table.columns) == 1 and not text and not columns.find(table, [trained_on, *columns.TEXT_NAMES]):
        raise InputError(
            f"{path}: is the first row, '{column[:40]}', a text or a header? "
            "Add a first row that says text, or name the header with --text."
        )
    columns.check_lengths(path, table[column])
    return pd.DataFrame({"id": columns.row_ids(table), "text": table[column]})


def predict(results: str, study: str, model: str, path: Path, **reading: Any) -> None:
    """Write CSV to standard output, a row for each row read. A row without text gets no prediction."""
    os.environ.update({"TF_CPP_MIN_LOG_LEVEL": "2"} | library_caches())
    sys.path.append(str(Path.cwd()))  # last, for a user's own estimators
    predictor = Predictor(results, study)
    about = predictor.load(model)[0]["data"]
    rows = read_rows(path, about, **reading)
    empty = (rows.drop(columns="id") == "").any(axis=1)
    for start in range(0, len(rows), size := BATCH[about["task"]]):
        batch = rows.iloc[start : start + size]
        texts = batch[~empty.iloc[start : start + size]].drop(columns="id")
        found = predictor.probabilities(model, texts) if len(texts) else np.zeros((0, len(about["classes"])))
        table = (
            batch[["id"]].map(as_text).join(prediction_columns(found, about["classes"]).set_axis(texts.index))
        )
        table.to_csv(sys.stdout.buffer, header=start == 0, index=False, encoding="utf-8")
    if empty.any():
        print(
            f"{empty.sum()} row(s) lack a text and got no prediction; the first is row {empty.idxmax()}.",
            file=sys.stderr,
        )
