"""A first week of moving a collection onto a laptop and a desktop, by the steps in docs/reference/anki.md."""

import random
from datetime import date, timedelta

import pytest

from tests.exchange.anki.packages import FIRST_DAY, REVIEW, Anki, milliseconds, png
from tests.stress.size import sized
from tests.sync.machines import Machine, Network, meet

TODAY = date(2026, 3, 2)
CARDS = sized(280, 8000)


def years_of_anki(folder):
    """Words both ways and sentences with two deletions. Three in four are studied, and a tenth of those overdue."""
    anki, chance = Anki(folder), random.Random(1)
    anki.media("harbor.png", png())
    for n in range(CARDS // 4):
        picture = '<img src="harbor.png">' * (not n % 50)
        anki.add(f"word{n}", f"<b>意思</b>{n}{picture}", kind="Basic (and reversed card)", deck="English::Words")
        anki.add(
            f"{{{{c1::Rule {n}}}}} holds in {{{{c2::case {n}}}}}.", kind="Cloze", deck="English::Rules", tags=["语法"]
        )
    rows, states = [], []
    for number, card in enumerate(anki.col.db.list("SELECT id FROM cards ORDER BY id")[: CARDS * 3 // 4]):
        day = TODAY - timedelta(days=chance.randrange(60, 300))
        for gap in (0, 2, 10, 40):
            day += timedelta(days=gap)
            rating = 1 if gap and chance.random() < 0.3 else 3
            rows.append((milliseconds(f"{day}T20:00") + number, card, rating, REVIEW if gap else 0))
        states.append(((TODAY - FIRST_DAY).days + chance.randrange(-10, 90), card))
    anki.col.db.executemany("INSERT INTO revlog VALUES (?, ?, -1, ?, 1, 1, 2500, 4000, ?)", rows)
    anki.col.db.executemany(
        "UPDATE cards SET type = 2, queue = 2, due = ?, ivl = 40, factor = 2500 WHERE id = ?", states
    )
    for deck in ("English", "English::Words", "English::Rules"):
        anki.preset(deck, new=5, reviews=500)
    return anki


def study(machine):
    """One sitting, in which every card is recalled. Returns the number of ratings."""
    before = machine.json("stats")["ratings"]
    machine("study", stdin="\n3\n" * 15)
    return machine.json("stats")["ratings"] - before


@pytest.mark.usefixtures("learn")
def test_seven_days_of_moving_onto_two_machines(tmp_path):
    anki, network = years_of_anki(tmp_path), Network(tmp_path)
    reviews, package = CARDS * 3, anki.save("colpkg")
    laptop = Machine(tmp_path / "laptop", "laptop")

    # Day 1: the laptop takes everything, with Anki's own due days.
    laptop("init")
    assert laptop.json("import", package, "--dry-run")["added"] == CARDS and not laptop.cards()
    assert laptop.json("import", package)["carried"] == {"reviews": reviews, "media files": 1}
    assert laptop.json("optimize")["saved"] and laptop.problems() == []
    assert sorted(card["due"] or "" for card in laptop.cards()) == anki.dues()
    backlog = laptop.counts()[0]
    laptop("postpone", "--over", 7)
    assert 0 < laptop.counts()[0] < backlog / 5
    reviews += study(laptop)
    laptop("sync", "--remote", network.remote)

    # Day 2: the desktop needs only a clone.
    laptop.wait(days=1)
    desk = network.clone()
    assert desk.cards() == laptop.cards() and (desk.root / "media/harbor.png").read_bytes() == png()
    reviews += study(desk)

    # Day 3: both are used before they meet, and each corrects a card.
    laptop.wait(days=1)
    laptop.edit("decks/English/Words.md", "**意思**1\n", "**意思**1；含义\n")
    desk.edit("decks/English/Words.md", "Q: word2\n", "Q: a word2\n")
    reviews += study(laptop) + study(desk)
    meet(laptop, desk)
    assert desk.card("a word2")["reps"] >= 4 and desk.card("word1")["reps"] >= 4

    # Day 4: the phone still had Anki on it. Unsure which machine is up to date, the learner imports on both.
    laptop.wait(days=1)
    first, third = (anki.col.get_note(anki.col.find_notes(f"front:word{n}")[0]) for n in (1, 3))
    anki.edit(first, "word1", "changed on the phone")
    anki.edit(third, "word3", "corrected on the phone")
    anki.add("new on the phone", "新", deck="English::Words")
    anki.log(third.card_ids()[0], "2026-03-05T08:00", 3, REVIEW)
    anki.set(third.card_ids()[0], "2026-09-09")
    package, reviews = anki.save("colpkg"), reviews + 1
    for machine in (laptop, desk):
        result = machine.json("import", package)
        assert (result["added"], result["updated"], len(result["warnings"])) == (1, 2, 1)
    meet(laptop, desk)
    assert [desk.card(front)["back"] for front in ("word1", "word3")] == ["**意思**1；含义", "corrected on the phone"]
    assert desk.card("word3")["due"] == "2026-09-09"

    # Days 5 and 6: habit, with sync left to the program.
    laptop("config", "auto_sync", "true")
    meet(laptop, desk)
    for machine in (laptop, desk):
        machine.wait(days=1)
        machine.sync()
        reviews += study(machine)

    # Day 7: nothing was lost or doubled, and the way back is open.
    laptop.wait(days=1)
    meet(laptop, desk)
    desk.drop_index()
    cards = desk.cards()
    assert cards == laptop.cards() and len(cards) == CARDS + 1 and desk.problems() == []
    assert sum(card["reps"] for card in cards) == desk.json("stats")["ratings"] == reviews > CARDS * 3 + 30
    assert desk.json("forecast", "--days", 7)["days"][0]["reviews"] == desk.counts()[0]
    desk("export", "anki", tmp_path / "back.apkg")
    again = Anki(tmp_path)
    again.load(tmp_path / "back.apkg")
    assert again.dues() == sorted(card["due"] or "" for card in cards)
    assert again.col.db.scalar("SELECT count() FROM revlog") == reviews
    for collection in (anki, again):
        collection.col.close()
