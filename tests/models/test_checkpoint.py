import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ekthesi.models.pretrained.checkpoint import FILES, CheckpointError, fetch
from ekthesi.models.pretrained.tiny import write_tiny_checkpoint

COMMIT = "c0ffee" + "0" * 34
SCRIPT = """
from ekthesi.models.pretrained import checkpoint
checkpoint.TIMEOUT = 0.5
for name in "our/tiny", "our/tiny", "our/silent", "our/broken":
    try:
        print(checkpoint.fetch(name).revision)
    except checkpoint.CheckpointError as error:
        print(error)
"""


@pytest.fixture
def tiny(tmp_path):
    write_tiny_checkpoint(tmp_path / "tiny", [f"w{i}" for i in range(30_000)], 0)
    return tmp_path / "tiny"


def test_the_hub_is_asked_once_briefly_and_its_errors_are_kept(tiny, tmp_path):
    downloads, after, finished = [], [], threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            if "our/silent" in self.path:
                return finished.wait()
            if "our/tiny" not in self.path:
                return self.send_error(503)
            after.extend([self.path] * (len(downloads) == len(FILES)))
            content = (tiny / self.path.rpartition("/")[2]).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha1(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if self.command == "GET":
                downloads.append(self.path)
                self.wfile.write(content)

        do_GET = do_HEAD

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_ETAG_TIMEOUT": "1000000",
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        try:
            done = subprocess.run(
                [sys.executable, "-c", SCRIPT], env=settings, capture_output=True, text=True, timeout=60
            )
        finally:
            finished.set()
            server.shutdown()
    first, again, silent, broken = done.stdout.splitlines()
    assert first == again == COMMIT and len(downloads) == 3 and not after
    assert done.stderr.count("Downloading") == 1
    assert f"Downloading our/tiny (2 MB) to {tmp_path / 'hub'}\n" in done.stderr
    assert "our/silent is not a folder" in silent and "ReadTimeout" in silent
    assert "503 Service Unavailable" in broken


def test_a_folder_is_known_by_the_checksum_of_its_weights(tiny):
    checksum = hashlib.sha256((tiny / "model.safetensors").read_bytes()).hexdigest()
    assert fetch(str(tiny)).revision == fetch(str(tiny), checksum).revision == checksum
    with pytest.raises(CheckpointError, match=f"have the checksum {checksum}, not abc"):
        fetch(str(tiny), "abc")
    (tiny / "tokenizer.json").unlink()
    with pytest.raises(CheckpointError, match=r"has no tokenizer\.json"):
        fetch(str(tiny))


@pytest.mark.parametrize(
    ("key", "value"),
    [("model_type", "mpnet"), ("hidden_act", "mish"), ("position_embedding_type", "relative_key")],
)
def test_a_checkpoint_that_would_be_run_wrongly_is_refused(tiny, key, value):
    config = tiny / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {key: value}))
    with pytest.raises(CheckpointError, match=f"has the {key} {value}; those supported are"):
        fetch(str(tiny))
