"""One command for each workflow rule. They are the workflow's wiring, and no interface for other programs."""

import json
import logging
import shutil
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH, language_code
from mentionvec.io.locations import DUMP_LISTING

app = typer.Typer(no_args_is_help=True)
File = Annotated[Path, typer.Option()]
OptionalFile = Annotated[Path | None, typer.Argument()]  # a rule passes an absent input as no argument
OptionalFiles = Annotated[list[Path] | None, typer.Argument()]
Pin = Annotated[Path | None, typer.Option()]  # of the precision, if that is auto or int8
Text = Annotated[str, typer.Option()]
Number = Annotated[int, typer.Option()]
Settings = Annotated[dict[str, Any], typer.Option(parser=json.loads, metavar="JSON")]


@app.callback()
def join_run() -> None:
    from mentionvec.suite.workflow import runs

    runs.join()


def dumps_by_folder(sources: list[str]) -> list[Path]:
    """The sources, with each downloaded dump's folder in place of the listing by which the workflow knows it."""
    return [path.parent if path.name == DUMP_LISTING else path for path in map(Path, sources)]


@app.command()
def download(url: Text, sha256: Text, output: File) -> None:
    from mentionvec.core.bundled import RESOURCES
    from mentionvec.io.locations import Download, read_manifest
    from mentionvec.io.repositories import fetch_listed

    manifest = read_manifest(RESOURCES / "sources.tsv")
    name = next(name for name, entry in manifest.items() if entry == Download(url, sha256) and output.match(name))
    fetch_listed(name, manifest, output.parents[name.count("/")])


@app.command()
def download_archive(name: str, output: File) -> None:
    from mentionvec.io import archives

    archives.fetch(name, output)


@app.command()
def download_dump(url: Text, listing: File) -> None:
    from mentionvec.io import dumps

    dumps.download_dump(url, listing)


@app.command()
def read_dataset(files: list[Path], settings: Settings, outside: Settings, dataset: File, vocabulary: File) -> None:
    """`outside` may name a file of nouns, and a model whose vocabulary narrows them."""
    from mentionvec.pipeline.datasets import jobs
    from mentionvec.pipeline.datasets.reading import Reading
    from mentionvec.pipeline.encoding.checkpoint import Checkpoint
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    lists = [Path(name) for name in outside["nouns"]]
    models = [Path(name) for name in outside["model"]]
    nouns = jobs.read_nouns(lists[0]) if lists else None
    if nouns and models:
        nouns = Checkpoint.read_pin(models[0]).whole_words(nouns)
    reading = Reading(settings["columns"], settings["decimal"])
    data = jobs.read_source(settings["format"], files, settings["seed"], nouns, settings["max_positives"], reading)
    data = jobs.subsample(data, settings["seed"], **settings["subsample"])
    data.save(dataset, [*files, *lists], settings)
    Vocabulary.of(data.words, language_code(settings["language"] or ENGLISH)).save(vocabulary)


@app.command()
def split_in_domain(*, members: OptionalFiles = None, dataset: File, settings: Settings, output: File) -> None:
    from mentionvec.pipeline.datasets.classes import Dataset
    from mentionvec.pipeline.datasets.jobs import read_members
    from mentionvec.pipeline.datasets.splitting import in_domain

    more = read_members(settings["format"], members) if members else {}
    in_domain(Dataset.load(dataset), settings["seed"], more).save(output, [dataset, *(members or ())], settings)


@app.command()
def import_vectors(file: Path, output: File) -> None:
    from mentionvec.io.vectors.reading import read_vectors

    vectors = read_vectors(file)
    if len(vectors.variants) > 1:
        raise InputError(f"{file}: holds {len(vectors.variants)} sets of vectors, but a baseline is one")
    vectors.save(output, [file], {})


@app.command()
def train_skipgram(shards: list[Path], settings: Settings, threads: Number, code: Text, output: File) -> None:
    from mentionvec.pipeline.baselines.skipgram import train_skipgram

    logging.getLogger("gensim").setLevel(logging.INFO)  # its progress
    progress = output.with_suffix(".progress")
    train_skipgram(shards, progress, threads, code=code, **settings).save(output, shards, settings)
    shutil.rmtree(progress)


@app.command()
def fetch_model(settings: Settings, needs: Settings, output: File) -> None:
    """It downloads all of the model's files, here, since a cluster's other nodes may have no network."""
    from mentionvec.pipeline.encoding.capabilities import require_readouts
    from mentionvec.pipeline.encoding.checkpoint import Checkpoint
    from mentionvec.pipeline.encoding.dense import dense_layers
    from mentionvec.pipeline.encoding.description import Description
    from mentionvec.pipeline.encoding.pooling import pooling_of
    from mentionvec.pipeline.encoding.settings import Readout

    checkpoint = Checkpoint.resolve(**settings)
    description = Description.of(checkpoint)
    if needs["int8"] and not description.packing:
        raise InputError(f"{checkpoint.model}: int8 is only for BERT, RoBERTa and MPNet; set its precision to auto")
    pooling_of(checkpoint)
    require_readouts(checkpoint, description, map(Readout.parse, needs["readouts"]), mask_repeats=needs["mask_repeats"])
    checkpoint.load_model(dtype="auto")
    for layer in dense_layers(checkpoint):
        checkpoint.load_weights(layer.folder)
    checkpoint.save_pin(output)


@app.command()
def choose_precision(device: Text, output: File, cluster: bool = False) -> None:
    from mentionvec.pipeline.encoding.precision_pin import save_pin

    save_pin(output, device, for_cluster=cluster)


@app.command()
def encode(
    selections: list[Path],
    *,
    model: File,
    settings: Settings,
    readout: Annotated[list[str], typer.Option()],
    shard: Number,
    shards: Number,
    cache: File,
    device: Text,
    batch_tokens: Number,
    receipt: File,
    pin: Pin = None,
) -> None:
    from mentionvec.pipeline.encoding.checkpoint import Checkpoint
    from mentionvec.pipeline.encoding.encoder import Encoder
    from mentionvec.pipeline.encoding.jobs import encode_shard, shard_of
    from mentionvec.pipeline.encoding.precision_pin import placed
    from mentionvec.pipeline.encoding.settings import Readout

    arguments = asdict(Checkpoint.read_pin(model)) | settings | placed(settings["precision"], device, pin)
    encoder = Encoder(**arguments, batch_tokens=batch_tokens or None, cache=cache, progress=True)
    encode_shard(shard_of(selections, shard, shards), encoder, list(map(Readout.parse, readout)), receipt)


@app.command()
def gather_vectors(receipts: list[Path], selection: File, cache: File, encoding: Text, output: File) -> None:
    from mentionvec.pipeline.encoding.jobs import gather_vectors

    gather_vectors(selection, cache, receipts[0], encoding, output, receipts[1:])


@app.command()
def static_vectors(vocabulary: File, model: File, output: File) -> None:
    from mentionvec.io.vectors.word_vectors import WordVectors
    from mentionvec.pipeline.encoding.checkpoint import Checkpoint
    from mentionvec.pipeline.encoding.encoder import Encoder
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    checkpoint = asdict(Checkpoint.read_pin(model))
    words = Vocabulary.load(vocabulary).words
    WordVectors.plain(words, Encoder(**checkpoint, device="cpu").static(words)).save(output, [vocabulary], checkpoint)


@app.command()
def rank_mentions(pool: File, settings: Settings, device: Text, memory_mb: Number, output: File) -> None:
    from mentionvec.pipeline.filtering.idiosyncrasy import rank_pool
    from mentionvec.pipeline.filtering.pool import open_pool
    from mentionvec.pipeline.filtering.ranks import save_rankings

    search = partial(rank_pool, device=device, memory_mb=memory_mb, repeatable=settings["repeatable"], progress=True)
    with open_pool(pool) as (_, vectors):
        rankings = {n: search(vectors.first(n), settings["backend"], settings["max_k"]) for n in settings["sentences"]}
    save_rankings(output, rankings, pool, settings)


@app.command()
def average_mentions(*, ranks: OptionalFile = None, pool: File, settings: Settings, output: File) -> None:
    from mentionvec.io.vectors.word_vectors import WordVectors
    from mentionvec.pipeline.filtering.averaging import average_variants
    from mentionvec.pipeline.filtering.filters import FilterSettings
    from mentionvec.pipeline.filtering.pool import open_pool
    from mentionvec.pipeline.filtering.ranks import read_ranks

    variants = []
    with open_pool(pool) as (words, vectors):
        for n in settings["sentences"]:
            grids = FilterSettings(**settings["grids"], ranks=read_ranks(ranks, n) if ranks else None)
            variants += average_variants(vectors, n, settings["filters"], grids, settings["aggregators"])
    WordVectors(words, variants).save(output, [pool, ranks] if ranks else [pool], settings)


@app.command()
def score_vectors(
    *,
    selection: OptionalFile = None,
    dataset: File,
    vectors: File,
    settings: Settings,
    labels: Settings,
    threads: Number,
    output: File,
) -> None:
    """With a selection, score only the words that it covers."""
    from mentionvec.pipeline.evaluation.jobs import score_vectors

    score_vectors(dataset, vectors, selection, output, labels=labels, settings=settings, threads=threads)
