import re

import pytest

from tests.driver import questions
from tests.plans.learners import new_plan, study


def next_step(tab):
    return re.search(r"<h1>(.*?)</h1>", tab.go("/").html)[1]


def test_the_one_next_step_goes_from_cards_to_the_lesson_and_comes_again_the_next_day(learn, tab):
    assert next_step(tab) == "What would you like to learn?" and 'href="/import"' in tab.html
    learn.deck(questions(1))
    first, second = (day["title"] for day in new_plan(learn, "Bees", "--days", "3")["days"][:2])
    assert next_step(tab) == "1 card for today"
    assert f"0 to review and 1 new Study Also today {first} Bees · Day 1" in tab.text
    assert tab.html.count("next-step") == 1
    learn("study", stdin="\n4\n")
    assert next_step(tab) == first
    assert "/activities/lesson/" in tab.send(("/activities/lesson", {"plan": "bees"})).url
    study(learn)
    learn("study", stdin="\n4\n" * 30)
    assert next_step(tab) == "Nothing more to study today."
    learn.at("2026-03-03T09:00:00+08:00")
    assert f"{second} Bees · Day 2" in tab.go("/").text


@pytest.mark.parametrize(("button", "count"), [("remove", 1), ("keep", 69)])
def test_it_asks_once_about_samples_that_stand_beside_ones_own_cards(learn, tab, button, count):
    learn("init", "--starter")
    assert "Sample cards" not in tab.go("/").text
    learn.deck(questions(1))
    assert "Sample cards are still here (68)" in tab.go("/").text
    assert "Sample cards" not in tab.press(button).text and len(learn.cards()) == count


def test_every_place_that_the_first_page_and_more_lead_to_is_there(learn, tab):
    links = {link for page in ("/", "/more") for link in re.findall(r'<a [^>]*href="(/[^"]*)"', tab.go(page).html)}
    assert {"/add", "/import", "/options", "/sync", "/devices", "/offline", "/plans/new"} <= links
    for link in sorted(links):
        assert "<h1" in tab.go(link).html, link
