"""The learnt ranker, the reasoner, `place` and `accept`, in every syntax."""

import gzip
import lzma
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyhornedowl
import pytest
import rdflib

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, Axiom, Description
from mentionvec.io.ontology.functional import subclass_axiom
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.pipeline.completion.folds import Benchmark, Fold
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.templates import Rule
from mentionvec.tools.ontology.ranking import folds as fold_ranking
from mentionvec.tools.ontology.reasoning.reasoner import Reasoner

OBO = "http://purl.obolibrary.org/obo/"
PLANTS = """format-version: 1.2
ontology: t
! A remark that must stay.

[Term]
id: T:0001
name: organ

[Term]
id: T:0002
name: leaf
def: "A flat organ (T:0001)." []
synonym: "foliage (exact)" EXACT []
is_a: T:0001 ! organ
relationship: part_of T:0004

[Term]
id: T:0003
name: root
disjoint_from: T:0002

[Term]
id: T:0004
name: plant

[Term]
id: T:0009
name: obsolete frond
is_a: T:0002
is_obsolete: true

[Typedef]
id: part_of
name: part of
xref: BFO:0000050
is_transitive: true
"""
ORGAN, LEAF, ROOT, PLANT = (f"{OBO}T_000{number}" for number in range(1, 5))
PART_OF = f"{OBO}BFO_0000050"
PIZZAS = """Prefix(:=<urn:p:>) Ontology(
SubClassOf(:Cheese :Topping) SubClassOf(:Ham :Topping) DisjointClasses(:Cheese :Ham) Declaration(ObjectProperty(:has))
SubClassOf(:Plain :Pizza) SubClassOf(:Plain ObjectAllValuesFrom(:has :Cheese)) SubClassOf(:Rich :Pizza)
SubClassOf(:Rich ObjectSomeValuesFrom(:has :Ham)) SubClassOf(:Odd :Pizza)
EquivalentClasses(:Meaty ObjectIntersectionOf(:Pizza ObjectSomeValuesFrom(:has :Ham))))"""


def plants_as(syntax):
    if syntax == "obo":
        return PLANTS
    text = pyhornedowl.open_ontology_from_string(PLANTS, "obo").save_to_string({"ttl": "rdf"}.get(syntax, syntax))
    return rdflib.Graph().parse(data=text, format="xml").serialize() if syntax == "ttl" else text


def marked(*axioms):
    return pd.DataFrame([{"subject": a.subject, **a.superclass._asdict(), "accept": "x"} for a in axioms])


@pytest.mark.parametrize("syntax", ["obo", "rdf", "ttl", "owx", "ofn", "omn"])
def test_every_syntax_is_read_alike_and_keeps_all_its_text(tmp_path, syntax):
    text, path = plants_as(syntax).replace("\n", "\r\n"), tmp_path / "plants.xz"
    path.write_bytes(lzma.compress(text.encode()))
    old, _ = read_ontology(path)
    assert old.axioms == [Axiom(LEAF, Description(SUBCLASS, ORGAN)), Axiom(LEAF, Description(SOME, PLANT, PART_OF))]
    assert old.classes == [ORGAN, LEAF, ROOT, PLANT]
    assert (old.definitions[LEAF], old.synonyms[LEAF]) == ("A flat organ.", ["foliage"])

    added = [axiom._replace(subject=ROOT) for axiom in old.axioms]
    mentionvec.accept(path, marked(*added), tmp_path / "a")
    term = {"term": 'épine "<&>" ! x', "definition": 'A \\ "sharp" leaf.', "parent": LEAF, "accept": "Yes"}
    mentionvec.accept(tmp_path / "a", pd.DataFrame([term, term | {"parent": ROOT, "accept": ""}]), tmp_path / "b.gz")
    new, _ = read_ontology(tmp_path / "b.gz")
    spine = f"{OBO}T_0010"
    assert set(new.axioms) == {*old.axioms, *added, Axiom(spine, Description(SUBCLASS, LEAF))}
    assert (new.labels[spine], new.definitions[spine]) == (term["term"], term["definition"])
    written = iter(gzip.decompress((tmp_path / "b.gz").read_bytes()).decode().split("\r\n"))
    assert all(any(line.strip()[:12] in other for other in written) for line in text.split("\r\n"))


def test_a_thesaurus_and_a_taxonomy_grow_in_their_own_way(tmp_path):
    skos = f"@prefix : <urn:t:> . @prefix s: <{rdflib.SKOS}> . "
    skos += ":bird s:narrower :owl ; s:inScheme :all . :owl s:broader :bird ."
    for name, text, parent in (("t.ttl", skos, "urn:t:bird"), ("t.csv", "Child;Parent\nowl;bird", "bird")):
        (tmp_path / name).write_text(text)
        rows = pd.DataFrame([{"term": "sea hawk", "parent": parent, "accept": 1}])
        with pytest.raises(InputError, match="overwrite an input"):
            mentionvec.accept(tmp_path / name, rows, tmp_path / name)
        mentionvec.accept(tmp_path / name, rows, tmp_path / name, overwrite=True)
    assert (tmp_path / "t.csv").read_text() == "Child;Parent\nowl;bird\nsea hawk;bird\n"
    graph, hawk = rdflib.Graph().parse(tmp_path / "t.ttl"), rdflib.URIRef("urn:t:SeaHawk")
    assert {predicate.fragment for predicate in graph.predicates(hawk)} == {"type", "prefLabel", "broader", "inScheme"}
    assert (None, rdflib.SKOS.narrower, hawk) in graph


def test_imports_come_from_local_files_or_a_catalog(tmp_path, caplog):
    (tmp_path / "main.ofn").write_text("Ontology(<urn:main> Import(<urn:upper>) SubClassOf(<urn:owl> <urn:bird>))")
    (tmp_path / "up.ofn").write_text("Ontology(<urn:upper> SubClassOf(<urn:bird> <urn:beast>))")
    entry = '<uri name="urn:upper" uri="up.ofn"/>'
    (tmp_path / "catalog.xml").write_text(
        f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entry}</catalog>'
    )
    for name in ("up.ofn", "catalog.xml"):
        ontology, _ = read_ontology(tmp_path / "main.ofn", [tmp_path / name])
        assert (len(ontology.axioms), ontology.imported, caplog.text) == (2, {"urn:bird", "urn:beast"}, "")
    assert len(read_ontology(tmp_path / "main.ofn")[0].axioms) == 1
    assert "urn:upper" in caplog.text


def test_the_reasoner_sees_what_the_hierarchy_cannot(tmp_path):
    (path := tmp_path / "pizzas.ofn").write_text(PIZZAS)
    reasoner, ham = Reasoner(*read_ontology(path)), Description(SOME, "urn:p:Ham", "urn:p:has")
    entailed = Axiom("urn:p:Rich", Description(SUBCLASS, "urn:p:Meaty"))
    direct, indirect, harmless = (Axiom(f"urn:p:{name}", ham) for name in ("Plain", "Pizza", "Odd"))
    plain = Axiom("urn:p:Odd", Description(SUBCLASS, "urn:p:Plain"))
    axioms = [entailed, direct, indirect, harmless, plain]
    assert all(map(reasoner.hierarchy.admits, axioms))
    verdicts = dict(reasoner.verdicts(reasoner.plausible(axioms), bool))
    assert verdicts == {direct: False, indirect: False, harmless: True, plain: True}
    innocent = Axiom("urn:p:Rich", Description(SUBCLASS, "urn:p:Topping"))
    with pytest.raises(
        InputError, match=r"make Odd unsatisfiable: line 1, Odd [^;]*Ham; line 3, Odd SubClassOf Plain$"
    ):
        mentionvec.accept(path, marked(harmless, innocent, plain), tmp_path / "new.ofn")
    with pytest.raises(InputError, match="below itself: line 1"):
        mentionvec.accept(path, marked(Axiom("urn:p:Pizza", plain.superclass)), tmp_path / "new.ofn")
    assert not (tmp_path / "new.ofn").exists()


@pytest.fixture(scope="module")
def families():
    """Twelve families of ten, whose names say nothing, and whose vectors do."""
    numbers = np.random.default_rng(0)
    centres, names = numbers.normal(size=(12, 24)), [f"n{number}" for number in numbers.permutation(132)]
    matrix = np.vstack([centres, centres.repeat(10, 0) + 0.5 * numbers.normal(size=(120, 24))])
    return Vectors(names, matrix), [(names[row // 10], name) for row, name in enumerate(names[12:])]


def test_from_a_taxonomy_through_a_spreadsheet_and_back(run, tmp_path, families):
    (vectors, pairs), held_out = families, families[1][::20]
    vectors.save("v.txt")
    (tmp_path / "t.tsv").write_text(
        "".join(f"{parent}\t{child}\n" for parent, child in pairs if (parent, child) not in held_out)
    )
    (tmp_path / "new.txt").write_text("\n".join(child for _, child in held_out))
    run("place t.tsv --words new.txt --vectors v.txt -n 3 -o placed.csv")
    table = pd.read_csv("placed.csv")
    assert list(table.query("rank == 1")[["parent", "term"]].itertuples(index=False, name=None)) == held_out
    assert table.query("rank == 1")["score"].min() > 0.5 > table.query("rank > 1")["score"].max()
    assert "no row is marked" in run("accept t.tsv placed.csv -o new.tsv", status=1)[1]
    table.assign(accept=table["rank"] == 1).to_excel("placed.xlsx", startrow=1, startcol=1)
    run("accept t.tsv placed.xlsx -o new.tsv")
    assert sorted((tmp_path / "new.tsv").read_text().splitlines()) == sorted(map("\t".join, pairs))


def test_complete_finds_the_missing_restrictions_first(tmp_path, families):
    vectors, pairs = families
    lines = [f"SubClassOf(<urn:{child}> <urn:{parent}>)" for parent, child in pairs]
    lines += [
        f"SubClassOf(<urn:{c}> ObjectSomeValuesFrom(<urn:in> <urn:home{p}>))"
        for n, (p, c) in enumerate(pairs)
        if n % 30
    ]
    (tmp_path / "o.ofn").write_text(f"Ontology({' '.join(lines)})")
    table = mentionvec.complete(
        tmp_path / "o.ofn", vectors=Vectors([f"urn:{w}" for w in vectors], vectors.matrix), top=4
    )
    assert set(zip(table["subject"], table["target"], strict=True)) == {
        (f"urn:{c}", f"urn:home{p}") for p, c in pairs[::30]
    }
    assert table["evidence"].str.contains("it is stated of").all()


def test_too_large_an_ontology_is_refused_before_any_model_is_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr("mentionvec.tools.ontology.loading.MAX_CLASSES", 2)
    (tmp_path / "t.tsv").write_text("bird\towl\nbird\thawk\n")
    with pytest.raises(InputError, match="3 classes are over the limit of 2"):
        mentionvec.complete(tmp_path / "t.tsv", encoder="no such model")


def test_the_held_out_rules_change_no_feature_and_no_threshold(families, monkeypatch):
    (vectors, pairs), rankers = families, []
    rules = [Rule((child,), (parent, "x")) for parent, child in pairs] + [Rule((c,), ("all", "y")) for _, c in pairs]
    first = Benchmark.of_rules(rules, 10, 0).folds[0]
    by_name, real = {word: vectors[word] for word in vectors}, fold_ranking.FoldRanker
    monkeypatch.setattr(fold_ranking, "FoldRanker", lambda *given: rankers.append(real(*given)) or rankers[-1])
    scores, open_model = fold_ranking.score_ranker(
        "RANKER", Benchmark([first, Fold(first.train, first.test[::3])]), by_name, 10, [0]
    )
    assert scores.values[0, 0, 0, 2] > 0.8
    np.testing.assert_array_equal(open_model.values[:, :, 1], scores.values[:, :, 1])
    # Nor do a template's later names, which would spell out answers.
    renamed = [
        (node, template._replace(head=(template.head[0], "z" + template.head[1])))
        for node, template in first.train.labels
    ]
    train = replace(first.train, labels=renamed)
    rankers.append(real(train, Graph.of(train, set(train.names)), by_name, 10, 0))
    asked = np.arange(100).repeat(9), np.tile(np.arange(9), 100)
    for other in rankers[1:]:
        np.testing.assert_array_equal(other.evidence.features(asked), rankers[0].evidence.features(asked))
        assert other.thresholds == rankers[0].thresholds


def test_a_definition_in_the_style_of_owl_1_reaches_the_reasoner(tmp_path):
    (path := tmp_path / "old.ttl").write_text(
        "@prefix : <urn:x#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
        ":Wine a owl:Class . :Port a owl:Class ; rdfs:subClassOf :Wine . :Soft a owl:Class ; owl:complementOf :Wine .\n"
    )
    row = pd.DataFrame([{"subject": "urn:x#Port", "kind": "subClassOf", "target": "urn:x#Soft", "accept": "x"}])
    with pytest.raises(InputError, match="make Port unsatisfiable"):
        mentionvec.accept(path, row, tmp_path / "new.ttl")


def test_a_batch_that_runs_out_of_time_hides_no_clash(tmp_path, monkeypatch):
    (path := tmp_path / "o.ofn").write_text(
        "Ontology(SubClassOf(<urn:a> <urn:x>) SubClassOf(<urn:b> <urn:x>) SubClassOf(<urn:c> <urn:y>) "
        "DisjointClasses(<urn:x> <urn:y>))"
    )
    hard, clashing, fine = (Axiom(f"urn:{s}", Description(SUBCLASS, f"urn:{o}")) for s, o in ("ab", "cx", "ba"))
    classify = Reasoner._classified

    def slow(reasoner, further, **options):
        lines = list(further)
        timed_out = SimpleNamespace(inconsistent=False, unsatisfiable=[], prep_timed_out=True, complete=False)
        return timed_out if subclass_axiom(hard) in lines else classify(reasoner, lines, **options)

    monkeypatch.setattr(Reasoner, "_classified", slow)
    monkeypatch.setattr(Reasoner, "_emptying_their_own", lambda *_: set())
    reasoner = Reasoner(*read_ontology(path))
    assert dict(reasoner.verdicts([hard, clashing, fine], bool)) == {hard: False, clashing: False, fine: True}
    assert reasoner.emptied_by([hard, clashing]) == {"urn:c"}
