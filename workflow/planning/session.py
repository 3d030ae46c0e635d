"""One run of Snakemake, from its settings to its last words."""

import atexit
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake.settings.enums import RerunTrigger

from ekthesi.workflow.config.layers import layered
from ekthesi.workflow.data.sources import FILE_KEYS
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import read_json, write_json
from ekthesi.workflow.paths import library_caches
from ekthesi.workflow.planning import freshness, own_data, ownership
from ekthesi.workflow.planning.jobs import Jobs
from ekthesi.workflow.planning.lock import Lock
from ekthesi.workflow.planning.plan import Plan
from ekthesi.workflow.planning.preflight import check_jobs
from ekthesi.workflow.planning.terminal import Terminal
from ekthesi.workflow.planning.verdict import verdict

# Options with which Snakemake runs no job. It does not tell a Snakefile that is being read.
QUESTIONS = (
    "--unlock",
    "--list",
    "--dag",
    "--rulegraph",
    "--filegraph",
    "--summary",
    "--detailed-summary",
    "--lint",
)
UNREACHED_RATE = 100  # jobs a second: Snakemake's default limit, which is meant for clusters


class Session:
    def __init__(self, workflow: Any) -> None:
        self.workflow, self.lock = workflow, None
        self.dry = workflow.output_settings.dryrun
        os.environ.update(library_caches())
        asks = any(argument.startswith(QUESTIONS) for argument in sys.argv)
        executes = workflow.is_main_process and not (self.dry or asks)
        self.terminal = Terminal()
        output, settings = workflow.output_settings, workflow.config_settings
        brief = executes and not (output.verbose or output.quiet or output.printshellcmds)
        for handler in list(logger.handlers) if brief else ():
            if handler.name == "DefaultStreamHandler":  # there is none beside a logger plugin of the user's
                logger.removeHandler(handler)
                logger.addHandler(self.terminal)
        with self.plain_errors():
            given = layered(settings.configfiles, settings.config_args or [], settings.config)
            if executes:
                self.lock = Lock(str(given.get("results", "results")))
                atexit.register(self.lock.release)
            elif "--unlock" in sys.argv:
                Lock(str(given.get("results", "results")), force=True).release()
            self.plan = Plan(given, fetch=executes)
        self.jobs = Jobs(self.plan)
        self.job = cache(self._job)

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Snakemake would wrap any exception in a traceback, which a fault in the user's input does not need."""
        try:
            yield
        except InputError as error:
            print(f"ekthesi: {error}", file=sys.stderr, flush=True)
            if self.lock:
                self.lock.release()
            os._exit(1)

    def _job(self, script: str, *wildcards: str) -> freshness.Job:
        with self.plain_errors():
            return getattr(self.jobs, script)(*wildcards)

    def changes(self, script: str, *wildcards: str) -> list[Path]:
        # The results folder keeps its own record, so Snakemake's in the current folder must not count.
        # These settings exist only once the graph is being built.
        self.workflow.dag_settings.rerun_triggers = frozenset([RerunTrigger.MTIME])
        self.workflow.dag.max_checksum_file_size = 0
        job = self.job(script, *wildcards)
        found = freshness.changes(job, self.plan.results) if self.workflow.is_main_process else []
        if found and self.dry:
            with self.plain_errors():
                ownership.check_subject(self.plan.report, self.plan.subject, self.plan.config.replace)
        return found

    def start(self) -> None:
        pending = list(self.workflow.dag.needrun_jobs())
        self._prepare([job for job in pending if job.output])
        if self.terminal in logger.handlers:
            self.terminal.begin(pending)
        limiter = self.workflow.scheduler.job_rate_limiter
        if self.workflow.local_exec and limiter and limiter.max_jobs >= UNREACHED_RATE * limiter.timespan:
            # Its timer would outlast the last job by a second.
            self.workflow.scheduler.job_rate_limiter = None

    def _prepare(self, pending: list[Any]) -> None:
        plan = self.plan
        files = [Path(file) for job in pending for file in (*job.output, *job.log, job.benchmark)]
        if not files:
            return
        studies = {job.wildcards_dict["study"] for job in pending if "study" in job.wildcards_dict}
        with self.plain_errors():
            ownership.check_subject(plan.report, plan.subject, plan.config.replace)
            if not self.workflow.touch:  # nothing will run, so no checkpoint need be fetched
                check_jobs(self.jobs, [(job.name, dict(job.wildcards_dict)) for job in pending])
            sources = [plan.source(study)[key] for study in studies for key in FILE_KEYS]
            ownership.claim(
                plan.report, plan.subject, files, filter(None, sources), adopt=self.workflow.touch
            )
        for study in studies:
            for left_out in plan.left_out[study]:
                print(own_data.explain(left_out), file=sys.stderr)
            if plan.paths(study).review in files:
                ownership.keep_edited_review(plan.paths(study))
                ownership.drop_pages(plan.report, but=plan.pages())
        for job in pending if self.workflow.touch else ():
            orders = json.loads(job.params.orders)
            write_json(Path(orders["record"]), orders["made_from"])

    def fail(self) -> None:
        """Snakemake buries a failed job's message among its commands and paths, so it is said again at the end."""
        self.terminal.close()
        for log in (Path(log) for job in self.workflow.scheduler.failed for log in job.log):
            if log.exists() and (lines := log.read_text("utf-8", "replace").strip().splitlines()):
                print(f"\n{lines[-1]}\n(from {log})\n", file=sys.stderr, flush=True)

    def finish(self) -> None:
        self.terminal.close()
        made = {Path(file) for job in self.workflow.dag.jobs for file in job.output}
        studies = [paths for paths in map(self.plan.paths, self.plan.config.studies) if paths.summary in made]
        lines = [verdict(read_json(paths.summary)) for paths in studies]
        if pages := [f"  {page.resolve()}" for page in self.plan.pages() if page in made]:
            lines += ["", "The reports are ready:", *pages]
        theses = map(self.plan.report.thesis, self.plan.languages)
        if parts := [f"  {folder.resolve()}" for folder in theses if folder in made]:
            lines += ["", "The parts for a thesis are ready:", *parts]
        if reviews := [f"  {paths.review.resolve()}" for paths in studies]:
            lines += ["Doubtful labels, mistakes and copies, for the data's owner:", *reviews]
        if lines:
            print("", *lines, sep="\n", flush=True)
