"""One command for each workflow rule. They are the workflow's wiring, and no interface for other programs."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

app = typer.Typer(no_args_is_help=True)
File = Annotated[Path, typer.Option()]
Text = Annotated[str, typer.Option()]
Number = Annotated[int, typer.Option()]
Settings = Annotated[dict[str, Any], typer.Option(parser=json.loads, metavar="JSON")]


@app.command()
def download(url: Text, sha256: Text, output: File) -> None:
    from mentionvec import downloads

    downloads.download(url, output, sha256)


@app.command()
def download_dump(url: Text, listing: File) -> None:
    from mentionvec import downloads

    downloads.download_dump(url, listing)


@app.command()
def parse_corpus(shards: list[Path], settings: Settings, threads: Number) -> None:
    from mentionvec.corpus.shards import parse_corpus

    # A downloaded dump is known by its listing.
    sources = [path.parent if path.name == "SHA256SUMS" else path for path in map(Path, settings.pop("sources"))]
    parse_corpus(sources, shards, workers=threads, **settings)


@app.command()
def read_dataset(split_files: list[Path], dataset: File, vocabulary: File) -> None:
    from mentionvec.evaluation.datasets import read_split_files
    from mentionvec.selection.vocabulary import Vocabulary

    data = read_split_files(split_files)
    data.save(dataset, split_files)
    Vocabulary.of(data.words).save(vocabulary)


@app.command()
def find_candidates(shard: File, vocabulary: File, settings: Settings, output: File) -> None:
    from mentionvec.corpus.shards import read_sentences
    from mentionvec.selection.sampling import SamplingSettings, sample_sentences
    from mentionvec.selection.vocabulary import Vocabulary

    sampling = SamplingSettings(**settings)
    sample = sample_sentences(read_sentences(shard), Vocabulary.load(vocabulary), sampling)
    sample.save(output, [shard, vocabulary], sampling)


@app.command()
def select_mentions(candidates: list[Path], vocabulary: File, settings: Settings, output: File) -> None:
    from mentionvec.selection.selections import select_mentions
    from mentionvec.selection.vocabulary import Vocabulary

    select_mentions(Vocabulary.load(vocabulary), candidates, output, **settings)


@app.command()
def fetch_model(settings: Settings, output: File) -> None:
    from mentionvec.encoding.checkpoint import Checkpoint

    checkpoint = Checkpoint.resolve(**settings)
    checkpoint.load()  # downloads it once, here, since a cluster's other nodes may have no network
    checkpoint.save_pin(output)


@app.command()
def encode(
    *,
    selection: File,
    model: File,
    settings: Settings,
    pass_name: Text,
    shard: Number,
    shards: Number,
    cache: File,
    device: Text,
    batch_tokens: Number,
    receipt: File,
) -> None:
    import mentionvec
    from mentionvec.encoding.cache import VectorCache
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.encoding.jobs import encode_shard, shard_of
    from mentionvec.encoding.settings import EncoderSettings

    checkpoint = Checkpoint.read_pin(model)
    encode_shard(
        shard_of(selection, shard, shards),
        VectorCache.for_model(cache, checkpoint, EncoderSettings(**settings), pass_name),
        lambda: mentionvec.Encoder(
            **asdict(checkpoint), **settings, device=device, batch_tokens=batch_tokens or None, progress=True
        ),
        receipt,
    )


@app.command()
def gather_vectors(receipts: list[Path], selection: File, cache: File, encoding: Text, output: File) -> None:
    from mentionvec.encoding.jobs import gather_vectors

    gather_vectors(selection, cache, receipts[0], encoding, output)


@app.command()
def static_vectors(vocabulary: File, model: File, output: File) -> None:
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.encoding.encoder import Encoder
    from mentionvec.selection.vocabulary import Vocabulary
    from mentionvec.word_vectors import WordVectors

    checkpoint, words = asdict(Checkpoint.read_pin(model)), Vocabulary.load(vocabulary).words
    WordVectors.plain(words, Encoder(**checkpoint, device="cpu").static(words)).save(output, [vocabulary], checkpoint)


@app.command()
def rank_mentions(pool: File, settings: Settings, device: Text, memory_mb: Number, output: File) -> None:
    from mentionvec.filtering.idiosyncrasy import rank_pool
    from mentionvec.filtering.pool import open_pool
    from mentionvec.filtering.ranks import save_ranking

    with open_pool(pool) as (_, vectors):
        ranking = rank_pool(vectors, **settings, device=device, memory_mb=memory_mb, progress=True)
    save_ranking(output, ranking, pool, settings)


@app.command()
def average_mentions(pool: File, ranks: File, settings: Settings, output: File) -> None:
    from mentionvec.filtering.averaging import average_variants
    from mentionvec.filtering.pool import open_pool
    from mentionvec.filtering.ranks import read_ranks
    from mentionvec.word_vectors import WordVectors

    with open_pool(pool) as (words, vectors):
        variants = average_variants(vectors, read_ranks(ranks), **settings)
    WordVectors(words, variants).save(output, [pool, ranks], settings)


@app.command()
def score_vectors(
    *,
    selection: Annotated[Path | None, typer.Argument(help="Score only the words that this covers.")] = None,
    dataset: File,
    vectors: File,
    settings: Settings,
    labels: Settings,
    threads: Number,
    output: File,
) -> None:
    from mentionvec.evaluation.datasets import Dataset
    from mentionvec.evaluation.protocol import evaluate
    from mentionvec.evaluation.scores import save_scores
    from mentionvec.selection.selections import read_words
    from mentionvec.word_vectors import WordVectors

    covered, grid = read_words(selection)[0] if selection else None, settings["C"]
    methods = evaluate(
        Dataset.load(dataset), WordVectors.load(vectors), scored_words=covered, grid=grid, threads=threads
    )
    save_scores(output, methods, labels, [dataset, vectors], grid)


@app.command()
def collect_results(scores: list[Path], seed: Number, output: File) -> None:
    from mentionvec.report.results import update_results

    update_results(output, scores, seed)


@app.command()
def write_table3(results: File, published: File, settings: Settings, output: File) -> None:
    from mentionvec.files import write_text
    from mentionvec.report.markdown import table3
    from mentionvec.report.results import COLUMNS, PUBLISHED_COLUMNS, read_table

    write_text(output, table3(read_table(results, COLUMNS), read_table(published, PUBLISHED_COLUMNS), **settings))
