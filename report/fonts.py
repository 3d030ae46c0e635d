"""The report's typefaces. They come from installed packages, so every machine sets the same pages."""

import base64
import io
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path

from fontTools.ttLib import TTFont


def _inside(package: str, *parts: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent.joinpath(*parts)


def sans(style: str) -> Path:
    return _inside("font_source_sans_pro", "files", f"SourceSansPro-{style}.ttf")


def serif(style: str) -> Path:
    return _inside("font_source_serif_pro", "files", f"SourceSerifPro-{style}.ttf")


def _of_matplotlib(name: str) -> Path:
    return _inside("matplotlib", "mpl-data", "fonts", "ttf", f"{name}.ttf")


FACES = {
    ("Report Sans", 400): sans("Regular"),
    ("Report Sans", 600): sans("Semibold"),
    ("Report Serif", 400): serif("Regular"),
    ("Report Mono", 400): _of_matplotlib("DejaVuSansMono"),
}
ITALIC = _of_matplotlib("STIXGeneralItalic")  # the italics of the Source families have no Greek


def font_faces(text: str, families: Collection[str] = (), italic: bool = False) -> str:
    """CSS that embeds these families, or all, cut down to the characters of `text`."""
    characters = set(map(ord, set(text + "0123456789‐-–·/")))  # with what page numbers and hyphenation add
    faces = {face: (path, characters) for face, path in FACES.items() if not families or face[0] in families}
    covered = set.intersection(*(set(TTFont(path, lazy=True).getBestCmap()) for path, _ in faces.values()))
    if missing := {character for character in characters - covered if character > ord(" ")}:
        faces["Report Symbols", 400] = _of_matplotlib("DejaVuSans"), missing | {ord(" ")}
    if italic:
        faces["Report Italic", 400] = ITALIC, characters
    return "\n".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: url({_embedded(*cut)}); }}'
        for (family, weight), cut in faces.items()
    )


def _embedded(path: Path, characters: set[int]) -> str:
    from fontTools import subset  # slow to load, and not needed while the fonts are cached

    font = TTFont(path, recalcTimestamp=False, recalcBBoxes=False, lazy=True)
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    options.drop_tables += ["GSUB", "MATH", "FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    content = io.BytesIO()
    font.flavor = "woff"
    font.save(content)
    return f"data:font/woff;base64,{base64.b64encode(content.getvalue()).decode()}"
