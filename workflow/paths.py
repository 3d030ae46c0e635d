"""Where everything is. Names may be Snakemake wildcards, such as "{model}"."""

import hashlib
import json
import os
from pathlib import Path

from ekthesi import ROOT

OWN_STUDY = "custom"  # the one that `ekthesi run --data` makes


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def facts_of(prepared: Path) -> Path:
    """Beside a file of tokens or vectors: how long they took, and what else is known of them."""
    return prepared.with_suffix(".json")


def library_caches() -> dict[str, str]:
    """Variables that keep libraries' caches under the current folder, unless the user has set them."""
    names = ("NUMBA_CACHE_DIR", "MPLCONFIGDIR", "KERAS_HOME")
    return {
        name: os.environ.get(name) or str(Path(".snakemake", "cache", name.lower()).resolve())
        for name in names
    }


def template_folders(own: str | None) -> list[Path]:
    """Our templates, and then the user's, which override them."""
    return [ROOT / "templates", *([Path(own)] if own else [])]


class State:
    """What a results folder knows about itself, so that it is the same from whichever folder it is used."""

    def __init__(self, results: str) -> None:
        self.root = Path(results, ".ekthesi")
        self.lock, self.host, self.files = (self.root / name for name in ("lock", "host", "files.json"))

    def made_from(self, job: str) -> Path:
        return self.root / "made" / f"{job}.json"

    def changed(self, cause: str) -> Path:
        return self.root / "changed" / cause

    def note(self, kind: str, key: object) -> Path:
        return self.root / "notes" / f"{kind}-{digest(key)}.json"


class Folder:
    def __init__(self, results: str, name: str) -> None:
        self.results, self.root = results, Path(results, name)

    def cache(self, job: str) -> Path:
        return State(self.results).root / "cache" / self.root.name / job

    def log(self, job: str) -> Path:
        return self.root / "logs" / f"{job}.log"

    def benchmark(self, job: str) -> Path:
        return self.root / "benchmarks" / f"{job}.tsv"


class ReportPaths(Folder):
    def __init__(self, results: str) -> None:
        super().__init__(results, "report")

    def page(self, lang: str, kind: str) -> Path:
        return self.root / f"report.{lang}.{kind}"

    def thesis(self, lang: str) -> Path:
        return self.root / "thesis" / lang

    @property
    def subject(self) -> Path:
        return self.root / ".subject"


class StudyPaths(Folder):
    @property
    def dataset(self) -> Path:
        return self.root / "dataset.parquet"

    @property
    def about(self) -> Path:
        return self.root / "dataset.json"

    @property
    def features(self) -> Path:
        return self.root / "features.joblib"

    @property
    def tiny_checkpoint(self) -> Path:
        return self.root / "tiny-random"

    @property
    def metrics(self) -> Path:
        return self.root / "metrics.csv"

    @property
    def tables(self) -> Path:
        return self.root / "tables"

    @property
    def summary(self) -> Path:
        return self.root / "summary.json"

    @property
    def best(self) -> Path:
        return self.root / "best.json"

    @property
    def suspects(self) -> Path:
        return self.root / "suspects.csv"

    @property
    def review(self) -> Path:
        return self.root / "review.xlsx"

    def runs(self, model: str) -> Path:
        return self.root / "runs" / f"{model}.npz"

    def vectors(self, model: str) -> Path:
        return self.root / "vectors" / f"{model}.joblib"

    def predictions(self, model: str) -> Path:
        return self.root / "predictions" / f"{model}.csv"

    def submission(self, model: str) -> Path:
        return self.root / "submissions" / f"{model}.csv"

    def model(self, model: str) -> Path:
        return self.root / "models" / f"{model}.ekthesi"

    def record(self, model: str) -> Path:
        return self.root / "models" / f"{model}.json"

    def experiment(self, name: str) -> Path:
        return self.root / "experiments" / f"{name}.json"

    def figures(self, lang: str) -> Path:
        return self.root / "figures" / lang
