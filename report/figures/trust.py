"""Figures about how far a model's confidence can be trusted."""

from matplotlib.figure import Figure

from ekthesi.report.figures.canvas import (
    DASHED,
    GREY,
    GUIDE,
    RING,
    column,
    legend_below,
    line_style,
    panels,
    ticks,
)
from ekthesi.report.results import Study


def coverage(study: Study) -> Figure:
    label, rows, target = study.language.label, study.tables["coverage"], study.automation["target"]
    figure, (ax,) = panels(1, 2.05)
    colour, shares = study.colour(study.focus), column(rows, "coverage")
    ax.fill_between(
        shares, column(rows, "lower_bound"), column(rows, "accuracy"), color=colour, alpha=0.18, lw=0
    )
    ax.plot(shares, column(rows, "accuracy"), color=colour, marker="o", label=label("legend.validation"))
    tested = [row for row in rows if row["test_accuracy"] is not None]
    if tested:
        points = column(tested, "test_coverage"), column(tested, "test_accuracy")
        ax.plot(
            *points, color=GREY, linewidth=0.9, marker="s", markersize=3, label=label("split.test"), **DASHED
        )
    ax.axhline(target, **GUIDE, label=label("legend.target", target=target))
    for row in study.rows("coverage", chosen=True):
        ax.plot(row["coverage"], row["accuracy"], **RING, label=label("legend.threshold"))
    # The bound of the few surest rows is far below everything else, and may leave the plot.
    lowest = min(target, rows[-1]["lower_bound"], *column(rows, "accuracy"), *column(tested, "test_accuracy"))
    margin = 0.08 * max(1 - lowest, 0.01)
    ax.set(xlim=(0, 1.02), ylim=(lowest - margin, 1 + margin))
    ax.set(xlabel=label("axis.coverage"), ylabel=label("metric.accuracy"))
    ticks(study, ax.xaxis, "share", 6)
    ticks(study, ax.yaxis, "share")
    legend_below(figure, ax)
    return figure


def contrasted(study: Study) -> list[str]:
    """The model in focus, and the two whose scores are least to be trusted."""
    rows = study.tables["probabilities"]
    weakest = min(rows, key=lambda row: 1 if row["auc"] is None else row["auc"])
    furthest = max(rows, key=lambda row: row["calibration_error"] or 0)
    return list(dict.fromkeys([study.focus, weakest["model"], furthest["model"]]))


def probabilities(study: Study) -> Figure:
    label = study.language.label
    figure, (roc, calibration) = panels(2, 2.3)
    for model in contrasted(study):
        style = line_style(study, model)
        points, bins = study.rows("roc", model=model), study.rows("calibration", model=model)
        rates = (column(points, f"{kind}_positive_rate") for kind in ("false", "true"))
        roc.plot(*rates, markevery=[len(points) // 2] if points else None, **style)
        calibration.plot(column(bins, "confidence"), column(bins, "accuracy"), **style)
    lowest = min([0.5, *(value for line in calibration.lines for value in line.get_xydata().flat)]) - 0.02  # type: ignore[union-attr]
    for ax, name, start in ((roc, "roc", -0.01), (calibration, "calibration", lowest)):
        ax.plot([0, 1], [0, 1], **GUIDE)
        ax.set(title=label(f"title.{name}"), xlim=(start, 1.01), ylim=(start, 1.01))
        ax.set(xlabel=label(f"axis.{name}_x"), ylabel=label(f"axis.{name}_y"))
        ticks(study, ax.xaxis, "share", 6)
        ticks(study, ax.yaxis, "share", 6)
    legend_below(figure, roc)
    return figure
