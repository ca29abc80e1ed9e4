"""The projected time, memory and disk of a run's jobs, by stage, and whether they fit this machine."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

import psutil

from mentionvec.core.errors import InputError
from mentionvec.io.files import nearest_existing
from mentionvec.suite.workflow.costs import Cost, Costs, Wildcards
from mentionvec.suite.workflow.messages import aligned, duration

_STAGES = {
    "Downloads": ("download", "download_archive", "download_dump", "fetch_model"),
    "Parsing": ("parse_corpus", "read_dataset", "split_in_domain", "read_ontology", "list_concepts", "import_vectors"),
    "Selection": (
        *("sample_shard", "rank_neighbours", "sample_shard_by_pmi"),
        *("find_home_articles", "merge_candidates", "merge_pmi_candidates", "look_up"),
        *("select_mentions", "select_given", "select_prompts"),
    ),
    "Skip-gram": ("train_skipgram",),
    "Encoding": ("encode", "embed_words", "export_vectors", "static_vectors", "peer_vectors"),
    "Filters": ("gather_vectors", "rank_mentions", "average_mentions"),
    "Classifiers": ("score_vectors",),
    "Ontologies": ("score_ontology", "rank_ontology"),
    "Report": ("tabulate_examples", "draw_figure", "collect_results", "write_table", "write_plot", "write_page"),
}
_REST = "The rest"
_HEADER = ("Stage", "Jobs", "Core-hours", "GPU-hours", "GB of memory a job", "GB of disk")
_LONG_SECONDS = 1800
_ANYWAY = "The projection is rough: to start anyway, add --config check_resources=false"


def stage_of(rule: str) -> str:
    return next((stage for stage, rules in _STAGES.items() if rule in rules), _REST)


class Projection:
    def __init__(self, jobs: Sequence[tuple[str, Wildcards]], costs: Costs, cache: Path) -> None:
        """Each job is its rule's name and its wildcards."""
        self.costs = costs.of_all(jobs)
        self._rules: dict[str, list[Cost]] = {rule: [] for rules in _STAGES.values() for rule in rules}
        for (rule, _), cost in zip(jobs, self.costs, strict=True):
            self._rules.setdefault(rule, []).append(cost)
        self._cache = cache

    @property
    def is_long(self) -> bool:
        return sum(cost.cpu + cost.gpu for cost in self.costs) >= _LONG_SECONDS

    def table(self, *, by_rule: bool = False) -> str:
        rows = []
        for stage, rules in self._by_stage().items():
            rows.append(_row(stage, [cost for costs in rules.values() for cost in costs], _disk(rules.values())))
            rows += [_row(f"  {rule}", costs, _disk([costs])) for rule, costs in rules.items() if by_rule]
        rows += [_row("All", self.costs, self._most_disk())] if self.costs else []
        return f"Projected for these jobs, roughly, if nothing is cached:\n{aligned([_HEADER, *rows])}"

    def _by_stage(self) -> dict[str, dict[str, list[Cost]]]:
        """The stages and the rules that have jobs, in their order."""
        stages: dict[str, dict[str, list[Cost]]] = {}
        for rule, costs in self._rules.items():
            if costs:
                stages.setdefault(stage_of(rule), {})[rule] = costs
        return stages

    def _most_disk(self) -> float:
        """A stage's files come on top of those that the earlier ones have left."""
        left = most = 0.0
        for rules in self._by_stage().values():
            most = max(most, left + _disk(rules.values()))
            left += _staying(rules.values())
        return most

    def total_time(self, cores: int) -> str:
        machine = f"{cores} cores" if cores > 1 else "one core"
        if any(cost.gpu for cost in self.costs):
            machine += " and one H100"
        seconds = sum(cost.seconds_on(cores) for cost in self.costs)
        return f"That is about {duration(seconds)} on {machine}, besides the downloads."

    def check_disk(self, folder: Path) -> None:
        """The cache may already hold what the jobs would add, so its size is taken off."""
        free = shutil.disk_usage(nearest_existing(folder)).free / 1e9
        projected = self._most_disk()
        if projected <= free:
            return
        held = sum(file.stat().st_size for file in self._cache.glob("*/*.h5")) / 1e9
        needed = projected - min(held, sum(cost.cached for cost in self.costs))
        if needed > max(free, 1):
            raise InputError(
                f"{folder}: this run needs about {needed:,.0f} GB of disk, and {free:,.0f} are free. Set results_dir "
                f"to a larger disk, or ask for fewer targets. {_ANYWAY}"
            )

    def check_memory(self, side_by_side: int) -> None:
        """For jobs that run on this machine, so many at once."""
        there = memory_gb()
        largest, stage = max((cost.memory, stage_of(rule)) for rule, costs in self._rules.items() for cost in costs)
        if largest > there:
            raise InputError(
                f"{stage}: a job needs about {largest:,.0f} GB of memory, and this machine has {there:,.0f}. Use a "
                f"larger one, or smaller settings. {_ANYWAY}"
            )
        together = sum(sorted(cost.memory for cost in self.costs if not cost.alone)[-side_by_side:])
        if together > there:
            raise InputError(
                f"{side_by_side} jobs at once may need {together:,.0f} GB of memory, and this machine has "
                f"{there:,.0f}. Add --resources mem_mb={int(900 * there)}, so that fewer run at once. {_ANYWAY}"
            )


def memory_gb() -> float:
    """The machine's memory, or any smaller limit of a container or an allocation."""
    limits = [psutil.virtual_memory().total]
    membership = Path("/proc/self/cgroup")
    for line in membership.read_text("utf-8").splitlines() if membership.exists() else ():
        group = Path(line.split(":", 2)[2].lstrip("/"))
        files = (Path("/sys/fs/cgroup", folder, "memory.max") for folder in (group, *group.parents))
        texts = (file.read_text("utf-8").strip() for file in files if file.exists())
        limits += [int(text) for text in texts if text.isdecimal()]
    return min(limits) / 1e9


def _disk(by_rule: Collection[Sequence[Cost]]) -> float:
    """What one rule's jobs leave for a while is gone before another's comes."""
    return _staying(by_rule) + max(map(_passing, by_rule))


def _staying(by_rule: Collection[Sequence[Cost]]) -> float:
    return sum(cost.kept + cost.cached for costs in by_rule for cost in costs)


def _passing(costs: Sequence[Cost]) -> float:
    """Jobs that take all cores do so one at a time."""
    largest = max((cost.passing for cost in costs if cost.alone), default=0)
    return largest + sum(cost.passing for cost in costs if not cost.alone)


def _row(name: str, jobs: Sequence[Cost], disk: float) -> list[str]:
    hours = (sum(cost.cpu for cost in jobs) / 3600, sum(cost.gpu for cost in jobs) / 3600)
    figures = (*hours, max(cost.memory for cost in jobs), disk)
    return [name, str(len(jobs)), *(f"{figure:,.1f}" for figure in figures)]
