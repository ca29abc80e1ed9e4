"""A real SLURM of one node with a dummy GPU, on loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.slow.support import started, wait_for

# The job-step plugin drops SLURM_CONF from the environment, so no other place works.
_SYSTEM_FOLDER = Path("/etc/slurm")
_SETTINGS = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MinJobAge=3600
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ReturnToService=2
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=64000 Gres=gpu:1
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
"""


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@contextmanager
def one_node_slurm(folder):
    if os.geteuid() or not all(map(shutil.which, ("munged", "slurmctld", "slurmd"))):
        pytest.skip("needs root, and Debian's slurm-wlm and munge")
    files = {
        "slurm.conf": _SETTINGS.format(host=socket.gethostname().partition(".")[0], folder=folder),
        "cgroup.conf": "CgroupPlugin=cgroup/v1\n",
        # A job that is told of a GPU insists on using it, which this one can't be.
        "gres.conf": "Name=gpu File=/dev/zero Flags=no_gpu_env\n",
    }
    if "SLURM_CONF" in os.environ or any(os.path.lexists(_SYSTEM_FOLDER / name) for name in files):
        pytest.skip("SLURM is already configured here, and the test must not reach a real cluster")
    with ExitStack() as stack:
        for name, text in files.items():
            (_SYSTEM_FOLDER / name).write_text(text)
            stack.callback((_SYSTEM_FOLDER / name).unlink)
        (folder / "munge.key").write_bytes(os.urandom(128))
        places = (f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed"))
        munged = ["munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *places]
        stack.enter_context(started(munged, folder / "munged.log"))
        wait_for((folder / "munge.socket").exists, 30)
        for daemon in ("slurmctld", "slurmd"):
            stack.enter_context(started([daemon, "-D"], folder / f"{daemon}.log"))
        wait_for(lambda: ask("sinfo", "--noheader", "--format=%T").strip() == "idle", 60)
        try:
            yield
        finally:
            ask("scancel", "--partition=main")
            wait_for(lambda: not ask("squeue", "--noheader"), 120)
