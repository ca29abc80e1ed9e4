"""From users' files and `--config` to a config."""

import json
import re

import jsonschema
import pytest
import yaml
from snakemake.cli import parse_config

from mentionvec import InputError
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.schema import schema_text
from tests.support import ROOT


@pytest.fixture
def read(saved):
    return lambda text, *options: read_config([saved(text, "my.yaml")], parse_config(options))


def test_mappings_merge_and_lists_are_replaced(read):
    config = read(
        "filter: {k: [7]}\nli2021: {overrides: {Mine: {words: 9}}}\ndatasets: {Morrow: {seeds: 4}, CSLB: a.csv}"
    )
    assert (config.filter.k, config.filter.backend) == ([7], "hnsw")
    assert list(config.li2021.overrides) == ["WordSim-353", "Intuitions", "Mine"]
    assert (config.datasets["Morrow"].path, config.datasets["Morrow"].seeds) == ("properties/li2021/morrow", 4)
    assert (config.dataset("li2021", "CSLB").format, config.dataset("wang2022", "CSLB").format) == ("classes", "splits")


def test_values_on_the_command_line_are_converted(read):
    options = ("name=2021", "li2021={sentences: 5, static_model: null, skipgram: false}", "filter={k: [3]}")
    config = read("extends: sample", *options, "svm={rbf: {gamma: [scale, 1e-2]}}", "wang2022={datasets: MC}")
    assert config.li2021.model_dump().items() >= {"sentences": 5, "static_model": None, "skipgram": False}.items()
    assert (config.name, config.filter.k, config.wang2022.datasets) == ("2021", [3], ["MC"])
    assert config.svm.rbf.gamma == ["scale", 0.01]


def test_a_file_extends_one_beside_it_which_extends_a_bundled_one(read, saved):
    saved("extends: simple\nseed: 5\nseeds: 2", "base.yaml")
    config = read("extends: base.yaml\nseeds: 3")
    assert (config.name, config.seed, config.seeds, config.encoder.precision) == ("simple", 5, 3, "auto")
    assert config.li2021.examples["table1"].dataset == "X-McRae"
    assert read("seed: 5\nname: mine", "extends=sample").model_dump(include={"name", "repeatable"}) == {
        "name": "mine",
        "repeatable": False,
    }


@pytest.mark.parametrize("base", ["config", "sample", "paper"])
@pytest.mark.parametrize("key", ["corpus", "definitions", "generics"])
def test_a_users_files_inherit_no_description_and_no_address(read, base, key):
    source = getattr(read(f"extends: {base}\n{key}: {{files: [/home/me/mine.txt, more]}}"), key)
    assert (source.caption, getattr(source, "url", None)) == ("mine.txt, more", None)
    assert getattr(read(f"extends: {base}\n{key}: {{files: [a], description: ours}}"), key).caption == "ours"


def test_an_address_replaces_the_inherited_files(read):
    corpus = read("corpus: {url: 'https://example.org/dump/'}").corpus
    assert (corpus.files, corpus.caption) == ([], "https://example.org/dump/")
    assert "Wikipedia" in read("extends: paper\ncorpus: {shards: 3, files: []}").corpus.caption
    assert read("definitions: {files: []}").definitions.caption == "none"


def test_an_override_tells_null_from_absence_even_in_a_record(read):
    config = read("ontology: {folds: 5, overrides: {SUMO: {folds: null}, Toy: {rgcn: {bases: 2}}, Wine: {seeds: 1}}}")
    for copy in (config, Config.of_record(json.loads(json.dumps(config.recorded())))):
        assert [copy.ontology.overrides[name].get("folds", 5) for name in ("SUMO", "Toy", "Wine")] == [None, 2, 5]
        assert copy.ontology.overrides["Toy"].rgcn.model_dump() == {"bases": 2}


def test_a_record_of_an_earlier_release_keeps_its_meaning():
    config = Config.of_record({"name": "old", "svm": {"linear": {"C": [1]}}, "best": {"comparison": {"models": []}}})
    assert (config.svm.choose, config.svm.linear.C, Config().svm.choose) == ("class", [1], "dataset")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("encoder: {precison: int8}", "my.yaml: encoder.precison: no such key; did you mean 'precision'?"),
        ("SVM: {choose: class}", "my.yaml: SVM: no such key; did you mean 'svm'?"),
        ("svm: {choose: classes}", "svm.choose: unknown value 'classes': choose from dataset, class; did you mean"),
        ("wang2022: {strategies: [HOUSE]}", "my.yaml: wang2022.strategies: unknown strategy 'HOUSE'"),
        ("filter: {k: [0]}", "my.yaml: filter.k: should be greater than or equal to 1, not 0"),
        ("filter: {k: [3, 3]}", "filter.k: 3 is listed twice"),
        ("filter: {k: []}", "filter.k: should list at least one value"),
        ("svm: {linear: {C: [.nan]}}", "svm.linear.C: should be"),
        ("svm: {rbf: {gamma: [auto]}}", "svm.rbf.gamma: should be scale or a number above 0, not 'auto'"),
        ("seeds: three", "my.yaml: seeds: should be a valid integer"),
        ("name: ../up", "name: '../up' should start with a letter or digit"),
        ("name: cache", "name: the name 'cache' is taken"),
        ("li2021:", "my.yaml: li2021: should have keys and their values, not None"),
        ("datasets: {Mine: {format: pairs}}", "my.yaml: datasets.Mine.path: this key is needed"),
        ("selection: {min_tokens: 99}", "selection: min_tokens is greater than max_tokens"),
        ("device: cuda\nencoder: {precision: int8}", "encoder.precision is int8, which runs only on a CPU"),
        ("device: mps\nbest: {peers: {rows: {a: {precision: int8}}}}", "best.peers.rows.a.precision is int8"),
        ("extends: smple", "my.yaml: extends: 'smple' is no file and no bundled configuration; did you mean 'simple'?"),
        ("extends: my.yaml", "my.yaml, which leads back to it"),
        ("- name", "my.yaml: a config has keys and their values"),
        ("name: [", "my.yaml: not a readable config"),
    ],
)
def test_an_error_names_the_file_the_key_and_a_near_miss(read, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


def test_the_schema_is_current_and_admits_the_bundled_files():
    assert (ROOT / "workflow/schemas/config.schema.yaml").read_text() == schema_text(), "run `make schema`"
    schema = yaml.safe_load(schema_text())
    for path in (*ROOT.glob("config/*.yaml"), ROOT / "resources/datasets.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"encoder": {"precision": "int4"}}, schema)
