"""Which model to use, how far to trust it, and which labels to check."""

from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.records import Row
from ekthesi.report.results import Study

WORTH_IT = 0.005  # a smaller gain does not repay labelling as many rows again
MANY_SUSPECTS, MANY_SUSPECTS_SHARE = 500, 0.1
THRESHOLDS, NAMED_CLASSES = 5, 30


def recommendation(study: Study) -> list[Finding]:
    advice = study.recommendation
    if not study.recommended:
        return [found("use.none", advice["validation"], model=advice["best"], guessing=advice["guessing"])]
    split = "test" if advice["test"] else "validation"
    said = [
        found("use.cheaper" if advice["reason"] == "cheaper" else "use.model", advice),
        found(f"use.{split}.{study.metric}", advice[split]),
    ]
    ranked = study.row("ranking", model=study.recommended)
    if advice["test"] and round(ranked["score"], 3) != round(advice["test"]["score"], 3):
        said.append(found("use.saved", ranked))
    return [*said, found("use.cost", advice)]


def choice(study: Study) -> list[Finding]:
    """How the recommendation came about."""
    advice, cheaper = study.recommendation, study.recommendation["cheaper"]
    said = [found(f"choice.{advice['on']}", advice)]
    if cheaper and study.recommended:
        key = "taken" if advice["reason"] == "cheaper" else "behind" if cheaper["ci_low"] > 0 else "declined"
        said.append(found(f"choice.{key}", cheaper, margin=advice["margin"]))
    if advice["test"] and study.row("ranking", model=advice["best"])["score"] < study.ranking[0]["score"]:
        said.append(found("choice.other_leader", study.ranking[0]))
    return said


def automation(study: Study) -> list[Finding]:
    """On page one. The figures are the test data's if there are any."""
    rule = study.automation
    if rule["status"] != "found":
        return [] if rule["status"] == "undefined" else [found(f"trust.{rule['status']}", rule)]
    if rule["test_verdict"] == "missed":
        return [found("trust.failed", rule, rule["test"])]
    if not rule["threshold"]:
        return [found("trust.all", rule)]
    if rule["test"]:
        return [found("trust.tested", rule, rule["test"], share=rule["test_coverage"])]
    return [found("trust.untested", rule, share=rule["coverage"])]


def threshold(study: Study) -> list[Finding]:
    """The same in full: what validation promised, and what test then showed."""
    rule = study.automation
    if rule["status"] != "found":
        return [*automation(study), found("trust.lower")]
    said = [found("trust.chosen" if rule["threshold"] else "trust.all", rule, share=rule["coverage"])]
    if rule["test"]:
        said.append(found(f"trust.{rule['test_verdict']}", rule["test"], share=rule["test_coverage"]))
    return said


def thresholds(study: Study) -> list[Row]:
    """A few at even steps, the last of which takes every answer, and the chosen one."""
    rows = study.tables["coverage"]
    step = max(len(rows) // THRESHOLDS, 1)
    return [row for i, row in enumerate(rows) if row["chosen"] or (len(rows) - 1 - i) % step == 0]


def doubling(study: Study) -> list[Finding]:
    if not (guess := study.doubling):
        return []
    key = "little" if guess["high"] < WORTH_IT else "range" if guess["low"] >= 0.001 else "up_to"
    return [found(f"doubling.{key}", guess, twice=2 * guess["rows"])]


def suspects(study: Study) -> list[Finding]:
    if not (doubts := study.suspects):
        return []
    key = "some" if doubts["count"] else "none"
    said = [found(f"suspects.{key}", doubts, share=doubts["count"] / doubts["rows"])]
    return said + ([found("suspects.too_many")] if too_many_suspects(study) else [])


def too_many_suspects(study: Study) -> bool:
    """More than a person would read, and more than mistakes in the labels are likely to explain."""
    doubts = study.suspects
    return bool(doubts and doubts["count"] > max(MANY_SUSPECTS, MANY_SUSPECTS_SHARE * doubts["rows"]))


def left_out(study: Study) -> list[Finding]:
    """What the run went without."""
    said = [found(f"left_out.{entry['reason']}", entry) for entry in study.left_out]
    if small := [entry["name"] for entry in study.about["small_classes"]]:
        key = "classes" if len(small) <= NAMED_CLASSES else "many_classes"
        said.append(found(f"left_out.{key}", classes=small[:NAMED_CLASSES], count=len(small)))
    return said
