"""What a model's own curve, search and epochs say."""

from ekthesi.report.findings.advice import doubling
from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.results import Study

LOSS_RISE = 1.05  # over its lowest, from which a dev loss is said to rise


def with_curves(study: Study) -> list[str]:
    """Best first."""
    models = (row["model"] for row in study.ranking)
    return [model for model in models if f"curve_{model}" in study.tables and not study.twin(model)]


def with_epochs(study: Study) -> list[str]:
    return [
        model
        for model, run in study.runs.items()
        if "best_epoch" in run["facts"]
        and any({"epoch", "loss", "val_loss"} <= set(row) for row in study.rows(f"history_{model}"))
    ]


def with_differences(study: Study) -> list[list[str]]:
    """The configured pairs whose curves differ anywhere."""
    return [
        [first, second]
        for first, second in study.comparisons
        if any(row["accuracy"] or row["f1"] for row in study.rows(f"difference_{first}-{second}"))
    ]


def curve_in_focus(study: Study) -> str:
    """The model in focus, or the one that stands in for it if it has no curve."""
    return study.doubling["model"] if study.doubling else study.focus


def diagnosis(study: Study, model: str) -> list[Finding]:
    return [found(f"curve.{row['verdict']}", row) for row in study.rows("diagnosis", model=model)]


def diagnoses(study: Study) -> list[Finding]:
    """The curve in focus in full. Of the others, only what tells the reader what to do."""
    first = curve_in_focus(study)
    said = [found("stand_in", model=study.focus)] if first != study.focus else []
    said += diagnosis(study, first) + doubling(study)
    for verdict in ("rising", "falling", "overfits", "saturated"):
        rows = study.rows("diagnosis", verdict=verdict)
        if models := [row["model"] for row in rows if row["model"] in set(with_curves(study)) - {first}]:
            many = verdict == "rising" and len(models) > 3
            said.append(found(f"curves.{'most' if many else verdict}", models=models, count=len(models)))
    return said


def regularisation(study: Study, model: str) -> list[Finding]:
    table, search = f"lambda_{model}", study.row("searches", model=model)
    key = "none" if search["gain"] == 0 else "helps" if search["helps"] else "noise"
    said = [found(f"lambda.{key}", search, value=study.row(table, best=True)["regularizator"])]
    if search["hurts"]:
        worst = min(study.tables[table], key=lambda trial: trial["score"])
        said.append(found("lambda.hurts", worst, value=worst["regularizator"]))
    facts, last = study.runs[model]["search"]["facts"], study.rows(table, grid="linear")[-1]
    stop = "stopped" if facts["stopped_early"] else "exhausted"
    return [*said, found(f"lambda.{stop}", value=last["regularizator"], count=facts["patience"])]


def overfitting(study: Study) -> list[Finding]:
    def overfits(model: str) -> bool:
        history = study.tables[f"history_{model}"]
        lowest, last = min(history, key=lambda epoch: epoch["val_loss"]), history[-1]
        return last["val_loss"] > LOSS_RISE * lowest["val_loss"] and last["loss"] < lowest["loss"]

    models = [model for model in with_epochs(study) if overfits(model)]
    return [found("epochs.overfit", models=models)] if models else []
