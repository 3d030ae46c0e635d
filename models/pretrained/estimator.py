"""What the estimators that start from a checkpoint share."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field
from sklearn.base import BaseEstimator

from ekthesi.models.pretrained.checkpoint import FAMILIES, Checkpoint, fetch, read
from ekthesi.models.settings import check_settings

Length = Annotated[int, Field(ge=8)]


class Pretrained(BaseEstimator):
    """`checkpoint` is a hub name or a folder. With `folder`, where it already is, the hub is never asked."""

    checkpoint: str
    revision: str | None
    folder: str | Path | None

    def resolve(self) -> Self:
        """Find the checkpoint and check the settings against it, without loading its weights."""
        check_settings(self)
        found = (
            read(Path(self.folder), self.checkpoint) if self.folder else fetch(self.checkpoint, self.revision)
        )
        self.folder_, self.revision_ = found.folder, found.revision
        return self

    @property
    def _source(self) -> Checkpoint:
        return Checkpoint(self.folder_, self.revision_)

    def _checkpoint_facts(self) -> dict[str, Any]:
        source = self._source
        return {
            "revision": source.revision,
            "family": source.family,
            "checkpoint_layers": source.layers,
            "citations": [FAMILIES[source.family]],
        }

    def __getstate__(self) -> dict[str, Any]:
        # What is private is made again from the checkpoint, and these two folders are one machine's.
        state = {name: value for name, value in super().__getstate__().items() if not name.startswith("_")}
        return state | {"folder": None, "memory": None}
