"""A model's name as a noun in a sentence: with its article, in a case, and with adjectives that agree."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ekthesi.report.language import Language

GENDERS = "mfn"  # the order in which a sentence lists the forms that agree
PHRASE = re.compile(r"(.*)\[(.*)\](.*)")  # the name is in brackets, and its article outside


@dataclass(frozen=True)
class Noun:
    name: str  # alone, as in a table
    gender: str
    cases: dict[str, str]

    @classmethod
    def of(cls, entry: str | dict[str, str], language: Language) -> "Noun":
        """What an entry does not give comes from `any_model`."""
        given = {"name": entry} if isinstance(entry, str) else entry
        cases = {case: given.get(case, form) for case, form in language.cases.items()}
        return cls(given["name"], given.get("gender", language.gender), cases)

    def phrase(self, case: str, mark: Callable[[str], Markup]) -> Markup:
        """A case with a capital, such as "The", opens a sentence. The name itself keeps its spelling."""
        form = self.cases[case.lower()]
        if case[0].isupper():
            form = re.sub(r"^\[?\w", lambda start: start[0].upper(), form)
        parts = PHRASE.fullmatch(form)
        before, name, after = parts.groups() if parts else ("", form, "")
        return Markup("{}{}{}").format(before, mark(name.replace("{name}", self.name)), after)


def agreeing(forms: str, nouns: Sequence[Noun]) -> str:
    """The one of "masculine|feminine|neuter" that fits. Nouns of several genders take the last."""
    genders = {noun.gender for noun in nouns}
    return dict(zip(GENDERS, forms.split("|"), strict=False)).get(
        genders.pop() if len(genders) == 1 else "", forms.rpartition("|")[2]
    )
