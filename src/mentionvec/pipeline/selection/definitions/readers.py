"""The dictionary formats. Each reader yields (headword, gloss) for the wanted headwords' noun senses, in order."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.columns import find_columns
from mentionvec.io.files import find_variant
from mentionvec.io.headers import DEFINITION_COLUMN, WORD_COLUMN
from mentionvec.io.tables import Row, stream_cells
from mentionvec.io.text import read_lines, read_opening, replace_surrogates
from mentionvec.pipeline.corpus.batches import cut_batches
from mentionvec.pipeline.corpus.files import corpus_files
from mentionvec.pipeline.corpus.mediawiki import parse_wikitexts
from mentionvec.pipeline.selection.definitions.glosses import nested_gloss
from mentionvec.pipeline.selection.definitions.wiktionary import noun_senses

Wanted = Callable[[str], bool]
Senses = Iterator[tuple[str, str]]
_WORDNET_EXAMPLES = re.compile(r'[;:,] *(?:e\.g\.,? *)?".*')


def read_senses(path: Path, wanted: Wanted) -> Senses:
    """The wanted (headword, gloss) pairs in a file, in WordNet's folder, or in a folder such as a dump's."""
    wordnet = find_variant(path / "data.noun") if path.is_dir() else None
    files = [wordnet] if wordnet else corpus_files([path])
    for file in files:
        text = read_opening(file)
        yield from next(read for signature, read in _FORMATS if re.match(signature, text))(file, wanted)


def _read_wiktionary_dump(path: Path, wanted: Wanted) -> Senses:
    for records in cut_batches(path, "MediaWiki XML"):
        try:
            for title, wikitext in parse_wikitexts(records, wanted):
                yield from ((title, gloss) for gloss in map(nested_gloss, noun_senses(wikitext)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error


def _read_kaikki(path: Path, wanted: Wanted) -> Senses:
    for number, line in read_lines(path):
        try:
            entry = json.loads(line) if line.strip() else {}
            english = entry.get("lang_code", "en") == "en" and entry.get("lang", "English") == "English"
            if entry.get("pos") == "noun" and english and wanted(entry["word"]):
                for sense in entry.get("senses", ()):
                    if not {"form_of", "alt_of", "form-of", "alt-of"} & {*sense, *sense.get("tags", ())}:
                        # A subsense lists its parents' glosses before its own.
                        yield entry["word"], replace_surrogates(nested_gloss(list(map(str, sense.get("glosses", ())))))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not a kaikki.org JSON record: {line[:60]!r}") from error


def _read_wordnet(path: Path, wanted: Wanted) -> Senses:
    data = find_variant(path.with_name("data.noun"))
    index = find_variant(path.with_name("index.noun"))
    if not (data and index):
        raise InputError(f"{path}: WordNet needs data.noun and index.noun, which orders the senses, in one folder")
    glosses = {line[:8]: line.partition(" | ")[2] for _, line in read_lines(data)}
    for number, line in read_lines(index):
        if line.strip() and not line.startswith(" "):  # the licence is indented
            try:
                lemma, _, sense_count, *fields = line.split()
                senses = [glosses[offset] for offset in fields[-int(sense_count) :]] if wanted(lemma) else []
            except (ValueError, KeyError) as error:
                raise InputError(f"{index}, line {number}: not an entry for the synsets of {data}") from error
            yield from ((lemma, _WORDNET_EXAMPLES.sub("", gloss)) for gloss in senses)


def _read_table(path: Path, wanted: Wanted) -> Senses:
    table = find_columns(stream_cells(path), {"word": WORD_COLUMN, "gloss": DEFINITION_COLUMN})
    rows = table.rows() if table else map(_rejoined, stream_cells(path))
    yield from ((row.cells[0], row.cells[1]) for row in rows if wanted(row.cells[0]))


def _rejoined(row: Row) -> Row:
    """A row without a header. Its gloss may be empty, or hold the separator if nobody quoted it."""
    word, *rest = row.cells
    if len(rest) > 1 and row.separator in ("", "\t"):
        row.reject("a word and its gloss")
    if not rest and (row.separator not in ("", "\t") or "," in word):
        row.reject("a word, a tab or a comma, and its gloss")
    return Row(row.path, row.line, [word, f"{row.separator} ".join(rest)])


_FORMATS: list[tuple[str, Callable[[Path, Wanted], Senses]]] = [
    (r"<\?xml|<mediawiki\b", _read_wiktionary_dump),
    (r'\{\s*"', _read_kaikki),
    (r"1 This software and database|\d{8} \d\d n ", _read_wordnet),
    (r"", _read_table),
]
