"""`accept` adds exactly the marked rows, or nothing."""

import pandas as pd
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.ontology import editing
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.io.tsv import as_text
from mentionvec.tools.ontology.reasoning import decider
from tests.tools.ontology.vocabularies import EX, FORMS, LINKS, PARENTS, links_in, obo, saved, skos

OBO = "http://purl.obolibrary.org/obo/"
PREFIXES = f"@prefix : <{EX}> . @prefix owl: <{rdflib.OWL}> . @prefix rdfs: <{rdflib.RDFS}> .\n"


def accepted(tmp_path, content, *rows, **options):
    table = pd.DataFrame(rows).assign(accept="x")
    return mentionvec.accept(saved(tmp_path, content), table, tmp_path / "output", **options)


def lines_of(path):
    return [line.rstrip(b",") for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_takes_new_terms_and_takes_them_once(tmp_path, form):
    new = {("raft", "boat"), ("Dugout, West African", "canoe"), ("kite", "aircraft"), ("punt", "boat")}
    rows = [{"term": term, "parent": parent, "definition": f"A {parent}."} for term, parent in sorted(new)]
    accepted(tmp_path, FORMS[form], *rows)
    assert links_in(read_ontology(tmp_path / "output")[0]) == LINKS | new
    once = (tmp_path / "output").read_bytes()
    assert b"file:" not in once
    assert accepted(tmp_path, once, *rows).empty
    assert form == "workbook" or (tmp_path / "output").read_bytes() == once


TEXTS = st.text("ab1 é,;|\t\"'<>&#!{}[]\\=-:/\x0b", min_size=1, max_size=8).map(lambda text: " ".join(text.split()))
TERMS = TEXTS.filter(lambda text: not text.endswith("'"))  # with a guarding apostrophe, it would look quoted


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=10)
@given(st.dictionaries(TERMS, st.tuples(st.sampled_from(list(PARENTS)), TEXTS), min_size=1, max_size=3))
@example({"'=": ("craft", "1")})
@example({"raft": ("craft", "Logs")})
def test_the_output_is_the_input_and_the_rows_or_is_untouched(tmp_path_factory, form, terms):
    folder = tmp_path_factory.mktemp("accept")
    saved(folder, "earlier", "output")
    rows = [{"term": as_text(term), "parent": parent, "definition": text} for term, (parent, text) in terms.items()]
    try:
        added = accepted(folder, FORMS[form], *rows)
    except InputError:
        assert not all(text.isalnum() for term, (_, definition) in terms.items() for text in (term, definition))
        assert (folder / "output").read_text() == "earlier"
    else:
        assert links_in(read_ontology(folder / "output")[0]) == LINKS | {(term, terms[term][0]) for term in terms}
        assert len(added) == len(rows)
        written = iter(lines_of(folder / "output"))
        assert form == "workbook" or all(
            any(line[:12] in other for other in written) for line in lines_of(folder / "input")
        )
    assert sorted(path.name for path in folder.iterdir()) == ["input", "output"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace('"canoe"', '"kayak"'),
        lambda text: text.replace(":k201 skos:note 1 .", ""),
        lambda text: text + ":k206 skos:broader :k202 .",
        lambda text: text + ":k206 skos:note 2 .",
        lambda text: text + "(",
    ],
)
def test_a_faulty_editor_replaces_nothing(tmp_path, monkeypatch, damage):
    edit = editing._EDITORS["Turtle"]
    monkeypatch.setitem(editing._EDITORS, "Turtle", lambda *given: damage(edit(*given)))
    with pytest.raises(InputError, match="nothing was written"):
        accepted(tmp_path, skos(extra=":k201 skos:note 1 ."), {"term": "raft", "parent": "boat"})
    assert not (tmp_path / "output").exists()


def test_a_private_file_stays_private(tmp_path):
    path = saved(tmp_path, obo())
    path.chmod(0o600)
    mentionvec.accept(path, pd.DataFrame([{"term": "raft", "parent": "CR:00202", "accept": 1}]), path, overwrite=True)
    assert path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(InputError, match="overwrite an input"):
        mentionvec.complete(path, turtle=path)


@pytest.mark.parametrize("form", ["skos", "skos beside a subclass", "skos as xml", "json-ld"])
def test_a_new_concept_is_like_its_neighbours_to_another_parser(tmp_path, form):
    accepted(tmp_path, FORMS[form], {"term": "raft", "parent": "boat"})
    syntax = {"skos as xml": "xml", "json-ld": "json-ld"}.get(form, "turtle")
    graph = rdflib.Graph().parse(tmp_path / "output", format=syntax)
    assert set(graph.predicate_objects(rdflib.URIRef(f"{EX}k208"))) == {
        (rdflib.RDF.type, rdflib.SKOS.Concept),
        (rdflib.SKOS.prefLabel, rdflib.Literal("raft", "en-GB")),
        (rdflib.SKOS.broader, rdflib.URIRef(f"{EX}k202")),
    }


GAMES = PREFIXES + ":Games2008 rdfs:subClassOf :Event . :Games2012 rdfs:subClassOf :Event . :Relay a :Event ."
PEOPLE = PREFIXES + f":Nurse rdfs:subClassOf <{rdflib.FOAF.Person}> ."
BORROWING = obo() + "\n[Term]\nid: NCBITaxon:7\nname: tree\nis_a: NCBITaxon:1\n"


@pytest.mark.parametrize(
    ("content", "row", "name"),
    [
        (BORROWING, {"parent": "tree"}, f"{OBO}CR_00208"),
        (obo(clauses="alt_id: CR:00300\n"), {"parent": "boat"}, f"{OBO}CR_00301"),
        (obo(), {"parent": "boat", "id": "1"}, f"{OBO}CR_00208"),
        (obo(), {"parent": "boat", "id": "CR:00900"}, f"{OBO}CR_00900"),
        (FORMS["obo with an idspace"], {"parent": "boat"}, f"{EX}00208"),
        (GAMES, {"parent": f"{EX}Games2012"}, f"{EX}Relay2"),
        (PEOPLE, {"parent": str(rdflib.FOAF.Person)}, f"{EX}Relay"),
        (PEOPLE, {"parent": "nurse", "id": "my:Baton"}, f"{EX}Relay"),
        (PEOPLE, {"parent": "nurse", "id": ":Baton"}, f"{EX}Baton"),
        ("code,title,parent\n2,ships,\n21,ferries,2\n22,tugs,2\n", {"parent": "2"}, "23"),
    ],
    ids=range(10),
)
def test_a_new_name_is_fresh_and_in_the_ontologys_own_space(tmp_path, content, row, name):
    assert accepted(tmp_path, content, {"term": "relay", **row})["subject"].tolist() == [name]


NAMED = obo().replace("name: glider\n", 'name: glider\ndef: "A light aircraft." []\nsynonym: "sailplane" EXACT []\n')


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        (obo().replace("CR:", "NCBITaxon:"), {"term": "raft", "parent": "boat"}, "give the new class an id"),
        (NAMED, {"term": "Sailplane", "parent": "glider"}, "a name of its own parent"),
        (NAMED, {"term": "glider", "parent": "boat"}, "is a name of .*CR_00206 already"),
        (NAMED, {"term": "raft", "parent": "boat", "id": "CR:00204"}, "must be new"),
        (FORMS["paths"], {"subject": "canoe", "kind": "SubClassOf", "target": "ferry"}, "stands in one place"),
        (FORMS["paths"], {"term": "a > b", "parent": "ferry"}, "nothing was written"),
        (
            skos(extra=":k207 skos:related :k203 ."),
            {"subject": "boat", "kind": "SubClassOf", "target": "glider"},
            "SKOS forbids",
        ),
    ],
    ids=range(7),
)
def test_a_row_that_would_do_damage_is_refused(tmp_path, content, row, cause):
    with pytest.raises(InputError, match=cause):
        accepted(tmp_path, content, row)


def test_a_homonym_with_another_definition_is_another_class(tmp_path):
    added = accepted(tmp_path, NAMED, {"term": "glider", "parent": "boat", "definition": "An underwater drone."})
    assert added["subject"].tolist() == [f"{OBO}CR_00208"]


@pytest.mark.parametrize("form", ["obo", "skos-xl", "ofn", "rdf"])
def test_the_same_thing_becomes_a_synonym(tmp_path, form):
    accepted(tmp_path, FORMS[form], {"term": "sailplane", "parent": "", "same_as": "glider"})
    ontology, _ = read_ontology(tmp_path / "output")
    assert (links_in(ontology), list(ontology.synonyms.values())) == (LINKS, [["sailplane"]])


def functional(axioms):
    hierarchy = "SubClassOf(:Jar :Pot) SubClassOf(:Urn :Pot) SubClassOf(:Oak :Tree) SubClassOf(:Elm :Tree)"
    return f"Prefix(:=<{EX}>) Prefix(xsd:=<{rdflib.XSD}>) Ontology({hierarchy} {axioms})"


JAR_IS_URN = {"subject": "jar", "kind": "SubClassOf", "target": "urn"}
OAK_IS_ELM = {"subject": "oak", "kind": "SubClassOf", "target": "elm"}
SHORT = 'DatatypeRestriction(xsd:string xsd:maxLength "3"^^xsd:integer)'
PAST_THE_REASONER = [
    functional(f'SubClassOf(:Jar DataHasValue(:mark "amphora")) SubClassOf(:Urn DataAllValuesFrom(:mark {SHORT}))'),
    functional(
        "HasKey(:Urn (:in) ()) ClassAssertion(:Jar :a) ClassAssertion(:Urn :b) DifferentIndividuals(:a :b) "
        "ObjectPropertyAssertion(:in :a :c) ObjectPropertyAssertion(:in :b :c)"
    ),
    PREFIXES + ":Jar rdfs:subClassOf :Pot . :Oak rdfs:subClassOf :Tree . :Elm rdfs:subClassOf :Tree .\n"
    ':Urn rdfs:subClassOf :Pot, [ owl:onProperty :lid ; owl:maxCardinality "few" ] .',
]


@pytest.mark.parametrize("content", PAST_THE_REASONER, ids=["facet", "key", "unparsed"])
def test_a_row_that_a_dropped_axiom_bears_on_is_refused_by_name(tmp_path, content):
    with pytest.raises(InputError, match=r"could not decide.*--unchecked takes them: line 2, Jar SubClassOf Urn$"):
        accepted(tmp_path, content, OAK_IS_ELM, JAR_IS_URN)
    assert len(accepted(tmp_path, content, OAK_IS_ELM)) == 1
    assert len(accepted(tmp_path, content, JAR_IS_URN, unchecked=True)) == 1
    vectors = Vectors(["jar", "urn", "pot", "oak", "elm", "tree"], [[1, 0]] * 3 + [[0, 1]] * 3)
    table = mentionvec.complete(tmp_path / "input", vectors=vectors, min_score=0).set_index("axiom")["checked_by"]
    assert (table["Jar SubClassOf Urn"], table["Oak SubClassOf Elm"]) == ("undecided", "reasoner")


PEERS = functional(
    "DisjointObjectProperties(:on :under) SubClassOf(:Jar ObjectHasValue(:on :shelf)) "
    "SubClassOf(:Urn ObjectHasValue(:under :shelf))"
)
TWO_TYPES = PREFIXES + (
    f"<{EX}> a owl:Ontology, <{rdflib.VOID.Dataset}> . :Ash owl:disjointWith :Jam . :Ash a owl:Class .\n"
    ":Jar rdfs:subClassOf [ owl:onProperty :holds ; owl:someValuesFrom :Jam ] .\n"
    ":Urn a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :holds ; owl:allValuesFrom :Ash ] ."
)


@pytest.mark.parametrize("content", [PEERS, TWO_TYPES], ids=["search", "header"])
def test_a_clash_is_refused_even_unchecked(tmp_path, content):
    with pytest.raises(InputError, match="make Jar unsatisfiable"):
        accepted(tmp_path, content, JAR_IS_URN, unchecked=True)


def test_plain_disjointness_and_undeclared_annotations_raise_no_doubt(tmp_path):
    content = PREFIXES + (
        "[] a owl:AllDisjointClasses ; owl:members (:Pot :Tree :Rock) . :Urn rdfs:subClassOf :Pot .\n"
        f':Jar rdfs:subClassOf :Pot ; :added "2001"^^<{rdflib.XSD.gYear}> .'
    )
    assert len(accepted(tmp_path, content, JAR_IS_URN)) == 1


def test_a_search_that_is_cut_short_decides_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(decider, "_SECONDS", 0)
    with pytest.raises(InputError, match="no answer within"):
        accepted(tmp_path, PEERS, JAR_IS_URN)
    assert len(accepted(tmp_path, PEERS, {"term": "jam jar", "parent": "jar"})) == 1
