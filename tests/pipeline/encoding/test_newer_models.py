"""Kinds of model that can't be downloaded here, built small and checked against plain transformers and torch."""

import json

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file
from transformers import AutoTokenizer

from benchmarks.synthetic import save_random_bert
from mentionvec import Encoder, InputError, Mention, Recipe, Vectors, View, embed
from tests.pipeline.encoding.test_sentence_encoders import MODULES, TEXT, configure, states

SIZES = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
GEMMA = SIZES | {"num_key_value_heads": 1, "head_dim": 8}
MENTIONS = [Mention("w2", "w1 w2 w3 w4", 3, 5), Mention("w6", "w5 w6 w7 w8 w9 w3", 3, 5)]


@pytest.fixture
def bert(tmp_path):
    return save_random_bert(tmp_path / "bert", "tiny")


@pytest.fixture
def built(bert, tmp_path):
    def save(config):
        tokenizer = AutoTokenizer.from_pretrained(bert)
        config.get_text_config().vocab_size = len(tokenizer)
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(tmp_path / "built")
        tokenizer.save_pretrained(tmp_path / "built")
        return tmp_path / "built"

    return save


def edit(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def assert_last_equals_transformers(folder):
    expected = [states(folder, mention.sentence)[2] for mention in MENTIONS]
    np.testing.assert_allclose(Encoder(folder).encode(MENTIONS, "LAST"), expected, atol=1e-4)


def test_a_models_own_code_is_never_run(bert, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda *_: pytest.fail("transformers asked"))
    (bert / "own.py").write_text("raise SystemExit('it ran')")
    edit(bert, auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"})
    assert Encoder(bert).encode(MENTIONS).shape[0] == 2  # transformers has this architecture itself
    edit(bert, model_type="own")
    with pytest.raises(InputError, match=r"^\S+: it needs code from its own repository \(auto_map\), which [\w ]+$"):
        Encoder(bert)


@pytest.mark.parametrize(
    "config",
    [
        transformers.Gemma3TextConfig(**GEMMA, use_bidirectional_attention=True),
        transformers.LlamaConfig(**SIZES, is_causal=False),
    ],
    ids=["Gemma", "Llama"],
)
def test_a_decoder_that_attends_both_ways_reads_the_whole_sentence(built, config):
    folder = built(config)
    assert not np.allclose(states(folder, "w1 w2 w3")[2], states(folder, "w1 w2 w4")[2])
    assert_last_equals_transformers(folder)


def test_one_whose_config_hides_that_is_refused(built, monkeypatch):
    folder = built(transformers.LlamaConfig(**SIZES, is_causal=False, initializer_range=0.5))
    monkeypatch.setattr("mentionvec.pipeline.encoding.description._attends_both_ways", lambda _: False)
    with pytest.raises(InputError, match="attends both ways"):
        Encoder(folder)


def test_a_model_that_reads_images_too_is_read_by_its_text_model(built):
    vision = SIZES | {"image_size": 8, "patch_size": 4}
    folder = built(transformers.Gemma3Config(text_config=GEMMA, vision_config=vision, mm_tokens_per_image=4))
    assert_last_equals_transformers(folder)
    encoder = Encoder(folder)
    np.testing.assert_allclose(encoder.encode(MENTIONS[:1])[0], states(folder, MENTIONS[0].sentence)[1], atol=1e-4)
    assert encoder.static(["w1"]).shape == (1, 16)


@torch.no_grad()
def test_a_sentence_encoder_may_end_in_dense_modules(built, tmp_path):
    folder = built(transformers.Gemma3TextConfig(**GEMMA, use_bidirectional_attention=True))
    configure(folder, {"pooling_mode_mean_tokens": True})
    head = [torch.nn.Linear(16, 40), torch.nn.Tanh(), torch.nn.Linear(40, 6, bias=False), torch.nn.Identity()]
    modules = list(MODULES)
    for name, linear, activation in (("2_Dense", *head[:2]), ("3_Dense", *head[2:])):
        (folder / name).mkdir()
        config = {"out_features": linear.out_features, "activation_function": f"torch.nn.{type(activation).__name__}"}
        (folder / name / "config.json").write_text(json.dumps(config))
        save_file(linear.state_dict(prefix="linear."), folder / name / "model.safetensors")
        modules.append({"type": "sentence_transformers.models.Dense", "path": name})
    (folder / "modules.json").write_text(json.dumps([*modules, {"type": "models.Normalize", "path": "4_Normalize"}]))
    expected = torch.nn.Sequential(*head)(torch.tensor(states(folder, TEXT.sentence).mean(0))).numpy()
    for cache in (None, tmp_path / "cache", tmp_path / "cache"):
        np.testing.assert_allclose(Encoder(folder, cache=cache).encode([TEXT], "POOLED")[0], expected, atol=1e-4)
    assert embed(["w1", "w2", "w3"], recipe="fast", encoder=folder).matrix.shape == (3, 6)


@pytest.mark.parametrize("how", ["option", "view of the main model", "view of another"])
def test_a_prefix_is_read_and_saved_with_the_recipe(bert, run, tmp_path, how):
    configure(bert, {"pooling_mode": "mean"})
    if how == "option":
        (tmp_path / "w.txt").write_text("w1")
        run(f"embed --words w.txt --recipe bare-word --model {bert} --prefix w7, --precision fp32 -o v.h5")
        made = Vectors.load("v.h5")
        plain = embed(["w1"], recipe="bare-word", encoder=Encoder(bert, prefix="w7,"))
        np.testing.assert_allclose(made.matrix, plain.matrix, atol=1e-5)
        assert made.origin.metadata["encoder"]["prefix"] == "w7,"
        return
    view = View("DEF", "POOLED", senses=0, prefix="w7 ", model=str(bert) if how == "view of another" else None)
    made = embed(["w1"], recipe=Recipe.plain(view), encoder=None if view.model else bert, precision="fp32")
    expected = states(bert, "w7 w1").mean(0)
    np.testing.assert_allclose(made["w1"], expected / np.linalg.norm(expected), atol=1e-4)
    made.save("v.h5")
    np.testing.assert_allclose(embed(["w1"], recipe="v.h5").matrix, made.matrix, atol=1e-6)
