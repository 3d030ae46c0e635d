"""The installed command. It imports nothing heavy until it knows what is asked."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

from ekthesi.workflow.errors import InputError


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
    run.add_argument(
        "--label", metavar="COLUMN", action="append", help="the column of labels; repeat it for 0/1 columns"
    )
    run.add_argument("--multilabel", action="store_true", help="a text may have several labels")
    run.add_argument(
        "--separator", choices=[",", ";", "|", "#", "none"], help="what joins the labels in a cell, or none"
    )
    run.add_argument("--replace", action="store_true", help="allow replacing a report on other data")

    predict = commands.add_parser(
        "predict",
        help="label new rows",
        usage="%(prog)s [options] STUDY MODEL FILE\n       %(prog)s [options] EXPORTED FILE",
        description="Labels the rows of FILE, as CSV on standard output. STUDY is custom for a report made with "
        "--data, MODEL may be best, and EXPORTED is a file written by ekthesi export.",
    )
    predict.add_argument("study", help=argparse.SUPPRESS)
    predict.add_argument("rest", nargs="+", help=argparse.SUPPRESS)
    predict.add_argument(
        "--to", metavar="FILE", help="write your table with the answers added, as .xlsx or .csv"
    )
    predict.add_argument(
        "--trust", action="store_true", help="let an exported file load other code than ours"
    )

    export = commands.add_parser(
        "export",
        help="write a model as one file",
        description="Writes a trained model as one file, for ekthesi predict and ekthesi.load.",
    )
    export.add_argument("study", metavar="STUDY", help="custom, for a report made with --data")
    export.add_argument("model", metavar="MODEL", help="a model's name, or best")
    export.add_argument("file", metavar="FILE")

    for command in (run, predict):
        command.add_argument(
            "--text", metavar="COLUMN", action="append", help="the column of texts; repeat it to join several"
        )
        command.add_argument("--sheet", metavar="NAME", help="the sheet, if a workbook has several")
        command.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as cp1253")
    for command in (run, predict, export):
        command.add_argument("--out", metavar="DIR", help="the results folder (default: results)")
    return top


def _run(options: argparse.Namespace, rest: list[str]) -> None:
    from ekthesi.workflow.planning.launch import command_for, settings_for

    reading = {name: getattr(options, name) for name in ("text", "label", "separator", "sheet", "encoding")}
    settings = settings_for(options.data, reading, options.multilabel, options.out, options.replace)
    os.execv(sys.executable, command_for(settings, rest))


def _predict(options: argparse.Namespace) -> None:
    from ekthesi.workflow.serving.export import from_results, load
    from ekthesi.workflow.serving.predict import predict

    *name, file = options.rest
    if len(name) > 1 or not (name or Path(options.study).is_file()):
        raise InputError("give STUDY MODEL FILE, or an exported model and FILE.")
    model = (
        from_results(options.out or "results", options.study, *name)
        if name
        else load(options.study, options.trust)
    )
    predict(model, Path(file), options.to and Path(options.to), options.text, options.encoding, options.sheet)


def _export(options: argparse.Namespace) -> None:
    from ekthesi.workflow.serving.export import export

    export(options.out or "results", options.study, options.model, target := Path(options.file))
    print(f"Wrote {target} ({target.stat().st_size / 1e6:,.1f} MB).")


def main() -> None:
    from ekthesi.workflow.paths import library_caches

    top = parser()
    options, rest = top.parse_known_args()
    if rest and options.command != "run":
        top.error(f"unrecognized arguments: {' '.join(rest)}")
    os.environ.update(library_caches())
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    try:
        if options.command == "run":
            _run(options, rest)
        elif options.command == "predict":
            _predict(options)
        else:
            _export(options)
    except InputError as error:
        sys.exit(f"ekthesi: {error}")
    except BrokenPipeError:  # as in `ekthesi predict … | head`
        os._exit(0)
