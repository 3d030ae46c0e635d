"""The installed command. It imports nothing heavy until it knows what is asked."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# The wheel holds the workflow inside this package; a checkout holds it beside.
ROOT = PACKAGE if (PACKAGE / "Snakefile").exists() else PACKAGE.parent


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="ekthesi", description="Trains text classifiers and writes the report, in Greek and English."
    )
    top.add_argument("--version", action="version", version=f"ekthesi {version('ekthesi')}")
    commands = top.add_subparsers(dest="command", required=True)
    run = commands.add_parser(
        "run",
        help="make the report",
        description="Makes the report. Any other option, such as --cores or --configfile, goes to snakemake.",
        allow_abbrev=False,
    )
    run.add_argument(
        "--data", metavar="FILE", help="report on this table, or folder with a subfolder per class"
    )
    run.add_argument("--label", metavar="COLUMN", help="the column of labels, if that is not clear")
    run.add_argument("--replace", action="store_true", help="allow replacing a report on other data")
    predict = commands.add_parser(
        "predict",
        help="label new rows",
        description="Labels new rows with a trained model, as CSV on standard output.",
    )
    predict.add_argument("study", metavar="STUDY", help="custom, for a report made with --data")
    predict.add_argument("model", metavar="MODEL")
    predict.add_argument("file", metavar="FILE")
    for command in (run, predict):
        command.add_argument("--text", metavar="COLUMN", help="the column of texts, if that is not clear")
        command.add_argument("--sheet", metavar="NAME", help="the sheet, if a workbook has several")
        command.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as cp1253")
        command.add_argument("--out", metavar="DIR", help="the results folder (default: results)")
    return top


def main() -> None:
    top = parser()
    options, rest = top.parse_known_args()
    sys.path.insert(0, str(ROOT))
    # Downloads and libraries' caches stay under the current folder, unless the user has a place for them.
    os.environ.setdefault("XDG_CACHE_HOME", str(Path(".snakemake/cache").resolve()))
    from ekthesi.workflow.errors import InputError

    reading = {name: getattr(options, name) for name in ("text", "sheet", "encoding")}
    try:
        if options.command == "predict":
            if rest:
                top.error(f"unrecognized arguments: {' '.join(rest)}")
            from ekthesi.workflow.serving.predict import predict

            predict(options.out or "results", options.study, options.model, Path(options.file), **reading)
        else:
            from ekthesi.workflow.planning.launch import launch

            launch(rest, options.data, reading | {"label": options.label}, options.out, options.replace)
    except InputError as error:
        sys.exit(f"ekthesi: {error}")
    except BrokenPipeError:  # as in `ekthesi predict … | head`
        os._exit(0)
