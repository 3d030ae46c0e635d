"""Formulas as SVG, because WeasyPrint has no MathML. The source is matplotlib's subset of TeX."""

from ekthesi.report.errors import TextError

SIZE = 11.5  # points


def formula_svg(tex: str) -> tuple[bytes, float]:
    """The drawing, and how many points of it lie below the baseline."""
    # Imported here, so that a page whose formulas are all cached does not load matplotlib.
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    commands = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C", Path.CLOSEPOLY: "Z"}
    try:
        outline = TextPath((0, 0), f"${tex}$", size=SIZE, prop=FontProperties(math_fontfamily="stix"))
        inked = outline.vertices[outline.codes != Path.CLOSEPOLY]
        (left, bottom), (right, top) = inked.min(0) - 1, inked.max(0) + 1
    except ValueError as error:
        raise TextError(
            f"The formula ${tex}$ cannot be set. Formulas use matplotlib's subset of TeX, which says:\n"
            + str(error).strip()
        ) from None
    steps = [
        commands[code]
        + ("" if code == Path.CLOSEPOLY else " ".join(f"{x:.2f} {-y:.2f}" for x, y in points.reshape(-1, 2)))
        for points, code in outline.iter_segments(simplify=False)
    ]
    width, height = f"{right - left:.1f}", f"{top - bottom:.1f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="{left:.1f} {-top:.1f} {width} {height}"><path fill="#1a1a1a" d="{"".join(steps)}"/></svg>'
    ).encode(), -float(bottom)
