"""A workbook's sheets.

A small file can describe billions of cells, and the library ends its process when memory runs out.
So this file also runs as a program of its own, under a limit.
"""

import pickle
import re
import resource
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_UNPACKED_BYTES = 1_000_000_000
MEMORY, MEMORY_PER_BYTE = 700_000_000, 6  # the limit, which grows with the unpacked size
TOO_LARGE = (
    "the workbook unpacks to more than fits in memory. Delete unused rows and columns, or save it as CSV."
)
Sheets = dict[str, tuple[bool, list[list[Any]]]]  # whether each is visible, and its rows


def read_sheets(path: Path) -> Sheets | str:
    """The sheets that have data, or else what is wrong with the file."""
    done = subprocess.run([sys.executable, "-P", __file__, path], capture_output=True)
    return TOO_LARGE if done.returncode else pickle.loads(done.stdout)


def _read(path: Path) -> Sheets | str:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    size, is_ods = path.stat().st_size, path.suffix.lower() == ".ods"
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        return f"the workbook unpacks to {size / 1e9:.1f} GB, and the limit is 1 GB. Save the sheet as CSV."
    with suppress(ValueError):  # the system has a lower limit already, or has no such limits
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY + MEMORY_PER_BYTE * size,) * 2)
    if is_ods and re.search(rb'rows-spanned="(?!1")', zipfile.Path(path, "content.xml").read_bytes()):
        return "cells that are merged across rows cannot be read from this format. Save it as .xlsx."
    book, sheets = CalamineWorkbook.from_path(path), {}
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for row in rows:
            row[:] = [cell.value if isinstance(cell, CellError) else cell for cell in row]
        for (top, left), (bottom, _) in [] if is_ods else sheet.merged_cell_ranges:
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = rows[top][left : left + 1]
        if rows:
            sheets[about.name] = about.visible == SheetVisibleEnum.Visible, rows
    return sheets


if __name__ == "__main__":
    try:
        found = _read(Path(sys.argv[1]))
    except MemoryError:
        raise
    except Exception as error:  # each format has errors of its own
        damaged = f"this is not a whole spreadsheet file ({error}). Save or export it again."
        found = TOO_LARGE if "Cell limit" in str(error) else damaged
    pickle.dump(found, sys.stdout.buffer)
