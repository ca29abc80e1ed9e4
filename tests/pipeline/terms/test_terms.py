"""Finding terms: counts against brute force, variants, and what must never be a term."""

import random
import re
from collections import Counter

import pytest

from mentionvec import InputError, terms
from mentionvec.pipeline.terms.grammar import Grammar
from mentionvec.pipeline.terms.phrases import phrases_of
from mentionvec.pipeline.terms.text import Text
from mentionvec.pipeline.terms.words import Words

FIRST = "A heat recovery unit (HRU) is in the attic. The HRU has a wind-vane. Both of the heat recovery units are old."
SECOND = "We clean the Heat Recovery Unit in May. It is beside the wind vane. There is a windvane on the roof."


@pytest.mark.parametrize("seed", range(5))
def test_counts_are_those_of_brute_force(seed):
    draw = random.Random(seed)
    sentences = [" ".join(draw.choices(["pump", "valve", "seal", "is", ","], k=draw.randint(1, 12))) for _ in range(60)]
    runs = [run.split() for sentence in sentences for run in re.split(r"\bis\b|,", sentence)]
    spans = ((run, at, length) for run in runs for length in range(1, 6) for at in range(len(run) - length + 1))
    expected = Counter(" ".join(run[at : at + length]) for run, at, length in spans)
    text = Text.of([("a", sentences)], Grammar.of("en"))
    counted = {
        text.written(tokens): count
        for phrases in phrases_of(text, Words.of(text, Grammar.of("en")), least_count=2)
        for tokens, count in zip(phrases.first_spellings(text), phrases.counts, strict=True)
    }
    assert counted == {phrase: count for phrase, count in expected.items() if count >= 2}


def test_plurals_case_hyphens_and_acronyms_are_one_term(saved):
    table = terms([saved(FIRST, "a.txt"), saved(SECOND, "b.txt")]).set_index("term")
    unit = table.loc["heat recovery unit"]
    assert (unit["count"], unit["documents"], unit["variants"]) == (5, 2, "heat recovery units; HRU")
    assert unit["example"] in FIRST + SECOND
    (vane,) = (term for term in table.index if re.fullmatch("wind.?vanes?", term))
    assert table.loc[vane, "count"] == 3
    assert not {"HRU", "heat recovery", "the attic"} & set(table.index)
    assert table["score"].is_monotonic_decreasing


def test_a_reference_list_gives_no_terms_but_the_text_after_it_does(saved):
    references = [f"Okonkwo B. Paper {number}. Ventilation Quarterly, {1990 + number}." for number in range(12)]
    appendix = [f"The condensate drain of flat {number} is checked by the caretaker every week." for number in range(9)]
    found = " ".join(terms(saved("\n\n".join([FIRST, "7. References", *references, *appendix]), "a.txt"))["term"])
    assert "condensate drain" in found
    assert not re.search("Okonkwo|Quarterly", found)


def test_a_header_and_a_repeated_sentence_count_once(saved):
    files = [saved(f"Acme Bulletin {number}\n\n{FIRST}", f"{number}.txt") for number in range(4)]
    table = terms(files).set_index("term")
    assert (table.loc["heat recovery unit", "count"], table.loc["Acme Bulletin", "count"]) == (4, 1)


@pytest.mark.parametrize(
    ("text", "term", "count"),
    [
        ("Die Wärmepumpe steht im Keller. Mit den Wärmepumpen wird das Haus im Winter geheizt.", "Wärmepumpe", 2),
        ("La pompe à chaleur est dans la cave. Les pompes à chaleur sont très chères à l'achat.", "pompe à chaleur", 2),
        ("变压器安装在地下室里。我们每年都检查变压器。这个变压器已经很旧了。", "变压器", 3),
    ],
)
def test_a_language_is_detected_and_has_its_own_forms(saved, text, term, count):
    assert terms(saved(text, "a.txt")).set_index("term").loc[term, "count"] == count


def test_bad_input(saved):
    with pytest.raises(InputError, match="unknown language 'German language'"):
        terms(saved(FIRST, "a.txt"), language="German language")
    with pytest.raises(InputError, match="can't be found in the language sw"):
        terms(saved(FIRST, "a.txt"), language="sw")
    with pytest.raises(InputError, match=r"b\.txt: no terms were found"):
        terms(saved("It is what it is.", "b.txt"))
