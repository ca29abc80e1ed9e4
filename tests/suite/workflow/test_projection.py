"""What a plan is projected to need, and what is refused before it starts."""

import platform
from types import SimpleNamespace

import pytest

from mentionvec import InputError
from mentionvec.io.locations import Locator
from mentionvec.pipeline.encoding import precision_pin
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.config.run import Config
from mentionvec.suite.workflow import checks, projection, sizes
from mentionvec.suite.workflow.costs import Costs
from mentionvec.suite.workflow.plan import Plan
from tests.support import ROOT

LARGE = "google-bert--bert-large-uncased"
STUDIES = ("li2021", "li2021-depth")
WORDNET = {"study": "li2021", "dataset": "WordNet", "model": LARGE}


def plan_of(folder, name="paper", **overrides):
    config = read_config([ROOT / f"config/{name}.yaml"], overrides)
    return Plan(config, Locator(folder, ROOT / "resources", folder, {}))


@pytest.fixture
def projected(tmp_path):
    """9.1 million vectors of 1,024 dimensions, which are 19 GB in 16 bits."""
    encoding = [("encode", WORDNET | {"pass_name": "masked"})] * 10
    pool = WORDNET | {"strategy": "RAND", "encoding": "MASK"}
    jobs = [*encoding, ("rank_mentions", pool), *[("select_mentions", pool)] * 20]
    return projection.Projection(jobs, Costs(plan_of(tmp_path), 2e8, on_gpu=True, in_int8=False), tmp_path)


def test_shards_follow_the_work_unless_their_number_is_given(tmp_path):
    for overrides, expected in (({}, [1, 10]), ({"encoder": {"shards": 3}}, [3, 3])):
        plan = plan_of(tmp_path, **overrides)
        shards = [sizes.encoding_shards(plan, "li2021", name, LARGE, "masked") for name in ("WordSim", "WordNet")]
        assert shards == expected


def test_a_users_dataset_is_sized_by_its_words(tmp_path):
    (tmp_path / "mine.csv").write_text("".join(f"word {n},kind {n % 5}\n" for n in range(300)))
    plan = plan_of(tmp_path, "config", datasets={"Mine": "mine.csv"}, li2021={"datasets": ["Mine"]})
    assert sizes.words_of(plan, "li2021", "Mine") == 305


def test_the_table_has_each_stage(projected):
    rows = {line.split()[0]: line.split()[1:] for line in projected.table().splitlines()[2:]}
    assert list(rows) == ["Selection", "Encoding", "Filters", "All"]
    assert (rows["Encoding"][0], rows["Encoding"][-1], rows["All"][0]) == ("10", "18.9", "31")


def test_jobs_that_fill_one_cache_count_its_mentions_once_but_each_asks_time_for_all(tmp_path):
    costs = Costs(plan_of(tmp_path), 2e8, on_gpu=True, in_int8=False)
    jobs = [("encode", WORDNET | {"study": study, "dataset": "Morrow", "pass_name": "masked"}) for study in STUDIES]
    alone = costs.of(*jobs[0])
    assert sum(cost.cached for cost in costs.of_all(jobs)) == pytest.approx(alone.cached)
    assert costs.of(*jobs[0]) == alone


def test_large_pools_wait_side_by_side_only_on_a_cluster(tmp_path):
    jobs = [("gather_vectors", WORDNET | {"strategy": "RAND", "encoding": name}) for name in ("MASK", "LAST")]
    for on_cluster, expected in ((False, "37.3"), (True, "74.6")):
        costs = Costs(plan_of(tmp_path), 2e8, on_gpu=True, in_int8=False, on_cluster=on_cluster)
        assert projection.Projection(jobs, costs, tmp_path).table().endswith(expected)


def test_too_little_disk_is_refused_unless_the_cache_holds_the_rest(projected, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=30e9))
    with pytest.raises(InputError, match=r"needs about 48 GB of disk, and 30 are free.*check_resources=false"):
        projected.check_disk(tmp_path / "not/yet")
    (tmp_path / "model").mkdir()
    with (tmp_path / "model/chunk.h5").open("wb") as file:
        file.truncate(30 * 10**9)
    projected.check_disk(tmp_path)


def test_too_little_memory_is_refused_for_one_job_and_for_many(projected, monkeypatch):
    monkeypatch.setattr(projection, "memory_gb", lambda: 8)
    with pytest.raises(InputError, match="Filters: a job needs about 17 GB of memory, and this machine has 8"):
        projected.check_memory(1)
    monkeypatch.setattr(projection, "memory_gb", lambda: 20)
    projected.check_memory(4)
    with pytest.raises(InputError, match=r"16 jobs at once.*--resources mem_mb=18000"):
        projected.check_memory(16)


def test_what_this_machine_cannot_run_is_refused(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr(checks, "may_have_gpu", lambda: False)
    for name in ("simple", "sample"):
        checks.check_processor(read_config([ROOT / f"config/{name}.yaml"]))
    with pytest.raises(InputError, match="int8, which needs an x86 CPU, but this one is arm64"):
        checks.check_processor(Config(encoder={"precision": "int8"}))
    checks.check_device(Config(device="cuda:1"), {"download"})
    with pytest.raises(InputError, match="device is cuda:1, but this machine has no driver"):
        checks.check_device(Config(device="cuda:1"), {"download", "encode"})


@pytest.mark.parametrize(
    ("found", "for_cluster", "expected"),
    [
        ("cuda:1", False, ["bf16", "auto", 8]),
        ("mps", False, ["fp16", "auto", 8]),
        ("cpu", False, ["auto", "cpu", 8]),
        ("cpu", True, ["bf16", "auto", 7]),
    ],
)
def test_the_arithmetic_is_pinned_where_a_run_starts(tmp_path, monkeypatch, found, for_cluster, expected):
    pin = tmp_path / "pin.json"
    monkeypatch.setattr(precision_pin, "find_device", lambda _: found)
    monkeypatch.setattr(precision_pin, "most_weight_bits", lambda: 8)
    monkeypatch.setattr("mentionvec.core.devices.has_bf16", lambda _: True)
    precision_pin.save_pin(pin, "auto", for_cluster=for_cluster)
    assert list(precision_pin.placed("auto", "auto", pin).values()) == expected
    assert list(precision_pin.placed("int8", "cuda", pin).values()) == ["int8", "cpu", expected[2]]
