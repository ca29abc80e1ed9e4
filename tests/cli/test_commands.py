"""The commands for a user's own words and vectors, and the README's examples."""

import io
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from transformers import AutoModel, AutoTokenizer

from mentionvec import Vectors, evaluate
from tests.support import ROOT, TINY_BERT, cosines


def test_embed_names_the_words_with_no_vector_or_few_sentences(run):
    _, log = run(f"embed corpus.txt --words words.txt -o v.txt --model {TINY_BERT} --strategy rand -n 9 --filter-k 3")
    assert "v.txt: 3 of 4 words, in 128 dimensions" in log
    assert "1 term has no vector (unheard of)" in log
    assert "1 term has under 5 mentions (saw)" in log
    assert sorted(line.split()[0] for line in run("neighbours v.txt FIG")[0].splitlines()) == ["plum", "saw"]
    explanation, _ = run("explain saw")
    assert "RAND MASK 9: 2 of 2 kept" in explanation
    expected = r"kept +On day 1, a \[saw\] lay.*\n +from: corpus.txt\n +nearest other word: (fig|plum); predictions: \S"
    assert re.search(expected, explanation)

    run(f"embed --words words.txt -o p.npz --model {TINY_BERT} --dimension 8 --save-recipe saved.h5")
    prompted, _ = run("explain saw")
    assert "A saw is a kind of [MASK]." in prompted
    assert "toothed blade" in prompted
    assert set(re.findall("nearest other word: (.*?);", prompted)) <= {"fig", "plum", "unheard of"}
    assert run("explain saw --vectors v.txt")[0] == explanation
    run("embed --words words.txt -o again.h5 --recipe saved.h5")
    np.testing.assert_allclose(Vectors.load("again.h5").matrix, Vectors.load("p.npz").matrix, atol=1e-6)


def test_pruning_a_cache_takes_only_what_is_asked_for(run, tmp_path):
    command = f"embed corpus.txt --words words.txt --model {TINY_BERT} -n 2 -o"
    run(f"{command} a.h5")
    (tmp_path / "cache/corpora/mine.txt").write_text("not the cache's")
    assert len(run("cache")[0].splitlines()) == 5
    assert "nothing cached fits" in run("cache --older-than 1 --prune", status=1)[1]
    run("cache --match 'bert*' --prune")
    assert re.findall(r"days +(\w+)", run("cache")[0]) == ["corpora", "selections"]
    run("cache --prune")
    assert [path.name for path in (tmp_path / "cache/corpora").iterdir()] == ["mine.txt"]
    assert "run `mentionvec embed` again" in run("explain fig", status=1)[1]
    run(f"{command} b.h5")
    np.testing.assert_allclose(Vectors.load("a.h5").matrix, Vectors.load("b.h5").matrix, atol=1e-5)


def test_select_shows_prompts_without_a_corpus(run):
    out, _ = run("select --words words.txt --strategy prompt -n 1")
    assert out.splitlines()[0] == (
        '{"word": "fig", "sentence": "A fig is a kind of [MASK].", "start": 19, "end": 25, "source": "PROMPT"}'
    )


def test_a_local_model_works_unless_it_has_no_mask(run):
    AutoModel.from_pretrained(TINY_BERT).save_pretrained("model")
    AutoTokenizer.from_pretrained(TINY_BERT).save_pretrained("model")
    for model, output in (("model", "a.h5"), (TINY_BERT, "b.h5")):
        run(f"embed --words words.txt -o {output} --model {model} --encoding STATIC")
    np.testing.assert_array_equal(Vectors.load("a.h5").matrix, Vectors.load("b.h5").matrix)
    AutoTokenizer.from_pretrained(TINY_BERT, mask_token=None).save_pretrained("model")
    _, error = run("embed --words words.txt -o a.h5 --model model", status=1)
    assert error.splitlines()[-1].startswith("mentionvec: model has no mask token")


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("embed --words words.txt -o v.txt --model 'no such/model/here'", 1, "neither a folder nor a model"),
        ("embed --wrods words.txt -o v.txt", 2, "No such option.*--wrods.*--words"),
        ("embed --words words.txt -o v.doc", 1, r"v\.doc: the name must end in"),
        ("embed --words words.txt -o words.txt", 1, "would overwrite an input"),
        ("embed absent.txt --words words.txt -o v.txt", 1, r"absent\.txt: No such file"),
        ("embed --words words.txt -o v.txt --strategy HOUSE", 1, "unknown strategy 'HOUSE'"),
        (f"embed --words words.txt -o v.txt --model {TINY_BERT} --strategy HOME", 1, "HOME needs a corpus"),
        (f"embed words.txt --words words.txt -o v.txt --model {TINY_BERT} -n 2", 1, "none of the 4 words"),
        (f"embed corpus.txt --words words.txt -o v.txt --model {TINY_BERT} --strategy DEF", 1, "DEF needs definitions"),
        ("explain fig", 1, "run `mentionvec embed` first"),
        ("evaluate words.txt --dataset Nope", 1, "Nope: no such file or folder.*X-McRae"),
    ],
)
def test_a_mistake_gets_one_line(run, tmp_path, command, status, cause):
    _, error = run(command, status)
    assert re.fullmatch(f"mentionvec: [^\n]*{cause}[^\n]*\n", error)
    assert not (tmp_path / "v.txt").exists()


def test_evaluate_tells_pairs_and_ratings_and_compares_files(run, tmp_path):
    numbers, words = np.random.default_rng(0), [f"w{n}" for n in range(60)]
    good, noise = numbers.normal(size=(2, 60, 4)).astype(np.float32)
    Vectors(words, good).save("good.txt")
    Vectors(words, noise).save("noise.npz")
    gold = cosines(good[:30], good[30:]) + numbers.normal(0, 0.1, 30)
    (tmp_path / "pairs.csv").write_text("".join(f"w{n};w{n + 30};{gold[n]:.4f}\n".replace(".", ",") for n in range(30)))
    (tmp_path / "sizes.csv").write_text("word,size\n" + "".join(f"w{n},{good[n, 0]}\n" for n in range(60)))
    out, _ = run("evaluate good.txt noise.npz --dataset pairs.csv --dataset sizes.csv")
    table = (
        pd.read_csv(io.StringIO(out), sep="\t")
        .fillna({"minus": ""})
        .set_index(["dataset", "metric", "vectors", "minus"])
    )
    rho = [100 * spearmanr(gold.round(4), cosines(m[:30], m[30:])).statistic for m in (good, noise)]
    assert table["value"]["pairs.csv", "spearman", "good.txt", ""] == pytest.approx(rho[0], abs=0.01)
    paired = table.loc["pairs.csv", "spearman", "noise.npz", "good.txt"]
    assert paired["value"] == pytest.approx(rho[1] - rho[0], abs=0.01)
    assert paired["ci_low"] < paired["value"] < paired["ci_high"] < 0
    assert table["value"]["sizes.csv-size", "spearman", "good.txt", ""] > 95
    assert evaluate(Vectors(words, good), "pairs.csv")["value"].tolist() == [pytest.approx(rho[0], abs=0.01)]


def test_the_readmes_examples(run, tmp_path):
    """With the small model in place of the default, and with the tests' own dictionaries."""
    readme, printed = (ROOT / "README.md").read_text(), {}
    shutil.copytree(ROOT / "resources", tmp_path / "resources")
    for line in re.findall(r"^mentionvec (?!run)[^#\n]*", readme, re.MULTILINE):
        model = f" --model {TINY_BERT}" if line.split()[1] == "embed" else ""
        printed[line.split()[1]], _ = run(line.removeprefix("mentionvec") + model)
    vectors = Vectors.load("terms.h5")
    assert vectors.words == (ROOT / "resources/examples/terms.txt").read_text().splitlines()
    assert sorted(pd.read_csv(io.StringIO(printed["cluster"]), sep="\t")["word"]) == sorted(vectors.words)
    assert len(printed["expand"].splitlines()) == 5
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    (code,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mentionvec.embedding.models.DEFAULT_MODEL", TINY_BERT)
        exec(code, names := {})
    assert names["table"]["word"].tolist() == names["vectors"].words


def test_explain_speaks_of_its_own_run_after_the_inputs_have_changed(run, tmp_path):
    run(f"embed corpus.txt --words words.txt -o v.txt --model {TINY_BERT} -n 2")
    before, _ = run("explain saw --vectors v.txt")
    (tmp_path / "corpus.txt").write_text("He cut the plank with a saw at noon.\n")
    run(f"embed corpus.txt --words words.txt -o later.txt --model {TINY_BERT} -n 2")
    assert run("explain saw --vectors v.txt")[0] == before
    assert "plank" in run("explain saw")[0]
    assert "plank" not in before


def test_an_option_without_effect_is_named(run):
    _, log = run(f"embed --words words.txt -o v.h5 --model {TINY_BERT} --encoding STATIC --seed 3 --pmi-min-count 2")
    assert "--seed has no effect without a corpus" in log
    assert "--pmi-min-count has no effect without PMI" in log
    assert "--recipe has no effect with --vectors" in run("cluster --vectors v.h5 --recipe fast --no-names")[1]
