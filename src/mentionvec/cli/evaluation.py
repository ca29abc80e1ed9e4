"""The command `evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mentionvec.cli import options
from mentionvec.pipeline.evaluation.settings import FOR_CLASS, FOR_DATASET

app = typer.Typer()


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"


class Choice(StrEnum):
    DATASET = FOR_DATASET
    CLASS = FOR_CLASS


@app.command()
def evaluate(
    vectors: Annotated[
        list[Path], typer.Argument(help="word2vec text or binary, GloVe text, npz or HDF5. Several are compared.")
    ],
    dataset: Annotated[
        list[Path],
        typer.Option(
            help="A name such as X-McRae, a folder of six split files, or a table of classes, ratings or pairs. "
            "Can be repeated."
        ),
    ],
    format: Annotated[
        str | None, typer.Option(help="classes, ratings, pairs or a publisher's format.", show_default="by content")
    ] = None,
    column: options.Column = None,
    decimal: Annotated[str | None, typer.Option(help="The decimal mark, where a comma could mark thousands.")] = None,
    data_dir: options.DataDir = None,
    negatives: Annotated[
        Path | None,
        typer.Option(
            help="Nouns from which a table's training negatives are drawn.", show_default="the table's other words"
        ),
    ] = None,
    classifier: Annotated[str, typer.Option(help="svm, which is linear; logistic; or a plug-in's.")] = "svm",
    missing: Annotated[
        Missing, typer.Option(help="Give a word with no vector the mean vector, or drop it from the dataset.")
    ] = Missing.MEAN,
    c: Annotated[
        list[float] | None, typer.Option("-C", help="A C to try. Repeat it for a grid.", show_default="0.01 to 100")
    ] = None,
    choose: Annotated[
        Choice, typer.Option(help="Choose one C for the dataset, or one for each class.")
    ] = Choice.DATASET,
    seed: options.Seed = 0,
    seeds: Annotated[int, typer.Option(min=1, help="Repetitions of our own splits and training, from --seed up.")] = 1,
    resplits: Annotated[
        int, typer.Option(help="Cross-validate with so many folds for each seed, so that every word is tested.")
    ] = 0,
    output: options.TableOutput = None,
    threads: options.Threads = None,
) -> None:
    """Score word vectors on classes, ratings or pairs, and print the scores as TSV."""
    import pandas as pd

    from mentionvec.io.tsv import write_table
    from mentionvec.pipeline.evaluation.comparison import Protocol, score_all

    protocol = Protocol(
        format=format,
        classifier=classifier,
        missing=missing,
        c=c or (),
        negatives=negatives,
        choose=choose,
        seed=seed,
        seeds=seeds,
        resplits=resplits,
        data_dir=data_dir,
        threads=threads,
        columns=options.columns(column),
        decimal=decimal,
    )
    with options.open_output(output, [*vectors, *dataset, negatives]) as file:
        rows = score_all({str(path): path for path in vectors}, dataset, protocol)
        write_table(pd.DataFrame(rows), file, output)
