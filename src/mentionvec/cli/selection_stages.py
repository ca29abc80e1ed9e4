"""The commands of the rules that parse the corpus and select sentences."""

import logging
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mentionvec.cli.stages import File, Number, Settings, Text, dumps_by_folder
from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.pipeline.selection.settings import SelectionSettings

if TYPE_CHECKING:
    from mentionvec.pipeline.selection.searches import Search

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def parse_corpus(shards: list[Path], settings: Settings, threads: Number, code: Text, summary: File) -> None:
    """The summary differs after every parse, so that a rule can watch it in place of the shards.

    It goes on from what a stopped parse of the same files, by the same `code`, has left.
    """
    from mentionvec.io.files import digest, stamps
    from mentionvec.io.json_files import save_json
    from mentionvec.pipeline.corpus.files import corpus_files
    from mentionvec.pipeline.corpus.parsing import parse_corpus
    from mentionvec.pipeline.corpus.reader import language_of
    from mentionvec.pipeline.corpus.settings import CorpusSettings

    sources = dumps_by_folder(settings.pop("sources"))
    language = language_of(sources, CorpusSettings(**settings))
    if language != ENGLISH and not settings["language"]:  # the datasets' word forms are made without the corpus
        raise InputError(f"the corpus is in the language {language}; set `corpus.language` to that, or to en")
    settings["language"] = language
    unfinished = summary.with_name("progress")
    progress = unfinished / digest(code, settings, stamps(corpus_files(sources)))
    parsed = parse_corpus(sources, shards, CorpusSettings(**settings), workers=threads, progress=progress)
    shutil.rmtree(unfinished, ignore_errors=True)
    log.info("%s", parsed)
    save_json(summary, vars(parsed) | {"shards": digest(stamps(shards))})


def _searches(planned: dict[str, Any]) -> list["Search"]:
    """Each is a vocabulary's file, its sources and its settings."""
    from mentionvec.pipeline.selection.searches import Search
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    return [
        Search(Vocabulary.load(Path(file)), SelectionSettings(**settings), sources)
        for file, sources, settings in planned["searches"]
    ]


@app.command()
def sample_shard(
    outputs: list[Path], shard: File, searches: Settings, pairs: Annotated[Path | None, typer.Option()] = None
) -> None:
    from mentionvec.pipeline.selection.jobs import sample_shard

    for reason, count in sample_shard(_searches(searches), shard, outputs, pairs).items():
        log.info("left out %d %s", count, reason)


@app.command()
def rank_neighbours(counts: list[Path], searches: Settings, min_count: Number, output: File) -> None:
    from mentionvec.pipeline.selection.pmi import Neighbours
    from mentionvec.pipeline.selection.searches import JointVocabulary

    words = JointVocabulary.join([search.vocabulary for search in _searches(searches)])
    Neighbours.rank(counts, words, min_count).save(output, counts, min_count)


@app.command()
def sample_shard_by_pmi(outputs: list[Path], shard: File, neighbours: File, searches: Settings) -> None:
    from mentionvec.pipeline.selection.jobs import sample_shard_by_pmi
    from mentionvec.pipeline.selection.pmi import Neighbours

    sample_shard_by_pmi(_searches(searches), Neighbours.load(neighbours), shard, outputs)


@app.command()
def merge_candidates(outputs: list[Path], part: Annotated[list[Path], typer.Option()], searches: Settings) -> None:
    """The parts are each search's, shard by shard."""
    from mentionvec.pipeline.selection.candidates import merge_candidates

    shards = len(part) // len(outputs)
    for number, (output, (_, _, settings)) in enumerate(zip(outputs, searches["searches"], strict=True)):
        merge_candidates(part[number * shards : (number + 1) * shards], settings["sentences"], output)


@app.command()
def find_home_articles(outputs: list[Path], shard: Annotated[list[Path], typer.Option()], searches: Settings) -> None:
    from mentionvec.pipeline.selection.jobs import find_home_articles

    find_home_articles(_searches(searches), shard, outputs)


@app.command()
def look_up(files: list[str], source: Text, vocabulary: File, settings: Settings, output: File) -> None:
    from mentionvec.pipeline.selection.jobs import look_up
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    look_up(Vocabulary.load(vocabulary), SelectionSettings(**settings), source, dumps_by_folder(files), output)


@app.command()
def select_mentions(candidates: list[Path], vocabulary: File, settings: Settings, output: File) -> None:
    from mentionvec.pipeline.selection.selections import select_mentions
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    select_mentions(Vocabulary.load(vocabulary), candidates, output, **settings)


@app.command()
def select_given(mentions: Path, random: File, strategy: Text, sentences: Number, output: File) -> None:
    from mentionvec.pipeline.selection.selections import read_words, select_given

    select_given([mentions], read_words(random)[0], strategy, sentences, random, output)
