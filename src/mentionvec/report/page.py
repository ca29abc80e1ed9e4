"""`index.html`: all that a report's folder holds, as one page that needs no other file."""

from base64 import b64encode
from pathlib import Path

import jinja2

from mentionvec.files import write_text
from mentionvec.report import claims, li2021, provenance, setup
from mentionvec.report.document import Document, Picture
from mentionvec.report.folder import Folder
from mentionvec.targets import FIGURES, SCORE_TARGETS, TARGETS

_CHOSEN = (
    "k and the outlier share (keep) are chosen once a dataset, on validation data. C and gamma are chosen for each "
    "class or scale, and the most frequent value is shown. In Table 4, k and keep are fixed beforehand."
)


def write_page(folder: Folder, output: Path) -> None:
    def documents(targets: list[str]) -> dict[str, Document]:
        return {target: document for target in targets if (document := folder.document(target, with_claims=False))}

    figures = [f"li2021_{name}" for name in FIGURES]
    tables, recipe = (documents([t for t in SCORE_TARGETS if t.startswith("best") == own]) for own in (False, True))
    examples = documents([target for target in TARGETS if target not in (*SCORE_TARGETS, *figures)])
    plots, findings, chosen = documents(figures), folder.findings(), list(li2021.chosen_settings(folder.li2021[0]))
    shown = [target for target, document in (tables | recipe | examples | plots).items() if document.blocks]
    sections = {
        "Findings": {"findings": Document("", [], [*findings, claims.METHOD])} if findings else {},
        "Scores": tables,
        "Beyond the papers": recipe,
        "Examples and sizes": examples,
        "Figures": plots,
        "Chosen hyper-parameters": {"chosen": Document("", [], [_CHOSEN, *chosen])} if chosen else {},
        "Provenance": provenance.documents(folder.path / provenance.FILE, shown),
    }

    def embedded(picture: Picture) -> str | None:
        path = folder.path / Path(picture.file).name
        if not path.exists():
            return None
        return f"data:image/svg+xml;base64,{b64encode(b' '.join(path.read_bytes().split())).decode()}"

    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.tests["a"] = lambda block, kind: type(block).__name__ == kind
    page = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8")).render(
        name=folder.config["name"],
        corpus=setup.corpus(folder.config),
        sections={title: content for title, content in sections.items() if content},
        embedded=embedded,
    )
    write_text(output, page + "\n")
