"""How time and memory grow with ten times the input."""

import tempfile
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path

from benchmarks.extraction import command, join_dumps
from benchmarks.harness import Contestant, print_race, print_table, race
from benchmarks.inputs import Inputs
from mentionvec.core.parallel import available_cores
from mentionvec.core.records import Page
from mentionvec.io import store
from mentionvec.pipeline.corpus.parsing import parse_corpus
from mentionvec.pipeline.corpus.shards import read_sentences
from mentionvec.pipeline.selection.sampling import sample_pages
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.settings import SelectionSettings

_SENTENCES = 250_000
_MENTIONS = 10_000


def parsing(dump: Path) -> Callable[[], None]:
    return partial(parse_corpus, [dump], [dump.with_suffix(".h5")], workers=available_cores())


def selection(inputs: Inputs, count: int) -> Callable[[], None]:
    vocabulary = inputs.vocabulary
    sentences = islice(chain.from_iterable(map(read_sentences, inputs.shards)), count)

    def work() -> None:
        sample_pages((Page("", [sentence]) for sentence in sentences), [Search(vocabulary, SelectionSettings(50))])

    return work


def encoding(model: Path, count: int) -> Callable[[], int]:
    """A tiny model, whose weights and work would hide no growth in the rest."""
    from benchmarks.synthetic import random_mentions
    from mentionvec import Encoder
    from mentionvec.pipeline.encoding.settings import Readout

    encoder = Encoder(model, "cpu", cache=tempfile.mkdtemp(dir=model.parent))
    return partial(encoder.fill, random_mentions(count), [Readout("MASK")])


def run(inputs: Inputs) -> None:
    from benchmarks.synthetic import save_random_bert

    dumps = {copies: inputs.scratch / f"dump-{copies}.bz2" for copies in (1, 10)}
    sizes = [join_dumps(inputs.dumps, path, copies) for copies, path in dumps.items()]
    sentences = 0
    for shard in inputs.shards:
        with store.read(shard, "sentences") as reader:
            sentences += reader.count_texts("sentences")
    sentences = min(_SENTENCES, sentences // 10)
    model = save_random_bert(inputs.scratch / "model", "tiny")
    stages: dict[str, Callable[[int], Contestant]] = {
        f"Parsing {sizes[0] / 1e6:.0f} MB of XML": lambda times: partial(parsing, dumps[times]),
        f"Selecting from {sentences:,} sentences": lambda times: partial(selection, inputs, times * sentences),
        f"Encoding {_MENTIONS:,} mentions": lambda times: partial(encoding, model, times * _MENTIONS),
    }
    rows = []
    for name, contestant in stages.items():
        once, tenfold = race({f"{name} x {times}": contestant(times) for times in (1, 10)}, inputs.repeats).values()
        seconds = f"{once.seconds:.1f}, {tenfold.seconds:.1f}", f"{tenfold.seconds / once.seconds:.1f}"
        memory = f"{once.peak_mb:.0f}, {tenfold.peak_mb:.0f}", f"{tenfold.peak_mb / once.peak_mb:.2f}"
        rows.append((name, *seconds, *memory))
    print_table("Once and ten times the input", ("Stage", "Seconds", "Growth", "Peak MB", "Growth"), rows)

    arguments = ["mentionvec", "extract", str(dumps[10])]
    output = inputs.scratch / "sentences.jsonl"
    cores = {
        "one core": partial(command, arguments, output),
        f"{available_cores()} cores": partial(command, arguments, output, one_core=False),
    }
    title = f"Extracting one file with {sizes[1] / 1e6:.0f} MB of XML"
    print_race(title, race(cores, 1), "Output, MB", lambda path: f"{path.stat().st_size / 1e6:.0f}")
