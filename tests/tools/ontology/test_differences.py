"""`exactMatch`, "same as" and duplicates are only for spellings that can't differ in meaning."""

import pandas as pd
import pytest

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.ontology.reading import read_ontology
from mentionvec.tools.ontology.matching import overlap
from mentionvec.tools.ontology.matching.words import MOST_COMPARED_WORDS
from tests.tools.ontology.test_matching import vectors_of
from tests.tools.ontology.vocabularies import saved

CONFLICTS = [
    ("HER2+ tumour", "HER2- tumour"),
    ("(+)-limonene", "(−)-limonene"),
    ("O+ donor", "O donor"),
    ("BMI ≥ 30", "BMI ≤ 30"),
    ("eGFR <60", "eGFR 60"),
    ("-80 freezer", "80 freezer"),
    ("5% discount", "$5 discount"),
    ("3/4 inch hose", "3-4 inch hose"),
    ("6' cable", '6" cable'),
    (".5 mg tablet", "5 mg tablet"),
    ("10 mM buffer", "10 mm buffer"),
    ("100 Mb line", "100 MB line"),
    ("2 mΩ shunt", "2 MΩ shunt"),
    ("hepatitis A vaccine", "hepatitis vaccine"),
    ("A horizon", "horizon"),
    ("Model X charger", "Model 10 charger"),
    ("flight to Paris", "flight from Paris"),
    ("payment by supplier", "payment to supplier"),
    ("race horse", "horse race"),
    ("house boat", "boat house"),
    ("USB male to HDMI male", "HDMI male to USB male"),
    ("cost of capital", "capital of cost"),
    ("M6 hex bolt", "M8 hex bolt"),
    ("coffee with milk", "coffee without milk"),
    ("non-stick pan", "stick pan"),
    ("hypoglycemia in pregnancy", "hyperglycemia in pregnancy"),
    ("soluble fibre", "insoluble fibre"),
]
DOUBTS = [
    ("AIDS", "aids"),
    ("CO sensor", "Co sensor"),
    ("glass of wine", "wine glass"),
    ("rosé wine", "rose wine"),
    ("a typical case", "atypical case"),
    ("IV line", "4 line"),
    ("2nd floor", "2 floor"),
    ("milk, chocolate", "milk chocolate"),
    ("in patient care", "patient care"),
    ("10³ cells", "103 cells"),
    ("mg/kg dose", "mg kg dose"),
]
SAME = [
    ("cancer of the lung", "Lung Cancer"),
    ("fracture of a rib", "rib fractures"),
    ("stage IV cancer", "stage 4 cancer"),
    ("HIP FRACTURE", "hip fracture"),
    ("DNA repair", "dna repair"),
    ("CD4+ T-cells", "CD4+ T cell"),
    ("store at −20 °C", "Store at -20°C"),
    ("5mg tablet", "5 mg tablet"),
    ("Crohn's disease", "Crohn disease"),
    ("salt & pepper", "salt and pepper"),
    ("second mate", "2nd Mate"),
    ("HipFracture", "hip_fracture"),
    ("grey harbour", "gray harbor"),
]


def best(left, right):
    """The vectors say that the two are alike, as a model's would."""
    vectors = vectors_of(list({left.lower(): 0, right.lower(): 0}), "decoy")
    return next(mentionvec.match([left], [right, "decoy"], vectors=vectors, min_score=0).itertuples())


def test_the_reported_pairs(reported):
    pairs = pd.read_csv(reported("different.tsv"), sep="\t")
    table = mentionvec.match(list(pairs["left"]), list(pairs["right"]))
    is_same = pairs["verdict"] == "same"
    assert table["right"].equals(pairs["right"])
    assert (table["score"] >= 0.5).tolist() == (table["conflict"] == "").tolist() == is_same.tolist()
    assert (table["relation"] == "skos:exactMatch").tolist() == (
        is_same & ~table["right"].str.contains("renal")
    ).tolist()


def test_a_language_model_tells_alternatives_from_synonyms():
    left = ["male connector", "indoor pool", "car insurance", "film director"]
    right = ["female connector", "outdoor pool", "automobile insurance", "movie director"]
    table = mentionvec.match(left, right)
    assert table["conflict"].tolist() == ["“male” vs “female”", "“indoor” vs “outdoor”", "", ""]
    assert (table["score"] >= 0.5).tolist() == [False, False, True, True]


def test_words_that_tell_a_sides_own_concepts_apart_are_in_conflict():
    vectors = vectors_of(["port oar", "starboard oar"], "port light", "starboard light")
    table = mentionvec.match(["port oar"], ["starboard oar", "port light", "starboard light"], vectors=vectors)
    assert table["conflict"].tolist() == ["“port” vs “starboard”"]


@pytest.mark.parametrize(("left", "right"), CONFLICTS)
def test_a_conflict_is_named_and_unlikely(left, right):
    for row in (best(left, right), best(right, left)):
        assert (row.relation, row.score < 0.5, " but " in row.evidence) == ("skos:closeMatch", True, True)
        assert " vs " in row.conflict


@pytest.mark.parametrize(("left", "right"), DOUBTS)
def test_what_may_differ_is_only_close(left, right):
    assert best(left, right).relation == best(right, left).relation == "skos:closeMatch"


@pytest.mark.parametrize(("left", "right"), SAME)
def test_what_cannot_differ_is_exact(left, right):
    assert best(left, right).relation == best(right, left).relation == "skos:exactMatch"


def test_conflicts_are_no_duplicates_and_the_true_match_wins():
    terms = [term for pair in CONFLICTS for term in pair]
    vectors = vectors_of(*(list({left.lower(): 0, right.lower(): 0}) for left, right in CONFLICTS))
    assert mentionvec.match(terms, vectors=vectors).empty
    table = mentionvec.match(terms, terms[::-1], vectors=vectors)
    assert table["right"].tolist() == terms


def test_place_gives_a_conflict_parents_and_accept_a_class(tmp_path):
    lefts, rights = map(list, zip(*CONFLICTS, strict=True))
    path = saved(tmp_path, pd.DataFrame({"term": rights, "parent": "thing"}).to_csv(index=False))
    vectors = vectors_of("thing", *(list({left.lower(): 0, right.lower(): 0}) for left, right in CONFLICTS))
    table = mentionvec.place(path, lefts, vectors=vectors, n=1)
    assert (table["term"].tolist(), set(table["same_as"])) == (lefts, {""})
    mentionvec.accept(path, table.assign(parent="thing", accept="x"), tmp_path / "new")
    assert set(read_ontology(tmp_path / "new")[0].classes) == {"thing", *lefts, *rights}


def test_place_finds_no_reported_pair_the_same(reported, tmp_path):
    pairs = pd.read_csv(reported("different.tsv"), sep="\t").query("verdict == 'different'")
    path = saved(tmp_path, pd.DataFrame({"term": pairs["right"], "parent": "thing"}).to_csv(index=False))
    vectors = vectors_of("thing", *(list({a.lower(): 0, b.lower(): 0}) for a, b, _ in pairs.to_numpy()))
    table = mentionvec.place(path, list(pairs["left"]), vectors=vectors, n=1)
    assert not table["evidence"].str.startswith("same as").any()
    assert table.query("rank == 1")["term"].tolist() == list(pairs["left"])


def test_sssom_has_labels_as_they_are_and_no_formula(tmp_path, caplog):
    kept = ["-ve control", "+ve control", "-20 °C freezer", "+/- sign", "@home care", "'quoted'"]
    formulas = ["=1+1", "@SUM(A1)", "-2+3+cmd|' /C calc'!A0", '+HYPERLINK("x")']
    output = tmp_path / "m.sssom.tsv"
    mentionvec.match(kept + formulas, kept + formulas, vectors=vectors_of(*kept, *formulas), sssom=output)
    table = pd.read_csv(output, sep="\t", comment="#", keep_default_na=False)
    assert table["subject_label"].tolist() == table["object_label"].tolist() == kept + [""] * len(formulas)
    assert "'=1+1' is left out" in caplog.text


@pytest.mark.parametrize("length", [100, 1000])
def test_a_long_term_takes_a_bounded_number_of_comparisons(monkeypatch, length):
    compared = []
    monkeypatch.setattr(overlap.Overlaps, "are_related", lambda _, *pair: compared.append(pair))
    words = ["".join(chr(97 + int(digit)) for digit in str(number)) for number in range(1000, 1000 + 2 * length)]
    left, right = " ".join(words[::2]), " ".join(words[1::2])
    mentionvec.match([left], [right], vectors=Vectors([left, right], [[1, 0], [1, 1]]))
    assert 0 < len(compared) <= 2 * MOST_COMPARED_WORDS**2


def test_a_name_past_the_limit_is_refused(tmp_path):
    path = saved(tmp_path, f"food > fruit\nfood > {'very ' * 2001}long\n")
    with pytest.raises(InputError, match=r"input: .* over 10,000 characters"):
        mentionvec.match(["fruit"], path, vectors=vectors_of("fruit"))
