"""`provenance.json`: what went into the run that last made each target."""

import csv
import hashlib
import json
import platform
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from mentionvec.core import bundled
from mentionvec.core.processor import processor_name
from mentionvec.core.version import __version__, commit_of
from mentionvec.io import store
from mentionvec.io.files import sha256
from mentionvec.io.json_files import load_json, save_json
from mentionvec.io.locations import DUMP_LISTING
from mentionvec.io.paths import without_absolute_paths
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.suite.config.run import Config
from mentionvec.suite.report.document import Block, Document, Link, Table

FILE = "provenance.json"
_PACKAGES = ("snakemake", "torch", "transformers", "numpy", "scikit-learn", "hnswlib", "gensim", "h5py", "pandas")


def describe_run(
    config: Config,
    *,
    targets: Sequence[str],
    other_studies: Sequence[str],
    models: Sequence[str],
    sources: Mapping[str, str],
    times: str,
    scores: Sequence[Path],
    receipts: Sequence[Path],
) -> dict[str, Any]:
    """A run's record. `sources` are its inputs by the names to show; `times` holds Snakemake's benchmarks."""
    run = {
        "targets": list(targets),
        "date": datetime.now(UTC).date().isoformat(),
        "commit": commit_of(bundled.ROOT),
        "processor": processor_name(),
        "system": platform.platform(),
        "models": [asdict(Checkpoint.read_pin(Path(pin))) for pin in models],
        "encoders": store.encoders_behind(*scores),
        "inputs": dict(_hashes(sources)),
        "versions": {"mentionvec": __version__, "python": platform.python_version(), **dict(_versions())},
        "stages": _stages(Path(times), other_studies),
        "encoding": _encoded(receipts),
        "config": config.recorded(),
    }
    return dict(without_absolute_paths(run, Path.cwd()))


def precisions_behind(*paths: Path) -> str:
    return " and ".join(sorted({encoder["precision"] for encoder in store.encoders_behind(*paths)}))


def read_runs(path: Path) -> list[dict[str, Any]]:
    """The oldest first. One that was stored without its `number` has that of its place."""
    runs = load_json(path)["runs"] if path.exists() else []
    return [{"number": place, **run} for place, run in enumerate(runs, 1)]


def save_runs(path: Path, earlier: Sequence[Mapping[str, Any]], run: Mapping[str, Any]) -> None:
    """The new run takes its targets from the earlier ones. They keep their numbers, to which their tables link."""
    left = [{**other, "targets": [t for t in other["targets"] if t not in run["targets"]]} for other in earlier]
    kept = [other for other in left if other["targets"]]
    number = max((other["number"] for other in kept), default=0) + 1
    save_json(path, {"runs": [*kept, {**run, "number": number}]})


def configs(path: Path) -> dict[str, Config]:
    """For each target, the config with which it was made. The latest come last."""
    by_target: dict[str, Config] = {}
    for run in read_runs(path):
        by_target |= dict.fromkeys(run["targets"], Config.of_record(run["config"]))
    return by_target


def links(path: Path) -> dict[str, Link]:
    """From each target to the run that made it."""
    found: dict[str, Link] = {}
    for run in read_runs(path):
        number = run["number"]
        commit = re.sub(r"^(\w{7})\w{33}", r"\1", run.get("commit", "unknown"))
        text = f"Run {number} of {run['date']}: mentionvec {run['versions']['mentionvec']}, commit {commit}"
        found |= dict.fromkeys(run["targets"], Link(text, f"run-{number}"))
    return found


def documents(path: Path, shown: Sequence[str]) -> dict[str, Document]:
    runs = read_runs(path)
    parts = {f"run-{run['number']}": _document(run, runs[0]) for run in runs}
    unknown = [target for target in shown if not any(target in run["targets"] for run in runs)]
    if unknown:
        parts["run-unrecorded"] = Document("", [], [f"No record was kept of the run behind {', '.join(unknown)}."])
    return parts


def _hashes(sources: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A downloaded dump is shown by its files, whose names have its month, and a folder by the hash of their hashes."""
    for name, file in sources.items():
        if Path(file).name == DUMP_LISTING:
            yield from ((part, digest) for digest, part in map(str.split, Path(file).read_text("utf-8").splitlines()))
        elif Path(file).is_dir():
            files = sorted(filter(Path.is_file, Path(file).rglob("[!.]*")))
            hashes = "".join(f"{sha256(inner)}\n" for inner in files)
            yield f"{name}, {len(files):,} files", hashlib.sha256(hashes.encode()).hexdigest()
        else:
            yield name, sha256(Path(file))


def _versions() -> Iterator[tuple[str, str]]:
    for package in _PACKAGES:
        try:
            yield package, version(package)
        except PackageNotFoundError:  # a conda environment holds only what its rules need
            continue


def _stages(times: Path, other_studies: Sequence[str]) -> dict[str, dict[str, float]]:
    stages: dict[str, dict[str, float]] = {}
    for path in sorted(times.rglob("*.tsv"), key=lambda path: path.stat().st_mtime):
        rule, *wildcards = path.relative_to(times).with_suffix("").parts
        if not wildcards or wildcards[0] not in other_studies:
            with path.open(newline="") as file:
                seconds = sum(float(row["s"]) for row in csv.DictReader(file, delimiter="\t"))
            stage = stages.setdefault(rule, {"jobs": 0, "seconds": 0})
            stage.update(jobs=stage["jobs"] + 1, seconds=round(stage["seconds"] + seconds, 1))
    return stages


def _encoded(receipts: Sequence[Path]) -> dict[str, int]:
    totals = {"mentions": 0, "encoded": 0}
    for receipt in filter(Path.exists, receipts):  # they go with the cache, which a user may delete
        with store.read(receipt, "cache-receipt") as reader:
            totals = {name: total + reader.metadata[name] for name, total in totals.items()}
    return totals


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _configuration(run: Mapping[str, Any], first: Mapping[str, Any]) -> Block:
    own = dict(_flattened(run["config"]))
    firsts = dict(_flattened(first["config"]))
    if run is first:
        return Table("Configuration", ["Key", "Value"], list(own.items()), 2, secondary=True)
    changed = [(key, own.get(key, "–")) for key in own | firsts if own.get(key) != firsts.get(key)]
    number = first["number"]
    table = Table(f"Configuration, where it differs from run {number}", ["Key", "Value"], changed, 2, secondary=True)
    return table if changed else f"The configuration is that of run {number}."


def _encoders(run: Mapping[str, Any]) -> list[Block]:
    columns = ("model", "precision", "processor", "kernel")
    rows = sorted([encoder[column] for column in columns] for encoder in run.get("encoders", ()))
    header = [column.capitalize() for column in columns]
    return [Table("Encoders", header, rows, len(columns), secondary=True)] if rows else []


def _document(run: Mapping[str, Any], first: Mapping[str, Any]) -> Document:
    stages = [[rule, str(stage["jobs"]), f"{stage['seconds']:,.0f}"] for rule, stage in run["stages"].items()]
    pins = [[pin["model"], pin["revision"]] for pin in run["models"]]
    cached = " Of {mentions:,} mention vectors, those jobs encoded {encoded:,} and found the rest in the cache."
    blocks: list[Block] = [
        Table("Models", ["Model", "Revision"], pins, 2, secondary=True),
        *_encoders(run),
        Table("Time per stage", ["Rule", "Jobs", "Seconds"], stages, secondary=True),
        "Wall-clock time of the last run of each job for these targets. Jobs may have run side by side."
        + (cached.format(**run["encoding"]) if run["encoding"]["mentions"] else ""),
        Table("Input files, as stored", ["File", "SHA-256"], list(run["inputs"].items()), 2, secondary=True),
        Table("Versions", ["Package", "Version"], list(run["versions"].items()), 2, secondary=True),
        _configuration(run, first),
    ]
    lines = [f"Targets: {', '.join(run['targets'])}."]
    lines += [f"{key.capitalize()}: {run[key]}." for key in ("commit", "processor", "system") if key in run]
    return Document(f"Run {run['number']}: {run['date']}", [], [*lines, *blocks])
