"""Figures about the data and about the final models."""

import math

import numpy as np
from matplotlib.figure import Figure

from ekthesi.report.figures.canvas import GREY, legend_below, legend_beside, line_style, panels, ticks
from ekthesi.report.results import Study

BAR = "#7d9bb5"


def lengths(study: Study) -> Figure:
    label, bins = study.language.label, study.tables["lengths"]
    figure, (ax,) = panels(1, 1.45)
    edges = [*(row["words_from"] - 0.5 for row in bins), bins[-1]["words_to"] + 0.5]
    ax.stairs([row["texts"] for row in bins], edges, fill=True, color=BAR)
    ax.set(xlabel=label("axis.words"), ylabel=label("axis.texts"), xlim=(0, edges[-1]))
    ticks(study, ax.xaxis, "int", 10)
    ticks(study, ax.yaxis, "int", 4)
    return figure


def cost(study: Study) -> Figure:
    label = study.language.label
    figure, (ax,) = panels(1, 2.15)
    times = [max(row["seconds"], 0.001) for row in study.ranking]
    for row, seconds in zip(study.ranking, times, strict=True):
        ax.vlines(seconds, row["ci_low"], row["ci_high"], color=study.colour(row["model"]), linewidth=0.9)
        ax.plot(seconds, row["accuracy"], linestyle="", markersize=5, **line_style(study, row["model"]))
    decades = (10 ** math.floor(math.log10(min(times) / 1.2)), 10 ** math.ceil(math.log10(max(times) * 1.2)))
    ax.set(xscale="log", xlim=decades, xlabel=label("axis.seconds"), ylabel=label("metric.accuracy"))
    ticks(study, ax.xaxis, "scientific", None)
    ticks(study, ax.yaxis, "share")
    legend_beside(figure, ax)
    return figure


def corner(study: Study) -> float:
    """The side of the ROC plot's upper left corner in which all the curves bend, or 1 if some model is weak."""
    equal_errors = []
    for model in study.runs:
        if points := study.rows("roc", model=model):
            false, true = np.array([(p["false_positive_rate"], p["true_positive_rate"]) for p in points]).T
            equal_errors.append(np.interp(1, false + true, false))
    worst = max(equal_errors, default=1)
    return max(math.ceil(20 * worst) / 10, 0.1) if worst <= 0.25 else 1


def probabilities(study: Study) -> Figure:
    label = study.language.label
    figure, (roc, calibration) = panels(2, 3.1)
    for model in study.runs:
        style = line_style(study, model, linewidth=1)
        points = study.rows("roc", model=model)
        rates = ([point[f"{kind}_positive_rate"] for point in points] for kind in ("false", "true"))
        roc.plot(*rates, markevery=[len(points) // 2] if points else None, **style)
        bins = study.rows("calibration", model=model)
        calibration.plot([b["confidence"] for b in bins], [b["accuracy"] for b in bins], **style)
    lowest = (
        min([0.5, *(b[key] for b in study.rows("calibration") for key in ("confidence", "accuracy"))]) - 0.02
    )
    reach = corner(study)
    roc.set(xlim=(-0.01 * reach, reach), ylim=(1 - reach, 1 + 0.01 * reach))
    calibration.set(xlim=(lowest, 1.01), ylim=(lowest, 1.01))
    for ax, name in ((roc, "roc"), (calibration, "calibration")):
        ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=0.8)
        ax.set(title=label("title.roc_corner" if ax is roc and reach < 1 else f"title.{name}"))
        ax.set(xlabel=label(f"axis.{name}_x"), ylabel=label(f"axis.{name}_y"))
        ticks(study, ax.xaxis, "share", 6)
        ticks(study, ax.yaxis, "share", 6)
    legend_below(figure, roc)
    return figure


def by_length(study: Study) -> Figure:
    language = study.language
    figure, (ax,) = panels(1, 2.15)
    for model in study.runs:
        bands = study.rows("by_length", model=model)
        ax.plot([band["accuracy"] for band in bands], **line_style(study, model))
    ax.set_xticks(
        range(len(bands)), [language.format((b["words_from"], b["words_to"]), "range") for b in bands]
    )
    ax.set(xlabel=language.label("axis.words"), ylabel=language.label("metric.accuracy"))
    ticks(study, ax.yaxis, "share")
    legend_beside(figure, ax)
    return figure


def options(study: Study, table: str) -> Figure:
    """An experiment's options on dev, with their intervals."""
    rows = study.tables[table]
    figure, (ax,) = panels(1, 0.5 + 0.19 * len(rows))
    for i, row in enumerate(rows):
        colour = study.colour(study.experiments["features"]["model"]) if row["best"] else GREY
        ax.plot([row["ci_low"], row["ci_high"]], [i, i], color=colour)
        ax.plot(row["accuracy"], i, "o", color=colour, markersize=4.5)
    ax.axvline(0.5, color=GREY, linestyle=":", linewidth=0.8)
    ax.set_yticks(range(len(rows)), [study.option_name(row["option"]) for row in rows])
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=study.language.label("axis.dev_accuracy"))
    ax.grid(False, axis="y")
    ticks(study, ax.xaxis, "share", 8)
    return figure
