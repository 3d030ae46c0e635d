"""Clears the lock that a killed run left, but only when that run is certainly gone."""

import shutil
import socket
from pathlib import Path

from filelock import FileLock, Timeout

from ekthesi.workflow.errors import InputError

STATE = Path(".snakemake")


def claim_folder() -> FileLock:
    """The operating system releases this lock when its process ends, however it ends. Keep the result."""
    STATE.mkdir(exist_ok=True)
    lock, owner, host = (
        FileLock(STATE / "ekthesi.lock", timeout=1),
        STATE / "ekthesi.host",
        socket.gethostname(),
    )
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            "Another run is using this folder. Wait for it to end, or stop it, and run again."
        ) from None
    if any((STATE / "locks").glob("*")):
        # File locks are not always shared between machines, so another machine's run may be alive.
        if not owner.exists() or owner.read_text() != host:
            where = f"on {owner.read_text()}" if owner.exists() else "that is not known here"
            raise InputError(
                f"This folder is locked by a run {where}. "
                "If that run has ended, repeat your command once with --unlock, and then run it again."
            )
        shutil.rmtree(STATE / "locks")
    owner.write_text(host)
    return lock
