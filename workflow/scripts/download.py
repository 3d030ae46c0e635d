from pathlib import Path

import pooch

from ekthesi.workflow.data.sources import DEFAULT_DATA
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import atomic

# Each file's official copies, with their checksums.
OFFICIAL = [
    {
        "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz": (
            "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe"
        )
    },
    {
        "https://nlp.stanford.edu/data/glove.6B.zip": (
            "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb"
        ),
        "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.6B.zip": (
            "6471382cdd837544bf3ac72497a38715e845897d265b2b424b4761832009c837"
        ),
    },
]


def main(folder: str | None, files: list[dict[str, str]] = OFFICIAL) -> None:
    for copies in files:
        path = Path(folder or DEFAULT_DATA).expanduser() / next(iter(copies)).rpartition("/")[2]
        if not path.exists():
            _fetch(path, copies)
        elif pooch.file_hash(str(path)) not in copies.values():
            raise InputError(
                f"{path} is not the official file: its checksum differs. Move it away, and download again."
            )


def _fetch(path: Path, copies: dict[str, str]) -> None:
    """An address may lead on to the other copy, so either checksum will do."""
    failures = []
    for url in copies:
        try:
            with atomic(path) as scratch:
                pooch.HTTPDownloader(progressbar=True)(url, scratch, None)
                if pooch.file_hash(str(scratch)) not in copies.values():
                    raise OSError("its checksum does not match the official one")
            return
        except OSError as error:
            failures.append(f"Could not fetch {url}: {error}\n")
    raise InputError(f"{''.join(failures)}Try again, or save that file in {path.parent} yourself.")
