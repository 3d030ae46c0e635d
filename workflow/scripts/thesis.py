from typing import Any

from ekthesi.report.thesis import write_thesis
from ekthesi.workflow.files import own_files
from ekthesi.workflow.paths import ReportPaths, template_folders
from ekthesi.workflow.scripts.html import written


def main(results: str, lang: str, report: dict[str, Any], **arguments: Any) -> None:
    _, document = written(results, lang, report, **arguments)
    with own_files(ReportPaths(results).thesis(lang)) as scratch:
        write_thesis(document, template_folders(report["templates"]), scratch)
