"""`complete`: reading OWL, what it may suggest, and what it writes."""

import io

import numpy as np
import pandas as pd
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import InputError, Vectors
from mentionvec.io.ontology.axioms import SOME, SUBCLASS, VALUE, Axiom, Description, Ontology
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.ontology.loading import terms_in
from mentionvec.tools.ontology.plausibility import METHODS, suggest
from mentionvec.tools.ontology.reasoning.hierarchy import Hierarchy
from mentionvec.tools.ontology.suggestions import as_turtle
from tests.support import ROOT

EX = "https://example.org/farm#"
FARM = f"""@prefix : <{EX}> . @prefix owl: <{rdflib.OWL}> . @prefix rdfs: <{rdflib.RDFS}> .
<{EX}> a owl:Ontology ; owl:imports <elsewhere.owl> .
:Cow rdfs:subClassOf :Animal, [ a owl:Restriction ; owl:onProperty :eats ; owl:someValuesFrom :Grass ] .
:Calf rdfs:subClassOf :Cow .
:Sheep owl:equivalentClass [ owl:intersectionOf ( :Animal [ owl:onProperty :owner ; owl:hasValue :Ann ] ) ] .
:C42 a owl:Class ; rdfs:label "=goat"@en, "Ziege"@de .
:Grass rdfs:subClassOf :Plant . :Clover rdfs:subClassOf :Plant, owl:Thing .
:Plant owl:disjointWith :Animal . :eats rdfs:domain :Animal ; rdfs:range :Plant .
:Animal rdfs:subClassOf [ owl:onProperty :eats ; owl:allValuesFrom :Plant ] .
"""
PLACES = {"cow": (1, 0), "calf": (1, 0.1), "sheep": (1, 0.2), "=goat": (1, 0.05), "grass": (0, 1), "clover": (0.1, 1)}
PLACES |= {"animal": (0.3, -1), "plant": (-1, 0.3), "ann": (-1, -1)}


def read_owl(path):
    return read_ontology(path)[0]


def axiom(subject, target, kind=SUBCLASS, relation=""):
    return Axiom(EX + subject, Description(kind, EX + target, relation and EX + relation))


@pytest.fixture
def farm(tmp_path):
    (tmp_path / "farm.ttl").write_text(FARM)
    return tmp_path / "farm.ttl"


def test_turtle_and_rdf_xml_give_the_same_axioms(farm, tmp_path):
    ontology = read_owl(farm)
    named = [("Cow", "Animal"), ("Calf", "Cow"), ("Sheep", "Animal"), ("Grass", "Plant"), ("Clover", "Plant")]
    restrictions = {axiom("Cow", "Grass", SOME, "eats"), axiom("Sheep", "Ann", VALUE, "owner")}
    assert set(ontology.axioms) == {axiom(*pair) for pair in named} | restrictions
    assert ontology.unused == {"universal restriction": 1, "property axiom": 1, "import (not fetched)": 1}
    assert ontology.labels[f"{EX}C42"] == "=goat"
    xml = rdflib.Graph().parse(farm).serialize(format="xml")
    for name, data in {"a.owl": xml.encode(), "b.owl": xml.replace("utf-8", "utf-16").encode("utf-16")}.items():
        (tmp_path / name).write_bytes(data)
        assert read_owl(tmp_path / name) == ontology


def test_the_real_ontologies_are_read_whole(shared_data):
    economy, wine = (read_owl(shared_data / "ontology/owl" / name) for name in ("Economy.owl", "wine.rdf"))
    text = (shared_data / "ontology/owl/Economy.owl").read_text()
    assert (len(economy.axioms), len(economy.disjoint)) == (
        text.count("<rdfs:subClassOf"),
        text.count("<owl:disjointW"),
    )
    assert sum(axiom.superclass.kind == VALUE for axiom in wine.axioms) == 115
    assert (wine.unused["universal restriction"], wine.unused["import (not fetched)"]) == (28, 1)


def rdf_xml(doctype, content):
    names = f'xmlns:rdf="{rdflib.RDF}" xmlns:rdfs="{rdflib.RDFS}"'
    return f'{doctype}<rdf:RDF {names}><rdf:Description rdf:about="#A">{content}</rdf:Description></rdf:RDF>'


NESTED_ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rdf_xml('<!DOCTYPE r [<!ENTITY x SYSTEM "farm.ttl">]>', "<rdfs:label>&x;</rdfs:label>"), "is never read"),
        (rdf_xml(f'<!DOCTYPE r [<!ENTITY e0 "ha">{NESTED_ENTITIES}]>', "<rdfs:label>&e9;</rdfs:label>"), "expand"),
        (rdf_xml("", "<rdfs:label>" * 300), "nested over"),
        (rdf_xml("", "")[:-5], "not valid XML"),
        (rdf_xml("", ""), "no subclass axioms"),
        (f'<Ontology xmlns="{rdflib.OWL}"/>', "not valid OWL/XML"),
        (FARM[:-30], "not valid Turtle"),
        ("", "no subclass axioms"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_ontology_gets_one_line(farm, text, cause):
    farm.with_name("bad.owl").write_text(text)
    with pytest.raises(InputError, match=rf"^\S*bad\.owl[^\n]*{cause}[^\n]*$"):
        read_owl(farm.with_name("bad.owl"))


LINKS = st.lists(st.tuples(*[st.integers(0, 5)] * 2), max_size=7)


@given(LINKS, LINKS)
def test_the_hierarchy_agrees_with_a_closure_by_matrices(links, disjoint):
    def above(pairs):
        matrix = np.eye(6)
        for start, end in pairs:
            matrix[start, end] = 1
        return np.linalg.matrix_power(matrix, 6) > 0

    def empty(closure):
        return {n for n in range(6) if any(closure[n, a] and closure[n, b] for a, b in disjoint)}

    stated = [axiom(str(a), str(b)) for a, b in links]
    hierarchy, before = (
        Hierarchy(Ontology(stated, disjoint=[(f"{EX}{a}", f"{EX}{b}") for a, b in disjoint])),
        above(links),
    )
    for a, b in np.ndindex(6, 6):
        assert hierarchy.entails(axiom(str(a), str(b))) == before[a, b]
        if not empty(before):
            expected = before[b, a] or bool(empty(above([*links, (a, b)])))
            assert hierarchy.forbids(axiom(str(a), str(b))) == expected


@pytest.mark.parametrize("method", METHODS)
def test_nothing_entailed_or_forbidden_is_suggested(farm, method):
    ontology = read_owl(farm)
    features = {term.name: np.array(PLACES[term.word], np.float32) for term in terms_in(ontology)}
    ranked = suggest(ontology, features, method, per_class=10)
    offered = {suggestion.axiom: suggestion for suggestion in ranked}
    assert [s.score for s in ranked] == sorted((s.score for s in ranked), reverse=True)
    assert offered[axiom("C42", "Animal")].evidence == [axiom("Cow", "Animal"), axiom("Sheep", "Animal")]
    if method == "similarity":  # seven axioms teach an R-GCN nothing about a class without edges
        assert offered[axiom("C42", "Animal")].score > offered[axiom("C42", "Plant")].score
    assert axiom("Sheep", "Grass", SOME, "eats") in offered
    entailed = {axiom("Calf", "Animal"), axiom("Calf", "Grass", SOME, "eats"), axiom("Animal", "Animal")}
    forbidden = {axiom("Calf", "Plant"), axiom("Clover", "Cow"), axiom("Clover", "Grass", SOME, "eats")}
    assert not offered.keys() & {*entailed, *forbidden, *ontology.axioms, axiom("Animal", "Cow")}
    farm.write_text(as_turtle(ranked, ontology.labels | {f"{EX}Cow": 'a """ \\ " cow'}))
    assert set(read_owl(farm).axioms) == offered.keys()


def test_the_command_with_a_users_vectors(farm, tmp_path, mentionvec):
    Vectors(list(PLACES), np.array(list(PLACES.values()), np.float32)).save(tmp_path / "v.txt")
    result = mentionvec(
        "complete",
        farm,
        "--vectors",
        tmp_path / "v.txt",
        "--turtle",
        tmp_path / "new.ttl",
        "--per-class",
        2,
        "--min-score",
        0,
    )
    assert "3 axioms are of a kind that can't be used" in result.stderr
    table = pd.read_csv(io.StringIO(result.stdout), sep="\t")
    assert len(table) == len(read_owl(tmp_path / "new.ttl").axioms)
    assert table["subject"].value_counts().max() == 2
    row = table.set_index("axiom").loc["'=goat SubClassOf Animal"]
    assert row["suggested_by"] == "Cow SubClassOf Animal; Sheep SubClassOf Animal"
    assert "overwrite an input" in mentionvec("complete", farm, "--turtle", farm).stderr
    assert farm.read_text() == FARM


def test_the_command_makes_its_own_vectors(run):
    table, _ = run(f"complete '{ROOT}/resources/demo/ontology.ttl' --recipe fast --top 7 --min-score 0")
    assert pd.read_csv(io.StringIO(table), sep="\t")["rank"].tolist() == [*range(1, 8)]
