"""`terms` against the terms that ACTER's annotators marked, beside YAKE. Weights are fitted on the other fields."""

import argparse
import logging
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yake
from sklearn.linear_model import LogisticRegression

from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.reader import language_of, read_corpus
from mentionvec.pipeline.corpus.settings import CorpusSettings
from mentionvec.pipeline.terms.grammar import Grammar
from mentionvec.pipeline.terms.phrases import phrases_of
from mentionvec.pipeline.terms.prose import prose_of
from mentionvec.pipeline.terms.ranking import find_terms
from mentionvec.pipeline.terms.scoring import WEIGHTS, features_of
from mentionvec.pipeline.terms.text import Text
from mentionvec.pipeline.terms.words import Words

FIRST = 200
FOR_F1 = 1000
# Annotators marked rare terms too, of which few can be told from other rare phrases, so a ranking wants more of counts.
COUNT_BONUSES = (0, 0.25, 0.5)
CORPORA = ("corruption", "dressage", "wind", "dressage-fr", "wind-nl")


@dataclass(frozen=True)
class Corpus:
    name: str
    language: str
    pages: list[Page]
    raw: str
    gold: set[str]

    @classmethod
    def read(cls, path: Path) -> "Corpus":
        name = path.name.partition(".")[0]
        language = language_of([path])
        pages = [page for batch in read_corpus([path], CorpusSettings(language=language)) for page in batch]
        raw = "\n\n".join(pd.read_json(path, lines=True)["text"])
        gold = path.with_name(f"{name}-terms.tsv").read_text().splitlines()[1:]
        return cls(name, language, pages, raw, set(map(plain, gold)))

    @property
    def field(self) -> str:
        return self.name.partition("-")[0]

    def candidates(self) -> pd.DataFrame:
        """Those that occur twice, with whether they are `marked` in their first spelling."""
        grammar = Grammar.of(self.language)
        text = Text.of(prose_of(self.pages, self.language), grammar)
        words = Words.of(text, grammar)
        tables = []
        for phrases in phrases_of(text, words, least_count=2):
            marked = [plain(text.written(tokens)) in self.gold for tokens in phrases.first_spellings(text)]
            tables.append(pd.DataFrame(features_of(phrases, text, words)).assign(marked=marked))
        return pd.concat(tables)

    def scores(self, ranked: list[str], who: str) -> dict[str, float]:
        hits = [term in self.gold for term in dict.fromkeys(map(plain, ranked))]
        return {
            f"{who}: first {FIRST}": 100 * sum(hits[:FIRST]) / FIRST,
            f"{who}: F1 of {FOR_F1}": 200 * sum(hits[:FOR_F1]) / (FOR_F1 + len(self.gold)),
        }


def plain(term: str) -> str:
    return term.lower().replace("’", "'")


def fitted(candidates: dict[str, pd.DataFrame], corpora: list[Corpus]) -> dict[str, float]:
    features = pd.concat(candidates[corpus.name] for corpus in corpora)
    marked = features.pop("marked")
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(features, marked)
    weights = {name: round(weight, 2) for name, weight in zip(features, model.coef_[0].tolist(), strict=True)}
    choices = [weights | {"count": round(weights["count"] + bonus, 2)} for bonus in COUNT_BONUSES]
    return max(choices, key=lambda choice: sum(ours(corpus, choice)[f"ours: first {FIRST}"] for corpus in corpora))


def ours(corpus: Corpus, weights: dict[str, float]) -> dict[str, float]:
    return corpus.scores([found.term for found in find_terms(corpus.pages, corpus.language, FOR_F1, weights)], "ours")


def row_of(corpus: Corpus, weights: dict[str, float]) -> dict[str, float]:
    theirs = yake.KeywordExtractor(lan=corpus.language, n=3, top=FOR_F1).extract_keywords(corpus.raw)
    return ours(corpus, weights) | corpus.scores([term for term, _ in theirs], "YAKE")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.terms", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "further", type=Path, nargs="*", help="NAME.jsonl beside NAME-terms.tsv, for the shipped weights"
    )
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    corpora = [Corpus.read(options.data / f"documents/{name}.jsonl.xz") for name in CORPORA]
    candidates = {corpus.name: corpus.candidates() for corpus in corpora}
    print("Fitted on all:", fitted(candidates, corpora))
    rows = {}
    for corpus in corpora:
        others = [other for other in corpora if other.field != corpus.field]
        rows[corpus.name] = row_of(corpus, fitted(candidates, others))
    rows["mean of the English"] = pd.DataFrame(rows)[list(CORPORA[:3])].mean(axis=1).to_dict()
    for corpus in map(Corpus.read, options.further):
        rows[corpus.name] = row_of(corpus, WEIGHTS)
    print(pd.DataFrame(rows).T.round(1).to_string())


if __name__ == "__main__":
    main()
