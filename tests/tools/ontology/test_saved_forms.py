"""Ids beside paths, declared encodings, relative IRIs, and what `accept` and the reasoner must not keep silent."""

import pandas as pd
import pytest
import rdflib

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.ontology.reasoning import tableau
from tests.tools.ontology.test_accepting import JAR_IS_URN, PEERS, PREFIXES, accepted
from tests.tools.ontology.vocabularies import EX, links_in, saved


def test_the_reported_shop(reported):
    ontology, _ = read_ontology(reported("shop-paths.txt"))
    below = {"Garden": ["Tools", "Plants"], "Tools": ["Rakes", "Spades"], "Plants": ["Roses"]}
    assert links_in(ontology) == {(child, parent) for parent in below for child in below[parent]}
    assert ontology.labels["gid://shop/Category/ga-1-2"] == "Spades"


@pytest.mark.parametrize(
    ("layout", "ids"),
    [
        ("{id:30} : {path}", ["gid://store/Category/bi", "gid://store/Category/bi-1", "gid://store/Category/bi-1-1"]),
        ("{id} - {path}", ["C10", "C11", "C12"]),
        ("{id}\t{path}", ["bike", "part", "bell"]),
        ("{id} {path}", ["1", "1.1", "1.1.1"]),
        ("{id}|{path}", ["7", "30", "4"]),
        ("{id},{path}", ["bike", "part", "bell"]),
        ("{path};{id}", ["7", "30", "4"]),
    ],
)
def test_paths_with_ids_are_one_tree(tmp_path, layout, ids):
    paths = ["Bikes", "Bikes > Spare Parts", "Bikes > Spare Parts > Bells"]
    text = "".join(layout.format(id=name, path=path) + "\n" for name, path in zip(ids, paths, strict=True))
    accepted(tmp_path, text, {"term": "Chains", "parent": ids[1], "id": "x9"})
    ontology, _ = read_ontology(tmp_path / "output")
    assert links_in(ontology) == {("Spare Parts", "Bikes"), ("Bells", "Spare Parts"), ("Chains", "Spare Parts")}
    assert set(ontology.classes) == {*ids, "x9"}


@pytest.mark.parametrize(
    "text",
    ["Food, Drink > Tea\nFood, Drink > Jam\n", "3D Printers > Resin\n3D Printers > Wire\n", "Toys, Games > Tea\n"],
)
def test_a_labels_first_word_is_no_id(tmp_path, text):
    assert text.partition(" > ")[0] in read_ontology(saved(tmp_path, text))[0].classes


@pytest.mark.parametrize(
    "text",
    [
        "craft > boat\ncraft > kite\n",
        "craft\n  boat\n  kite\n",
        "term,parent\nboat,craft\nkite,craft\n",
        "Level 1,Level 2,Level 3\ncraft,boat,\ncraft,kite,\n",
        "1 - craft\n2 - craft > boat\n",
    ],
)
def test_a_definition_that_has_no_room_is_said(tmp_path, caplog, text):
    accepted(tmp_path, text, {"term": "raft", "parent": "boat", "definition": "A flat boat."})
    assert "the definitions of raft are left out, since only a table with a column `definition`" in caplog.text


def test_only_a_definition_that_is_left_out_is_said(tmp_path, caplog):
    content = PREFIXES + ":Boat rdfs:subClassOf :Craft ."
    accepted(tmp_path, content, {"term": "raft", "parent": "boat", "definition": "A flat boat."})
    assert "left out" not in caplog.text
    accepted(tmp_path, content, {"term": "ship", "parent": "", "same_as": "boat", "definition": "A big boat."})
    assert "the definitions of ship are left out, since only a new class" in caplog.text


def test_the_reported_declaration(reported):
    assert set(read_ontology(reported("declared.owl"))[0].labels.values()) == {"zwierzę", "źrebię", "gęś"}


@pytest.mark.parametrize("padding", [0, 600_000])
@pytest.mark.parametrize(
    ("encoding", "label"),
    [
        ("ISO-8859-2", "łoś"),
        ("ISO-8859-15", "œuf à 1 €"),
        ("ISO-8859-7", "φ"),
        ("KOI8-R", "еж"),
        ("windows-1254", "ağ"),
        ("Shift_JIS", "犬"),
    ],
)
def test_xml_is_read_and_written_as_it_declares(tmp_path, encoding, label, padding):
    text = (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<rdf:RDF xmlns:rdf="{rdflib.RDF}" xmlns:rdfs="{rdflib.RDFS}">'
        f'{" " * padding}\n<rdf:Description rdf:about="{EX}A"><rdfs:label>{label}</rdfs:label>'
        f'<rdfs:subClassOf rdf:resource="{EX}B"/></rdf:Description></rdf:RDF>'
    )
    accepted(tmp_path, text.encode(encoding), {"term": "ñu’s 猫", "parent": label, "id": f"{EX}C"})
    assert read_ontology(tmp_path / "output")[0].labels == {f"{EX}A": label, f"{EX}C": "ñu’s 猫"}
    assert label in (tmp_path / "output").read_text(encoding)


def test_relative_iris_show_no_folder(tmp_path):
    project = tmp_path / "project"
    project.mkdir()
    path = project / "craft.ttl"
    path.write_text(PREFIXES + "<#Boat> rdfs:subClassOf <#Craft> . <#SeaBoat> a owl:Class .")
    vectors = Vectors(["boat", "craft", "sea boat"], [[1, 0], [0, 1], [1, 0.1]])
    table = mentionvec.complete(path, vectors=vectors, turtle=tmp_path / "new.ttl").assign(accept="x")
    mentionvec.match(["boats"], path, vectors=vectors, sssom=tmp_path / "m.sssom.tsv")
    for text in (table.to_csv(), (tmp_path / "new.ttl").read_text(), (tmp_path / "m.sssom.tsv").read_text()):
        assert str(tmp_path) not in text
    link = tuple(rdflib.URIRef(f"{path.as_uri()}#{name}") for name in ("SeaBoat", "Boat"))
    assert link in rdflib.Graph().parse(tmp_path / "new.ttl").subject_objects(rdflib.RDFS.subClassOf)
    with_real_folder = pd.DataFrame([{"subject": link[0], "kind": "SubClassOf", "target": link[1], "accept": "x"}])
    assert len(mentionvec.accept(path, with_real_folder, tmp_path / "a.ttl")) == 1
    moved = project.rename(tmp_path / "moved")
    assert len(mentionvec.accept(moved / "craft.ttl", table, tmp_path / "b.ttl")) == 1


def document(*axioms):
    return f"Prefix(:=<{EX}>) Ontology({' '.join(axioms)})"


def test_the_search_has_no_limit_but_ours(monkeypatch):
    monkeypatch.setenv("RUSTDL_MAX_NODES", "1")
    clash = document(
        "SubClassOf(:A ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(:r ObjectUnionOf(:X :Y))))",
        "SubClassOf(:A ObjectAllValuesFrom(:r ObjectAllValuesFrom(:r :Z)))",
        "DisjointClasses(:X :Z) DisjointClasses(:Y :Z)",
    )
    assert tableau.unsatisfiable(clash, [f"{EX}A"], 60) == [f"{EX}A"]


def test_a_clash_past_rustdls_own_limit_is_never_called_harmless():
    """Any model of C0 is a binary tree of 2^17 leaves, of which the rightmost can't exist."""
    depth = 17
    branch = "SubClassOf(:C{0} ObjectSomeValuesFrom(:r ObjectIntersectionOf(:C{1} :{2}{0})))"
    inherited = "SubClassOf(:{2}{0} ObjectAllValuesFrom(:r :{2}{0}))"
    rightmost = " ".join(f":R{level}" for level in range(depth))
    tree = document(
        *(line.format(at, at + 1, side) for at in range(depth) for side in "LR" for line in (branch, inherited)),
        f"SubClassOf(:C{depth} ObjectUnionOf(:X :Y)) SubClassOf(:X :N) SubClassOf(:Y :N)",
        f"SubClassOf(ObjectIntersectionOf(:N {rightmost}) ObjectComplementOf(:C{depth}))",
    )
    assert tableau.unsatisfiable(tree, [f"{EX}C0"], 8) in (None, [f"{EX}C0"])


def test_a_users_limit_on_rustdl_hides_no_clash(tmp_path, monkeypatch):
    monkeypatch.setenv("RUSTDL_CONSISTENCY_FALLBACK_MS", "0")
    monkeypatch.setenv("RUSTDL_WEDGE_CONSISTENCY", "0")
    with pytest.raises(InputError, match="make Jar unsatisfiable"):
        accepted(tmp_path, PEERS, JAR_IS_URN)
