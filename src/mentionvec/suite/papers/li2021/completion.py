"""Table 5's experiments and results, from the config's section `ontology`."""

from collections.abc import Iterator, Sequence
from typing import Any

from mentionvec.core.errors import InputError, require_choice
from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.completion.methods import EVERYTHING, RANDOM, shuffled, without_graph
from mentionvec.suite.config.papers import OntologyChanges, Variant
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.experiment import CONTROLS, SKIPGRAM, Experiment, Maker, Method
from mentionvec.suite.tables.paper import Paper, ScoreTable
from mentionvec.suite.tables.results import Result
from mentionvec.suite.tables.study import Study, baselines_of
from mentionvec.suite.tables.summaries import Scored

# A part's id holds the R-GCN's restricted scores. These end the ids of the others.
OPEN = "-open"
BASELINES = "-baselines"
VERSUS_RANDOM = "-vs-random"
VERSUS_SHUFFLED = "-vs-shuffled"
VERSUS_SIMILARITY = "-vs-similarity"
_SHOWN = {"restricted": ("P", "R", "F1"), "open": ("P", "R", "F1", "AP")}
_ENCODED = {
    "BERT_static": Method(encoding="STATIC"),
    **dict.fromkeys(("NM_all", "NM_filter"), Method("", "RAND", "LAST")),
    **dict.fromkeys(("AVG_all", "AVG_filter"), Method("", "RAND", "MASK")),
    BEST: Method(encoding=Maker.RECIPE.value),
}
_ID = "5"


def variants_in(config: Config) -> dict[str, Variant]:
    """The settings of Table 5 and of its variants, by their ids."""
    return {_ID: Variant()} | {f"{_ID}-{name}": own for name, own in config.ontology.variants.items() if own}


def parts(config: Config) -> list[dict[str, str]]:
    return [{"id": id} for id in variants_in(config)]


def sentences(config: Config) -> int:
    return config.ontology.sentences or config.li2021.sentences


def folds(config: Config) -> dict[str, int | None]:
    return {name: _setting(config, name, "folds") for name in _ontologies(config)}


def all_ks(config: Config) -> list[int]:
    """The concepts of all ontologies are filtered together."""
    return sorted({k for name in _ontologies(config) for k in _ks(config, name)})


def check(config: Config) -> None:
    files = [name for name, path in config.li2021.vectors.items() if path]
    for name in (name for id in variants_in(config) for name in _names(config, id)):
        require_choice("method under `ontology`", name, dict.fromkeys([SKIPGRAM, *files, *_ENCODED]))
    unknown = sorted(config.ontology.overrides.keys() - config.datasets.keys())
    if unknown:
        raise InputError(f"ontology.overrides names {unknown[0]}, which is not under `datasets`")


def methods(study: Study, table: ScoreTable) -> list[Method]:
    rows = list(_rows(study.config, table).values())
    return [*rows, Method(CONTROLS)] if rows else []


def scoring(study: Study, table: ScoreTable, experiment: Experiment) -> dict[str, Any]:
    config = study.config
    section = config.ontology
    ontology = experiment.dataset
    variant = variants_in(config)[table.id]
    by_k = [f"k={k}" for k in _ks(config, ontology)]
    scored = {}
    for name, row in _rows(config, table).items():
        if row.encoding == experiment.encoding and row.name in ("", experiment.model):
            scored[name] = by_k if name in ("NM_filter", "AVG_filter") else [""]
    changes = section.overrides.get(ontology, OntologyChanges())
    return {
        "methods": scored,
        "back_off": variant.back_off,
        "dimension": section.dimension,
        "seeds": training_seeds(study, variant.seeds or _setting(config, ontology, "seeds") or section.seeds),
        "rgcn": section.rgcn.model_dump() | changes.rgcn.model_dump() | variant.rgcn.model_dump(),
    }


def training_seeds(study: Study, count: int) -> list[int]:
    """No two repetitions share one."""
    first = study.config.seed + study.repetition * count
    return list(range(first, first + count))


def results(_table: ScoreTable, scored: Sequence[Scored], _paper: Paper, seed: int) -> Iterator[Result]:
    named = {(labels["table"], labels["dataset"], scores.method): (labels, scores) for labels, scores in scored}
    for (table, dataset, method), (labels, scores) in named.items():
        is_baseline = method in (RANDOM, EVERYTHING) or (table, dataset, without_graph(method)) not in named
        others = {VERSUS_RANDOM: RANDOM, VERSUS_SHUFFLED: shuffled(method), VERSUS_SIMILARITY: without_graph(method)}
        tables = {BASELINES: None} if is_baseline else {"": None} | others
        for protocol, start in (("restricted", table), ("open", table + OPEN)):
            for ending, other in tables.items():
                summary = scores.summary(protocol, seed, named[table, dataset, other][1] if other else None)
                names = {"method": method, "table": start + ending}
                yield from (labels | row | names for row in summary if row["metric"] in _SHOWN[protocol])


def _ontologies(config: Config) -> list[str]:
    return [name for name in config.li2021.datasets if config.dataset("li2021", name).kind == "ontology"]


def _names(config: Config, id: str) -> list[str]:
    own = variants_in(config)[id].methods
    return config.ontology.methods if own is None else own


def _rows(config: Config, table: ScoreTable) -> dict[str, Method]:
    """Without skip-gram, if that is turned off."""
    known = {name: Method(name) for name in baselines_of(table)} | _ENCODED
    return {name: known[name] for name in _names(config, table.id) if name in known}


def _ks(config: Config, ontology: str) -> list[int]:
    return sorted(_setting(config, ontology, "k") or config.filter.k)


def _setting(config: Config, ontology: str, key: str) -> Any:
    changes = config.ontology.overrides.get(ontology, OntologyChanges())
    return changes.get(key, getattr(config.ontology, key))
