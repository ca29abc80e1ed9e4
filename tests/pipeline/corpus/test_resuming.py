"""A parse that is stopped, against one that isn't."""

import pytest

from mentionvec.pipeline.corpus import batches, parsing, reader
from mentionvec.pipeline.corpus.shards import read_pages
from tests.support import dump_xml, page_xml


@pytest.mark.parametrize(("stop", "is_damaged", "again"), [(2, False, 2), (8, False, 2), (12, False, 0), (8, True, 5)])
def test_it_goes_on_from_its_last_part(tmp_path, monkeypatch, stop, is_damaged, again):
    """`again` batches are parsed twice."""
    monkeypatch.setattr(batches, "BLOCK_BYTES", 500)
    monkeypatch.setattr(parsing, "_BATCHES_A_PART", 3)
    sources = [tmp_path / f"{number}.xml" for number in range(3)]
    for source in sources:
        source.write_bytes(dump_xml(*(page_xml(f"Fig {n}", f"It is number {n} of {source.stem}.") for n in range(30))))
    parsed, parse, limit = [], reader._parse, [None]

    def counting(batch):
        if len(parsed) == limit[0]:
            raise KeyboardInterrupt
        parsed.append(batch.place)
        return parse(batch)

    def run(name):
        shards = [tmp_path / name / f"{number}.h5" for number in range(2)]
        progress = tmp_path / name / "progress"
        summary = parsing.parse_corpus(sources, shards, workers=1, progress=progress)
        return summary, [list(read_pages(shard)) for shard in shards]

    monkeypatch.setattr(reader, "_parse", counting)
    expected, total = run("whole"), len(parsed)
    parsed.clear()
    limit[0] = stop
    with pytest.raises(KeyboardInterrupt):
        run("stopped")
    if is_damaged:
        part = tmp_path / "stopped/progress/000001.h5"
        part.write_bytes(part.read_bytes()[:-100])
    limit[0] = None
    assert run("stopped") == expected
    assert len(parsed) == total + again
