"""Decoder-only models against plain transformers, one sentence at a time."""

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from mentionvec import Encoder, InputError, Mention, Sources, View, embed
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from tests.pipeline.encoding.test_encoder import MENTIONS, mention
from tests.support import DISTILGPT2


class Reference:
    def __init__(self, name):
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).requires_grad_(False)
        self.start = [self.tokenizer.bos_token_id]

    def run(self, ids):
        return self.model(torch.tensor([ids]), output_hidden_states=True)

    def before(self, text):
        ids = self.tokenizer(text.rstrip()).input_ids
        return self.run(ids if len(ids) > 1 else self.start + ids)

    def states(self, m, hidden):
        """By layer. A visible word is read in the whole sentence."""
        if hidden:
            return torch.cat(self.before(m.sentence[: m.start]).hidden_states)[:, -1].numpy()
        inputs = self.tokenizer(m.sentence, return_offsets_mapping=True)
        pieces = [i for i, (a, b) in enumerate(inputs.offset_mapping) if a < m.end and b > m.start]
        opening = self.start if pieces[0] == 0 else []
        states = torch.cat(self.run(opening + inputs.input_ids).hidden_states)
        return states[:, [piece + len(opening) for piece in pieces]].mean(1).numpy()


@pytest.fixture(scope="module", params=[DISTILGPT2, "HuggingFaceTB/SmolLM2-135M-Instruct"])
def pair(request, tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return Encoder(request.param, "cpu", batch_tokens=20, cache=cache), Reference(request.param)


@pytest.mark.parametrize("encoding", ["MASK", "LAST"])
def test_every_layer_equals_plain_transformers(pair, encoding):
    encoder, reference = pair
    assert MENTIONS[0].start == 0
    assert len(encoder.pieces(["okapi"])[0]) > 1
    expected = np.array([reference.states(m, hidden=encoding == "MASK") for m in MENTIONS])
    for layer in (*range(expected.shape[1]), -2, None):
        ours = encoder.encode(MENTIONS, encoding, layer=layer)
        np.testing.assert_allclose(ours, expected[:, -1 if layer is None else layer], rtol=1e-3, atol=5e-3)
    if encoding == "LAST":
        np.testing.assert_allclose(encoder.encode(MENTIONS, "AVG"), expected[:, 1:].mean(1), rtol=1e-3, atol=5e-3)


def test_the_hidden_state_is_the_one_that_predicts_the_word(pair):
    encoder, reference = pair
    prompt = Mention("owl", "An owl is a kind of [MASK].", 20, 26)
    logits = reference.before("An owl is a kind of").logits[0, -1]
    state = torch.from_numpy(encoder.encode([prompt])[0])
    torch.testing.assert_close(reference.model.lm_head(state), logits, atol=5e-3, rtol=1e-3)
    expected = [reference.tokenizer.decode([piece]).strip() for piece in logits.topk(3).indices]
    assert encoder.predict([prompt], 3) == [expected]


def test_a_word_that_opens_the_sentence_is_no_outlier(pair):
    """At the first position, its vector would be dozens of times as long, and swamp a mean."""
    encoder, _ = pair
    mentions = [mention("*Water* is wet."), mention("We know that *water* is wet.")]
    opening, inner = np.linalg.norm(encoder.encode(mentions, "LAST", layer=encoder.layers // 2), axis=1)
    assert opening < 2 * inner


def test_a_long_sentence_keeps_what_is_nearest_to_the_word():
    encoder = Encoder(DISTILGPT2, "cpu", max_length=8)
    long, short = (mention("one" + " very" * count + " *banana* and more") for count in (50, 9))
    for encoding in ("MASK", "LAST"):
        np.testing.assert_array_equal(*encoder.encode([long, short], encoding))


def test_prompts_must_end_at_the_gap(tmp_path, caplog):
    kind, example = "{a word} is a kind of [MASK].", "A [MASK] such as {a word}."

    def vectors(*prompts):
        view = View("PROMPT", prompts=prompts)
        return embed(["owl", "saw"], Sources(dictionary=False), recipe=view, encoder=DISTILGPT2, cache=tmp_path).matrix

    np.testing.assert_array_equal(vectors(kind, example), vectors(kind))
    assert f"left out: {example}" in caplog.text
    with pytest.raises(InputError, match="needs a prompt that ends at its gap"):
        vectors(example)
    with pytest.raises(InputError, match="reads nothing after the gap"):
        Encoder(DISTILGPT2, cache=tmp_path).encode([Mention("owl", "A [MASK] such as an owl.", 2, 8)])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (f"--model {DISTILGPT2} --layer 7", "has no layer 7: its hidden states are 0 to 6"),
        (f"--model {DISTILGPT2} --precision int8", "int8 needs a BERT"),
        (f"--model {DISTILGPT2} --encoding AVG --layer 2", "AVG is not read at one layer"),
        ("--model google-t5/t5-small", "type t5 can't be read"),
        ("--model intfloat/e5-small-v2 --encoding MASK", "is a sentence encoder"),
    ],
)
def test_what_a_model_lacks_is_refused_without_its_weights(run, monkeypatch, options, cause):
    monkeypatch.delattr(Checkpoint, "load_model")
    assert cause in run(f"embed corpus.txt --words words.txt -n 2 -o v.h5 {options}", status=1)[1]
