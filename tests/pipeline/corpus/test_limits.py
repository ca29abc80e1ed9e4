"""The parsers, on input past their limits and on seeded jumbles."""

import itertools
import tracemalloc

import pytest
from hypothesis import given, settings

from mentionvec import InputError
from mentionvec.io import tables
from mentionvec.io import text as text_files
from mentionvec.pipeline.corpus import batches
from mentionvec.pipeline.corpus.formats import FORMATS
from mentionvec.pipeline.corpus.reader import read_corpus
from mentionvec.pipeline.selection.definitions.sentences import definition_sentences
from tests.jumbles import assert_read_or_refused, mutations
from tests.pipeline.selection.test_dictionaries import WIKITEXT, look_up
from tests.support import dump_xml, page_xml


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("limits") / "input"

    def saved(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return saved


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(batches, "BLOCK_BYTES", 100)
    for module in (batches, text_files):
        monkeypatch.setattr(module, "MAX_LINE", 1000)


@pytest.mark.parametrize(
    "data",
    [
        dump_xml(page_xml("A", "Figs grow."), page_xml("B", "Long. " * 500), page_xml("C", "Dates grow.")),
        "".join(f'{{"text": "{text}"}}\n' for text in ("Figs grow.", "Long. " * 500, "Dates grow.")),
        f"Figs grow.\n{'x' * 3000}\nDates grow.",
    ],
    ids=["dump", "JSON Lines", "plain text"],
)
def test_a_page_that_is_too_long_is_skipped_and_counted(saved, small_limits, caplog, data):
    pages = itertools.chain.from_iterable(read_corpus([saved(data)]))
    assert [sentence for page in pages for sentence in page.sentences] == ["Figs grow.", "Dates grow."]
    assert "skipped 1 pages or lines" in caplog.text


def test_a_page_without_an_end_takes_bounded_memory(small_limits):
    cutter = batches.RecordCutter(FORMATS["MediaWiki XML"])
    tracemalloc.start()
    cut = list(cutter.cut(itertools.chain([b"<page>"], itertools.repeat(b"x" * 1000, 50_000))))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (cut, cutter.skipped, cutter.fault) == ([], 1, "cut short")
    assert peak < 1_000_000


def test_a_line_of_a_table_that_is_too_long_is_refused(saved, small_limits):
    with pytest.raises(InputError, match="input, line 2: longer than 1,000 characters"):
        list(tables.read_rows(saved(f"fig\n{'x' * 3000}")))


def test_deeply_nested_json_is_refused(saved):
    with pytest.raises(InputError, match="input: "):
        list(read_corpus([saved('{"text": ' + "[" * 100_000)]))


def test_a_sentence_with_deeply_nested_templates_is_dropped(saved):
    text = f"Figs grow. It is {'{{nowrap|' * 50_000}deep{'}}' * 50_000} here.\n\nDates grow."
    ((page,),) = read_corpus([saved(dump_xml(page_xml("Fig", text)))])
    assert page.sentences == ["Figs grow.", "Dates grow."]


WIKI_MARKUP = ["{{", "}}", "[[", "]]", "|", "=", "\n#", "\n==", "<!--", "<ref>", "&#0;", "(", "{{l|en|", "{{convert|"]


@settings(max_examples=300)
@given(mutations(WIKITEXT, WIKI_MARKUP))
def test_any_wiktionary_page_gives_a_clean_definition_or_none(saved, text):
    dump = dump_xml(page_xml("fig", text), page_xml("date", WIKITEXT))
    date, *fig = look_up(definition_sentences, [saved(dump)], "date", "fig")
    assert date == "date is a sweet fruit."
    assert all(s.startswith("fig is ") and not any(mark in s for mark in ("{{", "[[", "\n", "\x01")) for s in fig)


@settings(max_examples=300)
@given(mutations(dump_xml(page_xml("Fig", WIKITEXT)).decode(), [*'<>&\0"', "<page>", "</page>", "<ns>", "</text>"]))
def test_any_dump_is_read_or_refused_by_name(saved, text):
    assert_read_or_refused(lambda path: list(read_corpus([path])), saved(text))
