import os
import shutil

import pytest
from filelock import FileLock
from runs import snakemake

from ekthesi import ROOT

# The tests run side by side, and on data so small that threads only get in each other's way.
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS"):
    os.environ.setdefault(name, "1")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of the source after one real run of the quick config, which the test processes make only once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = shared / "checkout"
    with FileLock(shared / "checkout.lock"):
        if not folder.exists():
            for name in ("ekthesi", "models", "report", "workflow", "templates", "config", "profiles"):
                shutil.copytree(ROOT / name, folder / name)
            shutil.copy(ROOT / "Snakefile", folder)
            (shared / "output.txt").write_text(snakemake(folder), "utf-8")
            shutil.copytree(folder / "results", shared / "quick")
    return folder


@pytest.fixture(scope="session")
def quick(checkout):
    """That run's results, as no test has touched them."""
    return checkout.parent / "quick"
