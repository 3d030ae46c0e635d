"""Runs the comparisons in docs/performance.md: python -m benchmarks [OPTION …] [NAME …]"""

import argparse
import importlib
import os
import subprocess
import sys
from pathlib import Path

from benchmarks import peer, release
from ekthesi.workflow.planning.jobs import NEURAL_ENVIRONMENT

COMPARISONS = {
    "estimators": "benchmarks.classical",
    "bigru": "benchmarks.bigru",
    "encoder": "benchmarks.encoder",
    "embedding": "benchmarks.embedding",
    "banking": "benchmarks.banking",
    "default_run": "benchmarks.default_run",
    "small_table": "benchmarks.small_table",
    "own_data": "benchmarks.own_data",
    "scale": "benchmarks.scale",
    "classes": "benchmarks.classes",
    "suspects": "benchmarks.suspects",
    "doubling": "benchmarks.doubling",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="the data folder; without it, the embedded data is used")
    parser.add_argument("--peer", metavar="PYTHON", help="a Python that has sentence-transformers")
    parser.add_argument("--release", metavar="DIR", help=f"a checkout of {release.NAME}, after `uv sync`")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of: {', '.join(COMPARISONS)} (default: all)"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(COMPARISONS):
        parser.error(f"unknown comparison: {', '.join(unknown)}")
    for variable, path in ((peer.VARIABLE, options.peer), (release.VARIABLE, options.release)):
        if path:
            os.environ[variable] = str(Path(path).absolute())
    for name in options.names or COMPARISONS:
        if options.here:
            importlib.import_module(COMPARISONS[name]).main(options.data)
            continue
        # Each gets a process of its own. Both sides of a neural comparison get a neural job's environment.
        neural = NEURAL_ENVIRONMENT if name in ("bigru", "encoder", "banking") else {}
        data = ["--data", options.data] if options.data else []
        subprocess.run(
            [sys.executable, "-m", "benchmarks", "--here", name, *data], env=os.environ | neural, check=True
        )


main()
