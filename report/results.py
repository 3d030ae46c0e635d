"""A study's results as the report reads them, and the names under which it shows their parts."""

import csv
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self

from markupsafe import Markup, escape

from ekthesi.report.grid import Cell, Grid
from ekthesi.report.language import MISSING, Language
from ekthesi.report.names import Noun, agreeing, phrase
from ekthesi.report.outline import anchor, reference_formats
from ekthesi.report.records import BASELINE, Row, Summary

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
SHORT_NAME = 11  # characters
MARKERS = "os^vDPX<>*h"
Column = tuple[str, str | tuple[str, str], str]  # its heading under `column:`, its key or keys, and a format
Text = Mapping[str, str]  # from the config, by language


@dataclass
class Study:
    """The entries of `summary`, such as `name`, `about`, `runs` and `tables`, are attributes too."""

    summary: Summary
    language: Language
    title: Text | None = None
    class_names: Mapping[str, Text] = field(default_factory=dict)
    model_titles: Mapping[str, Text] = field(default_factory=dict)
    model_descriptions: Mapping[str, Text] = field(default_factory=dict)
    left_out: Sequence[Row] = ()  # default models that the run went without: model, reason, minutes
    figures: Path = Path()

    @classmethod
    def load(cls, summary: Path, language: Language, **naming: Any) -> Self:
        return cls(json.loads(summary.read_bytes()), language, **naming)

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["summary"][name]
        except KeyError:
            raise AttributeError(f"a study has no '{name}'") from None

    @property
    def recommended(self) -> str | None:
        return self.summary["recommendation"]["model"]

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
        return self.summary["runs"][model]["kind"]

    def of_kind(self, *kinds: str) -> list[str]:
        return [model for model in self.runs if self.kind(model) in kinds]

    def twin(self, model: str) -> str | None:
        """An earlier model whose classification report, confusion matrix and curve all equal this one's."""

        def shown(name: str) -> list[Any]:
            return [self.tables.get(f"{table}_{name}") for table in ("report", "confusion", "curve")]

        first = next(other for other in self.runs if shown(other) == shown(model))
        return first if first != model and all(shown(model)) else None

    @property
    def own_title(self) -> str | None:
        return self.language.choose(self.title)

    def description(self, model: str) -> str:
        """What its author says of a model that is not ours."""
        return self.language.choose(self.model_descriptions.get(model)) or self.runs[model]["docstring"]

    def noun(self, model: str) -> Noun:
        if model == BASELINE:
            return Noun.of(self.language.label("baseline.majority"), self.language)
        entry = self.language.choose(self.model_titles.get(model)) or self.language.model(model)
        if (
            isinstance(entry, dict)
            and model in self.runs
            and entry.get("kind") not in (None, self.kind(model))
        ):
            entry = None  # another model, under one of our names
        return Noun.of(entry or model, self.language)

    def model_name(self, model: str) -> str:
        return self.noun(model).name

    def anchor(self, model: str) -> str:
        """Of the model's section."""
        return anchor(self.name, "model", model)

    def class_name(self, label: str) -> str:
        if given := self.language.choose(self.class_names.get(label)):
            return given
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

    def text(self, row: Row, key: str | tuple[str, str], spec: str) -> str:
        """A table's cell. A format that ends in "." is the prefix of a text's key."""
        value = row[key] if isinstance(key, str) else [row[part] for part in key]
        names = {"model": self.model_name, "class": self.class_name, "option": self.option_name}
        if value is None or (not isinstance(key, str) and None in value):
            return MISSING
        if spec in names:
            return names[spec](value)
        if spec.endswith("."):
            return self.language.t(f"{spec}{value}").striptags()
        if is_text(spec):
            return ", ".join(value) if isinstance(value, list) else str(value)
        return self.language.format(value, spec)

    def grid(self, rows: Iterable[Row], columns: Sequence[Column]) -> Grid:
        """A table that is only downloaded, with columns as `m.table` takes them."""
        head = [Cell(self.t(f"column.{heading}").striptags()) for heading, _, _ in columns]
        body = [
            [Cell(self.text(row, key, spec), 1, not is_text(spec)) for _, key, spec in columns]
            for row in rows
        ]
        return Grid([head], body)

    def colour(self, model: str) -> str:
        return COLOURS[list(self.runs).index(model) % len(COLOURS)] if model in self.runs else "#999999"

    def marker(self, model: str) -> str:
        return MARKERS[list(self.runs).index(model) % len(MARKERS)]

    def t(self, key: str, /, **values: Any) -> Markup:
        """A sentence about this study. It may name its models, classes, scored split and metric, and cite its parts."""
        words = {
            "split": self.language.t(f"split_word.{self.scored}"),
            "metric": self.language.t(f"metric_word.{self.metric}"),
        }
        return self.language.t(key, partial(self._format, key), **words | values)

    def _format(self, key: str, spec: str) -> Callable[[Any], Any] | None:
        """A format that names things takes one of them, or a list."""

        def each(show: Callable[[Any], Markup]) -> Callable[[Any], Markup]:
            return lambda given: self.language.format([show(item) for item in _several(given)], "list")

        if "|" in spec:
            return lambda models: agreeing(spec, [self.noun(model) for model in _several(models)])
        if spec.lower() in self.language.cases:
            return lambda models: phrase(
                [(self.noun(model), partial(self._name, model=model)) for model in _several(models)],
                spec,
                self.language,
            )
        if spec in ("model", "models"):
            return each(lambda model: self._name(self.model_name(model), model))
        if spec in ("option", "options"):
            return each(lambda option: self._name(self.option_name(option)))
        if spec == "class":
            return each(lambda label: escape(self.class_name(label)))
        return reference_formats(self.name, key).get(spec)

    def _name(self, text: str, model: str | None = None) -> Markup:
        link = Markup(' href="#{}"').format(self.anchor(model)) if model else ""
        return Markup('<a class="name{}"{}>{}</a>').format(" whole" * (len(text) <= SHORT_NAME), link, text)


def is_text(spec: str) -> bool:
    return spec in ("model", "class", "option", "data", "plain", "code") or spec.endswith(".")


def _several(given: Any) -> Sequence[Any]:
    return [given] if isinstance(given, str | int) else list(given)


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
