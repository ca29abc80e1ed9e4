"""Several word lists as one, so that a pass over the corpus serves them all and finds for each what it would alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.vocabulary import Vocabulary


@dataclass(frozen=True)
class Search:
    """What one list asks of the corpus. The searches of a pass differ only in their seeds and numbers of sentences."""

    vocabulary: Vocabulary
    settings: SelectionSettings
    sources: Collection[str] = ("RAND",)


@dataclass(frozen=True)
class JointVocabulary(Vocabulary):
    """A word that lists share stands once, unless they treat it differently: "glasses" mentions glass in only some."""

    places: list[list[int]]  # for each list, its words' numbers here
    seeds: list[int]  # by word
    plural_mentions: set[tuple[str, int]]  # a form, and a word in whose list it counts as a plural

    @classmethod
    def join(cls, vocabularies: Sequence[Vocabulary], seeds: Sequence[int] | None = None) -> Self:
        """With a seed for each list, a word stands once for each of its seeds."""
        joint = cls([], {}, {}, [], [], set(), language=vocabularies[0].language)
        numbers: dict[object, int] = {}
        for vocabulary, seed in zip(vocabularies, seeds or [0] * len(vocabularies), strict=True):
            forms = _by_word(vocabulary.forms, len(vocabulary.words))
            plurals = _by_word(vocabulary.plurals, len(vocabulary.words))
            places = []
            for word, own_forms, own_plurals in zip(vocabulary.words, forms, plurals, strict=True):
                plural_forms = own_forms & vocabulary.plurals.keys()
                treatment = word, seed, *map(frozenset, (own_forms, own_plurals, plural_forms))
                if treatment not in numbers:
                    numbers[treatment] = joint._add(word, seed, own_forms, own_plurals, plural_forms)
                places.append(numbers[treatment])
            joint.places.append(places)
        return joint

    @classmethod
    def for_sampling(cls, searches: Sequence[Search]) -> Self:
        return cls.join([search.vocabulary for search in searches], [search.settings.seed for search in searches])

    def is_plural(self, form: str, word: int) -> bool:
        return (form, word) in self.plural_mentions

    def sizes(self, searches: Sequence[Search], source: str) -> list[int]:
        """For each word, the most sentences that any of the joined searches wants from a source."""
        sizes = [0] * len(self.words)
        for search, places in zip(searches, self.places, strict=True):
            if source in search.sources:
                for place in places:
                    sizes[place] = max(sizes[place], search.settings.sentences)
        return sizes

    def _add(self, word: str, seed: int, forms: set[str], plurals: set[str], plural_forms: set[str]) -> int:
        number = len(self.words)
        self.words.append(word)
        self.seeds.append(seed)
        for form in forms:
            self.forms.setdefault(form, []).append(number)
        for form in plurals:
            self.plurals.setdefault(form, []).append(number)
        self.plural_mentions.update((form, number) for form in plural_forms)
        return number


def _by_word(forms: dict[str, list[int]], word_count: int) -> list[set[str]]:
    by_word: list[set[str]] = [set() for _ in range(word_count)]
    for form, words in forms.items():
        for word in words:
            by_word[word].add(form)
    return by_word
