"""The first release, commit cd6b9a1, to which the workflow's times are compared."""

import os
from pathlib import Path

VARIABLE = "EKTHESI_RELEASE"  # how --release reaches a comparison's process
NAME = "cd6b9a1"


def checkout() -> Path | None:
    if VARIABLE not in os.environ:
        print(f"{NAME}: skipped; give --release, a checkout of it in which `uv sync` has run")
        return None
    return Path(os.environ[VARIABLE])


def python_of(checkout: Path) -> Path:
    return checkout / ".venv" / "bin" / "python"
