"""From a corpus's pages to its best terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from mentionvec.core.records import Mention, Page
from mentionvec.pipeline.selection.windows import excerpt_of
from mentionvec.pipeline.terms.acronyms import long_forms
from mentionvec.pipeline.terms.grammar import Grammar
from mentionvec.pipeline.terms.phrases import Numbers, phrases_of
from mentionvec.pipeline.terms.prose import prose_of
from mentionvec.pipeline.terms.scoring import WEIGHTS, features_of, is_fragment, scores_of
from mentionvec.pipeline.terms.text import Text
from mentionvec.pipeline.terms.words import Words

_SHORT_TEXT = 100_000  # tokens, up to which one occurrence makes a candidate
_TOKENS_AN_OCCURRENCE = 1_000_000  # in a long text, a candidate needs one in so many
_SAMPLED = 1000  # of a term's occurrences, for its spellings
_USUAL = 0.2  # of the commonest spelling's count, from which a plainer one is preferred
_EXAMPLE_LENGTHS = range(60, 250)


class Found(NamedTuple):
    term: str
    occurrences: int
    documents: int
    score: float
    variants: list[str]
    example: str


class _Candidate(NamedTuple):
    score: float
    length: int
    starts: Numbers


def find_terms(pages: Iterable[Page], language: str, count: int, weights: Mapping[str, float] = WEIGHTS) -> list[Found]:
    """The best first."""
    grammar = Grammar.of(language)
    text = Text.of(prose_of(pages, language), grammar)
    words = Words.of(text, grammar)
    groups = _candidates(text, words, weights)
    spelt_out = {}
    for acronym, tokens in long_forms(text, words).items():
        short, long = words.key_of([acronym]), words.key_of(words.lemmas[list(tokens)])
        if short in groups:
            groups[long] += groups.pop(short)
            spelt_out[long] = text.written(tokens)
    scores = {key: max(candidate.score for candidate in group) for key, group in groups.items()}
    best = sorted(groups, key=lambda key: (-round(scores[key], 9), key))[:count]
    return [_described(groups[key], spelt_out.get(key), text, words) for key in best]


def least_count(text: Text) -> int:
    size = len(text.tokens)
    return 1 if size <= _SHORT_TEXT else max(2, size // _TOKENS_AN_OCCURRENCE)


def _candidates(text: Text, words: Words, weights: Mapping[str, float]) -> defaultdict[str, list[_Candidate]]:
    """Those that differ only in spaces and hyphens have one key."""
    groups: defaultdict[str, list[_Candidate]] = defaultdict(list)
    for counted in phrases_of(text, words, least_count(text)):
        phrases = counted.only(~is_fragment(counted, text, words))
        if not len(phrases.counts):
            continue
        scores = scores_of(features_of(phrases, text, words), weights).tolist()
        lemmas = words.lemmas[phrases.first_spellings(text)].tolist()
        for own, score, first, count in zip(
            lemmas, scores, phrases.bounds.tolist(), phrases.counts.tolist(), strict=True
        ):
            groups[words.key_of(own)].append(_Candidate(score, phrases.length, phrases.starts[first : first + count]))
    return groups


def _described(group: Sequence[_Candidate], long_form: str | None, text: Text, words: Words) -> Found:
    spellings: Counter[tuple[int, ...]] = Counter()
    for _, length, starts in group:
        step = len(starts) // _SAMPLED + 1
        sample = text.tokens[starts[::step, None] + np.arange(length)]
        spellings.update({tokens: step * count for tokens, count in Counter(map(tuple, sample.tolist())).items()})
    in_full = {tokens: count for tokens, count in spellings.items() if not (long_form and _is_acronym(tokens, words))}
    term = text.written(_plainest(in_full, words)) if in_full else str(long_form)
    by_case = {
        written.lower(): written for tokens, _ in spellings.most_common()[::-1] if (written := text.written(tokens))
    }
    starts = np.sort(np.concatenate([candidate.starts for candidate in group]))
    return Found(
        term=term,
        occurrences=len(starts),
        documents=len(np.unique(text.document_of[text.sentence_of[starts]])),
        score=max(candidate.score for candidate in group),
        variants=[_like(written, term) for key, written in sorted(by_case.items()) if key != term.lower()],
        example=_example(max(group, key=lambda candidate: candidate.score), text),
    )


def _is_acronym(tokens: Sequence[int], words: Words) -> bool:
    return len(tokens) == 1 and bool(words.is_acronym[tokens[0]])


def _plainest(spellings: Mapping[tuple[int, ...], int], words: Words) -> tuple[int, ...]:
    """Of the usual spellings, the least inflected, and then that with the fewest capitals."""
    least = _USUAL * max(spellings.values())

    def order(tokens: tuple[int, ...]) -> tuple[int, int, int]:
        return words.is_inflected[list(tokens)].sum(), words.is_capitalised[list(tokens)].sum(), -spellings[tokens]

    return min((tokens for tokens, count in spellings.items() if count >= least), key=order)


def _like(variant: str, term: str) -> str:
    """Without the capitals that it has only in headings."""
    return variant.lower() if term.islower() and variant[:2].istitle() else variant


def _example(candidate: _Candidate, text: Text) -> str:
    """The first whole sentence of a readable length, or else the part of the first that has the term."""
    places = candidate.starts[:_SAMPLED].tolist()
    sentences = (text.sentences[number] for number in text.sentence_of[places].tolist())
    whole = (s for s in sentences if len(s) in _EXAMPLE_LENGTHS and not s[0].islower() and s[-1] in ".。।")
    if example := next(whole, ""):
        return str(example)
    sentence = text.sentences[int(text.sentence_of[places[0]])]
    start = max(sentence.find(text.written(text.tokens[places[0] : places[0] + candidate.length])), 0)
    return excerpt_of(Mention("", sentence, start, start + 1)).sentence
