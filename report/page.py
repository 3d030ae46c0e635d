"""The report in one language, as a self-contained HTML page."""

import base64
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, pass_context
from joblib import Memory
from markupsafe import Markup

from ekthesi.report import findings
from ekthesi.report.errors import TextError
from ekthesi.report.fonts import font_faces
from ekthesi.report.formulas import formula_svg
from ekthesi.report.language import Language, read_text
from ekthesi.report.results import BASELINE, Study
from ekthesi.report.spreadsheet import csv_bytes

FONTS = "/* fonts */"


class Outline:
    """Numbers the headings, figures and tables as the page is written, and remembers them for the contents."""

    def __init__(self) -> None:
        self.headings: list[dict[str, Any]] = []
        self.counts: Counter[str] = Counter()
        self.part = ""

    def heading(self, level: int, anchor: str, title: str, letter: str | None = None) -> str:
        if level == 1:
            self.part, self.counts["section"] = letter or str(self.next("part")), 0
        number = self.part if level == 1 else f"{self.part}.{self.next('section')}"
        self.headings.append({"level": level, "anchor": anchor, "title": title, "number": number})
        return number

    def next(self, kind: str) -> int:
        self.counts[kind] += 1
        return self.counts[kind]


def data_uri(content: bytes, media: str) -> str:
    return f"data:{media};base64,{base64.b64encode(content).decode()}"


def setting(value: Any) -> str:
    """A setting as it would be typed in the config."""
    value = float(f"{value:.6g}") if isinstance(value, float) else value
    return yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=1000
    ).strip()[1:-1]


def check_translations(folder: Path, code: str) -> None:
    """A sentence that this run does not need must not go missing unnoticed either."""
    own = read_text(folder / code / "prose.yaml")
    for other in folder.glob("*/prose.yaml"):
        if missing := [key for key in read_text(other) if not own.get(key)]:
            raise TextError(f"{folder / code / 'prose.yaml'} has no text for: {', '.join(missing)}")


def render_page(
    studies: list[Study],
    language: Language,
    folders: Sequence[Path],
    report: dict[str, Any],
    config: dict[str, Any],
    cache: Path,
) -> str:
    """`cache` keeps compiled templates, formulas and fonts, which an edited sentence seldom changes."""
    cache.mkdir(parents=True, exist_ok=True)
    formula, fonts = map(Memory(cache, verbose=0).cache, (formula_svg, font_faces))
    check_translations(folders[0], language.code)
    environment = Environment(
        loader=FileSystemLoader(folders[::-1], encoding="utf-8-sig"),
        bytecode_cache=FileSystemBytecodeCache(str(cache)),
        undefined=StrictUndefined,
        autoescape=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    # Jinja would otherwise work out `30 | as("time")` while compiling, and cache it with the labels of that day.
    environment.filters["as"] = pass_context(lambda _, value, spec: language.format(value, spec))
    environment.filters["setting"] = setting
    environment.globals |= {
        "lang": language.code,
        "t": language.t,
        "has_text": language.has,
        "findings": findings,
        "outline": Outline(),
        "BASELINE": BASELINE,
        "figure_uri": lambda study, name: data_uri(
            (study.figures / f"{name}.svg").read_bytes(), "image/svg+xml"
        ),
        "formula_uri": lambda tex: data_uri(formula(tex), "image/svg+xml"),
        "csv_uri": lambda rows: data_uri(csv_bytes(rows), "text/csv"),
    }
    runs = [run for study in studies for run in study.runs.values()]
    versions: dict[str, set[str]] = {}
    for name, number in (item for run in runs for item in run["versions"].items()):
        versions.setdefault(name, set()).add(number)
    page = environment.get_template("report.html.j2").render(
        studies=studies,
        report=report,
        date=max(run["date"] for run in runs),  # of the results, so that rendering again changes nothing
        machines=sorted({run["machine"] for run in runs}),
        versions={name: sorted(found) for name, found in versions.items()}
        | {name: [version(name)] for name in ("matplotlib", "weasyprint")},
        config=config,
        fonts=Markup(FONTS),
    )
    labels = "".join(path.read_text("utf-8") for study in studies for path in study.figures.glob("*.svg"))
    return page.replace(FONTS, fonts("".join(sorted({*page, *labels}))), 1)
