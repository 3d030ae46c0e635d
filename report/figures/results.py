"""Figures about the data and about the final models."""

import numpy as np
from matplotlib.figure import Figure

from ekthesi.report.figures.canvas import BAR, GREY, GUIDE, column, panels, ticks
from ekthesi.report.findings.errors import MANY_CLASSES
from ekthesi.report.results import Study

EXPERIMENTS = ("ngram_range", "representation", "ablation", "classifiers")


def lengths(study: Study) -> Figure:
    """The lengths of the texts and, if the classes are many, their sizes."""
    label, bins = study.language.label, study.tables["lengths"]
    sizes = sorted(column(study.tables["classes"], "train"), reverse=True)
    figure, (ax, *rest) = panels(1 + (len(sizes) > MANY_CLASSES), 1.15)
    edges = [*(row["words_from"] - 0.5 for row in bins), bins[-1]["words_to"] + 0.5]
    ax.stairs(column(bins, "texts"), edges, fill=True, color=BAR)
    ax.set(xlabel=label("axis.words"), xlim=(0, edges[-1]))
    for ax in rest:
        ax.stairs(sizes, np.arange(len(sizes) + 1) + 0.5, fill=True, color=BAR)
        ax.set(xlabel=label("axis.classes"), xlim=(0.5, len(sizes) + 0.5))
    for ax in figure.axes:
        ax.set_ylabel(label("axis.texts"))
        ticks(study, ax.xaxis, "int", 8)
        ticks(study, ax.yaxis, "int", 4)
    return figure


def cost(study: Study) -> Figure:
    """What each model costs, in the order of the ranking."""
    language, models = study.language, column(study.ranking, "model")
    measures = {"seconds": "time", "rows_per_second": "rounded", "bytes": "bytes"}
    figure, axes = panels(len(measures), 0.35 + 0.165 * len(models), sharey=True)
    for ax, (key, spec) in zip(axes, measures.items(), strict=True):
        values = [max(study.runs[model][key], 1e-3) for model in models]
        lengths = np.log10(values) - np.log10(min(values)) + 0.3
        ax.barh(range(len(models)), lengths, 0.62, color=[study.colour(model) for model in models])
        reach = 1.42 * lengths.max()
        for i, (length, value) in enumerate(zip(lengths, values, strict=True)):
            ax.text(length + 0.02 * reach, i, language.format(value, spec), va="center_baseline", size=8)
        ax.set(title=language.label(f"title.{key}"), xlim=(0, reach), xticks=[])
        ax.grid(False)
        ax.spines["bottom"].set_visible(False)
    axes[0].set_yticks(range(len(models)), map(study.model_name, models))
    axes[0].set_ylim(len(models) - 0.5, -0.5)
    return figure


def by_length(study: Study) -> Figure:
    language, bands = study.language, study.rows("by_length", model=study.focus)
    figure, (ax,) = panels(1, 1.25)
    places, colour = range(len(bands)), study.colour(study.focus)
    ax.vlines(places, column(bands, "ci_low"), column(bands, "ci_high"), color=colour, linewidth=0.9)
    ax.plot(column(bands, "accuracy"), color=colour, marker="o")
    ax.set_xticks(places, [language.format((b["words_from"], b["words_to"]), "range") for b in bands])
    ax.set(xlabel=language.label("axis.words"), ylabel=language.label("metric.accuracy"))
    ticks(study, ax.yaxis, "share", 4)
    return figure


def experiments(study: Study) -> Figure:
    """Every experiment's options on dev, with their intervals."""
    label = study.language.label
    lines = [row for table in EXPERIMENTS for row in (table, *study.tables[table])]
    figure, (ax,) = panels(1, 0.4 + 0.15 * len(lines))
    for i, row in enumerate(lines):
        if not isinstance(row, str):
            colour = study.colour(study.experiments["features"]["model"]) if row["best"] else GREY
            ax.plot([row["ci_low"], row["ci_high"]], [i, i], color=colour)
            ax.plot(row["accuracy"], i, "o", color=colour, markersize=4.5)
    ax.axvline(0.5, **GUIDE)
    names = [
        label(f"title.{row}") if isinstance(row, str) else study.option_name(row["option"]) for row in lines
    ]
    ax.set_yticks(range(len(lines)), names)
    for row, name in zip(lines, ax.get_yticklabels(), strict=True):
        name.set_fontweight(600 if isinstance(row, str) else 400)
    ax.set(ylim=(len(lines) - 0.4, -0.4), xlabel=label("axis.dev_accuracy"))
    ax.grid(False, axis="y")
    ticks(study, ax.xaxis, "share", 8)
    return figure
