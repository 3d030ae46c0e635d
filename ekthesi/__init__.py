"""Trains text classifiers and writes the report, in Greek and English."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The wheel holds models/, report/ and workflow/ inside this package; a checkout holds them beside it.
ROOT = _PACKAGE if (_PACKAGE / "Snakefile").exists() else _PACKAGE.parent
if ROOT != _PACKAGE:
    __path__.append(str(ROOT))
