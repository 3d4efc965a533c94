"""Acts that a device held: each must leave what the same act at the computer would have left."""

import secrets
from datetime import datetime

import pytest

from plainlearn.review.held import take_held
from plainlearn.review.week import describe, week_of
from tests.driver import START, Learner, questions

HOUR, DAY = 3_600_000, 86_400_000
BEGIN = int(datetime.fromisoformat(START).timestamp() * 1000)
STEPS = "---\nlearning_steps: 1m 10m\nrelearning_steps: 10m\n---\n"


def act(card, rating="good", after=HOUR, **fields):
    head = {"id": secrets.token_hex(8), "kind": "rating", "clock": BEGIN + after, "ahead": 0, "met": BEGIN}
    return head | {"version": card["id"], "front": card["front"], "rating": rating} | fields


def take(learn, *acts, wrong_by=0):
    with learn.collection() as collection:
        return take_held(collection, acts, int(collection.now().timestamp() * 1000) + wrong_by)


def keep(learn):
    """As when a device fetches its week."""
    with learn.collection() as collection:
        describe(collection, week_of(collection), {})
    return learn.cards()


def schedules(learn):
    return [(c["front"], c["state"], c["due"], c["reps"], c["lapses"], c["stability"]) for c in learn.cards()]


def times(learn):
    return [(event["at"][5:16], event["day"][5:]) for event in learn.events("rating")]


def test_each_rating_counts_once_on_its_own_study_day_however_often_it_is_sent(learn):
    learn.deck(questions(3))
    acts = [act(card, after=hours * HOUR, ms=900) for card, hours in zip(keep(learn), (1, 18, 20), strict=True)]
    learn.wait(days=3)
    assert take(learn, *acts[:2]).taken == [each["id"] for each in acts[:2]]
    learn("undo")
    learn.drop_index()
    assert take(learn, *acts, *acts).notes == []
    assert times(learn) == [("03-02T10:00", "03-02"), ("03-03T03:00", "03-02"), ("03-03T05:00", "03-03")]
    assert [card["reps"] for card in learn.cards()] == [1, 0, 1]
    assert {key: learn.events("rating")[0][key] for key in ("id", "flow", "deck", "ms")} == {
        "id": acts[0]["id"], "flow": "study", "deck": "deck", "ms": 900,
    }  # fmt: skip


@pytest.mark.parametrize("header", ["", STEPS])
def test_late_ratings_leave_the_schedule_of_timely_ones_also_around_a_rating_at_the_computer(learn, tmp_path, header):
    twin, given = Learner(tmp_path / "twin"), [(1, "again"), (2, "good"), (3, "good"), (50, "again"), (51, "hard")]
    twin.deck(header + questions(1))
    learn.deck(header + questions(1))
    (card,) = keep(learn)
    for hours, rating in given:
        learn.at(START)
        learn.wait(hours=hours)
        twin.grade("q0", rating)
    learn.wait(hours=40)
    learn.grade("q0", "easy")
    twin.grade("q0", "easy")
    take(learn, *(act(card, rating, hours * HOUR) for hours, rating in given))
    assert schedules(learn) == schedules(twin)
    lines = [
        sorted((e["at"], e.get("wait"), e.get("learning_step")) for e in w.events("rating")) for w in (learn, twin)
    ]
    assert lines[0][:-1] == lines[1][:-1]


def test_a_notes_own_schedule_goes_before_its_first_rating(learn, tmp_path):
    twin = Learner(tmp_path / "twin")
    for each in (learn, twin):
        each.deck("#flashcards\n\nowl::猫头鹰\n<!--SR:!2026-03-01,40,250-->\n")
    (card,) = keep(learn)
    learn.wait(hours=1)
    twin.grade("owl", "good")
    learn.wait(days=1)
    for each in (learn, twin):
        each.grade("owl", "hard")
    take(learn, act(card))
    assert schedules(learn) == schedules(twin)
    assert learn.card("owl")["stability"] > 40


def test_undo_bury_suspend_and_the_journal(learn):
    learn.deck(questions(4))
    cards = keep(learn)
    slip, failed, passed = act(cards[0], "easy", ms=9000), act(cards[0], "again", ms=1000), act(cards[1], ms=2000)
    end = act(cards[0], kind="end", ratings={each["id"]: each["version"] for each in (slip, failed, passed)})
    undo = act(cards[0], kind="undo", target=slip["id"])
    acts = [slip, undo, failed, passed, act(cards[2], kind="bury"), act(cards[3], kind="suspend"), end]
    learn.wait(hours=2)
    assert [take(learn, *acts).has_ended_sitting for _time in range(2)] == [True, False]
    assert [(card["reps"], card["state"]) for card in learn.cards()][::3] == [(1, "learning"), (0, "suspended")]
    assert learn.counts() == (1, 0, 1)
    assert learn.read("memory/conversations/2026-03-02.md").endswith(
        f"02\n\n<!-- sitting {end['id']} -->\n[10:00] study\nCards: 2 | Again: 1 | Good: 1\n- Missed: q0\n"
    )
    learn.wait(days=1)
    assert learn.counts()[1] == 1


def test_undo_takes_back_a_leechs_suspension(learn):
    learn.deck("---\nleech_lapses: 1\nleech_action: suspend\n---\n" + questions(1))
    card = learn.grade("q0", "easy") and learn.card("q0")
    learn.wait(days=30)
    take(learn, lapse := act(card, "again", 20 * DAY))
    assert learn.card("q0")["state"] == "suspended"
    take(learn, lapse, act(card, after=21 * DAY, kind="undo", target=lapse["id"]))
    assert (learn.card("q0")["state"], learn.card("q0")["reps"]) == ("review", 1)


@pytest.mark.parametrize(
    ("errors", "ahead", "expected", "is_told"),
    [
        # It was three days slow all along, which the last meeting showed.
        ((-3 * DAY, -3 * DAY, -3 * DAY), 3 * DAY, ["03-02T10:00", "03-03T10:00"], False),
        # It went back to 1970 or on by a year between the ratings, and has stayed so.
        ((0, -BEGIN, -BEGIN), 0, ["03-02T10:00", "03-03T10:00"], True),
        ((0, 365 * DAY, 365 * DAY), 0, ["03-02T10:00", "03-03T10:00"], True),
        # It was set back by two seconds just after the last meeting.
        ((-HOUR - 2000, 0, 0), 0, ["03-02T09:00", "03-03T10:00"], False),
        # It was wrong for a while only.
        ((365 * DAY, 0, 0), 0, ["03-03T10:00", "03-03T10:00"], True),
        ((0, -(10**17), 0), 0, ["03-02T10:00", "03-05T09:00"], True),
    ],
)
def test_a_wrong_clock(learn, errors, ahead, expected, is_told):
    learn.deck(questions(1))
    (card,) = keep(learn)
    acts = [act(card, "again", HOUR + errors[0], ahead=ahead), act(card, "good", 25 * HOUR + errors[1], ahead=ahead)]
    learn.wait(days=3)
    assert bool(take(learn, *acts, wrong_by=errors[2]).notes) == is_told
    assert [at for at, _day in times(learn)] == expected
    assert not learn.card("q0")["retry"]
    assert ("clock" in learn.events("rating")[0]) == (abs(errors[0]) > 2 * HOUR)


def test_an_act_that_cannot_be_read_is_named_and_holds_up_no_other(learn):
    learn.deck(questions(1))
    (card,) = keep(learn)
    bad = [act(card, "fine"), act(card, kind="dance"), act(card, version="../x"), act(card, clock="noon")]
    learn.wait(days=1)
    result = take(learn, *bad, {}, good := act(card, guess="x" * 3000, ms=-5, later="unknown"))
    assert (list(result.refused), result.taken) == ([*(each["id"] for each in bad), "None"], [good["id"]])
    assert [(len(event["guess"]), event["ms"]) for event in learn.events("rating")] == [(2000, 0)]
