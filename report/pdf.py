"""The HTML report as an A4 PDF."""

import base64
import os
import re
from pathlib import Path

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import FatalURLFetchingError, URLFetcher

from ekthesi.report.errors import TextError

FOR_BROWSERS = re.compile(r'<a class="download".*?</a>|<style media="screen">.*?</style>', re.DOTALL)
FIGURE = re.compile(r'(?<=src="data:image/svg\+xml;base64,)[^"]+')
FONT = re.compile(rb"@font-face \{[^}]*\}")
LONG_WORD = re.compile(r"[^ \n\xa0]{26,}|[^ \n]{60,}")
# If a run of text fits its line but the space after it does not, WeasyPrint breaks after the first word.
LAST_SPACE = re.compile(r"(?<![ \n])[ \n]+(?=</(?:p|li|div|figcaption)>|<div|<figure)")
SPACE_BEFORE_TAG = re.compile(r"(?<=[^\s>])[ \n]+(?=<(?:a|b|code|em|span|strong)[ >])")
PIECE = re.compile(r".{1,16}[_/]|.{1,16}")


def _without_fonts(figure: re.Match[str]) -> str:
    """A figure's own fonts are for browsers. WeasyPrint uses the page's, and would parse these for nothing."""
    return base64.b64encode(FONT.sub(b"", base64.b64decode(figure[0]))).decode()


def _breakable(text: str | None) -> str | None:
    """A word that cannot be broken widens its table, and WeasyPrint's time grows with the cube of its length."""
    return text and LONG_WORD.sub(lambda word: "\u200b".join(PIECE.findall(word[0])), text)


def write_pdf(page: str, target: Path) -> None:
    """The page holds all it needs, so any other address in it is an error and is not read."""
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or embedded fonts carry the time of writing
    fetcher = URLFetcher(allowed_protocols=["data"], fail_on_errors=True)
    page = SPACE_BEFORE_TAG.sub("<span> </span>", LAST_SPACE.sub("", FOR_BROWSERS.sub("", page)))
    html = HTML(string=FIGURE.sub(_without_fonts, page), url_fetcher=fetcher)
    for element in html.etree_element.iterfind("body//*"):
        element.text, element.tail = _breakable(element.text), _breakable(element.tail)
    try:
        html.write_pdf(target, font_config=FontConfiguration(), pdf_tags=True)
    except FatalURLFetchingError as error:
        raise TextError(
            f"A template or a picture refers to another file, which is not read: {error}"
        ) from None
