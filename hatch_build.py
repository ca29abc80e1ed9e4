"""Compiles the optional int8 kernel. Without it, mentionvec works all the same, through oneDNN."""

import os
import shlex
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_FLAGS = ("-O3", "-mavx2", "-mfma", "-fopenmp", "-fPIC", "-shared")


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sysconfig.get_platform() != "linux-x86_64":
            return
        self._scratch = TemporaryDirectory()
        source = Path(self.root, "src/mentionvec/encoding/avx2.c")
        kernel = Path(source.parent if version == "editable" else self._scratch.name, "avx2.kernel.so")
        try:
            subprocess.run([*shlex.split(os.environ.get("CC", "cc")), *_FLAGS, source, "-o", kernel, "-lm"], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            self.app.display_warning(f"mentionvec goes without its int8 kernel: {error}")
            return
        if version != "editable":
            build_data["force_include"][str(kernel)] = f"mentionvec/encoding/{kernel.name}"
            build_data.update(pure_python=False, tag="py3-none-linux_x86_64")
