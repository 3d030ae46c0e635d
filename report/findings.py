"""Sentences chosen by the numbers. "Better" is said only where a test supports it."""

from itertools import combinations
from typing import Any, NamedTuple

from ekthesi.report.results import BASELINE, Row, Study

LEVEL = 0.05
OVERFIT_GAP = 0.03  # how far apart the intervals of training and held-out accuracy must be
IMBALANCE = 0.05  # how far the commonest class's share must be above an equal share
MISCALIBRATED = 0.03
LEVELLED = 0.001  # a curve whose last step gains no more than this has stopped rising
CLEARLY_FASTER, MUCH_FASTER = 2, 10


class Finding(NamedTuple):
    key: str  # under `finding:` in prose.yaml
    values: dict[str, Any]


def _found(key: str, **values: Any) -> Finding:
    return Finding(key, values)


def _test(study: Study, a: str, b: str) -> Row:
    """The pair's row, whose `first` is the model that scored higher."""
    (row,) = study.rows("tests", first=a, second=b) + study.rows("tests", first=b, second=a)
    return row


def _beats_baseline(study: Study, row: Row) -> bool:
    return row["p_baseline"] < LEVEL and row["accuracy"] > study.row("ranking", model=BASELINE)["accuracy"]


def winner(study: Study) -> Finding:
    top, *rest = study.ranking
    values = {"model": top["model"], "accuracy": top["accuracy"]}
    if not rest:
        return _found("winner.alone", **values)
    leaders = [row["model"] for row in study.ranking if row["accuracy"] == top["accuracy"]]
    if len(leaders) > 1:
        worse = [
            row["model"]
            for row in study.ranking[len(leaders) :]
            if all(_test(study, leader, row["model"])["p_holm"] < LEVEL for leader in leaders)
        ]
        key = "joint_ahead" if worse else "joint"
        return _found(f"winner.{key}", **values, models=leaders, worse=worse, count=len(worse))
    tests = [_test(study, top["model"], row["model"]) for row in rest]
    tied = [test["second"] for test in tests if test["p_holm"] >= LEVEL]
    if not tied:
        return _found(
            "winner.clear",
            **values,
            second=rest[0]["model"],
            gap=tests[0]["difference"],
            p=tests[0]["p_holm"],
        )
    if len(tied) == len(rest):
        return _found("winner.none", **values)
    return _found("winner.shared", **values, others=tied, count=len(tied))


def baseline(study: Study) -> list[Finding]:
    """Said only when it changes how the ranking reads."""
    majority, found = study.row("ranking", model=BASELINE), []
    if not _beats_baseline(study, study.ranking[0]):
        found.append(_found("baseline.unbeaten", accuracy=majority["accuracy"]))
    if (
        study.about["task"] == "classification"
        and majority["accuracy"] > 1 / len(study.about["classes"]) + IMBALANCE
    ):
        f1 = max(row["f1"] for row in study.ranking)
        best = [row["model"] for row in study.ranking if row["f1"] == f1]
        values = {"label": study.about["majority"], "accuracy": majority["accuracy"]}
        key = "imbalance_joint" if len(best) > 1 else "imbalance"
        found.append(_found(f"baseline.{key}", **values, model=best[0], models=best, f1=f1))
    return found


def pair(study: Study, a: str, b: str) -> Finding:
    test = _test(study, a, b)
    if test["only_first"] == test["only_second"] == 0:
        return _found("pair.same", first=a, second=b)
    values = {"gap": test["difference"], "p": test["p_holm"]}
    if test["p_holm"] >= LEVEL:
        return _found("pair.tie", first=a, second=b, **values)
    searched = [bool(study.runs.get(test[side], {}).get("search")) for side in ("first", "second")]
    key = "better_tuned" if searched == [True, False] else "better"
    return _found(f"pair.{key}", first=test["first"], second=test["second"], **values)


def faster(study: Study, a: str, b: str) -> list[Finding]:
    quick, slow = sorted(
        (study.row("ranking", model=model) for model in (a, b)), key=lambda row: row["seconds"]
    )
    if not 0 < CLEARLY_FASTER * quick["seconds"] < slow["seconds"]:
        return []
    times = {"time": quick["seconds"], "other_time": slow["seconds"]}
    return [_found("faster", model=quick["model"], ratio=slow["seconds"] / quick["seconds"], **times)]


def bargain(study: Study) -> list[Finding]:
    """The most accurate model that trains in a small part of the leader's time."""
    top = study.ranking[0]
    cheap = [
        row
        for row in study.ranking
        if row["seconds"] * MUCH_FASTER < top["seconds"] and _beats_baseline(study, row)
    ]
    return [
        _found(
            "bargain",
            model=row["model"],
            gap=top["accuracy"] - row["accuracy"],
            time=row["seconds"],
            top_time=top["seconds"],
        )
        for row in cheap[:1]
    ]


def fit(study: Study, model: str) -> Finding:
    train, held = (study.row("metrics", model=model, split=split) for split in ("train", study.scored))
    values = {
        "train": train["accuracy"],
        "held": held["accuracy"],
        "gap": train["accuracy"] - held["accuracy"],
    }
    if train["ci_low"] - held["ci_high"] > OVERFIT_GAP:
        return _found("fit.over", **values)
    top = study.ranking[0]
    if top["model"] != model and top["ci_low"] > train["ci_high"]:
        return _found("fit.under", **values, other=top["model"], other_accuracy=top["accuracy"])
    if train["ci_low"] <= max(row["share"] for row in study.tables["classes"]):
        return _found("fit.untrained", **values)
    return _found("fit.close" if abs(values["gap"]) <= OVERFIT_GAP else "fit.unclear", **values)


def more_data(study: Study, model: str) -> list[Finding]:
    """The final model against the curve's middle point; its last step alone is too small to test."""
    points = study.rows(f"curve_{model}", split=study.scored)
    if len(points) < 2:
        return []
    middle, last = points[(len(points) - 1) // 2], points[-1]
    gain = last["accuracy"] - middle["accuracy"]
    rising = last["accuracy"] - points[-2]["accuracy"] > LEVELLED
    key = "flat" if middle["p"] >= LEVEL else "hurts" if gain < 0 else "helps" if rising else "levelled"
    return [
        _found(
            f"more_data.{key}", model=model, start=middle["size"], end=last["size"], gain=gain, p=middle["p"]
        )
    ]


def regularisation(study: Study, model: str) -> list[Finding]:
    table, search = f"lambda_{model}", study.runs[model]["search"]
    best, zero = study.row(table, best=True), study.row(table, grid="zero")
    dev = study.row("metrics", model=model, split="dev")
    margin = (dev["ci_high"] - dev["ci_low"]) / 2
    gain = best["accuracy"] - zero["accuracy"]
    key = "none" if gain == 0 else "helps" if gain > margin else "noise"
    found = [
        _found(
            f"lambda.{key}", value=best["regularizator"], accuracy=best["accuracy"], gain=gain, margin=margin
        )
    ]
    worst = min(study.tables[table], key=lambda trial: trial["accuracy"])
    if zero["accuracy"] - worst["accuracy"] > margin:
        found.append(_found("lambda.hurts", value=worst["regularizator"], accuracy=worst["accuracy"]))
    last = study.rows(table, grid="linear")[-1]["regularizator"]
    stop = "stopped" if search["stopped_early"] else "exhausted"
    return [*found, _found(f"lambda.{stop}", value=last, count=search["patience"])]


def epochs(study: Study, model: str) -> list[Finding]:
    history, kept = study.tables[f"history_{model}"], study.runs[model]["best_epoch"]
    found = [
        _found("epochs.kept", kept=kept, epochs=len(history), accuracy=history[kept - 1]["val_accuracy"])
    ]
    lowest = min(history, key=lambda epoch: epoch["val_loss"])
    if history[-1]["val_loss"] > 1.05 * lowest["val_loss"] and history[-1]["loss"] < lowest["loss"]:
        found.append(_found("epochs.overfits", epoch=lowest["epoch"]))
    return found


def encoder_epochs(study: Study) -> list[Finding]:
    found = ([finding.key for finding in epochs(study, model)] for model in study.of_kind("EncoderChooser"))
    return [_found("epochs.all_overfit")] if all("epochs.overfits" in keys for keys in found) else []


def berts(study: Study) -> list[Finding]:
    """Said only when no BERT checkpoint is shown to beat another."""
    models: list[str] = next((region["right"] for region in study.rows("venn_berts")), [])
    if not models or any(_test(study, a, b)["p_holm"] < LEVEL for a, b in combinations(models, 2)):
        return []
    scores = [study.row("ranking", model=model)["accuracy"] for model in models]
    return [_found("berts_tie", count=len(models), low=min(scores), high=max(scores))]


def options(study: Study, table: str) -> Finding:
    """Which differences in a table of options, compared on dev, are more than noise."""
    best, others = study.row(table, best=True), study.rows(table, best=False)
    worse = [row["option"] for row in others if row["p_holm"] < LEVEL]
    key = (
        "alone" if not others else "noise" if not worse else "clear" if len(worse) == len(others) else "some"
    )
    return _found(
        f"options.{key}", best=best["option"], accuracy=best["accuracy"], worse=worse, count=len(worse)
    )


def tuning(study: Study) -> Finding:
    tuned, before = study.experiments["features"]["tuned"], study.row("classifiers", best=True)["accuracy"]
    key = (
        "noise"
        if tuned["ci_low"] <= before <= tuned["ci_high"]
        else "helps"
        if before < tuned["accuracy"]
        else "hurts"
    )
    key = "same" if tuned["accuracy"] == before else key
    return _found(
        f"tuning.{key}",
        accuracy=tuned["accuracy"],
        before=before,
        interval=(tuned["ci_low"], tuned["ci_high"]),
    )


def style(study: Study) -> list[Finding]:
    blind = [row for row in study.ranking if study.runs[row["model"]]["settings"].get("use_story") is False]
    return [
        _found(
            f"style.{'tells' if _beats_baseline(study, row) else 'silent'}",
            model=row["model"],
            accuracy=row["accuracy"],
        )
        for row in blind[:1]
    ]


def calibration(study: Study) -> list[Finding]:
    rows = [row for row in study.tables["probabilities"] if row["confidence"] is not None]

    def beyond(row: Row, side: int) -> bool:
        held = study.row("ranking", model=row["model"])
        return side * (row["confidence"] - held["ci_high" if side > 0 else "ci_low"]) > MISCALIBRATED

    sides = {
        key: [row["model"] for row in rows if beyond(row, side)] for key, side in (("over", 1), ("under", -1))
    }
    found = [
        _found(f"calibration.{key}", models=models, count=len(models))
        for key, models in sides.items()
        if models
    ]
    return found or ([_found("calibration.fine")] if rows else [])


def length(study: Study) -> list[Finding]:
    model = study.best_on_dev
    bands = study.rows("by_length", model=model)
    if len(bands) < 2:
        return []
    short, long = bands[0], bands[-1]
    key = (
        "short"
        if short["ci_low"] > long["ci_high"]
        else "long"
        if long["ci_low"] > short["ci_high"]
        else "flat"
    )
    return [_found(f"length.{key}", model=model, short=short["accuracy"], long=long["accuracy"])]


def summary(study: Study) -> list[Finding]:
    """What page one says about a study."""
    found = [winner(study), *baseline(study)]
    if study.about["task"] == "choice":
        encoders = study.of_kind("EncoderChooser")
        others = [row["model"] for row in study.ranking if row["model"] not in encoders]
        leaders = [row["model"] for row in study.ranking[:2]]
        if encoders and others:
            best = [next(row["model"] for row in study.ranking if row["model"] in encoders), others[0]]
            if set(best) != set(leaders):  # whom the winner's sentence compares already
                found.append(pair(study, *best))
        return found + berts(study) + style(study)
    with_curve = [row["model"] for row in study.ranking if f"curve_{row['model']}" in study.tables]
    found += bargain(study) + [pair(study, a, b) for a, b in study.comparisons[:2]]
    return found + (more_data(study, with_curve[0]) if with_curve else [])
