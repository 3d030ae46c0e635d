"""Which figures a study has, and writing them as SVG."""

import io
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from ekthesi.report.figures import diagrams, learning, results
from ekthesi.report.figures.svg import compact, with_style
from ekthesi.report.fonts import font_faces, sans
from ekthesi.report.results import Study


def figures(study: Study) -> Iterator[tuple[str, Figure]]:
    tables = study.tables
    yield "cost", results.cost(study)
    if any(name.startswith("curve_") for name in tables):
        yield "overview", learning.overview(study)
    if study.about["task"] == "classification":
        yield "lengths", results.lengths(study)
        yield "probabilities", results.probabilities(study)
        yield "by_length", results.by_length(study)
    for model, run in study.runs.items():
        if f"curve_{model}" in tables:
            yield f"curve_{model}", learning.curve(study, model)
        if f"lambda_{model}" in tables:
            yield f"lambda_{model}", learning.lambda_search(study, model)
        if "architecture" in run:
            yield f"architecture_{model}", diagrams.architecture(study, model)
            yield f"history_{model}", learning.history(study, [model])
    if encoders := study.of_kind("EncoderChooser"):
        yield "encoders", learning.history(study, encoders)
    for name in tables:
        if name.startswith("difference_") and study.about["task"] == "classification":
            yield name, learning.difference(study, name)
        elif name.startswith("venn_"):
            yield name, diagrams.venn(study, name)
        elif name in ("ablation", "classifiers"):
            yield name, results.options(study, name)


def draw_all(study: Study, templates: Sequence[Path], folder: Path) -> None:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # the fallback font has no semibold
    for style in ("Regular", "Semibold"):
        fontManager.addfont(sans(style))
    styles = [path for path in (template / "figures.mplstyle" for template in templates) if path.exists()]
    drawings = {}
    with matplotlib.style.context(styles, after_reset=True):
        for name, figure in figures(study):
            svg = io.StringIO()
            figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
            drawings[name] = compact(
                svg.getvalue().replace("'Source Sans Pro'", "'Report Sans', 'Report Symbols'")
            )
    # Labels stay text, which typesets faster than outlines and can be searched. A browser lends an image no font.
    fonts = font_faces(
        "".join(text for root in drawings.values() for text in root.itertext()), ["Report Sans"]
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, drawing in drawings.items():
        (folder / f"{name}.svg").write_text(with_style(drawing, fonts), "utf-8")
