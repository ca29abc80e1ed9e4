"""The workflow's named targets. The Snakefile imports this, so it stays light."""

from dataclasses import dataclass, replace

NO_STRATEGY = "NONE"  # the folder of vectors that need no sentences
BASELINE = "FILE"  # in the place of an encoding, for vectors that need no language model
SKIPGRAM = "SG"
FULL = "-full"  # ends the names of tables, and of li2021's folder, that have whole datasets and no corpus
# Table 5 has a folder of its own, in which the concepts of all ontologies are one dataset.
ONTOLOGY, CONCEPTS = "ontology", "concepts"
# So have the recipe's tables: one folder for whole datasets, and one for the words that li2021's rows are scored on.
WHOLE, ABLATION, COMPARISON = "best", "best-ablation", "best-models"
BEST_TABLES = {"classes": "best", "pairs": "best-similarity", "ratings": "best-ratings"}
BEST, RECIPE = "BEST", "RECIPE"  # the recipe's row, and what stands in the place of its encoding
PAPERS = ("li2021", f"li2021{FULL}", "wang2022", ONTOLOGY, WHOLE, ABLATION)
CONTROLS = "_controls"  # in the place of a model, for the rows that use no vectors
RANDOM, EVERYTHING = "random", "everything"  # those rows
LI2021_TABLES = ("3", "4", "8", "9", "10", "12")
SVM_GRIDS = {"3": "linear", "8": "rbf", "9": "in_domain", "10": "regression", "12": "regression"}  # keys under `svm`
# The targets that are views of `results.tsv`, and the tables of scores that each fills.
SCORE_TARGETS = {
    **{f"li2021_table{table}": (table,) for table in LI2021_TABLES},
    "li2021_table5": ("5",),
    "li2021_static": tuple(table + FULL for table in LI2021_TABLES),
    "wang2022_poster1": ("poster1", "poster1-dedup", "poster1-svm"),
    "wang2022_poster2": ("poster2",),
    "best": tuple(BEST_TABLES.values()),
    "best_ablation": (ABLATION,),
    "best_models": (COMPARISON,),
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

    @property
    def listed_table(self) -> str:
        """The table under which `SCORE_TARGETS` lists it. The config names Table 5's variants."""
        return "5" if self.paper == ONTOLOGY else self.table

    @property
    def pooled(self) -> "Experiment":
        """With the dataset that its vectors are made for."""
        return replace(self, dataset=CONCEPTS) if self.paper == ONTOLOGY else self


def without_graph(method: str) -> str:
    """The row in which a method's vectors complete an ontology by similarity alone."""
    return f"similarity({method})"


def example_file(target: str) -> str:
    """Where in the report's folder a target without scores keeps its content."""
    return f"examples/{target.replace('_', '-')}.json"


def report_files(target: str) -> list[str]:
    """The names of what a target writes in the report's folder."""
    stem = target.replace("_", "-")
    if target.removeprefix("li2021_") in FIGURES:
        return [f"{stem}.svg"]
    return [f"{stem}.md", f"{stem}.tex", *([f"{stem}.svg"] if target in ("wang2022_poster1", "best_ablation") else [])]
