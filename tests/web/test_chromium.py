"""The pages in a real browser. They are in one module, so that they share it."""

import shutil
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from plainlearn.activities import ACTIVITIES
from tests.driver import COMMAND, questions
from tests.sound import dictation
from tests.web.mishap_pages import RealPage
from tests.web.mishaps import Sitter
from tests.web.serving import PNG, essence, serving, wav

DECK = r"""
Q: Which bird is this?
![a picture](media/owl.png)
A: owl ![](media/hoot.wav)

Q: What is $\abs{z}$ for $z = 3 + 4i \in \C$?
A: $$\sqrt{3^2 + 4^2} = 5$$

C: The area is $\pi {{c1::r^2}}$.
"""
MACROS = "\\C \\mathbb{C}\n\\newcommand{\\abs}[1]{\\left|#1\\right|}\n"


@pytest.fixture
def page(browser):
    """It fails the test on any error of a script, and on any request that leaves loopback."""
    context, faults = browser.new_context(viewport={"width": 720, "height": 560}), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(r.url))
    yield context.new_page()
    context.close()
    assert faults == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("[aria-busy]", state="detached")


def ratings(learn):
    return [(event["front"], event["rating"]) for event in learn.events("rating")]


def test_a_review_by_keys_with_a_picture_a_sound_and_formulas_leaves_the_terminals_events(learn, twin, site, page):
    for each in (learn, twin):
        each.deck(DECK)
        each.write("decks/media/owl.png", PNG)
        each.write("decks/media/hoot.wav", wav())
        each.write("macros.tex", MACROS)
    page.goto(site.url)
    with page.expect_navigation(url="**/study/*"):
        page.keyboard.press("Enter")
    expect(page.get_by_alt_text("a picture")).to_have_js_property("naturalWidth", 2)
    assert "hoot" not in page.content()
    page.keyboard.type("an owl")
    press(page, "Enter")
    expect(page.locator(".feedback")).to_contain_text("You typed: an owl")
    expect(page.locator("audio")).to_have_js_property("ended", True)
    press(page, "4", "Control+z", "Space", "3")
    expect(page.locator("math mi").last).to_have_text("ℂ")
    assert page.evaluate("document.fonts.load('1em Maths').then((fonts) => fonts.length)") == 1
    press(page, "Enter")
    expect(page.locator("math[display=block] msqrt")).to_be_visible()
    assert page.locator(".broken").count() == 0
    press(page, "1")
    expect(page.locator("math .cloze")).to_have_text("[...]")
    press(page, "Enter")
    expect(page.locator("math .cloze")).to_contain_text("r2")
    press(page, "2", "Enter", "3")
    expect(page.locator("h1")).to_have_text("Reviewed 3 cards.")

    twin("study", stdin="an owl\n4\nundo\n\n3\n\n1\n\n2\n\n3\n")
    assert len(ratings(learn)) == 5 and essence(learn) == essence(twin)
    assert learn.cards() == twin.cards()


def test_a_double_click_a_held_key_and_a_reload_each_rate_once(learn, site, page):
    learn.deck(questions(4))
    page.goto(f"{site.url}/study")
    page.get_by_role("button", name="Show answer").click()
    # With no pause the second click meets the same button, and with one whatever has taken its place.
    page.get_by_role("button", name="Easy").dblclick()
    expect(page.locator(".card")).to_have_text("q1")
    page.get_by_role("button", name="Show answer").click()
    page.get_by_role("button", name="Easy").click()
    expect(page.locator(".card")).to_have_text("q2")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    expect(page.locator(".card")).to_have_text("q2")
    press(page, "Enter")
    page.reload()
    expect(page.locator(".back")).to_have_text("answer to q2")
    for _repeat in range(3):
        page.keyboard.down("3")
        expect(page.locator(".card")).to_have_text("q3")
    page.keyboard.up("3")
    assert page.input_value("[name=guess]") == ""
    assert ratings(learn) == [("q0", "easy"), ("q1", "easy"), ("q2", "good")]


def test_two_tabs_and_a_terminal_at_once_lose_nothing(learn, site, page):
    for name in "abc":
        learn.deck(questions(4, name), f"{name}.md")
    learn("config", "new_per_day", "50")
    tabs, pipes = [page, page.context.new_page()], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "-C", learn.root, "study", "c"], bufsize=0, **pipes) as terminal:
        for tab, name in zip(tabs, "ab", strict=True):
            tab.goto(f"{site.url}/study?deck={name}")
        terminal.stdout.readline()
        for _card in range(4):
            for tab in tabs:
                press(tab, "Enter")
            terminal.stdin.write(b"\n3\n")
            for tab in tabs:
                tab.keyboard.press("3")
            for tab in tabs:
                expect(tab.locator(".notice.good")).to_be_visible()
        terminal.communicate(timeout=60)
    assert sorted(ratings(learn)) == [(f"{name}{n}", "good") for name in "abc" for n in range(4)]
    assert learn.read("memory/conversations/2026-03-02.md").count("Cards: 4 | Good: 4") == 3
    learn.drop_index()
    assert [card["reps"] for card in learn.cards()] == [1] * 12 and learn.problems() == []


def test_card_text_is_inert_even_without_the_content_security_policy(learn, site, browser):
    tried = (
        "<script>window.ran = 1</script> <img src=x onerror='window.ran = 2'> <img src='a.png' onload='window.ran = 3'>"
        " <b onmouseover='window.ran = 4'>bold</b> <a href='javascript:window.ran = 5'>link</a>"
        ' [link](javascript:window.ran=6) <svg onload="window.ran = 7"></svg> $\\href{javascript:window.ran=8}{x}$'
        ' ![" onload="window.ran = 9](a.png) ![](drawing.svg)'
    )
    learn.deck(f'---\nname: "<img src=x onerror=window.ran=10>"\n---\nQ: {tried}\nA: {tried}\n')
    learn.write("decks/a.png", PNG)
    learn.write("decks/drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"><script>window.ran = 11</script></svg>')
    scripted = """() => [window.ran, ...[...document.querySelectorAll("body *")].flatMap((each) =>
        [each.matches("script") && each.outerHTML, ...[...each.attributes].map(({ name, value }) =>
            (name.startsWith("on") || value.startsWith("javascript:")) && name)])].filter(Boolean)"""
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        for path in ("/", "/cards", f"/cards/{learn.cards()[0]['id']}", "/study"):
            page.goto(site.url + path)
            page.wait_for_selector("[data-tex]", state="detached")
            assert page.evaluate(scripted) == []
        page.fill("[name=guess]", tried)
        press(page, "Enter")
        page.hover(".back b")
        expect(page.locator(".back")).to_contain_text("<script>window.ran = 1</script>")
        assert page.evaluate(scripted) == []
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.url}/media/decks/drawing.svg")
        assert page.evaluate("[window.ran ?? 0, document.documentElement.tagName]") == [0, "svg"]


def test_a_page_of_another_origin_can_neither_post_nor_read(learn, site, page):
    learn.deck(questions(1))
    learn.write("decks/a.png", PNG)
    body = f"""<form method=post action="{site.url}/cards/{learn.cards()[0]["id"]}">
        <button name=action value=suspend>Go</button></form><img src="{site.url}/media/decks/a.png">""".encode()

    class Elsewhere(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Elsewhere) as elsewhere:
        Thread(target=elsewhere.serve_forever, args=[0.01], daemon=True).start()
        page.goto(f"http://127.0.0.1:{elsewhere.server_port}/")
        elsewhere.shutdown()
    assert page.evaluate("document.images[0].naturalWidth") == 0
    assert page.evaluate("(url) => fetch(url).then((r) => r.text(), () => null)", f"{site.url}/cards") is None
    page.click("button")
    expect(page.locator("body")).to_contain_text("does not come from plainlearn's own pages")
    assert learn.events() == []


def test_a_rating_waits_on_the_page_while_the_server_is_down_and_counts_after_a_restart(learn, page):
    learn.deck(questions(2))
    with serving(learn) as site:
        page.goto(f"{site.url}/study")
        press(page, "Enter")
    press(page, "3")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    with serving(learn, port=site.port):
        press(page, "3")
        expect(page.locator(".card")).to_have_text("q1")
    assert ratings(learn) == [("q0", "good")]


def test_the_other_keys_of_a_sitting(learn, site, page):
    learn.deck("Q: harbor\nA: 港口\n\n" + questions(3))
    learn.write("words/ha.json", '{"harbor": {"definition": "a sheltered port", "queued": false}}')
    page.goto(f"{site.url}/study")
    page.dblclick(".side p", position={"x": 10, "y": 10})
    press(page, "/")
    expect(page.locator("dialog .entry")).to_contain_text("a sheltered port")
    press(page, "Escape", "b")
    expect(page.locator(".notice")).to_have_text("Buried until tomorrow.")
    page.keyboard.type("bus")
    assert page.input_value("[name=guess]") == "bus"
    press(page, "Tab", "!", "Enter")
    with page.expect_navigation(url="**/edit?*"):
        page.keyboard.press("e")
    page.fill("[name=front]", "reworded")
    page.fill("[name=back]", "anew")
    with page.expect_navigation(url="**/study/*"):
        page.keyboard.press("Control+Enter")
    press(page, "Tab", "q")
    expect(page.locator("h1")).to_have_text("Reviewed 0 cards.")
    assert [event["type"] for event in learn.events() if event["type"] != "card"] == [
        "query",
        "lookup",
        "bury",
        "suspend",
        "link",
    ]
    assert learn.card("reworded")["back"] == "anew"


def test_no_page_is_wider_than_a_phone_and_dark_is_dark(learn, site, page):
    wide = "x" * 200
    learn.deck(f"Q: {wide} ${'+'.join(wide)}$\n\n```\n{wide}\n```\n\n|{'a|' * 30}\n|{'-|' * 30}\nA: b\n", f"{wide}.md")
    learn.grade(learn.cards()[0]["front"], "again")
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    for path in ("/", "/study", "/sprint", "/cards", f"/cards/{learn.cards()[0]['id']}", "/lookup", "/progress"):
        page.goto(site.url + path)
        page.wait_for_selector("[data-tex]", state="detached")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 24)")
    assert len({link.bounding_box()["y"] for link in page.locator(".top nav a:visible").all()}) == 1


def test_the_report_needs_nothing_but_itself(learn, page, tmp_path):
    learn.deck(questions(1))
    learn.grade("q0", "good")
    learn("report", "--html", tmp_path / "report.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url := (tmp_path / "report.html").as_uri())
    assert asked == [url] and page.locator("script").count() == 0
    expect(page.get_by_role("radio", name="2026-03-02: 1 rating")).to_be_visible()


def test_on_a_phone_no_figure_breaks_and_no_label_is_squeezed(learn, site, page):
    learn.deck(questions(1), "A long name for a deck of cards.md")
    for days in (20, 200, 900):
        learn.grade("q0", "easy")
        learn.wait(days=days)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{site.url}/cards/{learn.cards()[0]['id']}")
    assert len({figure.bounding_box()["height"] for figure in page.locator(".figure dd").all()}) == 1
    assert page.locator(".deck").bounding_box()["height"] < 48
    page.goto(f"{site.url}/cards")
    assert all(choice.bounding_box()["width"] > 150 for choice in page.locator("select").all())


def test_a_card_is_not_painted_before_its_keys_work(learn, site, page):
    learn.deck(questions(1))
    page.route("**/sound.js", lambda route: (page.wait_for_timeout(700), route.continue_()))
    page.goto(f"{site.url}/study")
    painted = page.wait_for_function("() => performance.getEntriesByType('paint')[0]?.startTime").json_value()
    loaded = page.evaluate("url => performance.getEntriesByName(url)[0].responseEnd", f"{site.url}/static/sound.js")
    assert painted > loaded


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="there is no espeak-ng on PATH")
def test_dictation_is_heard_at_two_speeds_and_not_shown(learn, page, monkeypatch):
    monkeypatch.setitem(ACTIVITIES, "hearing", dictation.DICTATION)
    page.add_init_script("speechSynthesis.getVoices = () => []")
    with serving(learn) as site:
        page.goto(f"{site.url}/activities/hearing")
        with page.expect_response("**/sound?*") as usual:
            page.locator("main button").click()
        page.keyboard.type("owls")
        with page.expect_response("**/sound?*slowly=1") as slow:
            page.keyboard.press("Control+s")
        lengths = [int(response.value.headers["content-length"]) for response in (usual, slow)]
        assert lengths[1] > 1.3 * lengths[0] > 20_000 and dictation.SENTENCE not in page.content()
        expect(page.locator("[data-guess]")).to_have_value("owls")


def test_a_file_is_read_with_a_click_for_a_sense_and_a_drag_for_a_phrase(learn, site, page, dictionaries):
    learn.deck(questions(1))
    page.goto(f"{site.url}/reader")
    page.set_input_files("[data-upload]", {"name": "a.epub", "mimeType": "", "buffer": b"PK\x03\x04"})
    expect(page.locator(".notice")).to_contain_text("a.epub: it is damaged")
    words = b"He was reluctant to write <b>hot bread</b> here."
    page.set_input_files("[data-upload]", {"name": "a.txt", "mimeType": "", "buffer": words})
    page.click(".hero .primary")
    page.click("article .new")
    expect(page.locator(".senses")).to_contain_text("adj.")
    press(page, "s")
    expect(page.locator("article .learning")).to_have_text("reluctant")
    page.drag_and_drop("article >> text=hot", "article >> text=bread")
    expect(page.locator(".gloss h2")).to_have_text("hot bread")
    press(page, "Space")
    expect(page.locator("h1")).to_have_text("You have read it to the end.")
    assert "to write \\<b>hot" in learn.read("learning-data/_texts/a/text.md")
    assert [entry["word"] for entry in learn.json("words", "list")] == ["reluctant"]


def test_space_on_the_back_rates_good_unless_it_is_held_or_doubled(learn, site, page):
    learn.deck(questions(2))
    page.goto(f"{site.url.rstrip('/')}/study")
    page.wait_for_selector("[data-guess]:focus")

    def space(at, repeat=False):
        page.evaluate(
            """([at, repeat]) => {
              const event = new KeyboardEvent("keydown", { key: " ", repeat, bubbles: true, cancelable: true });
              document.activeElement.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: at }));
            }""",
            [at, repeat],
        )
        page.wait_for_selector("[aria-busy]", state="detached")

    space(-9000)
    space(-8800)
    space(-5000, repeat=True)
    expect(page.locator(".back")).to_contain_text("answer to q0")
    assert ratings(learn) == []
    press(page, "Space")
    expect(page.locator("article")).to_contain_text("q1")
    assert ratings(learn) == [("q0", "good")]


def test_in_a_sitting_with_mishaps_each_answer_counts_once_and_no_text_is_lost(learn, page):
    assert len(Sitter(learn, RealPage(page), seed=200).sit()) > 2


def test_the_editor_saves_where_storage_is_forbidden(learn, site, page):
    learn.deck(questions(1))
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden'); } })")
    page.goto(f"{site.url}/cards/{learn.cards()[0]['id']}/edit")
    page.fill("[name=back]", "mended")
    with page.expect_navigation(timeout=10_000):
        page.locator(".committing .primary").first.click()
    assert "mended" in learn.read("decks/deck.md")


def test_the_editor_keeps_unsaved_text_for_a_week(learn, site, page):
    learn.deck(questions(1))
    page.goto(f"{site.url}/add")
    expect(page.locator(".preview > *").first).to_be_attached()
    page.fill("[name=front]", "half a thought")
    page.reload()
    expect(page.locator("[name=front]")).to_have_value("half a thought")
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 8 * 24 * 3600 * 1000; }")
    page.reload()
    assert page.evaluate("localStorage.length") == 0


def test_an_essay_that_was_left_returns_when_its_activity_starts_anew(learn, site, page):
    def start():
        page.goto(f"{site.url}/activities/proofread")
        page.click("main button.primary")
        # The script gives the focus, and keeps what is typed from then on.
        expect(box := page.locator("textarea[data-guess]")).to_be_focused()
        return box

    learn.deck(questions(1))
    start().fill("Last year I go to Leeds.")
    expect(start()).to_have_value("Last year I go to Leeds.", timeout=10_000)
    page.reload()
    expect(page.locator("textarea[data-guess]")).to_have_value("Last year I go to Leeds.")
