import json

import pytest

from tests.driver import questions

FILE = "history/2026-03.laptop.jsonl"


def line(card, id_, day, **fields):
    event = {"id": id_, "at": f"{day}T12:00:00+00:00", "seq": 0, "day": day, "type": "rating", "card": card}
    return json.dumps(event | fields) + "\n"


def test_the_format_of_a_first_rating(learn):
    learn.deck("Q: serendipity\nA: 意外之喜\n")
    learn("grade", "decks/deck.md:2", "good", "--ms", "3200")
    common = {
        "at": "2026-03-02T09:00:00+08:00",
        "day": "2026-03-02",
        "card": "9329f85adf4da4b5",
        "front": "serendipity",
    }
    events = learn.events()
    assert len({event.pop("id") for event in events}) == 2
    assert events == [
        {**common, "seq": 1, "type": "card", "back": "意外之喜", "kind": "basic", "file": "decks/deck.md"},
        {**common, "seq": 2, "type": "rating", "rating": "good", "flow": "grade", "ms": 3200, "deck": "deck"},
    ]
    learn.grade("serendipity", "good")
    assert learn.read(FILE).count("意外之喜") == 1


def test_an_event_is_one_line_whatever_the_card_holds(learn):
    learn.deck("Q: a\u2028b\x85c\x1b[2J\nd\nA: e\n")
    learn("grade", learn.cards()[0]["id"], "good")
    assert len(learn.read(FILE).splitlines()) == 2
    assert "\x1b" not in learn.read(FILE)


@pytest.mark.parametrize("later", [{"days": 0}, {"days": -30}], ids=["frozen", "backward"])
def test_a_new_event_sorts_last_whatever_the_clock_does(learn, later):
    learn.deck(questions(1))
    for rating, state in [("good", "review"), ("again", "learning"), ("easy", "review"), ("again", "learning")]:
        assert learn.grade("q0", rating)["state"] == state
        learn.wait(**later)
    learn("undo")
    learn.drop_index()
    assert (learn.card("q0")["state"], learn.card("q0")["reps"]) == ("review", 3)


def test_a_torn_line_is_reported_and_does_not_damage_the_next(learn):
    learn.deck(questions(2))
    learn.grade("q0", "good")
    torn = (learn.root / FILE).read_bytes() + '{"id":"x","front":"猫'.encode()[:-1]
    learn.write(FILE, torn)
    assert learn("due").err.startswith(f"{FILE}:3: this line is not a whole event")
    learn.grade("q1", "good")
    assert (learn.root / FILE).read_bytes().startswith(torn + b"\n")
    for _rebuilt in range(2):
        assert [card["reps"] for card in learn.cards()] == [1, 1]
        assert [(problem["file"], problem["line"]) for problem in learn.problems()] == [(FILE, 3)]
        learn.drop_index()


def test_history_as_editors_leave_it_is_read(learn):
    learn.deck(questions(1))
    card = learn.card("q0")["id"]
    lines = [line(card, name, "2026-03-01", rating="good") for name in "ab"]
    learn.write(FILE, "\ufeff" + lines[0].replace("\n", "\r\n\r\n") + lines[1].rstrip())
    assert learn.card("q0")["reps"] == 2
    assert learn.grade("q0", "good")["reps"] == 3
    assert learn.problems() == []


def test_repeats_count_once_and_the_unknown_is_ignored_and_kept(learn):
    learn.deck(questions(1))
    card = learn.card("q0")["id"]
    text = line(card, "a", "2026-03-01", rating="good", mood={"x": 1}) * 2 + line(card, "b", "2026-03-01", type="dance")
    learn.write(FILE, text)
    learn.write("history/2026-03.phone.jsonl", text)
    assert learn.grade("q0", "good")["reps"] == 2
    assert learn.json("stats")["ratings"] == 2
    assert learn.read(FILE).startswith(text)
    assert learn.problems() == []


@pytest.mark.parametrize("type_", ["rating", "undo", "schedule", "link", "card", "sitting", "bury"])
@pytest.mark.parametrize("odd", [None, -1, 1e308, 10**30, "\ud83d", [], {"a": []}, "9999-12-31"], ids=ascii)
def test_odd_fields_never_crash(learn, type_, odd):
    learn.deck(questions(1))
    card = learn.card("q0")["id"]
    names = "rating ms flow target due from to front back beside note score missed ratings".split()  # noqa: SIM905
    memory = dict.fromkeys(("stability", "interval", "ease", "step", "last_day"), odd)
    text = line(card, "a", "2026-03-02", type=type_, **dict.fromkeys(names, odd))
    text += line("gone", "b", "2026-03-02", type=type_, **dict.fromkeys(names, odd))
    text += line(card, "c", "2026-03-01", type="schedule", due="2026-03-01", memory=memory)
    text += "".join(line(card, "d", "2026-03-01", **{key: odd}) for key in ("id", "at", "seq", "type", "version"))
    learn.write("history/2026-03.odd.jsonl", text)
    learn("study", "--cram", stdin="\n3\n")
    assert learn.grade("q0", "good")["reps"] == 1
    learn("log")


def test_a_schedule_event_holds_until_the_next_rating(learn):
    learn.deck(questions(1))
    memory = {"stability": 100, "difficulty": 4, "last_day": "2025-12-01"}
    learn.write(FILE, line(learn.card("q0")["id"], "a", "2026-03-01", type="schedule", due="2026-03-02", memory=memory))
    card = learn.card("q0")
    assert (card["state"], card["due"], card["stability"], learn.counts()) == ("mastered", "2026-03-02", 100, (1, 0, 1))
    assert learn.grade("q0", "good")["stability"] > 200


def test_history_is_not_written_through_a_link_to_the_outside(learn, tmp_path):
    learn.deck(questions(1))
    (tmp_path / "out").mkdir()
    (learn.root / "history").symlink_to(tmp_path / "out")
    assert "outside the workspace" in learn("grade", learn.card("q0")["id"], "good", code=1).err
    assert list((tmp_path / "out").iterdir()) == []
