"""`ekthesi run`: turns its options into a config file, and hands over to Snakemake."""

import argparse
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from ekthesi.workflow.data.sources import locate, signature
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import ROOT

STUDY = "custom"
STATE = Path(".snakemake", "ekthesi")


def launch(
    arguments: list[str], data: str | None, reading: dict[str, Any], out: str | None, replace: bool
) -> NoReturn:
    ours = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    ours.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    ours.add_argument("--workflow-profile", default="profiles/default")
    given, rest = ours.parse_known_args(arguments)

    settings: dict[str, Any] = ({"results": out} if out else {}) | ({"replace": True} if replace else {})
    if data:
        source = {"file": data} | {key: value for key, value in reading.items() if value}
        study = {"task": _checked_task(source), "source": source}
        settings |= {
            "only": [STUDY],
            "table": str(Path(data).expanduser().resolve()),
            "studies": {STUDY: study},
        }
    elif named := [key for key, value in reading.items() if value]:
        raise InputError(f"--{named[0]} describes the file given with --data, and there is none.")
    files = [_ours_if_absent(file) for file in given.configfile]
    if settings:
        files.append(str(_state_file("config", settings)))
        write_json(Path(files[-1]), settings)

    # Targets come first, and each list option is followed by another option, so that nothing is taken for its value.
    command = [sys.executable, "-P", "-m", "snakemake", *rest, "--snakefile", str(ROOT / "Snakefile")]
    command += [
        "--workflow-profile",
        _ours_if_absent(given.workflow_profile),
        *(["--configfile", *files] if files else []),
    ]
    os.execv(sys.executable, command)


def _ours_if_absent(name: str) -> str:
    """config/quick.yaml and profiles/slurm mean the installed ones, unless the current folder has its own."""
    if Path(name).exists() or name == "none":
        return name
    if not (ROOT / name).exists():
        raise InputError(f"{name}: no such file or folder.")
    return str(ROOT / name)


def _state_file(kind: str, content: object) -> Path:
    return STATE / f"{kind}-{hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]}.json"


def _checked_task(source: dict[str, Any]) -> str:
    """Read the whole file now, so that a fault in it is one short message. An unchanged file is read once."""
    from ekthesi.workflow.config.schema import Source

    located = locate(Source(**source).model_dump(), None)
    checked = _state_file("task", [source, signature(located["file"])])
    if not checked.exists():
        from ekthesi.workflow.data.any_source import check_table

        write_json(checked, check_table(located))
    return read_json(checked)
