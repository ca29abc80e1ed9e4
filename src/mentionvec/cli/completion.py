"""The commands for an ontology's curator: `complete`, `place`, `match` and `accept`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from mentionvec.cli import options
from mentionvec.cli.embedder_options import EmbedderOptions, with_embedder_options
from mentionvec.core.errors import InputError
from mentionvec.io.files import protect_inputs
from mentionvec.pipeline.encoding.settings import AUTO

app = typer.Typer()
OntologyFile = Annotated[Path, typer.Argument(help="OWL, OBO or SKOS, or a taxonomy as a table, paths or an outline.")]
Imports = Annotated[
    list[Path] | None, typer.Option("--import", "--catalog", help="A local import, or an XML catalog. Can be repeated.")
]
Ready = Annotated[Path | None, typer.Option(help="Word vectors to use, in place of making them.")]


def _vectors(vectors: Path | None, embedder: EmbedderOptions, seed: int) -> dict[str, Any]:
    from dataclasses import replace

    if not vectors:
        return {"sources": replace(embedder.sources(), seed=seed), **embedder.arguments()}
    if embedder.corpus or embedder.definitions or embedder.model:
        raise InputError("--vectors can't be combined with a corpus, --definitions or --model")
    options.warn_of_idle("with --vectors", {"--recipe": embedder.recipe, "--precision": embedder.precision != AUTO})
    return {"vectors": vectors}


@app.command()
@with_embedder_options
def complete(
    ontology: OntologyFile,
    documents: Annotated[list[Path] | None, typer.Argument(help=options.CORPUS_HELP)] = None,
    output: options.TableOutput = None,
    turtle: Annotated[Path | None, typer.Option(help="Write the suggestions as Turtle too.")] = None,
    per_class: Annotated[int, typer.Option(min=1, help="The most suggestions for one class.")] = 10,
    top: Annotated[int | None, typer.Option(min=1, help="The most in all.", show_default="no limit")] = None,
    min_score: Annotated[float, typer.Option(min=0, max=1, help="The score from which a row is offered.")] = 0.1,
    method: Annotated[str, typer.Option(help="ranker, similarity or rgcn.")] = "ranker",
    vectors: Ready = None,
    imports: Imports = None,
    seed: options.Seed = 0,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Suggest the axioms that an ontology lacks, best first."""
    from mentionvec.tools.ontology import completing

    embedder = embedder.with_corpus(documents)
    for path in filter(None, (output, turtle)):
        protect_inputs(path, [ontology, vectors, *(imports or ()), *embedder.inputs])
    if output and turtle and output.resolve() == turtle.resolve():
        raise InputError(f"{output}: the table and the Turtle need a file each")
    settings: dict[str, Any] = {"method": method, "per_class": per_class, "top": top, "turtle": turtle, "seed": seed}
    settings["min_score"] = min_score
    settings |= {"imports": imports or (), "device": embedder.device} | _vectors(vectors, embedder, seed)
    options.give_table(completing.complete(ontology, **settings), output)


@app.command()
@with_embedder_options
def place(
    ontology: OntologyFile,
    words: Annotated[Path, typer.Option(help=options.WORDS_HELP)],
    count: Annotated[int, typer.Option("-n", "--count", min=1, help="How many parents to show for a term.")] = 5,
    output: options.TableOutput = None,
    vectors: Ready = None,
    imports: Imports = None,
    seed: options.Seed = 0,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Find the best parents for new terms: term, rank, parent, parent_label, score, evidence."""
    from mentionvec.io.word_lists import terms_of
    from mentionvec.tools.ontology import placing

    if output:
        protect_inputs(output, [ontology, words, vectors, *(imports or ()), *embedder.inputs])
    terms = terms_of(words, keep_case=True, columns=embedder.columns)
    making = _vectors(vectors, embedder, seed)
    options.give_table(placing.place(ontology, terms, n=count, imports=imports or (), seed=seed, **making), output)


@app.command()
@with_embedder_options
def match(
    left: Annotated[Path, typer.Argument(help="A word list, a taxonomy or an ontology.")],
    right: Annotated[Path | None, typer.Argument(help="Another. Without it, duplicates are found.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write TSV, .csv, .xlsx or .parquet; or .sssom.tsv.")
    ] = None,
    min_score: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="The least score of a match.", show_default="by the kind of task"),
    ] = None,
    count: Annotated[int, typer.Option("-n", "--count", min=1, help="How many candidates for each term.")] = 1,
    reference: Annotated[
        Path | None, typer.Option(help="A true mapping to score against: a table, SSSOM or an OAEI alignment.")
    ] = None,
    vectors: Ready = None,
    *,
    embedder: EmbedderOptions,
) -> None:
    """Find the terms that mean the same: left, right, score, relation, evidence, conflict."""
    from mentionvec.tools.ontology.matching import matching, sssom
    from mentionvec.tools.ontology.matching.sides import Side

    if output:
        protect_inputs(output, [left, right, reference, vectors, *embedder.inputs])
    first = Side.read(left, embedder.columns)
    settings: dict[str, Any] = {"min_score": min_score, "n": count, "reference": reference}
    settings |= _vectors(vectors, embedder, 0)
    if output and output.name.lower().endswith(sssom.SUFFIX):
        matching.match(first, right, sssom=output, **settings)
    else:
        options.give_table(matching.match(first, right, **settings), output)


@app.command()
def accept(
    ontology: OntologyFile,
    suggestions: Annotated[Path, typer.Argument(help="A table of `complete`, `place` or `match`, with marks.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The new ontology, in the old one's syntax.")],
    imports: Imports = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let the output be the ontology itself.")] = False,
    unchecked: Annotated[bool, typer.Option("--unchecked", help="Take rows that the reasoner can't decide.")] = False,
) -> None:
    """Add the marked rows to an ontology, unless together they would leave a class unsatisfiable."""
    from mentionvec.tools.ontology import accepting

    accepting.accept(ontology, suggestions, output, imports=imports or (), overwrite=overwrite, unchecked=unchecked)
