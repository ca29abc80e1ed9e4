"""Each command and its Python function under their defaults, on a small and a large input. Prints Markdown.

python -m benchmarks.commands DATA

The models and dictionaries must have been downloaded. Each interface and size starts from the cache that one earlier
`embed`, of other words, has left. Python's time is that of the call in a fresh process, without its import.
"""

import argparse
import lzma
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from benchmarks.harness import hardware, print_table

SCRIPT = str(Path(__file__).with_name("plain_script.py"))
TIMED_CALL = """import time
from pathlib import Path
from mentionvec import {name}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)"""


class Size(NamedTuple):
    words: int  # of THINGS
    new_terms: int  # to place
    documents: str
    ontology: str


class Task(NamedTuple):
    arguments: str
    call: str = ""  # if there is a function
    script: str = ""  # the words that the plain script embeds in its place


SIZES = {
    "small": Size(60, 5, "typed/music.txt.xz", "ontology/obo/fao.obo.xz"),
    "large": Size(1854, 200, "wikipedia/xml/enwiki-2016-gensim.xml.bz2", "ontology/obo/po-2026.obo.xz"),
}
# In the order in which they run, so later ones find the words' vectors in the cache.
TASKS = {
    "terms": Task("{documents} -o terms.tsv", "terms('{documents}')"),
    "embed": Task("--words words.txt -o words.h5", "embed(Path('words.txt')).save('words.h5')", "words.txt"),
    "explain": Task("{word}"),
    "neighbours": Task("words.h5 {word}", "neighbours(['{word}'], 'words.h5')"),
    "expand": Task("{word} --vectors words.h5", "expand(['{word}'], vectors='words.h5')"),
    "label": Task("--examples examples.csv --vectors words.h5", "label('examples.csv', vectors='words.h5')"),
    "cluster": Task("--vectors words.h5", "cluster(vectors='words.h5')"),
    "map": Task("--vectors words.h5 -o map.html", "map(vectors='words.h5', output='map.html')"),
    "evaluate": Task("words.h5 --dataset classes.csv", "evaluate('words.h5', 'classes.csv')"),
    "match": Task("words.txt others.txt", "match(Path('words.txt'), Path('others.txt'))", "both.txt"),
    "complete": Task("ontology.obo", "complete('ontology.obo')"),
    "place": Task("ontology.obo --words new.txt -o rows.tsv", "place('ontology.obo', Path('new.txt'))"),
    "accept": Task("ontology.obo marked.tsv -o new.obo", "accept('ontology.obo', 'marked.tsv', 'new.obo')"),
    "extract": Task("{documents} -o sentences.jsonl"),
    "select": Task("{documents} --words words.txt -o mentions.jsonl"),
}


def write_inputs(data: Path, size: Size, folder: Path) -> dict[str, str]:
    """Gives the fields of the tasks."""
    things = pd.read_csv(data / "categories/things.tsv.xz", sep="\t").dropna(subset="Word").set_index("Word")
    members = (
        things.select_dtypes("number").stack().loc[lambda cells: cells == 1].index.to_frame(False, ["word", "class"])
    )
    members = members.drop_duplicates("word")
    common = members[members["class"].isin(members["class"].value_counts().index[: max(size.words // 100, 2)])]
    words = list(dict.fromkeys([*common.sample(frac=1, random_state=0)["word"], *things.index]))[: size.words]
    classes = common[common["word"].isin(words)]
    classes.to_csv(folder / "classes.csv", index=False)
    classes.groupby("class").head(3).to_csv(folder / "examples.csv", index=False)
    others = pd.read_csv(data / "categories/battig.csv.xz")["word"].dropna().unique().tolist()[: size.words]
    lists = {
        "words": words,
        "others": others,
        "both": words + others,
        "new": [f"{w} cell" for w in words[: size.new_terms]],
    }
    for name, listed in lists.items():
        (folder / f"{name}.txt").write_text("\n".join(listed), "utf-8")
    ontology = lzma.decompress((data / size.ontology).read_bytes()).decode()
    (folder / "ontology.obo").write_text(ontology, "utf-8")
    parent = ontology.partition("\nis_a: ")[2].split()[0]
    pd.DataFrame({"term": lists["new"], "parent": parent, "accept": "x"}).to_csv(
        folder / "marked.tsv", sep="\t", index=False
    )
    return {"documents": str(data / size.documents), "word": words[0]}


def run(arguments: list[str], folder: Path) -> tuple[float, str]:
    """Its seconds, and what it printed."""
    # Offline, the script doesn't wait for the hub, which would flatter us.
    environment = os.environ | {"MENTIONVEC_CACHE": str(folder / "cache"), "HF_HUB_OFFLINE": "1"}
    start = time.perf_counter()
    result = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{arguments}\n{result.stderr}")
    return time.perf_counter() - start, result.stdout


def seconds_of(name: str, interface: str, fields: dict[str, str], folder: Path) -> float | None:
    task = TASKS[name]
    if interface == "command":
        quoted = {field: shlex.quote(value) for field, value in fields.items()}
        return run(["-m", "mentionvec", name, *shlex.split(task.arguments.format(**quoted))], folder)[0]
    if interface == "Python" and task.call:
        return float(run(["-c", TIMED_CALL.format(name=name, call=task.call.format(**fields))], folder)[1])
    return run([SCRIPT, task.script, "plain.npz"], folder)[0] if interface == "script" and task.script else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--commands", nargs="+", choices=TASKS, default=list(TASKS))
    options = parser.parse_args()
    os.environ["MENTIONVEC_DATA"] = str(options.data.resolve())
    columns: dict[str, list[str]] = {}
    with TemporaryDirectory() as scratch:
        first = Path(scratch)
        (first / "earlier.txt").write_text("kettle\nsparrow\nviolin\n")
        seconds, _ = run(shlex.split("-m mentionvec embed --words earlier.txt -o earlier.h5"), first)
        print(f"The first embed of all, of three words, takes {seconds:.1f} s.")
        for size in options.sizes:
            for interface in ("command", "Python", "script"):
                folder = first / f"{size}-{interface}"
                shutil.copytree(first / "cache", folder / "cache", copy_function=os.link)
                fields = write_inputs(options.data.resolve(), SIZES[size], folder)
                times = (seconds_of(name, interface, fields, folder) for name in options.commands)
                columns[f"{size}, {interface}"] = ["" if seconds is None else f"{seconds:.1f}" for seconds in times]
                print(f"  {size}, {interface}: {columns[f'{size}, {interface}']}", file=sys.stderr)
    print_table(hardware(), ("Seconds", *columns), zip(options.commands, *columns.values(), strict=True))


if __name__ == "__main__":
    main()
