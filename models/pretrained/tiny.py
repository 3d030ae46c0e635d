"""A tiny BERT with random weights, in the hub's layout, for trying the workflow without a download."""

import json
import string
import unicodedata
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

HIDDEN, INNER, LAYERS, POSITIONS = 16, 32, 2, 256
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
GREEK = "αβγδεζηθικλμνξοπρσςτυφχψω"


def _unaccented(word: str) -> str:
    """As the tokenizer's normaliser leaves it."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if unicodedata.category(c) != "Mn")


def write_tiny_checkpoint(folder: Path, words: list[str], seed: int) -> None:
    words = [_unaccented(word) for word in words]
    letters = dict.fromkeys(string.ascii_lowercase + string.digits + GREEK + "".join(words))
    pieces = dict.fromkeys([*SPECIAL, *string.punctuation, *letters, *(f"##{c}" for c in letters), *words])
    config = {
        "model_type": "bert",
        "architectures": ["BertModel"],
        "vocab_size": len(pieces),
        "hidden_size": HIDDEN,
        "intermediate_size": INNER,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "max_position_embeddings": POSITIONS,
    }
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    tokenizer = {
        "version": "1.0",
        "added_tokens": [{"id": i, "content": t, "special": True, **flags} for i, t in enumerate(SPECIAL)],
        "normalizer": {
            "type": "BertNormalizer",
            "strip_accents": None,
            "clean_text": True,
            "handle_chinese_chars": True,
            "lowercase": True,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: i for i, piece in enumerate(pieces)},
        },
    }
    rng = np.random.default_rng(seed)
    tables = {"word": len(pieces), "position": POSITIONS, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": rng.normal(0, 1, (n, HIDDEN)) for name, n in tables.items()
    }
    dense, norms = {"pooler.dense": (HIDDEN, HIDDEN)}, ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{i}" for i in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            dense[f"{layer}.attention.{name}"] = (HIDDEN, HIDDEN)
        dense |= {f"{layer}.intermediate.dense": (INNER, HIDDEN), f"{layer}.output.dense": (HIDDEN, INNER)}
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    for name, shape in dense.items():
        weights |= {f"{name}.weight": rng.normal(0, 0.2, shape), f"{name}.bias": np.zeros(shape[0])}
    for name in norms:
        weights |= {f"{name}.weight": np.ones(HIDDEN), f"{name}.bias": np.zeros(HIDDEN)}

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file(
        {name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors"
    )
