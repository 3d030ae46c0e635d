"""A run replaces only what an earlier run made, and no report on other data unless it is asked to."""

import datetime
import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import read_json, refuse_to_overwrite, write_json
from ekthesi.workflow.paths import ReportPaths, State, StudyPaths


def check_subject(report: ReportPaths, subject: list[str], replace: bool) -> None:
    """`subject` is a user's file, its sheet and its label columns, or nothing for the configured studies."""
    previous = report.subject.read_text("utf-8").splitlines() if report.subject.exists() else []
    same = previous in (subject, subject[:1])  # a report that recorded only its file is about all of it
    if not same and not replace and any(report.root.glob("report.*.html")):
        about = (
            f"{previous[0]} ({', '.join(filter(None, previous[1:]))})"
            if previous
            else "the configured studies"
        )
        raise InputError(
            f"{report.root} holds a report on {about.removesuffix(' ()')}. To keep it, choose another folder with "
            "--out DIR. To replace it, add --replace. (With snakemake: --config results=DIR or replace=true.)"
        )


def claim(
    report: ReportPaths,
    subject: list[str],
    files: Iterable[Path],
    sources: Iterable[str],
    adopt: bool = False,
) -> None:
    """Record the `files` about to be written as ours. Without `adopt`, one that is somebody else's stops the run."""
    ledger = State(report.results).files
    names = {os.path.relpath(file, report.results): file for file in files}
    ours = set(read_json(ledger)) if ledger.exists() else set()
    if not ledger.exists() and report.subject.exists():  # a results folder that has kept no list
        folders = [report.root, *(file.parent for file in report.root.parent.glob("*/dataset.json"))]
        ours = {os.path.relpath(file, report.results) for folder in folders for file in folder.rglob("*")}
    refuse_to_overwrite(file for name, file in names.items() if name not in ours and not adopt)
    for source in sources:
        if os.path.relpath(source, report.results) in names:
            raise InputError(f"{source} is a result that this run would overwrite. Copy it elsewhere first.")
    write_json(ledger, sorted(ours | set(names)))
    report.root.mkdir(parents=True, exist_ok=True)
    report.subject.write_text("\n".join(subject), "utf-8")


def drop_pages(report: ReportPaths, but: Collection[Path]) -> None:
    """A report in a language that is no longer asked for would go on showing the earlier results."""
    ours = read_json(State(report.results).files)
    for page in report.root.glob("report.*.*"):
        if page not in but and page.suffix in (".html", ".pdf") and f"{report.root.name}/{page.name}" in ours:
            page.unlink()


def keep_edited_review(paths: StudyPaths) -> None:
    """People take notes in the workbook."""
    if paths.review.exists() and paths.summary.exists():
        saved = paths.review.stat().st_mtime
        if saved > paths.summary.stat().st_mtime + 1:
            kept = paths.review.with_stem(
                f"review-edited-{datetime.datetime.fromtimestamp(saved):%Y%m%d-%H%M%S}"
            )
            paths.review.rename(kept)
            print(f"{paths.review} was edited, so it is kept as {kept.name}.", file=sys.stderr)
