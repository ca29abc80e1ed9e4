"""A user's corpus and dictionaries, and the selections from them, which are cached."""

import logging
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from mentionvec.core.errors import InputError
from mentionvec.core.languages import ENGLISH, language_code
from mentionvec.embedding.dictionaries import default_dictionaries
from mentionvec.embedding.recipe import Recipe
from mentionvec.io import store
from mentionvec.io.checksums import is_intact
from mentionvec.io.code_memo import remembered_code_hash
from mentionvec.io.files import digest, stamps
from mentionvec.io.locations import default_data_dir
from mentionvec.pipeline.corpus.files import corpus_files, named_files
from mentionvec.pipeline.corpus.settings import CorpusSettings
from mentionvec.pipeline.selection.selections import NoSentences, select_given
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import STRATEGIES, sources_of
from mentionvec.pipeline.selection.vocabulary import Variants, Vocabulary

log = logging.getLogger(__name__)
_DICTIONARIES = {"DEF", "GENERIC"}
Paths = str | Path | Sequence[str | Path]


def field_of(source: str) -> str:
    """The field of `Sources` that supplies a source of sentences."""
    return {"DEF": "definitions", "GENERIC": "generics"}.get(source, "corpus")


@dataclass(frozen=True)
class Sources:
    """Where `embed` finds sentences and definitions.

    Args:
        corpus: files or folders of text.
        definitions: dictionaries, which outrank the default ones.
        generics: GenericsKB's files, for the strategy GENERIC.
        seed: for the sampled sentences.
        avoid_names: whether to skip mentions inside names, such as Britney Spears for spear.
        pmi_min_count: for PMI, the fewest sentences that a word shares with a neighbour.
        accept_truncated: whether to keep the whole pages of a corpus file that was cut short.
        threads: the processes that parse a corpus. With more than one, a script needs its `__main__` guard.
        dictionary: whether to use the default dictionaries, Wiktionary and WordNet.
        data_dir: where those are looked for before they are downloaded. By default $MENTIONVEC_DATA, or `data`.
        mentions: files of your own mentions, as `select` writes them. Views of RAND read them before the corpus.
        language: of the corpus and the words, as a code such as "fr". By default a dump's own, or that of the text.
        text_column: the column that holds the text, in a corpus of tables or records.

    Example:
        >>> Sources(definitions="glossary.tsv", dictionary=False).files_of("DEF")[0].name
        'glossary.tsv'
    """

    corpus: Paths = ()
    definitions: Paths = ()
    generics: Paths = ()
    seed: int = 0
    avoid_names: bool = False
    pmi_min_count: int = 10
    accept_truncated: bool = False
    threads: int = 1
    dictionary: bool = True
    data_dir: str | Path | None = None
    mentions: Paths = ()
    language: str | None = None
    text_column: str | None = None

    @property
    def reading(self) -> CorpusSettings:
        return CorpusSettings(self.accept_truncated, self.language, self.text_column)

    def with_language(self) -> Self:
        """With the language as a plain code, and found out from any corpus if it was not given."""
        if not self.files_of("RAND"):
            return replace(self, language=language_code(self.language)) if self.language else self
        from mentionvec.pipeline.corpus.reader import language_of

        return replace(self, language=language_of(self.files_of("RAND"), self.reading))

    def parsed(self, cache: Path) -> list[Path]:
        """The shards of the corpus's sentences, which the cache keeps."""
        from mentionvec.pipeline.corpus.parsing import parse_once

        folder = self.parsed_folder(cache)
        if not all(map(is_intact, folder.glob("*.h5"))):
            shutil.rmtree(folder)
        return parse_once(self.files_of("RAND"), folder, self.reading, workers=self.threads)

    def parsed_folder(self, cache: Path) -> Path:
        parser = remembered_code_hash("pipeline.corpus.parsing", "parse_corpus", cache)
        files = named_files(self.files_of("RAND"))
        return cache / "corpora" / digest(stamps(files), list(files.values()), asdict(self.reading), parser)

    @classmethod
    def of(cls, given: "Sources | Paths") -> "Sources":
        return given if isinstance(given, Sources) else cls(given)

    def files_of(self, source: str) -> list[Path]:
        """The dictionaries for DEF, the generics for GENERIC, and the corpus for any other source of sentences."""
        return self.files_under(field_of(source))

    def files_under(self, name: str) -> list[Path]:
        paths = getattr(self, name)
        return [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | Path) else paths)]

    def default_dictionaries(self, cache: Path) -> list[Path]:
        data_dir = Path(self.data_dir or default_data_dir()).expanduser()
        return default_dictionaries(data_dir, cache) if self.dictionary else []

    def supplies(self, source: str) -> bool:
        return bool(self.files_of(source) or (source == "RAND" and self.mentions))

    def select(self, recipe: Recipe, words: Sequence[str], cache: Path, variants: Variants) -> dict[str, Path]:
        """A cached file of selected sentences for each of the recipe's strategies that finds any."""
        selections = {}
        for strategy, size in recipe.selections.items():
            wanted = (source for source in sources_of(strategy) if source in recipe.sources)
            given = {source: self.files_of(source) for source in wanted if self.files_of(source)}
            settings = SelectionSettings(size, self.seed, avoid_names=self.avoid_names)
            if strategy in recipe.windowed:
                settings = replace(settings, max_tokens=sys.maxsize)
            changes = {source: stamps(corpus_files(files)) for source, files in given.items()}
            plugins = [plugin.fingerprint for plugin in STRATEGIES.plugins(given)]
            code = remembered_code_hash("pipeline.selection.pipeline", "select_from_corpus", cache) if given else None
            inputs = (changes, asdict(self.reading), variants, self.pmi_min_count, code, *plugins)
            path = cache / "selections" / f"{digest(words, strategy, asdict(settings), inputs)}.h5"
            if given and not _is_whole(path):
                self._select(strategy, given, Vocabulary.of(words, self.language or ENGLISH, variants), settings, path)
            if path.exists():
                selections[strategy] = path
        if self.mentions and "RAND" in recipe.selections:
            selections["RAND"] = self._given(words, variants, recipe.selections["RAND"], selections.get("RAND"), cache)
        return selections

    def _given(
        self, words: Sequence[str], variants: Variants, size: int, from_corpus: Path | None, cache: Path
    ) -> Path:
        files = self.files_under("mentions")
        code = remembered_code_hash("pipeline.selection.selections", "select_given", cache)
        path = cache / "selections" / f"{digest(words, size, stamps(files), str(from_corpus), code)}.h5"
        if not _is_whole(path):
            select_given(
                files, words, "GIVEN", size, from_corpus, path, language=self.language or ENGLISH, variants=variants
            )
        return path

    def _select(
        self, strategy: str, given: dict[str, list[Path]], words: Vocabulary, settings: SelectionSettings, path: Path
    ) -> None:
        from mentionvec.pipeline.selection.pipeline import (
            select_from_corpus,  # slow to import, and the default needs none
        )

        corpus = self.files_of("RAND") if given.keys() - _DICTIONARIES else []
        parsed = self.parsed_folder(path.parents[1]) if corpus else None
        log.info("selecting sentences by %s", strategy)
        path.parent.mkdir(parents=True, exist_ok=True)
        files = {source: paths for source, paths in given.items() if source in _DICTIONARIES}

        def attempt() -> None:
            with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
                select_from_corpus(
                    corpus,
                    words,
                    strategy,
                    settings,
                    Path(folder),
                    files=files,
                    pmi_min_count=self.pmi_min_count,
                    reading=self.reading,
                    workers=self.threads,
                    parsed=parsed,
                ).replace(path)

        try:
            try:
                attempt()
            except store.Damaged:
                log.warning("%s: the cached corpus is damaged, and is parsed again", parsed)
                shutil.rmtree(self.parsed_folder(path.parents[1]), ignore_errors=True)
                attempt()
        except NoSentences:
            log.warning("%s finds no sentence for any word", strategy)


@dataclass(frozen=True)
class SelectedSources(Sources):
    """Sources whose sentences the workflow's own rules have selected already, shard by shard."""

    selections: Mapping[str, Path] = field(default_factory=dict)  # by strategy

    def supplies(self, source: str) -> bool:
        return any(source in sources_of(strategy) for strategy in self.selections)

    def select(self, recipe: Recipe, words: Sequence[str], cache: Path, variants: Variants) -> dict[str, Path]:
        return {strategy: self.selections[strategy] for strategy in recipe.selections}


def _is_whole(selection: Path) -> bool:
    try:
        return selection.exists() and bool(store.kind_of(selection))
    except InputError:
        selection.unlink()
        return False
