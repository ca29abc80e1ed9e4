"""Each heavy stage beside its best peer, on the input of a finished workflow run. Prints Markdown."""

import argparse
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import hardware
from benchmarks.inputs import Inputs
from mentionvec import InputError
from mentionvec.io import store

STAGES = [
    *("extraction", "strategies", "joint_selection", "ranking", "finished_run", "encoding", "host"),
    *("quality", "filtering", "classification", "logistic", "streaming", "large_pools"),
]


def _dumps_of(run: Path) -> list[Path]:
    """The MediaWiki dumps that a run parsed."""
    from mentionvec.pipeline.corpus.formats import detect_format

    with store.read(run / "corpus/0.h5", "sentences") as reader:
        sources = [run / "corpus" / source["path"] for source in reader.provenance["inputs"]]
    return [source for source in sources if detect_format(source)[0] == "MediaWiki XML"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(STAGES)}; by default all")
    parser.add_argument("--run", type=Path, default=Path("results/demo"), help="a run's folder (default: %(default)s)")
    parser.add_argument("--dump", type=Path, action="append", help="a slice of a dump; by default the demo's")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    unknown = set(options.stages) - set(STAGES)
    if unknown:
        parser.error(f"unknown stages: {', '.join(unknown)}")
    print(hardware())
    try:
        for stage in options.stages or STAGES:
            dumps = options.dump or (_dumps_of(Path("results/demo")) if stage in ("extraction", "streaming") else [])
            with tempfile.TemporaryDirectory(dir=options.run.parent) as scratch:
                import_module(f"benchmarks.{stage}").run(Inputs(options.run, dumps, Path(scratch), options.repeats))
    except InputError as error:
        sys.exit(f"benchmarks: {error}")


if __name__ == "__main__":
    main()
