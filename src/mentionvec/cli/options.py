"""The options and the output that users' commands share."""

import logging
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from mentionvec.core.errors import InputError, require_choice
from mentionvec.io.files import protect_inputs, replacing

if TYPE_CHECKING:
    import pandas as pd

_ROLES = ("word", "definition", "id", "class", "member", "word1", "word2", "score", "text")
CORPUS_HELP = "Files or folders: text, Markdown, HTML, PDF, Word, subtitles, tables, JSON Lines or a wiki's dump."
Corpus = Annotated[list[Path], typer.Argument(help=CORPUS_HELP)]
WORDS_HELP = "A word or term a line, or a table with a column `word`, and perhaps `definition` and `id`."
Words = Annotated[Path, typer.Option(help=WORDS_HELP)]
Column = Annotated[
    list[str] | None,
    typer.Option(metavar="ROLE=NAME", help="The header of a column, as in word=Name. Can be repeated."),
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="text=NAME", help="The column of the text, in tables and JSON Lines.")
]
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Of the corpus and the terms, such as de.", show_default="that of the corpus"),
]
DataDir = Annotated[
    Path | None,
    typer.Option(
        help="Where dictionaries and datasets are looked for first.", show_default="$MENTIONVEC_DATA, or data"
    ),
]
Definitions = Annotated[
    list[Path] | None,
    typer.Option(help="A dictionary: Wiktionary XML, kaikki.org JSONL, word<TAB>gloss or WordNet. Can be repeated."),
]
Generics = Annotated[
    list[Path] | None, typer.Option(help="For GENERIC: GenericsKB, in five columns or three. Can be repeated.")
]
Prompts = Annotated[Path | None, typer.Option(help="For PROMPT: your own file of templates.")]
PmiMinCount = Annotated[
    int, typer.Option(min=1, help="The fewest sentences that a word shares with a neighbour; 3 for a small corpus.")
]
AvoidNames = Annotated[
    bool, typer.Option("--avoid-names", help="Skip mentions inside names, such as Britney Spears for spear.")
]
Seed = Annotated[int, typer.Option(min=0, help="For all that is random.")]
AcceptTruncated = Annotated[
    bool, typer.Option("--accept-truncated", help="Keep the whole pages of a file that was cut short.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of to standard output.")]
TableOutput = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write TSV, or .csv, .xlsx or .parquet, here instead of printing.")
]
Threads = Annotated[int | None, typer.Option(min=1, help="Cores to use.", show_default="all")]
Model = Annotated[
    str | None,
    typer.Option(
        help="The hub name or folder of a masked language model, a decoder-only one or a sentence encoder.",
        show_default="bert-base-uncased",
    ),
]
Device = Annotated[str, typer.Option(help="auto, cpu, mps, cuda or cuda:N.")]
Cache = Annotated[
    Path | None, typer.Option(help="The cache's folder.", show_default="$MENTIONVEC_CACHE, or ~/.cache/mentionvec")
]


def columns(chosen: Iterable[str] | None) -> dict[str, str]:
    """The values of `--column`, as each role's header."""
    pairs = [choice.partition("=") for choice in chosen or ()]
    for role, _, name in pairs:
        require_choice("role of a column,", role, _ROLES)
        if not name:
            raise InputError(f"--column {role}: expected {role}=NAME")
    return {role: name for role, _, name in pairs}


def text_column(chosen: str | None) -> str | None:
    """The value of `--column`, for a command that reads only a corpus."""
    return chosen and chosen.removeprefix("text=")


def warn_of_idle(reason: str, given: Mapping[str, object]) -> None:
    """Name those of the options whose values are set, and which have no effect for this reason."""
    idle = [name for name, value in given.items() if value]
    if idle:
        logging.getLogger(__name__).warning("%s has no effect %s", ", ".join(idle), reason)


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path | None]) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    protect_inputs(path, inputs)
    if path.exists() and not path.is_file():  # a pipe or a device can't be replaced
        with path.open("wb") as file:
            yield file
    else:
        with replacing(path.resolve()) as temporary, temporary.open("wb") as file:
            yield file


def give_table(table: "pd.DataFrame", path: Path | None) -> None:
    """Print the table as TSV, or write it to a file."""
    from mentionvec.io.tsv import write_table

    with open_output(path, []) as file:
        write_table(table.round(4), file, path)
