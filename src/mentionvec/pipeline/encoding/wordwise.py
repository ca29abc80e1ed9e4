"""BERT's tokenizer, word by word. No piece spans a space, so a word's pieces can be remembered."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from tokenizers import Tokenizer
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

from mentionvec.core.records import Mention

Span = tuple[int, int]
_REMEMBERED = 500_000


def is_wordwise(tokenizer: Tokenizer) -> bool:
    has_phrases = any(" " in token.content for token in tokenizer.get_added_tokens_decoder().values())
    steps = type(tokenizer.normalizer), type(tokenizer.pre_tokenizer)
    return steps == (BertNormalizer, BertPreTokenizer) and not has_phrases


class _Memo(dict[str, tuple[Any, ...]]):
    """`lru_cache` takes twice as long for a hit."""

    def __init__(self, compute: Callable[[str], Iterable[Any]]) -> None:
        self._compute = compute

    def __missing__(self, text: str) -> tuple[Any, ...]:
        if len(self) >= _REMEMBERED:
            self.clear()
        return self.setdefault(text, tuple(self._compute(text)))


class WordwiseTokenizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._ids_of = _Memo(lambda word: tokenizer.encode(word, add_special_tokens=False).ids).__getitem__
        self._offsets_of = _Memo(lambda text: tokenizer.encode(text, add_special_tokens=False).offsets).__getitem__

    def ids(self, text: str) -> list[int]:
        return list(chain.from_iterable(map(self._ids_of, text.split(" "))))

    def around(self, mention: Mention) -> tuple[list[int], list[Span]]:
        """The sentence's ids, and their offsets up to the end of the target's word. Those before it are empty."""
        sentence = mention.sentence
        first = sentence.rfind(" ", 0, mention.start) + 1
        last = (sentence + " ").find(" ", mention.end)
        before = self.ids(sentence[:first])
        own = [(first + start, first + end) for start, end in self._offsets_of(sentence[first:last])]
        return before + self.ids(sentence[first:]), [(0, 0)] * len(before) + own
