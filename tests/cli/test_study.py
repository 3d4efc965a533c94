"""`learn study` from a pipe."""

import json

import pytest

from tests.driver import questions, snapshot

GOOD, AGAIN = "\n3\n", "\n1\n"
JOURNAL = "memory/conversations/2026-03-02.md"


def rated(learn):
    return [(event["front"], event["rating"]) for event in learn.events("rating")]


@pytest.mark.parametrize("name", ["study", "背单词", "复习"])
def test_a_sitting_repeats_failed_cards_and_sums_up(learn, name):
    learn.deck(questions(3))
    out = learn(name, stdin="show\nagain\nmy guess\nHard\n\n４\n" + AGAIN + GOOD).out
    assert rated(learn) == [("q0", "again"), ("q1", "hard"), ("q2", "easy"), ("q0", "again"), ("q0", "good")]
    assert all(event["ms"] >= 0 for event in learn.events("rating"))
    assert out.endswith(
        "Reviewed 3 cards.\nAgain 2   Hard 1   Good 1   Easy 1\nStill waiting today: 0.\nNext review: tomorrow.\n"
    )
    assert learn.read(JOURNAL).endswith(
        "[09:00] study\nCards: 3 | Again: 2 | Hard: 1 | Good: 1 | Easy: 1\n- Missed: q0\n"
    )


@pytest.mark.parametrize("ending", ["stop\n", "later\n", "", "\nstop\n", "\nLater\n", "\n", "\n\n7\n"])
def test_stopping_at_any_prompt_keeps_what_was_rated(learn, ending):
    learn.deck(questions(3))
    out = learn("study", stdin=GOOD + ending).out
    assert "Reviewed 1 card." in out and "Still waiting today: 2." in out
    assert rated(learn) == [("q0", "good")]


def test_the_back_stays_hidden_until_asked_for(learn):
    learn.deck("C: Ice is [cold].\n")
    assert "cold" not in learn("study", stdin="stop\n").out
    assert not (learn.root / "memory").exists()
    out = learn("study", stdin="colt\n").out
    assert "Ice is [cold]." in out and "You typed: colt" in out and "col[+d][-t]" in out


def test_a_command_word_is_a_guess_when_it_is_the_answer(learn):
    learn.deck("Q: 停止\nA: Stop.\n")
    assert "✓ You typed: stop" in learn("study", stdin="stop\n3\n").out


def test_each_rating_shows_the_interval_that_it_gives(learn):
    learn.deck(questions(1))
    learn.grade("q0", "good")
    learn.wait(days=4)
    shown = learn.json("show", "decks/deck.md:1")["intervals"]
    assert (
        "1 Again (today)   2 Hard ({hard}d)   3 Good ({good}d)   4 Easy ({easy}d)".format(**shown)
        in learn("study", stdin="\n").out
    )
    for rating in ("hard", "good", "easy"):
        assert f"(in {shown[rating]} days)" in learn("grade", "decks/deck.md:1", rating).out
        learn("undo")


@pytest.mark.parametrize(
    ("options", "stdin", "count"),
    [
        ([], GOOD * 2 + "n\n" + GOOD * 9, 2),
        ([], GOOD * 2 + "y\n" + GOOD * 2 + "\n" + GOOD, 4),
        (["--yes"], GOOD * 9, 5),
        (["--limit", "3", "--yes"], GOOD * 9, 3),
    ],
)
def test_another_sitting_is_offered_while_cards_wait(learn, options, stdin, count):
    learn.write("learn.yaml", "daily_target: 2\n")
    learn.deck(questions(5))
    learn("study", *options, stdin=stdin)
    assert len(rated(learn)) == count


def test_undo_bury_and_suspend_in_a_sitting(learn):
    learn.deck(questions(4))
    out = learn("study", stdin="undo\n" + AGAIN + "undo\n" + GOOD + "\nb\n" + "suspend\n" + "\nu\n\n!\n" + GOOD).out
    assert "nothing to undo" in out and "Again 0" in out
    assert [(card["state"], card["reps"]) for card in learn.cards()] == [
        ("review", 1),
        ("new", 0),
        ("suspended", 0),
        ("review", 1),
    ]
    assert "Missed" not in learn.read(JOURNAL)
    assert learn.counts() == (0, 0, 0)


def test_cram_changes_no_schedule(learn):
    learn.deck(questions(2))
    learn.grade("q0", "easy")
    before = learn.cards(), learn.counts()
    assert "Reviewed 2 cards." in learn("study", "--cram", stdin=AGAIN + GOOD * 5).out
    assert len(rated(learn)) == 4
    assert (learn.cards(), learn.counts()) == before


def test_hardest_takes_the_most_forgotten_first_due_or_not(learn):
    learn.deck(questions(4))
    for front, ratings in [("q0", ["easy"]), ("q1", ["hard", "easy"]), ("q2", ["good", "again", "easy"])]:
        learn.grade(front, *ratings)
    learn.wait(days=1)
    learn("study", "--hardest", stdin=GOOD * 9)
    assert [front for front, _rating in rated(learn)[6:]] == ["q2", "q1", "q0"]


def test_an_empty_queue_says_when_and_how(learn):
    assert "learn init --starter" in learn("study").out
    learn.deck(questions(1))
    learn.grade("q0", "good")
    out = learn("study").out
    assert "Next review: 2026-03-04 (in 2 days)." in out and "learn add" in out


def test_studying_edits_no_content_and_keeps_what_people_add_to_the_journal(learn):
    learn.deck("Q: <!-- a\nA: b\n\n" + questions(1))
    decks = snapshot(learn.root / "decks")
    learn("study", stdin=AGAIN)
    learn.write(JOURNAL, learn.read(JOURNAL) + "\nTired today.\n")
    first = learn.read(JOURNAL)
    learn("study", stdin=GOOD)
    assert learn.read(JOURNAL).startswith(first) and learn.read(JOURNAL).count("[09:00] study") == 2
    assert "Missed: \\<!-- a" in first
    assert snapshot(learn.root / "decks") == decks


def test_json_keeps_stdout_for_the_summary(learn):
    learn.deck(questions(2))
    result = learn("study", "--json", stdin=GOOD)
    summary = json.loads(result.out)
    assert (summary["sittings"][0]["ratings"]["good"], summary["today"]) == (1, 1)
    assert "q0" in result.err


@pytest.mark.parametrize(
    ("answer", "typed", "same"),
    [
        ("**Paris**.", "paris", True), ("don’t", "ｄｏｎ't", True), ("港口。", "港口", True),
        ("`ls -a`", "ls  -a", True),
        ("n!", "n", False), ("2**3", "23", False), ("x²", "x2", False), ("MW", "mW", False),
        ("`git branch -D`", "git branch -d", False),
    ],
)  # fmt: skip
def test_a_guess_is_ticked_only_if_it_is_the_answer(learn, answer, typed, same):
    learn.deck(f"Q: q\nA: {answer}\n")
    assert ("✓" in learn("study", stdin=f"{typed}\n").out) == same


@pytest.mark.parametrize("action", ["bury", "suspend"])
def test_a_sibling_waits_after_its_text_was_shown(learn, action):
    learn.deck("C: [Oslo] is in [Norway].\n")
    assert "Oslo is in [...]" not in learn("study", stdin=f"\n{action}\n").out
    learn.wait(days=1)
    assert learn.counts()[2] == 1


def test_a_pictures_path_does_not_crowd_out_the_front(learn):
    learn.deck(f"Q: ![](../media/{'f' * 60}.jpg) Which graph?\nA: log\n", "graphs.md")
    assert "Undone: 🖼 Which graph?" in learn("study", "graphs", stdin="\n1\nundo\n").out
    assert "Again  🖼 Which graph?" in learn("log").out
