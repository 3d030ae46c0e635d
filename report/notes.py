"""The author's own words: which files there are, and where each belongs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ekthesi.report.errors import TextError, nearest
from ekthesi.report.results import Study

PARTS = ("abstract", "introduction", "discussion", "limitations", "conclusions")
TEXT_FILES = (".md", ".markdown", ".txt")


class Notes:
    """A note is `{part}.{lang}.md`. The part is one of PARTS, a study, a model, or `{study}.{model}`."""

    def __init__(
        self, folder: Path | None, studies: Sequence[Study], lang: str, languages: Sequence[str]
    ) -> None:
        self.studies = {study.name: study for study in studies}
        self.paths: dict[str, Path] = {}
        self.taken: set[str] = set()
        parts = [*PARTS, *self.studies]
        parts += [name for study in studies for model in study.runs for name in _names(model, study)]
        absent = [name for study in studies for row in study.left_out for name in _names(row["model"], study)]
        names = {f"{part}.{code}.md": (part, code) for part in parts + absent for code in languages}
        if folder and not folder.is_dir():
            raise TextError(f"report.notes names {folder}, which is not a folder.")
        for path in sorted([*folder.iterdir(), *folder.glob("[!.]*/*.md")]) if folder else []:
            if path.name.startswith(".") or path.suffix.lower() not in TEXT_FILES:
                continue
            if path.name not in names or path.parent != folder:
                raise TextError(
                    f"{path} has no place in the report.{nearest(path.name, names)} A note is {folder}/PART.LANG.md, "
                    f"where LANG is one of {', '.join(languages)}, and PART is a model or one of "
                    f"{', '.join([*PARTS, *self.studies])}."
                )
            part, code = names[path.name]
            if code == lang and part in parts:
                self.paths[part] = path

    def has(self, part: str, study: Study | None = None) -> bool:
        return any(name in self.paths for name in _names(part, study))

    def take(self, part: str, study: Study | None) -> Iterator[tuple[Path, Study | None]]:
        """The notes on a part, or on a model of `study`, each with the study that it is about."""
        for name in _names(part, study):
            if name in self.paths:
                self.taken.add(name)
                yield self.paths[name], study or self.studies.get(part)

    def check_all_taken(self) -> None:
        for part, path in self.paths.items():
            if part not in self.taken:
                raise TextError(
                    f'No template shows {path}. Add {{{{ m.notes("{part}") }}}} where it belongs.'
                )


def _names(part: str, study: Study | None) -> list[str]:
    return [part, f"{study.name}.{part}"] if study else [part]
