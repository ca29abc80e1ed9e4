"""What a fitted recipe read, so that later words are read from the same, or not at all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.languages import ENGLISH, language_code
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.sources import Sources, field_of
from mentionvec.embedding.space import Space
from mentionvec.io.files import digest, sha256, stamps
from mentionvec.io.json_files import load_json, save_json
from mentionvec.pipeline.corpus.files import corpus_files

_SETTINGS = ("seed", "avoid_names", "pmi_min_count", "accept_truncated", "text_column")
_TEXTS = ("corpus", "generics", "mentions")
_AFRESH = "or embed the whole list again"


def hashes_of(dictionaries: Sequence[Path]) -> dict[str, str]:
    hashes: dict[str, str] = {}
    for file in corpus_files(dictionaries):
        hashes[f"{file.name} ({len(hashes)})" if file.name in hashes else file.name] = sha256(file)
    return hashes


def inputs_of(recipe: Recipe, sources: Sources, cache: Path, *, needed_more: bool) -> dict[str, Any]:
    """As JSON values. Unless some word `needed_more` than its own or a given definition, the defaults stay open."""
    read = {*map(field_of, recipe.sources), *(["definitions"] if recipe.senses else [])}
    if "RAND" in recipe.selections:
        read.add("mentions")
    files = {kind: [str(path.absolute()) for path in sources.files_under(kind)] for kind in sorted(read)}
    return {
        "files": {kind: paths for kind, paths in files.items() if paths},
        "hashes": {kind: _content_of(sources, kind, cache) for kind in _TEXTS if files.get(kind)},
        "dictionary": sources.dictionary and not needed_more,
        "settings": {name: getattr(sources, name) for name in _SETTINGS},
        "language": sources.language,
        "plugins": _plugins(recipe),
    }


def sources_for(space: Space, given: Sources, cache: Path) -> Sources:
    """The given ones, and for the rest those that the space was fitted with. Only a given corpus may be another."""
    inputs: Mapping[str, Any] = space.inputs or {}
    sources = replace(given, language=language_code(given.language or inputs.get("language") or ENGLISH))
    for kind in inputs.get("files", {}):
        sources = _with_saved(kind, inputs, sources, cache)
    plugins = _plugins(space.recipe)
    for name, fingerprint in inputs.get("plugins", {}).items():
        if plugins.get(name) != fingerprint:
            raise InputError(f"the recipe was saved with another version of the plug-in {name}; give that, {_AFRESH}")
    return _with_dictionaries(space, sources, cache) if space.recipe.senses else sources


def corpus_for(inputs: Mapping[str, Any] | None, given: Sources, cache: Path) -> Sources:
    """The given corpus, or else any that a space's inputs name, without other sources of sentences."""
    sources = replace(given, mentions=(), language=given.language or (inputs or {}).get("language"))
    if inputs and "corpus" in inputs.get("files", {}):
        sources = _with_saved("corpus", inputs, sources, cache)
    return sources.with_language()


def _with_saved(kind: str, inputs: Mapping[str, Any], given: Sources, cache: Path) -> Sources:
    if given.files_under(kind):
        return given
    paths = inputs["files"][kind]
    absent = [path for path in paths if not Path(path).exists()]
    if absent:
        raise InputError(f"the recipe was saved with the {kind} {absent[0]}, which is gone; give it, {_AFRESH}")
    sources = replace(given, **{kind: paths}, **(inputs["settings"] if kind == "corpus" else {}))
    saved = inputs.get("hashes", {}).get(kind)
    if saved and saved != _content_of(sources, kind, cache):
        raise InputError(
            f"the {kind} {some_of(paths)} has changed since the recipe was fitted to it; "
            f"give it anew to use it all the same, {_AFRESH}"
        )
    return sources


def _content_of(sources: Sources, kind: str, cache: Path) -> str:
    """One hash of the files, whatever their names. It is cached, since a dump takes minutes to read."""
    files = corpus_files(sources.files_under(kind))
    path = cache / "hashes" / f"{digest(stamps(files))}.json"
    if not path.exists():
        save_json(path, {"hash": digest(sorted(map(sha256, files)))})
    return str(load_json(path)["hash"])


def _with_dictionaries(space: Space, sources: Sources, cache: Path) -> Sources:
    saved = set(space.dictionaries.values())
    own = hashes_of(sources.files_of("DEF"))
    others = [name for name, content in own.items() if content not in saved]
    if others:
        raise InputError(
            f"the recipe was not saved with this {others[0]}; give new words a column `definition`, {_AFRESH}"
        )
    if saved <= set(own.values()):  # no default one was read
        return replace(sources, dictionary=sources.dictionary and bool(space.inputs and space.inputs["dictionary"]))
    present = {*own.values(), *hashes_of(sources.default_dictionaries(cache)).values()}
    lacking = [name for name, content in space.dictionaries.items() if content not in present]
    if lacking:
        raise InputError(
            f"the recipe was saved with the dictionary {lacking[0]}, which is absent or has changed; "
            f"give that file with --definitions or under --data-dir, {_AFRESH}"
        )
    if not present <= saved:
        raise InputError(f"the recipe was saved without one of the default dictionaries; hide it, {_AFRESH}")
    return sources


def _plugins(recipe: Recipe) -> dict[str, str]:
    return {plugin.name: plugin.fingerprint for plugin in recipe.plugins}
