"""Definitions and generics, as people really save them."""

import json

import pytest

from mentionvec.pipeline.selection.definitions.sentences import definition_sentences
from mentionvec.pipeline.selection.generics import generic_sentences
from tests.pipeline.selection.test_dictionaries import look_up


@pytest.mark.parametrize(
    "text", ['word,definition\nowl,"A bird, of prey."\n', "word\tDescription\nowl\tA bird, of prey.\n"]
)
def test_definitions_in_any_table(saved, text):
    assert look_up(definition_sentences, [saved(text)], "owl", "word") == ["owl is a bird, of prey."]


def test_a_nested_sense_keeps_its_own_words(saved):
    senses = [{"glosses": ["A group of people:", "Musicians who play together."]}]
    path = saved(json.dumps({"word": "band", "pos": "noun", "lang_code": "en", "senses": senses}), "kaikki.jsonl")
    assert "usicians who play together" in look_up(definition_sentences, [path], "band")[0]


def test_generics_under_the_header_of_their_public_copy(saved):
    header = "source,term,quantifier_frequency,quantifier_number,generic_sentence,score"
    path = saved(f"{header}\nARC,owl,,,Owls hunt small animals at night.,0.9\n")
    assert look_up(generic_sentences, [path], "owl") == ["Owls hunt small animals at night."]
