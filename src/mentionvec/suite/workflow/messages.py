"""What a run tells its user, before its first job and after its last."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from mentionvec.io.archives import ARCHIVES
from mentionvec.suite.config.inputs import Corpus
from mentionvec.suite.config.run import Config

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


def summary(targets: Sequence[str], page: Path, config: Config) -> str:
    made = f"Finished {', '.join(targets)}.\nThe report is {page}"
    is_demo = config.is_demo and config.corpus == Corpus()
    return f"\n{made}\n\n{_AFTER_THE_DEMO}" if is_demo else f"\n{made}"
