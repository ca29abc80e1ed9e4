"""The command `complete`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from mentionvec.cli import options
from mentionvec.core.errors import InputError, require_choice, some_of

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def complete(
    ontology: Annotated[Path, typer.Argument(help="OWL in RDF/XML or Turtle.")],
    corpus: Annotated[list[Path] | None, typer.Argument(help=options.CORPUS_HELP)] = None,
    output: options.Output = None,
    turtle: Annotated[Path | None, typer.Option(help="Write the suggestions as Turtle too.")] = None,
    per_class: Annotated[int, typer.Option(min=1, help="The most suggestions for one class.")] = 10,
    top: Annotated[int | None, typer.Option(min=1, help="The most in all.", show_default="no limit")] = None,
    method: Annotated[str, typer.Option(help="rgcn or similarity.")] = "similarity",
    vectors: Annotated[Path | None, typer.Option(help="Word vectors to use, in place of making them.")] = None,
    definitions: options.Definitions = None,
    model: options.Model = None,
    seed: options.Seed = 0,
    device: options.Device = "auto",
    cache: options.Cache = None,
) -> None:
    """Suggest the axioms that an ontology lacks, best first, as TSV."""
    from mentionvec.io.files import write_text
    from mentionvec.ontology import completion, suggestions
    from mentionvec.ontology.features import features_of
    from mentionvec.ontology.owl import read_owl
    from mentionvec.vectors import Vectors

    require_choice("method", method, completion.METHODS)
    if vectors and (corpus or definitions or model):
        raise InputError("--vectors can't be combined with a corpus, --definitions or --model")
    inputs = [ontology, vectors, *(corpus or ()), *(definitions or ())]
    for path in filter(None, (output, turtle)):
        options.protect_inputs(path, inputs)
    if output and turtle and output.resolve() == turtle.resolve():
        raise InputError(f"{output}: the table and the Turtle need a file each")
    owl = read_owl(ontology)
    unused = ", ".join(f"{kind}: {count}" for kind, count in sorted(owl.unused.items()))
    log.info("%s: %d classes, and %d axioms to learn from", ontology, len(owl.classes), len(owl.axioms))
    log.info("%d axioms are of a kind that can't be used%s", owl.unused.total(), f" ({unused})" if unused else "")

    phrases = completion.phrases_of(owl)
    if vectors:
        known = Vectors.load(vectors)
    else:
        from mentionvec.core.parallel import available_cores
        from mentionvec.embedding.embed import embed
        from mentionvec.embedding.sources import Sources
        from mentionvec.encoding.encoder import Encoder
        from mentionvec.encoding.settings import DEFAULT_MODEL
        from mentionvec.io.locating import default_cache

        encoder = Encoder(model or DEFAULT_MODEL, device, cache=cache or default_cache(), progress=True)
        sources = Sources(corpus or (), definitions or (), seed=seed, threads=available_cores())
        known = embed(phrases.values(), sources, encoder=encoder, cache=cache)
    features = features_of(phrases, known)
    if lacking := [phrases.get(name, name) for name in owl.classes if name not in features]:
        log.warning("%d classes have no vector, and get no suggestions: %s", len(lacking), some_of(lacking))
    try:
        ranked = completion.suggest(owl, features, method, per_class=per_class, seed=seed, device=device)[:top]
    except InputError as error:
        raise InputError(f"{ontology}: {error}") from error
    if not ranked:
        raise InputError(f"{ontology}: nothing to suggest, since every candidate is entailed or forbidden")
    if turtle:
        write_text(turtle, suggestions.as_turtle(ranked, owl.labels))
    with options.open_output(output, inputs) as file:
        file.write(suggestions.as_table(ranked, owl.labels).encode())
