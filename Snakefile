# Trains the configured studies and writes their report, in English and Greek.

from snakemake.utils import min_version

min_version("9.27")


configfile: workflow.basedir + "/config/config.yaml"
configfile: workflow.basedir + "/config/published.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/report.smk"


localrules:
    all,
    download,
    submission,


rule all:
    """The four reports, and the submission files of choice studies."""
    default_target: True
    input:
        plan.targets(),


onstart:
    check_pending_jobs()


onsuccess:
    print_reports()


onerror:
    print_causes()
