"""Finding a pretrained BERT or RoBERTa checkpoint, by hub name or in a folder."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import snapshot_download

FILES = ("config.json", "tokenizer.json", "model.safetensors")
FAMILIES = ("bert", "roberta")


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    revision: str  # the hub's commit, or the SHA-256 of a folder's weights
    family: str
    layers: int


def fetch(name: str, revision: str | None = None) -> Checkpoint:
    """Return the checkpoint in the folder `name`, or else the hub's, downloading it if need be."""
    local = Path(name).is_dir()
    folder = Path(name if local else snapshot_download(name, revision=revision, allow_patterns=list(FILES)))
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise ValueError(f"the checkpoint {name} has no {' and no '.join(missing)}")
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("model_type") not in FAMILIES:
        raise ValueError(f"the checkpoint {name} is of type {config.get('model_type')}, not BERT or RoBERTa")
    found = folder.name
    if local:
        with (folder / "model.safetensors").open("rb") as weights:
            found = hashlib.file_digest(weights, "sha256").hexdigest()
    if local and revision not in (None, found):
        raise ValueError(f"the weights in {name} have the checksum {found}, not {revision}")
    return Checkpoint(folder, found, config["model_type"], config["num_hidden_layers"])
