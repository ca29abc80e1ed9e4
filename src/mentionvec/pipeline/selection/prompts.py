"""PROMPT: sentences that show the word and mask one of its properties. They need no corpus."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from mentionvec.core.records import PLACEHOLDER, Mention, spelling
from mentionvec.pipeline.selection.inflection import is_abbreviated_name, plurals_of, with_article
from mentionvec.pipeline.selection.templates import CONTEXT, FIELD, NOUN_FIELDS

# Nouns that take neither "a" nor a plural, by their endings or in full.
_UNCOUNTED = re.compile(
    r"\w{3,}(ness|ology|ism|ics|ware)|advice|air|baggage|beef|blood|bread|butter|cattle|clothing|cutlery|electricity"
    r"|equipment|evidence|flour|furniture|garlic|gold|health|homework|honey|hydrogen|information|jewell?e?ry|knowledge"
    r"|luggage|machinery|milk|money|mud|music|news|nitrogen|oxygen|pork|poultry|research|rice|sand|scenery|silver"
    r"|spinach|steel|traffic|underwear|water|wealth|weather|wheat|wool"
)
_COUNTED = re.compile(r"organism|mechanism|witness|business|harness|illness|apology|anthology")


@dataclass(frozen=True)
class Noun:
    word: str
    with_article: str
    plural: str
    is_plural: bool = False

    @classmethod
    def of(cls, word: str) -> Self:
        """A word's forms. A name, a mass noun and a word that is listed in the plural get no article and no plural."""
        text = spelling(word)
        last = text.rpartition(" ")[2]
        uncounted = _UNCOUNTED.fullmatch(last) and not _COUNTED.search(last)
        is_name = (text.istitle() and text[0].isalpha()) or is_abbreviated_name(text)
        if uncounted or is_name or not (text[0].isalnum() and last[-1].isalnum() and any(map(str.isalpha, last))):
            return cls(text, text, text, is_plural=last == "cattle")
        plural = plurals_of(text)[0]
        # inflect knows the singulars that end in s, and adds a bare s only to the others.
        if text.endswith("s") and (plural == f"{text}s" or (plural == text and not text.endswith("ies"))):
            return cls(text, text, text, is_plural=True)
        return cls(text, with_article(text), plural)


def prompts_of(words: Sequence[str], templates: Sequence[str], contexts: Mapping[str, str]) -> Iterator[list[Mention]]:
    """For each word, a mention for each template."""
    for word in words:
        noun = Noun.of(word)
        yield [_prompt(word, noun, template, contexts.get(word, "")) for template in templates]


def _prompt(word: str, noun: Noun, template: str, context: str) -> Mention:
    """A filled template. Its span is the template's placeholder, even if the word or context has the same text."""
    plural = noun.is_plural or ("{words}" in template and noun.with_article != noun.word)
    forms = dict(zip(NOUN_FIELDS, (noun.word, noun.with_article, noun.plural), strict=True))
    before, after = (
        FIELD.sub(lambda field: forms.get(field[1]) or field[1].split("|")[plural], side)
        for side in template.removeprefix(CONTEXT).lstrip().split(PLACEHOLDER)
    )
    before = before[:1].upper() + before[1:]
    if context and template.startswith(CONTEXT):
        before = f"{context} {before}"
    return Mention(word, before + PLACEHOLDER + after, len(before), len(before) + len(PLACEHOLDER))
