"""What the names in li2021's tables mean."""

from mentionvec.pipeline.completion.methods import EVERYTHING, RANDOM

_SCALES = {
    "AROU": "how exciting",
    "VAL": "how pleasant",
    "DOM": "how much in control",
    "CNC": "how concrete",
    "IMAG": "how easy to picture",
    "FAM": "how familiar",
    "AOA": "how late it is learnt",
    "SIZE": "how large",
    "GEND": "how masculine",
}
TERMS = {
    "AVG_all": "the mean of all mentions, with the noun hidden (masked)",
    "AVG_outlier": "the mean of those masked mentions that are nearest to the mean",
    "AVG_filter": "li2021's method: the mean of masked mentions, except those whose k nearest are all of that noun",
    "NM_all": "the mean of all mentions, with the noun shown (not masked)",
    "NM_outlier": "as AVG_outlier, with the noun shown",
    "NM_filter": "as AVG_filter, with the noun shown",
    "BERT_static": "the noun's input embedding in BERT, without any sentence",
    "SG": "skip-gram (word2vec) vectors",
    "GloVe": "vectors from counts of co-occurring words",
    "X-McRae": "properties of concrete nouns, such as edible or made of metal",
    "CSLB": "a larger set of properties of concrete nouns",
    "Morrow": "everyday categories, such as birds or tools",
    "WordNet": "WordNet's supersenses: broad categories, such as animal or artifact",
    "BabelNet": "BabelNet's domains: topics, such as music or medicine",
    **dict.fromkeys(("SemEval", "SimLex", "WordSim"), "pairs of words, with people's scores for how alike they are"),
    **{f"Glasgow-{scale}": f"people's ratings of a word: {meaning}" for scale, meaning in _SCALES.items()},
    **dict.fromkeys(("Wine", "Economy", "Olympics", "Transport"), "a small ontology of that subject"),
    "SUMO": "a large, general ontology",
    "Restricted": "li2021's score, which counts only predictions among the concepts and templates of the hidden rules. "
    "A user would not know those",
    "Open F1": "counts all predictions",
    RANDOM: "the graph network on random vectors, so it has the graph alone",
    "similarity(AVG_filter)": "like each row of that form, it has no graph: similar concepts vote for their rules",
    EVERYTHING: "predicts every candidate rule",
}
