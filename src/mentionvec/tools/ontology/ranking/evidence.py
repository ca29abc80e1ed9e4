"""The features of (concept, template) pairs, and the candidates among them, given some known pairs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.io.vectors.nearest import Matrix, best_first
from mentionvec.tools.ontology.ranking.concepts import Concepts
from mentionvec.tools.ontology.ranking.sparse import Indices, Sparse, pruned, row_products, shares, sparse, values_at

Pairs = tuple[Indices, Indices]  # concepts, and templates
_BLOCK = 20_000  # pairs
_WIDTH = 40  # values that a row of an intermediate matrix keeps
_PER_SOURCE = 12  # candidates that each kind of evidence proposes for a concept


@dataclass(frozen=True)
class Templates:
    """A template's anchor is the first name on its other side. No other name of it is ever read."""

    anchors: Indices
    upward: NDArray[np.bool_]  # whether the slot is in the body, so that the concept falls under the anchor
    kinds: Indices  # 0 for a plain subclass axiom; otherwise one number for each relation, or each length of rule


class Evidence:
    def __init__(self, concepts: Concepts, templates: Templates, known: Pairs) -> None:
        self._concepts = concepts
        self._templates = templates
        count = concepts.count
        shape = (count, len(templates.anchors))
        anchors = templates.anchors
        self.known = sparse(*known, shape)
        self.sizes = self.known.sum(0)
        members = shares(self.known.T)
        self._of_anchor = sparse(anchors, np.arange(shape[1]), shape)

        def links(chosen: NDArray[np.bool_]) -> Sparse:
            return sparse(known[0][chosen], anchors[known[1][chosen]], (count, count)).sign()

        upward = templates.upward[known[1]]
        plain = templates.kinds[known[1]] == 0
        up = pruned((links(upward & plain) + links(~upward & plain).T).sign(), _WIDTH)
        other_up = pruned((links(upward & ~plain) + links(~upward & ~plain).T).sign(), _WIDTH)
        both = (up + other_up).sign()
        down = up.T.tocsr()
        two_up = pruned(both @ both, _WIDTH)
        further_up = pruned(two_up @ both + two_up @ two_up, _WIDTH)
        sharp = shares(_softened(concepts.near, temperature=0.05))
        broad = shares(_softened(concepts.near, temperature=0.2))
        filled = pruned(self.known, _WIDTH)
        together = pruned(members @ filled, _WIDTH)
        # Each by concept and template.
        self._votes = [
            sharp @ filled,
            broad @ filled,
            (concepts.near.power(8) @ filled).power(1 / 8),  # about the cosine to the nearest member
            shares(filled) @ together,
            (filled @ together.power(4)).power(1 / 4),
            shares(pruned(down, _WIDTH)) @ filled,
            shares(both) @ filled,
            shares(concepts.contains) @ filled,
            shares(concepts.mentions) @ filled,
        ]
        # Each by concept and anchor.
        self._pointers = [
            concepts.near,
            concepts.ends_with,
            concepts.contains,
            concepts.mentions,
            broad @ both,
            broad @ two_up,
        ]
        self._paths = [up, other_up, two_up, further_up]
        self._parents = both
        self._children = pruned(both.T, _WIDTH)
        self._centres = np.asarray(members @ concepts.unit, np.float32)
        self._cohesion = np.linalg.norm(self._centres, axis=1)
        self._typical = [pruned(members @ m, _WIDTH) for m in (concepts.words, concepts.heads, concepts.text)]
        degrees = [
            up.sum(1),
            down.sum(1),
            other_up.sum(1),
            other_up.sum(0),
            two_up.sum(1) + further_up.sum(1),
            concepts.lengths,
        ]
        self._of_concept = np.column_stack([*np.log1p(degrees), concepts.near.max(1).toarray().ravel()])

    def candidates(self, rows: Indices, usable: NDArray[np.bool_], per_source: int = _PER_SOURCE) -> Pairs:
        """The unknown pairs of these concepts, with usable templates, for which some evidence speaks."""
        by_size = pruned(self._of_anchor.multiply(usable * (1 + self.sizes)), 4).sign()
        sources = [votes[rows].multiply(usable) for votes in self._votes]
        sources += [pruned(pointers[rows], 2 * per_source) @ by_size for pointers in self._pointers]
        sources.append(pruned(self._parents[rows] @ pruned(self._children, per_source), per_source) @ by_size)
        common = best_first(usable * (1 + self.sizes), min(per_source // 2, int(usable.sum())))
        proposed = sparse(np.arange(len(rows)).repeat(len(common)), np.tile(common, len(rows)), sources[0].shape)
        for source in sources:
            proposed += pruned(source, per_source)
        places, columns = proposed.nonzero()
        return self.unknown((rows[places], columns.astype(np.intp)))

    def unknown(self, pairs: Pairs) -> Pairs:
        kept = values_at(self.known, *pairs) == 0 if len(pairs[0]) else np.zeros(0, np.bool_)
        return pairs[0][kept], pairs[1][kept]

    def features(self, pairs: Pairs) -> Matrix:
        """The first columns are those of `first_guess`."""
        blocks = blocks_of(len(pairs[0]), _BLOCK)
        return np.concatenate([self._features(pairs[0][block], pairs[1][block]) for block in blocks])

    def _features(self, rows: Indices, columns: Indices) -> Matrix:
        concepts = self._concepts
        templates = self._templates
        anchors = templates.anchors[columns]
        unit = concepts.unit[rows]
        cohesion = self._cohesion[columns]
        to_anchor = np.einsum("id,id->i", unit, concepts.unit[anchors])
        to_centre = np.einsum("id,id->i", unit, self._centres[columns])
        spellings = (concepts.words, concepts.heads, concepts.text)
        found = [
            to_anchor,
            to_centre,
            *(values_at(pointers, rows, anchors) for pointers in self._pointers),
            *(values_at(votes, rows, columns) for votes in self._votes),
            to_centre / cohesion.clip(min=1e-6),
            to_anchor - self._of_concept[rows, -1],
            cohesion,
            *(row_products(m, rows, m, anchors) for m in (*spellings, concepts.letters)),
            *(row_products(m, rows, typical, columns) for m, typical in zip(spellings, self._typical, strict=True)),
            *(values_at(paths, rows, anchors).clip(max=1) for paths in self._paths),
            *(values_at(m, anchors, rows).clip(max=1) for m in (*self._paths, concepts.contains, concepts.mentions)),
            *(row_products(m, rows, m, anchors).clip(max=3) for m in (self._parents, self._children)),
            rows == anchors,
            np.log1p(self.sizes[columns]),
            self.sizes[columns] == 0,
            templates.upward[columns],
            np.log1p(templates.kinds[columns]),
            *self._of_concept[rows].T,
            *self._of_concept[anchors].T,
        ]
        return np.array(found, np.float32).T


def first_guess(features: Matrix) -> Matrix:
    """A score from 0 to 1 where there is too little to learn from: closeness to the anchor and to its members."""
    to_anchor, to_members, _, ends_with_anchor, _, mentions_anchor = features[:, :6].T
    total = to_anchor + 2 * to_members + ends_with_anchor + mentions_anchor  # from -3 to 5
    return np.asarray((total + 3) / 8).clip(0, 1)


def _softened(cosines: Sparse, temperature: float) -> Sparse:
    weights = cosines.copy()
    weights.data = np.exp((weights.data - 1) / temperature)
    return weights
