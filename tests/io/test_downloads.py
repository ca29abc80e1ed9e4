"""Downloads from a server on loopback that cuts, corrupts, throttles and redirects."""

import hashlib
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mentionvec import InputError
from mentionvec.io.downloads import download
from mentionvec.io.dumps import download_dump

DATA = random.Random(0).randbytes(400_000)
SHA256, SHA1 = hashlib.sha256(DATA).hexdigest(), hashlib.sha1(DATA).hexdigest()
CUT = 2 << 16


class Handler(BaseHTTPRequestHandler):
    """Each request takes the server's next fault, if any is left."""

    def do_GET(self):
        fault = self.server.faults.pop(0) if self.server.faults else None
        start = 0 if fault == "no ranges" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        data = self.server.files.get(self.path)
        if fault == "throttle":
            return self.answer(429, b"", {"Retry-After": "7"})
        if fault == "redirect":
            return self.answer(302, b"", {"Location": "/moved"})
        if data is None or start >= len(data):
            return self.answer(404 if data is None else 416, b"")
        body = data[start:][::-1] if fault == "corrupt" else data[start:]
        sent = {"cut": body[:CUT], "dead": b""}.get(fault, body)
        return self.answer(206 if start else 200, sent, {"Content-Length": len(body)})

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.starts = {"/a": DATA, "/moved": DATA}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        (["cut", "cut"], [0, CUT, 2 * CUT]),
        (["cut", "no ranges"], [0, 0]),
        (["cut", "corrupt"], [0, CUT, 0]),
        (["cut", "redirect"], [0, CUT, CUT]),
    ],
)
def test_a_faulty_transfer_ends_in_the_right_file(server, tmp_path, faults, starts):
    server.faults = list(faults)
    download(f"{server.url}/a", tmp_path / "a", SHA256)
    assert (files_in(tmp_path), server.starts) == ({"a": DATA}, starts)


def test_retry_after_is_honoured_beyond_a_redirect(server, tmp_path, monkeypatch):
    server.faults, pauses = ["redirect", "throttle"], []
    monkeypatch.setattr("urllib3.util.retry.time.sleep", pauses.append)
    download(f"{server.url}/a", tmp_path / "a", SHA256)
    assert (files_in(tmp_path), pauses) == ({"a": DATA}, [7])


def test_the_next_run_resumes_a_download_that_was_given_up(server, tmp_path):
    server.faults = ["cut", "dead", "dead", "dead"]
    with pytest.raises(InputError, match="/a: the download failed"):
        download(f"{server.url}/a", tmp_path / "a", SHA256)
    assert list(files_in(tmp_path).values()) == [DATA[:CUT]]
    assert not (tmp_path / "a").exists()
    download(f"{server.url}/a", tmp_path / "a", SHA256)
    assert (files_in(tmp_path), server.starts[-1]) == ({"a": DATA}, CUT)


def test_the_older_layout_of_dumps(server, tmp_path):
    name = "enwiki-20261201-pages-articles.xml.bz2"
    sums = f"{'0' * 40}  enwiki-20261201-pages-articles1.xml-p1p2.bz2\n{SHA1}  {name}\n"
    path = "/enwiki/latest/enwiki-latest-pages-articles.xml.bz2"
    server.files = {path: DATA, "/enwiki/latest/enwiki-latest-sha1sums.txt": sums.encode()}
    download_dump(server.url + path, tmp_path / "SHA256SUMS")
    assert files_in(tmp_path) == {name: DATA, "SHA256SUMS": f"{SHA256}  {name}\n".encode()}
    server.files["/enwiki/latest/enwiki-latest-sha1sums.txt"] = sums.replace("20261201", "20270101").encode()
    with pytest.raises(InputError, match="from another dump"):
        download_dump(server.url + path, tmp_path / "SHA256SUMS")
