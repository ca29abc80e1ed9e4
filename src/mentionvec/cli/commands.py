"""The commands for users."""

import json
import logging
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from mentionvec import __version__
from mentionvec.errors import InputError
from mentionvec.files import replacing
from mentionvec.parallel import available_cores

log = logging.getLogger(__name__)
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of to standard output.")]
Threads = Annotated[int | None, typer.Option(min=1, help="Cores to use.", show_default="all")]


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mentionvec {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Static word vectors that know what things are."""


@contextmanager
def _open_output(path: Path | None, inputs: list[Path]) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and any(path.resolve().is_relative_to(source.resolve()) for source in inputs):
        raise InputError(f"{path}: the output would overwrite an input")
    elif path.exists() and not path.is_file():  # a pipe or a device can't be replaced
        with path.open("wb") as file:
            yield file
    else:
        with replacing(path.resolve()) as temporary, temporary.open("wb") as file:
            yield file


@app.command()
def extract(
    corpus: Annotated[list[Path], typer.Argument(help="Files or folders: MediaWiki XML, WikiExtractor or plain text.")],
    output: Output = None,
    accept_truncated: Annotated[
        bool, typer.Option("--accept-truncated", help="Keep the whole pages of a file that was cut short.")
    ] = False,
    threads: Threads = None,
) -> None:
    """Write a corpus's sentences as JSON Lines: title, lead, text."""
    from mentionvec.corpus.reader import read_corpus

    quote = json.JSONEncoder(ensure_ascii=False).encode
    with _open_output(output, corpus) as file:
        for pages in read_corpus(corpus, workers=threads or available_cores(), accept_truncated=accept_truncated):
            for page in pages:
                title = quote(page.title)
                lines = (
                    f'{{"title": {title}, "lead": {"true" if index < page.lead else "false"}, "text": {quote(text)}}}\n'
                    for index, text in enumerate(page.sentences)
                )
                file.write("".join(lines).encode())


@app.command()
def evaluate(
    vectors: Annotated[Path, typer.Argument(help="word2vec text or binary, GloVe text, or the workflow's HDF5.")],
    dataset: Annotated[list[Path], typer.Option(help="A folder of six split files. Repeat it for several.")],
    missing: Annotated[
        Missing, typer.Option(help="Give a word with no vector the mean vector, or drop it from the dataset.")
    ] = Missing.MEAN,
    c: Annotated[
        list[float] | None, typer.Option("-C", help="A C to try. Repeat it for a grid.", show_default="0.01 to 100")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the bootstrap intervals.")] = 0,
    output: Output = None,
    threads: Threads = None,
) -> None:
    """Score word vectors with one linear SVM a class, and print MAP and F1 as TSV."""
    import pandas as pd

    from mentionvec.evaluation import protocol
    from mentionvec.evaluation.datasets import read_dataset
    from mentionvec.evaluation.svm import DEFAULT_C
    from mentionvec.evaluation.vector_files import read_vectors
    from mentionvec.report.results import to_tsv

    if not all(0 < value < math.inf for value in c or ()):
        raise InputError("-C must be a positive number")
    datasets = {folder: read_dataset(folder) for folder in dataset}
    word_vectors = read_vectors(vectors)
    rows = []
    with _open_output(output, [vectors, *dataset]) as file:
        for folder, data in datasets.items():
            known = protocol.words_with_vectors(data, word_vectors)
            _warn_of_missing(folder, data.words, known, missing)
            try:
                methods = protocol.evaluate(
                    data,
                    word_vectors,
                    scored_words=known if missing is Missing.DROP else None,
                    grid=c or DEFAULT_C,
                    threads=threads or available_cores(),
                )
            except InputError as error:
                raise InputError(f"{vectors} on {folder}: {error}") from error
            for scores in methods:
                rows += [
                    {"dataset": folder.resolve().name, **row, "method": scores.method} for row in scores.summary(seed)
                ]
        file.write(to_tsv(pd.DataFrame(rows)).encode())


def _warn_of_missing(folder: Path, words: list[str], known: list[str], missing: Missing) -> None:
    if lacking := sorted(set(words) - set(known)):
        fate = "are dropped" if missing is Missing.DROP else "get the mean vector"
        examples = ", ".join(lacking[:5]) + (", ..." if len(lacking) > 5 else "")
        log.warning("%s: %d of %d words have no vector and %s: %s", folder, len(lacking), len(words), fate, examples)
