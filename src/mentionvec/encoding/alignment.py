"""From mentions to model inputs, by character offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from tokenizers import Tokenizer

from mentionvec.core.errors import InputError
from mentionvec.core.records import PLACEHOLDER, Mention, spelling
from mentionvec.encoding.description import Description
from mentionvec.selection.finder import MentionFinder
from mentionvec.selection.vocabulary import Vocabulary

Span = tuple[int, int]
_START = itemgetter(0)
_END = itemgetter(1)


class Target(NamedTuple):
    row: int  # the mention's place in the output
    start: int  # its pieces in the passage
    stop: int


class Passage(NamedTuple):
    ids: tuple[int, ...]
    targets: list[Target]


class Aligner:
    """Turns mentions into the model's input, and finds each target's pieces there."""

    def __init__(self, model: Description, max_length: int, mask_repeats: bool) -> None:
        self._tokenizer = Tokenizer.from_str(model.tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # "[MASK]" in a sentence is text
        self._mask_id = model.mask_id
        self._mask_repeats = mask_repeats
        probe = self._tokenizer.encode("a")
        text = [index for index, special in enumerate(probe.special_tokens_mask) if not special]
        self._prefix = probe.ids[: text[0]]
        self._suffix = probe.ids[text[-1] + 1 :]
        self._room = max_length - len(self._prefix) - len(self._suffix)
        if self._room < 1:
            raise InputError(f"max_length {max_length} leaves no room beside the model's special tokens")
        self._is_space: Callable[[int], bool] = cache(lambda piece: not self.text_of(piece))

    def passages(self, mentions: Sequence[Mention], *, masked: bool) -> list[Passage]:
        """The distinct model inputs. Mentions with the same input share a passage."""
        if masked and self._mask_id is None:
            raise InputError("the model has no mask token; use the encoding POOLED")
        sentences = list(dict.fromkeys(mention.sentence for mention in mentions))
        encodings = self._tokenizer.encode_batch(sentences, add_special_tokens=False)
        tokenised = dict(zip(sentences, encodings, strict=True))
        targets: dict[tuple[int, ...], list[Target]] = {}
        for row, mention in enumerate(mentions):
            encoding = tokenised[mention.sentence]
            ids = encoding.ids
            offsets = encoding.offsets
            start, stop = _overlapping(offsets, mention.start, mention.end)
            if start >= stop:
                raise InputError(f"the tokenizer makes nothing of {mention.word!r} in {mention.sentence!r}")
            if masked:
                start = self._mask(ids, (start, stop), self._repeats(mention, offsets, (start, stop)))
                stop = start + 1
            # Keep a window around the target.
            margin = max(self._room - (stop - start), 0) // 2
            first = max(min(start - margin, len(ids) - self._room), 0)
            shift = len(self._prefix) - first
            passage = (*self._prefix, *ids[first : first + self._room], *self._suffix)
            targets.setdefault(passage, []).append(Target(row, start + shift, min(stop, first + self._room) + shift))
        return [Passage(*item) for item in targets.items()]

    def whole_passages(self, texts: Sequence[str], pooling: str) -> list[Passage]:
        """The distinct inputs for a sentence encoder. A target is all of its input, or with `cls` the first piece."""
        targets: dict[tuple[int, ...], list[Target]] = {}
        for row, encoding in enumerate(self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)):
            passage = (*self._prefix, *encoding.ids[: self._room], *self._suffix)
            targets.setdefault(passage, []).append(Target(row, 0, 1 if pooling == "cls" else len(passage)))
        return [Passage(*item) for item in targets.items()]

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's pieces, as it has them inside a sentence."""
        spaced = [" " + spelling(word) for word in words]  # RoBERTa's pieces include the space before them
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(spaced, add_special_tokens=False)]

    def text_of(self, piece: int) -> str:
        return str(self._tokenizer.decode([piece], skip_special_tokens=False)).strip()

    def _repeats(self, mention: Mention, offsets: list[Span], target: Span) -> list[Span]:
        if not self._mask_repeats or mention.sentence[mention.start : mention.end] == PLACEHOLDER:
            return []
        pieces = (_overlapping(offsets, *span) for span in _finder(mention.word).spans(mention.sentence, 0))
        return [(start, stop) for start, stop in pieces if start < stop and (stop <= target[0] or start >= target[1])]

    def _mask(self, ids: list[int], target: Span, repeats: list[Span]) -> int:
        """Turn each span of `ids` into one mask, and return the position of the target's."""
        assert self._mask_id is not None
        after_target = 0
        for span in sorted([target, *repeats], reverse=True):
            start, stop = span
            while start and self._is_space(ids[start - 1]):  # a mask includes the space before it
                start -= 1
            if span == target:
                after_target = len(ids) - stop
            ids[start:stop] = [self._mask_id]
        return len(ids) - after_target - 1


def _overlapping(offsets: list[Span], start: int, end: int) -> Span:
    return bisect_right(offsets, start, key=_END), bisect_left(offsets, end, key=_START)


@lru_cache(maxsize=100_000)
def _finder(word: str) -> MentionFinder:
    return MentionFinder(Vocabulary.of([word]))
