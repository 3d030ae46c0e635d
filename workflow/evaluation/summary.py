"""Everything that the report may say about a study, in one record."""

from pathlib import Path
from typing import Any

from ekthesi.workflow.evaluation import comparison
from ekthesi.workflow.evaluation.classification import classification_tables
from ekthesi.workflow.evaluation.encoders import encoder_tables
from ekthesi.workflow.evaluation.outcomes import Outcomes
from ekthesi.workflow.files import describe_file


def files(o: Outcomes) -> list[dict[str, Any]]:
    """The data, the word vectors and the checkpoints behind the study's numbers."""
    vectors = dict.fromkeys(run["spec"]["glove"] for run in o.runs.values() if run["spec"]["glove"])
    checkpoints = {
        run["settings"]["checkpoint"]: run["revision"] for run in o.runs.values() if "revision" in run
    }
    return [
        *o.dataset.about["files"],
        *(describe_file(Path(path)) for path in vectors),
        *(
            {"name": Path(name).name, "bytes": None, "sha256": revision}
            for name, revision in checkpoints.items()
        ),
    ]


def summarise(
    name: str, o: Outcomes, comparisons: list[list[str]], published: list[dict[str, Any]]
) -> dict[str, Any]:
    ranking = comparison.ranking(o)
    tables = {
        "ranking": ranking,
        "files": files(o),
        "metrics": comparison.metrics(o),
        "tests": comparison.pairwise_tests(o, ranking["model"].tolist()[:-1]),
        "without_overlap": comparison.without_overlap(o),
        "published": comparison.beside_published(o, published),
    }
    for model, run in o.runs.items():
        tables[f"curve_{model}"] = run["curve"]
        tables[f"history_{model}"] = run.get("history", [])
        tables[f"lambda_{model}"] = run["search"]["trials"] if run["search"] else []
    for first, second in comparisons:
        if o.runs[first]["curve"] and o.runs[second]["curve"]:
            tables[f"difference_{first}-{second}"] = comparison.differences(
                o.runs[first]["curve"], o.runs[second]["curve"]
            )
    for experiment in o.experiments.values():
        tables |= experiment["tables"]
    tables |= classification_tables(o) if o.dataset.about["task"] == "classification" else encoder_tables(o)
    return {
        "name": name,
        "about": o.dataset.about | {"majority": o.classes[comparison.majority_class(o)]},
        "scored": o.dataset.scored,
        "best_on_dev": o.best_on_dev(o.models),
        "comparisons": comparisons,
        "runs": o.runs,
        "experiments": {
            key: {k: v for k, v in found.items() if k != "tables"} for key, found in o.experiments.items()
        },
        "tables": {key: rows for key, rows in tables.items() if len(rows)},
    }
