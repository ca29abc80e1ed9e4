"""The bundled configurations, from an empty folder to every table."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from mentionvec.suite.config.run import Config
from mentionvec.suite.papers import read_papers
from mentionvec.suite.tables.paper import targets_of
from tests.project import snakemake
from tests.slow.miniatures import COMPLETE, UNFINISHED, served_suite
from tests.support import TINY_BERT

# A small model, short grids, and one dataset of each kind. Where the sources come from is left as it is.
SMALL = {
    "check_resources": False,  # the projection takes the miniatures for the real dumps
    "corpus": {"shards": 1},
    "filter": {"k": [3], "outlier": {"keep": [0.5]}},
    "svm": {"linear": {"C": [1]}, "rbf": {"C": [1], "gamma": ["scale"]}},
    "skipgram": {"dimension": 8},
    "li2021": {
        "model": TINY_BERT,
        "static_model": None,
        "datasets": ["Morrow", "SimLex", "Glasgow", "ANEW", "SUMO"],
        "depth": {"sentences": {"X-McRae": [4, 20], "Morrow": None}},
        "examples": {f"table{n}": {"dataset": "Morrow", "show": ["saw"]} for n in (1, 6, 7)}
        | {f"figure{n}": {"dataset": "Morrow", "show": [shown]} for n, shown in ((1, "saw"), (2, "tool"), (3, "saw"))},
    },
    "ontology": {
        "methods": ["AVG_filter"],
        "seeds": 1,
        "rgcn": {"max_epochs": 3},
        "variants": {"backoff": None, "tuned": None},
        "ranker": {"vectors": ["BEST"], "seeds": 1},
    },
    "best": {
        "datasets": ["Morrow"],
        "corpus_datasets": ["Morrow"],
        "paired_datasets": ["Morrow"],
        "peers": {
            "datasets": ["X-McRae"],
            "rows": dict.fromkeys(["300-dimensions", "mpnet-glosses", "mpnet-word", "MiniLM-glosses", "MiniLM-word"])
            | dict.fromkeys(["bert-base", "bert-large", "roberta-large", "ModernBERT"]),
        },
        "ablation": {"datasets": ["Morrow"], "sentences": [1]},
    },
    "wang2022": {
        "model": TINY_BERT,
        "strategies": ["RAND", "GENERIC", "DEF+HOME"],
        "encodings": ["MASK"],
        "sentences": [2],
        "datasets": ["MC"],
        "deduplicated": [],
        "svm_datasets": [],
        "comparison": {"models": [], "strategies": ["RAND"]},
    },
}


@pytest.mark.parametrize(("name", "wiki"), [("simple", "simplewiki"), ("paper", "enwiki")])
def test_every_table_is_made_from_downloads_alone(tmp_path, name, wiki):
    for folder in (site := tmp_path / "site", work := tmp_path / "work"):
        folder.mkdir()
    on_a_cpu = {"encoder": {"precision": "fp32"}} if name == "paper" else {}
    (overlay := tmp_path / "small.yaml").write_text(yaml.safe_dump(SMALL | on_a_cpu))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        root = served_suite(tmp_path / "suite", site, f"http://127.0.0.1:{server.server_port}")
        status, output = snakemake(
            work, "--keep-going", "--configfile", root / f"config/{name}.yaml", overlay, root=root
        )
        server.shutdown()
    assert status == 0, output[-8000:]
    assert output.index("GloVe, 862 MB") < output.index("Finished jobid")
    assert ("GB of disk" in output.partition("Finished jobid")[0]) == (name == "paper")  # the other is too short
    report = work / "reports" / name
    targets = targets_of(read_papers(Config()))
    assert [f for declared in targets.values() for f in declared.files if not (report / f).exists()] == []
    page = (report / "index.html").read_text()
    assert (f"{wiki}-{COMPLETE}-p1p9.xml.bz2" in page, UNFINISHED in page) == (True, False)
    assert "| Words that reach n | 17 of 17 | 0 of 17 |" in (report / "li2021-depth.md").read_text()
    assert "| AVG_filter − GloVe |" in (report / "li2021-table3.md").read_text()
