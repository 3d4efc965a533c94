"""A plan's day with a finger, and long waits."""

import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from playwright.sync_api import expect

from tests.driver import questions
from tests.plans import material
from tests.tutor.endpoint import failure
from tests.web.mishaps import Server


def test_with_a_finger_a_plan_is_made_and_a_day_is_studied_with_a_marked_passage(learn, site, browser):
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()

        def tap(name):
            page.get_by_role("button", name=name).first.tap()
            page.wait_for_selector("[aria-busy]", state="detached")

        page.goto(f"{site.url}/plans/new")
        page.fill("[name=topic]", "Bees")
        page.reload()
        page.set_input_files("[type=file]", {"name": "a.md", "mimeType": "", "buffer": material.markdown().encode()})
        for name in ("Show a draft", "Accept this plan", "Start the lesson"):
            tap(name)
        expect(page.locator("main")).to_be_focused()
        page.fill("textarea", "She lays the eggs.")
        page.evaluate("document.activeElement.blur(), getSelection().removeAllRanges(), find('only bee')")
        expect(page.locator(".at-hand")).to_be_in_viewport()
        # On some phones the selection is gone by the time that the button is pressed.
        page.evaluate("addEventListener('touchstart', () => getSelection().removeAllRanges())")
        tap("mark for a card")
        expect(page.locator("#announcer")).to_contain_text("Back: only bee")
        tap("Keep it")
        expect(page.locator("textarea")).to_have_value("She lays the eggs.")
        tap("Answer")
        tap("Go on")
        page.fill("textarea", "One mother lays. Daughters work. Sons mate.")
        for name in ("Answer", "4", "skip"):
            tap(name)
        expect(page.locator("main")).to_be_focused()
        while "Day 1 is complete" not in page.inner_text("main"):
            tap(re.compile("Answer|Go on"))
        assert [card["back"].count("only bee") for card in learn.cards()] == [1]
        learn.deck(questions(1))
        page.goto(f"{site.url}/study")
        expect(page.locator("main")).to_be_focused()


def test_a_long_wait_is_shown_and_a_text_for_a_step_that_is_gone_is_shown_too(learn, site, browser):
    page = browser.new_page()
    learn.deck("Argue: Is tea better?\nA: It depends.\n\n" + questions(1))
    page.goto(f"{site.url}/study")
    page.fill("textarea", "A case for tea.")
    held = []
    page.route("**/study/*", lambda route: held.append(route), times=1)
    page.click("button[value=show]")
    expect(page.locator("#working")).to_contain_text("Working on it.")
    held[0].abort()
    expect(page.locator("#working")).to_have_count(0)
    learn.deck(questions(1))
    page.reload()
    expect(page.locator(".notices")).to_contain_text("What you last typed: A case for tea.")


def test_a_server_stops_while_a_model_hangs_and_the_answer_is_taken_once_afterwards(learn, model, new_tab):
    learn.deck("Explain: Why is the sky blue?\nA: Air scatters light.\n")
    model.script = ["hang"]
    with closing(Server(learn.root)) as server, ThreadPoolExecutor(1) as pool:
        tab = new_tab(f"http://127.0.0.1:{server.port}")
        tab.client.timeout = None
        form = tab.go("/study").form("show", guess="It is the air.")
        sending = pool.submit(tab.send, form)
        while not (model.requests or sending.done()):
            time.sleep(0.01)
        server.close(signal.SIGTERM)
        model.script = [failure(400, "no")]
        server.start()
        assert "it counts once" in tab.send(form).text and "model" in tab.text
    assert [event["text"] for event in learn.events("answer")] == ["It is the air."]
