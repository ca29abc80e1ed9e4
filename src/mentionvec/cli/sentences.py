"""The commands that show sentences: `extract` and `select`."""

import json
import logging
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from mentionvec.cli import options
from mentionvec.core import bundled
from mentionvec.core.errors import InputError, some_of
from mentionvec.core.parallel import available_cores
from mentionvec.pipeline.corpus.settings import CorpusSettings
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.strategies import PROMPT, STRATEGIES, sources_of

log = logging.getLogger(__name__)
app = typer.Typer()


def _reading(corpus: list[Path], accept_truncated: bool, language: str | None, column: str | None) -> CorpusSettings:
    from mentionvec.pipeline.corpus.reader import language_of

    settings = CorpusSettings(accept_truncated, language, options.text_column(column))
    return replace(settings, language=language_of(corpus, settings))


@app.command()
def extract(
    corpus: options.Corpus,
    output: options.Output = None,
    language: options.Language = None,
    column: options.TextColumn = None,
    accept_truncated: options.AcceptTruncated = False,
    threads: options.Threads = None,
) -> None:
    """Write a corpus's sentences as JSON Lines: title, lead, text."""
    from mentionvec.pipeline.corpus.context import Summary
    from mentionvec.pipeline.corpus.reader import read_corpus

    quote = json.JSONEncoder(ensure_ascii=False).encode
    summary = Summary()
    reading = _reading(corpus, accept_truncated, language, column)
    workers = threads or available_cores()
    with options.open_output(output, corpus) as file:
        for pages in read_corpus(corpus, reading, workers=workers, summary=summary):
            for page in pages:
                title = quote(page.title)
                lines = (
                    f'{{"title": {title}, "lead": {"true" if index < page.lead else "false"}, "text": {quote(text)}}}\n'
                    for index, text in enumerate(page.sentences)
                )
                file.write("".join(lines).encode())
    log.info("%s", summary)


@app.command()
def select(
    corpus: Annotated[list[Path] | None, typer.Argument(help=f"{options.CORPUS_HELP} PROMPT needs none.")] = None,
    *,
    words: options.Words,
    strategy: Annotated[str, typer.Option(help=f"One of {', '.join(STRATEGIES.built_in)}; or a plug-in's.")] = "RAND",
    sentences: Annotated[int, typer.Option("-n", "--sentences", min=1, help="The most sentences a word.")] = 20,
    definitions: options.Definitions = None,
    generics: options.Generics = None,
    prompts: options.Prompts = None,
    pmi_min_count: options.PmiMinCount = 10,
    avoid_names: options.AvoidNames = False,
    seed: options.Seed = 0,
    language: options.Language = None,
    column: options.TextColumn = None,
    output: options.Output = None,
    accept_truncated: options.AcceptTruncated = False,
    threads: options.Threads = None,
) -> None:
    """Write each word's best sentences as JSON Lines: word, sentence, start, end, source."""
    from mentionvec.io.word_lists import listed_terms, variants_of
    from mentionvec.pipeline.selection.pipeline import select_from_corpus
    from mentionvec.pipeline.selection.selections import (
        read_contexts,
        read_mentions,
        read_sources,
        read_words,
        select_prompts,
    )
    from mentionvec.pipeline.selection.templates import read_templates
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    strategy = strategy.upper()
    STRATEGIES.require(strategy)
    corpus = corpus or []
    files = {"DEF": definitions or [], "GENERIC": generics or []}
    for source, option in (("DEF", "--definitions"), ("GENERIC", "--generics")):
        if source in sources_of(strategy) and not files[source]:
            raise InputError(f"the strategy {strategy} needs {option} FILE")
    if not corpus and strategy not in (PROMPT, *files):
        raise InputError(f"the strategy {strategy} needs a corpus")
    drawn = {*sources_of(strategy), *(["DEF"] if strategy == PROMPT else [])}
    idle: dict[str, object] = {
        "--definitions": definitions and "DEF" not in drawn,
        "--generics": generics and "GENERIC" not in drawn,
    }
    idle |= {"--prompts": prompts and strategy != PROMPT, "--pmi-min-count": pmi_min_count != 10 and "PMI" not in drawn}
    options.warn_of_idle(f"with the strategy {strategy}", idle)
    listed = listed_terms(words)
    reading = _reading(corpus, accept_truncated, language, column)
    vocabulary = Vocabulary.of([term.word for term in listed], str(reading.language), variants_of(listed))
    inputs = [*corpus, words, prompts, *files["DEF"], *files["GENERIC"]]
    with options.open_output(output, inputs) as file, TemporaryDirectory(prefix="mentionvec-") as folder:

        def select_by(name: str) -> Path:
            return select_from_corpus(
                corpus,
                vocabulary,
                name,
                SelectionSettings(sentences, seed, avoid_names=avoid_names),
                Path(folder),
                files={source: paths for source, paths in files.items() if paths},
                pmi_min_count=pmi_min_count,
                reading=reading,
                workers=threads or available_cores(),
            )

        if strategy == PROMPT:
            templates = list(read_templates(prompts or bundled.PROMPTS).values())[:sentences]
            contexts = read_contexts(select_by("DEF")) if corpus or definitions else {}
            selection = Path(folder, "prompts.h5")
            select_prompts(vocabulary.words, templates, contexts, selection)
        else:
            selection = select_by(strategy)
        for mention, source in zip(read_mentions(selection), read_sources(selection), strict=True):
            file.write(f"{json.dumps(asdict(mention) | {'source': source}, ensure_ascii=False)}\n".encode())
        lacking = sorted(set(vocabulary.words) - set(read_words(selection)[0]))
        if lacking:
            log.warning("%d of %d words have no sentence: %s", len(lacking), len(vocabulary.words), some_of(lacking))
