import numpy as np
import pandas as pd
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

import mentionvec
from mentionvec.io.word_lists import terms_of
from mentionvec.tools.word_map.content import WordMap
from mentionvec.tools.word_map.page import write_page

MARKUP = "</script><img src=x onerror=alert(1)>"
WORDS = [MARKUP, "=1+1", 'a "b"', *(f"word{number}" for number in range(3, 104))]
LABELS = {word: f"kind {'abcdefgh'[row % 8]}" for row, word in enumerate(WORDS)} | {"word16": "kind c"}
EXAMPLES = [*LABELS.items(), ("word20", "kind f")]
WHOLE = {"zoom": 1, "x": 0.5, "y": 0.5}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(8, 32))[np.arange(len(WORDS)) % 8] + 0.4 * random.normal(size=(len(WORDS), 32))
    vectors = mentionvec.Vectors(WORDS, matrix, columns={"definition": [f"<b>{word}</b>" for word in WORDS]})
    path = tmp_path_factory.mktemp("map") / "map.html"
    mentionvec.map(vectors=vectors, output=path, labels=EXAMPLES, names=False)
    return path


def members(label):
    return {word for word, own in EXAMPLES if own == label}


def mouse(browser, kind, x, y, **more):
    browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "button": "left", **more})


def click(browser, x, y, count=1):
    for kind in ("mousePressed", "mouseReleased"):
        mouse(browser, kind, x, y, clickCount=count)


def touch(browser, *moments):
    """Each moment has the place of each finger."""
    for kind, fingers in zip(
        ("touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"), (*moments, ()), strict=True
    ):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def labels_drawn(browser):
    """Each text on the canvas, and a place near its end."""
    placed = "[box.group?.name ?? data.words[box.row], [box.left + box.width - 3, box.top + box.height / 2]]"
    return dict(browser.value(f"state.labels.map(box => {placed})"))


def test_a_click_on_any_label_opens_that_word(browser, page):
    browser.open(page)
    words = [word for word in labels_drawn(browser) if word in WORDS]
    assert len(words) > 30
    for word in words[::4]:
        browser.one("#reset").click()
        click(browser, *labels_drawn(browser)[word])
        assert browser.texts("#details h2") == [word]


def test_users_text_stays_text(browser, page):
    browser.open(page)
    browser.one("#search").send_keys("</SCRIPT>\n")
    assert browser.one("#details").text.splitlines()[:2] == [MARKUP, f"<b>{MARKUP}</b>"]
    assert set(browser.texts("#details .entry")) < members("kind a") | {"word16"}
    assert browser.all("img") == []


@pytest.mark.parametrize("way", ["legend", "search", "name on the map"])
def test_a_group_is_shown_with_all_its_members(browser, page, way):
    browser.open(page)
    if way == "legend":
        next(entry for entry in browser.all("#legend button") if "kind b" in entry.text).click()
    elif way == "search":
        browser.one("#search").send_keys("Kind B\n")
    else:
        click(browser, *labels_drawn(browser)["kind b"])
    assert set(browser.texts("#members button")) == members("kind b") <= labels_drawn(browser).keys()
    assert browser.value("state.view.zoom") > 2


def test_a_selection_is_copied_and_saved_as_a_word_list(browser, page, tmp_path):
    browser.open(page)
    browser.one("#search").send_keys("kind b\n")
    browser.one("#all").click()
    browser.one("[aria-label='Select word9']").click()
    browser.one("#search").send_keys(Keys.ESCAPE, '"b"\n')
    browser.one("#details input").click()
    with browser.saving(tmp_path / "selection.tsv"):
        browser.one("#save").click()
    browser.one("#copy").click()
    assert browser.clipboard() == (tmp_path / "selection.tsv").read_text()
    assert {term.word for term in terms_of(tmp_path / "selection.tsv")} == members("kind b") - {"word9"} | {'a "b"'}
    table = pd.read_csv(tmp_path / "selection.tsv", sep="\t", index_col="word")
    assert table.loc["'=1+1", ["label", "definition"]].tolist() == ["kind b", "<b>=1+1</b>"]


def test_an_area_is_selected(browser, page):
    browser.open(page)
    mouse(browser, "mousePressed", 1, 60, modifiers=8)  # Shift
    for corner in ((500, 60), (500, 899), (1, 899)):
        mouse(browser, "mouseMoved", *corner, buttons=1)
    mouse(browser, "mouseReleased", 1, 899)
    inside = browser.value("visiblePoints().filter(({x, y}) => x < 500 && y > 60).map(({row}) => data.words[row])")
    assert len(inside) > 10
    assert sorted(browser.texts("#members button")) == sorted(inside)
    assert browser.value("state.view") == WHOLE


def test_a_label_that_disagrees_with_its_neighbours_is_listed(browser, page):
    browser.open(page)
    browser.one("#doubtful").click()
    assert browser.texts("#members button") == ["word16 kind c, among kind a"]


def pixel_beside(browser, word, right, up=0):
    """The colour of the canvas, so many pixels from the word's point."""
    point = f"visiblePoints().find(({{row}}) => data.words[row] === {word!r})"
    # A browser warns if the page's own canvas is read again and again.
    script = f"""(({{x, y}}) => {{
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.floor(x + {right}), -Math.floor(y - {up}));
      return [...copy.getImageData(0, 0, 1, 1).data];
    }})({point})"""
    return browser.value(script)


def test_a_doubtful_label_has_a_ring_whatever_its_colour(browser, page):
    browser.open(page)
    browser.one("#search").send_keys("word16\n")
    browser.value("(openWord(null), closeList(), moveTo({...state.view, zoom: 30}))")
    *colour, opacity = pixel_beside(browser, "word16", 0, 6)
    assert (colour, opacity > 100) == ([0, 0, 0], True)
    browser.value("colourBy('cluster')")
    assert pixel_beside(browser, "word16", 0, 6)[3] == 0


def test_a_word_with_two_labels_is_in_both_groups_and_has_both_colours(browser, page):
    browser.open(page)
    assert len(browser.all("#legend li")) == 8
    for label in ("kind e", "kind f"):
        browser.one("#search").send_keys(Keys.ESCAPE, f"{label}\n")
        assert "word20" in browser.texts("#members button")
    browser.one("#search").send_keys(Keys.ESCAPE, "word20\n")
    assert {"kind e", "kind f"} == set(browser.texts("#details p")[1].removeprefix("label: ").split("; "))
    browser.value("(openWord(null), moveTo({...state.view, zoom: 30}))")
    colours = browser.value("state.groupsOf[data.words.indexOf('word20')].map(group => group.colour)")
    drawn = [pixel_beside(browser, "word20", right)[:3] for right in (-2, 2)]
    assert np.allclose(drawn, [list(bytes.fromhex(colour[1:])) for colour in colours], atol=3)


def test_the_selection_survives_a_reload(browser, page):
    browser.open(page)
    browser.one("#search").send_keys("kind b\n")
    browser.one("#all").click()
    browser.refresh()
    browser.one("#selection").click()
    assert set(browser.texts("#members button")) == members("kind b")


def test_the_keyboard_reaches_every_control_of_a_list(browser, page):
    def press(*keys):
        ActionChains(browser).send_keys(*keys).perform()
        return browser.switch_to.active_element

    browser.open(page, 1000, 500)
    browser.one("#search").send_keys("word")
    browser.one("#all").send_keys(Keys.ENTER)
    rows = browser.all("#members button")
    assert press(Keys.TAB, Keys.TAB, Keys.DOWN) == rows[1]
    assert press(Keys.END) == rows[-1]
    assert browser.is_in_sight(press(Keys.UP * 30))
    assert browser.value("state.view") == WHOLE
    assert press("/", Keys.TAB * 3) == browser.one("#copy")
    assert press(Keys.TAB * 2, Keys.ENTER) == browser.one("#map")
    assert browser.texts("#selection") == ["0 selected"]


@pytest.mark.parametrize(("width", "height"), [(667, 375), (844, 390)])
def test_a_phone_on_its_side_keeps_most_of_the_screen_for_the_map(browser, page, width, height):
    browser.open(page, width, height, touch=True)
    places = np.array(browser.value("visiblePoints().map(({x, y}) => [x, y])"))
    assert len(places) == len(WORDS)
    assert (np.ptp(places, axis=0) > [0.45 * width, 0.75 * height]).all()
    browser.one("#search").send_keys("word40\n")
    assert browser.is_in_sight(browser.one("#details h2"))


def test_keys_and_the_wheel_move_the_view(browser, page):
    browser.open(page)
    ActionChains(browser).send_keys("++-", Keys.LEFT, Keys.UP).perform()
    view = browser.value("state.view")
    assert (view["zoom"], view["x"] < 0.5, view["y"] > 0.5) == (1.5, True, True)
    browser.one("#map").send_keys(Keys.ENTER)
    assert browser.texts("#details h2")[0] in WORDS
    ActionChains(browser).send_keys("/", "word4-", Keys.ESCAPE).perform()
    assert (browser.value("state.view"), browser.texts("#details h2")) == (WHOLE, [])
    ActionChains(browser).scroll_from_origin(ScrollOrigin.from_viewport(300, 300), 0, -600).perform()
    assert browser.value("state.view.zoom") > 2


def test_a_double_click_leaves_a_clean_view(browser, page):
    browser.open(page)
    browser.one("#search").send_keys("word40\n")
    place = labels_drawn(browser)["word40"]
    for count in (1, 2):
        click(browser, *place, count)
    assert browser.value("[state.view, state.opened, state.listed]") == [WHOLE, None, None]


def test_fingers_on_a_phone(browser, page):
    browser.open(page, 390, 800, touch=True)
    touch(browser, [(170, 200), (220, 200)], [(150, 200), (240, 200)], [(145, 200), (245, 200)])
    assert browser.value("state.view.zoom") == pytest.approx(2, abs=0.1)
    before = browser.value("state.view.x")
    touch(browser, [(100, 200)], [(130, 200)], [(160, 200)])
    assert browser.value("state.view.x") < before - 0.05
    word, place = next(label for label in labels_drawn(browser).items() if label[0] in WORDS)
    touch(browser, [place])
    assert browser.texts("#details h2") == [word]
    assert browser.is_in_sight(browser.one("#details h2"))
    assert browser.value("document.documentElement.scrollWidth") == 390


def test_twenty_thousand_words_in_many_groups(browser, tmp_path):
    random = np.random.default_rng(0)
    groups = np.arange(20_000) % 56
    points = np.column_stack([groups % 8 / 7, groups // 8 / 6]) + random.normal(0, 0.015, (len(groups), 2))
    words = [f"word{row}" for row in range(len(groups))]
    names = [f"group {group}" for group in groups]
    neighbours = random.integers(len(words), size=(len(words), 6))
    content = WordMap(
        words, points, random.random(len(words)), {"cluster": [[name] for name in names]}, words, neighbours, {}, {}
    )
    colours = {group.name: group.colour for group in content.groups("cluster")}
    assert all(colours[f"group {g}"] not in (colours[f"group {g + 1}"], colours[f"group {g + 8}"]) for g in range(48))
    write_page(content, tmp_path / "map.html")
    browser.open(tmp_path / "map.html")
    assert set(names) <= labels_drawn(browser).keys()
    browser.value("byId('lists').scrollTop = 1e4")
    click(browser, *next(place for text, place in labels_drawn(browser).items() if text.startswith("word")))
    assert all(browser.is_in_sight(browser.one(part)) for part in ("#details h2", "#explain"))
    browser.one("#search").send_keys("word")
    browser.one("#more").send_keys(Keys.ENTER)
    assert browser.value("document.activeElement.closest('li') === byId('members').children[200]")
    browser.one("#all").click()
    assert (len(browser.texts("#members li")), browser.texts("#selection")) == (400, ["20,000 selected"])


def test_saved_vectors_show_the_sense_that_was_used(browser, tmp_path):
    (tmp_path / "senses.tsv").write_text("fig\ta sweet fruit\nsaw\ta toothed tool\nowl\ta bird of the night\n")
    sources = mentionvec.Sources(definitions=tmp_path / "senses.tsv", dictionary=False)
    mentionvec.embed(["fig", "saw", "owl"], sources=sources, recipe="fast").save(tmp_path / "vectors.h5")
    mentionvec.map(vectors=tmp_path / "vectors.h5", output=tmp_path / "map.html", names=False)
    browser.open(tmp_path / "map.html")
    browser.one("#search").send_keys("saw\n")
    assert "a toothed tool" in browser.one("#details").text


def test_a_words_sentences_are_quoted_as_text_with_their_documents(browser, saved, tmp_path):
    corpus = saved("😀 We sold figs as <img src=x> today. A plum lay there.", "<i>notes.txt")
    vectors = mentionvec.Vectors(["fig", "plum", "saw"], np.eye(3))
    mentionvec.map(vectors=vectors, output=tmp_path / "map.html", sources=corpus, names=False)
    browser.open(tmp_path / "map.html")
    browser.one("#search").send_keys("fig\n")
    assert browser.texts("blockquote b, blockquote small") == ["figs", "<i>notes.txt"]
    assert "as <img src=x> today." in browser.one("blockquote").text
    mentionvec.map(vectors=vectors, output=tmp_path / "map.html", sources=corpus, names=False, sentences=0)
    assert "We sold" not in (tmp_path / "map.html").read_text()
