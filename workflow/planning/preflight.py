"""Checks made before the first job, so that a run that cannot finish stops at once."""

from typing import Any

from ekthesi.workflow.config.schema import ENCODER
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.planning.pango import check_pango
from ekthesi.workflow.planning.plan import TINY, Plan
from ekthesi.workflow.training.estimators import build


def check_subject(plan: Plan, record: bool) -> None:
    """A report on a user's file is not replaced unasked by another report, nor another by it."""
    marker, subject = plan.report.subject, plan.config.table or ""
    previous = marker.read_text("utf-8") if marker.exists() else ""
    if (
        previous != subject
        and not plan.config.replace
        and any(page.exists() for page in plan.report.all_pages())
    ):
        raise InputError(
            f"{plan.report.root} holds a report on {previous or 'the configured studies'}. To keep it, choose another "
            "folder with --out DIR. To replace it, add --replace. (With snakemake: --config results=DIR or replace=true.)"
        )
    if record:
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.write_text(subject, "utf-8")


def check_estimator(where: str, path: str, params: dict[str, Any]) -> Any:
    try:
        estimator = build(path, params)
        if hasattr(estimator, "_parameter_constraints"):
            estimator._validate_params()
    except (ValueError, TypeError) as error:
        raise InputError(f"config: {where}: {error}") from None
    return estimator


def check_model(plan: Plan, study: str, name: str, fetch: bool) -> None:
    model, where = plan.model(study, name), f"studies.{study}.models.{name}"
    for variant in [{}, *model.variants]:
        estimator = check_estimator(where, model.estimator, model.params | variant)
        if fetch and model.estimator == ENCODER and estimator.checkpoint != TINY:
            try:
                estimator.resolve()
            except Exception as error:  # the hub's client raises many kinds
                cause = (str(error).strip() or type(error).__name__).splitlines()[0]
                raise InputError(
                    f"{where}: cannot use the checkpoint {estimator.checkpoint}: {cause}\n"
                    f"To make the report without this model, add: --config without={name}"
                ) from None


def check_experiments(plan: Plan, study: str) -> None:
    experiments = plan.config.studies[study].experiments
    for name, entry in experiments.classifiers.items() if experiments else ():
        for change in [{}, *({key: value} for key, values in entry.grid.items() for value in values)]:
            check_estimator(
                f"studies.{study}.experiments.classifiers.{name}", entry.estimator, entry.params | change
            )


def check_jobs(plan: Plan, jobs: list[tuple[str, dict[str, str]]], dry: bool = False) -> None:
    """Check what these jobs, each a rule's name and its wildcards, will need."""
    rules = {rule for rule, _ in jobs}
    # When only pages are left to make, the pdf job checks this itself, as soon.
    if "pdf" in rules and rules - {"all", "html", "pdf"}:
        check_pango()
    if rules - {"all", "download"}:
        check_subject(plan, record=not dry)
    for rule, wildcards in jobs:
        name = wildcards.get("name", "")
        if rule.startswith("train") or "_" in name:
            check_model(
                plan, wildcards["study"], wildcards.get("model") or name.partition("_")[2], fetch=not dry
            )
        elif name == "features":
            check_experiments(plan, wildcards["study"])
