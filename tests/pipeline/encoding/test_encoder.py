"""The encoder against plain transformers, one sentence at a time."""

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from mentionvec import Encoder, InputError, Mention
from mentionvec.core.devices import has_onednn
from tests.support import MINILM, TINY_BERT, cosines

MODELS = [TINY_BERT, "FacebookAI/roberta-base", "distilbert/distilbert-base-uncased", "answerdotai/ModernBERT-base"]


def mention(marked):
    left, word, right = marked.split("*")
    return Mention(word, left + word + right, len(left), len(left + word))


MENTIONS = [
    mention(marked)
    for marked in (
        "*Bananas* are sweet.",
        "The party showed *art*.",
        "The *party* showed art.",
        'He said "*okapi*" twice, and then he said okapi again.',
        "İzmir 🍌 sells a *banana* to every visitor.",
        "They ate *ice cream* on the long way home.",
        "The Greek letter *ϡ* is no longer used.",  # RoBERTa's first piece of this word is a bare space
        "The cat  *sat* down.",
        "*Bananas* are sweet.",
    )
]


class Reference:
    def __init__(self, name):
        self.tokenizer, self.model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
        self.mask = self.tokenizer.mask_token

    @torch.no_grad()
    def at_mask(self, ids, which=0):
        states = self.model(input_ids=torch.tensor([ids])).last_hidden_state[0]
        return states[torch.tensor(ids) == self.tokenizer.mask_token_id][which].numpy()

    @torch.no_grad()
    def encode(self, m, encoding):
        if encoding == "MASK":
            return self.at_mask(self.tokenizer(m.sentence[: m.start] + self.mask + m.sentence[m.end :]).input_ids)
        if encoding == "STATIC":
            ids = self.tokenizer(" " + m.word, add_special_tokens=False).input_ids
            return self.model.get_input_embeddings().weight[ids].mean(0).numpy()
        inputs = self.tokenizer(m.sentence, return_offsets_mapping=True, return_tensors="pt")
        pieces = [i for i, (a, b) in enumerate(inputs.pop("offset_mapping")[0].tolist()) if a < m.end and b > m.start]
        output = self.model(**inputs, output_hidden_states=True)
        layers = [output.last_hidden_state] if encoding == "LAST" else output.hidden_states[1:]
        return torch.cat(list(layers))[:, pieces].mean((0, 1)).numpy()


@pytest.fixture(scope="module", params=MODELS)
def pair(request):
    return Encoder(request.param, device="cpu", batch_tokens=40), Reference(request.param)


@pytest.mark.parametrize("encoding", ["MASK", "LAST", "AVG", "STATIC"])
def test_equals_plain_transformers(pair, encoding):
    encoder, reference = pair
    ours, theirs = encoder.encode(MENTIONS, encoding), np.array([reference.encode(m, encoding) for m in MENTIONS])
    assert ours.dtype == np.float32
    assert cosines(ours, theirs).min() >= 0.9999
    np.testing.assert_allclose(ours, theirs, atol=2e-3)


def test_a_literal_mask_token_stays_text(pair):
    encoder, reference = pair
    text = f"The {reference.mask} token hides a"
    *ids, closing = reference.tokenizer(text, split_special_tokens=True).input_ids
    assert reference.tokenizer.mask_token_id not in ids
    expected = reference.at_mask([*ids, reference.tokenizer.mask_token_id, closing])
    np.testing.assert_allclose(encoder.encode([mention(f"{text} *banana*")])[0], expected, atol=2e-3)


@pytest.mark.parametrize(("before", "after", "kept"), [(200, 0, (125, 0)), (200, 200, (62, 63)), (0, 200, (0, 125))])
@pytest.mark.parametrize("encoding", ["MASK", "LAST"])
def test_a_long_sentence_keeps_a_window_around_the_target(before, after, kept, encoding):
    long, window = (mention("very " * left + "*banana*" + " much" * right) for left, right in ((before, after), kept))
    ours = Encoder(TINY_BERT, "cpu").encode([long], encoding)[0]
    np.testing.assert_allclose(ours, Reference(TINY_BERT).encode(window, encoding), atol=1e-4)


def test_repeats_can_be_masked_too():
    reference = Reference(TINY_BERT)
    target = mention("Okapis hide, but an *okapi* follows other okapis.")
    ids = reference.tokenizer("[MASK] hide, but an [MASK] follows other [MASK].").input_ids
    ours = Encoder(TINY_BERT, "cpu", mask_repeats=True).encode([target])[0]
    np.testing.assert_allclose(ours, reference.at_mask(ids, which=1), atol=1e-4)


def test_static_reads_an_underscore_as_a_space():
    joined, spaced = Encoder(TINY_BERT, "cpu").static(["ice_cream", "ice cream"])
    np.testing.assert_array_equal(joined, spaced)


@pytest.mark.skipif(not has_onednn(torch.device("cpu")), reason="int8 needs an x86 processor")
@pytest.mark.parametrize("model", [*MODELS[:2], MINILM, "sentence-transformers/all-mpnet-base-v2"])
def test_int8_stays_close_whatever_the_batch(model):
    exact, quantised = Encoder(model, "cpu"), Encoder(model, "cpu", "int8")
    for encoding in ("POOLED",) if exact.pooling else ("MASK", "LAST", "AVG"):
        together = quantised.encode(MENTIONS, encoding)
        assert cosines(together, exact.encode(MENTIONS, encoding)).mean() >= 0.995
        assert cosines(together[5:6], quantised.encode(MENTIONS[5:6], encoding)) >= 0.9995


def test_no_mentions_give_an_empty_matrix(tmp_path):
    assert Encoder(TINY_BERT, "cpu").encode([]).shape == Encoder(TINY_BERT, cache=tmp_path).encode([]).shape == (0, 128)


def test_progress_estimates_the_time_left(capsys):
    Encoder(TINY_BERT, "cpu", progress=True).encode(MENTIONS)
    assert "00:00 left" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Encoder(TINY_BERT).encode(MENTIONS, "FIRST"), "unknown encoding 'FIRST'"),
        (lambda: Encoder(TINY_BERT, precision="int4"), "unknown precision"),
        (lambda: Encoder(TINY_BERT, device="abacus"), "unknown device"),
        (lambda: Encoder(TINY_BERT, device="cuda:99"), "not available"),
        (lambda: Encoder("./no/such/folder"), "neither a folder nor a model"),
        (lambda: Encoder(MODELS[2], "cpu", "int8"), "int8 needs a BERT, RoBERTa or MPNet"),
        (lambda: Encoder(TINY_BERT).encode([mention("a* *b")]), "makes nothing of"),
        (lambda: Mention("fig", "A fig.", 2, 9), "not inside"),
    ],
)
def test_bad_input_gets_a_clear_error(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_predictions_equal_plain_transformers(pair):
    encoder, reference = pair
    model = AutoModelForMaskedLM.from_pretrained(encoder.arguments["model"]).requires_grad_(False)
    inputs = reference.tokenizer(f"She ate {reference.mask} today.", return_tensors="pt")
    (logits,) = model(**inputs).logits[inputs.input_ids == reference.tokenizer.mask_token_id]
    expected = [reference.tokenizer.decode([piece]).strip() for piece in logits.topk(5).indices]
    assert encoder.predict([mention("She ate *ice cream* today.")], 5) == [expected]


def test_auto_is_fp32_for_a_model_without_int8():
    assert Encoder(MODELS[2], "cpu", "auto").arguments["precision"] == "fp32"
