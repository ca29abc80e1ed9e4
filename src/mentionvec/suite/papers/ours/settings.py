"""What the recipe's tables take from the config's section `best`, where one key doesn't say it."""

from dataclasses import replace

from mentionvec.core.errors import InputError
from mentionvec.embedding.ablation import ablations
from mentionvec.embedding.recipe import BEST
from mentionvec.embedding.views import CorpusView
from mentionvec.suite.config.papers import Peer
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.experiment import Maker, Method, Model
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.study import EmbeddingJob, Study


def datasets(config: Config) -> list[str]:
    return config.li2021.datasets if config.best.datasets is None else config.best.datasets


def subsamples_of_table3(config: Config) -> dict[str, dict[str, int]]:
    overrides = config.li2021.overrides.items()
    return {dataset: changes.model_dump(include={"words", "classes"}) for dataset, changes in overrides}


def with_ablations(study: Study, _: str, job: EmbeddingJob) -> EmbeddingJob:
    """The recipe, its parts, and masked RAND."""
    sizes = sorted(study.config.best.ablation.sentences)
    baselines = [CorpusView(n=size, name=f"masked RAND {size}") for size in sizes]
    return replace(job, recipes={**job.recipes, **ablations(study.recipe, baselines)})


def peers(study: Study, _: ScoreTable) -> list[Method]:
    methods = []
    for name, peer in _peers(study.config).items():
        encoding = Maker.DISTILLED.value if peer.distilled else Maker.ROW_RECIPE + name
        methods.append(Method(name, encoding=encoding, model=Model(peer.model) if peer.model else None))
    return methods


def peer_embedding(study: Study, encoding: str, usual: EmbeddingJob) -> EmbeddingJob:
    name = encoding.removeprefix(Maker.ROW_RECIPE)
    peer = _peers(study.config)[name]
    recipe = study.read_recipe(peer.recipe) if peer.recipe else study.recipe
    return EmbeddingJob(
        recipes={name: replace(recipe, dimension=peer.dimension or recipe.dimension)},
        dictionaries=peer.get("dictionaries", usual.dictionaries),
        precision=peer.precision or usual.precision,
    )


def check(config: Config) -> None:
    section = config.best
    taken = sorted(section.words.keys() & config.datasets.keys())
    if taken:
        raise InputError(f"best.words: {taken[0]} is the name of a dataset; give the list another")
    _require_kinds(config, section.datasets or [], "classes", "pairs", "ratings")
    for names in (section.corpus_datasets, section.paired_datasets, section.ablation.datasets, section.peers.datasets):
        _require_kinds(config, names, "classes")


def _require_kinds(config: Config, names: list[str], *kinds: str) -> None:
    for name in names:
        if config.dataset("li2021", name).kind not in kinds:
            raise InputError(f"best names the dataset {name} where it needs one of {' or '.join(kinds)}")


def _peers(config: Config) -> dict[str, Peer]:
    return {BEST: Peer()} | {name: peer for name, peer in config.best.peers.rows.items() if peer}
