import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import settings

from harness.tribuo.jars import jar_folder

pytest_plugins = ["pytester"]
collect_ignore_glob = ["*/harness.toml"]  # samples, which our own plugin would collect

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _without_the_books_data(monkeypatch):
    monkeypatch.delenv("ML_DATA_DIR", raising=False)


@pytest.fixture(scope="module")
def real_jars():
    return jar_folder()


@pytest.fixture
def mirror(real_jars, tmp_path, monkeypatch):
    """A local Maven repository of the real jars, and an empty cache in `tmp_path`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = real_jars / self.path.rpartition("/")[2]
            content = path.read_bytes() if path.exists() else b""
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(server.spoil(content))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.spoil = bytes
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        monkeypatch.setenv("HARNESS_MAVEN_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("HARNESS_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()
