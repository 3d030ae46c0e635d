"""From the merged dictionary to a checked Config that holds only what is to run."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ekthesi.workflow.config.layers import merged, packaged
from ekthesi.workflow.config.schema import Config, Section, Study
from ekthesi.workflow.errors import InputError

Checked = TypeVar("Checked", bound=Section)


def checked(section: type[Checked], given: Any, *where: str) -> Checked:
    try:
        return section.model_validate(given)
    except ValidationError as error:
        raise InputError("\n".join(_describe(where, found) for found in error.errors())) from None


def load_config(given: dict[str, Any]) -> Config:
    studies = given.get("studies")
    if isinstance(studies, dict):
        given = given | {"studies": {name: _with_defaults(study) for name, study in studies.items()}}
    config = checked(Config, given)
    models = list(dict.fromkeys(model for study in config.studies.values() for model in study.models))
    _require("only", config.only, config.studies)
    _require("without", config.without, [*config.studies, *models])
    _require("include", config.include, models)
    for name, study in list(config.studies.items()):
        if name in config.without or (config.only and name not in config.only):
            del config.studies[name]
            continue
        named, own = given["studies"][name]["models"], own_settings(studies, name)
        _check_names(f"studies.{name}", study, named)  # with those that null removed
        leave_out(name, study, [*config.without, *(model for model in named if not named[model])], own)
    if not config.studies:
        raise InputError("config: no study is left to run; check 'studies', 'only' and 'without'")
    if "report" in config.studies:
        raise InputError("config: studies.report: that name is the report's own folder; choose another")
    for key in ("templates", "notes"):
        if (folder := getattr(config.report, key)) and not Path(folder).is_dir():
            raise InputError(f"config: report.{key}: the folder {folder} does not exist")
    return config


def own_settings(studies: Any, name: str) -> dict[str, dict[str, Any]]:
    """What a study's models were given apart from the defaults for a user's data."""
    return {model: entry or {} for model, entry in (studies[name].get("models") or {}).items()}


def _with_defaults(study: Any) -> Any:
    """A study that names no models, or asks for the default ones, gets them, adapted to unknown data."""
    if not isinstance(study, dict) or not study.get("default_models", "models" not in study):
        return study
    presets = packaged("own_data")
    preset = presets.get(str(study.get("task")), presets["classification"])
    defaults = merged(packaged("config")["studies"][preset.pop("like")], preset)
    for name, entry in study["models"].items() if isinstance(study.get("models"), dict) else ():
        ours = defaults["models"].get(name)
        if (
            ours
            and isinstance(entry, dict)
            and entry.get("estimator", ours["estimator"]) != ours["estimator"]
        ):
            defaults["models"][name] = {}  # another model that happens to have the name
    return merged({key: value for key, value in defaults.items() if key != "source"}, study)


def _describe(where: Iterable[str], error: Any) -> str:
    parts = (part for part in (*where, *error["loc"]) if isinstance(part, int) or part.isidentifier())
    place, message = ".".join(map(str, parts)), error["msg"].removeprefix("Value error, ")
    found = "" if isinstance(error["input"], dict) else f" (found {error['input']!r})"
    return f"config: {place + ': ' if place else ''}{message}{found}"


def _require(where: str, names: Iterable[str], allowed: Collection[str]) -> None:
    for name in names:
        if name not in allowed:
            raise InputError(f"config: {where}: unknown name '{name}'; allowed: {', '.join(allowed)}")


def _check_names(where: str, study: Study, named: Collection[str]) -> None:
    _require(f"{where}.comparisons", [name for pair in study.comparisons for name in pair], named)
    for first, second in study.comparisons:
        if first == second:
            raise InputError(f"config: {where}.comparisons: '{first}' is paired with itself")
    single = [name for name in named if name not in study.models or not study.models[name].members]
    for name, model in study.models.items():
        _require(f"{where}.models.{name}.members", model.members, single)
        if len(set(model.members)) == 1:
            raise InputError(
                f"config: {where}.models.{name}.members: name at least two of {', '.join(single)}"
            )
    if study.experiments:
        _require(f"{where}.experiments.model", [study.experiments.model], named)


def leave_out(name: str, study: Study, without: list[str], own: dict[str, dict[str, Any]]) -> None:
    """A default ensemble makes do with the members that are left. One whose members were named does not."""
    study.models = models = {model: entry for model, entry in study.models.items() if model not in without}
    for model, entry in list(models.items()):
        gone = [member for member in entry.members if member in without]
        if gone and "members" in own.get(model, {}):
            raise InputError(
                f"config: studies.{name}.models.{model} needs {gone[0]}. "
                f"Leave it out too: without={','.join([*gone, model])}"
            )
        entry.members = [member for member in entry.members if member not in gone]
        if gone and len(entry.members) < 2:
            del models[model]
    if not models:
        raise InputError(f"config: studies.{name}: no model is left; leave the whole study out instead")
    study.comparisons = [pair for pair in study.comparisons if set(pair) <= set(models)]
    if study.experiments and study.experiments.model not in models:
        study.experiments = None
