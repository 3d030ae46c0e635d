"""Config files and --config values, merged in order. Snakemake's own merge cannot tell `1e-4` from `"1e-4"`."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from ekthesi import ROOT
from ekthesi.workflow.errors import InputError


class Loader(yaml.CSafeLoader):
    """YAML 1.1 takes 1e-4 for a text, since it has no point."""


Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float",
    re.compile(r"[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d{1,2}$|-?inf$"),
    list("-+0123456789.i"),
)


def read(path: Path) -> dict[str, Any]:
    content = path.read_text("utf-8-sig")
    try:
        return yaml.load(content.expandtabs() if path.suffix == ".json" else content, Loader) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None


def packaged(name: str) -> dict[str, Any]:
    return read(ROOT / "config" / f"{name}.yaml")


def merged(base: Any, over: Any) -> Any:
    """Key by key, in the order of `base`, which is the report's."""
    if not isinstance(base, dict) or not isinstance(over, dict):
        return over
    if over.get("estimator", base.get("estimator")) != base.get("estimator"):
        base = {key: value for key, value in base.items() if key != "grid"}  # it was for the other estimator
    return base | {key: merged(base.get(key), value) for key, value in over.items()}


def layered(files: Iterable[Path], arguments: Iterable[str], parsed: Mapping[str, Any]) -> dict[str, Any]:
    """Our defaults, the user's files, and then `key=value` arguments, whose plain values Snakemake has `parsed`."""
    config = merged(packaged("config"), packaged("published"))
    for file in files:
        config = merged(config, read(file))
    nested: dict[str, Any] = {}
    for key, _, value in (argument.partition("=") for argument in arguments):
        if isinstance(parsed.get(key), dict):
            nested[key] = merged(nested.get(key), yaml.load(value, Loader))
    return merged(config, dict(parsed) | nested)
