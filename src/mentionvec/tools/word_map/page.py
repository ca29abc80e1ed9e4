"""The map as a page. Its scripts lie beside this file."""

from pathlib import Path

import jinja2

from mentionvec.core.records import Quote
from mentionvec.io.files import write_text
from mentionvec.io.headers import beside
from mentionvec.io.tsv import tsv_line
from mentionvec.tools.word_map.content import UNLABELLED, WordMap


def write_page(content: WordMap, path: Path) -> None:
    colourings = {
        title: [group._asdict() | {"rows": group.rows.tolist()} for group in content.groups(title)]
        for title in content.colourings
    }
    data = {
        "words": list(content.words),
        "points": content.points.astype(float).round(4).tolist(),
        "priorities": content.by_priority.tolist(),
        "colourings": list(colourings.items()),
        "unlabelled": UNLABELLED,
        "definitions": list(content.definitions),
        "neighbours": content.neighbours.tolist(),
        "columns": [(title, list(cells)) for title, cells in content.columns.items()],
        "neighboursLabels": list(content.neighbours_labels.items()),
        "quotes": [list(map(_parts_of, quotes)) for quotes in content.quotes],
        "lines": _lines(content),
    }
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    write_text(path, environment.get_template("page.html").render(data=data))


def _parts_of(quote: Quote) -> list[str]:
    """Cut here, since JavaScript counts characters in another way."""
    mention = quote.mention
    text = mention.sentence
    return [quote.document, text[: mention.start], text[mention.start : mention.end], text[mention.end :]]


def _lines(content: WordMap) -> list[str]:
    """The header and each word's line of TSV, from which a selection is copied or saved."""
    columns = {"word": content.words}
    for title, groups in content.colourings.items():
        columns[title] = ["; ".join(names) for names in groups]
    for title, cells in content.columns.items():
        columns[beside(columns, title)] = cells
    return [tsv_line(row) for row in (columns, *zip(*columns.values(), strict=True))]
