"""The page of the committed scores."""

import io
import shutil

import pandas as pd
import pytest

from mentionvec.cli.report_stages import write_page
from tests.support import ROOT

TABLE3 = "#li2021_table3 > figure"
RESULTS = pd.read_csv(ROOT / "reports/sample/results.tsv", sep="\t", dtype={"table": str})


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = shutil.copytree(ROOT / "reports/sample", tmp_path_factory.mktemp("report") / "sample")
    write_page(folder)
    return folder / "index.html"


def scrolled_to(browser, selector):
    browser.value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
    return browser.one(selector)


def test_it_opens_with_findings_and_a_plot_against_the_published_scores(browser, page):
    browser.open(page)
    assert browser.is_in_sight(browser.one(".findings li"))
    assert len(browser.all(".panels > div:first-child circle")) == 9 * 5
    browser.one(".findings a").click()
    assert browser.is_in_sight(browser.one("#li2021_table3 h3"))
    scrolled_to(browser, "#li2021_table3 aside a").click()
    assert "li2021_table3" in browser.one(":target").text
    inner = "[...document.querySelectorAll('a[href^=\"#\"]')]"
    assert (
        browser.value(f"{inner}.map(link => link.hash).filter(hash => !document.getElementById(hash.slice(1)))") == []
    )


def test_a_cell_has_one_figure_and_the_rest_on_demand(browser, page):
    browser.open(page)
    rows = browser.texts(f"{TABLE3} table")[0].splitlines()
    assert [len(row.split("\t")) for row in rows] == [6] * 10
    cell = f"{TABLE3} tr:last-child td:nth-child(2)"
    (figure,) = browser.texts(cell)
    scrolled_to(browser, f"{TABLE3} input").click()
    assert browser.texts(cell) == [f"{figure}\n73.0"]


def test_a_table_is_taken_away_as_tsv_and_latex(browser, page, tmp_path):
    browser.open(page)
    scrolled_to(browser, f"{TABLE3} [data-suffix=tsv] .copy").click()
    copied = pd.read_csv(io.StringIO(browser.clipboard()), sep="\t", index_col="Method")
    stored = RESULTS.query("table == '3' and metric == 'MAP' and dataset == 'Morrow'").set_index("method")
    for column, name in (("Morrow", "value"), ("Morrow, 95% interval, low", "ci_low")):
        assert copied[column].to_dict() == pytest.approx(stored[name].astype(float).to_dict(), abs=0.051)
    with browser.saving(tmp_path / "li2021_table3.tex"):
        browser.one(f"{TABLE3} [data-suffix=tex] .save").click()
    assert rf"\textbf{{{copied['Morrow'].max()}}}" in (tmp_path / "li2021_table3.tex").read_text()


def test_latex_has_the_details_that_are_ticked(browser, page):
    def copied():
        scrolled_to(browser, f"{TABLE3} [data-suffix=tex] .copy").click()
        return browser.clipboard()

    browser.open(page)
    assert "& 73.0 &" not in copied().partition("published")[2]
    scrolled_to(browser, f"{TABLE3} input").click()
    assert r"AVG\_filter & 73.0 & 64.4" in copied().partition("published")[2]
    assert "interval" not in copied()


def test_the_opening_names_each_claim_with_its_verdict_and_caution(browser, page):
    def rows(selector):
        return browser.value(
            f"[...document.querySelectorAll('{selector} tbody tr')].map(row => [...row.cells].map(c => c.innerText))"
        )

    browser.open(page)
    judged = [[claim, verdict, caution] for claim, verdict, *_, caution in rows("[id^=verdicts-]")]
    assert len(judged) == 23
    assert rows("#all-findings")[:23] == judged
    assert "It pools Tables 3, 8 and 9." in judged[0][2]


def test_a_doubtful_published_value_is_marked_in_means_plots_and_verdicts(browser, page):
    browser.open(page)
    scrolled_to(browser, "#wang2022_poster1 > figure input").click()
    means = dict(row.split("\t", 1) for row in browser.texts("#wang2022_poster1 > figure tbody tr"))
    assert ("44.6?" in means["PMI"], "?" in means["RAND"]) == (True, False)
    hollow = browser.value("[...document.querySelectorAll('circle.doubtful')].map(dot => dot.textContent)")
    assert any(text.startswith("PMI, MASK, n = 1:") and text.endswith("44.6?") for text in hollow)
    assert "+4.6?" in browser.texts("#verdicts-wang2022 td")


def test_no_export_has_a_formula_or_a_number_as_text(browser, page):
    browser.open(page)
    exports = browser.value("[...document.querySelectorAll('[data-suffix=tsv]')].map(span => span.dataset.content)")
    cells = {cell for text in exports for line in text.splitlines() for cell in line.split("\t")}
    assert len(exports) > 50
    assert [cell for cell in cells if cell.startswith(("=", "+", "'+", "'-", "@"))] == []


def test_terms_are_said_where_they_are_used(browser, page):
    browser.open(page)
    assert {"HOME", "POS", "SS", "F1"} <= set(browser.texts("#wang2022_poster1 .terms b"))
    assert {"MAP", "Verdict"} <= set(browser.texts("#verdicts-li2021 .terms b"))


@pytest.mark.parametrize("width", [390, 900])
def test_a_narrow_window_is_readable(browser, page, width):
    browser.open(page, width, 700)
    assert browser.value("document.documentElement.scrollWidth") <= width
    browser.one("nav summary").click()
    browser.one("nav [href='#li2021_table5']").click()
    assert browser.is_in_sight(browser.one("#li2021_table5 h3"))
    assert browser.value("[...document.images].every(image => image.width === image.naturalWidth)")
    assert browser.value("document.querySelector('.panels text').getBoundingClientRect().height") > 10
    browser.value("document.querySelector('#wang2022_poster1 details').open = true")
    scrolled_to(browser, "#wang2022_poster1 details .scroll")
    browser.value("document.querySelector('#wang2022_poster1 details .scroll').scrollTo(1e4, 1e4)")
    assert browser.is_in_sight(browser.one("#wang2022_poster1 details th:last-child"))
    names = browser.all("#wang2022_poster1 details:first-of-type td:first-child")
    assert browser.is_in_sight(names[-1].find_element("tag name", "i"))
    assert names[-1].text == "DEF+RAND\nn = 20"
