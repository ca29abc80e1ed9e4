"""`terms` beside YAKE, from a folder of Wikipedia's articles to 300 terms, with their imports, on one core."""

import argparse
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import hardware, print_race, race, use_one_core

COUNT = 300
PART = 11_000_000  # characters


def write_articles(dump: Path, folder: Path, megabytes: float) -> None:
    from mentionvec.pipeline.corpus.reader import read_corpus

    size = 0
    for number, page in enumerate(page for batch in read_corpus([dump]) for page in batch):
        size += (folder / f"{number}.txt").write_bytes(" ".join(page.sentences).encode())
        if size >= megabytes * 1e6:
            return


def ours(folder: Path) -> list[str]:
    import mentionvec

    logging.disable(logging.WARNING)
    with TemporaryDirectory() as cache:
        return list(mentionvec.terms(folder, COUNT, cache=cache)["term"])


def theirs(folder: Path) -> list[str]:
    """YAKE needs over 200 times a text's size in memory, so it reads a large one in parts, which are not merged."""
    import yake

    text = "\n\n".join(path.read_text() for path in sorted(folder.iterdir()))
    extractor = yake.KeywordExtractor(n=3, top=COUNT)
    parts = (text[start : start + PART] for start in range(0, len(text), PART))
    return [term for part in parts for term, _ in extractor.extract_keywords(part)]


def contestant(find: Callable[[Path], list[str]], folder: Path) -> Callable[[], list[str]]:
    return partial(find, folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.term_speed", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("megabytes", type=float, nargs="*", default=[1, 10, 100])
    parser.add_argument("--alone", action="store_true", help="without YAKE")
    options = parser.parse_args()
    use_one_core()
    finders = {"terms": ours} if options.alone else {"YAKE": theirs, "terms": ours}
    for megabytes in options.megabytes:
        with TemporaryDirectory() as name:
            write_articles(options.data / "wikipedia/text/enwiki-2015-head.doc.bz2", Path(name), megabytes)
            contestants = {who: partial(contestant, find, Path(name)) for who, find in finders.items()}
            results = race(contestants, repeats=3 if megabytes < 5 else 1)
        print_race(f"{megabytes:g} MB, on {hardware()}", results, "The first", lambda found: ", ".join(found[:5]))


if __name__ == "__main__":
    main()
