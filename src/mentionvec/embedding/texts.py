"""The texts that each kind of view reads about a word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mentionvec.core.records import Mention, spelling
from mentionvec.embedding.views import CorpusView, GlossView, PromptView, View
from mentionvec.pipeline.selection.definitions.glosses import as_clause, defining_sentence
from mentionvec.pipeline.selection.definitions.senses import Sense
from mentionvec.pipeline.selection.prompts import prompts_of
from mentionvec.pipeline.selection.selections import read_contexts, read_lists
from mentionvec.pipeline.selection.templates import CONTEXT
from mentionvec.pipeline.selection.windows import WORD_FIELD, framed, window_of

Senses = Sequence[Sequence[Sense]]  # by word
_LEAST_WEIGHT = 0.3  # of a sense in a prompt, against the best one's
_DEFINITION_TOKENS = 24  # in a prompt
_TOKENS_PER_SENSE = 8  # on top of those
_OWN_LENGTH = 5  # a definition in the word list gets the room of this many senses


@dataclass(frozen=True)
class Material:
    """Words, and all that views read about them."""

    words: Sequence[str]  # the listed ones, and then any reference nouns
    listed: int  # how many of them the user listed
    senses: Senses
    selections: Mapping[str, Path]  # by strategy; one that has no sentences is absent
    dictionaries: Sequence[Path] = field(default_factory=list)  # those in which senses were sought
    unfit: Sequence[int] = ()  # the words that lost their senses, since none fitted the list
    corpus: Path | None = None  # the folder of its shards


def mentions_of(view: View, material: Material) -> list[list[Mention]]:
    """For each word, the texts that the view reads. A definition in the word list opens every one of them."""
    entries = zip(material.words, material.senses, strict=True)
    selection = material.selections.get(view.selection or "")
    match view:
        case GlossView():
            return [gloss_texts(view, word, senses) for word, senses in entries]
        case PromptView():
            contexts = read_contexts(selection, filled=view.fill) if selection else {}
            return [_prompts(view, word, senses, contexts.get(word, "")) for word, senses in entries]
        case CorpusView():
            selected = read_lists(selection, view.size, filled=view.fill) if selection else {}
            lists = (_sentences(view, word, senses, selected.get(word, [])) for word, senses in entries)
            return [[framed(mention, view.frame) for mention in listed] for listed in lists]
    return [[] for _ in material.words]


def count_texts(views: Sequence[View], material: Material) -> list[int]:
    """Each word's number of distinct selected sentences, or else of senses. Empty if neither were sought."""
    if not (material.selections or material.dictionaries):
        return []
    selecting = [
        CorpusView(strategy=view.selection, n=view.size, fill=view.fill)
        for view in views
        if isinstance(view, CorpusView | PromptView) and view.selection
    ]
    by_view = [mentions_of(view, material) for view in selecting]
    counts = []
    for row, senses in enumerate(material.senses):
        sentences = {mention.sentence for by_word in by_view for mention in by_word[row]}
        counts.append(len(sentences) or len(senses))
    return counts


def count_mentions(views: Sequence[View], material: Material) -> list[int]:
    """The most mentions that a view of selected sentences has of each word."""
    by_view = [map(len, mentions_of(view, material)) for view in views if isinstance(view, CorpusView)]
    return [max(counts) for counts in zip([0] * len(material.words), *by_view, strict=True)]


def gloss_texts(view: GlossView, word: str, senses: Sequence[Sense]) -> list[Mention]:
    """What a sentence encoder reads: "owl: A bird of prey." for each sense, or else the bare word."""
    count = 1 if _has_own_definition(senses) else view.senses  # that is read even by a view of no senses
    glosses = [sense.gloss for sense in senses[:count]]
    if view.joined and glosses:
        glosses = ["; ".join(gloss.rstrip(".") for gloss in glosses)]
    bare = spelling(word)
    before, after = view.frame.split(WORD_FIELD)
    framed = before + bare + after
    texts = [f"{framed}: {gloss}" for gloss in glosses] or [framed]
    return [Mention(word, text, len(before), len(before) + len(bare)) for text in texts]


def _prompts(view: PromptView, word: str, senses: Sequence[Sense], selected_context: str) -> list[Mention]:
    if _has_own_definition(senses):
        context = _definition(word, senses, _OWN_LENGTH)
        templates = tuple(CONTEXT + template.removeprefix(CONTEXT) for template in view.prompts)
    else:
        context = _definition(word, senses, view.senses or 0) or selected_context
        templates = view.prompts
    return next(prompts_of([word], templates, {word: context}))


def _sentences(view: CorpusView, word: str, senses: Sequence[Sense], selected: list[Mention]) -> list[Mention]:
    if view.windows:
        selected = list(map(window_of, selected))
    if not _has_own_definition(senses):
        return selected
    definition = _definition(word, senses, _OWN_LENGTH)
    shift = len(definition) + 1
    opened = [Mention(word, f"{definition} {old.sentence}", old.start + shift, old.end + shift) for old in selected]
    if view.sources[0] == "DEF":  # the user's definition takes the place of the dictionary's
        return [Mention(word, definition, 0, len(spelling(word))), *opened[1:]]
    return opened


def _definition(word: str, senses: Sequence[Sense], count: int) -> str:
    """A sentence that defines the word by its weightiest senses, or nothing if it has none."""
    best = sorted(senses, key=lambda sense: -sense.weight)[:count]
    if not best:
        return ""
    clauses = [as_clause(sense.gloss).rstrip(".") for sense in best if sense.weight >= _LEAST_WEIGHT * best[0].weight]
    return defining_sentence(spelling(word), "; ".join(clauses), _DEFINITION_TOKENS + _TOKENS_PER_SENSE * count)


def _has_own_definition(senses: Sequence[Sense]) -> bool:
    return bool(senses) and senses[0].is_own
