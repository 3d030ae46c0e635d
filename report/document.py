"""What templates add to the report as it is written: numbered tables and figures, formulas, notes and sources."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ekthesi.report.errors import TextError
from ekthesi.report.grid import Grid, read_grid
from ekthesi.report.language import Language
from ekthesi.report.notes import Notes
from ekthesi.report.outline import Outline, without_dead_links
from ekthesi.report.results import Study
from ekthesi.report.sources import Sources

DOWNLOAD = re.compile(r'(download="([^"]*)\.csv" href=")"')


@dataclass(frozen=True)
class Exhibit:
    study: str
    name: str
    anchor: str
    number: str
    caption: str
    html: str = ""  # of a table
    whole: str | Grid | None = None  # if that shows only a part

    @property
    def file(self) -> str:
        """Its anchor, without the word "table" or "figure"."""
        return f"{self.study}-{self.anchor.removeprefix(f'{self.study}-').partition('-')[2]}"

    @property
    def downloads(self) -> dict[str, str | Grid]:
        """By the name of their file: the table as it is shown, and the whole of it. Quotations have only the whole."""
        tables = filter(None, [self.html if "<table" in self.html else None, self.whole])
        return dict(zip([self.file, f"{self.file}-all"], tables, strict=False))


def data_uri(content: bytes, media: str) -> str:
    return f"data:{media};base64,{base64.b64encode(content).decode()}"


class Document:
    def __init__(
        self,
        studies: Sequence[Study],
        language: Language,
        notes: Notes,
        draw_formula: Callable[[str], tuple[bytes, float]],
    ) -> None:
        self.studies, self.language, self.notes, self.draw_formula = studies, language, notes, draw_formula
        self.outline, self.sources = Outline(), Sources()
        self.tables: list[Exhibit] = []
        self.figures: list[Exhibit] = []

    def table(self, study: Study, name: str, caption: str, html: str, whole: str | Grid | None) -> Exhibit:
        numbered = self.outline.add(study.name, "table", name)
        self.tables.append(Exhibit(study.name, name, *numbered, Markup.escape(caption), html, whole))
        return self.tables[-1]

    def figure(self, study: Study, name: str, caption: str) -> Exhibit:
        numbered = self.outline.add(study.name, "figure", name)
        self.figures.append(Exhibit(study.name, name, *numbered, Markup.escape(caption)))
        return self.figures[-1]

    def drawing(self, study: Study, name: str) -> str:
        if not (path := study.figures / f"{name}.svg").exists():
            raise TextError(f"The study '{study.name}' has no figure '{name}'.")
        return data_uri(path.read_bytes(), "image/svg+xml")

    def formula(self, tex: str, inline: bool = False) -> Markup:
        tex = " ".join(tex.split())
        # As in TeX, the fractions of a formula on its own line are of full size.
        drawing, depth = self.draw_formula(tex if inline else tex.replace("\\frac", "\\dfrac"))
        place = f'class="inline" style="vertical-align: {-depth:.1f}pt"' if inline else 'class="formula"'
        return Markup('<img {} src="{}" alt="{}">').format(
            Markup(place), data_uri(drawing, "image/svg+xml"), tex
        )

    def picture(self, content: bytes, media: str, caption: Markup, alone: bool) -> Markup:
        """One of the author's. With a caption, and in a paragraph of its own, it is numbered with the figures."""
        image = Markup('<img class="picture" src="{}" alt="{}">').format(
            data_uri(content, media), caption.striptags()
        )
        if not (alone and caption):
            return image
        place, number = self.outline.add("notes", "figure", "picture")
        return Markup('<figure id="{}">{}<figcaption><b>{}</b> {}</figcaption></figure>').format(
            place, image, self.language.t("figure", number=number), caption
        )

    def note(self, part: str, study: Study | None) -> Markup:
        written = Markup()
        for path, about in self.notes.take(part, study):
            from ekthesi.report.markdown import note_html  # slow to load, and most reports have no notes

            written += note_html(path, about, self)
        return written

    def all_sources(self) -> dict[str, str]:
        self.sources.cite(
            [text for s in self.studies for run in s.runs.values() for text in run["citations"]]
        )
        return self.sources.references

    def grids(self, table: Exhibit) -> dict[str, Grid]:
        return {
            file: read_grid(self.outline.resolve(content)) if isinstance(content, str) else content
            for file, content in table.downloads.items()
        }

    def finish(self, page: str) -> str:
        """Fills in what could not be known while the page was written."""
        self.notes.check_all_taken()
        page = without_dead_links(self.outline.resolve(page))
        grids = {file: grid for table in self.tables for file, grid in self.grids(table).items()}
        return DOWNLOAD.sub(
            lambda link: f'{link[1]}{data_uri(grids[Markup(link[2]).unescape()].csv(), "text/csv")}"', page
        )
