"""The commands of the rules for ontology completion."""

from pathlib import Path

import typer

from mentionvec.cli.stages import File, OptionalFile, Settings, Text

app = typer.Typer()


@app.command()
def read_ontology(files: list[Path], settings: Settings, output: File) -> None:
    from mentionvec.pipeline.completion.folds import Benchmark

    Benchmark.read(files=files, **settings).save(output, files, settings)


@app.command()
def list_concepts(ontologies: list[Path], phrases: File, vocabulary: File) -> None:
    from mentionvec.io.ontology.names import phrase_of, searched_terms
    from mentionvec.pipeline.completion.folds import Benchmark
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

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
    from mentionvec.io.vectors.word_vectors import WordVectors
    from mentionvec.pipeline.completion import jobs
    from mentionvec.pipeline.completion.scores import save_scores
    from mentionvec.pipeline.selection.selections import read_words
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    listed = Vocabulary.load(phrases).words
    covered, _ = read_words(selection)
    loaded = WordVectors.load(vectors) if vectors else None
    methods = list(jobs.score_ontology(ontology, listed, covered, loaded, settings, device))
    save_scores(output, methods, labels, [ontology, selection, *filter(None, [vectors])], settings)


@app.command()
def rank_ontology(
    *, vectors: OptionalFile = None, ontology: File, settings: Settings, labels: Settings, output: File
) -> None:
    from mentionvec.io.vectors.word_vectors import WordVectors
    from mentionvec.pipeline.completion.scores import save_scores
    from mentionvec.tools.ontology.ranking import folds

    loaded = WordVectors.load(vectors) if vectors else None
    methods = list(folds.rank_ontology(ontology, loaded, settings))
    save_scores(output, methods, labels, [ontology, *filter(None, [vectors])], settings)
