"""`complete`'s hits@10 on an ontology whose subclass axioms are hidden a tenth at a time.

python -m benchmarks.completion ONTOLOGY
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from mentionvec import embed
from mentionvec.ontology.axioms import SUBCLASS, Axiom, Ontology
from mentionvec.ontology.completion import METHODS, phrases_of, suggest
from mentionvec.ontology.features import features_of
from mentionvec.ontology.hierarchy import Hierarchy
from mentionvec.ontology.owl import read_owl

TOP, FOLDS = 10, 10


def most_frequent(ontology: Ontology) -> list[Axiom]:
    """The superclasses with the most stated subclasses, less the same entailed and forbidden ones."""
    counts = Counter(axiom.superclass for axiom in ontology.axioms if axiom.superclass.kind == SUBCLASS)
    hierarchy, ranked = Hierarchy(ontology), [superclass for superclass, _ in counts.most_common()]
    candidates = ((Axiom(name, superclass) for superclass in ranked) for name in ontology.classes)
    return [axiom for listed in candidates for axiom in islice(filter(hierarchy.admits, listed), TOP)]


def main(path: Path) -> None:
    whole = read_owl(path)
    phrases = phrases_of(whole)
    features = features_of(phrases, embed(phrases.values()))
    subclasses = [axiom for axiom in whole.axioms if axiom.superclass.kind == SUBCLASS]
    order = np.random.default_rng(0).permutation(len(subclasses))
    hits: dict[str, list[float]] = {}
    for fold in range(FOLDS):
        hidden = {subclasses[place] for place in order[fold::FOLDS]}
        rest = replace(whole, axioms=[axiom for axiom in whole.axioms if axiom not in hidden])
        offered = {method: [s.axiom for s in suggest(rest, features, method, per_class=TOP)] for method in METHODS}
        offered["most frequent superclass"] = most_frequent(rest)
        used, hierarchy = {axiom.superclass for axiom in rest.axioms}, Hierarchy(rest)
        offered["the most possible"] = [a for a in hidden if a.superclass in used and hierarchy.admits(a)]
        for name, axioms in offered.items():
            hits.setdefault(name, []).append(100 * len(hidden.intersection(axioms)) / len(hidden))
    print(f"{path.name}: hits@{TOP} of {len(subclasses)} subclass axioms, in {FOLDS} folds")
    for name, shares in hits.items():
        print(f"{name:26}{np.mean(shares):5.1f}  (folds: {min(shares):.1f} to {max(shares):.1f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
