"""The steps that write candidates. The workflow runs them as rules, and `pipeline` runs them in turn."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from pathlib import Path

from mentionvec.corpus.shards import read_pages, read_sentences
from mentionvec.selection.candidates import in_order, save_candidates
from mentionvec.selection.definitions.sentences import definition_sentences
from mentionvec.selection.generics import generic_sentences
from mentionvec.selection.home import home_sentences
from mentionvec.selection.pmi import Neighbours, sample_with_neighbours
from mentionvec.selection.sampling import sample_pages
from mentionvec.selection.settings import SelectionSettings
from mentionvec.selection.vocabulary import Vocabulary

# The sources that look a word up in all their files at once.
LOOK_UPS = {"HOME": home_sentences, "GENERIC": generic_sentences, "DEF": definition_sentences}


def sample_shard(
    vocabulary: Vocabulary, settings: SelectionSettings, sources: Collection[str], shard: Path, output: Path
) -> None:
    samples = sample_pages((page for _, page in read_pages(shard)), vocabulary, settings, sources)
    save_candidates(output, samples, [shard], asdict(settings))


def sample_shard_by_pmi(
    vocabulary: Vocabulary, settings: SelectionSettings, neighbours: Neighbours, shard: Path, output: Path
) -> None:
    sample = sample_with_neighbours(read_sentences(shard), vocabulary, neighbours, settings)
    save_candidates(output, {"PMI": sample}, [shard], asdict(settings))


def look_up(
    vocabulary: Vocabulary, settings: SelectionSettings, source: str, files: Sequence[Path], output: Path
) -> None:
    lists = LOOK_UPS[source](files, vocabulary, settings)
    save_candidates(output, {source: in_order(lists)}, files, asdict(settings))
