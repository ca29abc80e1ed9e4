"""Rules, and the templates that they give."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from mentionvec.io.ontology.axioms import Axiom

SLOT = "?"
NAME = re.compile(r"<[^<>]*>|[^\s,<>\[\]]+")


class Rule(NamedTuple):
    """With a `SLOT` among its names it is a unary template, and with two a binary one."""

    body: tuple[str, ...]
    head: tuple[str, ...]

    def filled(self, name: str) -> "Rule":
        return Rule(*(tuple(name if other == SLOT else other for other in side) for side in self))


Label = tuple[str, Rule]  # a node, and a unary template that it fills
Triple = tuple[str, Rule, str]  # two nodes that fill a binary template


@dataclass(frozen=True)
class Knowledge:
    """What a model may learn from."""

    labels: list[Label]
    triples: list[Triple]  # with a slot on each side
    body_triples: list[Triple] = field(default_factory=list)  # with both slots in the body

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> Self:
        listed = list(rules)
        triples = [
            (body[0], Rule((SLOT, *body[1:]), (SLOT, *head[1:])), head[0])
            for body, head in listed
            if len(body) + len(head) > 2
        ]
        return cls(list(dict.fromkeys(labels_of(listed))), triples)

    @property
    def names(self) -> list[str]:
        ends = (name for first, _, second in self.triples for name in (first, second))
        return sorted({*(name for name, _ in self.labels), *ends})


def labels_of(rules: Iterable[Rule]) -> Iterator[Label]:
    for body, head in rules:
        yield body[0], Rule((SLOT, *body[1:]), head)
        yield head[0], Rule(body, (SLOT, *head[1:]))


def rule_of(axiom: Axiom) -> Rule:
    """The axiom as a rule. Its kind is a third name, so that it gives an edge as well as two labels."""
    kind, target, relation = axiom.superclass
    head = (target, kind, relation) if relation else (target, kind)
    return Rule((axiom.subject,), head)
