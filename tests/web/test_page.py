"""The page, in headless Chromium."""

import os
import shutil
from urllib.parse import quote

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

FLAGS = (
    "--headless --disable-gpu --disable-quic --disable-dev-shm-usage --no-first-run "
    "--disable-background-networking --disable-component-update --disable-sync"
)
MARKUP = "<img src=x onerror=alert(1)>"


class Page:
    def __init__(self, browser, url, eventually):
        self.browser = browser
        self.url = url
        self.eventually = eventually

    def open(self, path):
        self.browser.get(self.url + path)
        self.eventually(lambda: self.texts("[aria-busy=false]"))

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return self.browser.execute_script(script, selector)

    def expect(self, selector, *texts):
        self.eventually(lambda: self.texts(selector) == list(texts))

    def find(self, selector):
        return self.eventually(lambda: self.browser.find_elements("css selector", selector))[0]

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(60):
            self.press(Keys.TAB)
            if self.texts(f"{selector}:focus"):
                return
        pytest.fail(f"The keyboard does not reach {selector}")

    def emulate(self, width=1360, scheme="light"):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as running:
        yield running


@pytest.fixture
def page(browser, server, eventually):
    page = Page(browser, server.url, eventually)
    page.emulate()
    yield page
    # This also catches anything that the policy blocks, such as a request to another host.
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def test_a_word_is_chosen_by_keyboard_alone(page):
    page.open("/")
    page.press("ch")
    page.expect("[role=option]", "cheap")
    page.press(Keys.DOWN, Keys.ENTER)
    page.expect(".ranking .word", "cheap", "inexpensive")
    page.tab_to("[name=least][value=pejorative]")
    page.press(Keys.SPACE)
    page.expect(".ranking .word", "inexpensive", "cheap")
    page.tab_to(".senses a:last-child")
    page.press(Keys.ENTER)
    page.expect(".ranking .word", "frugal", "economical", "cheap")
    assert page.texts(".senses a:focus b") == ["cheap, frugal, economical"]
    page.press("/", "slip", Keys.ENTER)
    page.expect(".typed .word", "slip")


def test_the_address_holds_the_view(page):
    page.open("/pick?word=cheap")
    page.find("[name=most][value=formal]").click()
    page.expect(".ranking .word", "inexpensive", "cheap")
    page.browser.refresh()
    page.expect(".ranking .word", "inexpensive", "cheap")
    assert page.find("[aria-pressed=true]").accessible_name == "most formal"
    page.browser.back()
    page.expect(".ranking .word", "cheap", "inexpensive")


def test_a_wish_takes_the_word_that_is_being_typed(page):
    page.open("/")
    page.press("cheap", Keys.ESCAPE)
    page.find("[name=most][value=formal]").click()
    page.expect(".ranking .word", "inexpensive", "cheap")


def test_a_nuance_reorders_the_words(page):
    page.open("/pick?word=blunder")
    page.find(".ranking button.chip").click()
    page.expect(".best .word", "slip")
    assert page.texts(".best .idea") == ["implies great haste"]
    page.find("[name=implies]").clear()
    page.find("[name=avoids]").send_keys("haste", Keys.ENTER)
    page.expect(".best .word", "error")


def test_a_word_shows_its_scores_and_their_source(page):
    page.open("/pick?word=blunder&most=pejorative")
    assert page.find(".best .bar").accessible_name == "attitude: −60, stated"
    assert page.find(".best .bar.empty").accessible_name == "formality: no evidence"
    page.find(".best summary").click()
    assert page.find(".best .source").text == (
        "A blunder is a mistake that earns scorn.\nHouse guide, entry error, line 1"
    )


def test_the_chart_follows_the_chosen_dimensions(page):
    def leftmost():
        words = page.texts(".point text")
        points = page.browser.find_elements("css selector", ".point circle")
        return min(zip((point.rect["x"] for point in points), words, strict=True))[1]

    page.open("/pick?word=cheap")
    assert leftmost() == "cheap"
    page.find("[name=x] [value=familiarity]").click()
    page.eventually(lambda: "← rare" in page.texts(".ends text"))
    assert leftmost() == "inexpensive"


def test_the_query_behind_a_view_can_be_edited_and_run(page):
    page.open("/pick?word=blunder&most=pejorative")
    page.find(".behind summary").click()
    page.find(".editor .primary").click()
    page.expect(".results tr:first-child td:nth-child(3)", "blunder")
    page.find("textarea").send_keys("LIMIT 1")
    page.find(".actions a").click()
    page.expect(".querying td:nth-child(3)", "blunder")
    page.find("textarea").send_keys(" }", Keys.CONTROL, Keys.ENTER)
    assert "Not a SPARQL query" in page.find(".failure").text


def test_a_concept_shows_its_attributes_and_leads_up_the_tree(page):
    page.open("/concept?word=ship")
    assert page.texts(".kinds :is(h3, a)") == ["Parts", "hull", "Related agents", "captain"]
    assert page.texts(".values :is(dt, dd)") == ["color", "red", "unsorted", "tall"]
    assert page.texts(".category :is(.gloss, a)") == ["things with hull", "bilge pump"]
    page.find(".tree li:nth-last-child(2) a").click()
    page.expect("h1, .tree .chip", "vessel", "ship")


def test_words_are_compared(page):
    page.open("/compare")
    page.press("error, blunder", Keys.ENTER)
    page.expect(".comparison .score b", "0", "−60")


def test_a_misspelt_word_gets_suggestions(page):
    page.open("/pick?word=blundr")
    page.find(".failure a").click()
    page.expect(".typed .word", "blunder")


def test_text_is_never_markup(page, start, rewritten):
    texts = ("great haste", "House guide", "faux pas", "hull", "red")
    page.url = start("--kb", rewritten({f'"{text}"': f'"{text} {MARKUP}"' for text in texts})).url
    query = quote(f'SELECT ("{MARKUP}" AS ?text) {{}}')
    for path in (
        "/pick?word=slip",
        "/compare?word=slip&word=error",
        "/concept?word=ship",
        f"/pick?word={quote(MARKUP)}",
        f"/query#query={query}",
    ):
        page.open(path)
        page.eventually(lambda: MARKUP in "".join(page.texts(".card, .notice, .results")))
        assert page.texts("main img") == []


@pytest.mark.parametrize(
    "path", ["/", "/pick?word=error", "/compare?word=error&word=slip", "/concept?word=ship", "/query"]
)
def test_a_view_fits_a_phone(page, path):
    page.emulate(width=360)
    page.open(path)
    assert page.browser.execute_script(
        "const e = document.documentElement; return e.scrollWidth <= e.clientWidth"
    )


def test_the_colours_follow_the_system(page):
    page.open("/")
    light = page.find("html").value_of_css_property("background-color")
    page.emulate(scheme="dark")
    assert page.find("html").value_of_css_property("background-color") != light
