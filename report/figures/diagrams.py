"""Drawings without axes: a network's layers, and Venn diagrams."""

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Rectangle
from matplotlib.transforms import Bbox
from scipy.ndimage import distance_transform_edt

from ekthesi.report.figures.canvas import GREY, panels
from ekthesi.report.results import Study

# Each set's centre, width, height and angle. Circles cannot show all the regions of four sets; ellipses can.
VENN = {
    2: [((0.38, 0.5), 0.5, 0.5, 0), ((0.62, 0.5), 0.5, 0.5, 0)],
    3: [((0.38, 0.58), 0.5, 0.5, 0), ((0.62, 0.58), 0.5, 0.5, 0), ((0.5, 0.38), 0.5, 0.5, 0)],
    4: [
        ((0.35, 0.4), 0.72, 0.45, 140),
        ((0.45, 0.5), 0.72, 0.45, 140),
        ((0.55, 0.5), 0.72, 0.45, 40),
        ((0.65, 0.4), 0.72, 0.45, 40),
    ],
}
GRID = 300


def architecture(study: Study, model: str) -> Figure:
    """One box for each layer of the network that was built."""
    label, layers = study.language.label, study.runs[model]["facts"]["architecture"]
    layers = [layer for layer in layers if layer["parameters"] or layer["dropout"]]
    figure, (ax,) = panels(1, 1.15)
    size = min(8.0, 52 / len(layers))
    for i, layer in enumerate(layers):
        fill = to_rgba(study.colour(model), 0.16 if layer["parameters"] else 0)
        ax.add_patch(
            Rectangle(
                (i + 0.06, 0.02), 0.86, 0.96, facecolor=fill, edgecolor=study.colour(model), linewidth=0.8
            )
        )
        details = [label("layer.per_word" if layer["per_word"] else "layer.per_text", width=layer["width"])]
        details += [label("layer.dropout", rate=layer["dropout"])] if layer["dropout"] else []
        details += [label("layer.parameters", count=layer["parameters"])] if layer["parameters"] else []
        ax.text(
            i + 0.49,
            0.74,
            label(f"layer.{layer['layer']}"),
            ha="center",
            va="center",
            weight=600,
            size=size + 0.5,
        )
        ax.text(i + 0.49, 0.5, "\n".join(details), ha="center", va="top", size=size - 0.5, linespacing=1.25)
        if i:
            arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 0, "mutation_scale": 7}
            ax.annotate("", (i + 0.06, 0.5), (i - 0.08, 0.5), arrowprops=arrow)
    ax.set(xlim=(0.04, len(layers) - 0.06), ylim=(0, 1))
    ax.set_axis_off()
    return figure


def region_centres(shapes: list[Ellipse]) -> dict[tuple[bool, ...], tuple[float, float]]:
    """For each combination of sets, the point of its region that is furthest from any outline."""
    steps = np.linspace(0, 1, GRID)
    points = np.stack(np.meshgrid(steps, steps), -1)
    inside = np.array([shape.contains_points(points.reshape(-1, 2), radius=0) for shape in shapes]).T
    centres = {}
    for members in np.unique(inside, axis=0):
        depth = distance_transform_edt((inside == members).all(1).reshape(GRID, GRID))
        centres[tuple(members.tolist())] = tuple(points.reshape(-1, 2)[depth.argmax()])
    return centres


def venn(study: Study, table: str) -> Figure:
    *regions, nobody = study.tables[table]
    models = regions[0]["right"]
    figure, (ax,) = panels(1, 1.4 if len(models) == 2 else 2.6)
    shapes = [
        Ellipse(
            centre,
            width,
            height,
            angle=angle,
            facecolor=to_rgba(study.colour(m), 0.13),
            edgecolor=study.colour(m),
        )
        for m, (centre, width, height, angle) in zip(models, VENN[len(models)], strict=True)
    ]
    centres = region_centres(shapes)
    for shape in shapes:
        ax.add_patch(shape)
    for region in regions:
        place = centres[tuple(model in region["right"] for model in models)]
        ax.text(*place, study.language.format(region["stories"], "int"), ha="center", va="center", size=9)
    drawn = Bbox.union([shape.get_path().get_extents(shape.get_patch_transform()) for shape in shapes])
    ax.set(xlim=drawn.padded(0.01).intervalx, ylim=drawn.padded(0.01).intervaly)
    ax.set_aspect(0.8)
    ax.set_position((0.08, 0.02, 0.62, 0.96))
    ax.set_axis_off()
    outside = Rectangle((0, 0), 0, 0, visible=False)
    names = [*map(study.model_name, models), study.language.label("legend.nobody", count=nobody["stories"])]
    ax.legend([*shapes, outside], names, loc="center left", bbox_to_anchor=(1.04, 0.5))
    return figure
