from report.pdf import write_pdf
from workflow.files import atomic
from workflow.paths import ReportPaths


def main(results: str, lang: str) -> None:
    paths = ReportPaths(results)
    with atomic(paths.page(lang, "pdf")) as scratch:
        write_pdf(paths.page(lang, "html").read_text("utf-8"), scratch)
