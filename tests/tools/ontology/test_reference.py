"""`match --reference`."""

import pytest

import mentionvec
from mentionvec import InputError
from tests.tools.ontology.test_matching import vectors_of

VECTORS = vectors_of(["dinghy", "skiff"], "oar", "keel", "mast", "sail")
LEFT = "id,term\nhttp://a.org/1,dinghy\nhttp://a.org/2,Oar\nhttp://a.org/3,keel\nhttp://a.org/4,mast\n"
RIGHT = "id,term\nhttp://b.org/B_1,skiff\nhttp://b.org/B_2,oar\nhttp://b.org/B_3,keel\nhttp://b.org/B_4,sail\n"
CELL = '<Cell><entity1 r:resource="http://a.org/{0}"/><entity2 r:resource="http://b.org/B_{0}"/><relation>{1}</relation></Cell>'
CELLS = "".join(CELL.format(*cell) for cell in ((1, "="), (2, "="), (3, "&lt;"), (4, "=")))
SSSOM = """#curie_map:
#  x: http://a.org/
#  y: http://b.org/B_
subject_id\tpredicate_id\tobject_id\tpredicate_modifier
x:1\tskos:exactMatch\ty:1\t
x:2\towl:equivalentClass\ty:2\t
x:3\tskos:broadMatch\ty:3\t
x:3\tskos:exactMatch\ty:3\tNot
x:4\tskos:exactMatch\ty:4\t
"""


def scores(saved, reference):
    table = mentionvec.match(
        saved(LEFT, "a.csv"), saved(RIGHT, "b.csv"), vectors=VECTORS, reference=saved(reference, "r")
    )
    return next(row for row in table.attrs["reference"] if row["min_score"] == 0.5)


@pytest.mark.parametrize(
    "reference",
    [
        "dinghy,skiff\noar,OAR\nmast,sail\n",
        "Our mapping\n\nnote;Right;Left\na;skiff;dinghy\nb;oar;Oar\nc;sail;mast\nd;gone;rudder\n",
        "theirs\tours\nB:1\tdinghy\nB:2\toar\nB:4\tmast\n",
        SSSOM,
        f'<r:RDF xmlns="http://x#" xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{CELLS}</r:RDF>',
    ],
)
def test_each_form_gives_the_same_scores(saved, reference):
    thirds = pytest.approx(200 / 3)
    expected = {"matches": 3, "precision": thirds, "recall": thirds, "F1": thirds, "precision_of_listed": 100}
    assert scores(saved, reference) == {"min_score": 0.5} | expected


def test_a_term_that_is_listed_without_a_match_counts_against_one(saved):
    assert scores(saved, "left,right\ndinghy,skiff\nkeel,\n")["precision_of_listed"] == 50


@pytest.mark.parametrize(
    ("reference", "cause"),
    [("a,b\nc,d\n", "none of its pairs"), ("a,b,c\n", "expected two columns"), ("<a><b></a>", "not valid XML")],
)
def test_a_bad_reference_is_refused(saved, reference, cause):
    with pytest.raises(InputError, match=f"r: {cause}"):
        scores(saved, reference)


def test_the_command_prints_the_scores_and_reads_its_own_output(run, saved):
    VECTORS.save("v.txt")
    command = f"match {saved(LEFT, 'a.csv')} {saved(RIGHT, 'b.csv')} --vectors v.txt"
    for name in ("m.sssom.tsv", "m.xlsx"):
        run(f"{command} -o {name}")
        assert "0.5 3 100.0 100.0 100.0" in " ".join(run(f"{command} --reference {name}")[1].split())
