"""The HTML report as an A4 PDF."""

import base64
import gc
import os
import re
from pathlib import Path

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher

FIGURE = re.compile(r'(?<=src="data:image/svg\+xml;base64,)[^"]+')
FONT = re.compile(rb"@font-face \{[^}]*\}")


def _without_fonts(figure: re.Match[str]) -> str:
    """A figure's own fonts are for browsers. WeasyPrint uses the page's, and would parse these for nothing."""
    return base64.b64encode(FONT.sub(b"", base64.b64decode(figure[0]))).decode()


def write_pdf(page: str, target: Path) -> None:
    """The page holds all it needs, so any other address in it is an error and is not read."""
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or embedded fonts carry the time of writing
    gc.disable()  # layout makes millions of objects that live to the end, so scanning them is wasted
    try:
        fetcher = URLFetcher(allowed_protocols=["data"], fail_on_errors=True)
        HTML(string=FIGURE.sub(_without_fonts, page), url_fetcher=fetcher).write_pdf(
            target, font_config=FontConfiguration(), pdf_tags=True
        )
    finally:
        gc.enable()
