import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_dictionaries_and_cache(tmp_path_factory):
    """No test downloads a dictionary, or touches the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MENTIONVEC_DATA", str(Path(__file__).parent / "dictionaries"))
        patch.setenv("MENTIONVEC_CACHE", str(tmp_path_factory.mktemp("default-cache")))
        yield


@pytest.fixture(autouse=True)
def no_plugins(monkeypatch):
    monkeypatch.setattr("mentionvec.core.registry.PLUGIN_ENTRIES", {})


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared/data"
    if not folder.is_dir():
        pytest.skip("the real corpora and datasets are not beside this checkout")
    return folder


@pytest.fixture
def mentionvec():
    def run(*arguments):
        command = [sys.executable, "-m", "mentionvec", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    return run


@pytest.fixture
def run(tmp_path, monkeypatch, capfd, caplog):
    """A command in this process, since importing torch takes longer than most. It gives the output and the log."""
    from mentionvec import cli

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MENTIONVEC_CACHE", str(tmp_path / "cache"))
    (tmp_path / "words.txt").write_text("fig\nplum\nsaw\nunheard of\n")
    lines = [f"On day {day}, a {word} lay on the table." for word in ("fig", "plum", "saw") for day in range(6)]
    (tmp_path / "corpus.txt").write_text("\n".join(lines[:-4]))

    def call(command, status=0):
        caplog.clear()
        monkeypatch.setattr(sys, "argv", ["mentionvec", *shlex.split(command)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        out, err = capfd.readouterr()
        assert (ended.value.code or 0) == status, err
        return out, err if status else caplog.text

    return call


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def reported():
    """The file with which a fault was reported."""

    def find(name):
        path = Path(__file__).parents[2] / "shared/faults" / name
        if not path.is_file():
            pytest.skip(f"{name} is not beside this checkout")
        return path

    return find
