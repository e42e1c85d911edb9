import threading
from contextlib import ExitStack
from http.server import ThreadingHTTPServer

import pytest


@pytest.fixture
def serve(monkeypatch):
    """Starts a loopback server with a handler, and gives its address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as cleanup:

        def start(handler):
            server = cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            cleanup.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start
