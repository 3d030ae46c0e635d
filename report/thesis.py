"""The report's parts as files for another document: figures, tables and sources, all as on the page."""

import re
from collections.abc import Sequence
from pathlib import Path

from babel import Locale
from babel.numbers import NumberFormatError, get_decimal_symbol, parse_decimal
from markupsafe import Markup
from matplotlib import rc_context

from ekthesi.report.document import Document, Exhibit
from ekthesi.report.figures.drawing import figures, styled
from ekthesi.report.grid import Cell
from ekthesi.report.latex import escaped, table_tex
from ekthesi.report.spreadsheet import Number, write_workbook

NUMBER = re.compile(r"([+−]?)(\d[\d.,\xa0\u202f]*?)\s?(%?)")
DPI = 300


def write_thesis(document: Document, templates: Sequence[Path], folder: Path) -> None:
    _write_figures(document, templates, folder / "figures")
    write_tables(document, folder)
    (folder / "references.bib").write_text(document.sources.bibtex(), "utf-8")


def _caption(document: Document, exhibit: Exhibit) -> str:
    return Markup(document.outline.resolve(exhibit.caption)).striptags()


def _write_figures(document: Document, templates: Sequence[Path], folder: Path) -> None:
    folder.mkdir()
    with styled(templates), rc_context({"pdf.fonttype": 42}):  # publishers refuse Type 3 fonts
        for study in document.studies:
            shown = {
                exhibit.name: exhibit for exhibit in document.figures[::-1] if exhibit.study == study.name
            }
            for name, figure in figures(study):
                if exhibit := shown.get(name):
                    figure.savefig(folder / f"{exhibit.file}.pdf", metadata={"CreationDate": None})
                    figure.savefig(folder / f"{exhibit.file}.png", dpi=DPI)
                    caption = escaped(_caption(document, exhibit))
                    (folder / f"{exhibit.file}.tex").write_text(_figure_tex(exhibit.file, caption), "utf-8")


def _figure_tex(name: str, caption: str) -> str:
    return (
        f"\\begin{{figure}}[htbp]\n\\centering\n\\includegraphics[width=\\linewidth]{{figures/{name}}}\n"
        f"\\caption{{{caption}}}\\label{{fig:{name}}}\n\\end{{figure}}\n"
    )


def write_tables(document: Document, folder: Path) -> None:
    (folder / "tables").mkdir()
    sheets, locale = {}, document.language.locale
    for table in document.tables:
        for file, grid in document.grids(table).items():
            if file == table.file:
                tex = table_tex(grid, _caption(document, table), file)
                (folder / "tables" / f"{file}.tex").write_text(tex, "utf-8")
            rows = [[_value(cell, locale) for cell in row] for row in grid.rows()]
            sheets[f"{table.number} {file.removeprefix(f'{table.study}-')}"] = [grid.columns(), *rows]
    write_workbook(folder / "tables.xlsx", sheets)


def _value(cell: Cell, locale: Locale) -> Number | str:
    """A number, rounded and shown as on the page, on which a spreadsheet can compute. Anything else is text."""
    if not (cell.is_number and (found := NUMBER.fullmatch(cell.text))):
        return cell.text
    sign, digits, percent = found.groups()
    try:
        value = parse_decimal(digits, locale) / (100 if percent else 1)
    except NumberFormatError:
        return cell.text
    decimals = len(digits.partition(get_decimal_symbol(locale))[2])
    return Number(
        float(-value if sign == "−" else value), f"#,##0{'.' * bool(decimals)}{'0' * decimals}{percent}"
    )
