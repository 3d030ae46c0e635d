"""Finding a pretrained BERT, RoBERTa or XLM-R checkpoint, by hub name or in a folder."""

import hashlib
import json
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
FAMILIES = {
    "bert": "Devlin, Chang, Lee & Toutanova (2019). BERT: Pre-training of Deep Bidirectional Transformers for "
    "Language Understanding. NAACL.",
    "roberta": "Liu et al. (2019). RoBERTa: A Robustly Optimized BERT Pretraining Approach. arXiv:1907.11692.",
    "xlm-roberta": "Conneau et al. (2020). Unsupervised Cross-lingual Representation Learning at Scale. ACL.",
}
# The values of `hidden_act` that we can run, by what they compute.
ACTIVATIONS = {
    "gelu": "gelu",
    "gelu_python": "gelu",
    "gelu_new": "tanh_gelu",
    "gelu_fast": "tanh_gelu",
    "gelu_pytorch_tanh": "tanh_gelu",
    "relu": "relu",
    "silu": "silu",
    "swish": "silu",
}
DEFAULTS = {"hidden_act": "gelu", "layer_norm_eps": 1e-12, "position_embedding_type": "absolute"}
TIMEOUT = 10.0  # seconds that the hub may stay silent


class CheckpointError(ValueError):
    """A checkpoint cannot be fetched, or is not one that we can run."""


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    revision: str  # the hub's commit, or the SHA-256 of a folder's weights

    @cached_property
    def config(self) -> dict[str, Any]:
        return DEFAULTS | json.loads((self.folder / "config.json").read_bytes())

    @property
    def family(self) -> str:
        return self.config["model_type"]

    @property
    def layers(self) -> int:
        return self.config["num_hidden_layers"]

    @property
    def activation(self) -> str:
        return ACTIVATIONS[self.config["hidden_act"]]

    @property
    def first_position(self) -> int:
        """RoBERTa's positions count from after its padding token."""
        return 0 if self.family == "bert" else self.config.get("pad_token_id", 1) + 1

    @property
    def max_length(self) -> int:
        return self.config["max_position_embeddings"] - self.first_position


def fetch(name: str, revision: str | None = None) -> Checkpoint:
    """The checkpoint in the folder `name`, or else the hub's, which is downloaded unless its cache has it."""
    checkpoint = read(locate(name, revision), name)
    if Path(name).is_dir() and revision not in (None, checkpoint.revision):
        raise CheckpointError(
            f"the weights in {name} have the checksum {checkpoint.revision}, not {revision}"
        )
    return checkpoint


def read(folder: Path, name: str) -> Checkpoint:
    """The checkpoint in `folder`, once it is known to be usable. Messages call it `name`."""
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise CheckpointError(f"the checkpoint {name} has no {' and no '.join(missing)}")
    folder, weights = folder.absolute(), (folder / "model.safetensors").resolve()
    from_hub = folder.parent.name == "snapshots" and folder.parent.parent.name.startswith("models--")
    checkpoint = Checkpoint(
        folder, folder.name if from_hub else _checksum(weights, weights.stat().st_mtime_ns)
    )
    supported = {"model_type": FAMILIES, "hidden_act": ACTIVATIONS, "position_embedding_type": ["absolute"]}
    for key, values in supported.items():
        if (value := checkpoint.config.get(key)) not in values:
            raise CheckpointError(
                f"the checkpoint {name} has the {key} {value}; those supported are {', '.join(values)}"
            )
    return checkpoint


@cache
def _checksum(weights: Path, modified: int) -> str:
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def locate(name: str, revision: str | None, files: tuple[str, ...] = FILES) -> Path:
    """The folder `name`, or else the folder in the hub's cache that has these files."""
    if Path(name).is_dir():
        return Path(name)
    import huggingface_hub as hub

    try:
        cached = [hub.try_to_load_from_cache(name, file, revision=revision) for file in files]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        # Asked first because the download itself would wait on a silent hub, and then hide why it failed.
        urls = [hub.hf_hub_url(name, file, revision=revision) for file in files]
        size = sum(hub.get_hf_file_metadata(url, timeout=TIMEOUT).size or 0 for url in urls)
        what = name if files == FILES else f"the tokenizer of {name}"
        print(f"Downloading {what} ({size / 1e6:,.0f} MB) to {hub.constants.HF_HUB_CACHE}", file=sys.stderr)
        paths = [hub.hf_hub_download(name, file, revision=revision) for file in files]
        return Path(paths[0]).parent
    except Exception as error:  # the hub's client raises many kinds
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise CheckpointError(
            f"{name} is not a folder, and could not be fetched from {hub.constants.ENDPOINT} ({cause})"
        ) from error
