"""Reading vocabularies as people have them."""

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

import mentionvec
from mentionvec import InputError
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.ontology.vectors import for_languages
from tests.jumbles import assert_read_or_refused, mutations
from tests.tools.ontology.vocabularies import EX, FORMS, LINKS, PARENTS, links_in, obo, saved, skos


def read(tmp_path, content):
    return read_ontology(saved(tmp_path, content))[0]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_hierarchy(tmp_path, form):
    ontology = read(tmp_path, FORMS[form])
    assert links_in(ontology) == LINKS
    assert sorted(ontology.labels[name] for name in ontology.classes) == sorted(PARENTS)


JUMBLED = ("ids and tiers", "steps", "paths with ids", "a column of paths", "bullets", "json-ld", "untidy obo")


@settings(max_examples=300)
@given(st.one_of(mutations(FORMS[form], [*',;"\t\n>{}[]!\\', "  ", " - ", "::"]) for form in JUMBLED))
def test_any_jumble_is_read_or_refused_by_name(tmp_path_factory, text):
    assert_read_or_refused(read_ontology, saved(tmp_path_factory.getbasetemp(), text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("oak,tree\nelm,tree\nash,tree\nfern,plant\n", "second column that recurs"),
        ("id,name,parent\n1,tree,\n2,oak,1\n3,elm,7\n", "line 4: expected a parent that is the id"),
        ("id,name,parent\n1,tree,\n1,oak,1\n", "line 3: expected another id"),
        ("plant\n    tree\n        oak\n  fern\n", "line 4: 'fern' is indented like none"),
        ("tree,oak,tall\ntree,elm,tall\n", "a table under a header"),
        (obo(clauses="is_a: two words\n"), r"line 7: not valid OBO: 'is_a: two words'"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_a_label_in_two_branches_is_two_classes(tmp_path):
    ontology = read(tmp_path, "bikes > parts\nboats > parts\nboats > parts > oars\n")
    assert ontology.classes == ["bikes", "bikes > parts", "boats", "boats > parts", "oars"]


def test_texts_behind_nodes_are_read(tmp_path):
    extra = f""":k204 skos:definition [ <{rdflib.RDF.value}> "A narrow boat." ] ;
        <http://www.geneontology.org/formats/oboInOwl#hasRelatedSynonym> :s . :s rdfs:label "dugout" ."""
    ontology = read(tmp_path, skos(extra=extra))
    assert (ontology.definitions, ontology.synonyms) == ({f"{EX}k204": "A narrow boat."}, {f"{EX}k204": ["dugout"]})


def test_ids_are_never_embedded_as_words(tmp_path):
    dutch = read(tmp_path, skos().replace("@en-GB", "@nl"))
    assert links_in(dutch) == LINKS
    assert for_languages({}, [dutch.language]) == {"recipe": "multilingual"}
    with pytest.raises(InputError, match="most concepts have no label"):
        mentionvec.place(saved(tmp_path, skos(label="skos:notation {}")), ["raft"], encoder="no such model")


DEEP = 5000


@pytest.mark.parametrize(
    "text",
    [
        "Ontology(SubClassOf(<urn:a> " + "ObjectComplementOf(" * DEEP + "<urn:b>" + ")" * (DEEP + 2),
        "Ontology: <urn:o> Class: <urn:a> SubClassOf: " + "(" * DEEP + "<urn:b>" + ")" * DEEP,
        "Ontology: <urn:o> Class: <urn:a> SubClassOf: " + "<urn:r> some " * DEEP + "<urn:b>",
        "<urn:a> <urn:p> " + "[ <urn:p> " * DEEP + "<urn:b>" + "]" * DEEP + " .",
        "".join(f"_:n{number} <{rdflib.OWL.complementOf}> _:n{number + 1} .\n" for number in range(DEEP)),
        '{"urn:p": ' * DEEP + "1" + "}" * DEEP,
        "top > next\n" + " > ".join(map(str, range(DEEP))),
    ],
    ids=range(7),
)
def test_deep_nesting_is_refused_in_every_syntax(tmp_path, text):
    with pytest.raises(InputError, match="nested over 200 deep"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "entries",
    [
        '<group xml:base="lib/"><uri name="https://example.org/up/top" uri="top"/></group>',
        '<uri name="https://example.org/up/top" uri="lib/top"/><uri name="https://example.org/up/top" uri="x"/>',
        '<rewriteURI uriStartString="https://" rewritePrefix="x/"/>'
        '<rewriteURI uriStartString="https://example.org/up/" rewritePrefix="lib/"/>',
        '<nextCatalog catalog="catalog"/><nextCatalog catalog="lib/next"/>',
    ],
)
def test_a_catalog_resolves_as_oasis_specifies(tmp_path, entries):
    catalog = '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{}</catalog>'
    (tmp_path / "lib").mkdir()
    saved(tmp_path, "Ontology(SubClassOf(<urn:bird> <urn:beast>))", "lib/top")
    saved(tmp_path, catalog.format('<uriSuffix uriSuffix="/top" uri="top"/>'), "lib/next")
    main = saved(tmp_path, "Ontology(<urn:o> Import(<https://example.org/up/top>) SubClassOf(<urn:owl> <urn:bird>))")
    assert len(read_ontology(main, [saved(tmp_path, catalog.format(entries), "catalog")])[0].axioms) == 2
