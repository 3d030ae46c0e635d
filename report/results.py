"""A study's results as the report reads them, and the names under which it shows their parts."""

import csv
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from markupsafe import Markup

from ekthesi.report.language import Language

BASELINE = "(majority)"  # its row in the ranking; no model can have this name
# Okabe and Ito's colours, then Paul Tol's: all are told apart with any common colour blindness.
COLOURS = (
    "#0072B2",
    "#56B4E9",
    "#D55E00",
    "#E69F00",
    "#CC79A7",
    "#009E73",
    "#332288",
    "#999933",
    "#882255",
    "#44AA99",
    "#000000",
)
METRICS = ("accuracy", "precision", "recall", "f1")
SHORT_NAME = 11  # characters
MARKERS = "os^vDPX<>*h"
Row = dict[str, Any]


@dataclass
class Study:
    name: str
    about: dict[str, Any]  # the data's source, classes and files
    scored: str  # the split on which models are ranked
    best_on_dev: str
    comparisons: list[list[str]]
    runs: dict[str, dict[str, Any]]  # each model's settings and training record
    experiments: dict[str, dict[str, Any]]
    tables: dict[str, list[Row]]
    language: Language
    class_names: dict[str, dict[str, str]] = field(default_factory=dict)
    model_titles: dict[str, dict[str, str]] = field(default_factory=dict)
    title: dict[str, str] | None = None
    figures: Path = Path()

    @classmethod
    def load(cls, summary: Path, language: Language, **naming: Any) -> Self:
        return cls(**json.loads(summary.read_bytes()), language=language, **naming)

    @property
    def ranking(self) -> list[Row]:
        return [row for row in self.tables["ranking"] if row["model"] != BASELINE]

    @property
    def origin(self) -> str:
        """The data set, whichever copy of it was read."""
        return {"imdb_embedded": "imdb", "story_sample": "story_cloze"}.get(
            self.about["kind"], self.about["kind"]
        )

    def rows(self, table: str, **where: Any) -> list[Row]:
        return [
            row
            for row in self.tables.get(table, [])
            if all(row[key] == value for key, value in where.items())
        ]

    def row(self, table: str, **where: Any) -> Row:
        (found,) = self.rows(table, **where)
        return found

    def kind(self, model: str) -> str:
        """The name of the model's class."""
        return self.runs[model]["spec"]["estimator"].rpartition(".")[2]

    def of_kind(self, kind: str) -> list[str]:
        return [model for model in self.runs if self.kind(model) == kind]

    def twin(self, model: str) -> str | None:
        """An earlier model whose classification report, confusion matrix and curve all equal this one's."""

        def shown(name: str) -> list[Any]:
            return [self.tables.get(f"{table}_{name}") for table in ("report", "confusion", "curve")]

        first = next(other for other in self.runs if shown(other) == shown(model))
        return first if first != model and all(shown(model)) else None

    def model_name(self, model: str) -> str:
        if model in self.model_titles:
            return self.model_titles[model][self.language.code]
        key = "model.majority" if model == BASELINE else f"model.{model}"
        return self.language.label(key) if self.language.has(key) and model != "majority" else model

    def class_name(self, label: str) -> str:
        if label in self.class_names:
            return self.class_names[label][self.language.code]
        key = f"class.{self.origin}.{label}"
        return self.language.label(key) if self.language.has(key) else label

    @property
    def has_short_class_names(self) -> bool:
        """Whether two tables that name classes fit side by side."""
        return all(len(self.class_name(label)) <= SHORT_NAME for label in self.about["classes"])

    def option_name(self, option: Any) -> str:
        """An experiment's option: a longest n-gram, a classifier, or feature groups joined by +."""
        if isinstance(option, int):
            return self.language.format((1, option), "range")
        keys = {part: f"option.{part}" for part in option.split("+")}
        return " + ".join(
            self.language.label(key) if self.language.has(key) else part for part, key in keys.items()
        )

    def colour(self, model: str) -> str:
        return COLOURS[list(self.runs).index(model) % len(COLOURS)] if model in self.runs else "#999999"

    def marker(self, model: str) -> str:
        return MARKERS[list(self.runs).index(model) % len(MARKERS)]

    def t(self, key: str, /, **values: Any) -> Markup:
        """A sentence about this study. It may name models, classes and the scored split."""

        def name(text: str) -> Markup:
            return Markup('<span class="name{}">{}</span>').format(
                " whole" if len(text) <= SHORT_NAME else "", text
            )

        formats = {
            "model": lambda model: name(self.model_name(model)),
            "models": lambda models: self.language.format([name(self.model_name(m)) for m in models], "list"),
            "option": lambda option: name(self.option_name(option)),
            "options": lambda options: self.language.format(
                [name(self.option_name(o)) for o in options], "list"
            ),
            "class": self.class_name,
        }
        return self.language.t(
            key, formats, **{"split": self.language.t(f"split_word.{self.scored}")} | values
        )


def read_job(name: str, benchmark: Path) -> Row:
    """A job's time and peak memory, from Snakemake's benchmark file. Results that were put back have none."""
    if not benchmark.exists():
        return {"job": name, "seconds": None, "peak_mb": None}
    (measured,) = csv.DictReader(benchmark.read_text().splitlines(), delimiter="\t")
    memory = measured["max_rss"]
    return {
        "job": name,
        "seconds": float(measured["s"]),
        "peak_mb": float(memory) if memory[0].isdigit() else None,
    }
