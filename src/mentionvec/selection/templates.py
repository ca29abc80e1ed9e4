"""The templates of PROMPT, and their file. The Snakefile imports this, so it stays light."""

import re
from pathlib import Path

from mentionvec.errors import InputError
from mentionvec.files import read_rows
from mentionvec.records import PLACEHOLDER

NOUN_FIELDS = ("word", "a word", "words")
CONTEXT = "{context}"  # may only open a template
FIELD = re.compile(r"\{(word|a word|words|[^{}|]*\|[^{}|]*)\}")


def read_templates(path: Path) -> dict[str, str]:
    """A name and a template a line, with a tab between them. A line that begins with # is a comment."""
    templates: dict[str, str] = {}
    for number, row in read_rows(path):
        name, *cells = filter(None, row) if any(row) else ["#"]
        if name.startswith("#") or [cell.lower() for cell in (name, *cells)] == ["name", "template"]:
            continue
        fault = fault_of(cells[0]) if len(cells) == 1 else "expected a name, a tab and a template"
        if not fault and templates.setdefault(name, cells[0]) != cells[0]:
            fault = f"the name {name} is taken"
        if fault:
            raise InputError(f"{path}, line {number}: {fault}")
    if not templates:
        raise InputError(f"{path}: the file has no prompts")
    return templates


def fault_of(template: str) -> str | None:
    if template.count(PLACEHOLDER) != 1:
        return f"a template needs {PLACEHOLDER} exactly once"
    if any({"{", "}"} & set(FIELD.sub("", side)) for side in template.removeprefix(CONTEXT).split(PLACEHOLDER)):
        return f"the fields are {{word}}, {{a word}}, {{words}}, a choice such as {{is|are}}, and an opening {CONTEXT}"
    if not set(FIELD.findall(template)) & set(NOUN_FIELDS):
        return "a template needs {word}, {a word} or {words}"
    return None
