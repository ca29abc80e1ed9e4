"""The map's page in a real browser. It needs Chromium and its driver."""

import os
import shutil

import numpy as np
import pytest

import mentionvec

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium drives the browser")
wheel_input = pytest.importorskip("selenium.webdriver.common.actions.wheel_input")
pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="there is no chromedriver")
ODD = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--window-size=1400,900", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    if os.geteuid() == 0:  # Chromium refuses to start its sandbox as root
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.mark.parametrize("count", [50, 20_000])
def test_search_click_and_zoom(browser, tmp_path, count):
    numbers, words = np.random.default_rng(0), [ODD, *(f"word{number}" for number in range(1, count))]
    matrix = numbers.normal(size=(8, 32))[np.arange(count) % 8] + 0.4 * numbers.normal(size=(count, 32))
    vectors = mentionvec.Vectors(words, matrix, columns={"definition": [f"<b>{word}</b>" for word in words]})
    mentionvec.map(vectors=vectors, output=tmp_path / "map.html", names=False)
    browser.get((tmp_path / "map.html").as_uri())
    browser.save_screenshot(tmp_path / "map.png")
    assert len(browser.find_elements("css selector", "#legend button")) == 8
    browser.find_element("id", "search").send_keys("</SCRIPT>\n")
    details = browser.find_element("id", "details")
    assert details.text.splitlines()[:2] == [ODD, f"<b>{ODD}</b>"]
    assert details.find_element("tag name", "button").text == vectors.neighbours(ODD, 1)[0][0]
    canvas, zoom = browser.find_element("id", "map"), browser.execute_script("return view.zoom")
    origin = wheel_input.ScrollOrigin.from_element(canvas)
    webdriver.ActionChains(browser).scroll_from_origin(origin, 0, -900).pause(0.5).perform()
    assert browser.execute_script("return view.zoom") > 2 * zoom
    browser.execute_script("select(null)")
    canvas.click()
    assert details.text.startswith(ODD)
    assert (browser.find_elements("tag name", "img"), browser.get_log("browser")) == ([], [])
