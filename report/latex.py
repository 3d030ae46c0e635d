"""The page's tables as LaTeX. They need the package booktabs, and a table too long for a page needs longtable."""

import math
import re
import textwrap
from collections.abc import Sequence
from itertools import product

from ekthesi.report.grid import Cell, Grid

SPECIAL = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # which would be options of a \\ before them
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\xa0": "~"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
    | {"−": "$-$", "×": r"$\times$", "≤": r"$\leq$", "≥": r"$\geq$", "→": r"$\to$", "\u202f": r"\,"}
)
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
SIZES = {"small": 76, "footnotesize": 84, "scriptsize": 98}  # characters in a line of about 15 cm
GAP = 2  # characters between columns
PAGE_LINES = 40
SHORT = 12  # characters of a text that need not be broken


def escaped(text: str) -> str:
    text = re.sub(r"\bλ\b", r"$\\lambda$", text.translate(SPECIAL))
    return re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"$^{{{power[0].translate(RAISED)}}}$", text)


def table_tex(grid: Grid, caption: str, label: str) -> str:
    rows = grid.rows()
    columns = [[row[place] for row in rows] for place in range(grid.width)]
    heads = grid.head[-1] if grid.head else []
    widths = [max([1, *(len(line) for cell in column for line in _lines(cell))]) for column in columns]
    for place, cell in enumerate(heads[: len(widths)]):
        widths[place] = max([widths[place], *map(len, cell.text.split())])
    is_text = [any(not cell.is_number for cell in column) for column in columns]
    size, widths, wrapped = _fitted(widths, is_text)
    layout = "".join(
        f"p{{{width / SIZES[size]:.2f}\\linewidth}}" if wraps else "l" if text else "r"
        for width, text, wraps in zip(widths, is_text, wrapped, strict=True)
    )
    head = [r"\toprule", *(line for row in grid.head[:-1] for line in _groups(row))]
    if heads:
        head += [" & ".join(map(_heading, heads, widths)) + r" \\", r"\midrule"]
    body = [_row(row, wrapped) for row in grid.body]
    title = f"\\caption{{{escaped(caption)}}}\\label{{tab:{label}}}"
    style = f"\\{size}\\setlength{{\\tabcolsep}}{{4pt}}"
    note = [f"\\par\\smallskip {escaped(grid.note)}"] if grid.note else []
    height = sum(
        max(math.ceil(len(c.text) / width) for c, width in zip(row, widths, strict=True)) for row in rows
    )
    if height > PAGE_LINES:
        lines = [f"{{{style}", f"\\begin{{longtable}}{{{layout}}}", title + r"\\", *head, r"\endfirsthead"]
        lines += [*head, r"\endhead", *body, r"\bottomrule", r"\end{longtable}", *note, "}"]
    else:
        lines = [r"\begin{table}[htbp]", f"\\centering{style}", title, f"\\begin{{tabular}}{{{layout}}}"]
        lines += [*head, *body, r"\bottomrule", r"\end{tabular}", *note, r"\end{table}"]
    return "\n".join([*lines, ""])


def _fitted(widths: list[int], is_text: list[bool]) -> tuple[str, list[int], list[bool]]:
    """The largest size at which the table fits, with its widest texts broken into lines if need be."""
    for size, most in product(SIZES, range(max([SHORT, *widths]), SHORT - 1, -1)):
        cut = [min(width, most) if text else width for width, text in zip(widths, is_text, strict=True)]
        if sum(cut) + GAP * len(cut) <= SIZES[size]:
            break
    return size, cut, [after < before for after, before in zip(cut, widths, strict=True)]


def _lines(cell: Cell) -> list[str]:
    """What a number has in brackets stands under it, as on the page."""
    return re.split(r" (?=\()", cell.text) if cell.is_number else [cell.text]


def _stacked(lines: Sequence[str], layout: str, place: str) -> str:
    text = r" \\ ".join(map(escaped, lines))
    return f"\\begin{{tabular}}[{place}]{{@{{}}{layout}@{{}}}}{text}\\end{{tabular}}" if lines[1:] else text


def _text(cell: Cell) -> str:
    text = _stacked(_lines(cell), "r", "t")
    return f"\\textbf{{{text}}}" if cell.bold and text else text


def _row(row: Sequence[Cell], wrapped: Sequence[bool]) -> str:
    cells, place = [], 0
    for cell in row:
        text = _text(cell)
        if cell.span > 1:
            text = f"\\multicolumn{{{cell.span}}}{{l}}{{{text}}}"
        elif place < len(wrapped) and wrapped[place]:
            # A checksum or a class's name may be one long word.
            text = r"\raggedright " + re.sub(r"(\\_|[0-9a-f]{8}(?=[0-9a-f]))", r"\1\\allowbreak{}", text)
        cells.append(text)
        place += cell.span
    return " & ".join(cells) + (r" \tabularnewline" if any(wrapped) else r" \\")


def _heading(cell: Cell, width: int) -> str:
    lines = textwrap.wrap(cell.text, width, break_long_words=False, break_on_hyphens=False)
    return _stacked(lines, "r" if cell.is_number else "l", "b")


def _groups(row: Sequence[Cell]) -> list[str]:
    """Headings over several columns, and the rules under them."""
    rules, start = [], 1
    for cell in row:
        if cell.text:
            rules.append(f"\\cmidrule(lr){{{start}-{start + cell.span - 1}}}")
        start += cell.span
    cells = (f"\\multicolumn{{{cell.span}}}{{c}}{{{escaped(cell.text)}}}" for cell in row)
    return [" & ".join(cells) + r" \\", " ".join(rules)]
