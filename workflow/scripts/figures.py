from typing import Any

from report.figures.drawing import draw_all
from report.language import Language
from report.results import Study
from workflow.paths import StudyPaths, template_folders


def main(results: str, study: str, lang: str, naming: dict[str, Any], templates: str | None) -> None:
    paths, folders = StudyPaths(results, study), template_folders(templates)
    language = Language(lang, folders, ["labels"])
    draw_all(Study.load(paths.summary, language, **naming), folders, paths.figures(lang))
