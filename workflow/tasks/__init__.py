"""A task is a folder here. Each stage loads only its own part, so that editing one leaves the others' results fresh.

needs.py     what a study of this task is made of
reading.py   its labels, from a table
deciding.py  its answers, from an estimator's scores
tables.py    its own tables
"""

import importlib
from pathlib import Path
from typing import Any

TASKS = sorted(path.parent.name for path in Path(__file__).parent.glob("*/needs.py"))


def module(task: str, name: str) -> str:
    return f"{__name__}.{task}.{name}"


def part(task: str, name: str) -> Any:
    return importlib.import_module(module(task, name))
