"""What a run asks of servers, which are on loopback here."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.project import LI2021, Project, copy_of_suite, jobs

DATA = b"apple 1 0\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.open.append(self)
        self.server.loads.append(len(self.server.open))
        time.sleep(2)  # so that jobs overlap, if they may
        self.server.open.remove(self)
        self.send_response(200)
        self.send_header("Content-Length", len(DATA))
        self.end_headers()
        self.wfile.write(DATA)

    do_HEAD = do_CONNECT = do_GET


@pytest.fixture
def server():
    """`loads` has, for each request, how many were open when it came."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.open, server.loads, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def project_that_downloads(folder, url, files):
    root, names = copy_of_suite(folder / "suite"), [f"far{number}" for number in range(files)]
    with (root / "resources/sources.tsv").open("a") as manifest:
        manifest.writelines(f"{name}\t{hashlib.sha256(DATA).hexdigest()}\t{url}/{name}\n" for name in names)
    return Project(folder, root=root, li2021=LI2021 | {"vectors": {name: name for name in names}})


def test_two_downloads_run_at_once(server, tmp_path):
    files = [f"results/downloads/far{number}" for number in range(6)]  # under `fetch`, models take a connection too
    project_that_downloads(tmp_path, server.url, files=6).run(*files, "--cores", "8")
    assert (len(server.loads), max(server.loads)) == (6, 2)


def test_after_fetch_no_job_needs_the_network(server, tmp_path, monkeypatch):
    project = project_that_downloads(tmp_path, server.url, files=1)
    peers = {"datasets": ["Things"], "rows": {"model2vec": {"distilled": True}}}
    project.config["best"] = {"datasets": ["Things"], "peers": peers}
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty hub cache"))
    assert jobs(project.run("fetch")) == {"download", "fetch_model", "fetch"}
    server.loads.clear()
    for name in ("HF_ENDPOINT", "http_proxy", "https_proxy"):
        monkeypatch.setenv(name, server.url)
    assert {"encode", "embed_words", "peer_vectors", "tabulate_examples"} <= jobs(project.run())
    assert not server.loads
