"""The commands for a user's own documents and words: `terms`, `embed` and `explain`."""

import logging
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mentionvec.cli import options
from mentionvec.cli.embedder_options import EmbedderOptions, with_embedder_options
from mentionvec.core import bundled
from mentionvec.core.errors import InputError
from mentionvec.core.parallel import available_cores
from mentionvec.io.files import protect_inputs
from mentionvec.io.locations import default_cache
from mentionvec.pipeline.encoding.settings import ENCODINGS
from mentionvec.pipeline.selection.strategies import PROMPT, STRATEGIES
from mentionvec.pipeline.terms import DEFAULT_COUNT

if TYPE_CHECKING:
    from mentionvec.embedding.result import Embedding
    from mentionvec.embedding.views import View

log = logging.getLogger(__name__)
app = typer.Typer()
_ONE_VIEW = "One plain mean, in place of a recipe"


@app.command("terms")
def find_terms(
    documents: options.Corpus,
    count: Annotated[int, typer.Option("-n", "--count", min=1, help="How many to show.")] = DEFAULT_COUNT,
    output: options.TableOutput = None,
    language: options.Language = None,
    column: options.TextColumn = None,
    accept_truncated: options.AcceptTruncated = False,
    threads: options.Threads = None,
    cache: options.Cache = None,
) -> None:
    """Find the terms of your documents, best first: term, count, documents, score, variants, example."""
    from mentionvec.embedding.sources import Sources
    from mentionvec.embedding.terms import terms

    if output:
        protect_inputs(output, documents)
    sources = Sources(
        documents,
        accept_truncated=accept_truncated,
        threads=threads or available_cores(),
        text_column=options.text_column(column),
    )
    options.give_table(terms(sources, count, language=language, cache=cache), output)


@app.command()
@with_embedder_options
def embed(
    documents: Annotated[list[Path] | None, typer.Argument(help=options.CORPUS_HELP)] = None,
    *,
    words: Annotated[
        Path | None, typer.Option(help=options.WORDS_HELP, show_default="those of --mentions, or the corpus's terms")
    ] = None,
    mentions: Annotated[
        list[Path] | None, typer.Option(help="Your own sentences, as `select` writes them. Can be repeated.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help=".npz, .h5, word2vec .txt or .bin, .csv, .tsv, .parquet or .xlsx.")
    ],
    save_recipe: Annotated[
        Path | None, typer.Option(help="Save the fitted recipe, to put more words in the same space later.")
    ] = None,
    dimension: Annotated[int | None, typer.Option(min=1, help="Reduce the vectors to this size.")] = None,
    strategy: Annotated[
        str | None, typer.Option(help=f"{', '.join(STRATEGIES.built_in)}; or a plug-in's.", rich_help_panel=_ONE_VIEW)
    ] = None,
    sentences: Annotated[
        int | None,
        typer.Option("-n", "--sentences", min=1, help="The most a word.", show_default="20", rich_help_panel=_ONE_VIEW),
    ] = None,
    encoding: Annotated[str | None, typer.Option(help=f"{', '.join(ENCODINGS)}.", rich_help_panel=_ONE_VIEW)] = None,
    filter_k: Annotated[
        int | None, typer.Option(min=1, help="Drop idiosyncratic mentions, with this k.", rich_help_panel=_ONE_VIEW)
    ] = None,
    filter_name: Annotated[
        str | None, typer.Option("--filter", help="Drop mentions by a plug-in's filter.", rich_help_panel=_ONE_VIEW)
    ] = None,
    aggregator: Annotated[
        str | None, typer.Option(help="A plug-in's, in place of the mean.", rich_help_panel=_ONE_VIEW)
    ] = None,
    generics: options.Generics = None,
    prompts: options.Prompts = None,
    pmi_min_count: options.PmiMinCount = 10,
    avoid_names: options.AvoidNames = False,
    accept_truncated: options.AcceptTruncated = False,
    seed: options.Seed = 0,
    embedder: EmbedderOptions,
) -> None:
    """Make vectors for your own words, or for the terms of your documents. Models are downloaded once."""
    from mentionvec.io.vectors.writing import check_output
    from mentionvec.io.word_lists import terms_of
    from mentionvec.pipeline.selection.given import given_words

    check_output(output)
    embedder = embedder.with_corpus(documents)
    corpus = embedder.corpus
    inputs = [*(generics or ()), *(mentions or ()), words, prompts, *embedder.inputs]
    for path in filter(None, (output, save_recipe)):
        protect_inputs(path, inputs)
    if save_recipe and save_recipe.resolve() == output.resolve():
        raise InputError(f"{output}: the vectors and the saved recipe need a file each")
    if not (words or mentions or corpus):
        raise InputError("give a list of words with --words FILE, or documents in which to find terms")
    listed = words or given_words(mentions or ())
    terms = terms_of(listed, keep_case=embedder.keep_case, columns=embedder.columns) if listed else None
    combining = {"filter_k": filter_k, "filter": filter_name, "aggregator": aggregator}
    view = _view(prompts, strategy=strategy, encoding=encoding, n=sentences, **combining)
    if view and embedder.recipe:
        raise InputError(
            "--recipe can't be combined with --strategy, -n, --encoding, a filter, --aggregator or --prompts"
        )
    for path in filter(None, inputs):
        path.stat()  # a misspelt name should not wait for the model to load
    settings = {"--seed": seed, "--avoid-names": avoid_names, "--accept-truncated": accept_truncated}
    if not corpus:
        options.warn_of_idle("without a corpus", settings)
    if not embedder.recipe and (strategy or "").upper() != "PMI":
        options.warn_of_idle("without PMI", {"--pmi-min-count": pmi_min_count != 10})

    from mentionvec.embedding import embed as embedding

    sources = replace(
        embedder.sources(),
        generics=generics or (),
        mentions=mentions or (),
        seed=seed,
        avoid_names=avoid_names,
        pmi_min_count=pmi_min_count,
        accept_truncated=accept_truncated,
    )
    vectors = embedding.embed(terms, sources, **embedder.arguments(view, dimension))
    vectors.save(output)
    vectors.record.save(output)
    if save_recipe:
        vectors.space.save(save_recipe)
    _summarise(vectors, output, has_corpus=bool(corpus or mentions))


def _view(prompts: Path | None, **given: str | int | None) -> "View | None":
    """The one plain mean that some options ask for."""
    from mentionvec.embedding.views import view_of
    from mentionvec.pipeline.selection.templates import read_templates

    settings: dict[str, Any] = {
        key: value.upper() if isinstance(value, str) else value for key, value in given.items() if value
    }
    if prompts:
        settings.setdefault("strategy", PROMPT)
    if prompts or settings.get("strategy") == PROMPT:
        settings["prompts"] = tuple(read_templates(prompts or bundled.PROMPTS).values())
    return view_of(**settings) if settings else None


def _summarise(vectors: "Embedding", output: Path, *, has_corpus: bool) -> None:
    from mentionvec.embedding.summary import summary_of

    total = len(vectors) + len(vectors.missing)
    log.info("%s: %d of %d words, in %d dimensions", output, len(vectors), total, vectors.matrix.shape[1])
    for line in summary_of(vectors, has_corpus=has_corpus):
        log.info("%s", line)


@app.command()
def explain(
    word: Annotated[str, typer.Argument(help="One of the words that were embedded.")],
    vectors: Annotated[
        Path | None, typer.Option(help="A file that `embed` wrote.", show_default="the last in this folder")
    ] = None,
    cache: options.Cache = None,
) -> None:
    """Show the senses and sentences behind a word's vector, and what the model makes of each."""
    from mentionvec.embedding.explain import Record

    rows = Record.load(cache or default_cache(), vectors).explain(word)
    for view, group in groupby(rows, lambda row: row.view):
        listed = sorted(group, key=lambda row: -(row.share or 0))
        print(f"{view}: {sum(not row.dropped for row in listed)} of {len(listed)} kept")
        for row in listed:
            status = "dropped" if row.dropped else "kept"
            if row.share is not None:
                status = f"{row.share:.0%}"
            predictions = f"; predictions: {', '.join(row.predictions)}" if row.predictions else ""
            print(f"  {status:8}{row.mention.marked}")
            if row.document:
                print(f"{'':12}from: {row.document}")
            print(f"{'':12}nearest other word: {row.nearest_word or 'none'}{predictions}")
