"""Many files of one repository, from one archive."""

import hashlib
from collections import Counter
from zipfile import ZipFile

import pytest

from mentionvec import InputError
from mentionvec.core.bundled import RESOURCES
from mentionvec.io import repositories
from mentionvec.io.locations import Download, read_manifest

RAW = "https://raw.githubusercontent.com/some/one/abc123"
MANIFEST = {f"set/{n}": Download(f"{RAW}/data/a%20{n}.txt", hashlib.sha256(b"%d" % n).hexdigest()) for n in range(12)}


@pytest.fixture
def requested(monkeypatch):
    urls = []

    def download(url, path, _):
        urls.append(url)
        path.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(path, "w") as archive:
            for number in range(12):
                archive.writestr(f"one-abc123/data/a {number}.txt", str(number))

    monkeypatch.setattr(repositories, "download", download)
    return urls


def test_one_request_serves_them_all(tmp_path, requested):
    for name in MANIFEST:
        repositories.fetch_listed(name, MANIFEST, tmp_path)
    assert [(tmp_path / name).read_text() for name in MANIFEST] == list(map(str, range(12)))
    assert requested == ["https://github.com/some/one/archive/abc123.zip"]


def test_a_file_with_another_hash_is_refused_and_its_archive_fetched_anew(tmp_path, requested):
    wrong = MANIFEST | {"set/3": Download(MANIFEST["set/3"].url, "0" * 64)}
    with pytest.raises(InputError, match=r"abc123.zip: it doesn't hold set/3 \(its hash is"):
        repositories.fetch_listed("set/3", wrong, tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_whole_manifest_takes_few_requests(tmp_path, requested, monkeypatch):
    monkeypatch.setattr(repositories, "_member", lambda *_: b"")
    manifest = read_manifest(RESOURCES / "sources.tsv")
    for name in (name for name, entry in manifest.items() if entry.url):
        repositories.fetch_listed(name, manifest, tmp_path)
    assert Counter(url.split("/")[2] for url in requested if "github" in url) == {
        "github.com": 3,
        "raw.githubusercontent.com": 14,
    }
