"""A run of wang2022's tables that grows."""

import re

from mentionvec.io import store
from mentionvec.pipeline.selection.selections import read_mentions
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import MEMBERS, Project
from tests.support import write_splits


def test_a_new_strategy_or_word_encodes_only_its_new_mentions(tmp_path):
    project, work = Project(tmp_path), tmp_path / "results/mini/wang2022/Things"
    (tmp_path / "glosses.tsv").write_text("apple\tA fruit.\nsaw\tA tool.\n")
    wang2022 = {"sentences": [1, 3], "encodings": ["MASK"], "datasets": ["Things"], "filters": ["outlier"]}
    wang2022 |= {"comparison": {"strategies": ["RAND"]}}
    changes = {"li2021": {"datasets": []}, "encoder": {"shards": 1}, "definitions": {"files": ["glosses.tsv"]}}
    seen = set()

    def run(strategies, *targets):
        """The log, after a check of what was encoded against what was selected."""
        output = project.run(*targets, wang2022=wang2022 | {"strategies": strategies}, **changes)
        new = {(m.sentence, m.start) for s in strategies for m in read_mentions(work / s / "selection.h5")} - seen
        seen.update(new)
        with store.read(next(tmp_path.glob("results/cache/receipts/**/*.h5")), "cache-receipt") as reader:
            assert reader.metadata["encoded"] == len(new)
        return len(new), output

    assert run(["RAND"])[0] == 16 * 3
    added, output = run(["RAND", "DEF+RAND"], "wang2022_poster1")
    assert added == 2
    assert not re.search(r"output: .*/RAND/", output)
    results = read_table(tmp_path / "reports/mini/results.tsv", COLUMNS).set_index(["table", "strategy", "n_sentences"])
    assert results["value"].to_dict()["poster1-filled", "DEF+RAND", "1"] == f"{100 * 14 / 16:.2f}"
    assert {"poster1", "poster1-filter", "poster1-vs-RAND", "poster2"} <= set(results.index.levels[0])
    assert "| DEF+RAND | 3 | 29% |" in (tmp_path / "reports/mini/wang2022-poster1.md").read_text()

    write_splits(tmp_path / "my data/things", MEMBERS | {"tool": [*MEMBERS["tool"], "shed"]})
    receipt = next(tmp_path.glob("results/cache/receipts/**/*.h5")).relative_to(tmp_path)
    assert run(["RAND", "DEF+RAND"], receipt)[0] == 3
