"""Figures about how models learn: from more examples, over epochs, and with λ."""

import numpy as np
from matplotlib.figure import Figure

from ekthesi.report.figures.canvas import GREY, legend_below, line_style, panels, ticks
from ekthesi.report.results import METRICS, Study

LEAST_RANGE = 0.01  # of a heatmap's scale, so that a negligible difference is not painted dark


def curve(study: Study, model: str) -> Figure:
    label = study.language.label
    figure, axes = panels(len(METRICS), 1.8, sharey=True)
    for ax, metric in zip(axes, METRICS, strict=True):
        for split, look in (("train", {"linestyle": "--", "markerfacecolor": "white"}), (study.scored, {})):
            points = study.rows(f"curve_{model}", split=split)
            style = line_style(study, model, label=label(f"split.{split}"), **look)
            ax.plot([p["size"] for p in points], [p[metric] for p in points], **style)
        ax.set(title=label(f"metric.{metric}"), xlim=(0, points[-1]["size"] * 1.08))
        ticks(study, ax.xaxis, "int", 3)
        ticks(study, ax.yaxis, "share")
    figure.supxlabel(
        label("axis.training_size"),
        size="medium",
        color=axes[0].xaxis.label.get_color(),
        y=0.055,
        va="bottom",
    )
    figure.legend(handles=list(axes[0].lines), loc="outside lower right", ncols=2)
    return figure


def overview(study: Study) -> Figure:
    """Every model's curve on the whole 0–1 scale, and the same enlarged."""
    label = study.language.label
    figure, axes = panels(2, 2.75)
    for ax, title in zip(axes, ("title.whole_scale", "title.zoomed"), strict=True):
        for model in study.runs:
            if points := study.rows(f"curve_{model}", split=study.scored):
                ax.plot(
                    [p["size"] for p in points], [p["accuracy"] for p in points], **line_style(study, model)
                )
        ax.set(title=label(title), xlabel=label("axis.training_size"), xlim=(0, None))
        ticks(study, ax.xaxis, "int")
        ticks(study, ax.yaxis, "share")
    axes[0].set(ylim=(0, 1.02), ylabel=label("metric.accuracy"))
    legend_below(figure, axes[0])
    return figure


def difference(study: Study, table: str) -> Figure:
    language = study.language
    figure, axes = panels(2, 1.65, sharey=True)
    limit = max(LEAST_RANGE, *(abs(row[metric]) for row in study.tables[table] for metric in METRICS))
    for ax, split in zip(axes, ("train", study.scored), strict=True):
        rows = study.rows(table, split=split)
        values = np.array([[row[metric] for row in rows] for metric in METRICS])
        mesh = ax.pcolormesh(values, cmap="RdBu", vmin=-limit, vmax=limit, edgecolors="white", linewidth=1)
        for (i, j), value in np.ndenumerate(values):
            ink = "white" if abs(value) > 0.6 * limit else "#1a1a1a"
            ax.text(
                j + 0.5,
                i + 0.5,
                language.format(value, "signed"),
                ha="center",
                va="center",
                color=ink,
                size=8,
            )
        sizes = [
            "/\n".join(language.format(n, "int") for n in dict.fromkeys((r["size"], r["second_size"])))
            for r in rows
        ]
        ax.set_xticks(np.arange(len(rows)) + 0.5, sizes)
        ax.set_yticks(
            np.arange(len(METRICS)) + 0.5, [language.label(f"metric.{metric}") for metric in METRICS]
        )
        ax.set(
            title=language.label(f"split.{split}"),
            xlabel=language.label("axis.training_size"),
            ylim=(len(METRICS), 0),
        )
        ax.grid(False)
        ax.spines[:].set_visible(False)
    bar = figure.colorbar(mesh, ax=axes, aspect=14, pad=0.02, label=language.label("axis.points"))
    bar.set_ticks(
        [-limit, 0, limit], labels=[language.format(value, "signed") for value in (-limit, 0, limit)]
    )
    bar.ax.spines[:].set_visible(False)
    return figure


def lambda_search(study: Study, model: str) -> Figure:
    label, table = study.language.label, f"lambda_{model}"
    figure, axes = panels(2, 2.1, sharey=True)
    for ax, grid in zip(axes, ("linear", "log"), strict=True):
        trials = study.rows(table, grid=grid)
        style = line_style(study, model, label=label("legend.trial"))
        ax.plot([t["regularizator"] for t in trials], [t["accuracy"] for t in trials], **style)
        ax.axhline(study.row(table, grid="zero")["accuracy"], color=GREY, linestyle=":", label="λ = 0")
        for best in study.rows(table, grid=grid, best=True):
            ax.plot(
                best["regularizator"], best["accuracy"], "ok", ms=9, mfc="none", label=label("legend.chosen")
            )
        ax.set(title=label(f"grid.{grid}"), xlabel="λ", xscale=grid, ymargin=0.12)
        ticks(study, ax.xaxis, "scientific", 6 if grid == "linear" else None)
        ticks(study, ax.yaxis, "share")
    axes[0].set_ylabel(label("axis.dev_accuracy"))
    legend_below(figure, *axes)
    return figure


def history(study: Study, models: list[str]) -> Figure:
    label = study.language.label
    columns = {
        "loss": "title.training_loss",
        "val_loss": "title.dev_loss",
        "val_accuracy": "axis.dev_accuracy",
    }
    figure, axes = panels(len(columns), 1.7 if len(models) == 1 else 2.3)
    axes[1].sharey(axes[0])
    for ax, (column, title) in zip(axes, columns.items(), strict=True):
        for model in models:
            epochs = study.tables[f"history_{model}"]
            every = 1 + len(epochs) // 15
            ax.plot(
                [e["epoch"] for e in epochs],
                [e[column] for e in epochs],
                markevery=every,
                **line_style(study, model),
            )
        ax.set(title=label(title), xlabel=label("axis.epoch"))
        ticks(study, ax.xaxis, "int")
        ticks(study, ax.yaxis, "share" if column == "val_accuracy" else "number")
    if len(models) > 1:
        legend_below(figure, axes[0])
    return figure
