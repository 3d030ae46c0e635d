"""Trains text classifiers and writes the report, in Greek and English."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ekthesi.running import run
    from ekthesi.workflow.errors import InputError
    from ekthesi.workflow.serving.export import load

_PACKAGE = Path(__file__).resolve().parent
# The wheel holds models/, report/ and workflow/ inside this package; a checkout holds them beside it.
ROOT = _PACKAGE if (_PACKAGE / "Snakefile").exists() else _PACKAGE.parent
if ROOT != _PACKAGE:
    __path__.append(str(ROOT))

__all__ = ["InputError", "load", "run"]
_HOMES = {
    "InputError": "ekthesi.workflow.errors",
    "load": "ekthesi.workflow.serving.export",
    "run": "ekthesi.running",
}


def __getattr__(name: str) -> Any:
    """Loads nothing until it is asked for."""
    if name not in _HOMES:
        raise AttributeError(f"module 'ekthesi' has no attribute '{name}'")
    return getattr(importlib.import_module(_HOMES[name]), name)
