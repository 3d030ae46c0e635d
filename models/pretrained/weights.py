"""A checkpoint's tensors, by the names that they have in a bare BertModel. Each is read when it is asked for."""

import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)
import numpy as np
from safetensors import SafetensorError, safe_open

from ekthesi.models.pretrained.checkpoint import Checkpoint, CheckpointError

WORDS = "embeddings.word_embeddings.weight"
POSITIONS = "embeddings.position_embeddings.weight"
SEGMENTS = "embeddings.token_type_embeddings.weight"


class Weights:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.path = checkpoint.folder / "model.safetensors"
        try:
            self.file = safe_open(self.path, "numpy")
        except SafetensorError as error:
            raise CheckpointError(
                f"{self.path} is damaged ({error}). Delete it, and fetch it again."
            ) from None
        stored = self.file.keys()
        # A model with a head keeps the encoder under "bert." or "roberta.", and old files say gamma and beta.
        prefix = next((name.removesuffix(WORDS) for name in stored if name.endswith(WORDS)), "")
        self.names = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in stored
        }

    def __getitem__(self, name: str) -> np.ndarray:
        return self.file.get_tensor(self._stored(name)).astype(np.float32, copy=False)

    def rows(self, name: str, numbers: np.ndarray) -> np.ndarray:
        """`self[name][numbers]`, without reading the rest: a multilingual vocabulary is most of its file."""
        table = self.file.get_slice(self._stored(name))
        distinct, places = np.unique(numbers, return_inverse=True)
        return np.concatenate([table[i : i + 1] for i in distinct.tolist()], dtype=np.float32)[places]

    def _stored(self, name: str) -> str:
        if name not in self.names:
            raise CheckpointError(f"{self.path} has no tensor {name}")
        return self.names[name]
