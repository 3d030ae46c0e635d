"""The works that the report cites, for its list of sources and for BibTeX."""

import re
import unicodedata
from collections.abc import Sequence

from markupsafe import Markup

from ekthesi.report.latex import escaped

REFERENCE = re.compile(
    r"(?P<author>.+?) \((?P<year>\d{4})\)[.,] (?P<title>.+?(?<! [A-Z])(?<! vs)[.?!])(?: (?P<where>.+))?"
)


def key_of(reference: str) -> str:
    """As in "wang2012baselines", so that two spellings of one reference are one source."""
    found = REFERENCE.fullmatch(reference)
    words = [found["author"].split()[0], found["year"], found["title"].split()[0]] if found else [reference]
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", "".join(words)).lower())[:40]


class Sources:
    """In the order in which they are first cited. A reference reads "Authors (year). Title. Where."."""

    def __init__(self) -> None:
        self.references: dict[str, str] = {}

    def cite(self, references: str | Sequence[str]) -> Markup:
        links = {}
        for reference in [references] if isinstance(references, str) else references:
            self.references.setdefault(key := key_of(reference), reference)
            number = list(self.references).index(key) + 1
            links[number] = Markup('<a class="ref" href="#source-{}">{}</a>').format(key, number)
        return (
            Markup("[{}]").format(Markup(",\xa0").join(links[n] for n in sorted(links)))
            if links
            else Markup()
        )

    def bibtex(self) -> str:
        return "\n".join(_entry(key, reference) for key, reference in self.references.items())


def _entry(key: str, reference: str) -> str:
    fields = {"key": escaped(key), "note": escaped(reference)}  # without authors, BibTeX sorts by `key`
    if found := REFERENCE.fullmatch(reference):
        authors = re.split(r", | & ", found["author"].replace(" et al.", ", others"))
        fields = {
            "author": " and ".join(map(escaped, authors)),
            "year": found["year"],
            "title": f"{{{escaped(found['title'].rstrip('.'))}}}",  # braced, so that no style changes its capitals
            "howpublished": escaped((found["where"] or "").rstrip(".")),
        }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{lines}}}\n"
