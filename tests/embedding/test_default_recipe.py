"""The default recipe, worked out again with plain transformers and scikit-learn, as docs/vectors.md describes it."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from transformers import AutoModel, AutoTokenizer

from mentionvec import Encoder, Recipe, Sources, View, embed
from tests.support import MINILM, ROOT, TINY_BERT

REFERENCE_NOUNS = (ROOT / "resources/reference-nouns.txt").read_text().splitlines()[1:]
FIRST = {
    "bass": ["A low singing voice.", "A fish of lakes and rivers.", "A kind of beer."],
    "trout": ["A fish of cold streams."],
    "crane": ["A machine that lifts.", "A wading bird."],
}
SECOND = {"bass": ["A deep sound."], "eel": ["A long, thin fish."]}
# Each word's senses, from the dictionaries by turns, with their weights.
SENSES = {
    "bass": {FIRST["bass"][0]: 1, SECOND["bass"][0]: 1, FIRST["bass"][1]: 1 / 2, FIRST["bass"][2]: 1 / 3},
    "trout": {FIRST["trout"][0]: 1},
    "crane": {FIRST["crane"][0]: 1, FIRST["crane"][1]: 1 / 2},
    "eel": {SECOND["eel"][0]: 1},
}
WORDS = [*SENSES, "salmon", "haddock", "sea bream", "turbot"]
MPNET = "sentence-transformers/all-mpnet-base-v2"
GLOSSES = View("DEF", "POOLED", senses=12, model=MINILM)


class PlainModel:
    def __init__(self, name):
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name).requires_grad_(False)

    def states(self, text):
        return self.model(**self.tokenizer(text, return_tensors="pt")).last_hidden_state[0]

    def pooled(self, texts):
        return normalize(torch.stack([self.states(text).mean(0) for text in texts]))

    def at_mask(self, text):
        return self.states(text)[self.tokenizer(text).input_ids.index(self.tokenizer.mask_token_id)].numpy()

    def rarity(self, word):
        pieces = self.tokenizer(word, add_special_tokens=False).input_ids
        return [len(pieces) == 1, np.log(len(pieces)), np.log(max(pieces)), word in FIRST, word in SECOND]


@pytest.fixture(scope="module")
def minilm():
    return PlainModel(MINILM)


@pytest.fixture(scope="module")
def encoder():
    return Encoder(TINY_BERT, "cpu")


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dictionaries")
    for name, entries in {"first": FIRST, "second": SECOND}.items():
        lines = [f"{word}\t{gloss}" for word, glosses in entries.items() for gloss in glosses]
        (folder / name).write_text("\n".join(lines))
    return Sources(definitions=[folder / "first", folder / "second"], dictionary=False)


def sense_vectors(minilm, word):
    return minilm.pooled([f"{word}: {gloss}" for gloss in SENSES.get(word, ())] or [word])


def ranks(word):
    return np.array(list(SENSES.get(word, {word: 1}).values()))


def shares(minilm, word):
    """A sense's weight by rank, times how near it is to the five nearest other words."""
    others = normalize([ranks(other) @ sense_vectors(minilm, other) for other in WORDS if other != word])
    cosines = np.pad(sense_vectors(minilm, word) @ others.T, ((0, 0), (0, 1)))  # the word itself counts as 0
    temperature = 0.05 + 0.05 * len(WORDS) / 300
    weights = ranks(word) * np.exp(np.sort(cosines)[:, -5:].mean(1) / temperature)
    return weights / weights.sum()


def gloss_view(minilm, words):
    return normalize([shares(minilm, word) @ sense_vectors(minilm, word) for word in words])


def without_rarity(vectors, model, words):
    features = np.array([model.rarity(word) for word in words])
    return normalize(vectors - Ridge(alpha=200).fit(features, vectors).predict(features))


def glosses_read(vectors, word):
    return [row.mention.sentence.removeprefix(f"{word}: ") for row in vectors.explain(word)]


def test_a_sense_weighs_by_its_rank_and_by_the_list(minilm, sources, encoder):
    vectors = embed(WORDS, sources, recipe=GLOSSES, encoder=encoder)
    np.testing.assert_allclose(vectors.matrix, gloss_view(minilm, WORDS), atol=1e-4)
    assert glosses_read(vectors, "bass") == list(SENSES["bass"])
    np.testing.assert_allclose([row.share for row in vectors.explain("bass")], shares(minilm, "bass"), atol=1e-4)


def test_the_default_vectors(minilm, sources, encoder):
    vectors = embed(WORDS, sources, encoder=encoder)
    everyone = [*WORDS, *(noun for noun in REFERENCE_NOUNS if noun not in WORDS)]
    prompts = {word: vectors.explain(word)[-1].mention.sentence for word in WORDS}
    assert prompts["bass"] == "bass is a fish of lakes and rivers. A bass is a kind of [MASK]."
    assert prompts["turbot"] == "A turbot is a kind of [MASK]."

    bert = PlainModel(TINY_BERT)
    kind = View("PROMPT", prompts=("{a word} {is|are} a kind of [MASK].",))
    of_nouns = embed(everyone[len(WORDS) :], recipe=kind, encoder=encoder).matrix
    kinds = np.vstack([[bert.at_mask(prompts[word]) for word in WORDS], of_nouns])
    glosses = np.vstack([gloss_view(minilm, WORDS), minilm.pooled(everyone[len(WORDS) :])])
    mpnet = PlainModel(MPNET)
    terms = mpnet.pooled([f"a kind of thing: {word}" for word in everyone])
    has_sense = np.isin(everyone, list(SENSES))[:, None]
    parts = [
        np.where(has_sense, 1, 0.55) * without_rarity(glosses, minilm, everyone),
        np.where(has_sense, 0.7, 1.2) * without_rarity(terms, mpnet, everyone),
        np.where(has_sense, 0.7, 0.4) * without_rarity(kinds, bert, everyone),
    ]
    np.testing.assert_allclose(vectors.matrix, normalize(np.hstack(parts))[: len(WORDS)], atol=1e-4)


@pytest.mark.parametrize(
    ("listed", "headword"),
    [
        ("Pencil Sharpeners", "pencil sharpener"),
        ("tee-shirts", "tee shirt"),
        ("door mat", "doormat"),
        ("mice", "mouse"),
    ],
)
def test_a_look_up_forgives_case_plurals_and_hyphens(tmp_path, encoder, listed, headword):
    (tmp_path / "glosses.tsv").write_text(f"{headword}\tThe thing that is meant.\naw\tA cry.")
    sources = Sources(definitions=tmp_path / "glosses.tsv", dictionary=False)
    loose = embed([listed, "aws"], sources, recipe=Recipe((GLOSSES,), loose_look_up=True), encoder=encoder)
    assert loose.glosses == {listed: "The thing that is meant."}
    assert not embed([listed, "aws"], sources, recipe=Recipe((GLOSSES,)), encoder=encoder).glosses


def test_a_general_dictionarys_sense_goes_where_only_the_bare_word_fits_the_list(tmp_path, encoder, monkeypatch):
    (tmp_path / "glosses.tsv").write_text(
        "python\tA large constricting snake of Asia.\ncompiler\tA translator of code."
    )
    sources = Sources(definitions=tmp_path / "glosses.tsv", dictionary=False)
    recipe = Recipe((GLOSSES,), reject_senses=True)
    languages = ["python", "javascript", "c++", "perl", "php", "fortran", "haskell", "sql", "compiler"]
    assert not embed(languages, sources, recipe=recipe, encoder=encoder).unfit, "a small glossary is trusted"
    monkeypatch.setattr("mentionvec.pipeline.selection.definitions.senses._GENERAL_SIZE", 2)
    vectors = embed(languages, sources, recipe=recipe, encoder=encoder)
    assert (vectors.unfit, list(vectors.glosses)) == (["python"], ["compiler"])
    assert not embed(["python", "cobra", "viper", "boa", "adder"], sources, recipe=recipe, encoder=encoder).unfit


def test_a_corpus_is_read_and_weighs_by_the_share_of_the_words_that_it_mentions(tmp_path, sources, encoder):
    counts = {"bass": 8, "turbot": 2, "eel": 0}
    lines = [f"On day {day}, a {word} swam by." for word, count in counts.items() for day in range(count)]
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    with_corpus = replace(sources, corpus=tmp_path / "corpus.txt")
    recipe = Recipe.read()
    masked = replace(recipe.with_views(recipe.views[2:]), remove_rarity=False)
    vectors = embed(WORDS, with_corpus, recipe=masked, encoder=encoder)
    assert {word: vectors.mentions[word] for word in counts} == counts

    bert = PlainModel(TINY_BERT)
    kind_centre, mention_centre = vectors.space.centres
    defined = sum(word in vectors.glosses for word in WORDS)
    with_sense, without = 2 / (defined + 1), 2 * 2 / (len(WORDS) - defined + 1)  # one of each is mentioned
    for word, kind_weight, weight in (("bass", 0.7, with_sense), ("turbot", 0.4, without), ("eel", 0.7, 0)):
        prompt, *read = (row.mention.sentence for row in vectors.explain(word))
        assert sorted(read) == [line.replace(word, f"{word} and other [MASK]") for line in lines if word in line]
        expected = kind_weight * normalize([bert.at_mask(prompt) - kind_centre])
        if read:
            mean = np.mean([bert.at_mask(sentence) for sentence in read], axis=0)
            expected += weight * normalize([mean - mention_centre])
        np.testing.assert_allclose(vectors[word], normalize(expected)[0], atol=1e-4)


def test_the_summary_says_what_the_vectors_rest_on(run, tmp_path):
    (tmp_path / "words.txt").write_text("owl\nplum\nunheard of\n")
    (tmp_path / "glosses.tsv").write_text("owl\tA bird.")
    _, log = run(
        f"embed corpus.txt --words words.txt --model {TINY_BERT} --definitions glosses.tsv --no-dictionary -o v.h5"
    )
    assert "1 term has a definition, 1 a mention in the corpus, and 1 neither" in log
    assert "rest on their names alone (unheard of). A column `definition`" in log
    assert "On day 3, a plum and other [MASK] lay on the table.\n            from: corpus.txt" in run("explain plum")[0]


def test_a_list_of_a_hundred_words_is_centred_on_itself(encoder):
    words = [f"thing {number}" for number in range(100)]
    recipe = Recipe((View(encoding="STATIC"),), normalise=False)
    assert np.abs(embed(words, recipe=recipe, encoder=encoder).matrix.mean(0)).max() < 1e-6
    assert np.abs(embed(words[:99], recipe=recipe, encoder=encoder).matrix.mean(0)).max() > 1e-2


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["pig\t(slang, derogatory) A police officer.", "pig\tA farm animal."], ["A farm animal."]),
        (["pig\t(obsolete) A jar.", "pig\t(zoology) A farm animal."], ["A farm animal."]),
        (["pig\t(slang) A glutton."], ["A glutton."]),
        (["pig\tSynonym of hog.", "hog\tA farm animal."], ["A farm animal."]),
        ([f"pig\tSense {number}." for number in range(20)], [f"Sense {number}." for number in range(12)]),
    ],
)
def test_which_of_a_dictionarys_senses_are_read(tmp_path, encoder, entries, expected):
    (tmp_path / "glosses.tsv").write_text("\n".join(entries))
    sources = Sources(definitions=tmp_path / "glosses.tsv", dictionary=False)
    assert glosses_read(embed(["pig"], sources, recipe=GLOSSES, encoder=encoder), "pig") == expected


def test_a_given_dictionary_outranks_the_default_ones_which_fill_its_gaps(tmp_path, encoder):
    (tmp_path / "glosses.tsv").write_text("owl\tA language for ontologies.")
    vectors = embed(["owl", "saw"], Sources(definitions=tmp_path / "glosses.tsv"), recipe=GLOSSES, encoder=encoder)
    assert glosses_read(vectors, "owl") == ["A language for ontologies."]
    assert glosses_read(vectors, "saw") == ["a tool with a toothed blade"]


def test_joined_senses_are_one_text(minilm, sources, encoder):
    view = View("DEF", "POOLED", senses=2, joined=True, model=MINILM)
    expected = minilm.pooled(["crane: A machine that lifts; A wading bird"])
    np.testing.assert_allclose(embed(["crane"], sources, recipe=view, encoder=encoder).matrix, expected, atol=1e-4)


def test_a_dimension_is_a_truncated_svd_of_the_whole_vectors(encoder):
    views = (View(encoding="STATIC"),)
    whole = embed(REFERENCE_NOUNS, recipe=Recipe(views), encoder=encoder).matrix
    reduced = embed(REFERENCE_NOUNS, recipe=Recipe(views, dimension=5), encoder=encoder).matrix
    expected = normalize(whole @ np.linalg.svd(whole)[2][:5].T)
    np.testing.assert_allclose(reduced @ reduced.T, expected @ expected.T, atol=1e-3)


def test_a_sentence_encoder_takes_the_other_ones_place_and_the_prompts_go():
    vectors = embed(["owl", "saw"], encoder=MINILM)
    assert [(view.title, view.model) for view in vectors.space.recipe.views] == [("glosses", None), ("term", None)]
    assert vectors.matrix.shape == (2, 768)
