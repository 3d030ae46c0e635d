from importlib.metadata import version
from typing import Any

from ekthesi.report.document import Document
from ekthesi.report.language import Language
from ekthesi.report.page import render_page
from ekthesi.report.results import Study, read_job
from ekthesi.workflow.files import atomic, folder_for_code
from ekthesi.workflow.paths import ReportPaths, StudyPaths, template_folders
from ekthesi.workflow.planning.code import code_files, fingerprint


def written(
    results: str,
    lang: str,
    report: dict[str, Any],
    naming: dict[str, Any],
    jobs: dict[str, list[str]],
    config: dict[str, Any],
) -> tuple[str, Document]:
    folders = template_folders(report["templates"])
    language = Language(lang, folders)
    studies = []
    for name, names in naming.items():
        paths = StudyPaths(results, name)
        study = Study.load(paths.summary, language, **names, figures=paths.figures(lang))
        study.tables["jobs"] = [read_job(job, paths.benchmark(job)) for job in jobs[name]]
        studies.append(study)
    code = "-".join(
        [fingerprint(code_files([__name__])), *map(version, ("matplotlib", "fonttools", "jinja2"))]
    )
    cache = folder_for_code(ReportPaths(results).cache(lang), code)
    return render_page(studies, language, folders, report, config, cache)


def main(results: str, lang: str, **arguments: Any) -> None:
    page, _ = written(results, lang, **arguments)
    with atomic(ReportPaths(results).page(lang, "html")) as scratch:
        scratch.write_text(page, "utf-8")
