# The plan of the run, and the functions through which rules read it.

import gc
import os
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

gc.set_threshold(100_000)  # the default would scan the libraries again and again while they load
sys.path.insert(0, workflow.basedir)
sys.path.append(os.getcwd())  # last, for a user's own estimators

from ekthesi.workflow.config.loading import load_config
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.planning.lock import claim_folder
from ekthesi.workflow.paths import LANGUAGES, library_caches
from ekthesi.workflow.planning.plan import NEURAL_ENVIRONMENT, Plan
from ekthesi.workflow.config.schema import ENCODER

os.environ.update(library_caches())


@contextmanager
def plain_errors():
    """Snakemake would wrap any exception in a traceback, which a fault in the user's input does not need."""
    try:
        yield
    except InputError as error:
        print(f"\n{error}\n", file=sys.stderr, flush=True)
        if started:
            workflow.persistence.unlock()
        os._exit(1)


started = False
dry_run = workflow.output_settings.dryrun
with plain_errors():
    plan = Plan(load_config(config))
    if workflow.is_main_process and not dry_run and "--unlock" not in sys.argv:
        folder_lock = claim_folder()

STUDIES = plan.config.studies
STUDY = plan.paths("{study}")
REPORT = plan.report
MODELS = {(study, model) for study in STUDIES for model in STUDIES[study].models}
NEURAL = {model for study, model in MODELS if plan.is_neural(study, model)}
CLASSICAL = {model for _, model in MODELS} - NEURAL
# A study's job that asked for more would wait until the other studies' jobs end.
SHARE_OF_CORES = max(workflow.cores // len(STUDIES), 1)
ENCODER_MB = 12000
RUN = (
    'exec env {params.environment} PYTHONPATH={workflow.basedir:q}${{PYTHONPATH:+:"$PYTHONPATH"}} '
    "{sys.executable:q} -P -m ekthesi.workflow.job {params.script} {params.arguments:q} {threads} {log:q}"
)


def one_of(names):
    return "|".join(sorted(names)) or "(?!)"


wildcard_constraints:
    study=one_of(STUDIES),
    model=r"\w+",
    lang=one_of(LANGUAGES),


@cache
def planned(kind, *wildcards):
    with plain_errors():
        if dry_run and kind == "train":
            check([(kind, dict(zip(("study", "model"), wildcards)))])
        return getattr(plan, kind)(*wildcards)


def inputs_of(kind):
    return lambda wildcards: planned(kind, *wildcards).inputs


def params_of(kind, environment=""):
    return {
        "script": lambda wildcards: planned(kind, *wildcards).script,
        "arguments": lambda wildcards: planned(kind, *wildcards).arguments,
        "environment": environment,
    }


def is_encoder(wildcards):
    return plan.model(*wildcards).estimator == ENCODER


def neural_threads(wildcards):
    """An encoder's large products gain from every core, if there is enough data to be worth waiting for them."""
    with plain_errors():
        large = is_encoder(wildcards) and plan.source(wildcards.study)["kind"] != "story_sample"
    return workflow.cores if large else 1


def neural_memory(wildcards):
    return ENCODER_MB if is_encoder(wildcards) else memory(3000, 10)(wildcards)


def memory(base_mb, per_data_mb):
    def estimate(wildcards):
        with plain_errors():
            return base_mb + per_data_mb * plan.data_mb(wildcards.study)

    return estimate


def check(jobs):
    from ekthesi.workflow.planning.preflight import check_jobs

    check_jobs(plan, jobs, dry_run)
    gc.freeze()  # the libraries that the checks loaded need no scan at exit either


def check_pending_jobs():
    global started
    started = True
    if workflow.touch:  # nothing will run, so no checkpoint need be fetched
        return
    with plain_errors():
        check([(job.name, dict(job.wildcards_dict)) for job in workflow.dag.needrun_jobs()])


def print_causes():
    """Snakemake buries a failed job's message among its commands and paths, so it is said again at the end."""
    for log in (Path(log) for job in workflow.scheduler.failed for log in job.log):
        if log.exists() and (lines := log.read_text("utf-8", "replace").strip().splitlines()):
            print(f"\n{lines[-1]}\n(from {log})\n", file=sys.stderr, flush=True)


def print_reports():
    made = {Path(file) for job in workflow.dag.jobs for file in job.output}
    if pages := [f"  {page.resolve()}" for page in REPORT.all_pages() if page in made]:
        print("\nThe reports are ready:", *pages, sep="\n", flush=True)
