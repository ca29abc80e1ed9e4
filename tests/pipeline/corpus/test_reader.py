import bz2
import gzip
import json
import lzma
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import InputError
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus import batches, reader
from mentionvec.pipeline.corpus.context import Context
from mentionvec.pipeline.corpus.mediawiki import parse_pages
from mentionvec.pipeline.corpus.parsing import parse_corpus
from mentionvec.pipeline.corpus.reader import read_corpus
from mentionvec.pipeline.corpus.settings import CorpusSettings
from mentionvec.pipeline.corpus.shards import read_pages
from tests.support import dump_xml, page_xml

PAGES = [
    page_xml("Fig", "A fig is a fruit.\n== Uses ==\nPeople eat figs."),
    page_xml("Figs", "#REDIRECT [[Fig]]", redirect="Fig"),
    page_xml("Talk:Fig", "I like figs.", namespace=1),
    page_xml("Empty", ""),
    page_xml("Alien: Isolation", "It is a game."),
    page_xml("Ficus", "#redirect[[fig_tree#Uses]] Stray text."),
    page_xml("Date & time", "A date can be many things.\n{{Disambiguation|plant}}"),
]
EXPECTED = [
    Page("Fig", ["A fig is a fruit.", "People eat figs."], lead=1),
    Page("Figs", redirect="Fig"),
    Page("Empty"),
    Page("Alien: Isolation", ["It is a game."], lead=1),
    Page("Ficus", redirect="fig tree"),
    Page("Date & time", ["A date can be many things."], lead=1, disambiguation=True),
]
DUMP = dump_xml(*PAGES)


@pytest.fixture
def read(tmp_path):
    def read(data, accept_truncated=False, **options):
        (tmp_path / "corpus").write_bytes(data)
        settings = CorpusSettings(accept_truncated)
        return [page for batch in reader.read_corpus([tmp_path / "corpus"], settings, **options) for page in batch]

    return read


def multistream(data):
    return b"".join(bz2.compress(data[start : start + 100]) for start in range(0, len(data), 100))


@pytest.mark.parametrize("pack", [bytes, bz2.compress, multistream, gzip.compress, lzma.compress])
def test_every_compression_gives_the_same_pages(read, pack):
    assert read(pack(DUMP)) == EXPECTED


@pytest.mark.parametrize("schema", ["0.8", "0.9", "0.10", "0.11"])
def test_every_schema_gives_the_same_pages(read, schema):
    assert read(b'<?xml version="1.0"?>\n' + dump_xml(*PAGES, schema=schema).replace(b"\n", b"\r\n")) == EXPECTED


@pytest.mark.parametrize("data", [b"", dump_xml(), dump_xml(PAGES[1], PAGES[2]), bz2.compress(b"")])
def test_zero_articles_is_an_error(read, data):
    with pytest.raises(InputError, match=r"corpus: .*no articles"):
        read(data)


def test_an_empty_file_among_others_is_an_error(tmp_path):
    (tmp_path / "a.xml").write_bytes(DUMP)
    (tmp_path / "b.xml").touch()
    with pytest.raises(InputError, match=r"b\.xml: .*no articles"):
        list(reader.read_corpus([tmp_path]))


CUT = DUMP.index(b"Stray")


@pytest.mark.parametrize(
    "data",
    [
        DUMP[:CUT],
        dump_xml(*PAGES[:5]).removesuffix(b"</mediawiki>\n"),
        bz2.compress(DUMP[:CUT]),
        bz2.compress(DUMP[:CUT]) + bz2.compress(DUMP[CUT:])[:30],
        gzip.compress(DUMP[:CUT])[:-8],
    ],
)
def test_a_dump_cut_short_names_its_last_whole_page(read, data):
    with pytest.raises(InputError, match=r"corpus: .*cut short.*last whole page is 'Alien: Isolation'"):
        read(data)
    assert read(data, accept_truncated=True) == EXPECTED[:4]


def test_a_restarted_download_is_noticed(read):
    data = DUMP[: DUMP.index(b"is a fruit")] + DUMP
    with pytest.raises(InputError, match="cut short within a page"):
        read(data)
    assert read(data, accept_truncated=True) == EXPECTED


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (DUMP.replace(b"a game", b"a <game"), "malformed XML in the page 'Alien: Isolation'"),
        (b'<!DOCTYPE m [<!ENTITY x "y">]>' + DUMP.replace(b"a game", b"&x;"), "undefined entity"),
        pytest.param("Café.\n".encode() * 50_000 + "Яблоки".encode("cp1251"), "not UTF-8", id="mixed"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        (b'{"body": "Figs grow."}', "no column holds sentences"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(read, data, cause):
    with pytest.raises(InputError, match=f"corpus: .*{cause}"):
        read(data)


def test_wikiextractor_output(read):
    def doc(wiki, title, *lines):
        return "\n".join(
            [f'<doc id="1" url="https://{wiki}.wikipedia.org/" title="{title}">', title, "", *lines, "</doc>\n"]
        )

    long = "Figs (; ) have been grown since long before there was any writing."
    clean = long.replace(" (; )", "")
    text = (
        doc(
            "en",
            "Fig &amp; date",
            "A fig is a fruit.",
            long,
            "Early history.",
            f"{long} It is formula_1 or so. It weighs .",
        )
        + doc("simple", "Category:Fruit", "This lists fruit.")
        + doc("simple", "Star Trek: Voyager", "It is a show.", "It is long.")
    )
    assert read(text.encode()) == [
        Page("Fig & date", ["A fig is a fruit.", clean, clean], lead=2),
        Page("Star Trek: Voyager", ["It is a show.", "It is long."], lead=1),
    ]
    as_json = json.dumps(
        {"url": "https://en.wikipedia.org/wiki?curid=1", "title": "Fig", "text": f"A fig is a fruit.\nUses.\n{long}"}
    )
    assert read(as_json.encode()) == [Page("Fig", ["A fig is a fruit.", clean], lead=1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_plain_text_is_taken_literally(read, encoding):
    pages = read("Caf\u00e9s use {{x}}. They do.\r\n\r\nno full stop".encode(encoding))
    assert pages == [Page("corpus", ["Caf\u00e9s use {{x}}.", "They do.", "no full stop"])]


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_any_title_survives(title):
    assert [page.title for page in parse_pages(page_xml(title, "Figs grow.").encode(), Context())] == [title]


@pytest.mark.parametrize(("workers", "shard_count"), [(1, 1), (2, 3), (1, 12)])
def test_shards_keep_all_pages_and_their_order(tmp_path, monkeypatch, workers, shard_count):
    monkeypatch.setattr(batches, "BLOCK_BYTES", 150)
    folder = tmp_path / "dump"
    folder.mkdir()
    (folder / "a.xml.bz2").write_bytes(bz2.compress(dump_xml(*PAGES[:4])))
    (folder / "b.xml").write_bytes(dump_xml(*PAGES[4:]))
    (folder / "SHA256SUMS").write_text("Not part of the corpus.")
    shards = [tmp_path / f"{number}.h5" for number in range(shard_count)]
    parse_corpus([folder], shards, workers=workers)
    stored = dict(entry for shard in shards for entry in read_pages(shard))
    assert stored == dict(enumerate(EXPECTED))


def test_extract_writes_a_sentence_a_line(tmp_path, mentionvec):
    (tmp_path / "dump.xml").write_bytes(dump_xml(PAGES[0], page_xml('"É"', 'Say "é\\n".')))
    lines = mentionvec("extract", tmp_path / "dump.xml").stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {"title": "Fig", "lead": True, "text": "A fig is a fruit."},
        {"title": "Fig", "lead": False, "text": "People eat figs."},
        {"title": '"É"', "lead": True, "text": 'Say "é\\n".'},
    ]


def test_a_failed_extract_loses_nothing(tmp_path, mentionvec):
    dump, output = tmp_path / "dump.xml", tmp_path / "out.jsonl"
    dump.write_bytes(DUMP[:CUT])
    output.write_text("earlier work")
    for arguments, cause in [
        ((dump, "-o", output), "cut short"),
        ((dump, "-o", dump), "overwrite"),
        (("nope",), "nope"),
    ]:
        result = mentionvec("extract", *arguments)
        assert (result.returncode, "Traceback" in result.stderr, cause in result.stderr) == (1, False, True)
    assert (output.read_text(), dump.read_bytes()) == ("earlier work", DUMP[:CUT])
    assert sorted(tmp_path.iterdir()) == [dump, output]


def test_real_truncated_dumps(shared_data):
    dump = shared_data / "wikipedia/xml/simplewiki-2023-head.xml.bz2"
    with pytest.raises(InputError, match="last whole page is 'Autonomous communities of Spain'"):
        list(reader.read_corpus([dump]))
    pages = [page for batch in reader.read_corpus([dump], CorpusSettings(accept_truncated=True)) for page in batch]
    assert [page.title for page in pages[:3]] == ["April", "August", "Art"]
    assert pages[2].sentences[0] == "Art is a creative activity and technical skill."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("frame", ["{}\r\n", '{{"id": 1, "text": "{}"}}\r\n'])
def test_a_corpus(tmp_path, frame, encoding):
    sentences = ["The café on the corner isn’t open on Sundays.", "It sells tea, crêpes and crème brûlée for £4."]
    text = " ".join(sentences)
    saved = text if encoding == "cp1252" else unicodedata.normalize("NFD", text)
    (tmp_path / "corpus").write_bytes(frame.format(saved).encode(encoding))
    ((page,),) = read_corpus([tmp_path / "corpus"])
    assert page.sentences == sentences


def test_a_json_array_is_not_taken_for_prose(tmp_path):
    (tmp_path / "corpus.json").write_text('[\n {"text": "An owl ate it."}\n]')
    with pytest.raises(InputError, match="none of the corpus formats"):
        list(read_corpus([tmp_path / "corpus.json"]))
