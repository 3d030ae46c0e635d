"""A model's name as a noun in a sentence: with its article, in a case, and with adjectives that agree."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ekthesi.report.language import Language

GENDERS = "mfn"  # the order in which a sentence lists the forms that agree
FORM = re.compile(r"(.*)\[(.*)\](.*)")  # the name is in brackets, and its article outside
Mark = Callable[[str], Markup]  # sets a name off from the words around it


@dataclass(frozen=True)
class Noun:
    name: str  # alone, as in a table
    gender: str
    cases: dict[str, str]  # its own; the others are those of `any_model`

    @classmethod
    def of(cls, entry: str | dict[str, str], language: Language) -> "Noun":
        given = {"name": entry} if isinstance(entry, str) else entry
        cases = {case: given[case] for case in language.cases if case in given}
        return cls(given["name"], given.get("gender", language.gender), cases)


def phrase(nouns: Sequence[tuple[Noun, Mark]], spec: str, language: Language) -> Markup:
    """Models in one case. A case with a capital, such as "The", opens a sentence; a name keeps its spelling.

    Names without forms of their own share one article, as in «τα μοντέλα Α και Β», if `any_models` gives it.
    """
    case = spec.lower()
    plural = language.entries.get(f"any_models.{case}")
    sharing = [(noun, mark) for noun, mark in nouns if case not in noun.cases]
    if not plural or len(sharing) < 2:
        sharing = []
    items = [
        (noun.cases.get(case, language.cases[case]), noun.name, mark)
        for noun, mark in nouns
        if (noun, mark) not in sharing
    ]
    if plural and sharing:
        items.append((plural, language.format([mark(noun.name) for noun, mark in sharing], "list"), Markup))
    if items and spec[0].isupper():
        items[0] = (re.sub(r"^\[?\w", lambda start: start[0].upper(), items[0][0]), *items[0][1:])
    return language.format([_filled(*item) for item in items], "list")


def _filled(form: str, name: str, mark: Mark) -> Markup:
    parts = FORM.fullmatch(form)
    before, inside, after = parts.groups() if parts else ("", form, "")
    return Markup("{}{}{}").format(before, mark(inside.replace("{name}", name)), after)


def agreeing(forms: str, nouns: Sequence[Noun]) -> str:
    """The one of "masculine|feminine|neuter" that fits. Nouns of several genders take the last."""
    genders = {noun.gender for noun in nouns}
    return dict(zip(GENDERS, forms.split("|"), strict=False)).get(
        genders.pop() if len(genders) == 1 else "", forms.rpartition("|")[2]
    )
