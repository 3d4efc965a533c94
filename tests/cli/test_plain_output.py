"""What commands print is in plain words, and fits the terminal."""

import pytest

from tests.plans.learners import new_plan
from tests.terminal import Terminal


def shown(learn, *arguments, columns):
    with Terminal(learn, *arguments, columns=columns, rows=300) as terminal:
        assert terminal.finish() == 0
        return terminal.text


@pytest.mark.parametrize("command", ["status", "syllabus", "search queen"])
def test_a_plan_breaks_its_lines_between_words_and_a_pipe_gets_them_whole(learn, command):
    new_plan(learn, "Bees", "--days", "4")
    piped = learn("plan", *command.split()).out
    assert max(map(len, piped.splitlines())) > 60
    assert shown(learn, "plan", *command.split(), columns=60).split() == piped.split()


def test_a_long_deck_name_gives_way_to_its_counts(learn):
    name = "Barron's Basic Word List - 1500 words for the PSAT, SAT 词汇 (Vocabulary)"
    learn.deck("Q: a\nA: b\n", f"{name}.md")
    _head, row, _total = shown(learn, "decks", columns=80).split("\n")
    assert row.startswith("Barron's") and row.split("…")[1].split() == ["1", "0", "0", "1"]
    assert name in learn("decks").out


def test_a_cards_history_is_told_in_words(learn):
    other = "\nQ: other\nA: card\n"
    learn.deck("Q: Hund\nA: dog\n" + other)
    card = learn.cards()[0]["id"]
    learn("reschedule", "2026-04-01", card)
    learn("reset", card)
    learn.deck(other)
    learn.grade("other", "good")
    learn.deck("Q: Hund\nA: dogs\n" + other)
    learn.grade("other", "good")
    assert [line[18:] for line in learn("show", card).out.splitlines()[-4:]] == [
        "due day set to 2026-04-01",
        "reset to new",
        "not found in any deck",
        "kept its history through an edit",
    ]


def test_a_change_without_cards_says_how_to_name_them_all(learn):
    learn.deck("Q: a\nA: c\n")
    assert '"deck:*"' in learn("replace", "a", "b", code=2).err
    learn("replace", "a", "b", "deck:*", "--yes")
    assert learn.cards()[0]["front"] == "b"
