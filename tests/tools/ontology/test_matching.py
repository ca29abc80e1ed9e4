"""`match`, and `place`'s use of it. The vectors are made up, so that each stage is seen alone."""

import io

import numpy as np
import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.io.vectors import nearest
from mentionvec.io.vectors.origin import Origin
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.tools.ontology.matching.probabilities import prior_shift
from mentionvec.tools.ontology.matching.spelling import _typos
from mentionvec.tools.ontology.matching.trigrams import Trigrams
from tests.tools.ontology.vocabularies import FORMS, PARENTS, obo, saved


def vectors_of(*groups, glosses=None):
    """The words of a group are alike, and the groups unrelated."""
    numbers = np.random.default_rng(0)
    members = [[group] if isinstance(group, str) else group for group in groups]
    rows = np.eye(len(members)).repeat(list(map(len, members)), 0)
    matrix = np.hstack([rows, 0.02 * numbers.normal(size=(len(rows), 16))])
    origin = Origin({"glosses": glosses}, {}) if glosses else None
    return Vectors([word.lower() for group in members for word in group], matrix, origin=origin)


def matched(left, right, vectors):
    table = mentionvec.match(left, right, vectors=vectors).query("right != ''")
    return dict(zip(table["left"], table["right"], strict=True))


@pytest.mark.parametrize(
    ("left", "right", "evidence"),
    [
        ("Crème_Brûlée", "creme-brulee", "the same words"),
        ("2nd mate", "Second Mate", "the same words"),
        ("harbour ferries", "harbor ferry", "a plural or another spelling"),
        ("nuclei", "nucleus", "a plural or another spelling"),
        ("deck of the ship", "ship deck", "another order"),
        ("lifebaot drill", "lifeboat drill", "one letter apart"),
        ("OOW", "Officer of the Watch", "an abbreviation"),
        ("Very High Frequency Radio Technician", "V.H.F. Radio Tech", "an abbreviation"),
    ],
)
def test_spelling_decides_before_meaning(left, right, evidence):
    (row,) = mentionvec.match([left], ["decoy", right], vectors=vectors_of([left, "decoy"], right)).itertuples()
    assert (row.right, evidence in row.evidence) == (right, True)


@pytest.mark.parametrize(
    ("left", "right"),
    [("C", "C++"), ("vitamin A", "vitamin"), ("deck 1", "deck 2"), ("size 1 2", "size 12"), ("horse", "house")],
)
def test_near_spellings_of_other_things_are_no_match(left, right):
    vectors = vectors_of(left, right, glosses={"horse": "An animal.", "house": "A building."})
    assert matched([left], [right], vectors) == {}


WORDS = st.text("abc", min_size=5, max_size=7)


@given(WORDS, st.sets(WORDS, max_size=30))
def test_typos_are_those_of_trying_every_edit(word, others):
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    edits = {start + letter + end[skip:] for start, end in cuts for letter in ("", *"abc") for skip in (0, 1)}
    edits |= {start + end[1::-1] + end[2:] for start, end in cuts}
    assert _typos([word], others | edits - {word}).get(word, set()) >= {e for e in edits - {word} if len(e) > 4}
    assert _typos([word], others - {word}).get(word, set()) <= edits


def test_meaning_finds_a_synonym_and_leaves_a_stranger(run, tmp_path):
    vectors_of(["dinghy", "skiff"], "anchor", "sail", "turnip").save("v.txt")
    saved(tmp_path, "id,term,note\n7,Dinghy,=1\n8,turnip,\n", "mine.csv")
    saved(tmp_path, "anchor\nskiff\nsail\n", "theirs.txt")
    table = pd.read_csv(
        io.StringIO(run("match mine.csv theirs.txt --vectors v.txt")[0]), sep="\t", keep_default_na=False
    )
    assert list(table)[:8] == ["left", "right", "score", "relation", "evidence", "left_id", "right_id", "accept"]
    assert table[["left", "right", "left_id", "note"]].to_numpy().tolist() == [
        ["Dinghy", "skiff", 7, "'=1"],
        ["turnip", "", 8, ""],
    ]
    assert "overwrite an input" in run("match mine.csv theirs.txt --vectors v.txt -o mine.csv", status=1)[1]


def test_duplicates_come_once_each_with_their_ids():
    rows = pd.DataFrame({"id": [1, 2, 3, 4, 5], "term": ["oar", "keel", "Oars", "keel", "mast"]})
    table = mentionvec.match(rows, vectors=vectors_of("oar", "oars", "keel", "mast"))
    assert table[["left_id", "right_id"]].to_numpy().tolist() == [["3", "1"], ["4", "2"]]


def test_matched_parents_separate_homonyms_one_to_one(tmp_path):
    left = saved(tmp_path, "ship > bow\nviolin > bow\nviolin > string\n", "left")
    right = saved(tmp_path, "id,name,parent\n1,violins,\n2,bow,1\n3,ships,\n4,bow,3\n", "right")
    table = mentionvec.match(left, right, vectors=vectors_of("ship", "violin", "bow", "string")).set_index("left_id")
    assert table["right_id"].to_dict() == {
        "ship": "3",
        "ship > bow": "4",
        "string": "",
        "violin": "1",
        "violin > bow": "2",
    }
    assert "their parents match" in table["evidence"]["ship > bow"]


SYNONYM = obo().replace("name: glider\n", 'name: glider\ndef: "A light aircraft." []\nsynonym: "sail plane" EXACT []\n')
CRAFT = vectors_of(*PARENTS, "sail", "plane", "raft")


def test_sssom_has_only_declared_prefixes(tmp_path):
    output = tmp_path / "m.sssom.tsv"
    mentionvec.match(["Sailplanes", "raft", "ca/noe"], saved(tmp_path, SYNONYM), vectors=CRAFT, sssom=output)
    lines = output.read_text().splitlines()
    header = yaml.safe_load("\n".join(line[1:] for line in lines if line.startswith("#")))
    table = pd.read_csv(output, sep="\t", comment="#")
    assert table[["subject_id", "object_id"]].to_numpy().tolist()[-1] == ["left:ca%2Fnoe", "CR:00204"]
    cells = table[["subject_id", "predicate_id", "object_id", "mapping_justification"]].to_numpy().ravel()
    assert {cell.partition(":")[0] for cell in cells} == set(header["curie_map"])
    assert header["curie_map"]["CR"] == "http://purl.obolibrary.org/obo/CR_"


def test_an_accepted_match_becomes_a_synonym(tmp_path):
    path = saved(tmp_path, FORMS["skos"])
    table = mentionvec.match(["canoes"], path, vectors=CRAFT).assign(accept="x")
    mentionvec.accept(path, table, tmp_path / "new")
    assert list(read_ontology(tmp_path / "new")[0].synonyms.values()) == [["canoes"]]
    with pytest.raises(InputError, match="never merged"):
        mentionvec.accept(path, table.assign(left_id=table["right_id"]), tmp_path / "new")


def test_place_says_same_as_and_quotes_the_true_evidence(tmp_path):
    table = mentionvec.place(saved(tmp_path, SYNONYM), ["Sail plane", "tiny sail plane"], vectors=CRAFT, n=7)
    (same,) = table.query("term == 'Sail plane'").itertuples()
    assert (same.rank, same.parent, same.same_as[-8:]) == (0, "", "CR_00206")
    assert same.evidence.startswith("same as “glider”")
    evidence = table.query("parent_label == 'glider'")["evidence"].item()
    assert "its name contains “sail plane”, a synonym of “glider”" in evidence


def test_a_homonym_with_another_meaning_is_placed(tmp_path):
    terms = pd.DataFrame({"term": ["glider"], "definition": ["An underwater drone."]})
    vectors = vectors_of(["<new 0>", "boat"], *(label for label in PARENTS if label != "boat"))
    table = mentionvec.place(saved(tmp_path, SYNONYM), terms, vectors=vectors, n=1)
    assert table.query("rank == 1")["parent_label"].tolist() == ["boat"]
    assert not table["evidence"].str.contains("same as “glider”").any()


def test_a_finished_hierarchy_gets_no_suggestion(tmp_path, caplog):
    path = saved(tmp_path, obo())
    assert mentionvec.complete(path, vectors=CRAFT).empty
    assert "nothing to suggest" in caplog.text
    path.write_text(obo() + "\n[Term]\nid: CR:00300\nname: sea canoe\n")
    assert mentionvec.complete(path, vectors=CRAFT)["axiom"].tolist() == ["'sea canoe' SubClassOf canoe"]


def test_the_index_finds_what_brute_force_does(monkeypatch):
    unit = unit_length(np.random.default_rng(0).standard_normal((600, 12), np.float32))
    monkeypatch.setattr(nearest, "_EXACT_WORDS", 10)
    found = nearest.nearest_among(unit, np.arange(100), np.arange(100, 600), 3)
    assert (found == np.argsort(-unit[:100] @ unit[100:].T)[:, :3]).mean() > 0.98


def test_two_hierarchies_are_aligned_one_to_one_and_lists_are_not(tmp_path):
    vectors = vectors_of("gear", ["oar", "oars"], "keel")
    left, right = (
        saved(tmp_path, "gear > oar\ngear > oars\n", "left"),
        saved(tmp_path, "gear > oar\ngear > keel\n", "right"),
    )
    assert matched(left, right, vectors) == {"gear": "gear", "oar": "oar"}
    assert matched(["oar", "oars"], ["oar", "keel"], vectors) == {"oar": "oar", "oars": "oar"}


@pytest.mark.parametrize(
    ("left", "right", "relation"),
    [
        ("harbour ferries", "harbor ferry", "exact"),
        ("lifebaot drill", "lifeboat drill", "close"),
        ("OOW", "Officer of the Watch", "close"),
        ("dinghy", "skiff", "close"),
    ],
)
def test_only_a_spelling_that_cannot_differ_in_meaning_is_exact(left, right, relation):
    (row,) = mentionvec.match([left], ["decoy", right], vectors=vectors_of([left, right], "decoy")).itertuples()
    assert (row.right, row.relation) == (right, f"skos:{relation}Match")


def test_several_candidates_come_best_first_with_their_ranks(run, tmp_path):
    Vectors(["dinghy", "skiff", "ferry", "turnip"], [[1, 0, 0], [9, 1, 0], [1, 1, 0], [0, 0, 1]]).save("v.txt")
    saved(tmp_path, "dinghy\n", "mine.txt")
    saved(tmp_path, "turnip\nferry\nskiff\n", "theirs.txt")
    table = pd.read_csv(io.StringIO(run("match mine.txt theirs.txt --vectors v.txt -n 2")[0]), sep="\t")
    assert table[["right", "rank"]].to_numpy().tolist() == [["skiff", 1], ["ferry", 2]]
    assert table["score"][0] > 0.5 > table["score"][1]
    assert "at most 50" in run("match mine.txt theirs.txt --vectors v.txt -n 51", status=1)[1]


def test_a_target_that_another_term_fits_better_gives_way():
    places = {"dinghy": [1, 0.9, 0], "boat": [1, 0, 0], "vessel": [1, 0, 0.05], "skiff": [0, 1, 0]}
    vectors = Vectors(list(places), list(places.values()))
    firsts = [
        mentionvec.match(left, ["boat", "skiff"], vectors=vectors, min_score=0)
        for left in (["dinghy"], ["dinghy", "vessel"])
    ]
    assert [table["right"][0] for table in firsts] == ["boat", "skiff"]


def test_trigrams_are_those_of_brute_force():
    left, right = ["keel plate", "oar"], ["keel", "oar lock", "plate", "mast"]
    both = (
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), sublinear_tf=True).fit_transform(left + right).toarray()
    )
    trigrams = Trigrams(left, right)
    pairs = trigrams.nearest(2)
    assert sorted(pairs.tolist()) == [[0, 0], [0, 2], [1, 1]]
    np.testing.assert_allclose(trigrams.cosines(*pairs.T), (both[:2] @ both[2:].T)[*pairs.T], rtol=1e-5)


def test_where_few_terms_have_a_match_the_doubtful_ones_score_less():
    terms = pd.Series(range(200))
    assert prior_shift(pd.Series([-4.0] * 190 + [0.0] * 10), terms) < -1
    assert prior_shift(pd.Series([4.0] * 190 + [0.0] * 10), terms) > 1


def test_properties_match_only_properties_of_like_classes(tmp_path):
    def ontology(name, has_part, length_of):
        text = f"""@prefix : <http://example.org/{name}#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :Ship rdfs:subClassOf :Craft . :Mast a owl:Class . :Song a owl:Class . :Owner a owl:Class .
        :{has_part} a owl:ObjectProperty ; rdfs:domain [owl:unionOf (:Ship :Craft)] ; rdfs:range :Mast .
        :length a owl:DatatypeProperty ; rdfs:domain :{length_of} ."""
        return saved(tmp_path, text, f"{name}.ttl")

    vectors = vectors_of("ship", "craft", "mast", "song", "owner", "has", "part", "parts", "length")
    left, right = ontology("a", "hasPart", "Ship"), ontology("b", "has_parts", "Song")
    table = mentionvec.match(left, right, vectors=vectors).set_index("left_id")["right_id"]
    assert (table["http://example.org/a#hasPart"], table["http://example.org/a#length"]) == (
        "http://example.org/b#has_parts",
        "",
    )
    assert matched(["length"], right, vectors) == {}


def test_a_parent_is_never_offered_as_a_synonym(tmp_path):
    path = saved(tmp_path, "food > drinks\nfood > bread\nfood > soups > broth\n")
    terms = pd.DataFrame({"term": ["lemonade", "chowder"], "definition": ["A sweet drink of lemons.", ""]})
    vectors = vectors_of(["lemonade", "drinks"], ["chowder", "soups"], "food", "bread", "broth")
    table = mentionvec.place(path, terms, vectors=vectors, n=1)
    assert table[["rank", "parent_label"]].to_numpy().tolist() == [[1, "drinks"], [1, "soups"]]
