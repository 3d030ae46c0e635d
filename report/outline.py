"""The numbers of headings, figures and tables, and the links that cite them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from ekthesi.report.errors import TextError

KINDS = ("table", "figure", "section")
REFERENCE = re.compile(r'(\s*)<a class="ref" data-to="([^"]*)" data-from="([^"]*)"></a>')
ASIDE = re.compile(rf"\s*\(\w+{REFERENCE.pattern}\)")  # as in " (Table 3)"
MODEL_LINK = re.compile(r'(<a class="name[^"]*") href="#([^"]*)"')


def anchor(study: str, kind: str, name: str) -> str:
    return "-".join(filter(None, [study, "" if kind == "section" else kind, name]))


def reference(study: str, sentence: str, kind: str, name: str) -> Markup:
    """An empty link, since what it cites may have no number yet. A section may also lie outside the study."""
    targets = [anchor(study, kind, name), *([name] if kind == "section" else [])]
    return Markup('<a class="ref" data-to="{}" data-from="{}"></a>').format(" ".join(targets), sentence)


def reference_formats(study: str, sentence: str) -> dict[str, Callable[[str], Markup]]:
    return {kind: partial(reference, study, sentence, kind) for kind in KINDS}


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    title: str
    number: str


class Outline:
    """Numbers the parts as the page is written, and remembers them for the contents and the references."""

    def __init__(self) -> None:
        self.headings: list[Heading] = []
        self.numbers: dict[str, str] = {}  # by anchor
        self.again: dict[str, list[str]] = defaultdict(list)  # the later anchors of what is shown twice
        self.counts: Counter[str] = Counter()
        self.part = ""
        self.may_lack: Collection[str] = ()  # sentences whose asides go if what they cite was taken out

    def heading(self, level: int, anchor: str, title: str, letter: str | None = None) -> str:
        if level == 1:
            self.part, self.counts["section"] = letter or self._next("part"), 0
        number = self.part if level == 1 else f"{self.part}.{self._next('section')}"
        self.headings.append(Heading(level, anchor, Markup(title).striptags(), number))
        self.numbers.setdefault(anchor, number)
        return number

    def add(self, study: str, kind: str, name: str) -> tuple[str, str]:
        """The anchor and number of a table or figure. One that is shown again gets an anchor of its own."""
        place, number = anchor(study, kind, name), self._next(kind)
        if place in self.numbers:
            self.again[place].append(f"{place}-{number}")
            place = self.again[place][-1]
        self.numbers[place] = number
        return place, number

    def _next(self, kind: str) -> str:
        self.counts[kind] += 1
        return str(self.counts[kind])

    def resolve(self, html: str) -> str:
        """Gives each reference its number, which stays on the line of the word before it."""

        def numbered(found: re.Match[str]) -> str:
            space, targets, sentence = found.groups()
            for target in targets.split():
                if target in self.again:  # the nearest is meant
                    places = {found.string.find(f' id="{a}"'): a for a in [*self.again[target], target]}
                    target = places[min(places, key=lambda at: abs(at - found.start()))]
                if target in self.numbers:
                    return f'{space and chr(0xA0)}<a class="ref" href="#{target}">{self.numbers[target]}</a>'
            raise TextError(
                f"The text '{sentence}' cites '{targets.split()[0]}', which no template shows. "
                "Show it, or change that text in prose.yaml."
            )

        def kept(aside: re.Match[str]) -> str:
            _, targets, sentence = aside.groups()
            return "" if sentence in self.may_lack and not self.numbers.keys() & targets.split() else aside[0]

        return REFERENCE.sub(numbered, ASIDE.sub(kept, html))


def without_dead_links(page: str) -> str:
    """A model's name links to its section only if it has one."""
    anchors = set(re.findall(r' id="([^"]*)"', page))
    return MODEL_LINK.sub(lambda link: link[0] if link[2] in anchors else link[1], page)
