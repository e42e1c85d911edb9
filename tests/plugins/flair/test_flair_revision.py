"""An encoder that is named on the hub is known by its revision, not by its spelling."""

import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

LOOK_UP = """
from posbench_taggers.flair.options import FlairOptions
from posbench_taggers.flair.tagger import FlairTagger
[revision] = FlairTagger.traits(FlairOptions.model_construct(transformer="our/encoder")).depends_on
print(revision())
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.server.commit)
        self.send_header("ETag", '"config"')
        self.send_header("Content-Length", "2")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"{}")

    def log_message(self, *_):
        pass


@pytest.mark.heavy
def test_the_key_follows_the_hub_and_offline_the_copy_at_hand(tmp_path, monkeypatch):
    def revision():
        command = [sys.executable, "-c", LOOK_UP]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
        for commit in ("a" * 40, "b" * 40):
            hub.commit = commit
            assert revision() == commit
        hub.shutdown()
    assert revision() == "b" * 40
