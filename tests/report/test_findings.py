"""The sentences that the numbers choose, as they are printed in both languages."""

import re
from html import unescape

import pytest
import yaml

from ekthesi import ROOT
from ekthesi.report.findings import advice, argument, errors, imdb, learning, ranking, stories
from ekthesi.report.language import Language
from ekthesi.report.records import BASELINE
from ekthesi.report.results import Study

EN, EL = (Language(code, [ROOT / "templates"]) for code in ("en", "el"))
FULL = yaml.safe_load((ROOT / "config/full.yaml").read_text())
FULL_ENSEMBLE = FULL["studies"]["imdb"]["models"]["ensemble"]["members"]
GRU, LOGISTIC, BAYES = MODELS = ("bigru", "logistic_regression", "naive_bayes")
RUN = {"random": False, "seeds": 1, "pretrained": False, "refit": False, "members": [], "settings": {}}
RUN |= {"input": "words", "features": {"size": 1000, "selected": 1000}, "rows_per_second": 100, "facts": {}}
RUN |= {"date": "2027-01-02", "machine": "x86_64", "versions": {"ekthesi": "2"}}
OLD = {"date": "2026-01-02", "versions": {"ekthesi": "1"}}
ABOUT = {"kind": "table", "classes": ["x", "y", "z"], "official": False, "cut": False, "small_classes": []}
ABOUT |= {"groups": "column", "near_copies_sought": True}


def scored(score, margin=0.01, **row):
    return {"score": score, "score_low": score - margin, "score_high": score + margin} | row


def ranked(model, score, **row):
    plain = {"accuracy": score, "f1": score, "n": 500, "seeds": 1, "seed_low": score, "seed_high": score}
    plain |= {"tuned": True, "validated_on": "folds"}
    return scored(score, model=model, validation_score=score - 0.02, beats_guessing=True, **plain) | row


def gap(difference, margin=0.02, **row):
    return {"difference": difference, "ci_low": difference - margin, "ci_high": difference + margin} | row


def paired(first, second, difference, verdict="better", margin=0.02, **row):
    flags = dict.fromkeys(("one_fit", "first_tuned", "second_tuned"), False)
    p = 0.004 if verdict == "better" else 0.3
    return gap(difference, margin, first=first, second=second, verdict=verdict, p_holm=p, **flags) | row


def pairs(*verdicts):
    """Of the first against the second, the first against the third, and the second against the third."""
    sides = [(GRU, LOGISTIC, 0.05), (GRU, BAYES, 0.12), (LOGISTIC, BAYES, 0.07)]
    return [
        paired(*side, "better" if shown else "undecided") for side, shown in zip(sides, verdicts, strict=True)
    ]


def study(tables=None, about=None, runs=None, left_out=(), **changes):
    rows = [ranked(GRU, 0.91), ranked(LOGISTIC, 0.86), ranked(BAYES, 0.79), ranked(BASELINE, 0.34)]
    splits = [{"split": name, "n": n, "seen_earlier": 0} for name, n in (("train", 2000), ("test", 500))]
    summary = {"name": "s", "metric": "accuracy", "scored": "test", "focus": GRU, "majority": "y"}
    summary |= {"guessing": {"strategy": "majority", "score": 0.34}, "doubling": None, "suspects": None}
    summary["about"] = ABOUT | (about or {})
    summary["tables"] = {"ranking": rows, "tests": pairs(1, 1, 1), "splits": splits} | (tables or {})
    summary["runs"] = {
        m: RUN | {"kind": m} | run for m, run in ({m: {} for m in MODELS} | (runs or {})).items()
    }
    summary["recommendation"] = {
        "model": GRU,
        "best": GRU,
        "reason": "best",
        "cheaper": None,
        "margin": 0.02,
    } | {
        "on": "folds",
        "rows": 2400,
        "validation": scored(0.89),
        "test": scored(0.91),
        "guessing": 0.35,
        "rows_per_second": 12345,
        "bytes": 4.2e6,
    }
    for key, value in changes.items():
        summary[key] = summary[key] | value if isinstance(summary.get(key), dict) else value
    return Study(summary, EN, left_out=left_out)


def said(results, finding, *arguments):
    """The English and the Greek."""
    found, texts = finding(results, *arguments), []
    for results.language in (EN, EL):
        html = " ".join(
            results.t(f"finding.{k}", **v) for k, v in (found if isinstance(found, list) else [found])
        )
        texts.append(" ".join(unescape(re.sub("<[^>]*>", "", html)).split()))
    return texts


def check(texts, *patterns):
    """Each language's text has its pattern's pieces in order. "…" stands for the words between them."""
    for text, pattern in zip(texts, patterns, strict=True):
        assert re.search(".*".join(map(re.escape, pattern.split("…"))), text), text


@pytest.mark.parametrize(
    ("verdicts", "english", "greek"),
    [
        (
            (1, 1, 1),
            "The biGRU is better than every other model, with 91.0% in accuracy. It leads the next, "
            "logistic regression, by 5.0 points (95% interval +3.0 to +7.0; p = 0.004).",
            "Το μοντέλο biGRU υπερέχει όλων…ορθότητα 91,0%…τη λογιστική παλινδρόμηση…5,0 μονάδες…+3,0 έως +7,0",
        ),
        (
            (0, 1, 1),
            "The biGRU has the highest accuracy, 91.0%: it cannot be told apart from logistic regression, and is",
            "Το μοντέλο biGRU…91,0%…δεν ξεχωρίζει στατιστικά από τη λογιστική παλινδρόμηση. Υπερέχει",
        ),
        (
            (0, 0, 0),
            "The biGRU…91.0%, but cannot be told apart from any other",
            "biGRU…91,0%…από κανένα άλλο",
        ),
    ],
)
def test_a_winner_needs_a_significant_lead(verdicts, english, greek):
    check(said(study({"tests": pairs(*verdicts)}), ranking.winner), english, greek)


def test_a_winner_that_beats_few_names_those():
    rows = [ranked(model, 0.9 - i / 100) for i, model in enumerate("abcde")]
    tests = [paired("a", other, 0.01, "better" if other == "e" else "undecided") for other in "bcde"]
    results = study({"ranking": rows, "tests": tests}, runs={m: {} for m in "abcde"})
    check(
        said(results, ranking.winner),
        "a has…90.0%…better only than e.",
        "μοντέλο a…μόνο έναντι του μοντέλου e.",
    )


def test_equal_leaders_share_the_lead():
    results = study({"ranking": [ranked(GRU, 0.9), ranked(LOGISTIC, 0.9), ranked(BAYES, 0.8)]})
    english, greek = (
        "The biGRU and logistic regression share…90.0%",
        "biGRU και η λογιστική παλινδρόμηση ισο…90,0%",
    )
    check(said(results, ranking.winner), english, greek)


def test_wording_follows_the_metric_and_a_single_fit():
    texts = said(study(metric="f1", runs={GRU: {"random": True}}), ranking.winner)
    check(texts, "91.0% in macro F1…about that one fit.", "μακρο-F1 91,0%…αυτή τη μία εκπαίδευση.")
    assert "one fit" not in said(study(runs={GRU: {"random": True, "seeds": 3}}), ranking.winner)[0]


@pytest.mark.parametrize(
    ("changes", "english", "greek"),
    [
        (
            {},
            "Logistic regression is better than Naive Bayes, by 7.0 points (95% interval +5.0 to +9.0; p = 0.004).",
            "Η λογιστική παλινδρόμηση είναι καλύτερη από τον αφελή ταξινομητή Bayes κατά 7,0 μονάδες",
        ),
        ({"first_tuned": True}, "Logistic…only the former had its settings searched", "μόνο για το πρώτο"),
        (
            {"one_fit": True},
            "As trained here, logistic regression is ahead of Naive Bayes by 7.0",
            "συγκεκριμένη",
        ),
        (
            {"verdict": "undecided", "margin": 0.1},
            "cannot be told apart…7.0…−3.0 to +17.0",
            "δεν είναι στατιστικά σημαντική…−3,0 έως",
        ),
        (
            {"verdict": "undecided"},
            "Logistic regression leads…could be luck (p = 0.300)",
            "τυχαία (p = 0,300)",
        ),
        ({"verdict": "close"}, "within a point of each other", "λιγότερο από μία μονάδα"),
        ({"verdict": "same"}, "exactly the same answers", "τις ίδιες απαντήσεις"),
    ],
)
def test_a_configured_pair_is_judged_in_its_own_family(changes, english, greek):
    results = study({"tests": pairs(0, 0, 0), "comparisons": [paired(LOGISTIC, BAYES, 0.07, **changes)]})
    check(said(results, ranking.pair, BAYES, LOGISTIC), english, greek)


def test_the_baseline_is_named_only_when_it_matters():
    assert ranking.baseline(study()) == ranking.baseline(study(metric="f1")) == []
    rows = [ranked(GRU, 0.7), ranked(BASELINE, 0.3, accuracy=0.81)]
    check(
        said(study({"ranking": rows}, metric="f1"), ranking.baseline),
        "“y” gets 81.0%…30.0%",
        "«y»…81,0%…30,0%",
    )
    rows[0]["beats_guessing"] = False
    check(said(study({"ranking": rows}), ranking.baseline), "not shown to beat guessing…34.0%", "Ούτε…34,0%")


def test_the_widest_spread_of_seeds_is_given():
    rows = [
        ranked(GRU, 0.9, seeds=3, seed_low=0.89),
        ranked(LOGISTIC, 0.8, seeds=3, seed_low=0.77, seed_high=0.82),
    ]
    english, greek = (
        "3 seeds…Logistic regression varies most, from 77.0% to 82.0%",
        "η λογιστική…77,0% έως 82,0%",
    )
    check(said(study({"ranking": rows}), ranking.seeds), english, greek)
    check(
        said(study({"ranking": rows[:1]}), ranking.seeds), "Only the biGRU…89.0% to 90.0%", "Μόνο…89,0% έως"
    )


def test_a_much_faster_model_is_named_with_its_loss():
    assert ranking.thrifty(study(runs={LOGISTIC: {"rows_per_second": 900}})) == []
    texts = said(study(runs={BAYES: {"rows_per_second": 4000}}), ranking.thrifty)
    check(
        texts, "Naive Bayes answers about 40 times as fast as the biGRU…12.0 points", "ο αφελής…40…biGRU…12,0"
    )


def test_the_faster_model_is_picked_in_validation_and_set_against_the_one_in_focus():
    fast = {model: {"rows_per_second": 4000} for model in (LOGISTIC, BAYES)}
    rows = [ranked(GRU, 0.91), ranked(LOGISTIC, 0.86), ranked(BAYES, 0.79, validation_score=0.85)]
    assert ranking.thrifty(study({"ranking": rows}, runs=fast))[0].values["model"] == BAYES
    texts = said(study(runs={LOGISTIC: fast[LOGISTIC]}, focus=BAYES), ranking.thrifty)
    check(texts, "logistic regression…40 times as fast as Naive Bayes…not behind", "λογιστική…40…Bayes")


def test_scores_on_folds_are_not_set_against_scores_on_dev():
    folded, other = ranked(GRU, 0.8, dev_score=0.9), ranked(BAYES, 0.85, dev_score=0.83)
    assert ranking.best_in_validation([folded, other])["model"] == BAYES
    assert ranking.best_in_validation([folded, other | {"validated_on": "dev"}])["model"] == GRU


def test_the_score_without_copies_is_of_the_model_in_focus():
    rows = [
        scored(score, model=m, all=score + 0.03, left_out=40) for m, score in ((BAYES, 0.76), (GRU, 0.88))
    ]
    english, greek = (
        "40 test examples…the biGRU scores 88.0% (87.0–89.0), against 91.0%",
        "40…88,0%…έναντι 91,0%",
    )
    check(said(study({"without_overlap": rows}), ranking.overlap), english, greek)
    copied = study({"splits": [{"split": "test", "n": 9, "seen_earlier": 9}]})
    check(said(copied, ranking.overlap), "Every test example repeats", "Όλα τα παραδείγματα αξιολόγησης")


@pytest.mark.parametrize(
    ("changes", "english", "greek"),
    [
        (
            {},
            "Use the biGRU. It gets 91.0% of the test examples right (95% interval 90.0–92.0).…12,000…4.2 MB",
            "Προτείνουμε το μοντέλο biGRU.…91,0% των παραδειγμάτων αξιολόγησης…90,0–92,0…12.000…4,2 MB",
        ),
        ({"test": None}, "89.0% of the validation examples", "89,0% των παραδειγμάτων επικύρωσης"),
        ({"model": BAYES, "reason": "cheaper"}, "Use Naive Bayes:…the biGRU", "Προτείνουμε τον αφελή…biGRU"),
        (
            {"model": None},
            "No model is recommended…the biGRU, scores 89.0%…35.0%",
            "Δεν προτείνουμε…89,0%…35,0%",
        ),
    ],
)
def test_the_recommendation(changes, english, greek):
    check(said(study(recommendation=changes), advice.recommendation), english, greek)


def test_the_choice_names_the_cheaper_model_and_another_leader():
    results = study(recommendation={"best": LOGISTIC, "model": LOGISTIC, "cheaper": gap(0.06, model=BAYES)})
    english = "2,400 examples, logistic regression leads…Naive Bayes, is 6.0 points behind…the biGRU scores"
    check(said(results, advice.choice), english, "προηγείται η λογιστική…ο αφελής…6,0…έχει το μοντέλο biGRU")


RULE = {
    "status": "found",
    "target": 0.95,
    "rows": 2400,
    "threshold": 0.82,
    "coverage": 0.71,
    "accuracy": 0.965,
}
RULE |= {"lower_bound": 0.951, "test_coverage": 0.74, "test_verdict": "met"}
RULE["test"] = {"accuracy": 0.97, "ci_low": 0.955, "ci_high": 0.98}


@pytest.mark.parametrize(
    ("changes", "english", "greek"),
    [
        (
            {},
            "0.82…labels 74% of the test examples, and gets 97.0%…aim was 95.0%",
            "0,82…74%…97,0%…στόχο το 95,0%",
        ),
        ({"test": None, "test_verdict": None}, "In validation that labels 71%…96.5%", "επικύρωση…71%…96,5%"),
        (
            {"test_verdict": "missed"},
            "Check its answers.…promised 95.0%…only 97.0%",
            "χρειάζονται έλεγχο…μόνο 97,0%",
        ),
        ({"threshold": 0}, "no threshold…96.5%…at least 95.1%", "Δεν χρειάζεται κατώφλι…96,5%…95,1%"),
        ({"status": "too_few"}, "too small to promise 95.0%", "πολύ λίγα για να εγγυηθούμε ορθότητα 95,0%"),
        ({"status": "out_of_reach"}, "even the surest do not reach 95.0%", "ούτε οι βεβαιότερες…95,0%"),
    ],
)
def test_how_far_to_trust(changes, english, greek):
    check(said(study(automation=RULE | changes), advice.automation), english, greek)


def test_the_threshold_is_chosen_in_validation_and_then_tested():
    english = "is 0.82. In validation it labels 71%…96.5%…95.1%. On the test data it labels 74% and gets 97.0%…meets"
    check(
        said(study(automation=RULE), advice.threshold),
        english,
        "0,82…71%…96,5%…95,1%…74%…97,0%…επιτυγχάνεται",
    )


@pytest.mark.parametrize(
    ("low", "high", "english", "greek"),
    [
        (
            0.004,
            0.021,
            "4,000, would probably add 0.4–2.1 points…of Naive Bayes",
            "4.000…του αφελούς…0,4–2,1",
        ),
        (0, 0.021, "up to 2.1 points…or nothing", "έως 2,1 μονάδες"),
        (0, 0.003, "less than half a point", "μισή μονάδα"),
    ],
)
def test_twice_the_rows(low, high, english, greek):
    results = study(doubling={"model": BAYES, "rows": 2000, "low": low, "high": high})
    check(said(results, advice.doubling), english, greek)


def test_suspects_are_counted():
    texts = said(study(suspects={"count": 60, "rows": 2400}), advice.suspects)
    check(
        texts,
        "60 rows have a suspect label, 2.5%…review.xlsx",
        "60 γραμμές έχουν ύποπτη ετικέτα…2,5%…review.xlsx",
    )


def test_nobody_is_told_to_review_a_fifth_of_a_large_table():
    results = study(automation=RULE, suspects={"count": 10000, "rows": 50000})
    check(said(results, advice.suspects), "10,000 rows…20.0%…limits", "10.000…20,0%…όρια")
    check(said(results, argument.conclusions), "10,000 suspect labels are too many", "10.000")
    for count, rows in ((200, 1000), (600, 50000)):
        assert not advice.too_many_suspects(study(suspects={"count": count, "rows": rows}))


@pytest.mark.parametrize(
    ("pairs", "english", "greek"),
    [
        (["ab", "cd", "ef", "gh", "ij"], "Three pairs…60%", "60%"),
        (["ab", "ac", "ad", "ae", "fa", "ga", "bc", "de", "fg", "hi"], "One class, “a”…60%", "«a»…60%"),
        (["ab", "bc", "cd", "de", "ef", "fg", "gh", "hi", "ij", "ja"], "scattered…30%", "30%"),
    ],
)
def test_where_confusions_gather(pairs, english, greek):
    rows = [{"first": a, "second": b, "share": 1 / len(pairs)} for a, b in pairs]
    results = study({"confused_pairs": rows}, {"classes": list("abcdefghij")})
    check(said(results, errors.spread), english, greek)


def test_what_was_left_out_is_named_with_its_cure():
    small = {"small_classes": [{"name": "odd"}, {"name": "rare"}]}
    results = study(about=small, left_out=[{"model": "encoder", "reason": "too_large", "minutes": 41}])
    english = (
        "The frozen encoder would need about 41 minutes…--config include=encoder…2 classes…odd and rare."
    )
    check(
        said(results, advice.left_out), english, "ο παγωμένος κωδικοποιητής…41…include=encoder…odd και rare."
    )


@pytest.mark.parametrize(
    ("verdict", "english", "greek"),
    [
        (
            "overfits",
            "99.0% on its training data and 88.0% on dev. It overfits",
            "99,0% στα δεδομένα εκπ…88,0%",
        ),
        (
            "saturated",
            "99.0% on its training data and 88.0% on dev. It has learned",
            "99,0% στα δεδομένα εκπ…88,0%",
        ),
        (
            "rising",
            "gained 3.0 points from 800 to 2,000 examples (95% interval +1.0 to +5.0)",
            "800 στα 2.000…3,0",
        ),
        ("unclear", "changed by +3.0…does not settle", "+3,0…δεν δείχνει"),
    ],
)
def test_a_curve_is_read(verdict, english, greek):
    row = gap(0.03, model=GRU, start=800, end=2000, train=0.99, dev=0.88, verdict=verdict)
    check(said(study({"diagnosis": [row]}), learning.diagnosis, GRU), english, greek)


def test_other_curves_are_named_only_if_that_tells_what_to_do():
    rows = [{"model": LOGISTIC, "verdict": "saturated"}, {"model": BAYES, "verdict": "unclear"}]
    texts = said(study({"diagnosis": rows} | {f"curve_{m}": [{}] for m in MODELS}), learning.diagnoses)
    check(
        texts, "Logistic regression has levelled off near", "Η λογιστική παλινδρόμηση σταθεροποιήθηκε κοντά"
    )
    assert "Bayes" not in texts[0]


@pytest.mark.parametrize(
    ("helps", "english", "greek"), [(True, "the penalty helps", "ωφελεί"), (False, "be noise", "τυχαία")]
)
def test_what_lambda_did(helps, english, greek):
    grid = [("zero", 0, 0.8), ("linear", 0.01, 0.83), ("linear", 0.02, 0.7)]
    trials = [{"grid": g, "regularizator": value, "score": s, "best": s == 0.83} for g, value, s in grid]
    search = {"model": LOGISTIC, "score": 0.83, "gain": 0.03, "margin": 0.02, "helps": helps, "hurts": True}
    runs = {LOGISTIC: {"search": {"facts": {"stopped_early": True, "patience": 5}}}}
    texts = said(
        study({f"lambda_{LOGISTIC}": trials, "searches": [search]}, runs=runs),
        learning.regularisation,
        LOGISTIC,
    )
    check(
        texts,
        f"λ = 0.01, which scored 83.00%…3.0 points…±2.0…{english}…λ = 0.02 the score falls to 70.0%…after 5 trials",
        f"λ = 0,01…83,00%…3,0…±2,0…{greek}…λ = 0,02…70,0%…5 διαδοχικές",
    )


def test_only_a_network_whose_dev_loss_rises_is_said_to_overfit():
    first = {"epoch": 1, "loss": 0.4, "val_loss": 0.3}
    ends = {GRU: 0.5, BAYES: 0.2}
    tables = {
        f"history_{m}": [first, {"epoch": 2, "loss": 0.1, "val_loss": loss}] for m, loss in ends.items()
    }
    results = study(tables, runs={m: {"facts": {"best_epoch": 1}} for m in ends})
    check(
        said(results, learning.overfitting), "The dev loss of the biGRU ends", "του μοντέλου biGRU καταλήγει"
    )


def test_the_weakest_class_and_the_commonest_confusion():
    rows = [
        {"class": name, "f1": f1, "recall": f1 - 0.1, "recall_low": f1 - 0.15, "recall_high": f1 - 0.05}
        for name, f1 in (("z", 0.5), ("x", 0.7), ("y", 0.9))
    ]
    confusions = [{"first": "z", "second": "x", "texts": 31, "share": 0.62}, {"first": "x", "second": "y"}]
    results = study({"weakest_classes": rows, "confused_pairs": confusions})
    check(
        said(results, errors.weakest),
        "weakest is “z”…50.0%: 40.0%…“y”, has 90.0%",
        "«z»…50,0%…40,0%…«y»…90,0%",
    )
    check(said(results, errors.confused), "“z” and “x”…31 times, or 62.0%", "«z» και «x»: 31 φορές…62,0%")


def test_length_and_calibration():
    sides = [{"model": m, "verdict": v} for m, v in zip(MODELS, ("fine", "under", "over"), strict=True)]
    effect = gap(-0.1, model=GRU, short=0.8, long=0.9, verdict="long")
    results = study({"length_effect": [effect], "probabilities": sides})
    check(
        said(results, errors.length),
        "worse on the shortest texts, 80.0%…longest, 90.0%",
        "χειρότερα…80,0%…90,0%",
    )
    english = "Naive Bayes is overconfident…Logistic regression is too cautious"
    check(said(results, errors.calibration), english, "Bayes δείχνει υπερβολική…παλινδρόμηση απαντά σωστά")


@pytest.mark.parametrize(
    ("verdicts", "english", "greek"),
    [
        (
            (1, 1, 1),
            "On the same 1,000 words, the biGRU (91.0%) is better than logistic regression (86.0%), "
            "which is better than Naive Bayes (79.0%).",
            "biGRU (91,0%) υπερέχει της λογιστικής παλινδρόμησης (86,0%), που με τη σειρά της υπερέχει του αφελούς",
        ),
        ((0, 1, 1), "(86.0%) cannot be told apart, and both are better than Naive", "υπερέχουν του αφελούς"),
        (
            (1, 1, 0),
            "biGRU (91.0%) is better…(79.0%), which cannot be told apart",
            "(79,0%), που δεν ξεχωρίζουν",
        ),
        ((0, 1, 0), "only part of that order", "εν μέρει"),
        ((0, 0, 0), "(79.0%) cannot be told apart", "(79,0%) δεν ξεχωρίζουν"),
    ],
)
def test_the_question_of_imdb(verdicts, english, greek):
    check(said(study({"tests": pairs(*verdicts)}, {"kind": "imdb"}), imdb.answer), english, greek)


def test_that_question_needs_imdb_and_one_vocabulary():
    wider = study(about={"kind": "imdb"}, runs={GRU: {"features": {"selected": 20000}}})
    assert imdb.answer(study()) == imdb.answer(wider) == []


@pytest.mark.parametrize(
    ("margin", "english", "greek"),
    [
        (0.001, "falls from 86.00% to 85.50%", "από το 86,00% στο 85,50%"),
        (0.01, "85.50%, against 86.00%", "85,50%, έναντι"),
    ],
)
def test_masked_ratings(margin, english, greek):
    row = gap(0.005, margin, model=LOGISTIC, rated=9, score=0.86, masked=0.855)
    check(said(study({"masked_ratings": [row]}), imdb.masked), english, greek)


def test_each_earlier_claim_has_a_verdict():
    given = [
        ("ngrams", "confirmed"),
        ("sentiment", "contradicted"),
        ("uncased", "undecided"),
        ("uncased", "undecided"),
    ]
    given += [("large", "confirmed"), ("large", "undecided")]
    results = study(
        {"claims": [{"claim": claim, "verdict": verdict} for claim, verdict in given]}, {"official": True}
    )
    english = (
        "N-grams do beat…Contrary…sentiment helps…Uncased BERT is not shown…Large against base…differently"
    )
    check(said(results, stories.claims), english, "πράγματι…Αντίθετα…Δεν προκύπτει…διαφορετικό πόρισμα")
    check(
        said(results, stories.tally),
        "Of the 4…confirm 1 and contradict 1",
        "τους 4…επιβεβαιώνουμε 1…διαψεύδουμε 1",
    )


def test_the_textbook_run_stands_beside_the_quoted_figure():
    ours = {"checkpoint": "bert", "trained_layers": 4, "packed": True, "pooling": "ending"}
    book = {"checkpoint": "bert", "trained_layers": "all", "packed": False, "pooling": "first"}
    tables = {
        "ranking": [ranked("book", 0.88, seconds=1800), ranked("ours", 0.87, seconds=300)],
        "tests": [paired("book", "ours", 0.01, "undecided")],
        "encoder_settings": [{"model": "ours"}, {"model": "book"}],
        "metrics": [{"model": "book", "split": "dev", "accuracy": 0.882, "ci_low": 0.846, "ci_high": 0.911}],
        "published": [{"model": "ours", "quoted_dev": 0.8342}],
    }
    texts = said(
        study(tables, runs={"ours": {"settings": ours}, "book": {"settings": book}}), stories.recipes
    )
    english = (
        "ours trains 6.0 times… 5.0 min rather than 30.0 min. On dev, book scores 88.2%…against the 83.4%"
    )
    check(texts, english, "ours εκπαιδεύεται 6,0…book πετυχαίνει 88,2%…έναντι του 83,4%")
    apart = study(tables, runs={"ours": {"settings": ours}, "book": {"settings": book} | OLD})
    assert [finding.key for finding in stories.recipes(apart)] == ["pair.tie", "textbook.apart"]


def test_an_encoder_without_the_story_stands_beside_its_twin_only():
    whole = {"checkpoint": "bert", "layers": "all", "trained_layers": 4, "use_story": True}
    runs = {"other": whole | {"trained_layers": 2}, "whole": whole, "blind": whole | {"use_story": False}}
    tables = {
        "ranking": [ranked("whole", 0.96), ranked("other", 0.9), ranked("blind", 0.78)],
        "tests": [paired("whole", "blind", 0.18)],
        "encoder_settings": [{"model": model} for model in runs],
    }
    results = study(tables, runs={model: {"settings": settings} for model, settings in runs.items()})
    assert len(stories.without_story(results)) == 2
    english = "whole gets 96.0% right…endings alone, it gets 78.0%…by 18.0 points"
    check(said(results, stories.without_story), english, "whole πετυχαίνει 96,0%…είναι 78,0%…κατά 18,0")


def test_a_disagreement_is_explained_by_what_was_measured():
    story = {
        "sentiment_favours": "wrong",
        "story_sentiment": 0.6,
        "right_sentiment": -0.4,
        "wrong_sentiment": 0.5,
    }
    story |= {"overlap_favours": "right", "right_overlap": 2, "wrong_overlap": 0}
    story |= {"ending_only": "wrong", "ending_only_p": 0.2}
    english = "misleads…0.60, the wrong ending 0.50 and the right one −0.40. The right ending shares…2 against 0…only 20%"
    check(said(study(), lambda _: stories.clues(story)), english, "παραπλανά…0,60…0,50…−0,40…2 έναντι 0…20%")


@pytest.mark.parametrize(
    ("ps", "english", "greek"),
    [
        ((0.5, 0.6), "70.0%, for SVC, but every difference", "70,0%…«SVC», αλλά καμία"),
        ((0.5, 0.01), "70.0%, for SVC. It is better than 1–3;", "«SVC»…από την επιλογή «1–3»·"),
        ((0.01, 0.01), "The best is SVC, at 70.0%", "Καλύτερη είναι η επιλογή «SVC», με 70,0%"),
    ],
)
def test_options(ps, english, greek):
    rows = [{"option": n, "best": False, "accuracy": 0.6, "p_holm": p} for n, p in enumerate(ps, 2)]
    results = study({"t": [*rows, {"option": "svc", "best": True, "accuracy": 0.7}]})
    check(said(results, stories.options, "t"), english, greek)


@pytest.mark.parametrize(
    ("rich", "english", "greek"),
    [
        (
            GRU,
            "The biGRU starts…against logistic regression…The gain is 5.0 points…likely reason…2,000 examples",
            "πιθανότερη…2.000",
        ),
        (
            BAYES,
            "Naive Bayes starts…against the biGRU…loss of 12.0 points (95% interval −14.0 to −10.0…particular words",
            "συγκεκριμένες",
        ),
    ],
)
def test_the_discussion_reads_a_contrast_by_who_won_it(rich, english, greek):
    check(said(study(runs={rich: {"pretrained": True}}), lambda s: argument.discussion(s)[0]), english, greek)


def test_a_gain_from_features_admits_the_extra_rows():
    runs = {GRU: {"input": "ngrams", "features": {"size": 90000}, "refit": True}}
    english = "90,000 n-grams, where logistic regression sees 1,000…5.0 points…only the former trained"
    check(
        said(study(runs=runs), lambda s: argument.discussion(s)[0]),
        english,
        "90.000…1.000…5,0…μόνο το πρώτο",
    )


@pytest.mark.parametrize(
    ("changes", "english", "greek"),
    [
        ({"tables": {"ranking": [ranked(GRU, 0.9, score_low=0.8, score_high=0.92)]}}, "500…±6.0", "500…±6,0"),
        (
            {"tables": {"classes": [{"test": 9}, {"test": 10}, {"test": 0}]}},
            "2 classes have fewer than 10",
            "2 κατηγ",
        ),
        ({"tables": {"files": [{"words": 22971}]}}, "22,971 of GloVe’s 400,000", "22.971 από τις 400.000"),
        (
            {"runs": {BAYES: {"random": True}}},
            "One seed. Naive Bayes depends",
            "Ο αφελής ταξινομητής Bayes εξαρτάται",
        ),
        (
            {"tables": {"ranking": [ranked(GRU, 0.9, tuned=False), ranked(BAYES, 0.8)]}},
            "settings of the biGRU were not searched",
            "biGRU",
        ),
        ({"runs": {GRU: OLD}}, "biGRU was trained with other versions", "biGRU εκπαιδεύτηκε με άλλες"),
        ({"about": {"groups": "unknown"}}, "Unknown groups", "Άγνωστες ομάδες"),
        (
            {"about": {"groups": "unknown", "kind": "imdb_embedded"}},
            "Not the official…Unknown films",
            "ταινίες",
        ),
        (
            {"about": {"kind": "story_cloze"}, "runs": {GRU: {"pretrained": True}}},
            "include these stories",
            "ιστορίες",
        ),
        (
            {"left_out": [{"model": "encoder"}]},
            "without the frozen encoder",
            "χωρίς τον παγωμένο κωδικοποιητή",
        ),
    ],
)
def test_limitations_come_from_the_run(changes, english, greek):
    assert argument.limitations(study()) == []
    check(said(study(**changes), argument.limitations), english, greek)


@pytest.mark.parametrize(
    ("official", "members", "admits"),
    [(True, FULL_ENSEMBLE, True), (False, FULL_ENSEMBLE, False), (True, ["nbsvm", "bigru"], False)],
)
def test_the_ensemble_that_was_scored_before_says_so(official, members, admits):
    results = study(about={"kind": "imdb", "official": official}, runs={"ensemble": {"members": members}})
    english, greek = said(results, argument.limitations)
    assert (
        ("three earlier choices of members for the ensemble" in english)
        == ("τρεις παλαιότερες συνθέσεις του συνδυασμού" in greek)
        == admits
    )


def test_the_conclusions_say_what_to_do():
    doubling = {"model": GRU, "rows": 2000, "low": 0.004, "high": 0.021}
    results = study(automation=RULE, suspects={"count": 60, "rows": 2400}, doubling=doubling)
    english = "recommend the biGRU…between 90.0% and 92.0%…0.82 or more…60 suspect…slightly optimistic…2,000 more…0.4–2.1"
    check(said(results, argument.conclusions), english, "biGRU…90,0% και 92,0%…0,82…60 ύποπτες…2.000…0,4–2,1")
    results.summary["automation"] = RULE | {"test_verdict": "missed"}
    assert "0.82" not in said(results, argument.conclusions)[0]


def test_the_abstract_mentions_a_gain_only_if_it_is_shown():
    runs = {GRU: {"pretrained": True}}
    english = "Pretraining pays: the biGRU scores 5.0 points above logistic regression"
    check(said(study(runs=runs), argument.abstract), english, "biGRU ξεπερνά κατά 5,0 μονάδες τη λογιστική")
    assert "Pretraining" not in said(study({"tests": pairs(0, 1, 1)}, runs=runs), argument.abstract)[0]


def test_the_abstract_says_so_if_the_recommended_model_is_not_the_first():
    assert "recommend" not in said(study(), argument.abstract)[0]
    texts = said(study(recommendation={"model": BAYES}), argument.abstract)
    check(texts, "The biGRU is better…We recommend Naive Bayes, going by validation", "biGRU…Bayes")


def test_another_model_may_lead_on_few_examples():
    starts = zip(MODELS, (0.6, 0.7, 0.75), strict=True)
    curves = {f"curve_{m}": [{"split": "test", "size": 400, "score": score}] * 2 for m, score in starts}
    english = "with 400 examples Naive Bayes is on top, at 75.0%, and the biGRU has 60.0%"
    check(said(study(curves, {"kind": "imdb"}), imdb.early), english, "400…Bayes, με 75,0%…biGRU έχει 60,0%")


@pytest.mark.parametrize(
    ("best", "english", "greek"),
    [
        (0.962, "highest figure that we quote is 96.2%, from B", "96,2% (B"),
        (0.9, "90.0%…no record", "90,0%…ρεκόρ"),
    ],
)
def test_no_score_is_called_a_record(best, english, greek):
    quoted = [{"source": "A", "quoted_test": 0.5}, {"source": "B", "quoted_test": best}]
    check(said(study({"published": quoted}), lambda s: argument.discussion(s)[-1]), english, greek)
