"""History, due days and options."""

import json
from collections import Counter

import pytest

from plainlearn.workspace.content import UNLIMITED
from tests.driver import corpus
from tests.exchange.anki.packages import FILTERED, MANUAL, RELEARNING, REVIEW, milliseconds

PARAMETERS = [
    0.3,
    1.2,
    3.1,
    9.0,
    6.4,
    0.8,
    3.0,
    0.01,
    1.8,
    0.2,
    0.8,
    1.5,
    0.06,
    0.26,
    1.6,
    0.6,
    1.9,
    0.5,
    0.1,
    0.07,
    0.2,
]


def add(anki, front, **options):
    return anki.add(front, f"answer to {front}", **options).card_ids()[0]


def test_a_card_keeps_its_reviews_and_due_day_through_a_rebuild(learn, anki):
    card = add(anki, "q")
    anki.log(card, "2026-02-01T10:00", 1)
    anki.log(card, "2026-02-02T03:00", 3)
    anki.log(card, "2026-02-10T10:00", 4, REVIEW)
    anki.set(card, "2026-07-07", lapses=2)
    learn("import", anki.save())
    ratings = [(event["day"], event["rating"], event["ms"]) for event in learn.events("rating")]
    assert ratings == [("2026-02-01", "again", 3000), ("2026-02-01", "good", 3000), ("2026-02-10", "easy", 3000)]
    learn.drop_index()
    assert [learn.card("q")[key] for key in ("due", "reps", "lapses", "state")] == ["2026-07-07", 3, 2, "review"]


def test_every_queue_of_ankis_has_its_like(learn, anki):
    failed, stepping, daily, suspended, buried, filtered = (add(anki, f"q{n}") for n in range(6))
    anki.log(failed, "2026-03-02T08:00", 1)
    anki.set(failed, milliseconds("2026-03-02T08:01") // 1000, type=1, queue=1)
    anki.log(stepping, "2026-03-02T08:05", 3)
    anki.set(stepping, milliseconds("2026-03-02T08:15") // 1000, type=1, queue=1)
    anki.set(daily, "2026-03-04", type=3, queue=3)
    anki.set(suspended, "2026-03-01", queue=-1, mod=milliseconds("2026-03-01T08:00") // 1000)
    anki.set(buried, "2026-03-01", queue=-3, mod=milliseconds("2026-03-02T08:00") // 1000)
    anki.set(filtered, -99_999, type=2, queue=2, odid=1, odue=430, did=anki.col.decks.new_filtered("Cram"), flags=1)
    result = learn.json("import", anki.save("colpkg"))
    assert [(card["deck"], card["state"], card["due"]) for card in learn.cards()] == [
        ("Default", "learning", "2026-03-02"),
        ("Default", "learning", "2026-03-02"),
        ("Default", "learning", "2026-03-04"),
        ("Default", "suspended", "2026-03-01"),
        ("Default", "review", "2026-03-01"),
        ("Default", "review", "2026-03-07"),
    ]
    assert "not_carried" not in result and result["carried"]["filtered decks and saved searches"] == 1
    assert [card["due"] for card in learn.cards("flag:1")] == ["2026-03-07"]
    assert learn.counts()[0] == 2
    learn.wait(days=1)
    assert learn.counts()[0] == 3
    learn("undo", code=1)


def test_rows_that_only_reschedule_are_explained(learn, anki):
    card = add(anki, "q")
    anki.log(card, "2026-01-01T10:00")
    anki.log(card, "2026-01-03T10:00", 0, MANUAL, interval=9)
    anki.set(card, due="2026-04-01")
    assert "were not answers. The cards keep their due dates." in learn("import", anki.save("colpkg")).out
    assert learn.card("q")["due"] == "2026-04-01"


def test_every_row_is_carried_or_accounted_for(learn, anki):
    card = add(anki, "q")
    anki.log(card, "2026-01-01T10:00")
    anki.log(card, "2026-01-02T10:00", 3, FILTERED, factor=0)
    anki.log(card, "2026-01-03T10:00", 0, MANUAL, interval=9)
    anki.log(card, "2026-01-04T10:00", 0, MANUAL, factor=0, interval=0)
    anki.log(12345, "2026-01-05T10:00")
    result = learn.json("import", anki.save("colpkg"))
    assert result["carried"] == {"reviews": 2, "resets": 1}
    assert list(result["not_carried"].values()) == [1, 1]
    assert [event["flow"] for event in learn.events("rating")] == ["import", "cram"]
    assert learn.card("q")["state"] == "new"
    learn("undo", code=1)


def test_the_first_schedulers_three_buttons_are_understood(learn, anki):
    card = add(anki, "q")
    for day, (rating, kind) in enumerate([(2, 0), (3, 0), (2, REVIEW), (2, RELEARNING)], 1):
        anki.log(card, f"2026-01-0{day}T10:00", rating, kind)
    anki.col.set_config("schedVer", 1)
    learn("import", anki.save("colpkg", legacy=True))
    assert [event["rating"] for event in learn.events("rating")] == ["good", "easy", "hard", "good"]


def test_a_card_without_its_early_history_is_not_taken_for_a_young_one(learn, anki):
    logged, bare, fitted = (add(anki, front) for front in ("logged", "bare", "fitted"))
    anki.log(logged, "2026-02-01T10:00", 3, REVIEW, last=200, interval=365)
    anki.set(logged, "2027-02-01", ivl=365)
    anki.set(bare, "2026-03-02", ivl=200)
    anki.set(fitted, "2026-03-02", data=json.dumps({"s": 123.0, "d": 4.5}))
    learn("import", anki.save())
    assert learn.card("logged")["stability"] > 200 and learn.grade("bare", "good")["stability"] > 199
    assert (learn.card("fitted")["stability"], learn.card("fitted")["difficulty"]) == (123, 4.5)


def test_options_become_settings_and_front_matter(learn, anki):
    anki.set(add(anki, "a", deck="Main::One"), "2026-03-05")
    add(anki, "b", deck="Main::Two")
    add(anki, "c", deck="Other")
    for deck, new in (("Main", 7), ("Main::One", 50), ("Main::Two", 3)):
        anki.preset(deck, new, 90, desiredRetention=0.85, fsrsParams6=PARAMETERS)
    anki.preset("Other", 5, 9999, desiredRetention=0.95, fsrsParams6=[0.5, *PARAMETERS[1:]])
    anki.col.set_config("rollover", 2)
    result = learn.json("import", anki.save("colpkg"))
    with learn.collection() as collection:
        settings, decks = collection.settings, [card.deck for card in collection.cards()]
    assert (settings.new_per_day, settings.retention, settings.day_starts_at) == (58, 0.85, "02:00")
    assert list(settings.fsrs_parameters) == PARAMETERS and "not_carried" not in result
    own = [(deck.new_per_day, deck.reviews_per_day, deck.retention) for deck in decks]
    assert own == [(50, 90, None), (3, 90, None), (5, UNLIMITED, 0.95)]
    assert [deck.fsrs_parameters and deck.fsrs_parameters[0] for deck in decks] == [None, None, 0.5]
    assert "new_per_day: 7\n" in learn.read("decks/Main/_options.md")


def test_the_habits_of_a_workspace_in_use_stay(learn, anki):
    learn.deck("Q: mine\nA: x\n")
    learn.grade("mine", "good")
    for n in range(30):
        add(anki, f"q{n}", deck="Theirs")
    anki.preset("Theirs", 25, desiredRetention=0.8)
    learn("import", anki.save())
    assert not (learn.root / "learn.yaml").exists()
    assert learn.counts("--deck", "Theirs") == (0, 30, 25) and "retention: 0.8" in learn.read("decks/Theirs.md")


@pytest.mark.parametrize(
    ("name", "cards", "rows"),
    [
        ("BarRonPcAp.colpkg", 1590, 4240),
        ("collection.apkg", 1143, 1601),
        ("spoken-languages__english__Vocab__2023.apkg", 44, 94),
        ("simple-spanish-w-audio.colpkg.apkg", 7, 0),
    ],
)
def test_real_packages_come_in_and_go_out_whole(learn, new_anki, tmp_path, name, cards, rows):
    result = learn.json("import", corpus(f"anki/{name}"))
    counts = result.get("carried", {}) | result.get("not_carried", {})
    assert sum(n for kind, n in counts.items() if kind.startswith(("review", "resets"))) == rows
    ours = learn.cards()
    assert (result["added"], len(ours), learn.problems()) == (cards, cards, [])
    learn("export", "anki", tmp_path / "out.apkg")
    again = new_anki()
    again.load(tmp_path / "out.apkg")
    steps = {card["id"] for card in learn.cards("is:learn")}
    assert again.dues("queue != 1") == sorted(card["due"] or "" for card in ours if card["id"] not in steps)
    assert len(again.dues("queue = 1")) == len(steps)
    assert again.col.db.scalar("SELECT count() FROM revlog WHERE ease") == counts.get("reviews", 0)
    # Without the offset from UTC that later formats hold, Anki's own import depends on the hour.
    if name != "collection.apkg":
        direct = new_anki()
        direct.load(corpus(f"anki/{name}"))
        assert not Counter(direct.dues("type = 2")) - Counter(again.dues())


def test_undo_takes_a_package_back_and_never_the_rating_before_it(learn, anki):
    learn.deck("Q: own\nA: card\n")
    learn.grade("own", "good")
    anki.log(add(anki, "q"), "2026-01-01T10:00")
    before, package = learn.cards(), anki.save("colpkg")
    first, imported = learn.json("import", package), learn.cards()
    assert "learn undo --yes" in learn("undo", code=1).err and learn.cards() == imported
    learn("undo", "--yes")
    assert learn.cards() == before and learn.problems() == []
    assert learn.json("import", package) == first and learn.cards() == imported
    assert learn.json("import", package)["updated"] == 0
