"""Which model is ahead. "Better" is said only where a test supports it."""

from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.records import BASELINE, Row
from ekthesi.report.results import Study

CLEARLY_FASTER, MUCH_FASTER = 2, 10
DOMINANT = 0.55  # a class's share, from which always naming it looks like skill


def test_of(study: Study, a: str, b: str, tables: tuple[str, ...] = ("comparisons", "tests")) -> Row:
    """The pair's row, whose `first` ranks higher. A configured pair is judged in its own family."""
    return next(row for name in tables for row in study.rows(name) if {row["first"], row["second"]} == {a, b})


def beats(study: Study, a: str, b: str) -> bool:
    test = test_of(study, a, b)
    return test["first"] == a and test["verdict"] == "better"


def best_in_validation(rows: list[Row]) -> Row | None:
    """Of some rows of the ranking. Dev is common ground if only some models have folds."""
    key = "dev_score" if len({row["validated_on"] for row in rows}) > 1 else "validation_score"
    return max(rows, key=lambda row: row[key], default=None)


def against_leader(study: Study) -> list[Row]:
    top, *rest = study.ranking
    return [test_of(study, top["model"], row["model"], ("tests",)) for row in rest]


def winner(study: Study) -> list[Finding]:
    top, tests = study.ranking[0], against_leader(study)
    if not tests:
        return [found("winner.alone", top)]
    tied = [test["second"] for test in tests if test["verdict"] != "better"]
    level = [row["model"] for row in study.ranking if row["score"] == top["score"]]
    if len(level) > 1:
        said = found("winner.joint", top, models=level)
    elif not tied:
        said = found("winner.clear", top, tests[0], gap=tests[0]["difference"], p=tests[0]["p_holm"])
    elif len(tied) == len(tests):
        said = found("winner.none", top)
    elif len(tied) > max(len(tests) / 2, 2):
        said = found(
            "winner.few", top, worse=[test["second"] for test in tests if test["second"] not in tied]
        )
    else:
        said = found("winner.shared", top, others=tied)
    claimed = said.key not in ("winner.joint", "winner.none") and trained_once(study, top["model"])
    return [said, *([found("winner.one_fit", top)] if claimed else [])]


def trained_once(study: Study, model: str) -> bool:
    return study.runs[model]["random"] and study.runs[model]["seeds"] == 1


def _setting(run: Row) -> tuple[str, dict[str, str]]:
    return run["machine"], run["versions"]


def trained_apart(study: Study) -> list[str]:
    """The models that were not trained on the machine, and with the software, of the newest one."""
    newest = max(study.runs.values(), key=lambda run: run["date"])
    return [model for model, run in study.runs.items() if _setting(run) != _setting(newest)]


def baseline(study: Study) -> list[Finding]:
    """Said only when it changes how the ranking reads."""
    top, majority = study.ranking[0], study.row("ranking", model=BASELINE)
    if not top["beats_guessing"]:
        return [found("baseline.unbeaten", study.guessing)]
    if study.metric == "f1" and majority["accuracy"] > DOMINANT:
        return [found("baseline.imbalance", majority, label=study.majority)]
    return []


def pair(study: Study, a: str, b: str) -> Finding:
    test = test_of(study, a, b)
    key = {"undecided": "tie"}.get(test["verdict"], test["verdict"])
    if key == "tie" and test["ci_low"] > 0:
        key = "unconfirmed"
    elif key == "better" and test["one_fit"]:
        key = "better_once"
    elif key == "better" and test["first_tuned"] and not test["second_tuned"]:
        key = "better_tuned"
    return found(f"pair.{key}", test, gap=test["difference"], p=test["p_holm"])


def seeds(study: Study) -> list[Finding]:
    repeated = [row for row in study.ranking if row["seeds"] > 1]
    if not repeated:
        return []
    widest = max(repeated, key=lambda row: row["seed_high"] - row["seed_low"])
    key = "alike" if widest["seed_high"] == widest["seed_low"] else "spread" if len(repeated) > 1 else "only"
    return [found(f"seeds.{key}", widest)]


def overlap(study: Study) -> list[Finding]:
    scored = study.row("splits", split=study.scored)
    if scored["seen_earlier"] == scored["n"]:
        return [found("all_seen")]
    return [
        found("overlap", row, count=row["left_out"])
        for row in study.rows("without_overlap", model=study.focus)
    ]


def faster(study: Study, a: str, b: str) -> list[Finding]:
    quick, slow = sorted((study.row("ranking", model=m) for m in (a, b)), key=lambda row: row["seconds"])
    alike = _setting(study.runs[a]) == _setting(study.runs[b])
    if not (alike and 0 < CLEARLY_FASTER * quick["seconds"] < slow["seconds"]):
        return []
    times = {"time": quick["seconds"], "other_time": slow["seconds"]}
    return [found("faster", times, model=quick["model"], ratio=slow["seconds"] / quick["seconds"])]


def thrifty(study: Study) -> list[Finding]:
    """Of the models that answer much faster than the one in focus, the best in validation: this too is advice."""
    top = study.focus
    ratios = {m: run["rows_per_second"] / study.runs[top]["rows_per_second"] for m, run in study.runs.items()}
    best = best_in_validation([row for row in study.ranking if ratios[row["model"]] >= MUCH_FASTER])
    if not best or not best["beats_guessing"]:
        return []
    model = best["model"]
    test = test_of(study, top, model)
    key = "thrifty" if test["first"] == top and test["difference"] else "thrifty_ahead"
    return [found(key, test, model=model, top=top, ratio=ratios[model])]
