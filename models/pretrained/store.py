"""Vectors kept on disk by their text's tokens, so that no text is embedded twice."""

import hashlib
import json
import sqlite3
from pathlib import Path

import numpy as np

FORMAT = 1  # to be raised when the same tokens and recipe would give another vector


class VectorStore:
    """`recipe` is all else that a vector depends on. Each vector comes with the processor time that it took."""

    def __init__(self, folder: str | Path | None, recipe: object) -> None:
        name = hashlib.sha256(json.dumps([FORMAT, recipe], sort_keys=True).encode()).hexdigest()[:16]
        if folder:
            Path(folder).mkdir(parents=True, exist_ok=True)
        # With no name, SQLite keeps the vectors only until it closes.
        self.database = sqlite3.connect(Path(folder, f"vectors-{name}.sqlite") if folder else "", timeout=60)
        self.database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector, seconds)")

    def get(self, tokens: bytes) -> tuple[np.ndarray, float] | None:
        query = "SELECT vector, seconds FROM vectors WHERE key = ?"
        row = self.database.execute(query, [_key(tokens)]).fetchone()
        return row and (np.frombuffer(row[0], np.float32), row[1])

    def add(self, vectors: dict[bytes, np.ndarray], seconds: float) -> None:
        """Keep all of these or, if the process is killed, none."""
        rows = [(_key(tokens), vector.tobytes(), seconds) for tokens, vector in vectors.items()]
        with self.database:
            self.database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        self.database.close()


def _key(tokens: bytes) -> bytes:
    return hashlib.blake2b(tokens, digest_size=16).digest()
