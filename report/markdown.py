"""A note's Markdown as HTML, with formulas, pictures and quoted results. Braces and HTML in it are only text.

Users keep their notes, so every later release must read what this one does.
"""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote
from xml.etree import ElementTree as ET

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image

from ekthesi.report.errors import TextError, nearest
from ekthesi.report.records import METRICS
from ekthesi.report.results import Study

if TYPE_CHECKING:
    from ekthesi.report.document import Document

RESULT = re.compile(r"\[\[ *([A-Za-z][\w.]*) *\]\]")
MEASURES = ("name", "score", "interval", *METRICS)


def note_html(path: Path, about: Study | None, document: "Document") -> Markup:
    """`about` is the study that a result belongs to unless it names another."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    parser.inline.ruler.before("link", "result", _result_token)

    def picture(token: Token) -> str:
        name = unquote(str(token.attrs["src"]))
        caption = Markup(parser.renderer.renderInline(token.children or [], parser.options, {}))  # type: ignore[attr-defined]
        return document.picture(*_picture(path.parent, name), caption, token.meta.get("alone", False))

    shown = {
        "result": lambda token: _result(token.content, about, document.studies),
        "image": picture,
        "math_inline": lambda token: document.formula(token.content, inline=True),
        "math_inline_double": lambda token: document.formula(token.content),
        "math_block": lambda token: document.formula(token.content),
    }
    for kind in shown:
        parser.add_render_rule(kind, lambda _, tokens, at, *__: str(shown[tokens[at].type](tokens[at])))
    try:
        tokens = parser.parse(path.read_text("utf-8-sig"))
        _fit_into_report(tokens)
        return Markup(parser.renderer.render(tokens, parser.options, {}))
    except UnicodeDecodeError:
        raise TextError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except TextError as error:
        raise TextError(f"{path}: {error}") from None


def _fit_into_report(tokens: Sequence[Token]) -> None:
    """Headings rank below the report's own, and a picture alone in its paragraph takes the paragraph's place."""
    for at, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"
        inside = token.children or []
        if [child.type for child in inside] == ["image"] and tokens[at - 1].type == "paragraph_open":
            inside[0].meta["alone"] = tokens[at - 1].hidden = tokens[at + 1].hidden = True


def _result_token(state: StateInline, silent: bool) -> bool:
    if not (found := RESULT.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("result", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _result(name: str, about: Study | None, studies: Sequence[Study]) -> str:
    """[[study.model.measure]], as in the ranking. The model `best` is the recommended one."""
    about = about or (studies[0] if len(studies) == 1 else None)
    results = {
        f"{prefix}{alias}.{measure}": (study, model, measure)
        for study in studies
        for prefix in [f"{study.name}.", *[""] * (study is about)]
        for alias, model in [("best", study.focus), *zip(study.runs, study.runs, strict=True)]
        for measure in MEASURES
    }
    if name not in results:
        raise TextError(
            f"There is no result [[{name}]].{nearest(name, results)} A result is [[STUDY.MODEL.MEASURE]], "
            f"where MEASURE is one of {', '.join(MEASURES)}."
        )
    study, model, measure = results[name]
    row: dict[str, Any] = study.row("ranking", model=model)
    if measure == "name":
        return escape(study.model_name(model))
    if measure == "interval":
        return study.language.format((row["score_low"], row["score_high"]), "interval")
    return study.language.format(row[measure], "pct")


def _picture(folder: Path, name: str) -> tuple[bytes, str]:
    """Its content and media type."""
    path = folder / name
    if ":" in name or not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):
        raise TextError(
            f"The picture '{name[:80]}' is not in {folder}. Put it there: the report embeds its pictures."
        )
    content = path.read_bytes()
    try:
        if path.suffix.lower() == ".svg":
            ET.fromstring(content)
            return content, "image/svg+xml"
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            image.load()
            return content, Image.MIME[image.format or ""]
    except (OSError, ET.ParseError, Image.DecompressionBombError):
        raise TextError(f"The picture '{name}' cannot be read. Save it as PNG, JPEG or SVG.") from None
