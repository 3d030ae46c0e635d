"""Everything that the report may say about a study, in one record."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ekthesi.report.records import FileRow, Row, Summary
from ekthesi.workflow import tasks
from ekthesi.workflow.data.sources import describe_file
from ekthesi.workflow.evaluation import comparison, privacy
from ekthesi.workflow.evaluation.automation import automation, coverage, threshold_of
from ekthesi.workflow.evaluation.guessing import guess, strategy
from ekthesi.workflow.evaluation.learning import doubling, learning_tables
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.evaluation.recommendation import recommend
from ekthesi.workflow.evaluation.suspects import doubts
from ekthesi.workflow.training.record import Record

HEAVIEST_WORDS, TOP_WORDS = 12, 20


class Evaluation(NamedTuple):
    summary: Summary
    best: dict[str, Any]  # best.json
    doubts: pd.DataFrame


def vectors_file(path: Path) -> FileRow:
    found: Any = describe_file(path)
    if path.suffix == ".txt":
        with path.open("rb") as lines:
            found["words"] = sum(1 for _ in lines)
    return found


def files(o: Outcomes) -> list[Any]:
    """The data, the word vectors and the checkpoints behind the study's numbers."""
    records = o.records.values()
    vectors = dict.fromkeys(Path(record["glove"]) for record in records if record["glove"])
    checkpoints = {
        Path(record["settings"]["checkpoint"]).name: record["facts"]["revision"]
        for record in records
        if record["pretrained"] and "revision" in record["facts"]
    }
    return [
        *o.dataset.about["files"],
        *map(vectors_file, vectors),
        *({"name": name, "bytes": None, "sha256": revision} for name, revision in checkpoints.items()),
    ]


def shown_facts(facts: dict[str, Any], quote: bool) -> dict[str, Any]:
    hidden = {"tables", *(() if quote else privacy.QUOTING["facts"])}
    return privacy.without_paths({key: value for key, value in facts.items() if key not in hidden})


def shown_record(record: Record, allowed: Callable[[str], bool], quote: bool) -> Record:
    words = (privacy.first_shown(own, allowed, HEAVIEST_WORDS) for own in record["heaviest_words"])
    return privacy.without_paths(dict(record)) | {
        "facts": shown_facts(record["facts"], quote),
        "glove": record["glove"] and Path(record["glove"]).name,
        "heaviest_words": [list(map(privacy.cut, own)) for own in words],
    }


def word_tables(
    o: Outcomes, runs: dict[str, Record], telling: list[Row], allowed: Callable[[str], bool]
) -> dict[str, list[Row]]:
    top = privacy.first_shown((row["word"] for row in telling), allowed, TOP_WORDS)
    return {
        "top_words": [row | {"word": privacy.cut(row["word"])} for row in telling if row["word"] in top],
        "heaviest_words": [
            {"model": model, "class": name, "words": words}
            for model, record in runs.items()
            for name, words in zip(o.classes, record["heaviest_words"], strict=False)
            if words
        ],
    }


def evaluate(
    name: str,
    o: Outcomes,
    comparisons: list[list[str]],
    published: list[dict[str, Any]],
    quote: bool,
    target_accuracy: float,
) -> Evaluation:
    order, recommendation, doubted = comparison.ranked(o), recommend(o), doubts(o)
    chosen = recommendation["model"]
    focus = chosen or recommendation["best"]
    curves = {model: coverage(o, model, target_accuracy) for model in o.models}
    tables: dict[str, Any] = {
        "ranking": comparison.ranking(o, order),
        "files": files(o),
        "metrics": comparison.metrics(o),
        "tests": comparison.pair_tests(o, order),
        "comparisons": comparison.pair_tests(o, order, comparisons),
        "without_overlap": comparison.without_overlap(o, order),
        "published": comparison.beside_published(o, published),
        "coverage": curves[focus],
        "suspects_by_class": doubted.by_class if chosen else [],
    } | learning_tables(o, comparisons)
    for experiment in o.experiments.values():
        tables |= experiment["tables"]
    tables |= tasks.part(o.dataset.about["task"], "tables").tables(o, focus)

    has_words = "top_words" in tables or any(record["heaviest_words"] for record in o.records.values())
    allowed = (
        privacy.common_in(o.features, o.dataset.rows["copy"].to_numpy()) if has_words and not quote else bool
    )
    runs = {model: shown_record(record, allowed, quote) for model, record in o.records.items()}
    tables |= word_tables(o, runs, tables.get("top_words", []), allowed)
    hidden = () if quote else privacy.QUOTING["tables"]

    summary: Summary = {
        "name": name,
        "about": o.dataset.about,
        "metric": o.metric,
        "quote": quote,
        "scored": o.scored,
        "units": o.sample(o.held).units,
        "majority": o.classes[o.in_train.argmax()],
        "guessing": {"strategy": strategy(o), "score": guess(o, o.held).value},
        "best_on_dev": o.best_on_dev(o.models),
        "focus": focus,
        "recommendation": recommendation,
        "automation": automation(o, chosen, curves[focus], target_accuracy),
        "doubling": doubling(o, focus) if chosen else None,
        "suspects": doubted.summary if chosen else None,
        "comparisons": comparisons,
        "runs": runs,
        "experiments": {key: shown_facts(found, quote) for key, found in o.experiments.items()},
        "tables": {key: rows for key, rows in tables.items() if len(rows) and key not in hidden},
    }
    best = {
        "model": chosen,
        "metric": o.metric,
        "threshold": summary["automation"]["threshold"],
        "thresholds": {model: threshold_of(curve) for model, curve in curves.items()},
        "data": o.dataset.about["checksum"],
    }
    return Evaluation(summary, best, doubted.table)
