"""Notes the commit, and compiles the optional CPU kernels. Without them, mentionvec works through torch."""

import os
import runpy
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


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version != "editable":
            self._note_commit(build_data)
        if sysconfig.get_platform() == "linux-x86_64":
            self._compile_kernels(version, build_data)

    def _note_commit(self, build_data: dict[str, Any]) -> None:
        names = runpy.run_path(str(Path(self.root, "src/mentionvec/core/version.py")))
        note = Path(self._scratch.name, names["COMMIT_FILE"])
        note.write_text(names["commit_of"](Path(self.root)), encoding="utf-8")
        build_data["force_include"][str(note)] = f"mentionvec/_workflow/{note.name}"

    def _compile_kernels(self, version: str, build_data: dict[str, Any]) -> None:
        compiler = shlex.split(os.environ.get("CC", "cc"))
        for name, instructions in _INSTRUCTIONS.items():
            source = Path(self.root, f"src/mentionvec/pipeline/encoding/kernels/{name}.c")
            kernel = Path(source.parent if version == "editable" else self._scratch.name, f"{name}.kernel.so")
            try:
                subprocess.run([*compiler, *_FLAGS, *instructions, source, "-o", kernel, "-lm"], check=True)
            except (OSError, subprocess.CalledProcessError) as error:
                self.app.display_warning(f"mentionvec goes without its {name} kernel: {error}")
                continue
            if version != "editable":
                build_data["force_include"][str(kernel)] = f"mentionvec/pipeline/encoding/kernels/{kernel.name}"
                build_data.update(pure_python=False, tag="py3-none-linux_x86_64")
