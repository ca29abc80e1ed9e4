"""Fitting, transforming, saving and loading; the kinds of view; and the precision in which models run."""

import re
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from mentionvec import Embedder, Encoder, InputError, Recipe, View, embed
from mentionvec.core.records import Term
from mentionvec.embedding.views import CorpusView, GlossView, PromptView, StaticView
from mentionvec.pipeline.encoding.encoders import Encoders
from mentionvec.pipeline.encoding.kernels.libraries import best_library
from tests.support import MINILM, TINY_BERT, cosines

WORDS = ["bass", "trout", "owl", "saw"]
needs_kernels = pytest.mark.skipif(not best_library(), reason="needs a processor for which the kernels are built")


def precisions(vectors):
    return vectors.record.encoder["precision"], vectors.record.precisions[MINILM]


def test_fitting_and_transforming_equal_embed_and_survive_saving(tmp_path):
    expected = embed(WORDS, encoder=TINY_BERT).matrix
    embedder = Embedder(encoder=TINY_BERT).fit(WORDS)
    embedder.save(tmp_path / "saved.h5")
    for fitted in (embedder, Embedder.load(tmp_path / "saved.h5")):
        fitted.transform(["violin", "choir"])  # which must not move the space
        np.testing.assert_allclose(fitted.transform(WORDS).matrix, expected, atol=1e-6)
        np.testing.assert_allclose(fitted.transform(WORDS[:1]).matrix, expected[:1], atol=1e-6)


def test_fitting_again_forgets_the_first_list():
    embedder = Embedder(encoder=TINY_BERT).fit(["violin", "choir"])
    np.testing.assert_array_equal(embedder.fit_transform(WORDS).matrix, embed(WORDS, encoder=TINY_BERT).matrix)


def test_an_embedder_must_be_fitted_first():
    with pytest.raises(InputError, match="not fitted"):
        Embedder().transform(WORDS)


def test_a_view_is_of_the_kind_that_its_arguments_describe():
    views = View(), View("DEF", "POOLED", senses=2), View("PROMPT", prompts=["{word}: [MASK]"]), View(encoding="STATIC")
    assert list(map(type, views)) == [CorpusView, GlossView, PromptView, StaticView]
    assert all(isinstance(view, View) for view in views)
    assert Recipe.of_metadata(Recipe(views).metadata()).views == views


@needs_kernels
def test_auto_is_int8_and_close_to_fp32():
    default, exact = (embed(WORDS, encoder=TINY_BERT, **options) for options in ({}, {"precision": "fp32"}))
    assert (precisions(default), precisions(exact)) == (("int8", "int8"), ("fp32", "fp32"))
    assert 0.98 < cosines(default.matrix, exact.matrix).min() < 0.99999


@needs_kernels
@pytest.mark.parametrize("precision", ["fp32", "int8"])
@pytest.mark.parametrize("recipe", ["default", "fast"])
def test_a_saved_recipe_keeps_its_precision_unless_another_is_asked_for(tmp_path, recipe, precision):
    first = embed(WORDS, recipe=recipe, encoder=TINY_BERT, precision=precision)
    first.save(tmp_path / "vectors.npz")
    np.testing.assert_allclose(embed(WORDS, recipe=tmp_path / "vectors.npz").matrix, first.matrix, atol=1e-6)
    assert set(embed(WORDS, recipe=first.space, precision="fp32").record.precisions.values()) == {"fp32"}


def test_a_recipe_that_was_saved_without_a_precision_runs_in_fp32():
    space = replace(embed(WORDS, recipe="fast").space, precisions=None)
    assert embed(WORDS, recipe=space).record.precisions == {MINILM: "fp32"}


@needs_kernels
def test_a_recipe_of_int8_runs_in_fp32_on_a_processor_without_it(monkeypatch):
    space = embed(WORDS, encoder=TINY_BERT).space
    monkeypatch.setattr("mentionvec.embedding.models.has_int8", lambda _: False)
    assert precisions(embed(WORDS, recipe=space)) == ("fp32", "fp32")


def test_an_encoder_keeps_its_precision_and_a_callers_encoders_stay_as_they_were():
    first = embed(WORDS, encoder=Encoder(TINY_BERT))
    assert precisions(first) == ("fp32", "fp32")
    with pytest.raises(InputError, match="runs in fp32"):
        embed(WORDS, encoder=Encoder(TINY_BERT), precision="int8")
    mine = Encoders({"model": TINY_BERT}, {})
    embed(WORDS, recipe=first.space, encoder=mine)
    assert (mine.main, mine.others) == ({"model": TINY_BERT}, {})


@needs_kernels
def test_after_the_first_run_the_commands_need_no_torch(run, tmp_path):
    run(f"embed --words words.txt -o first.h5 --model {TINY_BERT}")
    run("explain fig")  # which reads the prediction head, once
    (tmp_path / "new.txt").write_text("heron\nchisel\nmango\n")
    for command, expected in {
        f"embed --words new.txt -o new.h5 --model {TINY_BERT}": "3 of 3 words",
        "explain heron": "predictions: ",
        "cluster --vectors new.h5 -k 2": "chisel",
    }.items():
        line = [sys.executable, "-X", "importtime", "-m", "mentionvec", *command.split()]
        result = subprocess.run(line, capture_output=True, text=True)
        assert re.findall(r"\| +(numpy|torch|transformers)$", result.stderr, re.MULTILINE) == ["numpy"]
        assert result.returncode == 0, result.stderr
        assert expected in result.stdout + result.stderr
        assert "named by their most typical" not in result.stderr


def test_a_loaded_embedder_serves_single_terms_without_files_and_remembers_them(tmp_path, monkeypatch):
    embedder = Embedder(encoder=TINY_BERT, cache=tmp_path).fit(WORDS)
    files = set(tmp_path.rglob("*"))
    served = [embedder.transform([word]).matrix for word in ("violin", "choir")]
    assert set(tmp_path.rglob("*")) == files
    expected = Embedder(embedder.space, cache=tmp_path).transform(["violin", "choir"])
    np.testing.assert_allclose(np.concatenate(served), expected.matrix, atol=1e-5)
    defined = embedder.transform([Term("violin", "A kind of spider.")])
    assert cosines(defined.matrix, served[0]) < 0.99
    served[0][:] = 0
    monkeypatch.delattr(Encoder, "encode")
    np.testing.assert_allclose(embedder.transform(["violin"]).matrix, expected.matrix[:1], atol=1e-5)


def test_a_large_pool_is_averaged_in_parts_or_else_refused_beforehand(tmp_path, monkeypatch):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("".join(f"We saw a {word} on day {day}.\n" for word in WORDS[:3] for day in range(6)))
    plain, filtered = View("RAND", n=6), View("RAND", n=6, filter_k=2)
    expected = [embed(WORDS[:3], corpus, recipe=view, encoder=TINY_BERT).matrix for view in (plain, filtered)]
    monkeypatch.setattr("mentionvec.embedding.means._MAX_VALUES_IN_MEMORY", 12 * 128)
    np.testing.assert_array_equal(embed(WORDS[:3], corpus, recipe=filtered, encoder=TINY_BERT).matrix, expected[1])
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    np.testing.assert_array_equal(embed(WORDS[:3], corpus, recipe=plain, encoder=TINY_BERT).matrix, expected[0])
    with pytest.raises(InputError, match=r"the vectors of 18 mentions need .* a larger disk"):
        embed(WORDS[:3], corpus, recipe=filtered, encoder=TINY_BERT)
