"""Activities over restarts of the server. `long_resuming` has every activity, and `long_mishaps` real kills."""

import json
import re
import shutil
from pathlib import Path

import pytest

from plainlearn import history
from plainlearn.history.events import Extended, SittingEnded
from tests.driver import questions
from tests.plans.learners import new_plan
from tests.practice.learners import SPANISH, set_up
from tests.web.mishap_pages import PlainPage
from tests.web.mishaps import Sitter
from tests.web.restarts import go_through, in_force, kill, kill_before_the_state_was_saved, saved_files, stop

JOURNAL = "memory/conversations/2026-03-02.md"
WORDS = json.dumps({word: {"definition": f"the sense of {word}"} for word in ("harbor", "haste")})


@pytest.mark.parametrize("restart", [stop, kill])
def test_each_act_is_done_after_a_restart_and_the_same_sitting_goes_on(learn, site, tab, restart):
    learn.deck(questions(5))
    address = tab.go("/study").press("show", "good", "show", "hard").url
    for button, shown in (("undo", "Undone: q1"), ("suspend", "Suspended."), ("bury", "Buried"), ("show", "to q3")):
        restart(site)
        assert shown in tab.press(button).text and tab.url == address
    restart(site)
    assert "Go on" in tab.client.get("/").text
    edit = tab.form("edit")
    assert "/edit?back=" in tab.send(edit).url and "/edit?back=" in tab.send(edit).url
    tab.go(address).press("show", "easy")
    restart(site)
    assert "Reviewed 2 cards." in tab.press("stop").text
    assert [card["state"] == "suspended" for card in learn.cards()] == [False, True, False, False, False]
    assert [event["cards"] for event in in_force(learn, "sitting")] == [2]
    assert re.findall("Cards: .*", learn.read(JOURNAL)) == ["Cards: 2 | Good: 1 | Easy: 1"]


@pytest.mark.parametrize("restart", [stop, kill])
def test_a_sprint_goes_on_to_its_test_and_report(learn, site, tab, restart):
    learn.deck(questions(2))
    tab.go("/sprint")
    for button in ("start", "show", "again", "show", "good", "test", "show", "good", "show", "good"):
        restart(site)
        learn.wait(minutes=1)
        tab.press(button)
        assert button != "again" or re.search(r"\b23:00", tab.text)
    assert "Sprint retention 50% Test retention 100% Gain +50%" in tab.text
    assert "Test retention 50% Gain +0%" in tab.press("undo", "show", "again").text
    assert [(event["tested"], event["gain"]) for event in in_force(learn, "sitting")] == [(2, 0)]
    assert learn.read(JOURNAL).count("sprint 25min") == 1


@pytest.mark.parametrize("restart", [lambda _site: None, stop, kill, kill_before_the_state_was_saved])
def test_after_a_lost_reply_a_rating_counts_once_when_cramming_too(learn, site, tab, restart):
    learn.deck(questions(2))
    good, hard = tab.go("/study?cram=1").press("show").form("good"), tab.form("hard")
    tab.send(good)
    restart(site)
    assert "the first answer stands" in tab.send(hard).text and "it counts once" in tab.send(good).text
    assert [event["rating"] for event in learn.events("rating")] == ["good"]
    assert "Reviewed 2 cards." in tab.press("show", "good").text


def test_undo_on_the_summary_corrects_it_and_the_journal_and_leaves_a_persons_notes(learn, tab):
    learn.deck(questions(2))
    tab.go("/study").press("show", "good", "show", "hard")
    learn.write(JOURNAL, learn.read(JOURNAL) + "\nI was tired.\n")
    assert "2/2" in tab.press("undo").text and "q1" in tab.text
    assert "Reviewed 2 cards. Again 0 Hard 0 Good 1 Easy 1" in tab.press("show", "easy").text
    assert re.findall("Cards: .*|I was.*", learn.read(JOURNAL)) == ["I was tired.", "Cards: 2 | Good: 1 | Easy: 1"]


def test_a_back_that_was_left_and_rated_elsewhere_is_not_asked_again(learn, tab, monkeypatch):
    learn.deck(questions(2))
    tab.go("/study").press("show")
    learn.grade("q0", "good")
    monkeypatch.setattr("plainlearn.review.reviewer._LEFT_MS", 0)
    assert "q1" in tab.reload().text


def test_a_quizs_summary_uses_the_names_of_its_buttons(learn, tab):
    learn.write("words/ha.json", WORDS)
    assert "Fully 1 Mostly 0 Needs work 1" in tab.go("/quiz").press("known", "good", "unknown", "again").text


def test_a_sitting_that_a_killed_server_left_gets_its_journal_entry(learn, site, tab):
    learn.deck(questions(3))
    tab.go("/study").press("show", "good")
    kill(site)
    site.activities.end_idle(0)
    assert "Cards: 1 | Good: 1" in learn.read(JOURNAL)


@pytest.mark.parametrize("damage", [b"", b"\xff", b'{"records": [], "state": {"record": ["os", "system", {}]}}\n'])
def test_without_its_file_an_answer_is_refused_and_its_text_is_shown(learn, site, tab, damage):
    learn.deck("Argue: Is tea better?\nA: It depends.\n")
    tab.go("/study")
    kill(site)
    saved_files()[0].write_bytes(damage)
    assert "was not taken now" in tab.press("show", guess="A long case.").text and "A long case." in tab.text
    assert learn.events() == [] and "could not be taken up" in site.warnings[0]


def test_a_home_that_cannot_be_written_stops_nothing(learn, site, tab):
    learn.deck(questions(1))
    shutil.rmtree(Path.home() / ".cache")
    (Path.home() / ".cache").write_text("a file in the folder's place")
    stop(site)
    assert "will not outlast a restart" in tab.go("/study").text
    assert "Reviewed 1 card." in tab.press("show", "good").text


def test_a_text_outlasts_what_comes_between_and_is_shown_if_it_is_never_handed_in(learn, site, tab):
    new_plan(learn, "Bees", "--days", "7")
    tab.go("/activities/lesson").press().press("mark", text="Half a thought", passage="only bee")
    kill(site)
    assert "Half a thought" == tab.press("keep").form("send")[1]["text"] == tab.press("again").form("send")[1]["text"]
    assert len(learn.cards()) == 1
    early = tab.form("send", text="A whole thought.")
    assert "not handed in: A better one." in tab.send(early).send((early[0], early[1] | {"text": "A better one."})).text
    assert "not handed in: Simply put" in tab.press("send").press("stop", text="Simply put").text


@pytest.mark.parametrize("seed", [1, 3])
def test_each_answer_counts_once_though_a_real_server_dies_while_taking_it(learn, seed):
    assert {"dies before", "dies after"} <= set(Sitter(learn, PlainPage(), seed).sit())


def test_a_practice_goes_on_at_every_step(learn, site, tab):
    set_up(learn, "es", "A1")
    learn.write("patterns/es.yaml", SPANISH)
    go_through(learn, site, tab, "practice?minutes=5")


def test_doing_something_again_passes_over_only_the_same_events(learn):
    learn.deck("Q: a\nA: b\n")
    with learn.collection() as collection:
        first = collection.record(Extended(new=5), SittingEnded(missed=("a",), seconds=1))
        with collection.passing_over(map(history.decode, map(history.encode, first))):
            collection.record(Extended(new=9), SittingEnded(missed=("a",), seconds=2))
    assert [event["new"] for event in learn.events("extend")] == [5, 9] and len(learn.events("sitting")) == 1


def test_a_look_up_that_is_sent_again_after_a_restart_counts_once(learn, site, tab):
    learn.deck("Q: a\nA: b\n")
    tab.send(form := tab.go("/lookup").form(text="harbour"))
    site.lookups.clear()
    assert "harbour" in tab.send(form).text and len(learn.events("query")) == len(learn.events("lookup")) == 1
    tab.go("/lookup").press(text="harbour")
    assert len(learn.events("query")) == 2
