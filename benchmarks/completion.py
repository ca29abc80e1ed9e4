"""`place` on held-out terms, and `place` and `complete` against what curators added later.

python -m benchmarks.completion DATA [taxonomies|symptoms|anatomy|plants|astronomy]...
"""

import json
import logging
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

import mentionvec
from mentionvec import Vectors
from mentionvec.core.records import Term
from mentionvec.io.locations import default_cache
from mentionvec.io.ontology.axioms import SUBCLASS, Axiom, Description, Ontology
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.ontology.completing import MIN_SCORE
from mentionvec.tools.ontology.loading import terms_in, wording
from mentionvec.tools.ontology.ranking.user_ontology import Curator
from mentionvec.tools.ontology.reasoning.hierarchy import Hierarchy
from mentionvec.tools.ontology.reasoning.reasoner import Reasoner

TOP = (1, 5, 10)
HISTORIES = {
    "plants": ("ontology/obo/po-2015.obo.xz", "ontology/obo/po-2026.obo.xz"),
    "astronomy": ("ontology/skos/uat-3.1.rdf.xz", "ontology/skos/uat-5.1.rdf.xz"),
}
HELD_OUT = {"symptoms": "ontology/obo/symp.obo.xz", "anatomy": "matching/anatomy/human.owl.xz"}
Ranking = Mapping[str, Sequence[Description]]


def embedded(terms: Sequence[Term], data: Path) -> Vectors:
    encoder = mentionvec.Encoder("google-bert/bert-base-uncased", precision="int8", cache=default_cache())
    return mentionvec.embed(terms, mentionvec.Sources(data_dir=data), encoder=encoder)


def placed(old: Ontology, new: Sequence[Term], vectors: Vectors) -> Ranking:
    terms = [*terms_in(old), *new]
    curator = Curator(old, terms, np.array([vectors[term.name] for term in terms]), seed=0)
    return {name: [above for above, _ in best] for name, best in curator.parents([term.name for term in new], 100)}


def baselines(old: Ontology, asked: Sequence[Term], offered: Sequence[Description]) -> dict[str, Ranking]:
    """By the letters that names share, and by frequency; without what the stated hierarchy entails or forbids."""
    words = {term.name: term.word for term in terms_in(old)}
    hierarchy = Hierarchy(old)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit(words.values())
    cosines = letters.transform([t.word for t in asked]) @ letters.transform([words[d.target] for d in offered]).T
    counts = Counter(axiom.superclass for axiom in old.axioms)
    frequent = sorted(offered, key=lambda description: -counts[description])

    def admitted(name: str, ranked: Iterable[Description]) -> list[Description]:
        return list(islice((d for d in ranked if hierarchy.admits(Axiom(name, d))), 100))

    orders = np.argsort(-cosines.toarray(), kind="stable")
    return {
        "name similarity": {
            t.name: admitted(t.name, (offered[n] for n in o)) for t, o in zip(asked, orders, strict=True)
        },
        "most frequent": {term.name: admitted(term.name, frequent) for term in asked},
    }


def report(title: str, rankings: Mapping[str, Ranking], wanted: Sequence[tuple[str, set[Description]]]) -> None:
    rows: dict[str, Any] = {}
    for method, ranking in rankings.items():
        ranks = np.array(
            [next((n for n, d in enumerate(ranking.get(name, ()), 1) if d in right), np.inf) for name, right in wanted]
        )
        rows[method] = {f"first {top}": 100 * np.mean(ranks <= top) for top in TOP} | {"MRR": 100 * np.mean(1 / ranks)}
    print(f"{title}: {len(wanted)}\n{pd.DataFrame(rows).T.round(1)}\n", flush=True)


def taxonomies(data: Path) -> None:
    descriptions = {
        word.lower(): texts[0] for word, texts in json.loads((data / "taxonomy/dic.json").read_text()).items()
    }
    for name in ("environment", "science", "food"):
        old, _ = read_ontology(data / f"taxonomy/{name}/{name}_train.taxo")
        words, parents = (
            (data / f"taxonomy/{name}/{name}_eval.{end}").read_text().splitlines() for end in ("terms", "gt")
        )
        wanted = [(f"new {row}", {Description(SUBCLASS, parent.strip())}) for row, parent in enumerate(parents)]
        new = [
            Term(wording(w.strip()), descriptions.get(w.strip().lower(), ""), f"new {row}")
            for row, w in enumerate(words)
        ]
        described = replace(old, definitions={name: descriptions.get(name.lower(), "") for name in old.classes})
        rankings = {
            method: placed(taxonomy, new, embedded([*terms_in(taxonomy), *new], data))
            for method, taxonomy in (("place", old), ("place, classes described", described))
        }
        report(
            f"{name}, terms", rankings | baselines(old, new, [Description(SUBCLASS, c) for c in old.classes]), wanted
        )


def truly_new(path: Path, later: Ontology) -> list[Axiom]:
    """The later axioms about old classes, but none that followed already, or that only has its relation renamed."""
    old, sources = read_ontology(path)
    known = set(old.classes)
    relations = {axiom.superclass.relation for axiom in old.axioms}
    kept = {axiom.superclass.relation for axiom in later.axioms}
    hierarchy = Hierarchy(old)

    def is_renamed(axiom: Axiom) -> bool:
        """Whether it held under a relation that is gone, or has one that is new."""
        earlier = relations - {""} if axiom.superclass.relation not in relations else relations - kept
        forms = (axiom._replace(superclass=axiom.superclass._replace(relation=relation)) for relation in earlier)
        return axiom.superclass.kind != SUBCLASS and any(map(hierarchy.entails, forms))

    about_old = [axiom for axiom in later.axioms if {axiom.subject, axiom.superclass.target} <= known]
    stated_anew = [axiom for axiom in about_old if not hierarchy.entails(axiom)]
    added = Reasoner(old, sources).plausible(axiom for axiom in stated_anew if not is_renamed(axiom))
    print(
        f"{len(stated_anew)} later axioms, of which {sum(map(is_renamed, stated_anew))} are renamed, {len(added)} new"
    )
    return added


def held_out(data: Path, name: str) -> None:
    """Some leaves that have a definition are taken out, and placed again."""
    whole, _ = read_ontology(data / HELD_OUT[name])
    targets = {axiom.superclass.target for axiom in whole.axioms}
    parents = {name: set[Description]() for name in whole.definitions.keys() - targets}
    for subject, above in whole.axioms:
        if subject in parents and above.kind == SUBCLASS:
            parents[subject].add(above)
    leaves = sorted(leaf for leaf, own in parents.items() if own)
    gone = set(np.random.default_rng(0).permutation(leaves)[: min(len(leaves) // 2, 300)].tolist())
    axioms = [axiom for axiom in whole.axioms if axiom.subject not in gone]
    old = replace(
        whole,
        axioms=axioms,
        classes=sorted(set(whole.classes) - gone),
        synonyms={n: s for n, s in whole.synonyms.items() if n not in gone},
    )
    new = [term for term in terms_in(whole) if term.name in gone]
    rankings = {"place": placed(old, new, embedded([*terms_in(old), *new], data))}
    rankings |= baselines(old, new, [Description(SUBCLASS, name) for name in old.classes])
    report(f"{name}, held-out leaves", rankings, [(leaf, parents[leaf]) for leaf in gone])


def history(data: Path, name: str) -> None:
    (old, _), (later, _) = (read_ontology(data / file) for file in HISTORIES[name])
    known = set(old.classes)
    parents: dict[str, set[Description]] = {}
    for subject, above in later.axioms:
        if subject not in known and above.kind == SUBCLASS and above.target in known:
            parents.setdefault(subject, set()).add(above)
    new = [term for term in terms_in(later) if term.name in parents]
    named = [Description(SUBCLASS, c) for c in old.classes]
    vectors = embedded([*terms_in(old), *new], data)
    report(
        f"{name}, later terms", {"place": placed(old, new, vectors)} | baselines(old, new, named), list(parents.items())
    )

    added = truly_new(data / HISTORIES[name][0], later)
    table = mentionvec.complete(data / HISTORIES[name][0], vectors=vectors, min_score=0)
    rows = table[["subject", *Description._fields]].itertuples(index=False)
    table["added"] = [Axiom(subject, Description(*above)) in added for subject, *above in rows]
    offered_rows = table["added"][table["score"] >= MIN_SCORE]
    print(f"{len(offered_rows)} of {len(table)} rows score {MIN_SCORE} or more, and {offered_rows.sum()} were added")
    ours: dict[str, list[Description]] = {}
    for subject, *above in table[["subject", *Description._fields]].itertuples(index=False):
        ours.setdefault(subject, []).append(Description(*above))
    offered = list(dict.fromkeys([*named, *(axiom.superclass for axiom in old.axioms)]))
    asked = [term for term in terms_in(old) if term.name in {axiom.subject for axiom in added}]
    report(
        f"{name}, later axioms",
        {"complete": ours} | baselines(old, asked, offered),
        [(s, {above}) for s, above in added],
    )


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for part in sys.argv[2:] or ("taxonomies", *HELD_OUT, *HISTORIES):
        if part == "taxonomies":
            taxonomies(Path(sys.argv[1]))
        else:
            (held_out if part in HELD_OUT else history)(Path(sys.argv[1]), part)
