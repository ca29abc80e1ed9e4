"""Prompts, recipes and `embed`, against plain transformers and plain arithmetic."""

import json
from dataclasses import replace

import numpy as np
import pytest
from transformers import AutoModel, AutoTokenizer

from mentionvec import Encoder, InputError, Recipe, Sources, Space, View, embed
from mentionvec.core import bundled
from mentionvec.pipeline.selection.prompts import prompts_of
from mentionvec.pipeline.selection.templates import read_templates
from tests.support import TINY_BERT, cosines, dropped_by_definition

KIND, OTHER = "{a word} {is|are} a kind of [MASK].", "{words} and other [MASK] {is|are} here."
FRAMES = [
    "She ate a ripe {} for lunch today.",
    "The old {} was left on the table.",
    "Nobody had seen such a {} before.",
]
WORDS = ["fig", "saw", "ice_cream", "owl"]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def encoder(cache):
    return Encoder(TINY_BERT, cache=cache)


@pytest.fixture(scope="module")
def corpus(cache):
    lines = [frame.format(word) for word in ("fig", "saw", "ice cream") for frame in FRAMES]
    lines += [f"The fig tree of {place} grows beside the fig leaf." for place in ("Rome", "Milan", "Turin")]
    (cache / "corpus.txt").write_text("\n".join(lines))
    return cache / "corpus.txt"


@pytest.fixture(scope="module")
def plain():
    return AutoModel.from_pretrained(TINY_BERT).requires_grad_(False), AutoTokenizer.from_pretrained(TINY_BERT)


def at_mask(plain, text):
    model, tokenizer = plain
    inputs = tokenizer(text, return_tensors="pt")
    return model(**inputs).last_hidden_state[inputs["input_ids"] == tokenizer.mask_token_id][0].numpy()


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-30)


def test_a_prompt_equals_plain_transformers_and_its_word_stays_visible(plain):
    ((mention,),) = prompts_of(["owl"], [KIND], {})
    for mask_repeats in (False, True):
        vector = Encoder(TINY_BERT, mask_repeats=mask_repeats).encode([mention])[0]
        np.testing.assert_allclose(vector, at_mask(plain, "An owl is a kind of [MASK]."), atol=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("views: [{stratgy: RAND}]", "stratgy"),
        ("views: [{n: 0}]", "n must be a whole number"),
        ("views: [{strategy: PROMPT, prompts: [nope]}]", "unknown prompt 'nope'"),
        ("views: [{strategy: PROMPT, encoding: LAST}]", "only the encoding MASK"),
        ("views: [{}, {}]", "different names"),
        ("views: [{weight: .nan}]", "weight must be"),
        ("format_version: 99", "upgrade mentionvec"),
        ("views: [", "not valid YAML"),
        ("", "is a mapping"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, text, cause):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=f"mine.yaml: .*{cause}"):
        Recipe.read(tmp_path / "mine.yaml")


def test_the_recommended_recipe_keeps_to_its_budget():
    assert 0 < sum(view.size for view in Recipe.read().views if not view.optional) <= 24
    assert {"kind", "sibling", "quality", "material", "use", "place", "field"} <= {*read_templates(bundled.PROMPTS)}


def test_a_recipe_centres_normalises_weighs_and_joins_its_views(plain, encoder, corpus, cache):
    recipe = Recipe((View("PROMPT", prompts=(KIND,), weight=2), View("RAND", "LAST", n=2)))
    vectors = embed(WORDS, corpus, recipe=recipe, encoder=encoder, cache=cache)
    everyone = vectors.record.words
    prompted = np.array([at_mask(plain, mention.sentence) for (mention,) in prompts_of(everyone, [KIND], {})])
    means = embed(everyone, corpus, recipe=recipe.views[1], encoder=encoder, cache=cache)
    centred = np.array([means[word] - means.matrix.mean(0) if word in means else np.zeros(128) for word in everyone])
    expected = unit(np.hstack([2 * unit(prompted - prompted.mean(0)), unit(centred)]))
    np.testing.assert_allclose(vectors.matrix, expected[:4], atol=1e-4)
    assert (vectors.words, vectors.missing, "owl" in means.missing) == (WORDS, [], True)
    assert vectors.sentences == {"fig": 2, "saw": 2, "ice_cream": 2, "owl": 0}


def test_a_saved_recipe_puts_new_words_in_the_same_space(encoder, corpus, cache, tmp_path):
    first = embed(WORDS, corpus, recipe=replace(Recipe.read(), dimension=8), encoder=encoder, cache=cache)
    first.space.save(tmp_path / "saved.h5")
    later = embed(["plum", "fig"], corpus, recipe=tmp_path / "saved.h5", cache=cache)
    assert later.matrix.shape == (2, 8)
    np.testing.assert_allclose(later["fig"], first["fig"], atol=1e-4)
    space = Space.load(tmp_path / "saved.h5")
    with pytest.raises(InputError, match="not in one space"):
        embed(["fig"], recipe=replace(space, encoder=space.encoder | {"revision": "other"}), encoder=encoder)


def test_a_definition_precedes_the_prompt_and_a_sentence_stands_in_for_it(plain, encoder, corpus, cache, tmp_path):
    (tmp_path / "glosses.tsv").write_text("fig\tA sweet fruit.\n")
    sources, view = (
        Sources(corpus, tmp_path / "glosses.tsv", dictionary=False),
        View("PROMPT", prompts=(f"{{context}} {KIND}",)),
    )
    vectors = embed(WORDS, sources, recipe=view, encoder=encoder, cache=cache)
    fig, saw, _, owl = (vectors.explain(word)[0].mention.sentence for word in WORDS)
    assert (fig, owl) == ("fig is a sweet fruit. A fig is a kind of [MASK].", "An owl is a kind of [MASK].")
    assert saw.removesuffix(" A saw is a kind of [MASK].") in corpus.read_text().splitlines()
    np.testing.assert_allclose(vectors["saw"], at_mask(plain, saw), atol=1e-4)


def test_the_filter_and_its_explanation_equal_brute_force(encoder, corpus, cache):
    vectors = embed(WORDS, corpus, recipe=View(filter_k=2), encoder=encoder, cache=cache)
    rows = [row for word in vectors for row in vectors.explain(word)]
    owners, pool = np.array([row.mention.word for row in rows]), encoder.encode([row.mention for row in rows])
    dropped = dropped_by_definition(pool, owners, [2])[2]
    assert [row.dropped for row in rows] == dropped.tolist()
    assert 0 < dropped.sum() < (owners == "fig").sum()
    np.testing.assert_allclose(vectors["fig"], pool[(owners == "fig") & ~dropped].mean(0), atol=1e-5)
    for row, vector in zip(rows, pool, strict=True):
        foreign = np.where(owners == row.mention.word, -1, cosines(pool, vector[None]))
        assert foreign[owners == row.nearest_word].max() == pytest.approx(foreign.max())


def test_a_second_run_parses_and_encodes_nothing_until_the_corpus_changes(encoder, cache, tmp_path, caplog):
    (corpus := tmp_path / "texts").mkdir()
    (corpus / "a.jsonl").write_text(json.dumps({"text": FRAMES[0].format("plum")}))
    first = embed(["plum"], corpus, recipe=View(), encoder=encoder, cache=cache)
    files = set(cache.rglob("*.h5"))
    np.testing.assert_array_equal(
        embed(["plum"], corpus, recipe=View(), encoder=encoder, cache=cache).matrix, first.matrix
    )
    assert set(cache.rglob("*.h5")) == files
    (corpus / "b.txt").write_text(FRAMES[1].format("plum"))
    assert embed(["plum"], corpus, recipe=View(), encoder=encoder, cache=cache).sentences == {"plum": 2}


def test_the_style_of_a_list_changes_no_vector(encoder, cache):
    clean = embed(["owl", "ice cream", "café"], encoder=encoder, cache=cache)
    styled = embed([" Owl", "OWL", "", "Ice_Cream ", "Cafe\u0301"], encoder=encoder, cache=cache)
    assert styled.words == ["Owl", "Ice_Cream", "Café"]
    np.testing.assert_allclose(styled.matrix, clean.matrix, atol=1e-6)


def test_a_view_without_its_input_is_left_out(encoder, cache):
    recipe = Recipe((View("PROMPT", prompts=(KIND,)), View("RAND")))
    assert embed(WORDS, recipe=recipe, encoder=encoder, cache=cache).space.recipe.views == recipe.views[:1]
