"""From the IMDb archive to the classical models' curves, λ search and tables, against a plain script."""

from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.measure import command, compare, ekthesi, seconds
from ekthesi.workflow.data.sources import IMDB_ARCHIVE


def main(data: str | None) -> None:
    archive = Path(data or "data", IMDB_ARCHIVE).resolve()
    if not archive.exists():
        print(f"pipeline: skipped, because it needs {archive}")
        return
    settings = ("--config", f"data={archive.parent}", "without=story_cloze,bigru,nbsvm")
    script = Path(__file__).with_name("plain_script.py")
    with TemporaryDirectory() as name:
        ours = seconds(
            lambda: ekthesi(Path(mkdtemp(dir=name)), "run", "results/imdb/metrics.csv", *settings), 3
        )
        theirs = seconds(lambda: command(Path(name), str(script), str(archive), name), 3)
    compare("archive to classical tables", ours, "a plain script", theirs, 3)
