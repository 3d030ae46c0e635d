"""A study's models, completed and checked by their traits."""

from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from typing import Any

from ekthesi.models.traits import Traits
from ekthesi.workflow import tasks
from ekthesi.workflow.config.schema import Classifier, Model, Study
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.planning.code import code_files, fingerprint
from ekthesi.workflow.planning.freshness import remembered

OPTIONS = ("search", "vectors", "members", "variants")  # keys that a model must declare
LIBOMP = "on macOS this library needs OpenMP. Install it with: brew install libomp"


@cache
def library_versions() -> list[str]:
    """Shared features and foreign models are pickles, which another version of these may misread."""
    return [version(name) for name in ("scikit-learn", "pandas")]


def inspect(results: str, where: str, entry: Model | Classifier) -> Traits:
    """The estimator's traits, once every setting that it will be given has been tried on it."""
    changes = [
        {},
        *getattr(entry, "variants", []),
        *({k: v} for k, values in entry.grid.items() for v in values),
    ]

    def find() -> dict[str, Any]:
        from ekthesi.workflow.training.estimators import build, check, traits_of

        try:
            for change in changes:
                check(estimator := build(entry.estimator, entry.params | change))
        except Exception as error:  # a user's module may raise anything
            cause = LIBOMP if "libomp" in str(error) else error
            raise InputError(f"config: {where}: {cause}") from None
        return asdict(traits_of(estimator))

    code = fingerprint(code_files([entry.estimator, "ekthesi.workflow.training.estimators"]))
    key = [entry.estimator, repr(entry.params), repr(changes), code, library_versions()]
    return Traits(**remembered(results, "traits", key, find))


def complete(results: str, name: str, study: Study) -> dict[str, Traits]:
    """Fills in what each model's config left to its kind."""
    found, inputs = {}, tasks.part(study.task, "needs").INPUTS
    for model, entry in study.models.items():
        where = f"studies.{name}.models.{model}"
        found[model] = traits = inspect(results, where, entry)
        entry.input = traits.input or entry.input or inputs[0]
        if fault := _fault(entry, traits, study.task):
            raise InputError(f"config: {where}: {fault}")
        if entry.curve is None:
            entry.curve = not (traits.slow or entry.members)
    if study.experiments:
        if "experiments" not in found[study.experiments.model].options:
            raise InputError(
                f"config: studies.{name}.experiments.model: its estimator must be models.story_linear.StoryLinear"
            )
        for classifier, tried in study.experiments.classifiers.items():
            inspect(results, f"studies.{name}.experiments.classifiers.{classifier}", tried)
    return found


def _fault(entry: Model, traits: Traits, task: str) -> str | None:
    needs = tasks.part(task, "needs")
    if entry.input not in needs.INPUTS:
        return f"it reads {entry.input}; a {task} study offers {', '.join(needs.INPUTS)}"
    if entry.input in ("members", "embeddings") and entry.input != traits.input:
        return f"{entry.estimator} cannot read {entry.input}"
    if unsuited := [key for key in OPTIONS if getattr(entry, key) and key not in traits.options]:
        return f"'{unsuited[0]}' is not a setting of {entry.estimator}"
    if entry.input == "members" and not entry.members:
        return "name at least two members"
    if entry.refit and (traits.needs_dev or entry.members):
        return "'refit' is allowed only for a model that needs no dev data, and this one does"
    if entry.curve and entry.members:
        return "an ensemble has no learning curve; remove 'curve'"
    return needs.refusal(traits) if hasattr(needs, "refusal") else None
