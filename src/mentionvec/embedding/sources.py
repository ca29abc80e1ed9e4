"""A user's corpus and dictionaries, and the selections from them, which are cached."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mentionvec.core.code_hashes import code_hash
from mentionvec.corpus.reader import corpus_files
from mentionvec.recipes.recipe import Recipe
from mentionvec.selection.pipeline import select_from_corpus
from mentionvec.selection.selections import NoSentences
from mentionvec.selection.settings import SelectionSettings
from mentionvec.selection.strategies import sources_of
from mentionvec.selection.vocabulary import Vocabulary

log = logging.getLogger(__name__)
_DICTIONARIES = {"DEF", "GENERIC"}
Paths = str | Path | Sequence[str | Path]


@dataclass(frozen=True)
class Sources:
    """Where sentences come from. docs/interfaces.md explains the fields."""

    corpus: Paths = ()
    definitions: Paths = ()
    generics: Paths = ()
    seed: int = 0
    avoid_names: bool = False
    pmi_min_count: int = 10
    accept_truncated: bool = False
    threads: int = 1

    def files_of(self, source: str) -> list[Path]:
        paths = {"DEF": self.definitions, "GENERIC": self.generics}.get(source, self.corpus)
        return [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | Path) else paths)]

    def select(self, recipe: Recipe, words: Sequence[str], cache: Path) -> dict[str, Path]:
        """A selection for each of the recipe's strategies that gives any sentence."""
        selections = {}
        for strategy, size in recipe.selections.items():
            given = {s: files for s in sources_of(strategy) if s in recipe.sources and (files := self.files_of(s))}
            settings = SelectionSettings(size, self.seed, avoid_names=self.avoid_names)
            stamps = {source: _stamps(files) for source, files in given.items()}
            code = code_hash("selection.pipeline", "select_from_corpus")
            inputs = (stamps, self.accept_truncated, self.pmi_min_count, code)
            path = cache / "selections" / f"{digest(words, strategy, asdict(settings), inputs)}.h5"
            if given and not path.exists():
                self._select(strategy, given, words, settings, path)
            if path.exists():
                selections[strategy] = path
        return selections

    def _select(
        self, strategy: str, given: dict[str, list[Path]], words: Sequence[str], settings: SelectionSettings, path: Path
    ) -> None:
        corpus = self.files_of("RAND") if given.keys() - _DICTIONARIES else []
        code = code_hash("corpus.shards", "parse_corpus")
        parsed = path.parents[1] / "corpora" / digest(_stamps(corpus), self.accept_truncated, code)
        log.info("selecting sentences by %s", strategy)
        path.parent.mkdir(parents=True, exist_ok=True)
        files = {source: paths for source, paths in given.items() if source in _DICTIONARIES}
        with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            try:
                select_from_corpus(
                    corpus,
                    Vocabulary.of(words),
                    strategy,
                    settings,
                    Path(folder),
                    files=files,
                    pmi_min_count=self.pmi_min_count,
                    accept_truncated=self.accept_truncated,
                    workers=self.threads,
                    parsed=parsed,
                ).replace(path)
            except NoSentences:
                log.warning("%s finds no sentence for any word", strategy)


def digest(*parts: Any) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()


def _stamps(paths: Sequence[Path]) -> list[tuple[str, int, int]]:
    """Hashing a dump would take as long as parsing it. Unlike mtime, ctime moves with any replacement."""
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_ctime_ns) for file in corpus_files(paths)]
