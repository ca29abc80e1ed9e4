"""A script that hands a job to one of the run's servers, or else becomes the job. It imports next to nothing.

Its argument is the stage. The job's own arguments are on its standard input.
"""

import marshal
import os
import signal
import socket
import sys

SERVERS = "MENTIONVEC_SERVERS"  # in the environment: the folder of the sockets
PLAIN = "plain"
WITH_TORCH = "torch"
_TORCH_STAGES = (
    *("fetch-model", "encode", "static-vectors", "embed-words", "export-vectors", "peer-vectors"),
    *("rank-mentions", "score-ontology"),
)
_KILLED = 128 + signal.SIGKILL


def server_for(stage: str) -> str:
    return WITH_TORCH if stage in _TORCH_STAGES else PLAIN


def _hand_over(stage: str) -> socket.socket | None:
    """The connection to the job, once a server has started it."""
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(f"{os.environ[SERVERS]}/{server_for(stage)}")
        socket.send_fds(connection, [b"\0"], [0, 1, 2])
        connection.sendall(marshal.dumps(dict(os.environ)))
        return connection if connection.recv(1) else None
    except (KeyError, OSError):
        return None


def _main(stage: str) -> int:
    connection = _hand_over(stage)
    if not connection:
        os.execv(sys.executable, [sys.executable, "-m", "mentionvec.cli.job"])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the job gets it too, and needs time to clear up
    status = connection.recv(1)
    if not status:
        print("mentionvec: the job was killed or crashed, perhaps for lack of memory", file=sys.stderr)
    return status[0] if status else _KILLED


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1]))
