"""When, where and with what a model was trained."""

import datetime
import os
import platform
from importlib.metadata import version
from typing import Any

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.training.trained import model_code

LIBRARIES = (
    "ekthesi",
    "snakemake",
    "numpy",
    "scipy",
    "scikit-learn",
    "numba",
    "pandas",
    "tensorflow",
    "keras-hub",
)


def provenance(spec: dict[str, Any], dataset: Dataset) -> dict[str, Any]:
    return {
        "spec": spec,
        "data": {key: dataset.about[key] for key in ("task", "classes", "columns")},
        "code": model_code(spec),
        "date": datetime.date.today().isoformat(),
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPU",
        "versions": {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES},
    }
