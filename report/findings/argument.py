"""The paper's argument about a study: its verdict, abstract, discussion, limitations and conclusions.

A list of lists is paragraphs of sentences.
"""

from ekthesi.report.findings import advice, errors, imdb, ranking, stories
from ekthesi.report.findings.finding import Finding, found
from ekthesi.report.findings.learning import curve_in_focus
from ekthesi.report.results import Study

WIDE = 0.02  # half an interval, from which the scored set is called small
FEW = 10  # examples of a class
GLOVE_WORDS = 400_000
AHEAD = ("gap.ahead", "gap.ahead_once")
Paragraphs = list[list[Finding]]


def is_own(study: Study) -> bool:
    return study.origin == "table"


def verdict(study: Study) -> Paragraphs:
    own = [advice.automation(study), advice.suspects(study)] if is_own(study) else []
    return [said for said in (advice.recommendation(study), *own) if said]


def abstract(study: Study) -> list[Finding]:
    said = ranking.winner(study)
    if study.scored == "test" and study.recommended and study.recommended != study.ranking[0]["model"]:
        said.append(found("choice.in_validation", model=study.recommended))
    said += ranking.baseline(study) + imdb.answer(study)
    for topic, *models in _contrasted(study):
        gap = _gap(study, *models)
        if gap.key in AHEAD and topic == ("features" if imdb.trio(study) else "pretraining"):
            said.append(found(f"gist.{topic}", gap.values))
    said += stories.style(study) + stories.tally(study)
    if is_own(study):
        named = {finding.values.get(role) for finding in said for role in ("second", "plain")}
        said += [
            fast for fast in ranking.thrifty(study) if fast.values["model"] not in named
        ] + advice.doubling(study)
    return said


def _best(study: Study, models: list[str]) -> str | None:
    """Among single models. It goes by validation, since a test of a pair picked by test scores would flatter it."""
    rows = [
        row for row in study.ranking if row["model"] in models and not study.runs[row["model"]]["members"]
    ]
    best = ranking.best_in_validation(rows)
    return best["model"] if best else None


def _reading(study: Study, *inputs: str) -> list[str]:
    return [model for model, run in study.runs.items() if run["input"] in inputs]


def _size(study: Study, model: str) -> int:
    return (study.runs[model]["features"] or {}).get("size", 0)


def _contrasted(study: Study) -> list[tuple[str, str, str]]:
    """For each ingredient, a model that has it and the best that lacks it."""
    pretrained = [model for model, run in study.runs.items() if run["pretrained"]]
    others = [model for model in study.runs if model not in pretrained]
    ngrams, words = _reading(study, "ngrams", "characters"), _reading(study, "words")
    pairs = [
        ("pretraining", _best(study, pretrained), _best(study, others)),
        ("features", _best(study, ngrams), _best(study, words)),
    ]
    networks = sorted(_reading(study, "sequences"), key=lambda model: _size(study, model))
    if networks and _size(study, networks[-1]) > _size(study, networks[0]):
        pairs.append(("vocabulary", networks[-1], networks[0]))
    pairs += [("combining", model, _best(study, run["members"])) for model, run in study.runs.items()]
    return [(topic, rich, plain) for topic, rich, plain in pairs if rich and plain]


def _gap(study: Study, rich: str, plain: str) -> Finding:
    """The first minus the second, whichever ranks higher."""
    test = ranking.test_of(study, rich, plain)
    if test["first"] != rich:
        test = test | {
            "difference": -test["difference"],
            "ci_low": -test["ci_high"],
            "ci_high": -test["ci_low"],
        }
    if test["verdict"] == "better":
        key = "behind" if test["first"] != rich else "ahead_once" if test["one_fit"] else "ahead"
    else:
        key = "level" if test["ci_low"] <= 0 <= test["ci_high"] else "unconfirmed"
    sizes = {"size": _size(study, rich), "plain_size": _size(study, plain)}
    return found(f"gap.{key}", test, sizes, rich=rich, plain=plain, p=test["p_holm"])


def _contrast(study: Study, topic: str, rich: str, plain: str) -> list[Finding]:
    gap = _gap(study, rich, plain)
    values = gap.values | {
        "train": study.row("splits", split="train")["n"],
        "count": len(study.runs[rich]["members"]),
    }
    reading = "ahead" if gap.key in AHEAD else "behind" if gap.key == "gap.behind" else "level"
    said = [found(f"contrast.{topic}.intro", values), gap, found(f"contrast.{topic}.{reading}", values)]
    more_rows = study.runs[rich]["refit"] and not study.runs[plain]["refit"] and study.scored == "test"
    return said + ([found("contrast.refit", values)] if reading == "ahead" and more_rows else [])


def discussion(study: Study) -> Paragraphs:
    paragraphs = [_contrast(study, *pair) for pair in _contrasted(study)]
    for said in stories.style(study):
        if said.key == "style.tells":
            paragraphs.append([found("shortcut.style", said.values)])
    for said in imdb.masked(study):
        paragraphs.append([found(f"shortcut.ratings_{said.key.partition('.')[2]}", said.values)])
    return list(filter(None, [*paragraphs, _remaining(study)]))


def _remaining(study: Study) -> list[Finding]:
    """What stands between the model in focus and a better score."""
    if not study.recommended:
        return [found("remaining.guessing")]
    row = study.row("ranking", model=study.focus)
    said = [found("remaining.intro", row, guessing=study.guessing["score"])]
    said += errors.spread(study)
    if study.suspects and study.suspects["count"] and is_own(study):
        said.append(found("remaining.labels", share=study.suspects["count"] / study.suspects["rows"]))
    if quoted := [entry for entry in study.rows("published") if entry["quoted_test"]]:
        top = max(quoted, key=lambda entry: entry["quoted_test"])
        said.append(
            found(
                "remaining." + ("above_published" if row["accuracy"] > top["quoted_test"] else "published"),
                top,
            )
        )
    for curve in study.rows("diagnosis", model=curve_in_focus(study)):
        if curve["verdict"] != "unclear":
            said.append(
                found("remaining.rising" if curve["verdict"] == "rising" else "remaining.flat", curve)
            )
    return said if said[1:] else []


def limitations(study: Study) -> list[Finding]:
    about, row = study.about, study.row("ranking", model=study.focus)
    margin = (row["score_high"] - row["score_low"]) / 2
    once = [model for model in study.runs if ranking.trained_once(study, model)]
    rare = [entry for entry in study.rows("classes") if (entry[study.scored] or 0) < FEW]
    pretrained = [model for model, run in study.runs.items() if run["pretrained"]]
    frozen = [entry for entry in study.rows("encoder_settings") if entry["trained_layers"] < entry["layers"]]
    vectors = [entry for entry in study.rows("files") if 0 < (entry.get("words") or 0) < GLOVE_WORDS]
    single = [entry for entry in study.ranking if not study.runs[entry["model"]]["members"]]
    untuned = [entry["model"] for entry in single if not entry["tuned"]]
    of_stories, apart = study.origin == "story_cloze", ranking.trained_apart(study)
    limits = [
        (about["kind"] in ("imdb_embedded", "story_sample"), found(f"limit.{about['kind']}")),
        (about["cut"], found("limit.cut")),
        (study.scored != "test", found("limit.no_answers")),
        (margin > WIDE, found("limit.small", row, margin=margin)),
        (rare, found("limit.rare", count=len(rare), few=FEW)),
        (once, found("limit.one_seed", models=once, count=len(once))),
        (is_own(study) and 0 < len(untuned) < len(single), found("limit.untuned", models=untuned)),
        (about["groups"] == "unknown" and not of_stories, found(f"limit.groups.{study.origin}")),
        (not about["near_copies_sought"] and not of_stories, found("limit.near_copies")),
        (study.left_out, found("limit.left_out", models=[entry["model"] for entry in study.left_out])),
        (about["small_classes"], found("limit.small_classes", count=len(about["small_classes"]))),
        (pretrained, found("limit.pretraining." + ("stories" if of_stories else "texts"))),
        (frozen, found("limit.frozen")),
        (apart, found("limit.apart", models=apart, count=len(apart))),
        (study.origin == "imdb", found("limit.tuned_defaults")),
    ]
    said = [finding for applies, finding in limits if applies] + imdb.scored_before(study)
    return [
        *said,
        *(found("limit.glove", entry, whole=GLOVE_WORDS) for entry in vectors),
    ]


def conclusions(study: Study) -> list[Finding]:
    chosen, rule = study.recommendation, study.automation
    if not study.recommended:
        return [found("conclusion.none")]
    said = [found("conclusion.use", chosen, chosen["test"] or chosen["validation"])]
    said += imdb.answer(study) + stories.style(study) + stories.tally(study)
    if not is_own(study):
        return said
    if rule["status"] in ("too_few", "out_of_reach") or rule["test_verdict"] == "missed":
        said.append(found("conclusion.check_all"))
    elif rule["status"] == "found" and rule["threshold"]:
        said.append(found("conclusion.threshold", rule))
    if study.suspects and study.suspects["count"]:
        review = "review_top" if advice.too_many_suspects(study) else "review"
        said.append(found(f"conclusion.{review}", study.suspects))
        said += [found("conclusion.test_labels")] if study.scored == "test" else []
    return said + [
        found("conclusion.label", gain.values)
        for gain in advice.doubling(study)
        if gain.key == "doubling.range"
    ]
