"""The HTML report as an A4 PDF."""

import gc
import os
from pathlib import Path

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher


def write_pdf(page: str, target: Path) -> None:
    """The page holds all it needs, so any other address in it is an error and is not read."""
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or embedded fonts carry the time of writing
    gc.disable()  # layout makes millions of objects that live to the end, so scanning them is wasted
    try:
        fetcher = URLFetcher(allowed_protocols=["data"], fail_on_errors=True)
        HTML(string=page, url_fetcher=fetcher).write_pdf(
            target, font_config=FontConfiguration(), pdf_tags=True
        )
    finally:
        gc.enable()
