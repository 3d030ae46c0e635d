"""The report's typefaces. They come from installed packages, so every machine sets the same pages."""

import base64
import io
from importlib.util import find_spec
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont


def _inside(package: str, *parts: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent.joinpath(*parts)


def sans(style: str) -> Path:
    return _inside("font_source_sans_pro", "files", f"SourceSansPro-{style}.ttf")


def serif(style: str) -> Path:
    return _inside("font_source_serif_pro", "files", f"SourceSerifPro-{style}.ttf")


def dejavu(name: str) -> Path:
    return _inside("matplotlib", "mpl-data", "fonts", "ttf", f"DejaVu{name}.ttf")


def font_faces(text: str) -> str:
    """CSS that embeds the faces, cut down to the characters of `text`."""
    characters = {ord(character) for character in set(text + "0123456789‐-–·/")}
    missing = characters - set(TTFont(sans("Regular"), lazy=True).getBestCmap()).intersection(
        TTFont(serif("Regular"), lazy=True).getBestCmap()
    )
    faces = [
        ("Report Serif", "400", serif("Regular"), characters),
        ("Report Sans", "400", sans("Regular"), characters),
        ("Report Sans", "600", sans("Semibold"), characters),
        ("Report Mono", "400", dejavu("SansMono"), characters),
        ("Report Symbols", "400", dejavu("Sans"), missing | {ord(" ")}),
    ]
    return "\n".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: url({_embedded(path, wanted)}); }}'
        for family, weight, path, wanted in faces
    )


def _embedded(path: Path, characters: set[int]) -> str:
    font = TTFont(path, recalcTimestamp=False, recalcBBoxes=False, lazy=True)
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    options.drop_tables += ["GSUB", "MATH", "FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    content = io.BytesIO()
    font.save(content)
    return f"data:font/ttf;base64,{base64.b64encode(content.getvalue()).decode()}"
