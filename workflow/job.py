"""Runs one job: python -m ekthesi.workflow.job ORDERS THREADS LOG, with the planner's orders as JSON."""

import faulthandler
import gc
import importlib
import json
import os
import sys
import threading
import time
import traceback
from pathlib import Path

from ekthesi.models.errors import VocabularyError
from ekthesi.report.errors import TextError
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import write_json

THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "TF_NUM_INTRAOP_THREADS",
    "TF_NUM_INTEROP_THREADS",
)


def _end_with_parent(parent: int) -> None:
    """A job that outlived a killed run would write the same files as the next run's."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def run(orders: str, threads: str, log: str) -> int:
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, threads))
    gc.set_threshold(100_000)  # the default would scan the libraries again and again while they load
    job = json.loads(orders)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    # Everything goes to the log: C libraries' chatter, and progress bars, which the live view reads there.
    with Path(log).open("w", encoding="utf-8", buffering=1) as logged:
        os.dup2(logged.fileno(), 1)
        os.dup2(logged.fileno(), 2)
        faulthandler.enable(2)
        try:
            record = job["record"] and Path(job["record"])
            if record:
                record.unlink(missing_ok=True)
            importlib.import_module(f"ekthesi.workflow.scripts.{job['script']}").main(**job["arguments"])
            if record:
                write_json(record, job["made_from"])
        except (InputError, TextError) as error:
            print("\n" + " ".join(str(error).split()), file=logged)  # the last line is shown as the cause
            return 1
        except VocabularyError as error:
            print(
                f"{error}. Check the text column, and the settings under 'features' or 'ngrams'.", file=logged
            )
            return 1
        except Exception:
            traceback.print_exc(file=logged)
            return 1
    return 0


if __name__ == "__main__":
    status = run(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # every output is closed, and unloading TensorFlow or pandas takes longer than some jobs
