"""A table as it stands on the page, read back from its HTML, so that every download says what the page says."""

import io
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ekthesi.report.spreadsheet import write_csv


@dataclass
class Cell:
    text: str = ""
    span: int = 1  # columns
    is_number: bool = True
    bold: bool = False


@dataclass
class Grid:
    head: list[list[Cell]] = field(default_factory=list)
    body: list[list[Cell]] = field(default_factory=list)
    note: str = ""

    @property
    def width(self) -> int:
        return max((sum(cell.span for cell in row) for row in self.head + self.body), default=0)

    def columns(self) -> list[str]:
        """A column under a group is named after both."""
        levels = [[cell.text for cell in row for _ in range(cell.span)] for row in self.head]
        above = (level + [""] * (self.width - len(level)) for level in levels or [[]])
        return [": ".join(filter(None, names)) for names in zip(*above, strict=True)]

    def rows(self) -> list[list[Cell]]:
        """One cell to a column."""
        rows = [[c for cell in row for c in [cell, *[Cell()] * (cell.span - 1)]] for row in self.body]
        width = self.width
        return [row + [Cell()] * (width - len(row)) for row in rows]

    def csv(self) -> bytes:
        write_csv(content := io.BytesIO(), [self.columns(), *([c.text for c in row] for row in self.rows())])
        return content.getvalue()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid()
        self.rows = self.grid.body
        self.cell: Cell | None = None
        self.best = self.in_table = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        classes = (given.get("class") or "").split()
        if tag == "table":
            self.in_table = True
        elif tag == "thead":
            self.rows = [] if self.grid.head else self.grid.head  # a table in halves has its head twice
        elif tag == "tr":
            self.rows.append([])
            self.best = "best" in classes
        elif tag in ("th", "td") and "plot" not in classes:
            self.cell = Cell("", int(given.get("colspan") or 1), "text" not in classes)
            self.cell.bold = self.best or "significant" in classes
            self.rows[-1].append(self.cell)
        elif self.cell and tag == "b":
            self.cell.bold = True
        elif self.cell and tag in ("small", "br"):
            self.cell.text += " (" if tag == "small" else " "

    def handle_endtag(self, tag: str) -> None:
        if tag == "table":
            self.in_table = False
        elif tag == "thead":
            self.rows = self.grid.body
        elif self.cell and tag == "small":
            self.cell.text += ")"
        elif self.cell and tag in ("th", "td"):
            self.cell.text, self.cell = " ".join(self.cell.text.replace("\xad", "").split()), None

    def handle_data(self, data: str) -> None:
        if self.cell:
            self.cell.text += data
        elif not self.in_table:
            self.grid.note += data


def read_grid(html: str) -> Grid:
    """Cells of the class "plot" are drawings, and are left out."""
    reader = _Reader()
    reader.feed(html)
    reader.grid.note = " ".join(reader.grid.note.split())
    return reader.grid
