"""The commands of the rules for ontology completion."""

from pathlib import Path

import typer

from mentionvec.cli.stages import File, OptionalFile, Settings, Text

app = typer.Typer()


@app.command()
def read_ontology(files: list[Path], settings: Settings, output: File) -> None:
    from mentionvec.ontology.benchmark.folds import Benchmark

    Benchmark.read(files=files, **settings).save(output, files, settings)


@app.command()
def list_concepts(ontologies: list[Path], phrases: File, vocabulary: File) -> None:
    from mentionvec.ontology.benchmark.folds import Benchmark
    from mentionvec.ontology.names import phrase_of, searched_terms
    from mentionvec.selection.vocabulary import Vocabulary

    listed = sorted({phrase_of(name) for ontology in ontologies for name in Benchmark.load(ontology).names})
    Vocabulary(listed, {}, {}).save(phrases)
    Vocabulary.of(searched_terms(listed)).save(vocabulary)


@app.command()
def score_ontology(
    *,
    vectors: OptionalFile = None,
    ontology: File,
    phrases: File,
    selection: File,
    settings: Settings,
    labels: Settings,
    device: Text,
    output: File,
) -> None:
    from mentionvec.ontology.benchmark import jobs
    from mentionvec.ontology.benchmark.scores import save_scores
    from mentionvec.selection.selections import read_words
    from mentionvec.selection.vocabulary import Vocabulary
    from mentionvec.vectors.variants import WordVectors

    listed = Vocabulary.load(phrases).words
    covered, _ = read_words(selection)
    loaded = WordVectors.load(vectors) if vectors else None
    methods = list(jobs.score_ontology(ontology, listed, covered, loaded, settings, device))
    save_scores(output, methods, labels, [ontology, selection, *filter(None, [vectors])], settings)


@app.command()
def rank_ontology(
    *, vectors: OptionalFile = None, ontology: File, settings: Settings, labels: Settings, output: File
) -> None:
    from mentionvec.ontology.benchmark.scores import save_scores
    from mentionvec.ontology.curation.ranking import folds
    from mentionvec.vectors.variants import WordVectors

    loaded = WordVectors.load(vectors) if vectors else None
    methods = list(folds.rank_ontology(ontology, loaded, settings))
    save_scores(output, methods, labels, [ontology, *filter(None, [vectors])], settings)
