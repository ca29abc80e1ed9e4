"""The templates of PROMPT, and their file."""

import re
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.core.records import PLACEHOLDER
from mentionvec.io.tables import read_rows

NOUN_FIELDS = ("word", "a word", "words")
CONTEXT = "{context}"  # may only open a template
_NAME_AND_REST = re.compile(r'([\w-]+)[,;] ?"?(.*?)"?')
FIELD = re.compile(r"\{(word|a word|words|[^{}|]*\|[^{}|]*)\}")


def read_templates(path: Path) -> dict[str, str]:
    """A name and a template a line, with a tab between them. A line that begins with # is a comment."""
    templates: dict[str, str] = {}
    for number, row in read_rows(path):
        cells = [" ".join(cell.split()) for cell in row if cell]
        saved_as_csv = _NAME_AND_REST.fullmatch(cells[0]) if len(cells) == 1 else None
        if saved_as_csv:
            cells = [saved_as_csv[1], saved_as_csv[2].replace('""', '"')]
        if not cells or cells[0].startswith(("#", '"#')) or {cell.lower() for cell in cells} >= {"name", "template"}:
            continue
        if PLACEHOLDER in cells[0]:
            cells.reverse()
        name, template = cells[:2] if len(cells) > 1 else ("", "")
        fault = fault_of(template) if name else "expected a name, a tab and a template"
        if not fault and templates.setdefault(name, template) != template:
            fault = f"the name {name} is taken"
        if fault:
            raise InputError(f"{path}, line {number}: {fault}")
    if not templates:
        raise InputError(f"{path}: the file has no prompts")
    return templates


def ends_at_gap(prompt: str) -> bool:
    """Whether only punctuation follows the placeholder, so that a decoder reads all that matters."""
    return not any(map(str.isalnum, prompt.partition(PLACEHOLDER)[2]))


def fault_of(template: str) -> str | None:
    if template.count(PLACEHOLDER) != 1:
        return f"a template needs {PLACEHOLDER} exactly once"
    if any({"{", "}"} & set(FIELD.sub("", side)) for side in template.removeprefix(CONTEXT).split(PLACEHOLDER)):
        return f"the fields are {{word}}, {{a word}}, {{words}}, a choice such as {{is|are}}, and an opening {CONTEXT}"
    if not set(FIELD.findall(template)) & set(NOUN_FIELDS):
        return "a template needs {word}, {a word} or {words}"
    return None
