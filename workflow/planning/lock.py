"""One run at a time in a results folder."""

import socket

from filelock import FileLock, Timeout

from ekthesi.workflow.errors import InputError
from ekthesi.workflow.paths import State


class Lock:
    """The operating system releases it when its process ends, however it ends."""

    def __init__(self, results: str, force: bool = False) -> None:
        state, host = State(results), socket.gethostname()
        self.lock, self.owner = FileLock(state.lock, timeout=1), state.host
        try:
            self.lock.acquire()
        except Timeout:
            raise InputError(
                f"Another run is using {results}. Wait for it to end, or stop it, and run again."
            ) from None
        except OSError as error:
            raise InputError(f"Cannot write in {results}: {error.strerror}. Choose another folder.") from None
        # File locks are not always shared between machines, so another machine's run may be alive.
        if self.owner.exists() and (other := self.owner.read_text()) != host and not force:
            self.lock.release()
            raise InputError(
                f"{results} is locked by a run on {other}. "
                "If that run has ended, repeat your command once with --unlock, and then run it again."
            )
        self.owner.write_text(host)

    def release(self) -> None:
        self.owner.unlink(missing_ok=True)
        self.lock.release()
