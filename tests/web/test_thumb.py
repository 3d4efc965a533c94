"""The pages on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.driver import TIDES, questions

WIDTH, HEIGHT = 375, 553


@pytest.fixture
def phone(browser, site):
    size = {"width": WIDTH, "height": HEIGHT}
    context = browser.new_context(base_url=site.url, viewport=size, has_touch=True, is_mobile=True)
    yield context.new_page()
    context.close()


def is_uncovered(locator):
    return locator.evaluate(
        """(element) => { const box = element.getBoundingClientRect();
        return [box.top + 2, box.bottom - 2]
            .every((y) => element.contains(document.elementFromPoint(box.left + 9, y))); }"""
    )


def test_the_ratings_are_at_the_bottom_and_no_keyboard_opens(learn, phone):
    learn.deck(questions(2))
    phone.goto("/")
    assert phone.get_by_role("link", name="Cards", exact=True).bounding_box()["y"] > HEIGHT - 70
    phone.get_by_role("link", name="Study", exact=True).tap()
    expect(phone.locator("[name=guess]")).not_to_be_focused()
    phone.get_by_role("button", name="Show answer").tap()
    good = phone.locator("button[value=good]").bounding_box()
    assert HEIGHT - 20 < good["y"] + good["height"] <= HEIGHT and good["height"] >= 44


def test_a_quiz_word_and_its_meaning_are_both_in_view_once_it_is_answered(learn, dictionaries, phone):
    learn("lookup", "run")
    phone.goto("/quiz")
    phone.locator("button.choice").last.tap()
    expect(phone.locator(".card .meaning").first).to_be_visible()
    assert is_uncovered(phone.locator(".card .side").first) and is_uncovered(phone.locator(".card .meaning").first)


def test_the_readers_buttons_are_not_under_the_bar(learn, dictionaries, phone):
    learn.write("tides.md", TIDES)
    phone.goto("/activities/reader?source=tides.md")
    phone.locator("main button.primary").tap()
    phone.locator("[data-swap] button.primary").tap()
    phone.locator(".leaf .new").first.tap()
    expect(phone.locator(".gloss .buttons")).to_be_visible()
    assert is_uncovered(phone.locator(".gloss .buttons"))


def test_feedback_is_read_before_the_next_exercise_takes_the_screen(learn, dictionaries, phone):
    learn("setup", "--name=Mei", "--native=zh", "--target=en", "--level=B1", "--goal=B2", "--minutes=5")
    phone.goto("/")
    phone.get_by_role("button", name="Practice").tap()
    expect(phone.locator(".told")).to_contain_text("Mei")
    expect(phone.locator(".answering")).to_be_hidden()
    phone.get_by_role("button", name="Go on").tap()
    expect(phone.locator(".told")).to_be_hidden()
    expect(phone.locator(".answering")).to_be_in_viewport()
