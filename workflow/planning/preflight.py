"""Checks made before the first job, so that a run that cannot finish stops at once."""

from collections.abc import Iterable

from ekthesi.workflow.errors import InputError
from ekthesi.workflow.planning.jobs import Jobs
from ekthesi.workflow.planning.pango import check_pango


def fetch_checkpoint(jobs: Jobs, study: str, name: str) -> None:
    from ekthesi.workflow.training.checkpoints import resolve
    from ekthesi.workflow.training.estimators import build

    model = jobs.plan.model(study, name)
    for variant in [{}, *model.variants]:
        try:
            resolve(jobs.plan.results, build(model.estimator, jobs.params(study, name)[0] | variant))
        except ValueError as error:
            raise InputError(
                f"studies.{study}.models.{name}: cannot use its checkpoint: {error}\n"
                f"To make the report without this model, add: --config without={name}"
            ) from None


def check_jobs(jobs: Jobs, pending: Iterable[tuple[str, dict[str, str]]]) -> None:
    """Check what these jobs, each a rule's name and its wildcards, will need."""
    pending = list(pending)
    rules = {rule for rule, _ in pending}
    # When only pages are left to make, the pdf job checks this itself, as soon.
    if "pdf" in rules and rules - {"all", "html", "pdf"}:
        check_pango()
    fitted = {
        (w["study"], w["model"])
        for rule, w in pending
        if "model" in w and rule not in ("predictions", "submission")
    }
    for study, model in sorted(fitted):
        if jobs.plan.traits[study][model].pretrained and not jobs.plan.is_tiny(study, model):
            fetch_checkpoint(jobs, study, model)
