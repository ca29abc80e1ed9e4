"""The search behind the recommended recipe. It encodes no word that is only tested, and never opens BabelNet.

snakemake li2021_table3 --configfile config/sample.yaml ...
python -m benchmarks.recipe_search DEFINITIONS [STEP...]
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from math import log
from pathlib import Path

import numpy as np

from mentionvec import Encoder, Mention
from mentionvec.core import bundled
from mentionvec.core.records import spelling
from mentionvec.datasets.classes import Dataset, Examples
from mentionvec.evaluation.learners import Task
from mentionvec.evaluation.svm import Svm
from mentionvec.selection.definitions.sentences import definition_sentences
from mentionvec.selection.finder import tokens_of
from mentionvec.selection.prompts import prompts_of
from mentionvec.selection.selections import read_lists
from mentionvec.selection.settings import SelectionSettings
from mentionvec.selection.templates import CONTEXT, read_templates
from mentionvec.selection.vocabulary import Vocabulary
from mentionvec.vectors.variants import unit_length

RUN, KEPT = Path("results/sample/li2021"), Path("results/search")
DATASETS = ("X-McRae", "CSLB", "Morrow", "WordNet")
Candidate = tuple[str, list[np.ndarray]]  # a name, and its views


class Search:
    def __init__(self, definitions: Path) -> None:
        datasets = {name: Dataset.load(RUN / name / "dataset.h5") for name in DATASETS}
        datasets["CSLB"] = datasets["CSLB"].some_classes(25, seed=0)
        seen = [(data, [(c["train"], c["valid"]) for c in data.classes.values()]) for data in datasets.values()]
        self.words = sorted({data.words[w] for data, pairs in seen for pair in pairs for e in pair for w in e.words})
        self._tasks = [self._tasks_of(*dataset) for dataset in seen]
        found = definition_sentences([definitions], Vocabulary.of(self.words), SelectionSettings())
        self.definitions = {self.words[word]: sentence for word, (sentence,) in found.items()}
        self.templates, self.random = read_templates(bundled.PROMPTS), {}
        for name in DATASETS:
            self.random |= read_lists(RUN / name / "RAND/selection.h5", 10, filled=True)
        self.states, self.of_random = cache(self._states), cache(self._of_random)

    def _tasks_of(self, data: Dataset, pairs: list[tuple[Examples, Examples]]) -> tuple[np.ndarray, dict[str, Task]]:
        rows = np.searchsorted(self.words, data.words).clip(max=len(self.words) - 1)
        usable = (Task(*pair) for pair in pairs if 0 < pair[0].labels.mean() < 1 and pair[1].labels.any())
        return rows, {str(number): task for number, task in enumerate(usable)}

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder("google-bert/bert-base-uncased", "cpu", "int8", cache="results/cache")

    def _mentions(self, name: str) -> list[Mention]:
        """A prompt's name may begin with its context: DEF_, RAND_, or fill_ for RAND's where there is no definition."""
        if name in ("DEF", "DEF_unmasked"):
            return [Mention(word, text, 0, len(spelling(word))) for word, text in self.definitions.items()]
        kind, _, template = name.rpartition("_")
        first = {word: listed[0].sentence for word in self.words if (listed := self.random.get(word))}
        contexts = {"": {}, "DEF": self.definitions, "RAND": first, "fill": first}[kind]
        words = [word for word in first if word not in self.definitions] if kind == "fill" else self.words
        return [mention for (mention,) in prompts_of(words, [CONTEXT + self.templates[template]], contexts)]

    def _states(self, name: str) -> np.ndarray:
        """By word and layer. Zeros where a word has no such mention."""
        if not (path := KEPT / f"{name}.npz").exists():
            mentions = self._mentions(name)
            encoded = self.encoder.encode_layers(mentions, masked=name != "DEF_unmasked")
            states = np.zeros((len(self.words), *encoded.shape[1:]), np.float16)
            states[np.searchsorted(self.words, [mention.word for mention in mentions])] = encoded
            KEPT.mkdir(exist_ok=True)
            np.savez(path, x=states)
        return np.load(path)["x"]

    def view(self, *names: str, layers: Sequence[int] = (12,)) -> np.ndarray:
        return np.mean([self.states(name)[:, np.array(layers) - 1].mean(1, np.float32) for name in names], axis=0)

    def _of_random(self, encoding: str) -> dict[Mention, np.ndarray]:
        mentions = [mention for word in self.words for mention in self.random.get(word, ())]
        return dict(zip(mentions, self.encoder.encode(mentions, encoding), strict=True))

    def corpus_view(self, choose: Callable[[list[Mention]], list[Mention]], encoding: str = "MASK") -> np.ndarray:
        vectors, lists = self.of_random(encoding), (self.random.get(word) for word in self.words)
        return np.array([np.mean([vectors[m] for m in choose(ms)], 0) if ms else np.zeros(768, "f") for ms in lists])

    def show(self, name: str, views: list[np.ndarray]) -> float:
        """Validation MAP. Each dataset has one C: one for each class would fit the validation words."""
        centred = [(view - view[view.any(1)].mean(0)) * view.any(1)[:, None] for view in views]
        joined, scores = unit_length(np.hstack(list(map(unit_length, centred)))), []
        for rows, tasks in self._tasks:
            tuned = (Svm([c])(joined[rows], tasks).values() for c in (0.1, 1, 10))
            scores.append(100 * max(np.mean([classifier.validation_ap for classifier in svms]) for svms in tuned))
        print(f"{name:58}", *(f"{score:8.1f}" for score in (*scores, np.mean(scores))), flush=True)
        return float(np.mean(scores))


def prompts(search: Search) -> Iterator[Candidate]:
    """Each alone, and then the mean of the best few."""
    alone = {name: search.show(name, [search.view(name)]) for name in search.templates if "_" not in name}
    ranked = sorted(alone, key=lambda name: -alone[name])
    for count in (2, 4, 6, 8, len(ranked)):
        yield f"the best {count} ({ranked[count - 1]} is the last)", [search.view(*ranked[:count])]
    yield "the best 4, side by side", [search.view(name) for name in ranked[:4]]


def layers(search: Search) -> Iterator[Candidate]:
    for name in ("kind", "DEF_kind", "DEF"):
        for chosen in ((12,), (11,), (9, 10, 11, 12)):
            yield f"{name}, layers {chosen}", [search.view(name, layers=chosen)]


def sentences(search: Search) -> Iterator[Candidate]:
    """Two of a word's ten random sentences, chosen without the model."""
    tokens = {m: set(tokens_of(m.sentence)) for listed in search.random.values() for m in listed}
    counts = Counter(token for listed in tokens.values() for token in listed)

    def diverse(listed: list[Mention]) -> list[Mention]:
        first = tokens[listed[0]]
        return [listed[0], min(listed[1:], key=lambda m: len(tokens[m] & first) / len(tokens[m] | first))]

    def informative(listed: list[Mention]) -> list[Mention]:
        return sorted(listed, key=lambda m: np.mean([log(counts[token]) for token in tokens[m]]))[:2]

    choices = {"first": lambda listed: listed[:2], "diverse": diverse, "with the rarest tokens": informative}
    choices["shortest"] = lambda listed: sorted(listed, key=lambda m: len(m.sentence))[:2]
    yield from ((f"2 sentences, {name}", [search.corpus_view(choose)]) for name, choose in choices.items())
    yield "10 sentences", [search.corpus_view(list)]


def mixes(search: Search) -> Iterator[Candidate]:
    view = search.view
    kind, filled = view("DEF_kind"), view("fill_kind")
    yield from ((name, [view(name)]) for name in ("DEF_kind", "DEF_sibling", "DEF_adjective", "DEF_unmasked"))
    yield "DEF_kind, filled from the corpus", [np.where(filled.any(1)[:, None], filled, kind)]
    parts = {
        "A": kind,
        "B": view("DEF_sibling"),
        "C": view("DEF_adjective"),
        "D": view("DEF"),
        "P": view("adjective", "sibling", "kind", "example"),
        "Q": view("adjective", "quality", "material", "use"),
        "U": view("DEF_unmasked"),
        "R": search.corpus_view(list),
    }
    parts |= {"M": (parts["A"] + parts["B"]) / 2, "S": view("adjective", "sibling", "material", "use", "example")}
    for letters in ("AB", "ABC", "AP", "AQ", "AS", "MS", "ABS", "ABQ", "ADS", "ABDS", "ABSU", "ABSR"):
        yield " + ".join(letters), [parts[letter] for letter in letters]


def contexts(search: Search) -> Iterator[Candidate]:
    """For a user who has a corpus, but no dictionary."""
    kind, in_context = search.view("kind"), search.view("RAND_kind")
    properties = search.view("adjective", "quality", "material", "use")
    yield "kind after a random sentence", [in_context]
    yield "kind + Q", [kind, properties]
    yield "kind after a random sentence + Q", [in_context, properties]
    for count in (2, 10):
        yield f"kind + Q + {count} masked sentences", [kind, properties, search.corpus_view(lambda ms, n=count: ms[:n])]


STEPS = {step.__name__: step for step in (prompts, layers, sentences, mixes, contexts)}

if __name__ == "__main__":
    search = Search(Path(sys.argv[1]))
    print(f"{'':58}", *(f"{name:>8}" for name in (*DATASETS, "mean")))
    for step in sys.argv[2:] or STEPS:
        for candidate in STEPS[step](search):
            search.show(*candidate)
