"""The reference is what the code says, and every link leads somewhere."""

import re
import runpy

import pytest
from markdown_it import MarkdownIt

from tests.support import ROOT

PAGES = [
    *ROOT.glob("*.md"),
    ROOT / "config/README.md",
    *(ROOT / "docs").rglob("*.md"),
    *(ROOT / "reports/sample").glob("*.md"),
]
FOLDERS = ("src", "workflow", "config", "benchmarks", "resources/recipes")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def anchors_of(path):
    if path.suffix == ".html":
        return set(re.findall(r' id="([^"]+)"', path.read_text()))
    tokens = tokens_of(path)
    titles = (tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def is_dead(link, page):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return not target.exists() or (bool(anchor) and anchor not in anchors_of(target))


def test_the_reference_is_current():
    written = {path.name: path.read_text() for path in (ROOT / "docs/reference").iterdir()}
    assert written == runpy.run_path(str(ROOT / "docs/generate.py"))["pages"](), "run `make reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_links_lead_somewhere(page):
    inline = (child for token in tokens_of(page) for child in token.children or ())
    links = {link for token in inline if (link := token.attrs.get("href") or token.attrs.get("src"))}
    assert [link for link in links if not link.startswith("https://") and is_dead(link, page)] == []


def test_the_code_names_only_pages_that_exist():
    files = (
        path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".smk", ".yaml")
    )
    texts = (path.read_text() for path in (*files, ROOT / "Snakefile", ROOT / "Makefile", ROOT / "pyproject.toml"))
    named = {page for text in texts for page in re.findall(r"docs/[\w/-]+\.md", text)}
    assert len(named) > 3
    assert [page for page in named if not (ROOT / page).exists()] == []
