"""The source files that a job depends on, found from their imports, because Snakemake does not follow them."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path

from ekthesi.workflow.imports import canonical, our_file, users_places

INSTALLED = {"site-packages", "dist-packages"}


@cache
def _users_module(module: str) -> tuple[str | None, list[str]] | None:
    """Its file, and where its submodules are. A library is not followed: its version stands for it."""
    package, _, name = module.rpartition(".")
    if not package:
        if name in sys.stdlib_module_names:
            return None
        places = users_places([*sys.path, str(Path.cwd())])
    elif parent := _users_module(package):
        places = parent[1]
    else:
        return None
    spec = PathFinder.find_spec(name, [place for place in places if Path(place).name not in INSTALLED])
    return (spec.origin, list(spec.submodule_search_locations or [])) if spec else None


@cache
def _file(module: str) -> tuple[str, Path] | None:
    """A module's full name and its source."""
    if module.partition(".")[0] == "ekthesi":
        path = our_file(module.partition(".")[2] or "__init__")
        return (module, path) if path else None
    if (own := _users_module(module)) and own[0] and own[0].endswith(".py"):
        return module, Path(own[0])
    return _file(f"ekthesi.{module}") if module.partition(".")[0] == "models" else None


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    """Wherever they stand, but for those that only a type checker follows."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom) and child.level <= (package.count(".") + 1 if package else 0):
            base = resolve_name("." * child.level + (child.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in child.names)
        elif isinstance(child, ast.If) and ast.unparse(child.test).endswith("TYPE_CHECKING"):
            yield from _imports(ast.Module(child.orelse, []), package)
        elif not isinstance(child, ast.expr):
            yield from _imports(child, package)


@cache
def _needs(module: str) -> list[str]:
    """Importing a.b.c runs a and a.b too."""
    package = module.rpartition(".")[0]
    if not (found := _file(module)):
        return [package]
    name, path = found
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError:  # importing it will say where
        return [package]
    return [package, *_imports(tree, name if path.stem == "__init__" else name.rpartition(".")[0])]


def code_files(names: Iterable[str]) -> list[Path]:
    """`names` are modules, or things within them."""
    seen, pending = {""}, list(map(canonical, names))
    while pending:
        if (module := pending.pop()) not in seen:
            seen.add(module)
            pending += _needs(module)
    return sorted({found[1] for module in seen - {""} if (found := _file(module))})


@cache
def _checksum(path: Path) -> bytes:
    return hashlib.sha256(path.name.encode(errors="replace") + path.read_bytes()).digest()


def fingerprint(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(sorted(map(_checksum, files)))).hexdigest()[:16]
