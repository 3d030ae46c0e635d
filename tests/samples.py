"""Small seeded data sets, made up for the tests."""

import csv
import io
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np

from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.any_source import read_dataset, survey
from ekthesi.workflow.data.sources import SAMPLE_STORIES
from ekthesi.workflow.data.stories import story_table

COMMON = [
    "το",
    "και",
    "είναι",
    "ήταν",
    "πολύ",
    "προϊόν",
    "παραγγελία",
    "κατάστημα",
    "σήμερα",
    "τιμή",
    "πάλι",
    "όμως",
]
TELLING = {
    "θετική": ["καλός", "εξαιρετικό", "γρήγορη", "ευγενικοί", "τέλειο", "αξίζει"],
    "αρνητική": ["κακός", "απαίσιο", "αργή", "αγενείς", "χαλασμένο", "επιστροφή"],
    "ουδέτερη": ["μέτριο", "συνηθισμένο", "αναμενόμενο", "κανονική", "απλό", "εντάξει"],
}


def greek_rows(n=300, seed=0, shares=(0.55, 0.3, 0.15)):
    """(text, label) pairs: short messages of which each has two words that tell its class."""
    rng = np.random.default_rng(seed)
    rows = []
    for label in map(str, rng.choice(list(TELLING), n, p=shares)):
        words = rng.permutation([*rng.choice(COMMON, rng.integers(3, 9)), *rng.choice(TELLING[label], 2)])
        rows.append((f"{' '.join(words[:3])}, {' '.join(words[3:])}{rng.choice(['.', ';', '!'])}", label))
    return rows


def csv_text(rows, header=("text", "label"), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows([header, *rows])
    return text.getvalue()


def read_own(folder, content=None, name="data.csv", seed=1, task=None, **settings):
    """A user's file as a Dataset, for the task that suits it unless one is given."""
    if content is not None:
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    source = Source(file=str(folder / name)).model_dump() | {"kind": "table"} | settings
    return read_dataset(task or survey(None, source)["task"], source, seed)


def binary_data(seed, classes=2, n=300, features=40):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    return (rng.random((n, features)) < rng.uniform(0.03, 0.45, (classes, features))[y]).astype(float), y


def stories(n):
    table = story_table(SAMPLE_STORIES).head(n)
    return table.iloc[:, 1:7].to_numpy(object), table["label"].astype(int).to_numpy() - 1


def imdb_files(per_block=10):
    files = {"aclImdb/train/unsup/0_0.txt": "unlabelled", "aclImdb/train/urls_pos.txt": "addresses"}
    for half in ("train", "test"):
        for label, word, rating in (("neg", "awful", 1), ("pos", "great", 10)):
            for i in range(per_block):
                files[f"aclImdb/{half}/{label}/{i}_{rating}.txt"] = f"A {word} film,<br />number {half}{i}."
    return files


def write_archive(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in reversed(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


@contextmanager
def serving(folder):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
