"""The commands for users."""

import json
import logging
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, BinaryIO

import typer

from mentionvec import __version__
from mentionvec.errors import InputError, require_choice
from mentionvec.files import replacing
from mentionvec.parallel import available_cores
from mentionvec.selection.settings import SelectionSettings
from mentionvec.selection.strategies import STRATEGIES, sources_of

log = logging.getLogger(__name__)
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Corpus = Annotated[list[Path], typer.Argument(help="Files or folders: MediaWiki XML, WikiExtractor or plain text.")]
AcceptTruncated = Annotated[
    bool, typer.Option("--accept-truncated", help="Keep the whole pages of a file that was cut short.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of to standard output.")]
Threads = Annotated[int | None, typer.Option(min=1, help="Cores to use.", show_default="all")]


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"


class Classifier(StrEnum):
    SVM = "svm"
    LOGISTIC = "logistic"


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
    corpus: Corpus,
    output: Output = None,
    accept_truncated: AcceptTruncated = False,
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
def select(
    corpus: Corpus,
    words: Annotated[Path, typer.Option(help="A word or term a line.")],
    strategy: Annotated[str, typer.Option(help=f"One of {', '.join(STRATEGIES)}.")] = "RAND",
    sentences: Annotated[int, typer.Option("-n", "--sentences", min=1, help="The most sentences a word.")] = 20,
    definitions: Annotated[
        list[Path] | None,
        typer.Option(help="For DEF: Wiktionary XML, kaikki.org JSONL, word<TAB>gloss or WordNet. Can be repeated."),
    ] = None,
    generics: Annotated[
        list[Path] | None, typer.Option(help="For GENERIC: GenericsKB, in five columns or three. Can be repeated.")
    ] = None,
    pmi_min_count: Annotated[
        int, typer.Option(min=1, help="The fewest sentences that a word shares with a neighbour; 3 for a small corpus.")
    ] = 10,
    avoid_names: Annotated[
        bool, typer.Option("--avoid-names", help="Pass over mentions inside names, such as Britney Spears for spear.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="For the random samples.")] = 0,
    output: Output = None,
    accept_truncated: AcceptTruncated = False,
    threads: Threads = None,
) -> None:
    """Write each word's best sentences as JSON Lines: word, sentence, start, end, source."""
    from mentionvec.selection.pipeline import select_from_corpus
    from mentionvec.selection.selections import read_mentions, read_sources, read_words
    from mentionvec.selection.vocabulary import Vocabulary, read_word_list

    require_choice("strategy", strategy := strategy.upper(), STRATEGIES)
    files = {"DEF": definitions or [], "GENERIC": generics or []}
    for source, option in (("DEF", "--definitions"), ("GENERIC", "--generics")):
        if source in sources_of(strategy) and not files[source]:
            raise InputError(f"the strategy {strategy} needs {option} FILE")
    vocabulary = Vocabulary.of(read_word_list(words))
    inputs = [*corpus, words, *files["DEF"], *files["GENERIC"]]
    with _open_output(output, inputs) as file, TemporaryDirectory(prefix="mentionvec-") as folder:
        selection = select_from_corpus(
            corpus,
            vocabulary,
            strategy,
            SelectionSettings(sentences, seed, avoid_names=avoid_names),
            Path(folder),
            files=files,
            pmi_min_count=pmi_min_count,
            accept_truncated=accept_truncated,
            workers=threads or available_cores(),
        )
        for mention, source in zip(read_mentions(selection), read_sources(selection), strict=True):
            file.write(f"{json.dumps(asdict(mention) | {'source': source}, ensure_ascii=False)}\n".encode())
        if lacking := sorted(set(vocabulary.words) - set(read_words(selection)[0])):
            log.warning("%d of %d words have no sentence: %s", len(lacking), len(vocabulary.words), _some(lacking))


@app.command()
def evaluate(
    vectors: Annotated[Path, typer.Argument(help="word2vec text or binary, GloVe text, or the workflow's HDF5.")],
    dataset: Annotated[
        list[Path],
        typer.Option(help="A folder of six split files, or a table of words and classes. Repeat it for several."),
    ],
    negatives: Annotated[
        Path | None,
        typer.Option(
            help="Nouns from which a table's training negatives are drawn.", show_default="the table's other words"
        ),
    ] = None,
    classifier: Annotated[
        Classifier, typer.Option(help="li2021's linear SVM, or wang2022's logistic regression.")
    ] = Classifier.SVM,
    missing: Annotated[
        Missing, typer.Option(help="Give a word with no vector the mean vector, or drop it from the dataset.")
    ] = Missing.MEAN,
    c: Annotated[
        list[float] | None, typer.Option("-C", help="A C to try. Repeat it for a grid.", show_default="0.01 to 100")
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, help="For a table's splits, the intervals and the logistic regression.")
    ] = 0,
    output: Output = None,
    threads: Threads = None,
) -> None:
    """Score word vectors with one classifier a class, and print MAP and F1 as TSV."""
    import pandas as pd

    from mentionvec.baselines.vector_files import read_vectors
    from mentionvec.datasets.jobs import read_dataset, read_nouns
    from mentionvec.evaluation import protocol
    from mentionvec.evaluation.coverage import words_with_vectors
    from mentionvec.evaluation.learners import Learner
    from mentionvec.evaluation.logistic import LogisticRegression
    from mentionvec.evaluation.svm import DEFAULT_C, Svm
    from mentionvec.report.results import to_tsv

    if not all(0 < value < math.inf for value in c or ()):
        raise InputError("-C must be a positive number")
    if c and classifier is Classifier.LOGISTIC:
        raise InputError("-C is a setting of the SVM, not of the logistic regression")
    svm = Svm(c or DEFAULT_C, threads or available_cores())
    learner: Learner = svm if classifier is Classifier.SVM else LogisticRegression(seed)
    outside = read_nouns(negatives) if negatives else ()
    datasets = {path: read_dataset(path, seed, outside) for path in dataset}
    word_vectors = read_vectors(vectors)
    rows = []
    with _open_output(output, [vectors, *dataset, *filter(None, [negatives])]) as file:
        for path, data in datasets.items():
            known = words_with_vectors(data.words, word_vectors)
            _warn_of_missing(path, data.words, known, missing)
            try:
                scored = known if missing is Missing.DROP else None
                methods = protocol.evaluate(data, word_vectors, learner, scored_words=scored)
            except InputError as error:
                raise InputError(f"{vectors} on {path}: {error}") from error
            for scores in methods:
                names = {"method": scores.method, "n_sentences": str(scores.sentences or "-")}
                rows += [{"dataset": path.resolve().name, **row, **names} for row in scores.summary(seed)]
        file.write(to_tsv(pd.DataFrame(rows)).encode())


def _warn_of_missing(path: Path, words: list[str], known: list[str], missing: Missing) -> None:
    if lacking := sorted(set(words) - set(known)):
        fate = "are dropped" if missing is Missing.DROP else "get the mean vector"
        log.warning(
            "%s: %d of %d words have no vector and %s: %s", path, len(lacking), len(words), fate, _some(lacking)
        )


def _some(words: list[str]) -> str:
    return ", ".join(words[:5]) + (", ..." if len(words) > 5 else "")
