"""A benchmark's folds: reading li2019's files, splitting a list of rules, and storing either."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.ontology.reading import read_for_learning
from mentionvec.io.tables import read_rows
from mentionvec.pipeline.completion.templates import NAME, SLOT, Knowledge, Label, Rule, Triple, labels_of, rule_of

_NAMES = rf"\s*+(?:{NAME.pattern})(?:\s*+,\s*+(?:{NAME.pattern}))*+\s*+"
_RULE = re.compile(rf"(?:ER|TempateExpression)\{{body=\[({_NAMES})\],\s*head=\[({_NAMES})\]\}}")
_BETWEEN_TEMPLATES = re.compile(",(?=TempateExpression)")
_FOLDS = 10


@dataclass(frozen=True)
class Fold:
    train: Knowledge
    test: list[Label]


@dataclass(frozen=True)
class Benchmark:
    folds: list[Fold]

    @classmethod
    def read(cls, format: str, files: Sequence[Path], seed: int, folds: int | None = None) -> Self:
        """Read a benchmark's files. `folds` keeps only the first few."""
        if format == "li2019":
            whole = cls.of_template_files(files)
        elif format == "li2019_rules":
            whole = cls.of_test_rules([read_rules(file) for file in files])
        else:
            rules = read_rules(files[0]) if format == "rules" else _rules_of_owl(files[0])
            whole = cls.of_rules(rules, _FOLDS, seed)
        return cls(whole.folds[:folds])

    @classmethod
    def of_template_files(cls, files: Sequence[Path]) -> Self:
        """Four files a fold: training labels, `uni` triples, `bi` triples and test labels."""
        folds = zip(*(files[place::4] for place in range(4)), strict=True)
        return cls(
            [
                Fold(Knowledge(read_labels(train), read_triples(uni), read_triples(bi)), read_labels(test))
                for train, uni, bi, test in folds
            ]
        )

    @classmethod
    def of_test_rules(cls, parts: Sequence[Sequence[Rule]]) -> Self:
        """A benchmark in which each fold tests one part of the rules, and trains on the others."""
        folds = []
        for tested, part in enumerate(parts):
            training = (rule for number, other in enumerate(parts) if number != tested for rule in other)
            folds.append(Fold(Knowledge.of(training), list(dict.fromkeys(labels_of(part)))))
        return cls(folds)

    @classmethod
    def of_rules(cls, rules: Sequence[Rule], folds: int, seed: int) -> Self:
        """As in li2019's folds, rules with the same first names stay together: one would give the other away."""
        alike: dict[tuple[str, str], list[Rule]] = {}
        for rule in sorted(set(rules)):
            alike.setdefault((rule.body[0], rule.head[0]), []).append(rule)
        groups = list(alike.values())
        order = np.random.default_rng(seed).permutation(len(alike))
        return cls.of_test_rules([[rule for n in order[fold::folds] for rule in groups[n]] for fold in range(folds)])

    @property
    def names(self) -> list[str]:
        return sorted({name for fold in self.folds for name in fold.train.names})

    def save(self, path: Path, inputs: Sequence[Path], settings: Mapping[str, Any]) -> None:
        """Store the folds as rows of numbers, which point into one list of names and templates."""
        numbers: dict[str | Rule, int] = {}
        with store.write(path, "ontology", inputs=inputs, settings=settings) as writer:
            writer.set_metadata(folds=len(self.folds))
            for index, fold in enumerate(self.folds):
                for part, rows in (vars(fold.train) | {"test": fold.test}).items():
                    cells = [[numbers.setdefault(cell, len(numbers)) for cell in row] for row in rows]
                    writer.put(f"{index}/{part}", np.array(cells, np.int32))
            writer.append_texts("cells", [cell if isinstance(cell, str) else _written(cell) for cell in numbers])

    @classmethod
    def load(cls, path: Path) -> Self:
        with store.read(path, "ontology") as reader:
            cells = [_parsed(text) or text for text in reader.texts("cells")]

            def rows(index: int, part: str) -> list[Any]:
                return [tuple(cells[number] for number in row) for row in reader.array(f"{index}/{part}").tolist()]

            return cls(
                [
                    Fold(Knowledge(rows(i, "labels"), rows(i, "triples"), rows(i, "body_triples")), rows(i, "test"))
                    for i in range(reader.metadata["folds"])
                ]
            )


def read_rules(path: Path) -> list[Rule]:
    rules = [_rule(text, 0, where) for where, (text,) in _rows(path, "a rule", 1)]
    if not rules:
        raise InputError(f"{path}: the file is empty")
    return rules


def _rules_of_owl(path: Path) -> list[Rule]:
    ontology, _ = read_for_learning(path)
    rules = map(rule_of, ontology.axioms)
    return [Rule(*(tuple(f"<{name}>" for name in side) for side in rule)) for rule in rules]


def read_labels(path: Path) -> list[Label]:
    """The (node, template) pairs of a label file, in which a node can have several rows."""
    labels = (
        (node, _rule(template, 1, where))
        for where, (_, node, templates) in _rows(path, "an id, a node and its templates", 3)
        if node != "nodes"
        for template in _BETWEEN_TEMPLATES.split(templates)
    )
    return list(dict.fromkeys(labels))


def read_triples(path: Path) -> list[Triple]:
    rows = _rows(path, "a node, a template and a node", 3)
    return [(first, _rule(template, 2, where), second) for where, (first, template, second) in rows]


def _rows(path: Path, expected: str, width: int) -> Iterator[tuple[str, list[str]]]:
    for number, row in read_rows(path, may_be_empty=True):
        cells = list(filter(None, row))
        if len(cells) != width:
            raise InputError(f"{path}, line {number}: expected {expected}, but found {' '.join(cells)[:60]!r}")
        yield f"{path}, line {number}", cells


def _rule(text: str, slots: int, where: str) -> Rule:
    rule = _parsed(text)
    if rule is None or (rule.body + rule.head).count(SLOT) != slots:
        expected = f"a template with {slots} of {SLOT}" if slots else "a rule such as ER{body=[Gin], head=[Beverage]}"
        raise InputError(f"{where}: expected {expected}, but found {text[:60]!r}")
    return rule


@lru_cache(maxsize=4096)  # the folds repeat their templates
def _parsed(text: str) -> Rule | None:
    match = _RULE.fullmatch(text)
    return Rule(*(tuple(NAME.findall(side)) for side in match.groups())) if match else None


def _written(rule: Rule) -> str:
    return f"ER{{body=[{', '.join(rule.body)}], head=[{', '.join(rule.head)}]}}"
