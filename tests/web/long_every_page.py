"""Every activity from start to end in Chromium, and every other page, in both languages.

Each screen that looks new is checked in light and dark, on a phone and on a desktop. `AXE` names axe-core's script,
and `SCREENSHOTS` a folder in which to keep a picture of each.
"""

import os
import re
from pathlib import Path

import pytest

from plainlearn.activities import ACTIVITIES
from plainlearn.web.routes import PAGES
from tests.driver import TIDES
from tests.plans.learners import new_plan
from tests.web.chromium import launched
from tests.web.serving import PNG, serving

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
LOOKS = ((DESKTOP, "light"), (DESKTOP, "dark"), (PHONE, "dark"), (PHONE, "light"))
DECK = r"""
Q: Which bird is this?
![an owl](owl.png)
A: An owl

Q: What is the volume of a sphere?
A: $$V = \frac{4}{3} \pi r^3$$

C: Spring tides come at [full] and new moon.

Q: Where is https://example.org/a/very/long/address/that/has/no/place/at/which/it/could/be/broken?
A: `a_very_long_name_in_code_that_has_no_place_at_which_it_could_be_broken`
"""
ESSAY = "She go to school every day. I have many informations about it. The queen lays the eggs."
# What each activity is started with. One that is not here needs nothing.
RUNS = {
    "practice": ["minutes=5", "route=writing&minutes=5", "route=reading&minutes=5", "route=speaking&minutes=5"],
    "exam": ["task=task1", "task=task2", "task=speaking", "task=reading"],
    "reader": ["source=texts/tides.md"],
    "lesson-cards": ["plan=bees&day=2"],
    "read": ["source=texts/tides.md"],
}
_ONWARD = (
    "button.onward",
    "button.choice.good",
    "button[value=yes]",
    "button.primary",
    "button.choice >> nth=-1",
    "button.option",
    "button[value=stop]",
)
_SHAPE = """() => [...document.querySelectorAll('main *')]
    .filter((e) => e.checkVisibility()).map((e) => `${e.parentNode.classList[0]} ${e.tagName} ${e.classList}`)"""
_SERIOUS = """async () => (await axe.run({resultTypes: ['violations']})).violations
    .filter((each) => ['serious', 'critical'].includes(each.impact))
    .flatMap((each) => each.nodes.slice(0, 3).map((node) => `${each.id}: ${node.html.slice(0, 120)}`))"""
# The site's own words. What a learner or an author wrote is English here.
_LABELS = """() => [...document
    .querySelectorAll('nav a, button:not(.option, .chip), a.button, th, dt, legend, summary')]
    .filter((e) => e.checkVisibility() && !e.closest('.prose, .leaf, .entry, .exam-chart'))
    .map((e) => { const copy = e.cloneNode(true); copy.querySelectorAll('kbd, code').forEach((k) => k.remove());
        return copy.textContent.trim(); })"""
_ENGLISH = re.compile(r"(?!Anki|Android)[A-Z]?[a-z ]{3,}")


class Visitor:
    def __init__(self, page, language):
        self.page, self.language, self.faults, self._seen = page, language, set(), set()
        self._count = 0
        page.on("pageerror", lambda error: self.faults.add(str(error)))

    def look(self, name):
        page = self.page
        if (shape := {(name, part) for part in page.evaluate(_SHAPE)}) <= self._seen:
            return
        self._seen |= shape
        self._count += 1
        name = f"{re.sub(r'[^a-z0-9]+', '-', name).strip('-') or 'today'}-{self._count:02}"
        found = ["a keyboard opens"] if page.locator("[name=guess]:focus").count() else []
        if self.language == "zh":
            found += [f"English: {text}" for text in page.evaluate(_LABELS) if _ENGLISH.fullmatch(text)]
        if not page.evaluate("'axe' in window"):
            page.evaluate(Path(os.environ["AXE"]).read_text())
        for size, scheme in LOOKS:
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                found.append("it scrolls sideways")
            # Its findings depend on the colours and on the layout, and two looks have both of each.
            found += page.evaluate(_SERIOUS) if (size, scheme) in LOOKS[::2] else []
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{self.language}-{size['width']}-{scheme}", f"{name}.png"))
        self.faults |= {f"{name}: {fault}" for fault in found}

    def press(self, selector):
        self.page.locator(f"main {selector} >> visible=true").first.click()
        self.page.wait_for_load_state()
        self.page.wait_for_selector("[aria-busy]", state="detached")

    def see_through(self, name):
        """Says yes to everything, until the activity's end."""
        page = self.page
        for _ in range(250):
            self.look(name)
            if page.locator("main [data-swap]:has([name=step]) a[href='/'].button").count():
                return
            if page.locator("main [name=text]:visible").count():
                page.locator("main [name=text]").fill(ESSAY if page.locator("main textarea").count() else "10")
            self.press(next(each for each in _ONWARD if page.locator(f"main {each} >> visible=true").count()))
        self.faults.add(f"{name}: it does not end")


@pytest.fixture(params=["en", "zh"])
def visitor(request, learn, dictionaries):
    learn("config", "language", request.param)
    learn("setup", "--name=Mei", "--native=zh", "--target=en", "--level=B1", "--goal=IELTS 7", "--minutes=5")
    learn.deck(DECK + "\nQ: Gone soon?\nA: Yes\n")
    learn.grade("Gone soon?", "good")
    learn.deck(DECK)
    learn.write("decks/owl.png", PNG)
    learn.write("texts/tides.md", TIDES)
    for word in ("abandon", "put off", "harbour"):
        learn("lookup", word)
    new_plan(learn, "Bees", "--days", "3")
    with serving(learn) as site, launched() as browser:
        context = browser.new_context(base_url=site.url, viewport=PHONE, has_touch=True, is_mobile=True)
        yield (visiting := Visitor(context.new_page(), request.param))
    assert not visiting.faults, "\n".join(sorted(visiting.faults))


@pytest.mark.parametrize(("name", "query"), [(name, query) for name in ACTIVITIES for query in RUNS.get(name, [""])])
def test_an_activity_from_start_to_end(visitor, name, query):
    visitor.page.goto(f"/activities/{name}?{query}")
    visitor.see_through(f"{name} {query}")


def test_the_pages_of_a_browser_that_is_not_paired(learn, visitor):
    with serving(learn, "127.0.0.1", https=True) as site:
        for path in ("/", "/pair", "/trust"):
            visitor.page.goto(f"http://127.0.0.1:{site.port}{path}")
            visitor.look(f"unpaired {path}")


def test_every_other_page(learn, visitor):
    card, word = learn.cards("sphere")[0]["id"], learn.cards("abandon")[0]["id"]
    learn("grade", card, "good")
    plain = [path for method, path, _page in PAGES if method == "GET" and "{" not in path]
    cards = [f"/cards/{each}{end}" for each in (card, word) for end in ("", "/edit")]
    plans = ["/plans/bees", "/plans/bees?view=chapters", "/plans/bees?q=queen", "/plans/bees/lessons/day-01.md"]
    for path in [*plain, *cards, *plans, "/nowhere"]:
        if visitor.page.request.get(path).headers.get("content-type", "").startswith("text/html"):
            visitor.page.goto(path)
            visitor.look(path)
    visitor.page.goto("/lookup")
    visitor.page.locator("main [type=search]").fill("resilient")
    visitor.press("button.primary")
    visitor.look("lookup")
