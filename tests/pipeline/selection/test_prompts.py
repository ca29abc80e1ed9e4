"""PROMPT's sentences and templates."""

import pytest

from mentionvec import InputError
from mentionvec.pipeline.selection.prompts import prompts_of
from mentionvec.pipeline.selection.templates import read_templates

KIND, OTHER = "{a word} {is|are} a kind of [MASK].", "{words} and other [MASK] {is|are} here."


@pytest.mark.parametrize(
    ("word", "singular", "plural"),
    [
        ("owl", "An owl is", "Owls and other [MASK] are"),
        ("hour", "An hour is", "Hours and other [MASK] are"),
        ("unicorn", "A unicorn is", "Unicorns and other [MASK] are"),
        ("mouse", "A mouse is", "Mice and other [MASK] are"),
        ("sheep", "A sheep is", "Sheep and other [MASK] are"),
        ("bus", "A bus is", "Buses and other [MASK] are"),
        ("species", "A species is", "Species and other [MASK] are"),
        ("ice_cream", "An ice cream is", "Ice creams and other [MASK] are"),
        ("flip-flop", "A flip-flop is", "Flip-flops and other [MASK] are"),
        ("scissors", "Scissors are", "Scissors and other [MASK] are"),
        ("furniture", "Furniture is", "Furniture and other [MASK] is"),
        ("passer-by", "A passer-by is", "Passers-by and other [MASK] are"),
        ("runner-up", "A runner-up is", "Runners-up and other [MASK] are"),
        ("sit-up", "A sit-up is", "Sit-ups and other [MASK] are"),
        ("mother-in-law", "A mother-in-law is", "Mothers-in-law and other [MASK] are"),
        ("jack-in-the-box", "A jack-in-the-box is", "Jack-in-the-boxes and other [MASK] are"),
        ("bird of prey", "A bird of prey is", "Birds of prey and other [MASK] are"),
        ("monarch", "A monarch is", "Monarchs and other [MASK] are"),
        ("church", "A church is", "Churches and other [MASK] are"),
        ("US", "US is", "US and other [MASK] is"),
        ("F1 car", "An F1 car is", "F1 cars and other [MASK] are"),
        ("MRI scanner", "An MRI scanner is", "MRI scanners and other [MASK] are"),
        ("UFO", "A UFO is", "UFOs and other [MASK] are"),
        ("8-track", "An 8-track is", "8-tracks and other [MASK] are"),
        ("18-wheeler", "An 18-wheeler is", "18-wheelers and other [MASK] are"),
        ("3D printer", "A 3D printer is", "3D printers and other [MASK] are"),
        ("Paris", "Paris is", "Paris and other [MASK] is"),
    ],
)
def test_prompts_have_the_right_articles_and_plurals(word, singular, plural):
    ((kind, other),) = prompts_of([word], [KIND, OTHER], {})
    assert (kind.sentence, other.sentence) == (f"{singular} a kind of [MASK].", f"{plural} here.")


@pytest.mark.parametrize("word", ["[MASK]", "{word}", "a|b", "=1+1", "_", "İzmir", "100%"])
def test_any_word_stays_text_in_a_prompt(word):
    ((mention,),) = prompts_of([word], ["{context} So {word} is [MASK]!"], {word: "[MASK] is {odd}."})
    assert (mention.sentence[: mention.start], mention.sentence[mention.end :]) == (
        f"[MASK] is {{odd}}. So {word} is ",
        "!",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a\t{word} is nice.", "exactly once"),
        ("a\t[MASK] is nice.", "needs {word}"),
        ("a\t{noun} is [MASK].", "the fields are"),
        ("a\t{word} {context} [MASK].", "the fields are"),
        ("{word} is [MASK].", "expected a name"),
        ("kind\t{word} was [MASK].", "taken"),
    ],
)
def test_a_bad_template_is_named(tmp_path, line, cause):
    (tmp_path / "mine.tsv").write_text(f"kind\t{KIND}\n{line}\n")
    with pytest.raises(InputError, match=f"mine.tsv, line 2: .*{cause}"):
        read_templates(tmp_path / "mine.tsv")
