"""The time and memory of the users' commands as their input grows. Each measurement has a fresh process.

python -m benchmarks.scaling DATA [growth|recipes|embed|tools|neighbours|ontology]...
"""

import logging
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import mentionvec
from mentionvec import Sources, Vectors
from mentionvec.core.records import Term
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL

Job = Callable[[], Any]


def grouped(count: int, dimension: int = 1152) -> Vectors:
    numbers = np.random.default_rng(0)
    matrix = numbers.standard_normal((count, dimension), np.float32)
    centres = numbers.standard_normal((40, dimension))
    for group, centre in enumerate(centres):
        matrix[group::40] += centre.astype(np.float32)
    return Vectors([f"w{number}" for number in range(count)], matrix)


def embedding(data: Path, folder: Path, recipe: str, count: int) -> Job:
    """On a sample of Wiktionary's nouns, once the models are loaded and the dictionaries indexed."""
    from mentionvec.embedding.dictionaries import default_dictionaries
    from mentionvec.io.text import read_lines
    from mentionvec.pipeline.encoding.encoders import Encoders

    wiktionary = default_dictionaries(data, folder)[0]
    nouns = sorted({word for _, line in read_lines(wiktionary) if (word := line.partition("\t")[0]).islower()})
    words = np.random.default_rng(0).permutation(np.array(nouns, object))[: count + 100].tolist()
    sources = Sources(definitions=wiktionary) if recipe == "best-1" else Sources(data_dir=data)
    job = partial(
        mentionvec.embed,
        sources=sources,
        recipe=recipe,
        encoder=Encoders({"model": DEFAULT_MODEL}, {"cache": folder}),
        precision="fp32",
        cache=folder,
    )
    job(words[:100])
    return partial(job, words[100:])


def tool(_: Path, folder: Path, name: str, count: int) -> Job:
    vectors = grouped(count)
    jobs = {
        "expand": partial(mentionvec.expand, ["w0", "w40", "w80"]),
        "label": partial(mentionvec.label, {f"w{number}": str(number % 40) for number in range(120)}),
        "cluster": partial(mentionvec.cluster, names=False),
        "map": partial(mentionvec.map, output=folder / "map.html", names=False),
    }
    return partial(jobs[name], vectors=vectors)


def neighbours(_: Path, folder: Path, name: str, count: int) -> Job:
    """Twenty queries, the first of which works out the lengths. Each side has its table of words beforehand."""
    vectors = grouped(count, 300)
    vectors.index("w0")
    find = vectors.to_gensim().most_similar if name == "gensim" else vectors.neighbours
    return lambda: [find(f"w{number}") for number in range(20)]


def completion(_: Path, folder: Path, name: str, count: int) -> Job:
    """A tree with eight children a class, a restriction on every fifth class, and a disjoint pair."""
    numbers = np.random.default_rng(0)
    matrix = numbers.standard_normal((count, 300), np.float32)
    lines = ["DisjointClasses(<urn:w1> <urn:w2>)"]
    for child in range(1, count):
        matrix[child] += 0.8 * matrix[parent := (child - 1) // 8]
        lines.append(f"SubClassOf(<urn:w{child}> <urn:w{parent}>)")
        lines += [f"SubClassOf(<urn:w{child}> ObjectSomeValuesFrom(<urn:r> <urn:w{parent % 200}>))"] * (child % 5 == 0)
    (folder / "o.ofn").write_text("\n".join(["Ontology(", *lines, ")"]))
    return partial(mentionvec.complete, folder / "o.ofn", vectors=Vectors([f"urn:w{n}" for n in range(count)], matrix))


def many_examples(_: Path, folder: Path, name: str, count: int) -> Job:
    examples = {f"w{number}": f"c{number % 40}" for number in range(count // 10)}
    return partial(mentionvec.label, examples, vectors=grouped(count))


def many_senses(_: Path, folder: Path, name: str, count: int) -> Job:
    """One word with so many definitions, once the model is loaded."""
    job = partial(mentionvec.embed, sources=Sources(dictionary=False), recipe="fast", cache=folder)
    job(["owl"])
    return partial(job, [Term("bass", f"Sense {number}.") for number in range(count)])


def many_terms(_: Path, folder: Path, name: str, count: int) -> Job:
    stanzas = (f"[Term]\nid: T:{n:07}\nname: w{n}\nis_a: T:{(n - 1) // 8:07}\n" for n in range(1, count))
    (folder / "o.obo").write_text("\n".join(["ontology: t\n\n[Term]\nid: T:0000000\nname: top\n", *stanzas]))
    rows = pd.DataFrame([{"term": f"new {n}", "parent": f"T:{n:07}", "accept": "x"} for n in range(count // 10)])
    return partial(mentionvec.accept, folder / "o.obo", rows, folder / "new.obo")


PARTS = {
    "growth": [
        *((many_examples, "label, 10% examples", count) for count in (10_000, 100_000)),
        *((many_senses, "one word's definitions", count) for count in (500, 5000)),
        *((many_terms, "accept, 10% new", count) for count in (2000, 20_000)),
    ],
    "recipes": [(embedding, recipe, count) for recipe, count in (("best-1", 200), ("default", 200), ("fast", 200))],
    "embed": [(embedding, "fast", count) for count in (5000, 50_000)],
    "tools": [(tool, name, count) for name in ("expand", "label", "cluster", "map") for count in (10_000, 100_000)],
    "neighbours": [(neighbours, name, 1_000_000) for name in ("gensim", "mentionvec")],
    "ontology": [(completion, "complete", count) for count in (5000, 50_000)],
}


def measured(data: Path, prepare: Callable[..., Job], name: str, count: int) -> str:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        job = prepare(data, Path(folder), name, count)
        start = time.perf_counter()
        job()
        seconds = time.perf_counter() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"| {name} | {count:,} | {seconds:.1f} s | {peak:,.0f} MB |"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for case in (case for part in sys.argv[2:] or PARTS for case in PARTS[part]):
            print(pool.submit(measured, Path(sys.argv[1]), *case).result(), flush=True)
