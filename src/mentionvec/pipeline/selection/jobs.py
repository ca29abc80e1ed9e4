"""The steps that write candidates. The workflow runs them as rules, and `pipeline` runs them in turn.

Each step that reads the corpus serves any number of searches, and writes a file for each.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path

from mentionvec.pipeline.corpus.shards import read_pages, read_sentences
from mentionvec.pipeline.selection.candidates import in_order, save_candidates
from mentionvec.pipeline.selection.cooccurrence import counting_pairs
from mentionvec.pipeline.selection.definitions.sentences import definition_sentences
from mentionvec.pipeline.selection.generics import generic_sentences
from mentionvec.pipeline.selection.home import home_sentences
from mentionvec.pipeline.selection.pmi import Neighbours, sample_with_neighbours
from mentionvec.pipeline.selection.sampling import sample_pages
from mentionvec.pipeline.selection.searches import JointVocabulary, Search
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.vocabulary import Vocabulary

# The sources that look a word up in files of their own.
LOOK_UPS = {"GENERIC": generic_sentences, "DEF": definition_sentences}


def sample_shard(
    searches: Sequence[Search], shard: Path, outputs: Sequence[Path], pairs: Path | None = None
) -> Counter[str]:
    """In the same pass, count the `pairs` for the searches that have the source PMI, and the unusable sentences."""
    dropped: Counter[str] = Counter()
    with ExitStack() as stack:
        count = None
        if pairs:
            words = JointVocabulary.join([search.vocabulary for search in searches if "PMI" in search.sources])
            count = stack.enter_context(counting_pairs(words, shard, pairs))
        samples = sample_pages((page for _, page in read_pages(shard)), searches, count, dropped)
    for search, by_source, output in zip(searches, samples, outputs, strict=True):
        save_candidates(output, by_source, [shard], asdict(search.settings))
    return dropped


def sample_shard_by_pmi(
    searches: Sequence[Search], neighbours: Neighbours, shard: Path, outputs: Sequence[Path]
) -> None:
    samples = sample_with_neighbours(read_sentences(shard), searches, neighbours)
    for search, sample, output in zip(searches, samples, outputs, strict=True):
        save_candidates(output, {"PMI": sample}, [shard], asdict(search.settings))


def find_home_articles(searches: Sequence[Search], shards: Sequence[Path], outputs: Sequence[Path]) -> None:
    joint = JointVocabulary.join([search.vocabulary for search in searches])
    most = max(search.settings.sentences for search in searches)
    found = home_sentences(shards, joint, replace(searches[0].settings, sentences=most))
    for search, places, output in zip(searches, joint.places, outputs, strict=True):
        lists = {word: found[place][: search.settings.sentences] for word, place in enumerate(places) if place in found}
        save_candidates(output, {"HOME": in_order(lists)}, shards, asdict(search.settings))


def look_up(
    vocabulary: Vocabulary, settings: SelectionSettings, source: str, files: Sequence[Path], output: Path
) -> None:
    lists = LOOK_UPS[source](files, vocabulary, settings)
    save_candidates(output, {source: in_order(lists)}, files, asdict(settings))
