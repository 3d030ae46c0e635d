"""What the study of story endings shows, and how earlier work's claims fare."""

from collections import Counter
from itertools import permutations

from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.findings.ranking import faster, pair
from ekthesi.report.records import LEVEL, Row
from ekthesi.report.results import Study


def encoders(study: Study) -> list[str]:
    return [row["model"] for row in study.rows("encoder_settings")]


def style(study: Study) -> list[Finding]:
    blind = [row for row in study.ranking if study.runs[row["model"]]["settings"].get("use_story") is False]
    return [found("style.tells" if row["beats_guessing"] else "style.silent", row) for row in blind[:1]]


def verdicts(study: Study) -> dict[str, str]:
    """A claim that was tested twice stands or falls only if both tests agree."""
    given: dict[str, set[str]] = {}
    for row in study.rows("claims"):
        given.setdefault(row["claim"], set()).add(row["verdict"])
    return {claim: said.pop() if len(said) == 1 else "mixed" for claim, said in given.items()}


def claims(study: Study) -> list[Finding]:
    """For each claim, its verdict in words."""
    return [found(f"claim.{claim}.{verdict}") for claim, verdict in verdicts(study).items()]


def tally(study: Study) -> list[Finding]:
    """Only the official stories can speak for or against a claim about them."""
    counts = Counter(verdicts(study).values())
    settled = {verdict: counts[verdict] for verdict in ("confirmed", "contradicted")}
    key = "_".join(verdict for verdict, count in settled.items() if count) or "none"
    return (
        [found(f"claims.{key}", settled, count=counts.total())] if counts and study.about["official"] else []
    )


def is_textbook(study: Study, model: str) -> bool:
    settings = study.runs[model]["settings"]
    return settings["trained_layers"] == "all" and not settings["packed"] and settings["pooling"] == "first"


def recipes(study: Study) -> list[Finding]:
    """Each textbook run beside our recipe for its checkpoint, and beside the figure quoted for that."""
    said = []
    for book in (model for model in encoders(study) if is_textbook(study, model)):
        checkpoint = study.runs[book]["settings"]["checkpoint"]
        same = [m for m in encoders(study) if study.runs[m]["settings"]["checkpoint"] == checkpoint]
        for ours in [model for model in same if model != book][:1]:
            said += [pair(study, ours, book), *faster(study, ours, book)]
        dev = study.row("metrics", model=book, split="dev")
        for row in study.rows("published"):
            if row["model"] in same and row["quoted_dev"]:
                inside = dev["ci_low"] <= row["quoted_dev"] <= dev["ci_high"]
                said.append(found("textbook.near" if inside else "textbook.apart", row, dev))
    return said


def without_story(study: Study) -> list[Finding]:
    """Each encoder that reads only the endings, beside the same layers of its checkpoint with the story."""
    said = []
    for whole, blind in permutations(encoders(study), 2):
        first, second = (study.runs[model]["settings"] for model in (whole, blind))
        twins = all(first[key] == second[key] for key in ("checkpoint", "layers", "trained_layers"))
        if twins and first["use_story"] and not second["use_story"]:
            row, alone = (study.row("ranking", model=model) for model in (whole, blind))
            said += [found("without_story", row, alone=alone["accuracy"]), pair(study, whole, blind)]
    return said


def options(study: Study, table: str) -> Finding:
    """Which differences in a table of options, compared on dev, are more than noise."""
    best, others = study.row(table, best=True), study.rows(table, best=False)
    worse = [row["option"] for row in others if row["p_holm"] < LEVEL]
    key = (
        "alone" if not others else "noise" if not worse else "clear" if len(worse) == len(others) else "some"
    )
    return found(f"options.{key}", best, best=best["option"], worse=worse, count=len(worse))


def variants(study: Study, model: str) -> Finding:
    kept, best = study.tables[f"variants_{model}"][0], study.row(f"variants_{model}", best=True)
    return found("variants.better" if not kept["best"] and kept["p_holm"] < LEVEL else "variants.noise", best)


def tuning(study: Study) -> Finding:
    tuned, change = (study.experiments["features"][key] for key in ("tuned", "tuning"))
    key = "helps" if change["ci_low"] > 0 else "hurts" if change["ci_high"] < 0 else "noise"
    before = study.row("classifiers", best=True)["accuracy"]
    key = "same" if change["difference"] == 0 else key
    return found(f"tuning.{key}", change, accuracy=tuned["accuracy"], before=before)


def clues(story: Row) -> list[Finding]:
    """Which ending each thing that was measured of a story points to."""
    said = [
        found(f"clue.{clue}.{story[f'{clue}_favours']}", story)
        for clue in ("sentiment", "overlap")
        if story[f"{clue}_favours"]
    ]
    said = said or [found("clue.none")]
    return said + ([found(f"clue.style.{story['ending_only']}", story)] if story.get("ending_only") else [])
