import io
import shutil
import subprocess

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from weasyprint import HTML

from ekthesi.report.document import data_uri
from ekthesi.report.figures.svg import compact, with_style


def test_a_compact_drawing_has_fewer_nodes_and_looks_the_same():
    if not shutil.which("pdftoppm"):
        pytest.skip("pdftoppm is not installed")
    figure, svg = Figure((4, 2)), io.StringIO()
    ax = figure.subplots()
    ax.plot([0, 1, 3], [1, 3, 2], "s--", label="a < b", linewidth=4)
    ax.plot([0, 4], [0, 9], "o-", linewidth=6)
    ax.set(xlim=(0, 3), ylim=(0, 4), ylabel="turned")
    ax.grid(True)
    ax.legend()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")

    def pixels(drawing):
        page = HTML(string=f'<img src="{data_uri(drawing.encode(), "image/svg+xml")}">').write_pdf()
        image = subprocess.run(["pdftoppm", "-r", "80"], input=page, capture_output=True, check=True).stdout
        return np.array(Image.open(io.BytesIO(image)), int)

    small = with_style(compact(svg.getvalue()), "")
    assert small.count("<") < 0.6 * svg.getvalue().count("<")
    assert (pixels(small) < 200).sum() > 5000 and abs(pixels(small) - pixels(svg.getvalue())).max() < 40
