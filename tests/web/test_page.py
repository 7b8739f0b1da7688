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
OVERFLOWING = """return [...document.querySelectorAll("html, .quality, .actions, .masthead")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className || each.tagName)"""


class Page:
    def __init__(self, browser, url, eventually):
        self.browser = browser
        self.url = url
        self.eventually = eventually

    def open(self, path):
        self.browser.get(self.url + path)
        self.eventually(lambda: self.texts("[aria-busy=false]"))

    def start(self, view, *keys):
        """From the empty page, go to a view and type there."""
        self.open("/")
        self.follow(view)
        self.eventually(
            lambda: self.texts(".masthead [aria-current]") == [view] and self.texts("main :focus")
        )
        self.press(*keys)

    def follow(self, text):
        self.eventually(lambda: self.browser.find_elements("partial link text", text))[0].click()

    def run(self, script):
        return self.browser.execute_script(script)

    def copied(self):
        self.run("navigator.clipboard.writeText = async (text) => (window.copied = text)")
        self.find(".copy").click()
        return self.eventually(lambda: self.run("return window.copied"))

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

    def emulate(self, width=1360, height=800, scheme="light"):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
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
    page.expect(".verdict", "“cheap” is already a plain word.")
    page.tab_to(".senses a:last-child")
    page.press(Keys.ENTER)
    page.expect(".ranking .word", "frugal", "economical", "cheap")
    assert page.texts(".senses a:focus .meaning") == ["adjective unwilling to spend"]
    assert page.texts(".row .reading") == ["neutral", "approving", "strongly disapproving"]
    assert "chintzy" not in page.texts("main")[0]
    page.press("/", "slip", Keys.ENTER)
    page.expect(".typed .word", "slip")


def test_a_most_keeps_the_leasts(page):
    page.start("Choose", "cheap", Keys.ENTER)
    page.find("[name=least][value=pejorative]").click()
    page.find("[name=most][value=formal]").click()
    page.expect(".order", "least pejorative, most formal first")
    page.find("[name=least][value=formal]").click()
    page.expect(".order", "least pejorative, least formal first")


def test_links_keep_the_sense(page):
    page.start("Choose", "selfish", Keys.ENTER)
    page.find(".ranking li:nth-child(2) summary").click()
    page.follow("Near-synonyms of cheap")
    page.expect(".ranking .gloss", "unwilling to spend")
    page.follow("Compare the first 3")
    page.expect("tbody tr:first-child td:nth-child(2)", "unwilling to spend")
    page.follow("cheap")
    page.expect(".ranking .gloss", "unwilling to spend")


@pytest.mark.parametrize(
    ("view", "typed", "words"),
    [
        ("Choose", "frugal's", ["frugal", "economical"]),
        ("Choose", '"frugal"', ["frugal", "economical"]),
        ("Choose", "very frugal", ["frugal", "economical"]),
        ("Choose", "selfish frugal economical", ["economical", "frugal", "selfish"]),
        ("Compare", "error vs mistake", ["error", "mistake"]),
    ],
)
def test_what_is_typed_gets_the_obvious_reading(page, view, typed, words):
    page.start(view, typed, Keys.ENTER)
    page.expect(".word", *words)


def test_a_part_of_speech_left_over_does_not_stop_the_next_word(page):
    page.start("Choose", "slip", Keys.ENTER)
    page.find("[name=pos] [value=n]").click()
    page.run("document.activeElement.blur()")
    page.press("/", "cheap", Keys.ENTER)
    page.expect(".ranking .word", "cheap", "inexpensive")
    assert "not known as a noun" in page.find(".content .notice").text


def test_a_wish_that_has_no_effect_gets_a_notice(page):
    page.start("Choose", "cheap", Keys.ENTER)
    page.find("[name=most][value=formal]").click()
    page.find("[name=basis] [value=stated]").click()
    page.expect(".content .notice", "No stated fact bears on this, so the words are in order of closeness.")
    page.find("[name=implies]").send_keys("snow", Keys.ENTER)
    page.expect(".content .notice", "Nothing ties any of these words to 'snow'.")


def test_a_sense_that_no_wish_bears_on_does_not_look_ranked(page):
    page.start("Choose", "error", Keys.ENTER)
    page.find("[name=implies]").send_keys("haste", Keys.ENTER)
    page.expect(".order", "implying haste first")
    page.find(".senses a:last-child").click()
    page.expect(".order", "closest first")
    assert "nothing bears on your wishes" in page.find(".content .notice").text


def test_a_draft_is_reviewed_changed_and_copied(page):
    page.start("Review")
    page.run("const t = document.querySelector('textarea'); t.value = 'Hello.\\n😀 '")
    page.press("What a blunder. It was a selfish plan.")
    page.find(".primary").click()
    page.expect(".marked", "blunder", "selfish")
    page.find(".marked").click()
    assert "disapproving" in page.find(".advice .gloss").text
    assert page.find(".advice a").get_attribute("href").endswith("What+a+blunder.")
    page.browser.find_element("xpath", "//button[.='error']").click()
    assert page.texts(".marked:focus") == ["error"]
    assert page.copied() == "Hello.\n😀 What an error. It was a selfish plan."
    page.browser.refresh()
    page.find(".replaced").click()
    page.find(".keep").click()
    assert "What a blunder." in page.find(".prose").text


@pytest.mark.parametrize(
    ("before", "word", "after", "chosen", "result"),
    [
        ("It is a ", "notorious", " outlaw.", "delete", "It is an outlaw."),
        ("Yes. ", "Sadly", ", it fell.", "delete", "Yes. It fell."),
        ("It fell, ", "sadly", ".", "delete", "It fell."),
        ("An ", "awful", " case", "unusual", "An unusual case"),
        ("An ", "awful", " case", "unique", "A unique case"),
        ("Plan A ", "stinks", ".", "is poor", "Plan A is poor."),
    ],
)
def test_a_change_leaves_the_sentence_whole(page, before, word, after, chosen, result):
    page.open("/")
    script = "return import('/static/draft.js').then(({ wording }) => wording(arguments[0]).join(''))"
    pieces = [{"text": before}, {"text": word, "chosen": chosen}, {"text": after}]
    assert page.browser.execute_script(script, pieces) == result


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
    assert page.texts(".best .note") == ["Slip implies haste."]
    page.find("[name=implies]").clear()
    page.find("[name=avoids]").send_keys("haste", Keys.ENTER)
    page.expect(".best .word", "error")


def test_a_word_shows_its_scores_its_company_and_a_quotation(page):
    page.start("Choose", "blunder", Keys.ENTER)
    assert page.find(".best .bar").accessible_name == "attitude: strongly disapproving, −60, stated"
    page.find(".best summary").click()
    assert page.find(".best .source").text == (
        "A blunder is a mistake that earns scorn.\nHouse guide, entry error, line 1"
    )
    assert "clerical blunder (say error)" in page.find(".best .why").text
    assert "(guide," not in page.find(".best .why").text


def test_back_returns_to_the_same_place(page):
    page.emulate(height=400)
    page.start("Choose", "blunder", Keys.ENTER)
    page.find(".ranking li:last-child summary").click()
    link = page.find("[open] .links a")
    page.browser.execute_script("arguments[0].scrollIntoView()", link)
    scrolled = page.run("return scrollY")
    link.click()
    page.expect(".typed .word", "slip")
    page.browser.back()
    page.expect(".typed .word", "blunder")
    assert page.run("return scrollY") == scrolled > 0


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


def test_the_ranking_query_comes_first_and_takes_other_words(page):
    page.start("Choose", "error, blunder, slip, faux pas", Keys.ENTER)
    page.find(".behind summary").click()
    titles = page.texts(".behind summary")
    assert "best meet" in titles[0]
    assert len(set(titles)) == len(titles)
    page.find(".behind input").clear()
    page.find(".behind input").send_keys("frugal, economical", Keys.ENTER)
    page.expect(".results td:nth-child(3)", "economical", "frugal")
    page.find("textarea").send_keys("LIMIT 1")
    page.follow("Open on its own page")
    page.expect(".querying td:nth-child(3)", "economical")


def test_a_malformed_query_has_its_place_marked(page):
    page.open("/")
    page.follow("SPARQL")
    page.find("textarea").clear()
    page.find("textarea").send_keys("SELECT * {\n?a kb:b ?c }", Keys.CONTROL, Keys.ENTER)
    assert "the prefix kb: is not declared" in page.find(".failure").text
    assert page.texts(".faulty, .failure mark") == ["2", "k"]


def test_rows_are_copied_and_downloaded_as_text(page, tmp_path):
    page.browser.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.open("/")
    page.follow("SPARQL")
    page.find("textarea").clear()
    page.find("textarea").send_keys(
        'SELECT ?a ?b { VALUES (?a ?b) { ("=1,é" -2) } }', Keys.CONTROL, Keys.ENTER
    )
    page.find(".download").click()
    assert page.copied() == 'a\tb\r\n"\'=1,é"\t-2\r\n'
    page.eventually(lambda: (tmp_path / "rows.csv").exists() and (tmp_path / "rows.csv").stat().st_size)
    assert (tmp_path / "rows.csv").read_text("utf-8-sig") == 'a,b\n"\'=1,é",-2\n'


def test_a_concept_shows_its_attributes_and_every_link_leads_to_a_page(page):
    page.start("Concepts", "ship", Keys.ENTER)
    page.expect(".kinds :is(h3, a)", "Parts", "hull", "Related agents", "captain")
    assert page.texts(".values :is(dt, dd)") == ["color", "red", "other", "tall"]
    assert page.texts(".category :is(.gloss, a)") == ["things with hull", "bilge pump"]
    assert page.texts(".concept-name a") == []
    for word, above in (("hull", "structure"), ("captain", "officer"), ("bilge pump", "pump")):
        page.follow(word)
        page.expect("h1, .tree li:nth-last-child(2)", word, above)
        page.browser.back()
    page.follow("vessel")
    page.expect("h1, .tree .chip", "vessel", "ship")


def test_a_concept_leads_to_its_near_synonyms(page):
    page.start("Concepts", "errors", Keys.ENTER)
    page.follow("Its near-synonyms")
    page.expect(".typed .word", "error")


def test_words_are_compared_through_an_endpoint(page, start, server):
    page.url = start("--endpoint", f"{server.url}/sparql").url
    page.start("Choose", "blun")
    page.find("[role=option]").click()
    page.follow("Compare the first 4")
    page.expect(".comparison .word", "blunder", "error", "faux pas", "slip")
    assert page.texts(".comparison .score .reading")[:2] == ["strongly disapproving", "neutral"]


def test_a_misspelt_word_gets_suggestions_and_the_focus_stays_near(page):
    page.start("Choose", "blundr", Keys.ENTER)
    page.find(".failure a").click()
    page.expect(".typed .word", "blunder")
    assert page.texts("main :focus")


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


@pytest.mark.parametrize(("width", "text_size"), [(360, "100%"), (390, "200%"), (1360, "200%")])
def test_every_view_fits_and_no_controls_overlap(page, width, text_size):
    page.emulate(width=width)
    for path in (
        "/",
        "/pick?word=error",
        "/compare?word=error&word=slip",
        "/review",
        "/concept?word=ship",
        "/query",
    ):
        page.open(path)
        page.run(f"document.documentElement.style.fontSize = '{text_size}'")
        page.run("for (const each of document.querySelectorAll('.more')) each.open = true")
        assert page.run(OVERFLOWING) == [], path


def test_a_phone_shows_the_answer_at_once_and_words_side_by_side(page):
    page.emulate(width=390, height=660)
    page.start("Choose", "error", Keys.ENTER)
    assert page.find(".ranking li:nth-child(2) .word").rect["y"] < 600
    page.follow("Compare the first 4")
    last = page.find("thead th:nth-child(5)").rect
    assert last["y"] == page.find("thead th").rect["y"]
    assert last["x"] + last["width"] <= 390


def test_the_colours_follow_the_system(page):
    page.open("/")
    light = page.find("html").value_of_css_property("background-color")
    page.emulate(scheme="dark")
    assert page.find("html").value_of_css_property("background-color") != light
