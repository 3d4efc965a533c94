"""A hostile deck, word and book on every page, and another site's page against every address, in Chromium.

The content security policy is off for the first, so that the escaping is proved without it.
"""

import html
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from plainlearn.activities import ACTIVITIES
from plainlearn.web.routes import PAGES
from tests.documents.making import epub
from tests.driver import snapshot
from tests.plans.books import paragraph
from tests.reminders.standins import until
from tests.web.serving import PNG, serving
from tests.web.test_pairing import every_request
from tests.web.trusting import launched_trusting

# It fits in a name, and breaks out of an attribute, a text area and a title if it can.
SHORT = "'\"></textarea></title><img src=x onerror=ran(1)>"
_ARMED = """() => [...document.querySelectorAll("*")].flatMap((each) => [
    each.matches("iframe, object, embed, base, meta[http-equiv], script:not([src^='/static/'], [type$=json])") && each,
    ...[...each.attributes].map(({ name, value }) => (name.startsWith("on")
        || (/href|src|action/.test(name) && /^\\s*(javascript|data:text)/i.test(value))
        || (/action/.test(name) && /^(\\w+:)?\\/\\//.test(value))) && each),
]).filter(Boolean).map((each) => each.outerHTML.slice(0, 200))"""
_IS_A_PAGE = "async (url) => (await fetch(url)).headers.get('content-type')?.startsWith('text/html')"
_ONWARD = (
    "button.onward",
    "button.choice.good",
    "button[value=yes]",
    "button.primary",
    "button.choice",
    "button.option",
)


def hostile(elsewhere):
    return (
        f"{SHORT} </script><script>ran(2)</script> <svg onload=ran(3)></svg> <a href='javascript:ran(4)'>a</a>"
        f" [b](javascript:ran(5)) ![c]({elsewhere}/c.png) <img src='{elsewhere}/d.png'>"
        f" <iframe src='{elsewhere}'></iframe>"
        f' <span style="background: url({elsewhere}/e)">e</span> <form action="{elsewhere}"><button>f</button></form>'
        ' ![" onload="ran(6)](a.png) ![](drawing.svg) $\\href{javascript:ran(7)}{x}$'
        " $\\text{<img src=x onerror=ran(8)>}$"
        " `<img src=x onerror=ran(9)>` &lt;img src=x onerror=ran(10)&gt; <details open ontoggle=ran(11)></details>"
    )


@pytest.fixture
def elsewhere():
    """Another site, on loopback. It has `url`, shows `page`, and keeps what it was `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + server.page.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.page, server.asked = f"http://127.0.0.1:{server.server_port}", "", []
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def poisoned(learn, elsewhere, dictionaries):
    text = hostile(elsewhere.url)
    diagram = '```mermaid\nflowchart TD\nA["<img src=x onerror=ran(12)>"] --> B\n```'
    head = f"---\nname: {json.dumps(SHORT)}\ntags: [{json.dumps('<img/src=x/onerror=ran(13)>')}]\n---\n"
    learn.deck(f"{head}# {SHORT}\n\nQ: {text}\nA: {text}\n{diagram}\n\nC: {SHORT} {{{{c1::{SHORT}::{SHORT}}}}}\n")
    learn.deck(json.dumps([{"front": f"row {text}", "back": text}]), '"><img src=x onerror=ran(14)>.yaml')
    boxes = {"image": "a.png", "header": SHORT, "boxes": {SHORT: "1 1 20 20"}}
    learn.deck(json.dumps({"cards": [boxes]}), "picture.yaml")
    learn.write("decks/a.png", PNG)
    learn.write("decks/drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"><script>ran(15)</script></svg>')
    learn("words", "add", "harbour", text, "--example", f"The harbour {text}")
    pages = {
        f"c{n}": f"<body><h1>{html.escape(SHORT)} {n}</h1><p>A tide is {html.escape(text)} in the sea.</p>"
        + "".join(f"<p>{paragraph(f'{n}-{k}')}</p>" for k in range(12))
        + f"<p>{text}</p></body>"
        for n in range(3)
    }
    book = learn.write("texts/book.epub", epub(pages))
    learn.write(
        "texts/book.md", "".join(f"# {SHORT} {n}\n\nA tide is {text}.\n\n{paragraph(n, 400)}\n\n" for n in "ab")
    )
    learn("plan", "new", "Tides", "--days", "3", "--source", book, "--source", book.with_suffix(".md"), "--yes")
    learn.write("learning-data/tides/lessons/day-02.md", f"# {SHORT}\n\n{text}\n\n{diagram}\n")
    learn("setup", f"--name={SHORT}", "--native=zh", "--target=en", "--level=B1", "--goal=IELTS 7", "--minutes=5")
    return text


class Watch:
    """Looks at each page for what ran, or could run."""

    def __init__(self, browser, site):
        self.context = browser.new_context(base_url=site.url, bypass_csp=True)
        self.context.set_default_timeout(120_000)
        self.faults, self.shown = [], set()
        self.context.expose_binding("ran", lambda source, n: self.faults.append(f"{source['page'].url}: {n} ran"))
        self.page = self.context.new_page()
        self.page.goto(site.link)

    def look(self):
        self.page.wait_for_load_state()
        self.page.wait_for_selector("[aria-busy]", state="detached")
        self.faults += [f"{self.page.url}: {each}" for each in self.page.evaluate(_ARMED)]
        if "ran(" in self.page.locator("html").text_content():
            self.shown.add(urlsplit(self.page.url).path)

    def go(self, address):
        self.page.goto(address)
        self.look()

    def go_on(self, typed, steps):
        for _step in range(steps):
            for field in self.page.locator("main :is([name=text], [name=guess]):visible").all():
                field.fill(typed)
            buttons = (self.page.locator(f"main {each} >> visible=true") for each in _ONWARD)
            if (button := next((each for each in buttons if each.count()), None)) is None:
                return
            button.first.click()
            self.look()

    def has_shown(self, pattern):
        """A page that left the text out would prove nothing."""
        return any(re.fullmatch(pattern, path) for path in self.shown)


@pytest.fixture
def watch(learn, poisoned, elsewhere):
    with (
        serving(learn, "127.0.0.1", https=True) as site,
        launched_trusting(site.access.authority.folder / "authority.pem") as browser,
    ):
        site.devices.pair(site.devices.new_code().text, SHORT)
        watching = Watch(browser, site)
        watching.site = site
        yield watching
    assert (sorted(set(watching.faults)), elsewhere.asked) == ([], [])


def test_unescaped_it_would_be_caught_and_the_policy_alone_would_stop_it(watch, poisoned, elsewhere):
    put = """(text) => new Promise((done) => {
        document.body.innerHTML = text;
        document.images[0].addEventListener("error", () => done());
    })"""
    guarded = watch.context.browser.new_page()
    guarded.expose_function("ran", watch.faults.append)
    guarded.goto(watch.site.link)
    guarded.evaluate(put, poisoned)
    guarded.goto(f"{watch.site.url}/media/decks/drawing.svg")
    assert (watch.faults, elsewhere.asked) == ([], [])
    watch.page.evaluate(put, poisoned)
    watch.look()
    assert any("1 ran" in each for each in watch.faults) and any("<iframe" in each for each in watch.faults)
    until(lambda: elsewhere.asked)
    watch.page.close()
    watch.faults.clear()
    elsewhere.asked.clear()


def test_every_page_and_all_that_it_links_to(learn, watch):
    for card in learn.cards():
        learn("grade", card["id"], "good")
    asked = urlencode(dict.fromkeys(("q", "text", "deck", "tag", "search", "back", "name", "code"), SHORT))
    plain = [path for method, path, _page in PAGES if method == "GET" and "{" not in path]
    waiting, seen = [*plain, *(f"{path}?{asked}" for path in (*plain, "/nowhere"))], set()
    while waiting:
        parts = urlsplit(address := waiting.pop(0))
        # One of each kind of query is enough, or the links would never end.
        if (kind := (parts.path, re.sub(r"=[^&]*", "", parts.query))) in seen or parts.path.startswith("/media/"):
            continue
        seen.add(kind)
        if watch.page.evaluate(_IS_A_PAGE, address):
            watch.go(address)
            waiting += watch.page.eval_on_selector_all(
                "a[href^='/']", "(all) => all.map((a) => a.getAttribute('href'))"
            )
    for pattern in ("/", "/cards", "/cards/[^/]+", "/cards/.+/edit", "/devices", "/plans/tides/lessons/.+"):
        assert watch.has_shown(pattern), pattern


def test_every_activity_with_hostile_answers(watch, poisoned):
    books = ["source=texts/book.epub", "source=texts/book.md"]
    runs = {"reader": books, "read": books, "plan": [f"{urlencode({'topic': SHORT})}&days=3&{books[0]}"]}
    for name in ACTIVITIES:
        for query in runs.get(name, [""]):
            watch.go(f"/activities/{name}?{query}")
            watch.go_on(poisoned, 10)
    for name in ("study", "quiz", "reader", "lesson", "read"):
        assert watch.has_shown(f"(/activities)?/{name}/.+"), name


def test_previews_a_look_up_and_an_import(learn, watch, poisoned):
    page = watch.page
    for address in ("/add", *(f"/cards/{card['id']}/edit" for card in learn.cards())):
        watch.go(address)
        page.locator("main textarea:visible").first.fill(f"typed {poisoned}")
        expect(page.locator(".preview")).not_to_be_empty()
        if address == "/add":
            page.fill("[name=back]", f"behind {poisoned}")
            expect(page.locator(".preview")).to_contain_text(f"behind {SHORT[:3]}")
            page.click("button[value=add]")
            expect(page.locator(".added")).to_contain_text("typed")
        watch.look()
    watch.go("/lookup")
    page.fill("main [type=search]", "harbour")
    watch.go_on("harbour", 1)
    watch.go("/import")
    rows = json.dumps([{"front": f"brought {poisoned}", "back": poisoned, "deck": SHORT}]).encode()
    page.set_input_files("[name=file]", {"name": "<img src=x onerror=ran(16)>.json", "mimeType": "", "buffer": rows})
    page.wait_for_selector("button[value=import]")
    watch.look()
    page.click("button[value=import]")
    page.wait_for_selector("form[action='/import/undo']")
    watch.look()
    assert all(map(watch.has_shown, ("/add", "/lookup/.+", "/import/.+")))


def test_review_with_no_connection(learn, watch, poisoned):
    page = watch.page
    watch.go("/offline")
    expect(page.locator("[data-when=ready]")).to_be_visible()
    watch.context.set_offline(True)
    watch.go("/offline/review")
    rated = 0
    while page.wait_for_selector(".prompt, .hero").evaluate("(each) => each.matches('.prompt')"):
        watch.go_on(poisoned, 2)
        rated += 1
    assert rated >= 4 and watch.has_shown("/offline/review")
    watch.context.set_offline(False)
    watch.go("/")
    until(lambda: len(learn.events("rating")) == rated)


@pytest.mark.parametrize("name", ["127.0.0.1", "other.test"], ids=["another port", "another name"])
def test_another_sites_page_reads_and_changes_nothing_in_a_paired_browser(learn, elsewhere, name):
    learn.deck("Q: confidential\nA: b\n")
    learn.write("a.png", PNG)
    tries = """async ([origin, requests]) => (await Promise.all(requests.flatMap(([method, path, form]) => {
        const options = { method, credentials: "include", body: form && new URLSearchParams(form) };
        const tag = (kind) => new Promise((done) => document.body.append(Object.assign(document.createElement(kind),
            { src: origin + path, onload: () => done(path), onerror: () => done() })));
        return [fetch(origin + path, options).then(() => path, () => null),
            fetch(origin + path, { ...options, mode: "no-cors" }).then(() => null, () => null),
            tag("img"), tag("script")];
    }))).filter(Boolean)"""
    with serving(learn, "127.0.0.1") as site, launched_trusting(None) as browser:
        (page := browser.new_page()).goto(site.link)
        requests, before = list(every_request(learn)), (snapshot(learn.root), site.devices.path.read_bytes())
        elsewhere.page = f'<iframe src="{site.url}/cards"></iframe>'
        page.goto(home := elsewhere.url.replace("127.0.0.1", name))
        assert page.evaluate(tries, [site.url, requests]) == [] and "confidential" not in page.frames[1].content()
        _method, path, form = next(each for each in requests if each[0] == "POST" and "/cards/" in each[1])
        fields = "".join(f'<input name="{key}" value="{value}">' for key, value in form.items())
        elsewhere.page = f'<form method="post" action="{site.url}{path}">{fields}<button>Go</button></form>'
        page.goto(home)
        with page.expect_navigation() as sent:
            page.click("button")
        assert sent.value.status == 403
        assert (snapshot(learn.root), site.devices.path.read_bytes()) == before
