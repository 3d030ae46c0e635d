"""What every figure shares: the page's width, and axes whose numbers follow the language."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ekthesi.report.results import Study

WIDTH = 6.7  # inches: the text block of an A4 page
GREY = "#777777"


def panels(count: int, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure((WIDTH, height))
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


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
    rows = math.ceil(len(lines) / (4 if max(map(len, lines)) < 26 else 3))
    figure.legend(
        list(lines.values()), list(lines), loc="outside lower center", ncols=math.ceil(len(lines) / rows)
    )


def legend_beside(figure: Figure, ax: Axes) -> None:
    figure.legend(list(ax.lines), [str(line.get_label()) for line in ax.lines], loc="outside right upper")
