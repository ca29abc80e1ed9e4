"""Choosing each word's definition."""

from collections.abc import Sequence
from pathlib import Path

from mentionvec.core.records import spelling
from mentionvec.pipeline.selection.definitions.glosses import clean_gloss, defining_sentence
from mentionvec.pipeline.selection.definitions.readers import read_senses
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.tokens import fold
from mentionvec.pipeline.selection.vocabulary import Vocabulary


def definition_sentences(
    paths: Sequence[Path], vocabulary: Vocabulary, settings: SelectionSettings
) -> dict[int, list[str]]:
    """Each word's definition. Earlier files come first, but a headword in the word's own case beats any other."""
    by_headword = vocabulary.by_folded_spelling()
    best: dict[int, tuple[tuple[bool, int, str], str]] = {}
    for number, path in enumerate(paths):
        for headword, raw_gloss in read_senses(path, lambda headword: fold(spelling(headword)) in by_headword):
            for word in by_headword[fold(spelling(headword))]:
                rank = (spelling(headword) != spelling(vocabulary.words[word]), number, headword.swapcase())
                is_better = word not in best or rank < best[word][0]
                gloss = clean_gloss(raw_gloss) if is_better else ""
                if gloss:
                    best[word] = rank, gloss
    return {
        word: [defining_sentence(spelling(vocabulary.words[word]), gloss, settings.max_tokens)]
        for word, (_, gloss) in best.items()
    }
