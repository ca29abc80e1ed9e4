"""What Snakemake's own records don't guard: a run that was killed, and results that it has no record of."""

import atexit
import fcntl
import hashlib
import json
import os
import shutil
import socket
import sys
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from mentionvec.core.errors import InputError
from mentionvec.io.files import write_text

_RECORDS = Path(".snakemake")
_RUNS = _RECORDS / "mentionvec-runs"
_IDENTITY = _RECORDS / "mentionvec-id"
_OWNER = ".owner.json"
_JOB_LOCK = "MENTIONVEC_RUN_LOCK"  # in the environment: the file on which each job of a run holds a shared lock
_FORMAT_VERSION = 1


def enter(work: Path) -> None:
    """Note this run, and clear up after killed ones. A run on another host counts as alive."""
    name = uuid.uuid4().hex
    process = psutil.Process()
    descriptor, lock = tempfile.mkstemp(prefix="mentionvec-run-")  # the working folder may be on NFS, without locks
    os.close(descriptor)
    os.environ[_JOB_LOCK] = lock
    own = _RUNS / f"{name}.json"
    _write(own, host=socket.gethostname(), pid=process.pid, started=process.create_time(), work=str(work), lock=lock)
    for path in (own.resolve(), Path(lock)):
        atexit.register(path.unlink, missing_ok=True)
    killed = _others(own)
    if not killed or any(map(_is_alive, killed.values())):
        return
    for run in killed.values():
        _wait_for_jobs(Path(run.get("lock", "")))
    if _others(own).keys() - killed.keys():  # another run has started meanwhile
        return
    shutil.rmtree(_RECORDS / "locks", ignore_errors=True)
    for path, run in killed.items():
        _remove_partial_files(Path(run["work"]))
        path.unlink(missing_ok=True)


def join() -> None:
    """Mark this process as a job of the run that started it, until it ends. On another host there is no such file."""
    with suppress(KeyError, OSError):
        fcntl.flock(os.open(os.environ[_JOB_LOCK], os.O_RDONLY), fcntl.LOCK_SH)


def check_owner(work: Path, config: str) -> None:
    """Refuse results of other settings of which `.snakemake` has no record: Snakemake would take them for current."""
    owner = _read(work / _OWNER)
    if owner and owner["records"] != _read(_IDENTITY).get("id") and owner["config"] != _digest(config):
        raise InputError(
            f"{work}: made with other settings, from another folder or before .snakemake was deleted. Give this run "
            "another `name`, or delete that folder; encoded vectors and downloads are kept either way"
        )


def claim(work: Path, config: str) -> None:
    check_owner(work, config)
    if not _read(_IDENTITY):
        _write(_IDENTITY, id=uuid.uuid4().hex)
    records = _read(_IDENTITY)["id"]
    if _read(work / _OWNER).get("records", records) == records:
        _write(work / _OWNER, records=records, config=_digest(config))


def _others(own: Path) -> dict[Path, dict[str, Any]]:
    runs = {path: _read(path) for path in _RUNS.glob("*.json") if path != own}
    return {path: run for path, run in runs.items() if run}


def _is_alive(run: dict[str, Any]) -> bool:
    return run["host"] != socket.gethostname() or _is_running(run["pid"], run["started"])


def _is_running(pid: int, started: float) -> bool:
    """Whether a process still runs. Its start time tells it from a later one with the same number."""
    try:
        process = psutil.Process(pid)
        return abs(process.create_time() - started) < 60 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _wait_for_jobs(lock: Path) -> None:
    with suppress(OSError), lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("mentionvec: waiting for the jobs of a killed run", file=sys.stderr)
            fcntl.flock(file, fcntl.LOCK_EX)
        lock.unlink()


def _remove_partial_files(work: Path) -> None:
    """Delete what killed jobs left half-written, which can be as large as the corpus."""
    for path in work.rglob(".*.part"):
        path.unlink(missing_ok=True)


def _digest(config: str) -> str:
    return hashlib.sha256(config.encode()).hexdigest()


def _write(path: Path, **metadata: Any) -> None:
    try:
        write_text(path, json.dumps(metadata | {"format_version": _FORMAT_VERSION}))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _read(path: Path) -> dict[str, Any]:
    try:
        metadata: dict[str, Any] = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise InputError(f"{path}: the file is damaged; delete it") from error
    if metadata["format_version"] > _FORMAT_VERSION:
        raise InputError(f"{path}: written by a newer release; upgrade mentionvec")
    return metadata
