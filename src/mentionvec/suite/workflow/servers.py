"""Starting the servers that spare a local run's jobs their imports. See `cli/job_server.py`."""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mentionvec.core.bundled import PACKAGE
from mentionvec.suite.workflow.job_client import SERVERS, server_for

_FEWEST_JOBS = 4  # that repay a server's start
# A fork has none of its parent's threads, so a server must start none.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def start_servers(rules: Iterable[str]) -> None:
    """For jobs of these rules. Only on Linux is it safe to fork after such imports."""
    if sys.platform != "linux":
        return
    folder = tempfile.mkdtemp(prefix="mentionvec-")  # only its owner can enter it, and so start jobs
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ[SERVERS] = folder
    jobs = Counter(server_for(rule.replace("_", "-")) for rule in rules)
    for kind in (kind for kind, count in jobs.items() if count >= _FEWEST_JOBS):
        with suppress(OSError):  # such as a path too long for a socket. The jobs then start on their own
            _start(kind, Path(folder, kind))


def _start(kind: str, address: Path) -> None:
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(address))
        listener.listen(socket.SOMAXCONN)
        server = subprocess.Popen(
            [sys.executable, "-m", "mentionvec.cli.job_server", kind, str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": str(PACKAGE.parent)},
        )
    atexit.register(server.communicate)
