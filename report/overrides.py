"""Checks of a user's templates folder, so that nothing in it is ignored without a word."""

import difflib
import re
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from jinja2 import TemplateError, TemplateNotFound

from ekthesi.report.errors import TextError, nearest
from ekthesi.report.language import FILES, Language, read_entries, read_text

LITERAL = re.compile(r"""(?=["']([\w./-]+)["'])""")
NAMES = ("any_model", "any_models", "class", "option", "published")  # groups that a user may add to


@contextmanager
def errors_located(folders: Sequence[Path]) -> Iterator[None]:
    """Says in which line of which of the user's templates something went wrong. A fault of ours keeps its traceback."""
    try:
        yield
    except Exception as error:
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")
        ]
        own = [f for f in frames if any(Path(f.filename).is_relative_to(folder) for folder in folders[1:])]
        # A template of the user's that only includes ours is not at fault.
        if own and (own[-1] is frames[-1] or Path(frames[-1].filename).name == "macros.html.j2"):
            frame, advice = (
                own[-1],
                f" If the file is a copy from an earlier release, copy it again from {folders[0]}.",
            )
        elif frames and isinstance(error, TemplateError):
            frame, advice = frames[-1], ""
        else:
            raise
        cause = f"there is no template {error.name}" if isinstance(error, TemplateNotFound) else str(error)
        raise TextError(f"{frame.filename}, line {frame.lineno}: {cause.rstrip('.')}.{advice}") from None


def sentences_around_own_templates(folders: Sequence[Path]) -> set[str]:
    """Our sentences, if the user's templates may have taken out a table or figure that they cite."""
    if not any(next(folder.rglob("*.j2"), None) for folder in folders[1:]):
        return set()
    return set(read_entries(folders[:1], "en"))


def check_overrides(folders: Sequence[Path], language: Language) -> None:
    """After the page is written, when `language` knows which of its entries were used."""
    ours, own = folders[0], folders[-1]
    if own == ours:
        return
    templates = sorted(own.rglob("*.j2"))
    literals = {text for path in templates for text in LITERAL.findall(path.read_text("utf-8-sig"))}
    names = [path.relative_to(ours).as_posix() for path in ours.rglob("*.j2")]
    for path in templates:
        name = path.relative_to(own).as_posix()
        starts = ("models/", *(text for text in literals if "/" in text), *literals & {name})
        if name not in names and not name.startswith(starts):
            raise TextError(
                f"{path} replaces no template of ours, and none includes it.{nearest(name, names)}"
            )
    known = {*read_entries([ours], "en"), *read_entries([ours], language.code)}
    # A template may put a key together, as in "mine." ~ name. Our own groups take no such additions.
    prefixes = tuple(t for t in literals if t[-1] in "._" and not any(key.startswith(t) for key in known))
    for path in sorted((own / language.code).glob("*.y*ml")):
        if path.name not in (files := [f"{name}.yaml" for name in FILES]):
            raise TextError(f"{path} is not read. A language's files are {', '.join(files)}.")
        for key in sorted(set(read_text(path)) - known - language.used - literals):
            group, _, rest = key.partition(".")
            is_name = group in NAMES or (group == "model" and path.stem == "labels" and "." not in rest)
            if is_name and not difflib.get_close_matches(key, known, 1, cutoff=0.9):
                continue  # a name of the user's, and no slip for one of ours
            if not (key.startswith(prefixes) or (group == "column" and rest in literals)):
                raise TextError(f"{path} sets '{key}', which the report does not have.{nearest(key, known)}")
