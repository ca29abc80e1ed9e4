"""Tables 1, 6 and 7: what the model predicts, which words are near, and what the filter drops."""

from itertools import islice

import numpy as np

from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.suite.papers.li2021.intermediates import DatasetRun
from mentionvec.suite.report.document import Document, Table
from mentionvec.suite.tables.paper import Material

_TOP = 5
_SENTENCES = 3  # shown for a word
_MORE_WORDS = 4
_UNCOVERED = "not among the covered words"


def predictions(material: Material) -> Document:
    from mentionvec.pipeline.encoding.predictions import top_predictions

    run = DatasetRun.of(material)
    words = run.shown
    shown = {word: list(islice(found.values(), _SENTENCES)) for word, found in run.mentions(words).items()}
    mentions = [mention for listed in shown.values() for mention in listed]
    predicted = top_predictions(run.checkpoint, mentions, _TOP, run.config.encoder.max_length)
    rows = [[m.word, m.marked, ", ".join(top)] for m, top in zip(mentions, predicted, strict=True)]
    rows += [[word, _UNCOVERED, "–"] for word, listed in shown.items() if not listed]
    legend = "Each word's first random sentences, and the model's likeliest pieces once the bracketed word is masked."
    table = Table("", ["Word", "Sentence", "Predictions"], rows, text_columns=3)
    return Document(run.exhibit.title, run.describe("fp32"), [legend, table])


def neighbours(material: Material) -> Document:
    run = DatasetRun.of(material)
    words = run.shown
    nearest: dict[tuple[str, str], str] = {}
    spellings = {word: run.listed(word) for word in words}
    for method, (_, vectors) in run.methods.items():
        known = list(vectors)
        unit = unit_length(np.array(list(vectors.values())))
        for word, listed in spellings.items():
            if listed in vectors:
                order = np.argsort(-unit @ unit[known.index(listed)], kind="stable")
                nearest[word, method] = ", ".join(islice((known[n] for n in order if known[n] != listed), _TOP))
    rows = [[word, method, nearest.get((word, method), "no vector")] for word in words for method in run.methods]
    legend = "By cosine, among the dataset's covered words. Filters have the settings that Table 3 chose."
    table = Table("", ["Word", "Method", "Nearest words"], rows, text_columns=3)
    return Document(run.exhibit.title, run.describe(), [legend, table])


def dropped(material: Material) -> Document:
    run = DatasetRun.of(material)
    words = run.shown
    ranks = run.ranks
    rows = []
    for word, mentions in run.mentions([*words, *run.divided_words(_MORE_WORDS, words)]).items():
        lost = sorted((place for place in mentions if ranks[place] >= run.k), key=lambda place: -ranks[place])
        share = f"{len(lost)} of {len(mentions)}"
        rows += [[word, mentions[place].marked, str(ranks[place]), share] for place in lost[:_SENTENCES]]
        if not lost:
            rows.append([word, "none dropped" if mentions else _UNCOVERED, "–", share])
    legend = (
        "Each word's most idiosyncratic masked mentions. r of the word's other mentions are nearer than any other "
        f"word's, and the filter drops a mention if r is {run.k} or more, as Table 3 chose. Over the dataset, that is "
        f"{run.methods['AVG_filter'][0].dropped:.1%} of mentions. The configured words come first, and then those "
        "that the filter divides most evenly."
    )
    table = Table("", ["Word", "Sentence", "r", "Dropped"], rows, text_columns=2)
    return Document(run.exhibit.title, run.describe(), [legend, table])
