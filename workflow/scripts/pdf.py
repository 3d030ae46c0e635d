import gc

from ekthesi.workflow.files import atomic
from ekthesi.workflow.paths import ReportPaths
from ekthesi.workflow.planning.pango import check_pango


def main(results: str, lang: str) -> None:
    gc.disable()  # layout makes millions of objects that live to the end, and scanning them takes a quarter of the job
    check_pango()
    from ekthesi.report.pdf import write_pdf

    paths = ReportPaths(results)
    with atomic(paths.page(lang, "pdf")) as scratch:
        write_pdf(paths.page(lang, "html").read_text("utf-8"), scratch)
