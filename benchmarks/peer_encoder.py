"""The sentence-transformers side of the comparisons, for a Python of its own (--peer).

peer_encoder.py embed CHECKPOINT LENGTH TEXTS.json VECTORS.npy    prints the seconds, after loading
peer_encoder.py fit CHECKPOINT TABLE.csv HEAD.joblib
peer_encoder.py predict CHECKPOINT TABLE.csv HEAD.joblib          prints a label for each row
"""

import csv
import json
import sys
import time
from pathlib import Path

import joblib
import numpy as np
from sentence_transformers import SentenceTransformer


def embed(length: str, source: str, target: str) -> None:
    texts, encoder.max_seq_length = json.loads(Path(source).read_bytes()), int(length)
    encoder.encode(texts[:8])
    start = time.perf_counter()
    vectors = encoder.encode(texts)
    print(time.perf_counter() - start)
    np.save(target, vectors)


def column(table: str, name: str) -> list[str]:
    with Path(table).open(encoding="utf-8", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def fit(table: str, head: str) -> None:
    from sklearn.linear_model import LogisticRegression

    vectors = encoder.encode(column(table, "text"))
    joblib.dump(LogisticRegression(max_iter=1000).fit(vectors, column(table, "label")), head)


def predict(table: str, head: str) -> None:
    print(*joblib.load(head).predict(encoder.encode(column(table, "text"))), sep="\n")


if __name__ == "__main__":
    encoder = SentenceTransformer(sys.argv[2], device="cpu")
    globals()[sys.argv[1]](*sys.argv[3:])
