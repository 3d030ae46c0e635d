# The plan of the run, and the functions through which rules read it.

import sys

import ekthesi
from ekthesi.workflow.paths import facts_of
from ekthesi.workflow.planning.jobs import NEURAL_ENVIRONMENT
from ekthesi.workflow.planning.session import Session

session = Session(workflow)
plan = session.plan

STUDIES = plan.config.studies
STUDY = plan.paths("{study}")
DATASET = [STUDY.dataset, STUDY.about]
REPORT = plan.report
MODELS = {(study, model) for study in STUDIES for model in STUDIES[study].models}
NEURAL = {model for study, model in MODELS if plan.traits[study][model].tensorflow}
CLASSICAL = {model for _, model in MODELS} - NEURAL
# A study's job that asked for more would wait until the other studies' jobs end.
SHARE_OF_CORES = max(workflow.cores // len(STUDIES), 1)
ENCODER_MB = 12000

# The package is named, so that jobs run this Snakefile's code whichever copy is installed.
RUN = (
    'exec env PYTHONPATH={PACKAGE_FOLDER:q}${{PYTHONPATH:+:"$PYTHONPATH"}} '
    "{sys.executable:q} -P -m ekthesi.workflow.job {params.orders:q} {threads} {log:q}"
)
PACKAGE_FOLDER = str(Path(ekthesi.__file__).parent.parent)
RUN_NEURAL = RUN.replace("env", " ".join(["env", *map("=".join, NEURAL_ENVIRONMENT.items())]), 1)


def one_of(names):
    return "|".join(sorted(names)) or "(?!)"


wildcard_constraints:
    study=one_of(STUDIES),
    model=one_of(model for _, model in MODELS),
    lang=one_of(plan.languages),


def script(name):
    """The orders for a job of workflow/scripts/{name}.py."""
    return lambda wildcards: session.job(name, *wildcards).orders


def changes(name):
    """An input that is there only when that job's settings, code or data files have changed."""
    return lambda wildcards: session.changes(name, *wildcards)


def study_outputs():
    for study, model in sorted(MODELS):
        paths = plan.paths(study)
        yield from (paths.predictions(model), paths.best, paths.suspects, paths.review)
        if plan.needs(study).SUBMISSIONS:
            yield paths.submission(model)


def with_record(file):
    return [file, facts_of(file)]


def made_checkpoint(wildcards):
    return plan.paths(wildcards.study).tiny_checkpoint if plan.is_tiny(*wildcards) else []


def trained(study, models):
    paths = plan.paths(study)
    return [file(model) for model in models for file in (paths.model, paths.record, paths.runs)]


def what_the_model_reads(wildcards):
    paths, form = plan.paths(wildcards.study), plan.form(*wildcards)
    if form == plan.needs(wildcards.study).SHARED:
        return with_record(paths.features)
    if form == "vectors":
        return with_record(paths.vectors(wildcards.model))
    return trained(wildcards.study, plan.model(*wildcards).members)


def the_linear_model(wildcards):
    return trained(wildcards.study, [STUDIES[wildcards.study].experiments.model])


def every_model(wildcards):
    return trained(wildcards.study, STUDIES[wildcards.study].models)


def every_experiment(wildcards):
    return [plan.paths(wildcards.study).experiment(name) for name in plan.experiments(wildcards.study)]


def every_study(wildcards):
    return [
        file for paths in map(plan.paths, STUDIES) for file in (paths.summary, paths.figures(wildcards.lang))
    ]


def is_slow(wildcards):
    return plan.traits[wildcards.study][wildcards.model].slow


def neural_threads(wildcards):
    """An encoder's large products gain from every core, if there is enough data to be worth waiting for them."""
    with session.plain_errors():
        large = is_slow(wildcards) and plan.source(wildcards.study)["kind"] != "story_sample"
    return workflow.cores if large else 1


def embedding_threads(wildcards):
    """A small table's longest job is the biGRU's, which should not wait for this one."""
    with session.plain_errors():
        return max(workflow.cores - (plan.data_mb(wildcards.study) < 1), 1)


def neural_memory(wildcards):
    return ENCODER_MB if is_slow(wildcards) else memory(3000, 10)(wildcards)


def memory(base_mb, per_data_mb):
    def estimate(wildcards):
        with session.plain_errors():
            return base_mb + per_data_mb * plan.data_mb(wildcards.study)

    return estimate
