"""`ekthesi run` and `ekthesi.run`: their options as a config file, and the Snakemake command that takes it."""

import argparse
import sys
from pathlib import Path
from typing import Any

import yaml

from ekthesi import ROOT
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import atomic
from ekthesi.workflow.paths import OWN_STUDY, digest


class _Quoting(yaml.SafeDumper):
    """A column called 1e3 must not be read back as a number."""


_Quoting.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"')
)


def settings_for(
    data: str | None, reading: dict[str, Any], multilabel: bool, out: str | None, replace: bool
) -> dict[str, Any]:
    settings: dict[str, Any] = ({"results": out} if out else {}) | ({"replace": True} if replace else {})
    reading = {key: value for key, value in reading.items() if value}
    if not data:
        if named := [*reading, *["multilabel"] * multilabel]:
            raise InputError(f"--{named[0]} describes the file given with --data, and there is none.")
        return settings
    study = {"source": {"file": data} | reading} | ({"task": "multilabel"} if multilabel else {})
    table = str(Path(data).expanduser().resolve())
    return settings | {"only": [OWN_STUDY], "table": table, "studies": {OWN_STUDY: study}}


def command_for(settings: dict[str, Any], arguments: list[str]) -> list[str]:
    ours = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    ours.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    ours.add_argument("--workflow-profile", default="profiles/default")
    given, rest = ours.parse_known_args(arguments)
    files = [_ours_if_absent(file) for file in given.configfile]
    if settings:
        files.append(f".snakemake/ekthesi/{digest(settings)}.yaml")
        with atomic(Path(files[-1])) as scratch:
            scratch.write_text(yaml.dump(settings, Dumper=_Quoting, sort_keys=False))

    # Targets come first, and each list option is followed by another option, so that nothing is taken for its value.
    command = [sys.executable, "-P", "-m", "snakemake", *rest, "--snakefile", str(ROOT / "Snakefile")]
    command += ["--workflow-profile", _ours_if_absent(given.workflow_profile)]
    return command + (["--configfile", *files] if files else [])


def _ours_if_absent(name: str) -> str:
    """config/quick.yaml and profiles/slurm mean the installed ones, unless the current folder has its own."""
    if Path(name).exists() or name == "none":
        return name
    if not (ROOT / name).exists():
        raise InputError(f"{name}: no such file or folder.")
    return str(ROOT / name)
