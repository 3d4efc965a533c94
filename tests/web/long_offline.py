"""Offline review in Chromium at the size of a phone, through all that can go wrong."""

import json
import os
import random
import shutil
import subprocess
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from plainlearn.web import offline
from plainlearn.web.rendering import STATIC
from tests.driver import Learner, questions
from tests.review.test_week import CLOZES, pass_the_day
from tests.web.chromium import _FLAGS, launched
from tests.web.phone import SCREEN, Phone, relayed
from tests.web.serving import serving, wav
from tests.web.trusting import launched_trusting

DAILY = (0, 1, 1, 1, 1, 1, 1)
PICTURE = (STATIC / "icon-192.png").read_bytes()


@pytest.fixture
def new_phone():
    with launched() as browser:
        phones = []

        def made(url, wrong_by=timedelta(), **options):
            phones.append(Phone(browser.new_context(**SCREEN, **options), url, wrong_by))
            return phones[-1]

        yield made
        assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def relay(learn):
    learn.deck(questions(30))
    with serving(learn) as site, relayed(site.port) as way:
        yield way


def cut(relay):
    relay.fate = lambda _data: "lose request"


def mend(relay):
    relay.fate = lambda _data: None


def rated(learn):
    return [(event["front"], event["rating"]) for event in learn.events("rating")]


@contextmanager
def trusting_phone(home, site):
    """It keeps its profile in `home`, so it can be switched off and on."""
    if not (store := home / ".pki/nssdb").exists():
        store.mkdir(parents=True)
        for arguments in (["-N", "--empty-password"], ["-A", "-n", "own", "-t", "C,,", "-i", site.authority]):
            subprocess.run(["certutil", "-d", f"sql:{store}", *arguments], check=True)
    options = {"executable_path": shutil.which("chromium"), "args": _FLAGS, "env": os.environ | {"HOME": str(home)}}
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch_persistent_context(home / "profile", **options, **SCREEN)) as context,
    ):
        yield (phone := Phone(context, site.url))
        assert phone.faults == []


@contextmanager
def serving_https(learn, port=0):
    with serving(learn, host="127.0.0.1", port=port, https=True) as site:
        site.authority = site.access.authority.folder / "authority.pem"
        yield site


def pair(phone, site):
    phone.page.goto(site.pairing_link())
    with phone.page.expect_navigation():
        phone.page.click(".pairing button")
    return phone


@pytest.mark.parametrize("language", ["en", "zh"])
def test_fifty_cards_on_a_train_and_more_the_next_day(learn, tmp_path, language):
    learn("config", "new_per_day", "50")
    learn("config", "language", language)
    side = "Q: Bird number {0}, $\\sqrt{{{0}}}$\n![it](m/{0}.png)\nA: 第 {0} 只鸟 has the wings {1} ![](m/{0}.wav)\n\n"
    learn.deck("".join(side.format(number, number * 7919) for number in range(70)))
    for number in range(70):
        learn.write(f"decks/m/{number}.png", PICTURE)
        learn.write(f"decks/m/{number}.wav", wav(0.5))
    ids, given = [card["id"] for card in learn.cards()], []

    def review(phone, rating, day):
        page = phone.page
        page.wait_for_selector(".prompt, [value=again]:visible")
        if not page.locator(".prompt").count():
            phone.shoot(f"{language}-summary").press("again")
        page.wait_for_function("() => document.querySelector('.card img').naturalWidth === 192")
        number = int(phone.front().split()[2].strip(","))
        # Quick taps on one spot would be a double tap, whose second half the page passes over.
        page.tap("[value=show]", position={"x": 10 + len(given) % 2 * 90, "y": 20})
        page.wait_for_function("() => document.querySelector('audio')?.currentTime > 0")
        assert page.evaluate("document.querySelector('audio').seekable.end(0)") == 0.5
        if len(given) == 3:
            phone.shoot(f"{language}-back")
        phone.press(rating)
        given.append((ids[number], rating, day))

    with ExitStack() as server:
        site = server.enter_context(serving_https(learn))
        with trusting_phone(tmp_path / "phone", site) as phone:
            pair(phone, site).has_week().says("70").shoot(f"{language}-overview").go().says("70").shoot(
                f"{language}-home"
            )
            problems = phone.context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")
            assert problems["installabilityErrors"] == []
            server.close()
            learn.wait(hours=9)
            phone.set_clock()
            phone.go().page.wait_for_selector(".prompt")
            phone.shoot(f"{language}-front")
            assert phone.page.evaluate("document.fonts.load('1em Maths').then((fonts) => fonts[0].status)") == "loaded"
            for number in range(52):
                review(phone, "again" if number in (4, 20) else "good", "2026-03-02")
            assert len({id_ for id_, _rating, _day in given}) == 50
            phone.says("52").shoot(f"{language}-done")

    learn.wait(hours=2)
    learn("grade", ids[0], "again")
    learn("suspend", ids[1])
    learn("delete", ids[2], "--yes")
    learn.deck(learn.read("decks/deck.md").replace("Bird number 3,", "The bird number 3,").replace("55 只", "55 种"))
    learn.wait(hours=12)
    with trusting_phone(tmp_path / "phone", site) as phone:
        phone.go("/progress").says("52")
        for _card in range(10):
            review(phone, "good", "2026-03-03")
        phone.says("62")
        learn.wait(days=1)
        phone.set_clock()
        with serving_https(learn, site.port):
            phone.go().says({"en": "No ratings are waiting", "zh": "没有待发送"}[language]).shoot(f"{language}-sent")
            phone.has_week()
    events = learn.events("rating")
    assert [(event["card"], event["rating"], event["day"]) for event in events[1:]] == given
    cards = {card["id"]: card for card in learn.cards()}
    assert (cards[ids[0]]["reps"], cards[ids[0]]["retry"], cards[ids[1]]["state"]) == (2, True, "suspended")
    assert (cards[ids[3]]["reps"], cards[ids[3]]["front"][:3], cards[ids[55]]["reps"]) == (1, "The", 1)
    assert (len(cards), learn("due").err) == (69, "")
    assert sum(sum(event["ratings"].values()) for event in learn.events("sitting")) == 62


@pytest.mark.parametrize(
    ("options", "gaps"),
    [("", DAILY), ("learning_steps: 1m 10m\nreviews_per_day: 5\n", DAILY), ("", (1, 1, 3))],
)
def test_a_week_offline_asks_what_the_server_would_have(learn, twin, new_phone, options, gaps):
    for each in (learn, twin):
        each.deck(f"---\nnew_per_day: 3\n{options}---\n{CLOZES}{questions(20)}")
        each.deck(questions(9, "other"), "other.md")
    with serving(learn) as site:
        phone = new_phone(site.url).turn_on()
    for gap in gaps:
        learn.wait(days=gap)
        phone.set_clock()
        phone.go().finish_day()
        with twin.collection() as collection:
            pass_the_day(collection)
    with serving(learn, port=site.port):
        phone.has_week()
    ours, theirs = ([(event["day"], event["card"]) for event in each.events("rating")] for each in (learn, twin))
    assert Counter(day for day, _card in ours) == Counter(day for day, _card in theirs)
    if max(gaps) == 1:
        assert sorted(ours) == sorted(theirs)
        assert [card["due"] for card in learn.cards()] == [card["due"] for card in twin.cards()]


def test_lost_requests_and_lost_replies(learn, relay, new_phone):
    learn("config", "new_per_day", "30")
    phone, chance, fates = new_phone(relay.url).turn_on(), random.Random(1), []

    def fate(data):
        if data.startswith(b"POST /offline/acts"):
            fates.append(chance.choice(["lose request", "lose reply", "lose reply", None]))
            return fates[-1]
        return None

    relay.fate = fate
    ratings = [chance.choice(["again", "hard", "good", "easy"]) for _rating in range(36)]
    fronts = phone.go("/offline/review").rate(*ratings)
    mend(relay)
    phone.has_week().says("No ratings are waiting")
    assert rated(learn) == list(zip(fronts, ratings, strict=True))
    assert min(fates.count("lose request"), fates.count("lose reply")) > 3


@pytest.mark.parametrize("fate", ["lose request", "lose reply", "hang"])
def test_a_sitting_at_the_server_goes_on_offline(learn, relay, new_phone, fate):
    phone = new_phone(relay.url).turn_on()
    assert phone.go("/study").rate("good", "again") == ["q0", "q1"]
    phone.press("show")
    relay.fate = lambda _data: fate
    phone.page.tap("[value=hard]")
    phone.page.wait_for_selector(".go-offline")
    phone.shoot("go-on").page.tap(".go-offline")
    phone.says("1 rating is waiting")
    assert phone.finish_day() == [*(f"q{number}" for number in range(3, 10)), "q1"]
    mend(relay)
    learn.wait(minutes=1)
    phone.has_week().says("No ratings are waiting")
    assert [card["reps"] for card in learn.cards()[:11]] == [1, 2, *[1] * 8, 0]


def test_a_connection_that_hangs_leads_to_the_cards_and_undo_bury_and_suspend_arrive(learn, relay, new_phone):
    phone = new_phone(relay.url).turn_on()
    relay.fate = lambda _data: "hang"
    phone.go("/progress").page.fill("[name=guess]", "answer to q0")
    phone.press("show").says("✓ You typed: answer to q0", "main").press("good", "bury", "suspend", "suspend", "undo")
    phone.says("1 rating is waiting · 2 other changes").says("Undone: q3", "main").shoot("undone")
    phone.press("stop").says("Reviewed 1 card.", "main")
    mend(relay)
    phone.page.click("[data-online]")
    phone.page.wait_for_url("**/progress")
    phone.says("No ratings are waiting")
    assert [card["state"] == "suspended" for card in learn.cards()[:4]] == [False, False, True, False]
    assert (learn.events("rating")[0]["guess"], learn.events("bury")[0]["front"]) == ("answer to q0", "q1")


def test_two_tabs_and_a_store_that_fails(learn, relay, new_phone):
    phone = new_phone(relay.url).turn_on()
    cut(relay)
    first, phone.page = phone.go().press("show").page, phone.context.new_page()
    phone.go().rate("good")
    expect(first.locator(".card")).to_have_text("q1")
    # A tab that the browser has frozen hears nothing of the other.
    first.evaluate("held.channel.close(); held.channel.postMessage = () => {}")
    phone.rate("easy")
    phone.page.close()
    phone.page = first
    phone.press("show", "again").says("Another tab answered first", "main").press("show")
    first.evaluate("window.add = IDBObjectStore.prototype.add; 0")
    first.evaluate("IDBObjectStore.prototype.add = function () { this.transaction.abort() }; 0")
    phone.press("hard").says("could not store it", "main").shoot("unsaved")
    first.evaluate("IDBObjectStore.prototype.add = add; 0")
    phone.press("hard")
    mend(relay)
    phone.has_week()
    assert rated(learn) == [("q0", "good"), ("q1", "easy"), ("q2", "hard")]


def test_a_clock_that_is_wrong_and_then_is_reset(learn, relay, new_phone):
    phone = new_phone(relay.url, timedelta(days=-3)).turn_on()
    cut(relay)
    learn.wait(hours=1)
    phone.set_clock(timedelta(days=-3))
    phone.go().rate("good")
    learn.wait(hours=2)
    phone.set_clock(timedelta(days=-4000))
    phone.go().says("clock has gone back", "main").rate("good")
    learn.wait(days=2)
    phone.set_clock(timedelta(days=-4000))
    mend(relay)
    phone.go().says("clock changed while it was offline").shoot("clock").page.click("#held button")
    expect(phone.page.locator("#held .notice")).to_have_count(0)
    hours = [round(int(event["at"][11:13]) + int(event["at"][14:16]) / 60) for event in learn.events("rating")]
    assert (hours, {event["day"] for event in learn.events("rating")}) == ([10, 12], {"2026-03-02"})


def test_another_workspace_at_the_same_address_and_one_that_has_moved(learn, twin, new_phone, tmp_path):
    learn.deck(questions(3))
    twin.deck(questions(3) + questions(1, "twin"))
    with serving(learn) as site:
        phone = new_phone(site.url).turn_on()
    phone.go().rate("good", "easy")
    with serving(twin, port=site.port):
        phone.go("/offline").says("belong to the workspace “workspace”").says("2 ratings are waiting · 4 cards")
        phone.shoot("foreign")
    assert phone.go().rate("hard") == ["q0"]
    with serving(learn, port=site.port):
        phone.go("/offline").says("1 rating is waiting · 2 cards")
    moved = Learner(twin.root.rename(tmp_path / "moved"))
    with serving(moved, port=site.port):
        phone.go("/offline").says("4 cards").page.click("[data-does=adopt]")
        phone.says("No ratings are waiting")
    assert (rated(learn), rated(moved)) == ([("q0", "good"), ("q1", "easy")], [("q0", "hard")])


def test_an_upgrade_of_the_server(learn, new_phone, monkeypatch):
    learn.deck(questions(3))
    with serving(learn) as site:
        phone = new_phone(site.url).turn_on()
    phone.go().rate("good")
    monkeypatch.setattr(offline, "_release", lambda: "next")
    with serving(learn, port=site.port):
        phone.go("/offline")
        upgraded = (
            "async () => `${await caches.keys()}` === 'media,shell-next' && (await held.card(%s)).release === 'next'"
        )
        while not phone.page.evaluate(upgraded % json.dumps(learn.card("q1")["id"])):
            phone.page.wait_for_timeout(100)
        phone.has_week()
    assert (phone.go().finish_day(), rated(learn)) == (["q1", "q2"], [("q0", "good")])


def test_a_revoked_device_loses_its_cards_and_keeps_its_ratings(learn, tmp_path):
    learn.deck(questions(3))
    with ExitStack() as server:
        site = server.enter_context(serving_https(learn))
        with trusting_phone(tmp_path / "phone", site) as phone:
            pair(phone, site).has_week()
            server.close()
            phone.go().rate("good", "good")
            site.devices.revoke(site.devices.paired())
            with serving_https(learn, site.port) as site:
                assert phone.page.goto(site.url).status == 403
                phone.says("2 ratings are waiting", "#waiting").shoot("revoked")
                phone.go("/offline/review").says("No cards are kept", "main").says("was revoked").shoot(
                    "revoked-review"
                )
                assert (rated(learn), phone.page.evaluate("caches.has('media')")) == ([], False)
                pair(phone, site).has_week()
    assert rated(learn) == [("q0", "good"), ("q1", "good")]


def test_a_card_with_too_large_a_file_is_left_out_and_said_to_be(learn, new_phone, monkeypatch):
    monkeypatch.setattr(offline, "FILE_BYTES", 1000)
    learn.deck("Q: long ![](long.wav)\nA: a\n\n" + questions(1))
    learn.write("decks/long.wav", wav())
    with serving(learn) as site:
        phone = new_phone(site.url).turn_on().says("could not be fetched: 1.", "main")
    assert phone.go().finish_day() == ["q0"]
    phone.says("not on this device: 1.", "main")


def test_over_plain_http_it_is_off_and_says_why(learn):
    learn.deck(questions(1))
    with serving(learn, host="127.0.0.1", url="http://desk.test") as site, launched_trusting(None) as browser:
        phone = Phone(browser.new_context(**SCREEN), f"http://desk.test:{site.port}")
        phone.go("/?" + site.link.partition("?")[2]).says("because this connection is not HTTPS").shoot("plain-home")
        phone.page.click("#held a")
        expect(phone.page.get_by_role("link", name="How to get HTTPS")).to_be_visible()
        assert phone.shoot("plain").faults == []
