from pathlib import Path

import pooch

from ekthesi.workflow.data.sources import DEFAULT_DATA
from ekthesi.workflow.errors import InputError

OFFICIAL = {
    "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz": (
        "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe"
    ),
    "https://nlp.stanford.edu/data/glove.6B.zip": "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb",
}


def main(folder: str | None, files: dict[str, str] = OFFICIAL) -> None:
    target = Path(folder or DEFAULT_DATA).expanduser()
    for url, checksum in files.items():
        path = target / url.rpartition("/")[2]
        if path.exists() and pooch.file_hash(str(path)) != checksum:  # pooch would overwrite it
            raise InputError(
                f"{path} is not the official file: its checksum differs. Move it away, and download again."
            )
        try:
            pooch.retrieve(url, f"sha256:{checksum}", path.name, target, progressbar=True)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Could not fetch {url}: {error}\nTry again, or save that file in {target} yourself."
            ) from None
