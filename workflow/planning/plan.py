"""The run as a whole: its studies, their sources and their models, and the report's languages."""

from functools import cache
from pathlib import Path
from typing import Any

from ekthesi.report.language import available
from ekthesi.workflow import tasks
from ekthesi.workflow.config.loading import checked, leave_out, load_config, own_settings
from ekthesi.workflow.config.schema import Model, Source
from ekthesi.workflow.data.sources import FILE_KEYS, locate
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.paths import OWN_STUDY, ReportPaths, StudyPaths, template_folders
from ekthesi.workflow.planning import own_data
from ekthesi.workflow.planning.kinds import complete
from ekthesi.workflow.training.inputs import INPUTS

TINY = "tiny-random"


def absolute(path: str | Path | None) -> str | None:
    return str(Path(path).expanduser().resolve()) if path else None


class Plan:
    def __init__(self, given: dict[str, Any], fetch: bool = False) -> None:
        """`given` is the merged config. With `fetch`, a default encoder is downloaded, or left out if it cannot be."""
        self.subject: list[str] = []
        self._surveys: dict[str, Any] = {}
        self.config = config = load_config(self._with_task(given) if given.get("table") else given)
        self.results, self.report = config.results, ReportPaths(config.results)
        self.source = cache(lambda study: locate(config.studies[study].source.model_dump(), config.data))
        self.traits = {name: complete(self.results, name, study) for name, study in config.studies.items()}
        self.left_out = {
            name: self._leave_out(name, own_settings(given["studies"], name), fetch)
            for name in config.studies
        }
        self.templates = template_folders(absolute(config.report.templates))
        offered = available(self.templates)
        if unknown := [code for code in config.report.languages if code not in offered]:
            raise InputError(
                f"config: report.languages: no templates for '{unknown[0]}'; there are {', '.join(offered)}"
            )
        self.languages = config.report.languages or sorted(offered, key=lambda code: code != "en")

    def _with_task(self, given: dict[str, Any]) -> dict[str, Any]:
        """The table of `--data` says which task it is, and so which models are the defaults."""
        study = given["studies"][OWN_STUDY]
        source = locate(checked(Source, study["source"], "source").model_dump(), None)
        table = own_data.survey(str(given.get("results", "results")), study.get("task"), source)
        self._surveys[OWN_STUDY] = table
        self.subject = "\n".join(
            [given["table"], table["sheet"] or "", ", ".join(table["label"])]
        ).splitlines()
        study = {"default_models": True} | study | {"task": table["task"]}
        return given | {"studies": given["studies"] | {OWN_STUDY: study}}

    def _leave_out(self, name: str, own: dict[str, dict[str, Any]], fetch: bool) -> list[own_data.LeftOut]:
        """Only an encoder that nobody asked for: not one with settings of the user's, or in their ensemble."""
        study, found = self.config.studies[name], []
        asked = {*own, *self.config.include}.union(*(entry.get("members", []) for entry in own.values()))
        for model, entry in study.models.items():
            if self.traits[name][model].pretrained and model not in asked:
                table = self._surveys.get(name) or own_data.survey(
                    self.results, study.task, self.source(name)
                )
                if reason := own_data.reason_to_leave_out(self.results, model, entry, table, fetch):
                    found.append(reason)
        leave_out(name, study, [left["model"] for left in found], own)
        return found

    def paths(self, study: str) -> StudyPaths:
        return StudyPaths(self.results, study)

    def model(self, study: str, model: str) -> Model:
        return self.config.studies[study].models[model]

    def needs(self, study: str) -> Any:
        return tasks.part(self.config.studies[study].task, "needs")

    def form(self, study: str, model: str) -> str:
        return INPUTS[str(self.model(study, model).input)].form

    def is_tiny(self, study: str, model: str) -> bool:
        return (
            self.traits[study][model].pretrained and self.model(study, model).params.get("checkpoint") == TINY
        )

    def is_public(self, study: str) -> bool:
        return not self.config.studies[study].source.file

    def pages(self) -> list[Path]:
        return [self.report.page(lang, kind) for lang in self.languages for kind in ("pdf", "html")]

    def experiments(self, study: str) -> list[str]:
        entry = self.config.studies[study]
        searches = [f"search_{name}" for name, model in entry.models.items() if model.variants]
        return ["data", *(["features"] if entry.experiments else []), *searches]

    def data_mb(self, study: str) -> int:
        """The size of a study's text, from which its jobs' memory is estimated."""
        files = [Path(path) for key in FILE_KEYS if (path := self.source(study)[key])]
        packed = (".gz", ".parquet", ".xlsx", ".ods")
        sizes = (
            100e6 if path.is_dir() else path.stat().st_size * (3 if path.suffix in packed else 1)
            for path in files
        )
        return round(sum(sizes) / 1e6)
