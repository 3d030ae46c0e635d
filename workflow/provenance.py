"""When, where and with what a model was trained."""

import datetime
import os
import platform
from importlib.metadata import version
from typing import Any

from workflow.trained import model_code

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


def provenance(spec: dict[str, Any]) -> dict[str, Any]:
    return {
        "spec": spec,
        "code": model_code(spec),
        "date": datetime.date.today().isoformat(),
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPU",
        "versions": {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES},
    }
