"""Running the workflow: through Snakemake, or job by job in this process where only the jobs are tested."""

import importlib
import os
import subprocess
import sys

import yaml

from ekthesi.workflow.config import layers


def snakemake(folder, *arguments, succeeds=True):
    command = [sys.executable, "-m", "snakemake", *arguments, "--configfile", "config/quick.yaml"]
    done = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-6000:]
    return done.stdout


def planned(text="{}", *files, fetch=False):
    """The jobs for a config given as YAML or a dict, over the defaults and any of our other config files."""
    from ekthesi.workflow.planning.jobs import Jobs
    from ekthesi.workflow.planning.plan import Plan

    config = layers.layered([layers.ROOT / "config" / name for name in files], [], {})
    given = yaml.load(text, layers.Loader) if isinstance(text, str) else text
    return Jobs(Plan(layers.merged(config, given), fetch))


def do(job):
    importlib.import_module(f"ekthesi.workflow.scripts.{job.script}").main(**job.arguments)


def trained(folder, table, models, evaluate=False, **study):
    """The paths of a study of this CSV text, with its models trained."""
    folder.mkdir(exist_ok=True)
    (folder / "data.csv").write_text(table, "utf-8")
    study = {"source": {"file": str(folder / "data.csv")}, "models": models, "curve_points": 2} | study
    jobs = planned({"results": str(folder / "results"), "only": ["own"], "studies": {"own": study}})
    do(jobs.dataset("own"))
    do(jobs.features("own"))
    for model in models:
        if jobs.plan.is_tiny("own", model):
            do(jobs.tiny_checkpoint("own"))
        if jobs.plan.form("own", model) == "vectors":
            do(jobs.embed("own", model))
        do(jobs.train("own", model))
    if evaluate:
        do(jobs.describe("own"))
        do(jobs.evaluate("own"))
    return jobs.plan.paths("own")
