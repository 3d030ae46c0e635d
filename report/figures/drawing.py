"""Which figures a study has, and writing them as SVG."""

import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from ekthesi.report.figures import diagrams, learning, results, trust
from ekthesi.report.figures.svg import compact, with_style
from ekthesi.report.findings.imdb import trio
from ekthesi.report.findings.learning import with_curves, with_differences, with_epochs
from ekthesi.report.fonts import font_faces, sans
from ekthesi.report.results import Study


def figures(study: Study) -> Iterator[tuple[str, Figure]]:
    tables = study.tables
    yield "cost", results.cost(study)
    for name, table, draw in (
        ("lengths", "lengths", results.lengths),
        ("experiments", "ablation", results.experiments),
        ("coverage", "coverage", trust.coverage),
        ("probabilities", "probabilities", trust.probabilities),
    ):
        if table in tables:
            yield name, draw(study)
    if any(row["verdict"] != "flat" for row in study.rows("length_effect")):
        yield "by_length", results.by_length(study)
    if models := with_curves(study):
        yield "curves", learning.curves(study, models)
    if models := [model for model in trio(study) if f"curve_{model}" in tables]:
        yield "question", learning.overlaid(study, models)
    if models := with_epochs(study):
        yield "epochs", learning.histories(study, models)
    if pairs := with_differences(study):
        yield "differences", learning.differences(study, pairs)
    for model, run in study.runs.items():
        if f"lambda_{model}" in tables:
            yield f"lambda_{model}", learning.lambda_search(study, model)
        if "architecture" in run["facts"]:
            yield f"architecture_{model}", diagrams.architecture(study, model)
    for name in tables:
        if name.startswith("venn_"):
            yield name, diagrams.venn(study, name)


@contextmanager
def styled(templates: Sequence[Path]) -> Iterator[None]:
    """Figures are both made and saved inside this."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # the fallback font has no semibold
    for style in ("Regular", "Semibold"):
        fontManager.addfont(sans(style))
    styles = [path for path in (template / "figures.mplstyle" for template in templates) if path.exists()]
    with matplotlib.style.context(styles, after_reset=True):
        yield


def draw_all(study: Study, templates: Sequence[Path], folder: Path) -> None:
    drawings = {}
    with styled(templates):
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
    for name, drawing in drawings.items():
        (folder / f"{name}.svg").write_text(with_style(drawing, fonts), "utf-8")
