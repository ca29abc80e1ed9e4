"""From mentions to model inputs, by character offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from tokenizers import Tokenizer

from mentionvec.core.errors import InputError
from mentionvec.core.records import PLACEHOLDER, Mention, spelling
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.pooling import Pooling
from mentionvec.pipeline.encoding.wordwise import Span, WordwiseTokenizer, is_wordwise
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.templates import ends_at_gap
from mentionvec.pipeline.selection.vocabulary import Vocabulary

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
        self._wordwise = WordwiseTokenizer(self._tokenizer) if is_wordwise(self._tokenizer) else None
        self._mask_id = model.mask_id
        self._mask_repeats = mask_repeats
        self._is_decoder = model.is_decoder
        self._start_id = model.start_id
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
        if self._is_decoder:
            return self._before_words(mentions) if masked else self._up_to_words(mentions)
        targets: dict[tuple[int, ...], list[Target]] = {}
        for row, (mention, (ids, offsets)) in enumerate(zip(mentions, self._tokenised(mentions), strict=True)):
            start, stop = _pieces_of(mention, offsets)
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

    def whole_passages(self, texts: Sequence[str], pooling: Pooling) -> list[Passage]:
        """The distinct inputs for a sentence encoder, with the pieces that it pools as the target."""
        opened = [pooling.prefix + text for text in texts]
        if pooling.lower_case:
            opened = [text.lower() for text in opened]
        unpooled = 0
        if pooling.prefix and not pooling.pools_prefix:
            unpooled = len(self._prefix) + len(self._ids_of([pooling.prefix])[0])
        targets: dict[tuple[int, ...], list[Target]] = {}
        for row, ids in enumerate(self._ids_of(opened)):
            passage = (*self._prefix, *ids[: self._room], *self._suffix)
            last = len(passage) - 1
            start, stop = {"cls": (0, 0), "lasttoken": (last, last), "mean": (min(unpooled, last), last)}[pooling.mode]
            targets.setdefault(passage, []).append(Target(row, start, stop + 1))
        return [Passage(*item) for item in targets.items()]

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's pieces, as it has them inside a sentence."""
        spaced = [" " + spelling(word) for word in words]  # RoBERTa's pieces include the space before them
        return self._ids_of(spaced)

    def text_of(self, piece: int) -> str:
        return str(self._tokenizer.decode([piece], skip_special_tokens=False)).strip()

    def _tokenised(self, mentions: Sequence[Mention]) -> Iterable[tuple[list[int], list[Span]]]:
        """The ids of each one's sentence, and the offsets of at least its targets."""
        if self._wordwise and not self._mask_repeats:
            return map(self._wordwise.around, mentions)
        sentences = list(dict.fromkeys(mention.sentence for mention in mentions))
        encodings = dict(zip(sentences, self._tokenizer.encode_batch(sentences, add_special_tokens=False), strict=True))
        return ((encodings[m.sentence].ids, encodings[m.sentence].offsets) for m in mentions)

    def _ids_of(self, texts: Sequence[str]) -> list[list[int]]:
        if self._wordwise:
            return list(map(self._wordwise.ids, texts))
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)]

    def _before_words(self, mentions: Sequence[Mention]) -> list[Passage]:
        """A decoder's counterpart of masking: the target is the last piece before the word, which predicts it."""
        for mention in mentions:
            is_prompt = mention.sentence[mention.start : mention.end] == PLACEHOLDER
            if is_prompt and not ends_at_gap(mention.sentence[mention.start :]):
                raise InputError(f"a decoder reads nothing after the gap, so it can't use {mention.sentence!r}")
        openings = [mention.sentence[: mention.start].rstrip() for mention in mentions]
        return self._ending_in_targets((ids, 1) for ids in self._ids_of(openings))

    def _up_to_words(self, mentions: Sequence[Mention]) -> list[Passage]:
        """A decoder's states at a word don't depend on what follows, so that is left out."""
        encodings = self._tokenizer.encode_batch([mention.sentence for mention in mentions], add_special_tokens=False)
        inputs = []
        for mention, encoding in zip(mentions, encodings, strict=True):
            start, stop = _pieces_of(mention, encoding.offsets)
            inputs.append((encoding.ids[:stop], stop - start))
        return self._ending_in_targets(inputs)

    def _ending_in_targets(self, inputs: Iterable[tuple[list[int], int]]) -> list[Passage]:
        """Each input is some pieces, and how many of the last are its target."""
        targets: dict[tuple[int, ...], list[Target]] = {}
        for row, (ids, size) in enumerate(inputs):
            passage = (*self._prefix, *ids[-self._room :])
            if len(passage) <= size and not self._prefix:
                # The first position collects idle attention, and its states are huge and alike whatever its piece.
                if self._start_id is None:
                    raise InputError("the decoder's tokenizer has no token for the start or the end of a text")
                passage = (self._start_id, *passage[1 - self._room :])
            start = max(len(passage) - size, 1) if ids else len(passage) - 1
            targets.setdefault(passage, []).append(Target(row, start, len(passage)))
        return [Passage(*item) for item in targets.items()]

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


def _pieces_of(mention: Mention, offsets: list[Span]) -> Span:
    start, stop = _overlapping(offsets, mention.start, mention.end)
    if start >= stop:
        raise InputError(f"the tokenizer makes nothing of {mention.word!r} in {mention.sentence!r}")
    return start, stop


def _overlapping(offsets: list[Span], start: int, end: int) -> Span:
    return bisect_right(offsets, start, key=_END), bisect_left(offsets, end, key=_START)


@lru_cache(maxsize=100_000)
def _finder(word: str) -> MentionFinder:
    return MentionFinder(Vocabulary.of([word]))
