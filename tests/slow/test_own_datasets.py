"""A user's own datasets, through the real workflow."""

from itertools import combinations

from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import MEMBERS, Project


def test_a_users_own_tables_of_classes_pairs_and_ratings(tmp_path):
    project, data = Project(tmp_path), tmp_path / "my data"
    listed = [(word, name) for name, words in MEMBERS.items() for word in words]
    (data / "kinds.csv").write_text("".join(f"{word},{name}\n" for word, name in listed))
    (data / "nouns.txt").write_text("shed\nworkman\napple\njuice\n")
    (data / "pairs.csv").write_text("".join(f"{a},{b},{int(x == y)}\n" for (a, x), (b, y) in combinations(listed, 2)))
    (data / "sweet.csv").write_text("word,taste\n" + "".join(f"{word},{len(name)}\n" for word, name in listed))
    datasets = {"Kinds": {"path": "kinds.csv", "nouns": "nouns.txt"}, "Pairs": {"path": "pairs.csv", "format": "pairs"}}
    datasets["Sweet"] = {"path": "sweet.csv", "format": "ratings"}
    (data / "norms/anew").mkdir(parents=True)
    rated = (f"{word}\t{number}\t{len(word)}\t{len(name)}\r\n" for number, (word, name) in enumerate(listed))
    (data / "norms/anew/ANEW.txt").write_text("Word\tValMn\tAroMn\tDomMn\r\n" + "".join(rated))
    datasets["ANEW"] = {"path": "norms/anew/ANEW.txt", "nouns": None}
    project.run("li2021_static", datasets=datasets, li2021={"datasets": list(datasets)})
    results = read_table(tmp_path / "reports/mini/results.tsv", COLUMNS)
    scored = set(zip(results["table"], results["dataset"], strict=True))
    assert {("3-full", "Kinds"), ("4-full", "Pairs"), ("10-full", "Sweet-taste"), ("12-full", "ANEW-DOM")} <= scored
    kinds = Dataset.load(tmp_path / "results/mini/li2021-full/Kinds/dataset.h5")
    assert set(kinds.words) - set(kinds.own_nouns()) == {"shed", "juice"}
