"""The report in one language, as a self-contained HTML page."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, pass_context
from joblib import Memory
from markupsafe import Markup

from ekthesi.report.document import Document
from ekthesi.report.findings import advice, argument, errors, imdb, learning, ranking, stories
from ekthesi.report.fonts import font_faces
from ekthesi.report.formulas import formula_svg
from ekthesi.report.language import Language, available, locale_of
from ekthesi.report.notes import Notes
from ekthesi.report.outline import reference, reference_formats
from ekthesi.report.overrides import check_overrides, errors_located, sentences_around_own_templates
from ekthesi.report.records import BASELINE, LEVEL
from ekthesi.report.results import Study, is_text

FONTS = "/* fonts */"
FINDINGS = (advice, argument, errors, imdb, learning, ranking, stories)
WITH_UNITS = ("time", "bytes", "scientific")  # formats whose text does not show how to sort it


class Missing(StrictUndefined):
    """A name that is not there says so, however a format comes to use it."""

    __abs__ = __format__ = __round__ = StrictUndefined._fail_with_undefined_error


def setting(value: Any) -> str:
    """A setting as it would be typed in the config."""
    value = float(f"{value:.6g}") if isinstance(value, float) else value
    return yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=1000
    ).strip()[1:-1]


def _environment(folders: Sequence[Path], document: Document, cache: Path) -> Environment:
    language = document.language

    # With the context, or Jinja would work out `30 | as("time")` while compiling, and cache it with that day's labels.
    @pass_context
    def formatted(_: Any, value: Any, spec: str) -> Any:
        text = language.format(value, spec)
        sortable = spec in WITH_UNITS and value is not None
        return Markup('<data value="{:.6g}">{}</data>').format(value, text) if sortable else text

    def sentence(key: str, /, **values: Any) -> Markup:
        return language.t(key, reference_formats("", key).get, **values)

    environment = Environment(
        loader=FileSystemLoader(folders[::-1], encoding="utf-8-sig"),
        bytecode_cache=FileSystemBytecodeCache(str(cache)),
        undefined=Missing,
        autoescape=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    environment.filters |= {
        "as": formatted,
        "setting": setting,
        "sha256": lambda text: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode(),
    }
    environment.globals |= {
        "lang": language.code,
        "t": sentence,
        "is_text": is_text,
        "has_text": language.has,
        "has_notes": document.notes.has,
        "document": document,
        "reference": reference,
        "findings": {module.__name__.rpartition(".")[2]: module for module in FINDINGS},
        "BASELINE": BASELINE,
        "LEVEL": LEVEL,
    }
    return environment


def render_page(
    studies: list[Study],
    language: Language,
    folders: Sequence[Path],
    report: dict[str, Any],
    config: dict[str, Any],
    cache: Path,
) -> tuple[str, Document]:
    """`cache` keeps compiled templates, formulas and fonts, which an edited sentence seldom changes."""
    cache.mkdir(parents=True, exist_ok=True)
    formula, fonts = map(Memory(cache, verbose=0).cache, (formula_svg, font_faces))
    notes = Notes(report["notes"] and Path(report["notes"]), studies, language.code, available(folders))
    document = Document(studies, language, notes, formula)
    document.outline.may_lack = sentences_around_own_templates(folders)
    runs = [run for study in studies for run in study.runs.values()]
    versions: dict[str, set[str]] = {}
    for name, number in (item for run in runs for item in run["versions"].items()):
        versions.setdefault(name, set()).add(number)
    with errors_located(folders):
        template = _environment(folders, document, cache).get_template("report.html.j2")
        page = template.render(
            studies=studies,
            report=report | {"title": language.choose(report["title"])},
            languages={code: locale_of(code).display_name for code in report["languages"]},
            decimal=language.format(0.5, "f1")[1],
            date=max(run["date"] for run in runs),  # of the results, so that rendering again changes nothing
            machines=sorted({run["machine"] for run in runs}),
            versions={name: sorted(found) for name, found in versions.items()}
            | {name: [version(name)] for name in ("matplotlib", "weasyprint")},
            config=config,
            fonts=Markup(FONTS),
        )
    check_overrides(folders, language)
    page = document.finish(page)
    labels = "".join(path.read_text("utf-8") for study in studies for path in study.figures.glob("*.svg"))
    return page.replace(FONTS, fonts("".join(sorted({*page, *labels})), italic="<em>" in page), 1), document
