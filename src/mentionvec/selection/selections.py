"""The selected mentions on disk: word after word, each word's in rank order."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mentionvec import store
from mentionvec.errors import InputError
from mentionvec.records import Mention
from mentionvec.selection.finder import MentionFinder
from mentionvec.selection.sampling import Sample
from mentionvec.selection.vocabulary import Vocabulary

log = logging.getLogger(__name__)
_WORDS_PER_WRITE = 200


def select_mentions(
    vocabulary: Vocabulary, candidates: Sequence[Path], output: Path, *, sentences: int, min_sentences: int
) -> None:
    """Merge the shards' samples. Words with fewer than `min_sentences` are left out, and listed."""
    sample = Sample(len(vocabulary.words), max(sentences, min_sentences))
    for path in candidates:
        sample.merge(path)
    available = [len(sample.ranked(word)) for word in range(len(vocabulary.words))]
    covered = [word for word, count in enumerate(available) if count >= min_sentences]
    if not covered:
        raise InputError(f"none of the {len(available)} words has {min_sentences} or more sentences in the corpus")
    left_out = [word for word, count in zip(vocabulary.words, available, strict=True) if count < min_sentences]

    finder = MentionFinder(vocabulary)
    settings = {"strategy": "RAND", "sentences": sentences, "min_sentences": min_sentences}
    with store.write(output, "selection", inputs=candidates, settings=settings) as writer:
        writer.append_texts("words", [vocabulary.words[word] for word in covered])
        writer.append_texts("left_out", left_out)
        writer.put("counts", np.array([min(available[word], sentences) for word in covered], np.int64))
        for first in range(0, len(covered), _WORDS_PER_WRITE):
            words = covered[first : first + _WORDS_PER_WRITE]
            chosen = [(word, sentence) for word in words for _, sentence in sample.ranked(word)[:sentences]]
            spans = np.array([finder.spans(sentence, word)[0] for word, sentence in chosen], np.int32)
            writer.append_texts("sentences", [sentence for _, sentence in chosen])
            writer.append("starts", spans[:, 0])
            writer.append("ends", spans[:, 1])
    log.info("%d words have %d or more sentences; %d are left out", len(covered), min_sentences, len(left_out))


def read_words(path: Path) -> tuple[list[str], NDArray[np.int64]]:
    """The covered words, and the number of mentions of each."""
    with store.read(path, "selection") as reader:
        return reader.texts("words"), reader.array("counts")


def read_mentions(path: Path) -> Iterator[Mention]:
    words, counts = read_words(path)
    owners = (word for word, count in zip(words, counts, strict=True) for _ in range(count))
    with store.read(path, "selection") as reader:
        done = 0
        for sentences in reader.text_blocks("sentences"):
            starts, ends = (reader.on_disk(name)[done : done + len(sentences)].tolist() for name in ("starts", "ends"))
            for sentence, start, end in zip(sentences, starts, ends, strict=True):
                yield Mention(next(owners), sentence, start, end)
            done += len(sentences)
