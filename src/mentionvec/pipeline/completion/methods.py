"""The names of the rows that stand beside a method in ontology completion."""

RANDOM = "random"  # the R-GCN on random features
EVERYTHING = "everything"  # predicts every candidate
SHARED_WORD = "shared word"  # predicts each pair of names that have a word in common


def without_graph(method: str) -> str:
    """The row in which a method's vectors complete an ontology by similarity alone."""
    return f"similarity({method})"


def shuffled(method: str) -> str:
    """The row in which the R-GCN has a method's vectors, but each for another concept."""
    return f"shuffled({method})"


RANKER = "RANKER"  # the learnt ranker, on the recipe's vectors
OPEN_MODEL = "RANKER(open model)"  # the same, with the open protocol's model and threshold under both scores


def ranker_with(vectors: str) -> str:
    return f"{RANKER}({vectors})"
