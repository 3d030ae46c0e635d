from typing import Any

from ekthesi.report.figures.drawing import draw_all
from ekthesi.report.language import Language
from ekthesi.report.results import Study
from ekthesi.workflow.files import own_files
from ekthesi.workflow.paths import StudyPaths, template_folders


def main(results: str, study: str, lang: str, naming: dict[str, Any], templates: str | None) -> None:
    paths, folders = StudyPaths(results, study), template_folders(templates)
    language = Language(lang, folders, ["labels"])
    with own_files(paths.figures(lang)) as scratch:
        draw_all(Study.load(paths.summary, language, **naming), folders, scratch)
