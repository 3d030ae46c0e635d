# Trains the configured studies and writes their report, in English and Greek.
# The defaults are in config/config.yaml.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/report.smk"


localrules:
    all,
    download,
    predictions,
    submission,


rule all:
    """The reports, and each study's predictions, advice and submission files."""
    default_target: True
    input:
        plan.pages(),
        list(study_outputs()),


rule thesis:
    """The report's figures, tables and references as parts for another document."""
    input:
        [REPORT.thesis(lang) for lang in plan.languages],


onstart:
    session.start()


onsuccess:
    session.finish()


onerror:
    session.fail()
