"""`learn study` on a real pseudo-terminal."""

import re
import sys

import pytest

from tests.driver import questions
from tests.terminal import Terminal


@pytest.mark.parametrize("columns", [80, 40])
def test_a_review_by_single_keys(learn, columns):
    learn.deck("Q: **港口**是什么意思？\nA: harbor\n\nQ: Code?\nA:\n```python\nprint(xs[0])\n```\n")
    with Terminal(learn, "study", columns=columns) as terminal:
        terminal.expect("港口是什么意思？", ">")
        assert "harbor" not in terminal.text
        terminal.send("harbour\r").expect("harbo[-u]r", "Rating:")
        assert all(label in terminal.text for label in ("1 Again (today)", "3 Good (2d)", "! suspend", "q stop"))
        terminal.send("3").expect("Code?", ">").send(" ").expect("print(xs[0])", "Rating:")
        terminal.send("u").expect("Undone", ">").send("\r").expect("Undone", "Rating:")
        terminal.send("４").expect("Easy: due", ">").send("\t").expect("b bury", "?").send("b")
        assert terminal.finish() == 0
        assert "Reviewed 1 card." in terminal.text
    assert [event["type"] for event in learn.events()] == [
        "card",
        "rating",
        "undo",
        "rating",
        "card",
        "bury",
        "sitting",
    ]
    assert learn.events("rating")[0]["guess"] == "harbour"


@pytest.mark.parametrize("keys", ["\x03", "\x04", "stop\r", "\rq", "\rstop\r", "\rlater\r", "\r\x03"])
def test_every_way_out_ends_with_a_summary(learn, keys):
    learn.deck(questions(3))
    with Terminal(learn, "study") as terminal:
        terminal.expect("q0", ">").send("\r").expect("q0", "Rating:").send("3").expect("q1", ">")
        if keys.startswith("\r"):
            terminal.send("\r").expect("answer to q1", "Rating:")
        terminal.send(keys.removeprefix("\r"))
        assert terminal.finish() == 0
        assert "Reviewed 1 card." in terminal.text
    assert [event["type"] for event in learn.events()] == ["card", "rating", "sitting"]


def test_the_editor_opens_at_the_card_and_the_edit_shows_at_once(learn, tmp_path):
    path = learn.deck("# Words\n\nQ: recieve\nA: 收到\n")
    editor = tmp_path / "my editor.py"
    editor.write_text(
        "import pathlib, sys\npath = pathlib.Path(sys.argv[2])\nprint('opened at', sys.argv[1])\n"
        "path.write_text(path.read_text().replace('recieve', 'receive'))\n"
    )
    learn.grade("recieve", "again")
    with Terminal(learn, "study", EDITOR=f"{sys.executable} '{editor}'") as terminal:
        terminal.expect("recieve", ">").send("\r").expect("收到", "Rating:").send("e").expect("receive", ">")
        terminal.send("\r").expect("opened at +3", "Rating:").send("3").finish()
    assert "receive" in path.read_text() and learn.card("receive")["reps"] == 2


def test_a_card_cannot_command_the_terminal_and_no_color_is_honoured(learn):
    learn.deck("Q: a\x1b]0;title\x07 &#27;[2J \x9b31m **b**\nA: c\n")
    with Terminal(learn, "study", NO_COLOR="1") as terminal:
        terminal.expect("title", ">").send("\r").expect("Good", "Rating:").send("3").finish()
    assert not re.search(rb"\x1b\]|\x1b\[2J|\xc2\x9b|\x1b\[[0-9;]*[1-9][0-9;]*m", terminal.raw)


def test_words_can_be_typed_in_place_of_keys(learn):
    learn.deck(questions(2))
    with Terminal(learn, "study") as terminal:
        terminal.expect("q0", ">").send("\r").expect("q0", "Rating:").send("easy\r").expect("q1", ">")
        terminal.send("\r").expect("answer to q1", "Rating:").send("bury\r").finish()
    assert [event.get("rating", event["type"]) for event in learn.events()] == [
        "card",
        "easy",
        "card",
        "bury",
        "sitting",
    ]


def test_closing_the_terminal_still_writes_the_journal(learn):
    learn.deck(questions(2))
    with Terminal(learn, "study") as terminal:
        terminal.expect("q0", ">").send("\r").expect("q0", "Rating:").send("1").expect("q1", ">")
        terminal.child.ptyproc.fileobj.close()
        terminal.child.ptyproc.wait()
    assert "Missed: q0" in learn.read("memory/conversations/2026-03-02.md")


def test_a_key_with_enter_straight_after_it_acts_once(learn):
    learn.deck(questions(2))
    with Terminal(learn, "study") as terminal:
        terminal.expect("q0", ">").send("\r").expect("q0", "Rating:").send("b\r").expect("q1", ">").send("\x03")
        assert terminal.finish() == 0 and "Exception" not in terminal.text and "answer to q1" not in terminal.text


def test_space_on_the_back_rates_good_unless_it_is_held_or_doubled(learn):
    learn.deck(questions(3))
    with Terminal(learn, "study") as terminal:
        terminal.expect("q0", ">").send(" ").expect("answer to q0", "Rating:").send(" ").expect("q1", ">")
        terminal.send("\x05" + " " * 9).expect("answer to q1", "Rating:").send("4").expect("q2", ">")
        terminal.send("\r").expect("answer to q2", "Rating:").send("\x03").finish()
    assert [event["rating"] for event in learn.events("rating")] == ["good", "easy"]


def test_a_space_from_a_pipe_rates_nothing(learn):
    learn.deck(questions(1))
    learn("study", stdin=" \n \n")
    assert learn.events("rating") == []


@pytest.mark.parametrize("enter", ["\r", "\n"])
def test_an_enter_out_of_habit_after_a_rating_does_not_answer_the_next_question(learn, enter):
    learn.deck(questions(2))
    with Terminal(learn, "study") as terminal:
        terminal.expect("q0", ">").send("\r").expect("q0", "Rating:").send(f"3{enter}mine\r")
        terminal.expect("answer to q1", "Rating:").send("3").finish()
    assert [event.get("guess") for event in learn.events("rating")] == [None, "mine"]
