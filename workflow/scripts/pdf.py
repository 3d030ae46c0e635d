from workflow.files import atomic
from workflow.pango import check_pango
from workflow.paths import ReportPaths


def main(results: str, lang: str) -> None:
    check_pango()
    from report.pdf import write_pdf

    paths = ReportPaths(results)
    with atomic(paths.page(lang, "pdf")) as scratch:
        write_pdf(paths.page(lang, "html").read_text("utf-8"), scratch)
