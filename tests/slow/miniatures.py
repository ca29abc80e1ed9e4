"""Miniatures of the public sources, in their real layouts, and a copy of the suite that fetches them from loopback."""

import bz2
import json
import random
import re
from hashlib import sha256
from itertools import combinations
from zipfile import ZipFile

import pandas as pd

from tests.project import FRAMES, MEMBERS, copy_of_suite
from tests.support import dump_xml, page_xml, write_splits

WORDS = {word.replace("_", " "): kind for kind, words in MEMBERS.items() for word in words}
GLOSSES = {word: f"A {kind} of the sort number {number}." for number, (word, kind) in enumerate(WORDS.items())}
COMPLETE, UNFINISHED = "2026-11-01", "2026-12-01"


def served_suite(folder, site, url):
    """Fill `site`, and give the root of a suite whose addresses and pinned hashes are those of the miniatures."""
    root = copy_of_suite(folder)
    datasets = _write_datasets(site)
    rows = (f"{name}\t{_hash(site / name)}\t{url}/{name}\n" for name in datasets)
    (root / "resources/sources.tsv").write_text("".join(["path\tsha256\turl\n", *rows]))
    _write_dumps(site / "dumps.wikimedia.org/other/mediawiki_content_current")
    for path in (*root.glob("config/*.yaml"), archives := root / "src/mentionvec/io/archives.py"):
        path.write_text(path.read_text().replace("https://", f"{url}/"))
    source = archives.read_text()
    addresses = re.findall(rf'"{url}/(.*?)",', re.sub(r'"\n +"', "", source))
    hashes = iter(_write_archives(*(site / address for address in addresses)))
    archives.write_text(re.sub("[0-9a-f]{64}", lambda _: next(hashes), source))
    return root


def _hash(path):
    return sha256(path.read_bytes()).hexdigest()


def _write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def _write_datasets(site):
    numbers = random.Random(0)
    for name in ("li2021/x-macre", "li2021/morrow", "wang2022/MC"):
        write_splits(site / "properties" / name, MEMBERS)
    pairs = (f"{a}\t{b}\tN\t{numbers.random() + (WORDS[a] == WORDS[b]):.2f}" for a, b in combinations(WORDS, 2))
    _write(site / "similarity/simlex999/SimLex-999.txt", ["word1\tword2\tPOS\tSimLex999", *pairs])
    scales = ("AROU", "VAL", "DOM", "CNC", "IMAG", "FAM", "AOA", "SIZE", "GEND")
    header = ["Words,Length" + "".join(f",{scale},," for scale in scales), "," + ",M,SD,N" * len(scales)]
    rated = (f"{word},5" + "".join(f",{numbers.uniform(1, 9):.3f},1.5,30" for _ in scales) for word in WORDS)
    _write(site / "norms/glasgow/13428_2018_1099_MOESM2_ESM.csv", [*header, *rated])
    heads = {"fruit": ("juice", "day, juice"), "tool": ("shed", "day, shed")}
    rules = [f"ER{{body=[{word}], head=[{head}]}}" for word in WORDS if " " not in word for head in heads[WORDS[word]]]
    for fold in range(3):
        _write(site / f"ontology/folds/sumo/3_fold/test/s{fold + 1}/testrules.txt", rules[fold::3])
    return [str(path.relative_to(site)) for path in site.rglob("*") if path.is_file()]


def _write_dumps(folder):
    def article(word):
        return " ".join(frame.format(word, day) for day in range(6) for frame in FRAMES[WORDS[word]])

    articles = [page_xml(word.capitalize(), article(word)) for word in WORDS]
    entries = [page_xml(word, f"==English==\n===Noun===\n# {gloss}\n") for word, gloss in GLOSSES.items()]
    for wiki, pages in (("enwiki", articles), ("simplewiki", articles), ("enwiktionary", entries)):
        for month in ("2026-10-01", COMPLETE, UNFINISHED):
            (export := folder / wiki / month / "xml/bzip2").mkdir(parents=True)
            shards = [export / f"{wiki}-{month}-p{part}p{part + 8}.xml.bz2" for part in (1, 10)]
            for part, shard in enumerate(shards):
                shard.write_bytes(bz2.compress(dump_xml(*pages[part::2])))
            if month != UNFINISHED:
                _write(export / "SHA256SUMS", (f"{_hash(shard)}  {shard.name}" for shard in shards))


def _write_archives(wiktionary, wordnet, glove, generics):
    """The hashes that the suite pins, in the order of its source."""
    for path in (wiktionary, wordnet, glove, generics):
        path.parent.mkdir(parents=True)
    with ZipFile(wiktionary, "w") as archive:
        parts = {word: [{"partOfSpeech": "Noun", "senses": [{"sense": gloss}]}] for word, gloss in GLOSSES.items()}
        entries = {word: {"word": word, "etymologies": [{"partsOfSpeech": parts[word]}]} for word in WORDS}
        archive.writestr("open-dictionary/api/a/aa.json", json.dumps(entries))
    with ZipFile(wordnet, "w") as archive:
        lemmas = list(enumerate((word.replace(" ", "_") for word in WORDS), 1))
        archive.writestr("wordnet/data.noun", "".join(f"{n:08} 13 n 01 {w} 0 000 | a thing  \n" for n, w in lemmas))
        archive.writestr("wordnet/index.noun", "".join(f"{w} n 1 0 1 0 {n:08}  \n" for n, w in lemmas))
    with ZipFile(glove, "w") as archive:
        archive.writestr("glove.6B.50d.txt", "")
        archive.writestr("glove.6B.300d.txt", "".join(f"{w} {n} {len(w)} 0.5\n" for n, w in lemmas))
    columns = ["source", "term", "quantifier_frequency", "quantifier_number", "generic_sentence", "score"]
    rows = [["ARC", word, "", "", f"Every {word} is a {kind}.", 0.5] for word, kind in WORDS.items()]
    pd.DataFrame(rows, columns=columns).to_parquet(generics)
    senses = "".join(f"{word}\t{gloss}\n" for word, gloss in GLOSSES.items())
    return sha256(senses.encode()).hexdigest(), _hash(wordnet), _hash(glove)
