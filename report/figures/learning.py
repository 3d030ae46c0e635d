"""Figures about how models learn: from more examples, over epochs, and with λ."""

import textwrap

import numpy as np
from matplotlib.figure import Figure

from ekthesi.report.figures.canvas import (
    DASHED,
    GUIDE,
    INK,
    RING,
    column,
    legend_below,
    line_style,
    panels,
    ticks,
)
from ekthesi.report.records import METRICS, Row
from ekthesi.report.results import Study

LEAST_RANGE = 0.01  # of a heatmap's scale, so that a negligible difference is not painted dark
ALIKE = 0.005  # a heatmap's row that is this near to the study's metric adds nothing


def _title(study: Study, model: str, width: int = 24) -> str:
    return textwrap.fill(study.model_name(model), width, max_lines=2, placeholder="…")


def curves(study: Study, models: list[str]) -> Figure:
    """A panel for each model. Each row has its own scale, so that a weak model flattens no good one."""
    label = study.language.label
    figure, axes = panels(len(models), 1.4 if len(models) > 5 else 1.7, 5, sharex=True, sharey="row")
    across = axes[0].get_gridspec().ncols  # type: ignore[union-attr]
    for ax, model in zip(axes, models, strict=True):
        train, held = (study.rows(f"curve_{model}", split=split) for split in ("train", study.scored))
        sizes, colour = column(held, "size"), study.colour(model)
        ax.fill_between(
            sizes, column(held, "score_low"), column(held, "score_high"), color=colour, alpha=0.18, lw=0
        )
        ax.plot(sizes, column(train, "score"), color=colour, linestyle="--", linewidth=1)
        ax.plot(sizes, column(held, "score"), color=colour, marker="o", markersize=2.8)
        ax.set_title(_title(study, model, 110 // across), size=8)
    axes[0].set_xlim(0, None)
    ticks(study, axes[0].xaxis, "int", 3 if across > 3 else 5)
    for ax in axes[::across]:
        ticks(study, ax.yaxis, "share", 4)
    figure.supxlabel(label("axis.training_size"), size="medium")
    figure.supylabel(label(f"score.{study.metric}"), size="medium")
    return figure


def overlaid(study: Study, models: list[str]) -> Figure:
    """The curves of a few models together, on their training data and on the scored split."""
    label = study.language.label
    figure, axes = panels(2, 2.1, sharey=True)
    for ax, split in zip(axes, ("train", study.scored), strict=True):
        for model in models:
            points = study.rows(f"curve_{model}", split=split)
            ax.plot(column(points, "size"), column(points, "score"), **line_style(study, model))
        ax.set(title=label(f"split.{split}"), xlabel=label("axis.training_size"), xlim=(0, None))
        ticks(study, ax.xaxis, "int")
    axes[0].set_ylabel(label(f"score.{study.metric}"))
    ticks(study, axes[0].yaxis, "share")
    legend_below(figure, axes[0])
    return figure


def distinct_metrics(study: Study, rows: list[Row]) -> list[str]:
    return [
        metric
        for metric in METRICS
        if metric == study.metric or any(abs(row[metric] - row[study.metric]) > ALIKE for row in rows)
    ]


def differences(study: Study, pairs: list[list[str]]) -> Figure:
    """One heatmap for all pairs: a block of rows each, with train on the left and the scored split on the right."""
    language, splits = study.language, ("train", study.scored)
    names: list[str] = []
    lines: list[list[float]] = []
    titles = {}
    for first, second in pairs:
        table = f"difference_{first}-{second}"
        left, right = (study.rows(table, split=split) for split in splits)
        titles[len(lines)] = f"{study.model_name(first)} − {study.model_name(second)}"
        names.append("")
        lines.append([])
        for metric in distinct_metrics(study, study.tables[table]):
            names.append(language.label(f"metric.{metric}"))
            lines.append([*column(left, metric), np.nan, *column(right, metric)])
    points = len(left)
    values = np.ma.masked_invalid([line or [np.nan] * (2 * points + 1) for line in lines])
    edges = np.cumsum([0, *[1] * points, 0.25, *[1] * points])
    centres, limit = (edges[1:] + edges[:-1]) / 2, max(LEAST_RANGE, abs(values).max())
    figure, (ax,) = panels(1, 0.5 + 0.133 * len(lines))
    ax.pcolormesh(
        edges, range(len(lines) + 1), values, cmap="RdBu", vmin=-limit, vmax=limit, edgecolors="white", lw=1
    )
    for (i, j), value in np.ma.ndenumerate(values):
        ink = "white" if abs(value) > 0.6 * limit else INK
        ax.text(
            centres[j], i + 0.55, language.format(value, "signed"), ha="center", va="center", c=ink, size=8
        )
    for i, title in titles.items():
        ax.text(0.02, i + 0.6, title, va="center", weight=600)
    for start, split in zip((0, points + 1), splits, strict=True):
        ax.text(edges[start] + points / 2, -0.3, language.label(f"split.{split}"), ha="center", weight=600)
    sizes = [*(language.format(row["size"], "int") for row in left[:-1]), language.label("axis.all")]
    ax.set_xticks(np.delete(centres, points), sizes * 2)
    ax.set_yticks(np.arange(len(lines)) + 0.5, names)
    ax.set(xlabel=language.label("axis.training_size"), ylim=(len(lines), 0))
    ax.grid(False)
    ax.spines[:].set_visible(False)
    return figure


def lambda_search(study: Study, model: str) -> Figure:
    label, table = study.language.label, f"lambda_{model}"
    figure, axes = panels(2, 1.55, sharey=True)
    for ax, grid in zip(axes, ("linear", "log"), strict=True):
        trials = study.rows(table, grid=grid)
        ax.plot(column(trials, "regularizator"), column(trials, "score"), **line_style(study, model))
        ax.axhline(study.row(table, grid="zero")["score"], **GUIDE)
        for best in study.rows(table, grid=grid, best=True):
            ax.plot(best["regularizator"], best["score"], **RING)
        ax.set(title=label(f"grid.{grid}"), xlabel="λ", xscale=grid, ymargin=0.15)
        ticks(study, ax.xaxis, "scientific", 6 if grid == "linear" else None)
    axes[0].set_ylabel(label(f"score.{study.metric}"))
    ticks(study, axes[0].yaxis, "share", 4)
    return figure


def histories(study: Study, models: list[str]) -> Figure:
    """A panel for each network: its loss by epoch, with a ring on the epoch that was kept."""
    label = study.language.label
    figure, axes = panels(len(models), 1.35, 3, sharey=True)
    for ax, model in zip(axes, models, strict=True):
        epochs, kept = study.tables[f"history_{model}"], study.runs[model]["facts"]["best_epoch"]
        style = line_style(study, model, marker="o", markevery=1 + len(epochs) // 15)
        ax.plot(column(epochs, "epoch"), column(epochs, "loss"), **style | DASHED)
        ax.plot(column(epochs, "epoch"), column(epochs, "val_loss"), **style)
        ax.plot(kept, epochs[kept - 1]["val_loss"], **RING)
        ax.set_title(_title(study, model, 36), size=8)
        ax.set_ymargin(0.12)
        ticks(study, ax.xaxis, "int")
    ticks(study, axes[0].yaxis, "number", 4)
    figure.supxlabel(label("axis.epoch"), size="medium")
    figure.supylabel(label("axis.loss"), size="medium")
    return figure
