"""Whole commands under their default options, each beside its yardstick. Prints Markdown.

python -m benchmarks.commands TERMS

TERMS has 1,000 terms or more, one a line. The models and dictionaries must have been downloaded. Each repeat starts
from the cache that one earlier `embed`, of other words, has left, so none of the timed words or prompts is in it.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import hardware, print_table

SCRIPT = str(Path(__file__).with_name("plain_script.py"))
EARLIER_WORDS = ("kettle", "sparrow", "violin")
NEW_WORDS = ("heron", "chisel", "mango")
TERMS = 1000
# In the order in which they run. All are arguments of Python.
COMMANDS = {
    "script, 3 words": [SCRIPT, "few.txt", "plain.npz"],
    "embed, 3 new words": shlex.split("-m mentionvec embed --words few.txt -o few.h5"),
    "explain": ["-m", "mentionvec", "explain", NEW_WORDS[0]],
    "script, 1,000 terms": [SCRIPT, "many.txt", "plain.npz"],
    "embed, 1,000 terms": shlex.split("-m mentionvec embed --words many.txt -o many.h5"),
    "cluster, 50 groups, no names": shlex.split("-m mentionvec cluster --vectors many.h5 -k 50 --no-names"),
    "cluster, 50 named groups": shlex.split("-m mentionvec cluster --vectors many.h5 -k 50"),
}
YARDSTICKS = {
    "the first embed of all, 3 words": "script, 3 words",
    "embed, 3 new words": "script, 3 words",
    "explain": "script, 3 words",
    "embed, 1,000 terms": "script, 1,000 terms",
    "cluster, 50 named groups": "cluster, 50 groups, no names",
}


def seconds_of(arguments: list[str], folder: Path, cache: Path) -> float:
    # Offline, the script doesn't wait for the hub, which would flatter us.
    environment = os.environ | {"MENTIONVEC_CACHE": str(cache), "HF_HUB_OFFLINE": "1"}
    start = time.perf_counter()
    result = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return time.perf_counter() - start


def measure(terms: list[str], folder: Path, repeats: int) -> dict[str, float]:
    for name, words in {"earlier.txt": EARLIER_WORDS, "few.txt": NEW_WORDS, "many.txt": terms}.items():
        (folder / name).write_text("\n".join(words), "utf-8")
    times = defaultdict(list)
    first = ["-m", "mentionvec", "embed", "--words", "earlier.txt", "-o", "earlier.h5"]
    times["the first embed of all, 3 words"].append(seconds_of(first, folder, folder / "first"))
    for repeat in range(repeats):
        cache = shutil.copytree(folder / "first", folder / f"cache-{repeat}")
        for name, arguments in COMMANDS.items():
            times[name].append(seconds_of(arguments, folder, cache))
            print(f"  {name}: {times[name][-1]:.2f} s", file=sys.stderr)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument("terms", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    terms = options.terms.read_text("utf-8").splitlines()[:TERMS]
    if len(terms) < TERMS:
        parser.error(f"{options.terms} has fewer than {TERMS} lines")
    with TemporaryDirectory() as folder:
        seconds = measure(terms, Path(folder), options.repeats)
    rows = [
        (
            name,
            f"{seconds[name]:.1f}",
            yardstick,
            f"{seconds[yardstick]:.1f}",
            f"{seconds[name] / seconds[yardstick]:.2f}",
        )
        for name, yardstick in YARDSTICKS.items()
    ]
    print_table(hardware(), ("Command", "Seconds", "Yardstick", "Seconds", "Ratio"), rows)


if __name__ == "__main__":
    main()
