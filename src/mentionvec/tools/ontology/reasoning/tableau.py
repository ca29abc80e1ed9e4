"""rustdl's full search. It runs as a script that can be stopped, since the only limit on it must be ours."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import rustdl

# At any of its own limits, rustdl answers "satisfiable" and gives no sign.
_NO_LIMITS = {
    "RUSTDL_MAX_NODES": "0",
    "RUSTDL_CONSISTENCY_FALLBACK_MS": "86400000",  # 0 would be no time at all
    "RUSTDL_TABLEAU_EARLY_ABANDON": "0",
    "RUSTDL_ADAPTIVE_BUDGET": "0",
}


def unsatisfiable(document: str, classes: Sequence[str], seconds: float) -> list[str] | None:
    """Some of the classes that can have no member, if there are any; or None if that is not settled in time."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "module.ofn")
        path.write_text(document, "utf-8")
        command = [sys.executable, "-P", __file__, str(path)]
        settings = {name: value for name, value in os.environ.items() if not name.startswith("RUSTDL_")} | _NO_LIMITS
        asked = json.dumps(classes).encode()
        try:
            done = subprocess.run(command, input=asked, capture_output=True, timeout=seconds, check=True, env=settings)
        except subprocess.SubprocessError:
            return None
    return list(json.loads(done.stdout))


def _search(path: str, classes: list[str]) -> list[str]:
    if not rustdl.is_consistent(path):
        return classes
    return next(([name] for name in classes if not rustdl.is_class_satisfiable(path, name)), [])


if __name__ == "__main__":
    print(json.dumps(_search(sys.argv[1], json.load(sys.stdin))))
