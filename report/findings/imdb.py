"""What the study of IMDb asks: how three kinds of model compare on the same words, and what ratings give away."""

from itertools import combinations, pairwise

from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.findings.ranking import beats, pair
from ekthesi.report.results import Study

KINDS = ("naive_bayes", "logistic_regression", "bigru")
# By whether the first beats the second, the first the third, and the second the third.
ORDERS = {
    (True, True, True): "ordered",
    (False, True, True): "two_lead",
    (True, True, False): "one_leads",
    (False, False, False): "level",
}
SCORED_THRICE = {"nbsvm", "bigru_wide", "nbsvm_tfidf", "nbsvm_closing"}  # of config/full.yaml's ensemble


def trio(study: Study) -> list[str]:
    """The three models, best first, if the study has them on one vocabulary."""
    models = [model for kind in KINDS for model in study.of_kind(kind)[:1]]
    sizes = {(study.runs[model]["features"] or {}).get("selected") for model in models}
    if study.origin != "imdb" or len(models) < len(KINDS) or len(sizes) > 1:
        return []
    return [row["model"] for row in study.ranking if row["model"] in models]


def words(study: Study) -> int:
    return study.runs[study.of_kind(KINDS[0])[0]]["features"]["size"]


def answer(study: Study) -> list[Finding]:
    if not (models := trio(study)):
        return []
    key = ORDERS.get(tuple(beats(study, a, b) for a, b in combinations(models, 2)), "partly")  # type: ignore[arg-type]
    places = dict(zip(("first", "second", "third"), models, strict=True))
    scores = {f"{place}_score": study.row("ranking", model=model)["score"] for place, model in places.items()}
    return [found(f"question.{key}", places, scores, words=words(study))]


def steps(study: Study) -> list[Finding]:
    models = trio(study)
    return [pair(study, *step) for step in pairwise(models)]


def early(study: Study) -> list[Finding]:
    """Whether the best of the three is also on top with the fewest examples."""
    starts = {model: study.rows(f"curve_{model}", split=study.scored)[:-1] for model in trio(study)}
    if not starts or not all(starts.values()):
        return []
    leader, first = next(iter(starts)), max(starts, key=lambda model: starts[model][0]["score"])
    key = "same" if first == leader else "other"
    return [
        found(
            f"early.{key}",
            starts[first][0],
            model=first,
            leader=leader,
            leader_score=starts[leader][0]["score"],
        )
    ]


def masked(study: Study) -> list[Finding]:
    rows = study.rows("masked_ratings", model=study.focus) or study.rows("masked_ratings")
    return [
        found("masked.falls" if row["ci_low"] > 0 else "masked.holds", row)
        for row in rows[:1]
        if row["rated"]
    ]


def scored_before(study: Study) -> list[Finding]:
    """The ensemble that comes with the program was not the first to be scored on the official test set."""
    if study.origin != "imdb" or not study.about["official"]:
        return []
    return [
        found("limit.scored_before", model=model)
        for model, run in study.runs.items()
        if set(run["members"]) >= SCORED_THRICE
    ]
