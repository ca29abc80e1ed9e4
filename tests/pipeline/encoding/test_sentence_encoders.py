"""A sentence encoder's own conventions, against plain transformers."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import torch
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from transformers import AutoModel, AutoTokenizer

from benchmarks.synthetic import save_random_bert
from mentionvec import Encoder, InputError, Mention, Recipe, View, embed
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.pooling import pooling_of
from tests.support import cosines

E5 = "intfloat/e5-small-v2"
TEXT = Mention("w1", "w1 w2 w3", 0, 2)
MODULES = [{"type": "sentence_transformers.models.Transformer", "path": ""}, {"type": "models.Pooling", "path": "pool"}]


@torch.no_grad()
def states(model, text):
    inputs = AutoTokenizer.from_pretrained(model)(text, return_tensors="pt")
    return AutoModel.from_pretrained(model)(**inputs).last_hidden_state[0].numpy()


def configure(folder, pooling, **prompts):
    (folder / "pool").mkdir(exist_ok=True)
    (folder / "modules.json").write_text(json.dumps(MODULES))
    (folder / "pool/config.json").write_text(json.dumps(pooling))
    (folder / "config_sentence_transformers.json").write_text(json.dumps(prompts))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_random_bert(tmp_path_factory.mktemp("model"), "tiny")


def test_each_pooling_has_its_own_vectors_in_one_cache(folder, tmp_path):
    prompts = {"prompts": {"query": "w7 w8 ", "other": "w9 "}, "default_prompt_name": "query"}
    plain, opened = states(folder, "w1 w2 w3"), states(folder, "w7 w8 w1 w2 w3")
    for pooling, more, expected in (
        ({"pooling_mode_mean_tokens": True, "pooling_mode_cls_token": False}, {}, plain.mean(0)),
        ({"pooling_mode_cls_token": True}, {}, plain[0]),
        ({"pooling_mode_lasttoken": True}, {}, plain[-1]),
        ({"pooling_mode": "mean"}, prompts | {"default_prompt_name": None}, plain.mean(0)),
        ({"pooling_mode": "mean"}, prompts, opened.mean(0)),
        ({"pooling_mode": "mean", "include_prompt": False}, prompts, opened[3:].mean(0)),
    ):
        configure(folder, pooling, **more)
        np.testing.assert_allclose(Encoder(folder, cache=tmp_path).encode([TEXT], "POOLED")[0], expected, atol=1e-4)
    configure(folder, {"pooling_mode_max_tokens": True})
    with pytest.raises(InputError, match="must end in mean, CLS or last-token pooling"):
        Encoder(folder)


def test_e5_gets_its_prefix_unless_a_recipe_was_saved_without(tmp_path):
    for options in ({"encoder": E5}, {}):
        view = View("DEF", "POOLED", senses=0, model=None if options else E5)
        made = embed(["owl"], recipe=Recipe.plain(view), precision="fp32", cache=tmp_path, **options)
        assert cosines(made.matrix, states(E5, "query: owl").mean(0)[None]) > 0.99999
        np.testing.assert_array_equal(embed(["owl"], recipe=made.space, cache=tmp_path).matrix, made.matrix)
        main = made.space.encoder and {key: value for key, value in made.space.encoder.items() if key != "prefix"}
        earlier = embed(["owl"], recipe=replace(made.space, encoder=main, prefixes=None), cache=tmp_path)
        assert cosines(earlier.matrix, states(E5, "owl").mean(0)[None]) > 0.99999


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    """A model of another publisher that says ForMaskedLM. Only its config is here; `failure` is the hub's answer."""
    configure(folder, {"pooling_mode_cls_token": True})
    snapshot = tmp_path / f"models--other--model/snapshots/{'a' * 40}"
    snapshot.mkdir(parents=True)
    (snapshot / "config.json").write_text('{"architectures": ["BertForMaskedLM"]}')
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))

    def download(model, name, revision):
        status = download.failure or (None if (folder / name).exists() else 404)
        if status == "offline":
            raise LocalEntryNotFoundError("no connection")
        if status:
            response = type("Response", (), {"status_code": status, "headers": {}, "request": None})()
            raise LocalEntryNotFoundError("a mirror") from HfHubHTTPError("", response=response)
        (snapshot / name).parent.mkdir(exist_ok=True)
        return shutil.copy(Path(folder, name), snapshot / name)

    download.failure = None
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return Checkpoint("other/model", snapshot.name), download


@pytest.mark.parametrize("failure", [429, 503, "offline"])
def test_only_a_404_means_that_a_file_is_absent(hub, failure):
    checkpoint, download = hub
    download.failure = failure
    with pytest.raises(InputError, match=r"other/model: the hub .* modules\.json is not here"):
        pooling_of(checkpoint)
    download.failure = None
    assert pooling_of(checkpoint).mode == "cls"
    download.failure = failure  # all is known by now, the absent files too
    assert pooling_of(checkpoint).mode == "cls"
