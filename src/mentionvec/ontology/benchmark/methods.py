"""The names of the rows that stand beside a method in ontology completion."""

RANDOM = "random"  # the R-GCN on random features
EVERYTHING = "everything"  # predicts every candidate


def without_graph(method: str) -> str:
    """The row in which a method's vectors complete an ontology by similarity alone."""
    return f"similarity({method})"


RANKER = "RANKER"  # the learnt ranker, on the recipe's vectors


def ranker_with(vectors: str) -> str:
    return f"{RANKER}({vectors})"
