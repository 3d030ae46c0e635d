"""The default run on the embedded data: from clean, with nothing to do, and after one edited sentence."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import children_cpu, command, peak_mb, seconds
from ekthesi import ROOT


def main(data: str | None) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("ekthesi", "models", "report", "workflow", "templates", "config", "profiles"):
            shutil.copytree(ROOT / part, folder / part)
        shutil.copy(ROOT / "Snakefile", folder)

        def run() -> str:
            return command(folder, "-m", "snakemake")

        clean = seconds(run)
        ideal = children_cpu() / (os.cpu_count() or 1)
        print(
            f"default run from clean: {clean:.0f} s; CPU time ÷ cores: {ideal:.0f} s; "
            f"{clean / ideal:.2f}× (at most 1.25×)"
        )
        largest = max(page.stat().st_size for page in folder.glob("results/report/*.html"))
        print(
            f"  largest job: {peak_mb(folder / 'results'):.0f} MB; largest HTML page: {largest / 1e6:.1f} MB"
        )

        (folder / "one").mkdir()
        (folder / "one/Snakefile").write_text('rule one:\n    output: "done"\n    shell: "touch done"\n')
        bare, idle = seconds(lambda: command(folder / "one", "-m", "snakemake", "-c1"), 7), seconds(run, 7)
        print(
            f"nothing to do: {idle:.2f} s; a one-rule Snakefile: {bare:.2f} s; {idle / bare:.2f}× (at most 2×)"
        )

        drawn = {path: path.stat().st_mtime_ns for path in folder.glob("results/*/figures/*/*.svg")}

        def edit_and_run() -> None:
            for prose in folder.glob("templates/*/prose.yaml"):
                prose.write_text(prose.read_text("utf-8").replace("\n  title: ", "\n  title: A ", 1), "utf-8")
            if run().count("Typesetting") < 2:
                sys.exit("The edit did not remake both PDFs.")

        edited = seconds(edit_and_run, 3)
        redrawn = sum(path.stat().st_mtime_ns != time for path, time in drawn.items())
        print(
            f"a sentence edited in both languages: {edited:.1f} s, {edited / clean:.1%} of the clean run; "
            f"{redrawn} figures redrawn"
        )
