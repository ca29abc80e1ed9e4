"""The inflected forms of words in other languages than English, from simplemma's dictionaries."""

import logging
import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from mentionvec.pipeline.selection.tokens import fold, token_pattern

log = logging.getLogger(__name__)
_UNINFLECTED = ("id", "ja", "km", "ko", "lo", "my", "th", "vi", "zh")  # as far as nouns' spelling goes
_IN_SIMPLEMMA = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "fil": "tl"}
_MOST_FORMS = 2000  # of a phrase; beyond that, only its last word varies


@cache
def lemmas_of(language: str) -> Mapping[str, str]:
    """Each known form's lemma. Case matters: in German, Essen is a noun and essen a verb."""
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(_IN_SIMPLEMMA.get(language, language))
    except ValueError:
        if language not in _UNINFLECTED:
            log.warning("the word forms of the language %s are not known, so a term counts only as spelt", language)
        return {}


def inflected_forms(terms: Sequence[str], language: str) -> dict[str, list[str]]:
    """Each term's forms, as folded tokens joined by spaces. The words of a phrase agree, so each of them may vary."""
    lemmas = lemmas_of(language)
    tokens = {term: token_pattern(language).findall(term) for term in terms}
    words = {word for of_term in tokens.values() for word in of_term}
    own = {word: lemmas.get(word) or lemmas.get(word.lower()) or lemmas.get(word.title()) or word for word in words}
    by_lemma = {lemma: set[str]() for lemma in own.values()}
    for form, lemma in lemmas.items():
        if lemma in by_lemma and form.isalpha():
            by_lemma[lemma].add(fold(form))
    forms = {}
    for term, of_term in tokens.items():
        choices = [by_lemma[own[word]] | {fold(word)} for word in of_term]
        if math.prod(map(len, choices)) > _MOST_FORMS:
            choices = [*({fold(word)} for word in of_term[:-1]), choices[-1]]
        forms[term] = sorted(set(map(" ".join, product(*choices))) - {" ".join(map(fold, of_term))})
    return forms
