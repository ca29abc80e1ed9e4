"""A process that imports the stages once, and forks for each job. Most jobs take less time than their imports.

Its arguments are its kind and the descriptor of its socket. It ends when its standard input does.
"""

import gc
import marshal
import multiprocessing
import os
import select
import signal
import socket
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from threadpoolctl import ThreadpoolController

from mentionvec.cli import command
from mentionvec.cli.job import run_job
from mentionvec.core.memory import collect_seldom
from mentionvec.suite.workflow.job_client import PLAIN, WITH_TORCH

_MODULES = {
    PLAIN: (
        "mentionvec.pipeline.datasets.jobs",
        "mentionvec.pipeline.selection.jobs",
        "mentionvec.pipeline.encoding.jobs",
        "mentionvec.pipeline.filtering.averaging",
        "mentionvec.pipeline.evaluation.jobs",
        "mentionvec.pipeline.evaluation.logistic",
        "mentionvec.pipeline.evaluation.regression",
        "mentionvec.pipeline.evaluation.svm",
        "mentionvec.suite.papers",
        "mentionvec.suite.tables.report_folder",
    ),
    WITH_TORCH: (
        "mentionvec.embedding.embedder",
        "mentionvec.pipeline.encoding.jobs",
        "mentionvec.pipeline.encoding.torch_network",
        "mentionvec.pipeline.filtering.idiosyncrasy",
        "mentionvec.pipeline.completion.jobs",
        "transformers.models.auto.modeling_auto",
        "transformers.models.auto.tokenization_auto",
        "transformers.models.bert.modeling_bert",
    ),
}


def serve(kind: str, listener: socket.socket) -> None:
    collect_seldom()
    for module in ("mentionvec.suite.workflow.runs", *_MODULES[kind]):
        import_module(module)
    command()
    thread_pools = ThreadpoolController()
    gc.freeze()  # or else each job's collector would copy all pages of the server's objects
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection:
            if not os.fork():
                listener.close()
                _be_job(connection, thread_pools)


def _be_job(connection: socket.socket, thread_pools: ThreadpoolController) -> NoReturn:
    status = 1
    try:
        _take_clients_place(connection, thread_pools)
        run_job()
    except SystemExit as ending:
        status = int(ending.code or 0)
    except BaseException:
        traceback.print_exc()
    finally:
        _kill_workers()
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            connection.sendall(bytes([status]))
        os._exit(status)


def _take_clients_place(connection: socket.socket, thread_pools: ThreadpoolController) -> None:
    """Take its standard streams and its environment, and with that its number of threads."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _, descriptors, _, _ = socket.recv_fds(connection, 1, 3)
    for standard, descriptor in enumerate(descriptors):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    sys.stdout = os.fdopen(1, "w", closefd=False)  # the old object takes a pipe for the server's file, and seeks in it
    with connection.makefile("rb") as request:
        environment = marshal.load(request)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    threads = int(environment.get("OMP_NUM_THREADS", 1))
    thread_pools.limit(limits=threads)
    if "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(threads)
    connection.sendall(b"\0")
    threading.Thread(target=_end_with_client, args=[connection], daemon=True).start()


def _end_with_client(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    _kill_workers()
    os.kill(os.getpid(), signal.SIGKILL)


def _kill_workers() -> None:
    """A job ends without the interpreter's shutdown. A worker that outlived it would hold the run's output open."""
    for worker in multiprocessing.active_children():
        worker.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve(sys.argv[1], socket.socket(fileno=int(sys.argv[2])))
    os._exit(0)  # unloading torch takes a second
