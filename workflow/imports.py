"""Finding what a config names: ours by the documented `models.…` paths, and a user's own in the current folder."""

import importlib
import re
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from ekthesi import ROOT


def our_file(module: str) -> Path | None:
    """The source of `ekthesi.{module}`."""
    stem = module.replace(".", "/")
    places = (
        root / name for root in (ROOT, ROOT / "ekthesi") for name in (f"{stem}.py", f"{stem}/__init__.py")
    )
    return next(filter(Path.is_file, places), None)


def canonical(path: str) -> str:
    """`models.x.Y` is ours if we have it, and otherwise belongs to the user's own `models`."""
    module, _, name = path.rpartition(".")
    file = our_file(module) if module.startswith("models.") else None
    return f"ekthesi.{path}" if file and re.search(rf"\b{name}\b", file.read_text("utf-8")) else path


def users_places(places: Sequence[str]) -> list[str]:
    """Without any copy of our own source, which a checkout puts on the path."""
    return [
        place
        for place in places
        if not all(Path(place, name).exists() for name in ("Snakefile", "models/traits.py"))
    ]


class DocumentedModels(MetaPathFinder, Loader):
    """Lets a user's code import `models.x`: their own if they have one, and otherwise the very module that is ours."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "models":
            return None
        own = PathFinder.find_spec(name, users_places(sys.path if path is None else path))
        return own or (ModuleSpec(name, self, is_package=True) if our_file(name) else None)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ != "models":
            sys.modules[module.__name__] = importlib.import_module(f"ekthesi.{module.__name__}")


def allow_users_modules() -> None:
    if not any(isinstance(finder, DocumentedModels) for finder in sys.meta_path):
        sys.meta_path.insert(0, DocumentedModels())
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # last, so that a file of theirs hides no library


def imported(path: str) -> Any:
    module, _, name = canonical(path).rpartition(".")
    if not module.startswith("ekthesi."):
        allow_users_modules()
    return getattr(importlib.import_module(module), name)
