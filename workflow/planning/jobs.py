"""What each job is told. A job gets only its own slice of the config, so reruns are exact."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ekthesi.workflow import tasks
from ekthesi.workflow.data.sources import FILE_KEYS, glove_file, signature
from ekthesi.workflow.paths import State, digest
from ekthesi.workflow.planning.code import code_files, fingerprint
from ekthesi.workflow.planning.freshness import Job
from ekthesi.workflow.planning.kinds import library_versions
from ekthesi.workflow.planning.plan import Plan, absolute
from ekthesi.workflow.training.inputs import INPUTS, SHARED_FORMS, WITH_GLOVE
from ekthesi.workflow.training.spec import Spec

NEURAL_ENVIRONMENT = {
    # glibc would hand each large tensor back to the kernel, and faulting it in again costs a third of a step.
    "MALLOC_MMAP_THRESHOLD_": "4000000000",
    "MALLOC_TRIM_THRESHOLD_": "4000000000",
    "TF_ENABLE_ONEDNN_OPTS": "1",
    "TF_CPP_MIN_LOG_LEVEL": "2",
    "KERAS_BACKEND": "tensorflow",
}


class Jobs:
    """One method for each script, which takes its rule's wildcards."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.config = plan, plan.config
        self.signature = cache(signature)

    def _job(
        self,
        script: str,
        where: dict[str, str],
        arguments: dict[str, Any],
        modules: Iterable[str] = (),
        data: Iterable[str | None] = (),
        templates: Iterable[Path] = (),
        settings: Any = None,
    ) -> Job:
        """Stale with other `arguments` (or `settings`, if they stand for them), code, `data` files or `templates`."""
        made_from = {
            "settings": digest(repr(settings or arguments)),
            "code": digest(
                [
                    fingerprint(code_files([f"ekthesi.workflow.scripts.{script}", *modules])),
                    library_versions(),
                ]
            ),
            "data": self.signature(*data),
            "templates": fingerprint(templates),
        }
        record = State(self.plan.results).made_from(".".join([script, *where.values()]))
        return Job(script, {"results": self.plan.results} | where | arguments, made_from, record)

    def _task(self, study: str, *parts: str) -> list[str]:
        return [tasks.module(self.config.studies[study].task, part) for part in parts]

    def download(self) -> Job:
        return Job("download", {"folder": self.config.data}, {}, None)

    def dataset(self, study: str) -> Job:
        source, task = self.plan.source(study), self.config.studies[study].task
        arguments = {"task": task, "source": source, "seed": self.config.seed}
        files = {key: source[key] for key in FILE_KEYS if source[key]}
        settings = arguments | {
            "source": source | {key: Path(str(absolute(file))).name for key, file in files.items()}
        }
        return self._job(
            "dataset", {"study": study}, arguments, self._task(study, "reading"), files.values(), (), settings
        )

    def _glove(self, wanted: bool) -> str | None:
        file = glove_file(self.config.data) if wanted else None
        return file and str(Path(str(absolute(Path(file).parent)), Path(file).name))

    def features(self, study: str) -> Job:
        form = self.plan.needs(study).SHARED
        glove = self._glove(form in WITH_GLOVE)
        return self._job(
            "features", {"study": study}, {"form": form, "glove": glove}, [SHARED_FORMS[form]], [glove]
        )

    def tiny_checkpoint(self, study: str) -> Job:
        return self._job("tiny_checkpoint", {"study": study}, {"seed": self.config.seed})

    def params(self, study: str, model: str) -> tuple[dict[str, Any], str | None]:
        """A model's parameters, and its checkpoint if that is a folder of the user's."""
        params = self.plan.model(study, model).params
        if self.plan.is_tiny(study, model):
            return params | {"checkpoint": absolute(self.plan.paths(study).tiny_checkpoint)}, None
        named = params.get("checkpoint") if self.plan.traits[study][model].pretrained else None
        folder = absolute(named) if named and Path(named).expanduser().is_dir() else None
        return params | ({"checkpoint": folder} if folder else {}), folder

    def embed(self, study: str, model: str) -> Job:
        estimator, (params, folder) = self.plan.model(study, model).estimator, self.params(study, model)
        arguments = {"estimator": estimator, "params": params}
        return self._job("embed", {"study": study, "model": model}, arguments, [estimator], [folder])

    def spec(self, study: str, model: str) -> Spec:
        settings, entry, traits = (
            self.config.studies[study],
            self.plan.model(study, model),
            self.plan.traits[study][model],
        )
        reads = INPUTS[str(entry.input)]
        folds = settings.folds
        if folds == "auto" and not (
            self.plan.source(study)["kind"] == "table" and self.plan.needs(study).FOLDS
        ):
            folds = False
        return {
            "estimator": entry.estimator,
            "params": self.params(study, model)[0],
            "input": str(entry.input),
            "features": getattr(entry, reads.settings).model_dump() if reads.settings else {},
            "grid": entry.grid,
            "search": entry.search.model_dump() if entry.search else None,
            "refit": entry.refit,
            "members": entry.members,
            "glove": self._glove(entry.vectors or reads.form in WITH_GLOVE),
            "metric": settings.metric,
            "folds": (not traits.slow and folds) if entry.folds is None else entry.folds,
            "repeats": (entry.repeats or (1 if traits.slow else settings.repeats)) if traits.random else 1,
            "curve_points": settings.curve_points if entry.curve else 0,
            "seed": self.config.seed,
        }

    def _fitting(self, script: str, study: str, model: str, **arguments: Any) -> Job:
        spec = self.spec(study, model)
        modules = [
            spec["estimator"],
            *filter(None, [INPUTS[spec["input"]].featuriser]),
            *self._task(study, "deciding"),
        ]
        settings = {"spec": spec} | arguments
        arguments = settings | {"code": fingerprint(code_files([spec["estimator"]]))}
        data = [spec["glove"], self.params(study, model)[1]]
        return self._job(script, {"study": study, "model": model}, arguments, modules, data, (), settings)

    def train(self, study: str, model: str) -> Job:
        return self._fitting("train", study, model)

    def encoder_search(self, study: str, model: str) -> Job:
        return self._fitting("encoder_search", study, model, variants=self.plan.model(study, model).variants)

    def predictions(self, study: str, model: str) -> Job:
        return self._job("predictions", {"study": study, "model": model}, {}, self._task(study, "deciding"))

    def submission(self, study: str, model: str) -> Job:
        header = self.config.studies[study].submission.model_dump()
        return self._job("submission", {"study": study, "model": model}, {"header": header})

    def describe(self, study: str) -> Job:
        features = self.config.studies[study].features.model_dump()
        return self._job(
            "describe", {"study": study}, {"features": features}, self._task(study, "tables", "deciding")
        )

    def story_experiments(self, study: str) -> Job:
        entry = self.config.studies[study].experiments
        assert entry
        modules = [classifier.estimator for classifier in entry.classifiers.values()]
        return self._job(
            "story_experiments", {"study": study}, entry.model_dump() | {"seed": self.config.seed}, modules
        )

    def evaluate(self, study: str) -> Job:
        entry, quote = self.config.studies[study], self.config.report.quote
        arguments = entry.model_dump(include={"comparisons", "published", "target_accuracy"}) | {
            "models": list(entry.models),
            "experiments": self.plan.experiments(study),
            "quote": self.plan.is_public(study) if quote is None else quote,
        }
        return self._job("evaluate", {"study": study}, arguments, self._task(study, "tables", "deciding"))

    def _naming(self, study: str, *keys: str) -> dict[str, Any]:
        entry = self.config.studies[study]
        texts = {
            f"model_{key}s": {
                name: text for name, model in entry.models.items() if (text := getattr(model, key))
            }
            for key in keys
        }
        return {"class_names": entry.class_names} | texts

    def _templates(self, *patterns: str) -> list[Path]:
        return [
            path for folder in self.plan.templates for pattern in patterns for path in folder.glob(pattern)
        ]

    def figures(self, study: str, lang: str) -> Job:
        arguments = {
            "naming": self._naming(study, "title"),
            "templates": absolute(self.config.report.templates),
        }
        templates = self._templates(*{f"{lang}/labels.yaml", "en/labels.yaml"}, "*.mplstyle")
        return self._job("figures", {"study": study, "lang": lang}, arguments, templates=templates)

    def _measured(self, study: str) -> list[str]:
        models = self.config.studies[study].models
        return [
            "dataset",
            "features",
            *(f"embed.{model}" for model in models if self.plan.form(study, model) == "vectors"),
            *(f"train.{model}" for model in models),
            *(f"experiment.{name}" for name in self.plan.experiments(study)),
            "evaluate",
        ]

    def _shown_config(self) -> dict[str, Any]:
        """A report gets handed on, and its author's folders are nobody's business."""
        keys = {
            "task",
            "source",
            "metric",
            "repeats",
            "folds",
            "target_accuracy",
            "curve_points",
            "models",
            "experiments",
        }
        shown = self.config.model_dump(exclude_defaults=True, include={"studies": {"__all__": keys}})
        for name, study in shown["studies"].items():
            study["source"] |= {
                key: Path(study["source"][key]).name for key in FILE_KEYS if key in study["source"]
            }
            for model, entry in study["models"].items():
                if folder := self.params(name, model)[1]:
                    entry["params"]["checkpoint"] = Path(folder).name
        return shown | {"seed": self.config.seed}

    def html(self, lang: str, script: str = "html") -> Job:
        report = self.config.report
        folders = {key: absolute(getattr(report, key)) for key in ("templates", "notes")}
        arguments = {
            "report": report.model_dump() | folders | {"languages": self.plan.languages},
            "naming": {
                name: self._naming(name, "title", "description")
                | {
                    "title": study.title,
                    "left_out": [
                        {k: v for k, v in left.items() if k != "cause"} for left in self.plan.left_out[name]
                    ],
                }
                for name, study in self.config.studies.items()
            },
            "jobs": {name: self._measured(name) for name in self.config.studies},
            "config": self._shown_config(),
        }
        templates = self._templates("**/*.j2", "**/*.css", "**/*.js", f"{lang}/*.yaml")
        return self._job(script, {"lang": lang}, arguments, data=[folders["notes"]], templates=templates)

    def thesis(self, lang: str) -> Job:
        return self.html(lang, "thesis")

    def pdf(self, lang: str) -> Job:
        return self._job("pdf", {"lang": lang}, {})
