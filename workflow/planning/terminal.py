"""What a run shows while it works: one live view in a terminal, and otherwise a line for each finished job.

This is a handler on Snakemake's logger, fed by the events that its logger plugins get. A plugin proper would need
a second top-level package.
"""

import logging
import re
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake_interface_logger_plugins.common import LogEvent

# A rough share of the run for a job of each rule that has not run here before. Others count 1.
EFFORT = {
    "train": 3,
    "train_neural": 30,
    "search_neural": 30,
    "embed": 10,
    "experiment": 8,
    "figures": 3,
    "pdf": 4,
}
BAR = re.compile(rb"(\d+)%\|")


@dataclass
class Step:
    message: str
    log: Path
    effort: float
    started: float | None = None
    finished: bool = False

    def progress(self) -> float | None:
        """What the last progress bar in its log says."""
        try:
            with self.log.open("rb") as log:
                log.seek(max(log.seek(0, 2) - 300, 0))
                return int(found[-1]) / 100 if (found := BAR.findall(log.read())) else None
        except FileNotFoundError:
            return None


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"


class Terminal(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.steps: dict[int, Step] = {}
        self.live: Any = None
        self.failed = False
        self.errors: list[str] = []  # held back, since a failed job's own cause says more
        self.began = time.monotonic()

    def begin(self, jobs: Iterable[Any]) -> None:
        self.steps = {
            job.jobid: Step(job.message, Path(job.log[0]), EFFORT.get(job.name, 1)) for job in jobs if job.log
        }
        self.began = time.monotonic()
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.live import Live

            self.live = Live(
                console=Console(stderr=True), get_renderable=self._view, refresh_per_second=2, transient=True
            )
            self.live.start()

    def close(self) -> None:
        if self.live:
            self.live.stop()
            self.live = None
        if self.errors and not self.failed:
            print(*self.errors, sep="\n", file=sys.stderr, flush=True)
        self.errors.clear()

    def emit(self, record: logging.LogRecord) -> None:
        event, facts = getattr(record, "event", None), vars(record)
        if event == LogEvent.JOB_INFO and (step := self.steps.get(facts["jobid"])):
            step.started = time.monotonic()
        elif event == LogEvent.JOB_FINISHED and (step := self.steps.get(facts["job_id"])):
            step.finished = True
            if not self.live:
                done, took = (
                    sum(s.finished for s in self.steps.values()),
                    time.monotonic() - (step.started or 0),
                )
                print(
                    f"[{done}/{len(self.steps)}] {step.message} ({duration(took)})",
                    file=sys.stderr,
                    flush=True,
                )
        elif event == LogEvent.JOB_ERROR:
            self.failed = True
            if step := self.steps.get(facts["jobid"]):
                step.finished = True
                print(f"Failed: {step.message}", file=sys.stderr, flush=True)
        elif record.levelno >= logging.ERROR:
            self.errors.append(record.getMessage())
        elif record.msg == NOTHING_TO_BE_DONE_MSG:
            print(record.msg, file=sys.stderr, flush=True)

    def _view(self) -> Any:
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        steps, now = list(self.steps.values()), time.monotonic()
        running = [(step, step.progress()) for step in steps if step.started and not step.finished]
        done = sum(step.effort for step in steps if step.finished)
        done += sum(step.effort * min(share or 0, 0.9) for step, share in running)
        share, elapsed = done / sum(step.effort for step in steps), now - self.began
        left = f", about {duration(elapsed * (1 - share) / share)} left" if share > 0.1 else ""
        view = Table.grid(padding=(0, 2))
        count = f"{sum(step.finished for step in steps)} of {len(steps)} jobs"
        view.add_row(ProgressBar(1, share, width=44), f"{count}, {duration(elapsed)}{left}")
        for step, own in running:
            took = duration(now - (step.started or now))
            view.add_row(Text(step.message), took if own is None else f"{took}, {own:.0%}")
        return view
