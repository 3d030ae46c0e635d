"""From Snakemake's merged dictionary to a checked Config that holds only what is to run."""

import copy
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from snakemake.utils import update_config

from ekthesi.workflow.config.schema import ENSEMBLE, STORY_LINEAR, Config, Study
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.paths import ROOT


def _packaged(name: str) -> dict[str, Any]:
    return yaml.load((ROOT / "config" / name).read_bytes(), yaml.CSafeLoader)


def _ordered(given: Any, like: Any) -> Any:
    """Snakemake's merge puts overridden keys first, which would reorder the report."""
    if not isinstance(given, dict) or not isinstance(like, dict):
        return given
    return {key: _ordered(given[key], like.get(key)) for key in like | given if key in given}


def load_config(given: dict[str, Any]) -> Config:
    given = _ordered(given, _packaged("config.yaml"))
    if isinstance(given.get("studies"), dict):
        given = given | {"studies": {name: _with_defaults(study) for name, study in given["studies"].items()}}
    try:
        config = Config.model_validate(given)
    except ValidationError as error:
        raise InputError("\n".join(map(_describe, error.errors()))) from None

    models = [model for study in config.studies.values() for model in study.models]
    _require("only", config.only, config.studies)
    _require("without", config.without, [*config.studies, *dict.fromkeys(models)])
    for name, study in list(config.studies.items()):
        if name in config.without or (config.only and name not in config.only):
            del config.studies[name]
        else:
            named = given["studies"][name]["models"]  # with those that null removed
            _select_models(f"studies.{name}", study, named, config.without)
    if not config.studies:
        raise InputError("config: no study is left to run; check 'studies', 'only' and 'without'")
    if "report" in config.studies:
        raise InputError("config: studies.report: that name is the report's own folder; choose another")
    if config.report.templates and not Path(config.report.templates).is_dir():
        raise InputError(f"config: report.templates: the folder {config.report.templates} does not exist")
    return config


def _with_defaults(study: Any) -> Any:
    """A study that names no models gets the default ones, adapted to unknown data."""
    if not isinstance(study, dict) or "models" in study:
        return study
    presets, defaults = _packaged("own_data.yaml"), _packaged("config.yaml")
    preset = presets["choice" if study.get("task") == "choice" else "classification"]
    merged = defaults["studies"][preset.pop("like")]
    del merged["source"]
    update_config(merged, preset)
    update_config(merged, copy.deepcopy(study))
    return merged


def _describe(error: Any) -> str:
    where = ".".join(str(part) for part in error["loc"] if isinstance(part, int) or part.isidentifier())
    message = error["msg"].removeprefix("Value error, ")
    found = "" if isinstance(error["input"], dict) else f" (found {error['input']!r})"
    return f"config: {where + ': ' if where else ''}{message}{found}"


def _require(where: str, names: Iterable[str], allowed: Collection[str]) -> None:
    for name in names:
        if name not in allowed:
            raise InputError(f"config: {where}: unknown name '{name}'; allowed: {', '.join(allowed)}")


def _select_models(where: str, study: Study, named: Collection[str], without: list[str]) -> None:
    study.models = models = {name: model for name, model in study.models.items() if name not in without}
    if not models:
        raise InputError(f"config: {where}: no model is left; leave the whole study out instead")
    _require(f"{where}.comparisons", [name for pair in study.comparisons for name in pair], named)
    for first, second in study.comparisons:
        if first == second:
            raise InputError(f"config: {where}.comparisons: '{first}' is paired with itself")
    study.comparisons = [pair for pair in study.comparisons if set(pair) <= set(models)]
    single = [name for name, model in models.items() if model.estimator != ENSEMBLE]
    for name in set(models) - set(single):
        if gone := [member for member in models[name].members if member in without]:
            raise InputError(
                f"config: {where}.models.{name} needs {gone[0]}. Leave it out too: without={','.join([*without, name])}"
            )
        _require(f"{where}.models.{name}.members", models[name].members, single)
        if len(set(models[name].members)) < 2:
            raise InputError(
                f"config: {where}.models.{name}.members: name at least two of {', '.join(single)}"
            )
    if study.experiments:
        _require(f"{where}.experiments.model", [study.experiments.model], named)
        if study.experiments.model not in models:
            study.experiments = None
        elif models[study.experiments.model].estimator != STORY_LINEAR:
            raise InputError(f"config: {where}.experiments.model: its estimator must be {STORY_LINEAR}")
