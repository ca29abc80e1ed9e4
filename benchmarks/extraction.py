"""From a compressed dump to text, as whole processes on one core."""

import bz2
import html
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import print_race, print_table, race, use_one_core
from benchmarks.inputs import Inputs
from mentionvec.io.files import open_binary
from mentionvec.pipeline.corpus.sentences import split_sentences

_SIGNS = {
    "markup": r"\{\{|\}\}|\[\[|\]\]|''|</?[a-z]+\b[^<>]*>|&\w+;|colspan|(?:formula|codice)_\d",
    "empty or dangling brackets": r"\( *[,;)]|[,;:] *\)",
    "a gap before a comma or full stop": r"\w [,.](?! ?\.)(?: |$)",
    "a measurement, such as 5 km (more is better)": r"\d (?:km|m|cm|mm|mi|ft|kg|lb|°C|°F)\b",
}


def join_dumps(dumps: list[Path], path: Path, copies: int = 1) -> int:
    """Make one well-formed dump of the whole pages of several, and return its uncompressed size."""
    texts = []
    for dump in dumps:
        with open_binary(dump) as file:
            texts.append(file.read())
    pages = b"".join(b"  " + text[text.index(b"<page>") : text.rindex(b"</page>")] + b"</page>\n" for text in texts)
    head = texts[0][: texts[0].index(b"<page>")].rstrip(b" ")
    tail = b"</mediawiki>\n"
    path.write_bytes(bz2.compress(head) + bz2.compress(pages) * copies + bz2.compress(tail))
    return len(head) + copies * len(pages) + len(tail)


def command(arguments: list[str], output: Path, *, one_core: bool = True) -> Callable[[], Path]:
    if one_core:
        use_one_core()

    def work() -> Path:
        with output.open("wb") as file:
            subprocess.run([sys.executable, "-m", *arguments], stdout=file, stderr=subprocess.DEVNULL, check=True)
        return output

    return work


def _sentences(output: Path) -> Iterator[str]:
    with output.open(encoding="utf-8") as file:
        for record in map(json.loads, file):
            if "lead" in record:
                yield record["text"]
            else:  # wikiextractor leaves paragraphs, escaped once more
                yield from (s for line in html.unescape(record["text"]).split("\n") for s in split_sentences(line))


def run(inputs: Inputs) -> None:
    dump = inputs.scratch / "dump.xml.bz2"
    size = join_dumps(inputs.dumps, dump)
    # Without templates, wikiextractor is at its fastest: it reads the dump once.
    peer = ["wikiextractor.WikiExtractor", str(dump), "--no-templates", "--json", "--processes", "1", "-q", "-o", "-"]
    contestants = {
        "wikiextractor": partial(command, peer, inputs.scratch / "peer.jsonl"),
        "mentionvec extract": partial(command, ["mentionvec", "extract", str(dump)], inputs.scratch / "ours.jsonl"),
    }
    results = race(contestants, inputs.repeats)
    usable = {m.result: [s for s in _sentences(m.result) if len(s.split()) >= 6] for m in results.values()}
    title = f"{size / 1e6:.0f} MB of XML, in bzip2, on one core"
    print_race(title, results, "Sentences of 6 or more words", lambda output: f"{len(usable[output]):,}")
    rows = (
        (sign, *(f"{sum(bool(re.search(pattern, s)) for s in sentences):,}" for sentences in usable.values()))
        for sign, pattern in _SIGNS.items()
    )
    print_table("How clean those sentences are", ("Sentences with", *results), rows)
