"""Where everything is. Names may be Snakemake wildcards, such as "{model}"."""

import os
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("en", "el")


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


@dataclass(frozen=True)
class Folder:
    root: Path

    def log(self, job: str) -> Path:
        return self.root / "logs" / f"{job}.log"

    def benchmark(self, job: str) -> Path:
        return self.root / "benchmarks" / f"{job}.tsv"


class ReportPaths(Folder):
    def __init__(self, results: str) -> None:
        super().__init__(Path(results, "report"))

    def page(self, lang: str, kind: str) -> Path:
        return self.root / f"report.{lang}.{kind}"

    def all_pages(self) -> list[Path]:
        return [self.page(lang, kind) for lang in LANGUAGES for kind in ("pdf", "html")]

    def cache(self, lang: str) -> Path:
        return self.root / ".cache" / lang

    @property
    def subject(self) -> Path:
        return self.root / ".subject"


class StudyPaths(Folder):
    def __init__(self, results: str, study: str) -> None:
        super().__init__(Path(results, study))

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
        return self.root / "vectors" / f"{model}.npz"

    def predictions(self, model: str) -> Path:
        return self.root / "predictions" / f"{model}.csv"

    def submission(self, model: str) -> Path:
        return self.root / "submissions" / f"{model}.csv"

    def model(self, model: str) -> Path:
        return self.root / "models" / f"{model}.ekthesi"

    def record(self, model: str) -> Path:
        return self.root / "models" / f"{model}.json"

    def cache(self, job: str) -> Path:
        return self.root / "cache" / job

    def experiment(self, name: str) -> Path:
        return self.root / "experiments" / f"{name}.json"

    def figures(self, lang: str) -> Path:
        return self.root / "figures" / lang
