"""What a run tells its user, before its first job and after its last."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from mentionvec.io.archives import ARCHIVES
from mentionvec.suite.config.inputs import Corpus
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.workflow.setup import Setup

_ESCAPED = re.compile(r"\\(.)")
_AFTER_THE_DEMO = """\
This demo has a two-layer model and 106 articles, so its scores say nothing about the papers. Next:
  mentionvec run --configfile simple              real tables from Simple English Wikipedia, overnight
  mentionvec embed --words FILE -o vectors.h5     vectors for your own words"""


def downloads(jobs: Iterable[Any]) -> str:
    """What these of Snakemake's jobs will fetch. Empty if they fetch nothing."""
    lines = []
    rules: Counter[str] = Counter()
    for job in jobs:
        rules[job.rule.name] += 1
        if job.rule.name == "download_dump":
            lines.append(f"the dump at {job.params.url}")
        elif job.rule.name == "download_archive":
            archive = ARCHIVES[job.wildcards.source]
            lines.append(f"{archive.title}, {archive.megabytes} MB")
    lines.sort()
    if rules["download"]:
        lines.append(f"small files of datasets: {rules['download']}")
    if rules["fetch_model"]:
        lines.append(f"models, unless they are here already: {rules['fetch_model']}")
    return "\n  ".join(["This run will download", *lines]) if lines else ""


def summary(setup: Setup) -> str:
    """With the first table of scores that was asked for."""
    targets = setup.requested_targets
    declared = map(setup.plan.declared.__getitem__, targets)
    stems = (table.stem for table in declared if isinstance(table, ScoreTable) and setup.scores(table.target))
    tables = [_first_table(setup.files.reports / f"{stem}.md") for stem in islice(stems, 1)]
    parts = [*tables, f"Finished {', '.join(targets)}.\nThe report is {setup.files.reports / 'index.html'}"]
    if setup.config.is_demo and setup.config.corpus == Corpus():
        parts.append(_AFTER_THE_DEMO)
    return "".join(f"\n{part}\n" for part in parts).rstrip()


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table for a terminal, with names in its first column and figures in the others."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for name, *rest in rows)


def duration(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


def _first_table(markdown: Path) -> str:
    """With the headings above it."""
    lines = markdown.read_text("utf-8").splitlines()
    start = next((number for number, line in enumerate(lines) if line.startswith("|")), len(lines))
    headings = [line.lstrip("# ") for line in lines[:start] if line.startswith("#")]
    table = takewhile(lambda line: line.startswith("|"), lines[start:])
    rows = [line.replace("**", "")[2:-2].split(" | ") for line in table if not line.startswith("| ---")]
    return _ESCAPED.sub(r"\1", "\n".join([*headings, "", aligned(rows)]))
