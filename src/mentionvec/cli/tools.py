"""The commands that put word vectors to work: `neighbours`, `expand`, `label`, `cluster` and `map`."""

import logging
from pathlib import Path
from typing import Annotated, Any

import typer

from mentionvec.cli import options
from mentionvec.cli.embedder_options import EmbedderOptions, with_embedder_options
from mentionvec.core.errors import InputError
from mentionvec.io.files import protect_inputs
from mentionvec.tools.word_map import QUOTED_SENTENCES

log = logging.getLogger(__name__)
app = typer.Typer()
Words = Annotated[Path | None, typer.Option(help=options.WORDS_HELP, show_default="the terms of --corpus")]
Ready = Annotated[Path | None, typer.Option(help="A file of word vectors, in place of --words.")]
Count = Annotated[int, typer.Option("-n", "--count", min=1, help="How many to show.")]
Groups = Annotated[int | None, typer.Option("-k", min=1, help="The number of clusters.", show_default="chosen")]
Names = Annotated[bool, typer.Option(help="Let the language model name the clusters.")]


def _inputs(
    words: Path | None, vectors: Path | None, embedder: EmbedderOptions, output: Path | None, *more: Path | None
) -> dict[str, Any]:
    """A tool's keywords. With ready vectors, a model serves only further words and the names of groups."""
    from mentionvec.io.word_lists import terms_of

    if (words and vectors) or not (words or vectors or embedder.corpus):
        raise InputError("give either --words or --vectors, or else --corpus for the terms of some documents")
    if output:
        protect_inputs(output, [words, vectors, *more, *embedder.inputs])
    if not vectors:
        terms = terms_of(words, keep_case=embedder.keep_case, columns=embedder.columns) if words else None
        return {"words": terms, "sources": embedder.sources(), **embedder.arguments()}
    options.warn_of_idle("with --vectors", {"--recipe": embedder.recipe, "--keep-case": embedder.keep_case})
    return {"vectors": vectors, "sources": embedder.sources(), **embedder.model_arguments()}


@app.command()
@with_embedder_options
def neighbours(
    vectors: Annotated[Path, typer.Argument(help="Any file of word vectors.")],
    words: Annotated[list[str], typer.Argument(help="One that `embed`'s .h5 or .npz file lacks is embedded.")],
    count: Count = 10,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Print each word's nearest words, with their cosines. With several, a line starts with the word asked for."""
    from mentionvec.io.tsv import as_text
    from mentionvec.io.vectors import Vectors
    from mentionvec.tools import expanding

    arguments: dict[str, Any] = _inputs(None, vectors, embedder, None) | {"vectors": Vectors.load(vectors)}
    try:
        table = expanding.neighbours(words, n=count, **arguments)
    except InputError as error:
        raise InputError(f"{vectors}: {error}") from error
    for query, word, cosine in table.itertuples(index=False):
        line = f"{as_text(word)}\t{cosine:.3f}"
        print(f"{as_text(query)}\t{line}" if len(words) > 1 else line)


@app.command()
@with_embedder_options
def expand(
    seeds: Annotated[list[str], typer.Argument(help="A few words of the wanted kind.")],
    words: Words = None,
    vectors: Ready = None,
    unlike: Annotated[
        list[str] | None, typer.Option("--not", help="A word of an unwanted kind. Can be repeated.")
    ] = None,
    count: Count = 20,
    output: options.TableOutput = None,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Find more words like the seeds: rank, word, score."""
    from mentionvec.tools import expanding

    arguments = _inputs(words, vectors, embedder, output)
    options.give_table(expanding.expand(seeds, unlike=unlike or (), n=count, **arguments), output)


@app.command()
@with_embedder_options
def label(
    examples: Annotated[Path | None, typer.Option(help="A word and its label a row, or just a label a line.")] = None,
    names: Annotated[
        list[str] | None, typer.Option("--name", help="A label, in place of --examples. Repeat it.")
    ] = None,
    taxonomy: Annotated[Path | None, typer.Option(help="A taxonomy or ontology, to file the words under.")] = None,
    words: Words = None,
    vectors: Ready = None,
    multi: Annotated[bool, typer.Option("--multi", help="Allow several labels a word.")] = False,
    output: options.TableOutput = None,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Label words from a few examples, the labels' names or a taxonomy: word, label, confidence."""
    from mentionvec.tools import labelling
    from mentionvec.tools.examples import Examples

    if bool(examples or taxonomy) == bool(names):
        raise InputError("give either --examples or --name; or --taxonomy, with any --examples")
    given = Examples.of(examples or names or (), embedder.columns) if examples or names else None
    arguments = _inputs(words, vectors, embedder, output, examples, taxonomy)
    options.give_table(labelling.label(given, multi=multi, taxonomy=taxonomy, **arguments), output)


@app.command()
@with_embedder_options
def cluster(
    words: Words = None,
    vectors: Ready = None,
    k: Annotated[
        str | None, typer.Option("-k", metavar="N[,N...]", help="The number of groups, or several for nested ones.")
    ] = None,
    names: Names = True,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write TSV, .csv, .xlsx or .parquet; or .ttl for SKOS.")
    ] = None,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Sort words into named groups, most typical members first: word, cluster, name, typicality."""
    from mentionvec.tools import clustering

    counts = [count.strip() for count in k.split(",")] if k else []
    if not all(count.isdecimal() and int(count) for count in counts):
        raise typer.BadParameter(f"{k!r} is not one or more numbers above 0, such as 6 or 6,18", param_hint="-k")
    arguments = _inputs(words, vectors, embedder, output)
    arguments.update(k=list(map(int, counts)), names=names)
    if output and output.suffix.lower() == ".ttl":
        clustering.cluster(skos=output, **arguments)
    else:
        options.give_table(clustering.cluster(**arguments), output)


@app.command("map")
@with_embedder_options
def map_words(
    output: Annotated[Path, typer.Option("--output", "-o", help="An interactive .html page, or an .svg or .png.")],
    words: Words = None,
    vectors: Ready = None,
    labels: Annotated[
        Path | None, typer.Option(help="Words and labels to colour by, such as `label`'s output.")
    ] = None,
    k: Groups = None,
    names: Names = True,
    show: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="A column of the list to put in the page. Can be repeated."),
    ] = None,
    sentences: Annotated[
        int, typer.Option(min=0, help="How many of a word's sentences in the corpus the page quotes.")
    ] = QUOTED_SENTENCES,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Draw the words as a map, coloured by cluster or by label."""
    from mentionvec.tools import mapping
    from mentionvec.tools.examples import Examples

    given = Examples.of(labels, embedder.columns) if labels else None
    arguments = _inputs(words, vectors, embedder, output, labels)
    arguments.update(k=k, names=names, show=show or (), sentences=sentences)
    table = mapping.map_words(output=output, labels=given, **arguments)
    log.info("%s: %d words in %d clusters", output, len(table), table["cluster"].max())
