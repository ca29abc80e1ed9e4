"""Any hidden state, against plain transformers; and what a sweep costs."""

import numpy as np
import pytest
import torch

from mentionvec import Encoder, InputError, Recipe, Space, Vectors, embed
from mentionvec.io import caches
from mentionvec.pipeline.encoding import encoder as encoder_module
from mentionvec.pipeline.encoding.precision import has_int8
from mentionvec.pipeline.encoding.settings import Readout
from tests.pipeline.encoding.test_cache import passages  # noqa: F401
from tests.pipeline.encoding.test_encoder import MENTIONS, Reference
from tests.support import TINY_BERT, cosines


@torch.no_grad()
def states_at_masks(reference):
    for m in MENTIONS:
        inputs = reference.tokenizer(m.sentence[: m.start] + reference.mask + m.sentence[m.end :], return_tensors="pt")
        states = torch.cat(reference.model(inputs.input_ids, output_hidden_states=True).hidden_states)
        yield states[:, inputs.input_ids[0] == reference.tokenizer.mask_token_id][:, 0].numpy()


@pytest.mark.parametrize(
    ("model", "precision", "bound"),
    [(TINY_BERT, "fp32", 0.9999), (TINY_BERT, "int8", 0.995), ("answerdotai/ModernBERT-base", "fp32", 0.9999)],
)
def test_layers_are_numbered_as_in_transformers(model, precision, bound, tmp_path):
    if precision == "int8" and not has_int8("cpu"):
        pytest.skip("int8 needs an x86 processor")
    expected = np.array(list(states_at_masks(Reference(model))))
    encoder = Encoder(model, "cpu", precision, cache=tmp_path)
    for layer in range(-expected.shape[1], expected.shape[1]):
        assert cosines(encoder.encode(MENTIONS, layer=layer), expected[:, layer]).min() > bound


def test_a_sweep_costs_one_pass(tmp_path, passages):  # noqa: F811
    swept = [Encoder(TINY_BERT, cache=tmp_path).encode(MENTIONS[:2], "LAST", layer=layer) for layer in (1, 0, 2)]
    Encoder(TINY_BERT, cache=tmp_path).encode(MENTIONS[:2], "AVG")
    assert passages == [2]
    np.testing.assert_allclose(swept[0], Encoder(TINY_BERT).encode(MENTIONS[:2], "LAST", layer=1), atol=1e-4)
    assert len(caches.parts_of(tmp_path)) == 4


def test_a_large_pool_keeps_only_the_layers_that_are_asked_for(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder_module, "_RELATED_BYTES", 1000)
    encoder = Encoder(TINY_BERT, cache=tmp_path)
    first = encoder.encode(MENTIONS[:3], layer=1)
    assert [path.name[-7:] for path in tmp_path.glob("*-masked-*")] == ["-layer1"]
    assert encoder.fill(MENTIONS[:5], [Readout("MASK", 1), Readout("MASK", 0)]) == 5
    np.testing.assert_array_equal(encoder.encode(MENTIONS[:5], layer=1)[:3], first)


def test_the_option_and_a_recipes_key_agree_and_a_saved_recipe_keeps_its_layer(run, tmp_path):
    (tmp_path / "own.yaml").write_text("views: [{n: 2, encoding: last, layer: 1}]\ncentre: false\nnormalise: false")
    common = f"embed corpus.txt --words words.txt --model {TINY_BERT} --precision fp32"
    run(f"{common} -n 2 --encoding LAST --layer 1 -o a.h5")
    run(f"{common} --recipe own.yaml -o b.h5")
    run(f"{common} --recipe a.h5 -o c.h5")
    run(f"{common} -n 2 --encoding LAST -o last.h5")
    a, b, c, last = (Vectors.load(f"{name}.h5").matrix for name in ("a", "b", "c", "last"))
    assert a.tolist() == b.tolist() == c.tolist() != last.tolist()
    assert Space.load("a.h5").recipe == Recipe.read("own.yaml")
    assert "keeps its layers" in run(f"{common} --recipe a.h5 --layer 0 -o d.h5", status=1)[1]


def test_the_option_goes_to_the_main_model_or_else_to_the_only_one():
    def layers(recipe, **options):
        return [view.layer for view in embed(["owl"], recipe=recipe, layer=1, **options).space.recipe.views]

    assert layers("best", encoder=TINY_BERT) == [None, None, 1]
    assert layers("fast") == [1]
    with pytest.raises(InputError, match="whole number"):
        embed(["owl"], recipe="fast", layer="top")
