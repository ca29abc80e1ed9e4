"""The selected mentions on disk: word after word, each word's in rank order."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH
from mentionvec.core.records import Mention
from mentionvec.io import store
from mentionvec.pipeline.selection.candidates import Candidates
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.given import given_by_word
from mentionvec.pipeline.selection.prompts import prompts_of
from mentionvec.pipeline.selection.strategies import (
    PROMPT,
    STRATEGIES,
    Strategy,
    is_filler,
    list_length,
    sampled_strategies,
    sources_of,
)
from mentionvec.pipeline.selection.vocabulary import NO_VARIANTS, Variants, Vocabulary

log = logging.getLogger(__name__)
_WORDS_PER_WRITE = 200
_Row = tuple[str, int, int, int, bool]  # sentence, start, end, source, and whether it is filled in


class NoSentences(InputError):
    """No word has enough sentences."""


def select_mentions(
    vocabulary: Vocabulary,
    candidates: Sequence[Path],
    output: Path,
    *,
    strategy: str = "RAND",
    sentences: int,
    min_sentences: int,
) -> None:
    """Make each word's list from the candidates of the strategy's sources.

    A word with fewer than `min_sentences` in the corpus is left out and listed, so all strategies cover the same words.
    """
    size = list_length(strategy, sentences)
    word_count = len(vocabulary.words)
    sources = sources_of(strategy)
    offered = {source: _offers(candidates, source, word_count, max(size, min_sentences)) for source in sources}
    covered = [
        word
        for word in range(word_count)
        if len(offered["RAND"][word]) >= min_sentences and any(lists[word] for lists in offered.values())
    ]
    if not covered:
        raise NoSentences(f"none of the {word_count} words has {min_sentences or 1} or more sentences in the corpus")

    finder = MentionFinder(vocabulary)
    sampled = sampled_strategies()

    def target(sentence: str, word: int, source: str) -> tuple[int, int]:
        sampling = sampled.get(source, Strategy())
        if sampling.score:
            return finder.best_span(sentence, word, sampling.score)
        spans = finder.spans(sentence, word, sampling.target)
        if not spans:
            raise STRATEGIES.plugins([source])[0].fault(f"gave two answers for one occurrence, in {sentence!r}")
        return spans[0]

    def rows_of(word: int) -> Iterator[_Row]:
        chosen: dict[str, str] = {}
        for source, lists in offered.items():
            chosen |= {sentence: source for sentence in lists[word] if sentence not in chosen}
        for rank, (sentence, source) in enumerate(islice(chosen.items(), size)):
            start, end = target(sentence, word, source)
            yield sentence, start, end, sources.index(source), is_filler(strategy, rank, source)

    settings = {"strategy": strategy, "sentences": sentences, "min_sentences": min_sentences}
    words = [vocabulary.words[w] for w in covered]
    left_out = [vocabulary.words[w] for w in sorted({*range(word_count)} - {*covered})]
    _save(output, words, left_out, map(rows_of, covered), sources, inputs=candidates, settings=settings)
    share = read_filled(output).mean()
    log.info(
        "%s: %d of %d words; %.1f%% of their sentences are filled in", strategy, len(covered), word_count, 100 * share
    )


def select_prompts(words: Sequence[str], templates: Sequence[str], contexts: Mapping[str, str], output: Path) -> None:
    rows = ([(m.sentence, m.start, m.end, 0, False) for m in ms] for ms in prompts_of(words, templates, contexts))
    _save(output, words, [], rows, [PROMPT], settings={"strategy": PROMPT, "templates": list(templates)})


def select_given(
    files: Sequence[Path],
    words: Sequence[str],
    name: str,
    size: int,
    filler: Path | None,
    output: Path,
    *,
    language: str = ENGLISH,
    variants: Variants = NO_VARIANTS,
) -> None:
    """Each word's first mentions in a user's files. The selection `filler` supplies what a list is short of."""
    given = given_by_word(files, words, language, variants)
    if not given:
        raise InputError(f"{files[0]}: has no mention of any of the {len(words)} words, such as {words[0]!r}")
    if len(given) < len(words):
        log.info("%s: has mentions of %d of the %d words", files[0], len(given), len(words))
    spare = read_lists(filler, size, filled=True) if filler else {}

    def rows_of(word: str) -> Iterator[_Row]:
        own = given.get(word, [])
        taken = {mention.sentence for mention in own}
        yield from ((mention.sentence, mention.start, mention.end, 0, False) for mention in own)
        yield from ((m.sentence, m.start, m.end, 1, True) for m in spare.get(word, ()) if m.sentence not in taken)

    covered = [word for word in words if word in given or word in spare]
    left_out = [word for word in words if word not in given and word not in spare]
    rows = (islice(rows_of(word), size) for word in covered)
    inputs = [*files, filler] if filler else files
    _save(
        output, covered, left_out, rows, [name, "RAND"], inputs=inputs, settings={"strategy": name, "sentences": size}
    )


def _save(
    output: Path,
    words: Sequence[str],
    left_out: Sequence[str],
    rows: Iterator[Iterable[_Row]],
    sources: Sequence[str],
    **provenance: Any,
) -> None:
    with store.write(output, "selection", **provenance) as writer:
        writer.set_metadata(sources=sources)
        writer.append_texts("words", words)
        writer.append_texts("left_out", left_out)
        while lists := list(map(list, islice(rows, _WORDS_PER_WRITE))):
            texts, starts, ends, origins, filled = zip(*(row for listed in lists for row in listed), strict=True)
            writer.append("counts", np.array(list(map(len, lists)), np.int64))
            writer.append_texts("sentences", texts)
            writer.append("starts", np.array(starts, np.int32))
            writer.append("ends", np.array(ends, np.int32))
            writer.append("sources", np.array(origins, np.int8))
            writer.append("filled", np.array(filled, np.bool_))


def _offers(paths: Sequence[Path], source: str, word_count: int, size: int) -> list[list[str]]:
    """Each word's sentences from one source, best first."""
    candidates = Candidates.merge(paths, source, size)
    if source != "PMI":
        return candidates.sentences(candidates.places(word_count))
    from mentionvec.pipeline.selection.pmi import cycle_neighbours  # needs scipy, which the encoder's environment lacks

    return candidates.sentences(cycle_neighbours(candidates, word_count, size))


def read_words(path: Path) -> tuple[list[str], NDArray[np.int64]]:
    """The covered words, and the number of mentions of each."""
    with store.read(path, "selection") as reader:
        return reader.texts("words"), reader.array("counts")


def read_filled(path: Path) -> NDArray[np.bool_]:
    """Whether each mention came from RAND because its strategy ran short."""
    with store.read(path, "selection") as reader:
        return reader.array("filled")


def read_sources(path: Path) -> list[str]:
    """The source that gave each mention."""
    with store.read(path, "selection") as reader:
        return [reader.metadata["sources"][source] for source in reader.array("sources")]


def read_lists(path: Path, size: int, *, filled: bool) -> dict[str, list[Mention]]:
    """Each word's first few mentions, with or without those that are filled in."""
    lists: dict[str, list[Mention]] = {}
    for mention in compress(read_mentions(path), ~read_filled(path) | filled):
        listed = lists.setdefault(mention.word, [])
        if len(listed) < size:
            listed.append(mention)
    return lists


def read_contexts(path: Path, *, filled: bool = True) -> dict[str, str]:
    """Each word's definition, or the sentence that was filled in for it, from a selection by DEF."""
    return {word: mention.sentence for word, (mention,) in read_lists(path, 1, filled=filled).items()}


def read_mentions(path: Path) -> Iterator[Mention]:
    words, counts = read_words(path)
    owners = (word for word, count in zip(words, counts, strict=True) for _ in range(count))
    with store.read(path, "selection") as reader:
        done = 0
        for sentences in reader.text_blocks("sentences"):
            starts = reader.on_disk("starts")[done : done + len(sentences)].tolist()
            ends = reader.on_disk("ends")[done : done + len(sentences)].tolist()
            for sentence, start, end in zip(sentences, starts, ends, strict=True):
                yield Mention(next(owners), sentence, start, end)
            done += len(sentences)
