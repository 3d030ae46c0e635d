"""Running the sentence-transformers script, which needs PyTorch and so another environment."""

import os
import subprocess
from pathlib import Path

from ekthesi.models.pretrained.checkpoint import MULTILINGUAL

VARIABLE = "EKTHESI_PEER"  # how --peer reaches a comparison's process


def has_peer() -> bool:
    if VARIABLE not in os.environ:
        print("sentence-transformers: skipped; give --peer, a Python that has it")
    return VARIABLE in os.environ


def peer(folder: Path, action: str, *arguments: str) -> str:
    """`predict` runs offline, so that the peer is not timed waiting for the hub."""
    command = [
        os.environ[VARIABLE],
        "-P",
        str(Path(__file__).with_name("peer_encoder.py")),
        action,
        MULTILINGUAL,
    ]
    environment = os.environ | {"HF_HUB_OFFLINE": str(int(action == "predict")), "PYTHONPATH": ""}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    done = subprocess.run([*command, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout
