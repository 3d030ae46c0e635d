"""What every figure shares: the page's width, and axes whose numbers follow the language."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ekthesi.report.records import Row
from ekthesi.report.results import Study

WIDTH = 6.7  # inches: the text block of an A4 page
INK, GREY, BAR = "#1a1a1a", "#777777", "#7d9bb5"
DASHED: dict[str, Any] = {"linestyle": "--", "markerfacecolor": "white"}
GUIDE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 0.8}
RING: dict[str, Any] = {
    "marker": "o",
    "linestyle": "",
    "color": INK,
    "markersize": 9,
    "markerfacecolor": "none",
}


def panels(count: int, height: float, across: int | None = None, **options: Any) -> tuple[Figure, list[Axes]]:
    """`height` is that of each row, and a row has at most `across` panels."""
    rows = math.ceil(count / (across or count))
    figure = Figure((WIDTH, height * rows))
    axes = list(figure.subplots(rows, math.ceil(count / rows), squeeze=False, **options).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def column(rows: list[Row], key: str) -> list[Any]:
    return [row[key] for row in rows]


def ticks(study: Study, axis: Axis, spec: str, most: int | None = 5) -> None:
    """`spec` is a number format, or "share" for percentages. `most` is None on a logarithmic axis."""
    language = study.language
    if most:
        axis.set_major_locator(
            MaxNLocator(most, steps=[1, 2, 5, 10], integer=spec == "int", min_n_ticks=2 - (spec == "int"))
        )
    axis.set_minor_locator(NullLocator())

    def text(value: float, _: int) -> str:
        if spec == "share":
            return f"{language.format(value * 100, 'number')}%" if -1e-9 < value < 1 + 1e-9 else ""
        return language.format(value, spec)

    axis.set_major_formatter(FuncFormatter(text))


def line_style(study: Study, model: str, **changes: Any) -> dict[str, Any]:
    return {
        "color": study.colour(model),
        "marker": study.marker(model),
        "label": study.model_name(model),
    } | changes


def legend_below(figure: Figure, *axes: Axes) -> None:
    # Labels are taken from the artists, since matplotlib's own list leaves out names that start with "_".
    lines = {
        str(line.get_label()): line
        for ax in axes
        for line in ax.lines
        if not str(line.get_label()).startswith("_child")
    }
    figure.legend(list(lines.values()), list(lines), loc="outside lower center", ncols=min(len(lines), 5))
