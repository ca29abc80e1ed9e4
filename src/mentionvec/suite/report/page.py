"""`index.html`: all that a report's folder holds, as one page that needs no other file."""

import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

import jinja2

from mentionvec.io.files import write_text
from mentionvec.suite.report.agreement import panel_of
from mentionvec.suite.report.document import Article, Picture
from mentionvec.suite.report.latex import PREAMBLE, table_to_latex
from mentionvec.suite.report.tsv import table_to_tsv

_NEEDLESS_DIGITS = re.compile(rb"(\d\.\d\d)\d{3,}(?=[^<>]*>)")  # of the coordinates within tags
_GROUP_NAMES = re.compile(rb'(?<=<g) id="[^"]*"')  # nothing refers to them


def write_page(output: Path, name: str, sections: Mapping[str, Mapping[str, Article]]) -> None:
    """A section's keys are its anchors."""

    def embedded(picture: Picture) -> str | None:
        path = output.parent / Path(picture.file).name
        if not path.exists():
            return None
        compact = _NEEDLESS_DIGITS.sub(rb"\1", _GROUP_NAMES.sub(b"", b" ".join(path.read_bytes().split())))
        return f"data:image/svg+xml;base64,{b64encode(compact).decode()}"

    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.tests["a"] = lambda block, kind: type(block).__name__ == kind
    environment.globals.update(embedded=embedded, panel_of=panel_of, to_latex=table_to_latex, to_tsv=table_to_tsv)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    filled = {title: content for title, content in sections.items() if content}
    page = template.render(name=name, sections=filled, preamble=PREAMBLE)
    write_text(output, page + "\n")
