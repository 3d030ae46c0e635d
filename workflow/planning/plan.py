"""What each job reads and is told. A job gets only its own slice of the config, so reruns are exact."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ekthesi.workflow.config.schema import BIGRU, ENCODER, Config, Model
from ekthesi.workflow.data.sources import FILE_KEYS, glove_file, locate, signature
from ekthesi.workflow.paths import ReportPaths, StudyPaths, template_folders
from ekthesi.workflow.planning.code import code_files, fingerprint, model_modules, module_of

TINY = "tiny-random"
FEATURISERS = {
    "words": "models.text.bag_of_words.BagOfWords",
    "sequences": "models.text.bag_of_words.WordSequences",
    "ngrams": "models.text.ngrams.NgramCounts",
}
# glibc would hand each large tensor back to the kernel, and faulting it in again costs a third of a step.
KEEP_MEMORY = "MALLOC_MMAP_THRESHOLD_=4000000000 MALLOC_TRIM_THRESHOLD_=4000000000"
NEURAL_ENVIRONMENT = f"{KEEP_MEMORY} TF_ENABLE_ONEDNN_OPTS=1 TF_CPP_MIN_LOG_LEVEL=2 KERAS_BACKEND=tensorflow"


@cache
def _pickle_versions() -> list[str]:
    """Saved models and features are pickles, which another version of these may misread."""
    return [version(name) for name in ("scikit-learn", "pandas")]


@dataclass(frozen=True)
class Job:
    inputs: list[str]
    script: str
    arguments: str  # JSON


def _job(
    script: str,
    data: Iterable[Path],
    modules: Iterable[str] = (),
    files: Iterable[Path] = (),
    stamp: object = None,
    **arguments: Any,
) -> Job:
    """`data` comes from other jobs. `modules`, `files` and `stamp` are what else makes the outputs stale."""
    sources = [*code_files([f"ekthesi.workflow.scripts.{script}", *modules]), *files]
    state = [fingerprint(sources), stamp, _pickle_versions()]
    return Job(
        [*map(str, data), *map(str, sources)], script, json.dumps({"arguments": arguments, "state": state})
    )


class Plan:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.report = ReportPaths(config.results)
        self.source = cache(self._source)

    def paths(self, study: str) -> StudyPaths:
        return StudyPaths(self.config.results, study)

    def model(self, study: str, model: str) -> Model:
        return self.config.studies[study].models[model]

    def is_neural(self, study: str, model: str) -> bool:
        return self.model(study, model).estimator in (BIGRU, ENCODER)

    def targets(self) -> list[str]:
        submissions = [
            self.paths(name).submission(model)
            for name, study in self.config.studies.items()
            for model in study.models
            if study.task == "choice"
        ]
        return [str(path) for path in (*self.report.all_pages(), *submissions)]

    def _source(self, study: str) -> dict[str, Any]:
        return locate(self.config.studies[study].source.model_dump(), self.config.data)

    def _where(self, study: str) -> dict[str, Any]:
        return {"results": self.config.results, "study": study}

    def _dataset(self, study: str) -> list[Path]:
        return [self.paths(study).dataset, self.paths(study).about]

    def dataset(self, study: str) -> Job:
        source, task = self.source(study), self.config.studies[study].task
        stamp = signature(*(source[key] for key in FILE_KEYS))
        seed = self.config.seed if source["kind"] == "table" and task == "classification" else 0
        return _job("dataset", [], stamp=stamp, **self._where(study), task=task, source=source, seed=seed)

    def features(self, study: str) -> Job:
        if self.config.studies[study].task == "classification":
            return _job("tokens", self._dataset(study), **self._where(study))
        glove = glove_file(self.config.data)
        return _job(
            "stories", self._dataset(study), stamp=signature(glove), **self._where(study), glove=glove
        )

    def tiny_checkpoint(self, study: str) -> Job:
        return _job("tiny_checkpoint", self._dataset(study), **self._where(study), seed=self.config.seed)

    def spec(self, study: str, model: str) -> dict[str, Any]:
        """All that decides how a model trains."""
        entry = self.model(study, model)
        spec = entry.model_dump(include={"estimator", "params", "input", "search", "refit", "members"})
        if entry.params.get("checkpoint") == TINY:
            spec["params"]["checkpoint"] = str(self.paths(study).tiny_checkpoint)
        if entry.input in FEATURISERS:
            settings = entry.ngrams if entry.input == "ngrams" else entry.features
            spec["featuriser"] = {"estimator": FEATURISERS[entry.input], "params": settings.model_dump()}
        glove = glove_file(self.config.data) if entry.vectors or entry.input == "stories" else None
        points = self.config.studies[study].curve_points if entry.curve else 0
        return spec | {"glove": glove, "curve_points": points, "seed": self.config.seed}

    def _model_job(self, script: str, study: str, model: str, **arguments: Any) -> Job:
        paths, spec = self.paths(study), self.spec(study, model)
        data = self._dataset(study)
        checkpoint = spec["params"].get("checkpoint") if spec["estimator"] == ENCODER else None
        if checkpoint == str(paths.tiny_checkpoint):
            data, checkpoint = [*data, paths.tiny_checkpoint], None
        if spec["members"]:
            data += [
                file for name in spec["members"] for file in (paths.predictions(name), paths.record(name))
            ]
        elif spec["input"] != "sentences":
            data.append(paths.features)
        modules = model_modules(spec)
        stamp = signature(spec["glove"], checkpoint if checkpoint and Path(checkpoint).is_dir() else None)
        return _job(
            script, data, modules, stamp=stamp, **self._where(study), model=model, spec=spec, **arguments
        )

    def train(self, study: str, model: str) -> Job:
        return self._model_job("ensemble" if self.model(study, model).members else "train", study, model)

    def submission(self, study: str, model: str) -> Job:
        header = self.config.studies[study].submission.model_dump()
        return _job(
            "submission",
            [self.paths(study).predictions(model)],
            **self._where(study),
            model=model,
            header=header,
        )

    def experiments(self, study: str) -> list[str]:
        entry = self.config.studies[study]
        encoders = [name for name, model in entry.models.items() if model.estimator == ENCODER]
        names = [
            "data",
            *(["features"] if entry.experiments else []),
            *(f"input_{name}" for name in encoders[:1]),
        ]
        return names + [f"search_{name}" for name in encoders if entry.models[name].variants]

    def experiment(self, study: str, name: str) -> Job:
        paths, entry = self.paths(study), self.config.studies[study]
        kind, _, model = name.partition("_")
        data = [*self._dataset(study), paths.features]
        if kind == "data":
            features = entry.features.model_dump() if entry.task == "classification" else None
            return _job("describe", data, **self._where(study), features=features)
        if kind == "input":
            return self._model_job("encoder_input", study, model)
        if kind == "search":
            return self._model_job("encoder_search", study, model, variants=entry.models[model].variants)
        assert entry.experiments
        return _job(
            "story_experiments",
            [*data, paths.model(entry.experiments.model)],
            [module_of(classifier.estimator) for classifier in entry.experiments.classifiers.values()],
            **self._where(study),
            **entry.experiments.model_dump(),
            seed=self.config.seed,
        )

    def evaluate(self, study: str) -> Job:
        paths, entry = self.paths(study), self.config.studies[study]
        data = [file for model in entry.models for file in (paths.predictions(model), paths.record(model))]
        return _job(
            "evaluate",
            [*self._dataset(study), paths.features, *data, *map(paths.experiment, self.experiments(study))],
            **self._where(study),
            models=list(entry.models),
            experiments=self.experiments(study),
            **entry.model_dump(include={"comparisons", "published"}),
        )

    def _naming(self, study: str) -> dict[str, Any]:
        entry = self.config.studies[study]
        titles = {name: model.title.model_dump() for name, model in entry.models.items() if model.title}
        return entry.model_dump(include={"class_names"}) | {"model_titles": titles}

    def _templates(self, *patterns: str) -> list[Path]:
        folders = template_folders(self.config.report.templates)
        return sorted({path for folder in folders for pattern in patterns for path in folder.glob(pattern)})

    def figures(self, study: str, lang: str) -> Job:
        return _job(
            "figures",
            [self.paths(study).summary],
            files=self._templates(f"{lang}/labels.yaml", "*.mplstyle"),
            **self._where(study),
            lang=lang,
            naming=self._naming(study),
            templates=self.config.report.templates,
        )

    def measured_jobs(self, study: str) -> list[str]:
        trained = [f"train.{model}" for model in self.config.studies[study].models]
        return [
            "dataset",
            "features",
            *trained,
            *(f"experiment.{name}" for name in self.experiments(study)),
            "evaluate",
        ]

    def html(self, lang: str) -> Job:
        studies = self.config.studies
        shown = self.config.model_dump(
            exclude_defaults=True,
            include={
                "seed": True,
                "studies": {"__all__": {"task", "source", "curve_points", "models", "experiments"}},
            },
        )
        for source in (study["source"] for study in shown["studies"].values()):
            # A report gets handed in, and its author's folders are nobody's business.
            source |= {key: Path(source[key]).name for key in FILE_KEYS if key in source}
        return _job(
            "html",
            [file for name in studies for file in (self.paths(name).summary, self.paths(name).figures(lang))],
            files=self._templates("**/*.j2", "**/*.css", "*/prose.yaml", f"{lang}/labels.yaml"),
            results=self.config.results,
            lang=lang,
            report=self.config.report.model_dump(),
            naming={
                name: self._naming(name) | study.model_dump(include={"title"})
                for name, study in studies.items()
            },
            jobs={name: self.measured_jobs(name) for name in studies},
            config=shown | {"seed": self.config.seed},
        )

    def pdf(self, lang: str) -> Job:
        return _job("pdf", [self.report.page(lang, "html")], results=self.config.results, lang=lang)

    def download(self) -> Job:
        return _job("download", [], folder=self.config.data)

    def data_mb(self, study: str) -> int:
        """The size of a study's text, from which its jobs' memory is estimated."""
        files = [Path(path) for key in FILE_KEYS if (path := self.source(study)[key])]
        packed = (".gz", ".parquet", ".xlsx", ".ods")
        sizes = (
            100e6 if path.is_dir() else path.stat().st_size * (3 if path.suffix in packed else 1)
            for path in files
        )
        return round(sum(sizes) / 1e6)
