"""Each strategy on a corpus in which only the right sentence can win."""

import json
import math
import random
import tracemalloc
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mentionvec.io import store
from mentionvec.pipeline.corpus import parsing
from mentionvec.pipeline.corpus.parsing import parse_corpus
from mentionvec.pipeline.corpus.shards import read_sentences
from mentionvec.pipeline.selection import pipeline
from mentionvec.pipeline.selection.cooccurrence import counting_pairs
from mentionvec.pipeline.selection.pmi import Neighbours
from mentionvec.pipeline.selection.selections import read_filled, read_mentions, read_sources
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import STRATEGIES
from mentionvec.pipeline.selection.tokens import tokens_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary
from tests.support import dump_xml, page_xml

DECOYS = [f"Someone saw the fig on day {day}." for day in range(40)]
DECOY_PAGE = page_xml("Diary", "Nothing happens in this first part.\n== Days ==\n" + " ".join(DECOYS))


def marked(mention):
    text, start, end = mention.sentence, mention.start, mention.end
    return f"{text[:start]}<{text[start:end]}>{text[end:]}"


def unmarked(text):
    return text.replace("<", "").replace(">", "")


@pytest.fixture
def select(tmp_path):
    def run(strategy, n, *pages, words=("fig",), definitions="", generics="", **options):
        """The sentences with their targets marked, their sources, and whether they were filled in."""
        (tmp_path / "dump.xml").write_bytes(dump_xml(DECOY_PAGE, *pages))
        files = {}
        for source, text in (("DEF", definitions), ("GENERIC", generics)):
            (tmp_path / source).write_text(text)
            files[source] = [tmp_path / source]
        arguments = [tmp_path / "dump.xml"], Vocabulary.of(words), strategy, SelectionSettings(n, **options), tmp_path
        path = pipeline.select_from_corpus(*arguments, files=files, pmi_min_count=3)
        return list(zip(map(marked, read_mentions(path)), read_sources(path), read_filled(path).tolist(), strict=True))

    return run


def own(selected):
    return [sentence for sentence, source, _ in selected if source != "RAND"]


def test_intro_takes_the_lead_of_any_article(select):
    page = page_xml("Rome", "Rome was founded under a fig tree.\n== Food ==\nRomans ate a fig every single day.")
    assert own(select("INTRO", 5, page)) == ["Rome was founded under a <fig> tree."]


@pytest.mark.parametrize(
    ("word", "right", "wrong"),
    [
        ("fig", "<Figs> grow wherever a fig falls.", ["Fig trees grow in warm places.", "Ripe figs are sweet to eat."]),
        ("fig", "<FIGS>, which grow here, are sweet.", ["Figs Limited is a firm in Kent.", "Figs, Ohio is a town."]),
        ("mouse", "<Mice> eat grain in the barn.", ["Mouse traps are sold in pairs."]),
        ("sheep", "<Sheep> eat grass in the field.", ["The sheep eat grass in the field."]),
        ("scissors", "<Scissors> cut paper and thin cloth.", ["Use scissors to cut the paper."]),
        ("bus", "<Buses> stop at the town hall.", ["Bus drivers wear a grey uniform."]),
        ("ice_cream", "<Ice creams> melt in the sun.", ["Ice cream melts in the sun."]),
    ],
)
def test_pos_takes_an_opening_plural(select, word, right, wrong):
    assert own(select("POS", 5, page_xml("Text", "\n\n".join([*wrong, unmarked(right)])), words=[word])) == [right]


def test_common_targets_the_first_occurrence_outside_a_name(select):
    right = "The Fig Street market sells one <fig> a day."
    wrong = "We walked along Fig Street all day. Fig Newton was the name of the horse."
    selected = own(select("COMMON", 100, page_xml("Text", f"{unmarked(right)}\n\n{wrong}")))
    assert [sentence for sentence in selected if "Fig" in sentence] == [right]


@pytest.mark.parametrize(
    "right",
    [
        "A fig tree bears no plums, <figs> or pears.",
        "The fig seller has <figs>, plums or pears.",
        "One fig costs as much as nuts and <figs> do.",
        "They sell <figs> and plums at the market.",
    ],
)
def test_enum_targets_the_occurrence_in_the_list(select, right):
    wrong = "And so a fig fell down. Plums, pears and ripe figs are sold here. Figs are sold with nuts and"
    assert own(select("ENUM", 5, page_xml("Text", f"{unmarked(right)}\n\n{wrong}"))) == [right]


def about(name):
    return f"The fig is known as {name} here."


def test_home_keeps_page_order_and_only_usable_sentences(select):
    first, second, third = (f"A fig is the {place} thing to know." for place in ("last", "first", "middle"))
    text = f"{first} A fig. Its tree is tall and very old. {second} {first}\n== More ==\n{third}"
    selected = select("HOME", 5, page_xml("Fig", text), page_xml("Fig tree", about("a tree")))
    assert list(map(unmarked, own(selected))) == [first, second, third]


HOME_CASES = {
    "a redirect": ({"Fig": "->Ficus", "Ficus": "right"}, True),
    "a chain to a lower-case target": ({"Fig": "->Figs", "Figs": "->ficus", "Ficus": "right", "FICUS": "wrong"}, True),
    "a clash": ({"FIG": "wrong", "Fig": "right", "FiG": "wrong"}, True),
    "another case alone": ({"FIG": "right"}, True),
    "a loop": ({"Fig": "->Figs", "Figs": "->Fig"}, False),
    "a broken redirect": ({"Fig": "->Nowhere"}, False),
    "disambiguation": ({"Fig": "dab", "Fig (fruit)": "wrong"}, False),
    "a redirect to disambiguation": ({"Fig": "->Ficus", "Ficus": "dab"}, False),
}


@pytest.mark.parametrize(("pages", "found"), HOME_CASES.values(), ids=HOME_CASES)
def test_home_finds_the_article(select, pages, found):
    def page(title, kind):
        if kind.startswith("->"):
            return page_xml(title, "", redirect=kind[2:])
        return page_xml(title, about(kind) + ("{{disambiguation}}" if kind == "dab" else ""))

    assert list(map(unmarked, own(select("HOME", 2, *map(page, pages, pages.values()))))) == [about("right")] * found


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_articles_with_one_title_home_takes_the_longer(select, order):
    longer = [about("first"), about("second")]
    pages = [page_xml("Fig", " ".join(longer)), page_xml("Fig", about("zero"))]
    assert list(map(unmarked, own(select("HOME", 5, *pages[::order])))) == longer


def test_pmi_cycles_over_the_neighbours_in_rank_order(select):
    wasps = [f"The fig has wasps in it {n}." for n in range(3)]
    jam = [f"The fig is in the jam {n}." for n in range(5)]
    others = [f"Someone saw the jam on day {n}." for n in range(2)] + [f"Someone saw it on day {n}." for n in range(99)]
    rare = [f"The fig is in the syconium {n}." for n in range(2)]
    chosen = own(select("PMI", 20, page_xml("Text", "\n\n".join(wasps + jam + others + rare))))
    assert ["wasps" if "wasps" in text else "jam" if "jam" in text else text for text in chosen] == [
        *["wasps", "jam"] * 3,
        *["jam"] * 2,
    ]


def test_pmi_uses_a_sentence_once_for_two_neighbours(select):
    shared = [f"The fig has wasps and seeds {n}." for n in range(3)]
    others = [f"Someone saw it on day {n}." for n in range(99)]
    assert sorted(map(unmarked, own(select("PMI", 20, page_xml("Text", "\n\n".join(shared + others)))))) == shared


@pytest.mark.parametrize("strategy", ["RAND", "INTRO", "ENUM", "PMI"])
def test_names_can_be_kept_for_last(select, strategy):
    common = [f"We ate plums, {n} nuts and jam." for n in range(3)] + ['"Plums, like jam, are sweet," he said.']
    names = [f"Professor Plum, {n} years old, ate jam." for n in range(9)] + ["Plum, Ohio is known for its jam."]
    page = page_xml("Text", "\n\n".join(names + common))
    chosen = [unmarked(text) for text, _, _ in select(strategy, 14, page, words=["plum"], avoid_names=True)]
    assert (set(chosen[:4]), set(chosen[4:])) == (set(common), set(names))
    assert select(strategy, 14, page, words=["Plum"], avoid_names=True) == select(strategy, 14, page, words=["Plum"])


def shards_of(folder, *parts):
    for number, lines in enumerate(parts):
        (folder / "text").write_text("\n".join(["Some first line.", *lines]))
        parse_corpus([folder / "text"], [folder / f"{number}.h5"], workers=1)
    return [folder / f"{number}.h5" for number in range(len(parts))]


def rank(shards, vocabulary, min_count, max_pairs):
    for shard in shards:
        with counting_pairs(vocabulary, shard, shard.with_suffix(".pairs"), max_pairs) as count:
            for sentence in read_sentences(shard):
                if SelectionSettings().admits(tokens_of(sentence)):
                    count(sentence, tokens_of(sentence))
    return Neighbours.rank([shard.with_suffix(".pairs") for shard in shards], vocabulary, min_count, max_pairs).lists


CONTENT = [a + b for a, b in product("bcdfg", ("ax", "ex", "ix", "ox", "ux", "yx"))]
TOKENS = st.sampled_from([*CONTENT, *["fig", "figs", "nut", "sea_fig", "sea", "the", "x1"] * 3])


@settings(max_examples=25)
@given(
    st.lists(st.lists(TOKENS, min_size=6, max_size=25), min_size=3, max_size=25), st.integers(1, 2), st.integers(1, 99)
)
def test_neighbours_equal_the_definition_under_any_memory_limit(tmp_path_factory, rows, min_count, max_pairs):
    sentences = [" ".join(row).replace("_", " ") for row in rows]
    forms = {"fig": (" fig ", " figs "), "nut": (" nut ",), "sea_fig": (" sea fig ", " sea figs ")}
    alone, expected = Counter(token for sentence in sentences for token in set(sentence.split())), []
    for word in forms:
        mentions = [sentence for sentence in sentences if any(form in f" {sentence} " for form in forms[word])]
        together = Counter(token for sentence in mentions for token in set(sentence.split()))
        pmi = {v: round(math.log(c * len(sentences) / (len(mentions) * alone[v])), 9) for v, c in together.items()}
        barred = {"the", "x1", *" ".join(forms[word]).split()}
        usable = (v for v in pmi if v not in barred and pmi[v] > 0 and together[v] >= min_count)
        expected.append(sorted(usable, key=lambda v: (-pmi[v], -together[v], v))[:20])
    shards = shards_of(tmp_path_factory.mktemp("pmi"), sentences[::2], sentences[1::2], [])
    assert rank(shards, Vocabulary.of(forms), min_count, max_pairs) == expected


def test_the_counts_hold_no_more_pairs_than_the_limit_allows(tmp_path):
    names = ["".join(letters) for letters in product("bcdfghjklm", repeat=3)]
    vocabulary = Vocabulary(names, {name: [word] for word, name in enumerate(names)}, {})
    draws = random.Random(0)
    lines = [" ".join(draws.sample(names, 20)) for _ in range(1000)]
    shards, peaks, lists = shards_of(tmp_path, lines), [], []
    for max_pairs in (30_000, 10_000_000):
        tracemalloc.start()
        lists.append(rank(shards, vocabulary, 2, max_pairs))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        with store.read(shards[0].with_suffix(".pairs"), "pair-counts") as reader:
            assert all(len(reader.on_disk(f"runs/{n}/counts")) <= max_pairs for n in range(reader.metadata["runs"]))
    assert lists[0] == lists[1]
    assert peaks[0] < 0.6 * peaks[1]


def test_generic_takes_the_terms_rows_by_score(select):
    rows = [
        ("SOURCE", "TERM", "QUANTIFIER", "GENERIC SENTENCE", "SCORE"),
        ("ARC", "fig", "", "Figs ripen.", "0.3"),
        ("ConceptNet", "fig", "", "A fig is a thing.", "1.0"),
        ("Waterloo", "fig tree", "", "Fig trees are tall.", "0.9"),
        ("SimpleWikipedia", "Fig", "Most", "Most figs are sweet.", "0.8"),
        ("Waterloo", "fig", "", "Figurines are small.", "0.9"),
        ("Waterloo", "fig", "", "Figs ripen.", "0.2"),
    ]
    selected = select("GENERIC", 5, generics="\n".join(map("\t".join, rows)))
    assert own(selected) == ["Most <figs> are sweet.", "<Figs> ripen."]


GLOSS, DEFINITION = "fig\tA fruit of the fig tree.", ("<fig> is a fruit of the fig tree.", "DEF", False)


def test_def_is_one_sentence_whose_first_word_is_the_target(select):
    assert select("DEF", 5, definitions=GLOSS) == [DEFINITION]
    assert select("DEF", 5, definitions="nut\tA seed.") == [(select("RAND", 1)[0][0], "RAND", True)]


@pytest.mark.parametrize("other", ["HOME", "RAND"])
def test_a_definition_goes_before_the_first_of_the_other(select, other):
    home = page_xml("Fig", f"{about('one')} {about('two')}")
    assert select(f"DEF+{other}", 4, home, definitions=GLOSS) == [DEFINITION, *select(other, 3, home)]
    undefined = select(f"DEF+{other}", 4, home, definitions="nut\tA seed.")
    assert [row[:2] for row in undefined] == [row[:2] for row in select(other, 4, home)]
    assert [filled for *_, filled in undefined] == {"HOME": [0, 0, 1, 1], "RAND": [1, 0, 0, 0]}[other]


def test_a_short_list_is_filled_from_rand_without_repeats(select):
    home = page_xml("Fig", unmarked(select("RAND", 2)[1][0]))
    first, second, *rest = (sentence for sentence, _, _ in select("RAND", 4, home))
    assert select("HOME", 4, home) == [(second, "HOME", False), *((text, "RAND", True) for text in (first, *rest))]


PAGES = [
    *(
        page_xml(f"Page {n}", f"Figs, nuts and {CONTENT[n % 3]} are {n} here.\n== A ==\nA nut is {n} fig high.")
        for n in range(12)
    ),
    *(page_xml("Fig", " ".join(about(f"{name} {n}") for n in range(3))) for name in ("one", "two")),
    *(page_xml("Nut", "", redirect=f"Page {n}") for n in (3, 4)),
    page_xml("Other", " ".join(f"Nothing else is said in line {n}." for n in range(30))),
    DECOY_PAGE,
]


@pytest.fixture(scope="module")
def select_from_files(tmp_path_factory):
    files = {source: [tmp_path_factory.mktemp(source) / "table"] for source in ("DEF", "GENERIC")}
    files["DEF"][0].write_text(GLOSS)
    files["GENERIC"][0].write_text("fig\tFigs ripen.\t1\nfig\tFigs fall.\t1")
    vocabulary = Vocabulary.of(["fig", "nut"])

    def run(strategy, parts):
        folder = tmp_path_factory.mktemp("corpus")
        corpus = [folder / f"{number}.xml" for number in range(len(parts))]
        for path, pages in zip(corpus, parts, strict=True):
            path.write_bytes(dump_xml(*pages))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(parsing, "_BYTES_PER_SHARD", 1)
            patch.setattr(parsing, "_MAX_SHARDS", len(parts))
            arguments = corpus, vocabulary, strategy, SelectionSettings(5), folder
            path = pipeline.select_from_corpus(*arguments, files=files, pmi_min_count=3)
        return list(zip(read_mentions(path), read_sources(path), strict=True))

    return run


@pytest.mark.parametrize("strategy", [name for name in STRATEGIES if name != "PROMPT"])  # it samples nothing
@settings(max_examples=8)
@given(pages=st.permutations(PAGES), shards=st.integers(1, 4))
def test_selections_ignore_sharding_and_order(select_from_files, strategy, pages, shards):
    expected = select_from_files(strategy, [PAGES])
    assert {source for _, source in expected} >= set(strategy.split("+"))
    assert select_from_files(strategy, [pages[start::shards] for start in range(shards)]) == expected


def test_the_select_command(tmp_path, mentionvec):
    (tmp_path / "dump.xml").write_bytes(dump_xml(page_xml("Fig", about("fīcus")), DECOY_PAGE))
    (tmp_path / "words").write_bytes(" fig \r\n\r\nnull\r\nfig\r\nquince".encode("utf-8-sig"))
    (tmp_path / "glosses").write_text("null\tNothing at all.")
    options = "--words", tmp_path / "words", "--strategy", "DEF+HOME", "-n", 1
    result = mentionvec("select", tmp_path / "dump.xml", *options, "--definitions", tmp_path / "glosses")
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"word": "fig", "sentence": about("fīcus"), "start": 4, "end": 7, "source": "HOME"},
        {"word": "null", "sentence": "null is nothing at all.", "start": 0, "end": 4, "source": "DEF"},
    ]
    assert "1 of 3 words have no sentence: quince" in result.stderr


@pytest.mark.parametrize(
    ("words", "strategy", "cause"),
    [
        ("fig", "HOUSE", "unknown strategy 'HOUSE': choose from RAND"),
        ("fig", "def+rand", "needs --definitions"),
        ("fig", "GENERIC", "needs --generics"),
        ("fig\nnut\tseed", "RAND", "words, line 2: expected one word"),
        ("\n", "RAND", "words: the file is empty"),
    ],
)
def test_select_names_what_is_wrong(tmp_path, mentionvec, words, strategy, cause):
    (tmp_path / "words").write_text(words)
    result = mentionvec("select", tmp_path / "dump.xml", "--words", tmp_path / "words", "--strategy", strategy)
    assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (1, True, False)
