"""Remembered words against the tokenizer on whole sentences."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import InputError, Mention
from mentionvec.pipeline.encoding.alignment import Aligner
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.description import Description
from tests.support import TINY_BERT

PARTS = [
    " ",
    " ",
    "  ",
    "\t",
    "\xa0",
    "\u0301",
    "\u200b",
    "\0",
    "plum",
    "É",
    "İ",
    "ß",
    "ﬁ",
    "Σ",
    "猫",
    "-",
    "[MASK]",
    "x" * 60,
]


@cache
def aligners():
    description = Description.of(Checkpoint.resolve(TINY_BERT))
    quick, plain = (Aligner(description, 12, mask_repeats=False) for _ in range(2))
    assert quick._wordwise
    plain._wordwise = None
    return quick, plain


def outcome(aligner, mention, masked):
    try:
        return aligner.passages([mention], masked=masked), aligner.pieces([mention.sentence])
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("masked", [True, False])
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=20), st.data())
def test_any_span_of_any_text_has_the_same_pieces(masked, parts, data):
    sentence = "".join(parts) + "."
    start = data.draw(st.integers(0, len(sentence) - 1))
    mention = Mention("word", sentence, start, data.draw(st.integers(start + 1, len(sentence))))
    quick, plain = aligners()
    assert outcome(quick, mention, masked) == outcome(plain, mention, masked)
