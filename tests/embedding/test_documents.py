"""From documents to vectors, with their sentences, in any language."""

import json
from dataclasses import replace

import numpy as np
import pytest

from mentionvec import Encoder, InputError, Mention, Recipe, Sources, Vectors, View, embed
from tests.support import TINY_BERT

FRAME = "{word} and other [MASK]"


@pytest.fixture(scope="module")
def encoder():
    return Encoder(TINY_BERT)


def selected(run, arguments):
    lines = map(json.loads, run(f"select {arguments}")[0].splitlines())
    return sorted(line["sentence"][line["start"] : line["end"]] for line in lines)


def test_a_frame_puts_the_mask_beside_the_word(saved, encoder):
    vectors = embed(
        ["fig"], saved("We all ate figs there today.", "c.txt"), recipe=View("RAND", frame=FRAME), encoder=encoder
    )
    expected = encoder.encode([Mention("x", "We all ate figs and other x there today.", 26, 27)], "MASK")
    np.testing.assert_allclose(vectors.matrix, expected, atol=1e-4)
    with pytest.raises(InputError, match=r"\[MASK\] once"):
        View("RAND", frame="{word} and others")


def test_a_long_sentence_gives_a_window_only_to_a_view_that_asks(saved, encoder):
    corpus = saved(f"We saw {'one and ' * 400}a fig {'and one ' * 400}more. A plum lay there all day.", "c.txt")
    assert embed(["fig", "plum"], corpus, recipe=View("RAND"), encoder=encoder).words == ["plum"]
    window = f"and {'one and ' * 24}a fig {'and one ' * 24}and"
    expected = encoder.encode([Mention("fig", window, window.index("fig"), window.index("fig") + 3)], "MASK")
    windowed = embed(["fig"], corpus, recipe=View("RAND", windows=True), encoder=encoder)
    np.testing.assert_allclose(windowed.matrix, expected, atol=1e-4)


def test_the_weight_follows_the_share_of_the_list_that_the_corpus_mentions(saved, encoder):
    view = View("RAND", weight=2, by_coverage=True)
    recipe = Recipe((View("PROMPT", prompts=["{word} is a [MASK]."]), view))
    sources = Sources(saved("A fig lay there all day. We all ate a plum.", "c.txt"), dictionary=False)
    space = embed(["fig", "plum", "saw", "owl", "emu"], sources, recipe=recipe, encoder=encoder).space
    assert space.recipe.views[1] == replace(view, weight_without_sense=2 * 3 / 6, by_coverage=False)


def test_a_dumps_language_gives_the_forms(run, saved, reported):
    saved("Ei\n", "w.txt")
    assert selected(run, f"{reported('german.xml')} --words w.txt") == ["Ei", "Eier"]


def test_mentions_in_a_script_without_spaces(run, saved):
    saved("变压器\n猫\n", "w.txt")
    saved("我们每年都检查变压器。猫在变压器旁边睡觉。", "c.txt")
    assert selected(run, "c.txt --words w.txt") == ["变压器", "变压器", "猫"]


def test_the_variants_that_terms_wrote_are_mentions(run, saved):
    saved(
        "A heat recovery unit (HRU) is in the attic. The HRU is very loud now. Both heat recovery units are old.",
        "c.txt",
    )
    run("terms c.txt -n 1 -o terms.csv")
    assert len(selected(run, "c.txt --words terms.csv")) == 3


def test_english_rules_are_never_applied_in_silence(run, saved):
    saved("Die Wärmepumpe steht im Keller, und sie wird im Winter jeden Tag gebraucht. " * 9, "c.txt")
    assert "language de" in run("extract c.txt")[1]
    assert "seem to be in another language: c.txt (de)" in run("extract c.txt --language en")[1]


def test_embed_takes_the_terms_and_explain_names_their_documents(run, saved, tmp_path):
    saved("The pump is in the cellar. A valve is on the pump. We shut the valve by hand.", "notes.txt")
    run(f"embed notes.txt --strategy RAND --model {TINY_BERT} -o v.h5")
    assert {"pump", "valve"} <= set(Vectors.load(tmp_path / "v.h5").words)
    assert run("explain valve")[0].count("from: notes.txt") == 2


def test_selected_forms_of_another_language_can_be_given_back(run, saved, tmp_path):
    saved("Ei\n", "w.txt")
    saved("Der Hund frisst jeden Tag die Eier aus dem Nest.", "c.txt")
    run("select c.txt --words w.txt --language de -o mine.jsonl")
    command = f"embed --mentions mine.jsonl --strategy RAND --model {TINY_BERT} -o v.h5"
    assert "marks 'Eier', which is not" in run(command, status=1)[1]
    run(f"{command} --language de")
    assert len(Vectors.load(tmp_path / "v.h5")) == 1
