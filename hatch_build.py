"""Compiles the optional CPU kernels. Without them, mentionvec works all the same, through torch."""

import os
import shlex
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_FLAGS = ("-O3", "-mfma", "-fopenmp", "-fPIC", "-shared")
_INSTRUCTIONS = {
    "avx2": ("-mavx2",),
    "avx512": ("-mavx512bw",),
    "vnni": ("-mavx512vnni",),
    "amx": ("-mavx512f", "-mamx-tile", "-mamx-int8"),
}


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sysconfig.get_platform() != "linux-x86_64":
            return
        self._scratch = TemporaryDirectory()
        compiler = shlex.split(os.environ.get("CC", "cc"))
        for name, instructions in _INSTRUCTIONS.items():
            source = Path(self.root, f"src/mentionvec/encoding/kernels/{name}.c")
            kernel = Path(source.parent if version == "editable" else self._scratch.name, f"{name}.kernel.so")
            try:
                subprocess.run([*compiler, *_FLAGS, *instructions, source, "-o", kernel, "-lm"], check=True)
            except (OSError, subprocess.CalledProcessError) as error:
                self.app.display_warning(f"mentionvec goes without its {name} kernel: {error}")
                continue
            if version != "editable":
                build_data["force_include"][str(kernel)] = f"mentionvec/encoding/kernels/{kernel.name}"
                build_data.update(pure_python=False, tag="py3-none-linux_x86_64")
