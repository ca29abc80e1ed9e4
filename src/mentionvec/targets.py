"""The workflow's named targets. The Snakefile imports this, so it stays light."""

from dataclasses import dataclass

NO_STRATEGY = "NONE"  # the folder of vectors that need no sentences
BASELINE = "FILE"  # in the place of an encoding, for vectors that need no language model
SKIPGRAM = "SG"
FULL = "-full"  # ends the names of tables, and of li2021's folder, that have whole datasets and no corpus
PAPERS = ("li2021", f"li2021{FULL}", "wang2022")
LI2021_TABLES = ("3", "4", "8", "9", "10", "12")
SVM_GRIDS = {"3": "linear", "8": "rbf", "9": "in_domain", "10": "regression", "12": "regression"}  # keys under `svm`
# The targets that are views of `results.tsv`, and the tables of scores that each fills.
SCORE_TARGETS = {
    **{f"li2021_table{table}": (table,) for table in LI2021_TABLES},
    "li2021_static": tuple(table + FULL for table in LI2021_TABLES),
    "wang2022_poster1": ("poster1", "poster1-dedup", "poster1-svm"),
    "wang2022_poster2": ("poster2",),
}
# li2021's other tables and its figures, by their keys under `li2021.examples`.
EXAMPLE_TABLES = ("table1", "table6", "table7")
FIGURES = ("figure1", "figure2", "figure3")
SIZE_TABLES = {"table2": ("classes",), "table11": ("ratings", "pairs")}
TARGETS = (
    *SCORE_TARGETS,
    *(f"li2021_{name}" for name in ("table1", "table2", "table6", "table7", "table11", *FIGURES)),
)


@dataclass(frozen=True)
class Experiment:
    """One file of scores. Its fields are the wildcards of that file's rule."""

    paper: str
    table: str
    dataset: str
    strategy: str
    model: str  # as a folder's name
    encoding: str


def example_file(target: str) -> str:
    """Where in the report's folder a target without scores keeps its content."""
    return f"examples/{target.replace('_', '-')}.json"


def report_files(target: str) -> list[str]:
    """The names of what a target writes in the report's folder."""
    stem = target.replace("_", "-")
    if target.removeprefix("li2021_") in FIGURES:
        return [f"{stem}.svg"]
    return [f"{stem}.md", f"{stem}.tex", *([f"{stem}.svg"] if target == "wang2022_poster1" else [])]
