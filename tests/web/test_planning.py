"""Making a plan in the browser, an activity's first page, and a model that hangs."""

import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

from tests.driver import questions, snapshot
from tests.plans import books, material
from tests.plans.learners import new_plan, path_json
from tests.practice.learners import SPANISH
from tests.web.restarts import kill


def propose(tab, site, text, status=200, **fields):
    files = {"file": ("book.md", text.encode())}
    return tab._arrive(tab.client.post("/plans/new", data=fields, files=files, headers={"Origin": site.url}), status)


def test_a_plan_from_a_file_is_the_terminals_and_is_written_once_when_accepted(learn, twin, site, tab):
    before = snapshot(learn.root)
    propose(tab, site, material.markdown(), topic="teach me Bees", days="5", minutes="20")
    assert "5 days of up to 20 minutes" in tab.text and snapshot(learn.root) == before
    kill(site)
    assert "4 days of up to 20 minutes" in tab.press("accept", days="4").text and snapshot(learn.root) == before
    accept = tab.form("accept")
    assert tab.send(accept).url == tab.send(accept).url == f"{site.url}/plans/bees"
    new_plan(twin, "Bees", "--days", "4", "--minutes", "20")
    ours, theirs = path_json(learn), path_json(twin)
    assert [day["title"] for day in ours["days"]] == [day["title"] for day in theirs["days"]]
    assert ours.keys() == theirs.keys() and len(learn.events("plan")) == 1
    assert "plainlearn-" not in learn.read("learning-data/bees/sources.md")
    assert "In your own words" in tab.press("bees").text


def test_a_draft_with_too_few_days_offers_ways_out_and_its_chapters_can_be_skipped(learn, site, tab):
    book = "# Sailing\n\n" + "\n\n".join(re.sub("(?m)^#", "##", books.chapter(name)) for name in books.NAMES)
    assert "too few for all of it" in propose(tab, site, book, topic="Sailing", days="3").text
    assert 'value="accept"' not in tab.html and "100% coverage" in tab.press("more_days").text
    assert "skipped" in tab.send((tab.url, {"skip": "2"})).text
    tab.press("accept")
    assert [each["number"] for each in path_json(learn, "sailing")["chapters"] if each["state"] != "read"] == [2]


def test_a_request_that_cannot_be_met_says_why_and_keeps_what_was_typed(learn, site, tab):
    secret = learn.write("secret.md", material.markdown())
    assert "starts with https://" in propose(tab, site, "", 400, topic="Bees", address=str(secret)).text
    assert "from 3 to 3650" in propose(tab, site, "", 400, topic="Bees", days="1").text
    assert "too little" in propose(tab, site, "Bees fly.", 400, topic="Bees").text and 'value="Bees"' in tab.html
    assert "no longer kept" in tab.go("/drafts/0123456789ab", 404).text
    assert propose(tab, site, material.markdown(), topic="New").press("accept").url != f"{site.url}/plans/new"


def test_a_first_page_lists_decks_and_plans_and_says_what_must_be_made_first(learn, tab):
    assert (
        'href="/plans/new"' in tab.go("/activities/lesson").html
        and 'href="/reader" data-k' in tab.go("/activities/reader").html
    )
    learn.deck(questions(1), "birds.md")
    new_plan(learn, "Bees", "--days", "3")
    assert '<option value="birds">' in tab.go("/activities/study").html
    assert '<option value="bees">Bees' in tab.go("/activities/self-test").html


def test_a_first_practice_asks_for_a_name_and_a_level(learn, tab):
    learn("config", "target_language", "es")
    learn.write("patterns/es.yaml", SPANISH)
    assert "Buenos días, Lin!" in tab.go("/activities/practice").press(name="Lin", level="A1").text
    assert learn("config", "level").out.strip() == "A1" and "Your name" not in tab.go("/activities/practice").text


def test_a_lessons_headings_follow_the_language_and_its_file_stays(learn, tab):
    new_plan(learn, "Bees", "--days", "3")
    tab.go("/activities/lesson").press()
    written = learn.read("learning-data/bees/lessons/day-01.md")
    learn("config", "language", "zh")
    for page in (tab.url, "/plans/bees/lessons/day-01.md", "/plans/bees/lessons/day-02.md"):
        assert "核心概念" in tab.go(page).text
        assert not re.search(
            "Core Concepts|Key Points|Learning Plan|Today's|Estimated|Made without|to find out", tab.text
        )
    assert learn.read("learning-data/bees/lessons/day-01.md") == written


def test_while_a_model_hangs_other_pages_work_and_then_each_page_says_what_happened(
    learn, dictionaries, site, tab, new_tab, model
):
    learn.deck(questions(2))
    model.script = ["hang"]
    new_plan(learn, "Bees", "--days", "3")
    lesson = tab.client.post("/activities/lesson", headers={"Origin": site.url}, follow_redirects=False).headers[
        "location"
    ]
    waiting = [new_tab(site.url) for _each in range(3)]
    for each in waiting:
        each.client.timeout = None
    with ThreadPoolExecutor(3) as pool:
        try:
            tasks = [pool.submit(waiting[0].go, lesson)]
            for number, each in enumerate(waiting[1:]):
                tasks.append(pool.submit(each.send, ("/lookup", {"text": f"The {number} owls flew over the hill."})))
            while len(model.requests) < len(tasks):
                assert not any(task.done() and task.result() for task in tasks)
                time.sleep(0.01)
            assert "still at work" in tab.go(lesson).text
            assert "Good: due" in tab.go("/").go("/plans/bees").go("/lookup").go("/study").press("show", "good").text
            assert "/drafts/" in propose(tab, site, material.markdown(), topic="Hives").url
            assert not any(task.done() for task in tasks)
        finally:
            model.script = [(400, {"error": {"message": "no"}}, {})]
            model.closing.set()
    assert "In your own words" in waiting[0].text
    assert all("model" in html.unescape(re.search('notice warning">(.*?)</p>', each.html)[1]) for each in waiting)
