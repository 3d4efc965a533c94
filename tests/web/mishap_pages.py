"""The two pages that `mishaps` can drive: the real one, and one without a browser, which is many times as fast."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.web.serving import Tab, _Forms

_LOOK = """async () => {
    while (document.querySelector('[aria-busy]')) await new Promise((done) => setTimeout(done, 10));
    const form = document.querySelector('main form:has([name=step])'), box = form.querySelector('[data-guess]');
    return {
        step: form.elements.step.value, card: form.elements.card?.value,
        text: document.querySelector('main').textContent,
        box: box && { tag: box.localName, value: box.value },
        isOver: Boolean(form.querySelector('a.button[href="/"]')),
        buttons: [...form.querySelectorAll('button[name]')].map((button) => [button.name, button.value]),
    };
}"""


class RealPage:
    def __init__(self, page):
        self._page, self.reload = page, page.reload

    def start(self, origin, path):
        self._page.goto(origin + path)
        if path.startswith("/activities"):
            with self._page.expect_navigation():
                self._page.click("button.primary")

    def look(self):
        return self._page.evaluate(_LOOK)

    def type(self, text):
        self._page.fill("[data-guess]", text)

    def press(self, button, mishap):
        if mishap.startswith("lost"):
            self._page.route("**/*", _lose_reply if mishap == "lost reply" else lambda route: route.abort(), times=1)
        found = self._page.locator(f'main button[name="{button[0]}"][value="{button[1]}"]').first
        found.click(click_count=2 if mishap == "double tap" else 1)


def _lose_reply(route):
    origin = "/".join(route.request.url.split("/")[:3])
    route.fetch(headers=route.request.headers | {"origin": origin})
    route.abort()


class PlainPage:
    """It keeps a draft as the real one should, so it proves nothing about drafts. A double tap is two requests."""

    def start(self, origin, path):
        self._tab, self._draft, self._complaint = Tab(origin), (None, ""), ""
        self._tab.client.timeout = None
        self._tab.client.headers.update({"Prefer": "return=representation", "Connection": "close"})
        self._tab.send((path, {})) if path.startswith("/activities") else self._tab.go(path)

    def reload(self):
        self._tab.reload()
        self._complaint = "" if self._draft[0] == self._form()["fields"]["step"] else self._draft[1]

    def look(self):
        page, form = self._tab.html, self._form()
        step, box = form["fields"]["step"], re.search(r"<(input|textarea) [^>]*data-guess", page)
        served = form["fields"].get("guess") or form["fields"].get("text")
        return {
            "step": step,
            "card": form["fields"].get("card"),
            "text": html.unescape(self._tab.text) + self._complaint,
            "box": box and {"tag": box[1], "value": self._draft[1] if self._draft[0] == step else served},
            "isOver": 'href="/" data-keys="q' in page,
            "buttons": [list(button) for button in form["buttons"] if button[0]],
        }

    def type(self, text):
        self._draft = (self._form()["fields"]["step"], text)

    def press(self, button, mishap):
        tab, fields = self._tab, self._form()["fields"] | dict([button])
        fields |= {name: self._draft[1] for name in ("guess", "text") if name in fields}
        self._complaint = "not answering"
        if mishap == "lost request":
            return

        def post(_each=None):
            return tab.client.post(tab.url, data=fields, headers={"Origin": str(tab.client.base_url).rstrip("/")})

        try:
            with ThreadPoolExecutor(2) as pool:
                *_first, reply = pool.map(post, range(2 if mishap == "double tap" else 1))
        except httpx.TransportError:
            return
        if mishap != "lost reply":
            tab._arrive(reply, 200)
            self._draft, self._complaint = (None, ""), ""

    def _form(self):
        return next(form for form in _Forms(self._tab.html).forms if "step" in form["fields"])
