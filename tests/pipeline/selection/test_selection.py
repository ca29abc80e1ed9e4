import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from mentionvec import InputError, Mention
from mentionvec.core.records import Page
from mentionvec.pipeline.selection.candidates import save_candidates
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.sampling import sample_pages
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import read_mentions, read_words, select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.tokens import tokens_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary


def found(words, sentence):
    finder = MentionFinder(Vocabulary.of(words))
    spans = {index: finder.spans(sentence, index) for index in range(len(words))}
    assert finder.words_in(sentence, tokens_of(sentence)) == {index for index in spans if spans[index]}
    return {words[index]: spans[index][0] for index in spans if spans[index]}


@pytest.mark.parametrize(
    ("word", "marked"),
    [
        ("art", "The party showed <art>."),
        ("art", "This state-of-the-art hall shows <Art> and art."),
        ("banana", "İzmir 🍌 sells a <BANANA>."),
        ("mouse", "<Mice> fear no mouse."),
        ("cactus", "Two <cacti> grew."),
        ("cherry", "Ripe <cherries> fell."),
        ("cat", "The <cat>’s bowl is full."),
        ("don", "They don't know the <don>."),
        ("doe", "He does see a <doe>."),
        ("cafe", "A cafe\u0301 is a <cafe>."),
        ("ice_cream", "Ice and cream make <ice creams>."),
        ("sister-in-law", "Her <sisters-in-law> came."),
        ("horse_&_cart", "A <horse & cart> passed."),
        ("AC/DC", "AC and DC are not <AC/DC>."),
        ("C++", "C is older than <C++>."),
        ("null", "It returns <NULL>."),
    ],
)
def test_the_target_is_the_first_whole_occurrence(word, marked):
    sentence = marked.replace("<", "").replace(">", "")
    assert found([word], sentence) == {word: (marked.index("<"), marked.index(">") - 1)}


def test_a_listed_word_wins_over_a_plural():
    assert found(["glass"], "Her glasses broke.") == {"glass": (4, 11)}
    assert found(["glass", "glasses"], "Her glasses broke.") == {"glasses": (4, 11)}


def test_a_term_does_not_hide_its_parts():
    assert found(["ice", "ice_cream", "cream"], "Ice cream") == {"ice": (0, 3), "ice_cream": (0, 9), "cream": (4, 9)}


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_offsets_refer_to_the_stored_text(prefix):
    sentence = f"{prefix} Banana"
    assert re.fullmatch("(?i)bananas?", sentence[slice(*found(["banana"], sentence)["banana"])])


VOCABULARY = Vocabulary.of(["fig", "date", "quince"])
SENTENCES = [f"Here is {'a fig' if n % 3 else 'a date and a fig'} of kind {n}." for n in range(30)]


def select(folder, shards, sentences=5, min_sentences=1, vocabulary=VOCABULARY):
    settings = SelectionSettings(max(sentences, min_sentences))
    paths = [folder / f"{number}.h5" for number in range(len(shards))]
    for path, shard in zip(paths, shards, strict=True):
        save_candidates(path, sample_pages([Page("", list(shard))], [Search(vocabulary, settings)])[0], [], {})
    select_mentions(vocabulary, paths, folder / "selection.h5", sentences=sentences, min_sentences=min_sentences)
    return list(read_mentions(folder / "selection.h5"))


@given(st.permutations(SENTENCES * 2), st.integers(1, 4))
def test_the_sample_ignores_order_sharding_and_repeats(tmp_path_factory, shuffled, count):
    folder = tmp_path_factory.mktemp("shards")
    assert select(folder, [shuffled[start::count] for start in range(count)]) == select(folder, [SENTENCES])


def test_a_smaller_sample_is_the_start_of_a_larger_one(tmp_path):
    assert select(tmp_path, [SENTENCES], 3)[:3] == select(tmp_path, [SENTENCES], 20)[:3]


def test_the_sample_is_uniform_and_independent_between_words():
    shared = SENTENCES[::3]
    samples = sample_pages([Page("", shared)], [Search(VOCABULARY, SelectionSettings(1, seed)) for seed in range(4000)])
    pairs = Counter(tuple(sentence for _, _, sentence in sorted(sample["RAND"])) for sample in samples)
    assert chisquare([pairs[first, second] for first in shared for second in shared]).pvalue > 0.001


def test_sentences_have_6_to_64_tokens(tmp_path):
    by_length = {length: "fig" + " x" * (length - 2) + "." for length in (5, 6, 64, 65)}
    assert {m.sentence for m in select(tmp_path, [by_length.values()])} == {by_length[6], by_length[64]}


def test_rare_words_are_left_out(tmp_path):
    select(tmp_path, [SENTENCES], sentences=4, min_sentences=11)
    words, counts = read_words(tmp_path / "selection.h5")
    assert (words, counts.tolist()) == (["fig"], [4])
    with pytest.raises(InputError, match="none of the 3 words has 31"):
        select(tmp_path, [SENTENCES], min_sentences=31)


def test_awkward_words_survive_storage(tmp_path):
    words = ["ice cream", "AC/DC", "null", "NA", "TRUE"]
    Vocabulary.of(words).save(tmp_path / "vocabulary.h5")
    sentences = [f"We all like {word} a lot." for word in words]
    mentions = select(tmp_path, [sentences], vocabulary=Vocabulary.load(tmp_path / "vocabulary.h5"))
    assert mentions == [Mention(word, text, 12, 12 + len(word)) for word, text in zip(words, sentences, strict=True)]
