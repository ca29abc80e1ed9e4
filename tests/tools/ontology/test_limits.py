"""The readers of ontologies, on input past their limits and on seeded jumbles."""

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from mentionvec import InputError
from mentionvec.io.ontology import owl
from mentionvec.io.ontology.source import Source
from tests.jumbles import assert_read_or_refused, mutations
from tests.tools.ontology.test_completion import EX, FARM, rdf_xml, read_owl


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("limits") / "input"

    def saved(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return saved


COW_XML = rdf_xml(
    f'<!DOCTYPE r [<!ENTITY farm "{EX}">]>',
    f"""<rdfs:label xml:lang="en">cow</rdfs:label><rdfs:subClassOf rdf:resource="&farm;Animal"/>
    <equivalentClass xmlns="{rdflib.OWL}"><Class><intersectionOf rdf:parseType="Collection">
    <Class rdf:ID="Grazer"/><Restriction><onProperty rdf:resource="#eats"/><someValuesFrom rdf:resource="#Grass"/>
    </Restriction></intersectionOf></Class></equivalentClass>""",
)


@settings(max_examples=500)
@given(
    mutations(FARM, [*"[]()<>;,.:\"'\\@#", '"""', "^^", " a ", " 1e9 ", "_:b ", " owl:intersectionOf "])
    | mutations(COW_XML, [*'<>&"/', ' rdf:parseType="Literal"', ' rdf:nodeID="b"', "<rdf:li/>", "<![CDATA["])
)
def test_any_ontology_is_read_or_refused_by_name(saved, text):
    assert_read_or_refused(read_owl, saved(text))


@given(st.text("a\"'\\\n\té<&", max_size=12), st.sampled_from(["turtle", "xml", "nt"]))
def test_any_label_is_read_as_rdflib_wrote_it(saved, label, form):
    triple = (rdflib.URIRef(EX), rdflib.RDFS.label, rdflib.Literal(label, "en"))
    assert list(Source.read(saved(rdflib.Graph().add(triple).serialize(format=form))).graph) == [triple]


PREFIXES = FARM.partition("\n")[0]
DECIMAL = f"{rdflib.XSD}decimal"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (rdf_xml("", "<rdfs:label>" + "a line\n" * 300_000 + "</rdfs:label>"), ""),
        (rdf_xml("", '<rdfs:label rdf:parseType="Literal">' + "<b>x</b>" * 50_000 + "</rdfs:label>"), ""),
        (rdf_xml("", '<rdfs:label rdf:parseType="Literal">a <b>fig</b></rdfs:label>'), "a fig"),
        (rdf_xml("", f'<rdfs:label rdf:datatype="{DECIMAL}">1e999999</rdfs:label>'), "1e999999"),
        (f'{PREFIXES} :a rdfs:label "1e999999"^^<{DECIMAL}> .', "1e999999"),
        (f'{PREFIXES} :a rdfs:label "' + r"a line\n" * 300_000 + '" .', ""),
    ],
    ids=range(6),
)
def test_literals_stay_short_and_plain(saved, text, label):
    assert list(map(str, Source.read(saved(text)).graph.objects())) == [label]


def test_a_short_ontology_cannot_stand_for_a_huge_one(saved, monkeypatch):
    with pytest.raises(InputError, match="expand to over 50 times"):
        read_owl(saved(f"@prefix : <{EX}{'x' * 10_000}> . " + ":a :b :c . " * 1000))
    monkeypatch.setattr(owl, "_MAX_AXIOMS", 1000)
    members = " ".join(f":c{number}" for number in range(100))
    with pytest.raises(InputError, match="over 1,000 subclass axioms or disjoint pairs"):
        read_owl(saved(f"{FARM} [] a owl:AllDisjointClasses ; owl:members ({members}) ."))
