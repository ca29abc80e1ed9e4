"""The projected time and disk of a finished run on a CPU, beside what it took. Start it in the run's working folder."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd
from snakemake.io import glob_wildcards

from mentionvec.core.bundled import ROOT
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.workflow.costs import Costs, Wildcards
from mentionvec.suite.workflow.projection import stage_of
from mentionvec.suite.workflow.setup import Setup
from mentionvec.suite.workflow.sizes import sentences_in

_TIMES = re.compile(r'TIMES / "((\w+)[^"]*)"')
# A table's id may have a dash, and so may a peer's encoding.
_PATTERNS = {"{encoding}-": "{encoding,(?:EMBED-.+(?=-best-)|EMBED-BEST|[^-/]+)}-", "{repetition}": "{repetition,.*}"}
# The rule that wrote a file, by its path. The first that fits counts.
_WRITERS = {
    "train_skipgram": r"^skipgram",
    "parse_corpus": r"^corpus/",
    "import_vectors": r"^baselines/",
    "merge_candidates": r"/candidates/",
    "select_mentions": r"/selection\.h5",
    "embed_words": r"/NONE/.*/words\.h5",
    "average_mentions": r"/(words|idiosyncrasy)\.h5",
    "score_vectors": r"/scores-",
}


def timed_jobs(times: Path) -> Iterator[tuple[str, Wildcards, float]]:
    """Each job's rule, wildcards and seconds."""
    rules = "".join(file.read_text("utf-8") for file in (ROOT / "workflow/rules").iterdir())
    for pattern, rule in _TIMES.findall(rules):
        constrained = reduce(lambda text, change: text.replace(*change), _PATTERNS.items(), pattern)
        found = glob_wildcards(str(times / constrained))
        for values in zip(*found, strict=True) if found._fields else [()]:
            wildcards = dict(zip(found._fields, values, strict=True))
            file = times / pattern.format(**wildcards)
            if file.exists():
                yield rule, wildcards, float(pd.read_csv(file, sep="\t")["s"][0])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.projection", description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--cores", type=int, default=2, help="that the run had")
    parser.add_argument("--by-rule", action="store_true")
    options = parser.parse_args()
    setup = Setup(read_config([options.config], {}))
    sentences = sentences_in(setup.config.corpus, setup.locator, summary=None)  # as before the run
    costs = Costs(setup.plan, sentences, on_gpu=False, in_int8=setup.config.encoder.precision != "fp32")
    name_of = str if options.by_rule else stage_of
    totals: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(4))
    jobs = list(timed_jobs(setup.files.times))
    for (rule, _, seconds), cost in zip(jobs, costs.of_all([job[:2] for job in jobs]), strict=True):
        totals[name_of(rule)] += cost.cpu, seconds * (options.cores if cost.alone else 1), cost.kept + cost.cached, 0
    for file in setup.files.work.rglob("*.h5"):
        path = file.relative_to(setup.files.work).as_posix()
        rule = next((rule for rule, pattern in _WRITERS.items() if re.search(pattern, path)), "read_dataset")
        totals[name_of(rule)][3] += file.stat().st_size / 1e9
    totals[name_of("encode")][3] += sum(file.stat().st_size for file in setup.files.cache.rglob("*.h5")) / 1e9
    totals["All"] = np.sum(list(totals.values()), axis=0)
    print("| | Core-seconds: projected | measured | GB kept: projected | measured |\n| --- |" + " ---: |" * 4)
    for name, (projected, measured, room, used) in totals.items():
        print(f"| {name} | {projected:,.0f} | {measured:,.0f} | {room:.2f} | {used:.2f} |")


if __name__ == "__main__":
    main()
