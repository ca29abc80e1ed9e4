import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from mentionvec import InputError
from mentionvec.io import archives
from mentionvec.io.downloads import download
from mentionvec.io.dumps import download_dump
from mentionvec.io.locations import Download, Locator
from mentionvec.pipeline.selection.generics import generic_sentences
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.vocabulary import Vocabulary
from mentionvec.suite.config.inputs import Corpus
from mentionvec.suite.workflow.inputs import source_inputs


def digest(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def site(tmp_path):
    """A folder served on loopback, which answers its first request with 429."""
    folder, requested = tmp_path / "site", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            requested.append(self.path)
            if len(requested) == 1 or "mentionvec" not in self.headers["User-Agent"]:
                self.send_error(429)
            else:
                super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder, f"http://127.0.0.1:{server.server_port}", requested
        server.shutdown()


def test_a_download_is_retried_and_checked(site, tmp_path):
    folder, url, _ = site
    (folder / "a").write_bytes(b"figs")
    download(f"{url}/a", tmp_path / "out/good", digest(b"figs"))
    for name, cause in (("a", "not the expected"), ("absent", "404")):
        with pytest.raises(InputError, match=cause):
            download(f"{url}/{name}", tmp_path / "out/bad", digest(b"dates"))
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == {"good": b"figs"}


def test_a_dump_resumes_at_the_file_that_failed(site, tmp_path):
    folder, url, requested = site
    listing = tmp_path / "out/SHA256SUMS"
    (folder / "SHA256SUMS").write_text(f"{digest(b'1')}  a.bz2\n{digest(b'2')}  b.bz2\n")
    (folder / "a.bz2").write_bytes(b"1")
    with pytest.raises(InputError, match=r"b\.bz2"):
        download_dump(url, listing)
    assert not listing.exists()
    (folder / "b.bz2").write_bytes(b"2")
    download_dump(url, listing)
    assert sorted(path.name for path in listing.parent.iterdir()) == ["SHA256SUMS", "a.bz2", "b.bz2"]
    assert requested.count("/a.bz2") == 1


def test_a_listing_cannot_write_outside_its_folder(site, tmp_path):
    folder, url, _ = site
    (folder / "SHA256SUMS").write_text(f"{digest(b'1')}  ../a\n")
    with pytest.raises(InputError, match="plain file names"):
        download_dump(url, tmp_path / "out/SHA256SUMS")


def test_data_dir_comes_before_a_download(tmp_path):
    manifest = {
        name: Download(url, "0") for name, url in (("a.txt", "https://a"), ("b.txt", "https://b"), ("c.txt", ""))
    }
    locator = Locator(tmp_path, tmp_path, tmp_path / "downloads", manifest)
    (tmp_path / "a.txt.gz").touch()
    assert [locator.locate("a.txt"), locator.locate("b.txt")] == [f"{tmp_path}/a.txt.gz", f"{tmp_path}/downloads/b.txt"]
    with pytest.raises(InputError, match=r"c\.txt: not found under data_dir"):
        locator.locate("c.txt")
    assert source_inputs("corpus", Corpus(files=["a.txt"], url="https://d"), locator) == [f"{tmp_path}/a.txt.gz"]
    assert source_inputs("corpus", Corpus(files=["dump"], url="https://d"), locator)[0].endswith("/SHA256SUMS")


def publish(folder, month, *, complete):
    (export := folder / f"enwiki/{month}/xml/bzip2").mkdir(parents=True, exist_ok=True)
    names = [f"enwiki-{month}-p{part}.xml.bz2" for part in (1, 2)]
    for name in names:
        (export / name).write_text(name)
    if complete:
        (export / "SHA256SUMS").write_text("".join(f"{digest(name.encode())}  {name}\n" for name in names))
    return export


def test_the_newest_complete_export_is_taken_and_kept_to(site, tmp_path):
    folder, url, _ = site
    listing = tmp_path / "out/SHA256SUMS"
    publish(folder, "2026-12-01", complete=False)
    with pytest.raises(InputError, match="no complete export"):
        download_dump(f"{url}/enwiki/", listing)
    publish(folder, "2026-10-01", complete=True)
    (publish(folder, "2026-11-01", complete=True) / "enwiki-2026-11-01-p2.xml.bz2").unlink()
    with pytest.raises(InputError, match="2026-11-01-p2"):
        download_dump(f"{url}/enwiki/", listing)
    publish(folder, "2026-12-01", complete=True)
    november = publish(folder, "2026-11-01", complete=True)
    download_dump(f"{url}/enwiki/", listing)
    assert listing.read_text() == (november / "SHA256SUMS").read_text()
    (november / "SHA256SUMS").unlink()
    with pytest.raises(InputError, match="no longer there"):
        download_dump(f"{url}/enwiki/", listing)


def test_generics_are_unpacked_from_parquet(tmp_path):
    columns = ["source", "term", "quantifier_frequency", "quantifier_number", "generic_sentence", "score"]
    rows = [["ARC", "fig", "", "", '"Figs"\tare\nsweet.', 0.5], ["TupleKB", "fig", "", "", "Figs have figs.", 0.9]]
    pd.DataFrame(rows, columns=columns).to_parquet(tmp_path / "packed")
    archives.unpack(archives.GENERICS, tmp_path / "packed", tmp_path / "generics.tsv")
    for name in ("packed", "generics.tsv"):
        found = generic_sentences([tmp_path / name], Vocabulary.of(["fig"]), SelectionSettings(5))
        assert found == {0: ['"Figs" are sweet.']}
