"""From the IMDb archive to the classical models' curves, λ search and tables, against a plain script."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import command, compare, ekthesi, seconds
from workflow.sources import IMDB_ARCHIVE


def main(data: str | None) -> None:
    archive = Path(data or "data", IMDB_ARCHIVE).resolve()
    if not archive.exists():
        print(f"pipeline: skipped, because it needs {archive}")
        return
    with TemporaryDirectory() as name:
        folder, script = Path(name), Path(__file__).with_name("plain_script.py")
        settings = ("--config", f"data={archive.parent}", "without=story_cloze,bigru,nbsvm")
        ours = seconds(lambda: ekthesi(folder, "run", "results/imdb/metrics.csv", *settings))
        theirs = seconds(lambda: command(folder, str(script), str(archive), name))
    compare("archive to classical tables", ours, "a plain script", theirs, 3)
