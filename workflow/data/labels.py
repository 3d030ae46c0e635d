"""What a cell of labels means: which spellings are one label, and whether it lists several."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ekthesi.workflow.data.names import normal

SEPARATORS = ",;|#"
DECIMAL = re.compile(r"(-?\d+)[.,](\d\d?)")
FRACTION = re.compile(r"-?\d+,(0|00|25|5|50|75)")  # a mark such as 3,5, and not the labels 3 and 5
NUMBER = re.compile(r"-?\d+(\.\d+)?")
ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?|null""")
LIST = re.compile(rf"\[\s*(?:(?>{ITEM.pattern})[\s,]*)*\]")
YES = {"1", "1.0", "1,0", "1.00", "1,00", "true", "yes", "y", "x", "✓", "✔", "ναι", "χ", "αληθεσ"}
NO = {"0", "0.0", "0,0", "0.00", "0,00", "false", "no", "n", "οχι", "ψευδεσ"}


def listed(cell: str) -> list[str] | None:
    """The items of a list as JSON, Python or NumPy writes it, or None if the cell is no such list."""
    if not LIST.fullmatch(cell):
        return None
    try:
        items = [
            ast.literal_eval(item) if item[0] in "'\"" else item
            for item in ITEM.findall(cell)
            if item != "null"
        ]
    except (SyntaxError, ValueError):
        return None
    return [item.strip() for item in items if item.strip()]


def divided(cell: str, separator: str) -> list[str]:
    return [name for part in cell.split(separator) if (name := part.strip())]


def joined_by(cells: Iterable[str]) -> dict[str, str]:
    """The separators that seem to join labels, each with a cell that shows it.

    They do if a part of one cell is a whole cell elsewhere, or stands at another place in one.
    """
    plain = {cell: normal(cell) for cell in cells if listed(cell) is None}
    found = {}
    for separator in SEPARATORS:
        parts = {cell: divided(name, separator) for cell, name in plain.items()}
        joined = {cell: names for cell, names in parts.items() if len(names) > 1}
        if all(FRACTION.fullmatch(cell) for cell in joined):
            continue
        places = {
            (name, i if len(names) > 1 else -1) for names in parts.values() for i, name in enumerate(names)
        }
        uses = Counter(name for name, _ in places)
        if shown := [cell for cell, names in joined.items() if any(uses[name] > 1 for name in names)]:
            found[separator] = shown[0]
    return found


def spellings(uses: Mapping[str, int]) -> dict[str, str]:
    """Labels that differ only in how they were typed get one name, their commonest spelling."""
    codes = any(f"{name[:-2]}9" in uses for name in uses if name.endswith(".10"))  # 1.10 follows 1.9

    def tidy(raw: str) -> str:
        number = None if codes else DECIMAL.fullmatch(raw)
        return f"{number[1]}.{number[2]}".rstrip("0").rstrip(".") if number else " ".join(raw.split())

    def key(name: str) -> str:
        return normal(name).removesuffix(".")

    tidied: Counter[str] = Counter()
    for raw, count in uses.items():
        tidied[tidy(raw)] += count
    commonest = {key(name): name for name in sorted(tidied, key=lambda name: (tidied[name], name))}
    return {raw: commonest[key(tidy(raw))] for raw in uses}


def in_order(names: Iterable[str]) -> list[str]:
    names = sorted(names, key=normal)
    return (
        sorted(names, key=lambda name: float(normal(name)))
        if all(NUMBER.fullmatch(normal(name)) for name in names)
        else names
    )


def is_flag(cell: str) -> bool:
    return normal(cell) in YES or normal(cell) in NO
