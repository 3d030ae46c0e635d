"""The default run on the embedded data: from clean, with nothing to do, and after one edited sentence."""

import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import release
from benchmarks.measure import PYTHON, command, compare, jobs, seconds
from ekthesi import ROOT

EDITED = "one sentence edited in both languages"


def times(checkout: Path, python: Path) -> dict[str, float]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("ekthesi", "models", "report", "workflow", "templates", "config", "profiles"):
            shutil.copytree(checkout / part, folder / part)
        shutil.copy(checkout / "Snakefile", folder)
        run = partial(command, folder, "-m", "snakemake", python=python)
        found = {"from clean": seconds(run), "nothing to do": seconds(run, 7)}
        print(f"  the largest job in {checkout.name}: {jobs(folder / 'results')['peak_mb'].max():.0f} MB")

        def edit_and_run() -> None:
            before = {pdf: pdf.read_bytes() for pdf in folder.glob("results/report/*.pdf")}
            for prose in folder.glob("templates/*/prose.yaml"):
                prose.write_text(prose.read_text("utf-8").replace("\n  title: ", "\n  title: A ", 1), "utf-8")
            run()
            if sum(pdf.read_bytes() != content for pdf, content in before.items()) < 2:
                sys.exit("The edit did not change both PDFs.")

        return found | {EDITED: seconds(edit_and_run, 5)}


def main(data: str | None) -> None:
    ours = times(ROOT, PYTHON)
    checkout = release.checkout()
    theirs = times(checkout, release.python_of(checkout)) if checkout else {}
    for work, taken in ours.items():
        if theirs:
            compare(work, taken, release.NAME, theirs[work], {"from clean": 0.8, EDITED: 2}.get(work))
        else:
            print(f"{work}: {taken:.1f} s")
