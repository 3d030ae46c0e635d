"""The source files that a job depends on, found from imports, because Snakemake does not follow them."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ekthesi.workflow.paths import ROOT

# A pattern, not a parser: this runs before every job, and parsing all the source takes ten times as long.
IMPORT = re.compile(r"^\s*(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w.]+))", re.MULTILINE)


@cache
def _file(module: str) -> Path | None:
    """Our own modules, and a user's in the current folder."""
    candidates = (
        root / f"{module.removeprefix('ekthesi.').replace('.', '/')}.py" for root in (ROOT, Path.cwd())
    )
    return next((path for path in candidates if path.is_file()), None)


@cache
def _imports(path: Path) -> list[str]:
    found = []
    for package, names, module in IMPORT.findall(path.read_text("utf-8")):
        found += (
            [module] if module else [package, *(f"{package}.{name.strip()}" for name in names.split(","))]
        )
    return found


def code_files(modules: Iterable[str]) -> list[Path]:
    files: set[Path] = set()
    pending = list(modules)
    while pending:
        path = _file(pending.pop())
        if path and path not in files:
            files.add(path)
            pending += _imports(path)
    return sorted(files)


@cache
def _checksum(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def fingerprint(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(sorted(map(_checksum, files)))).hexdigest()[:16]


def module_of(import_path: str) -> str:
    return import_path.rpartition(".")[0]


def model_modules(spec: dict[str, Any]) -> list[str]:
    """The modules of a model's estimator and featuriser, which the config names and no import shows."""
    return [module_of(part["estimator"]) for part in (spec, spec.get("featuriser")) if part]
