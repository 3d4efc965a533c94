"""Importing a second time: after changes, after an interruption, and in another clone."""

import shutil

import pytest

from plainlearn.collection.collection import Collection
from plainlearn.exchange.merger import writer
from tests.driver import Learner, snapshot
from tests.exchange.anki.packages import REVIEW, png
from tests.sync.machines import Network, meet

DECK = "decks/Default.md"


def counts(result):
    return result["added"], result["updated"], result["skipped"]


def states(learn):
    return [(card["front"], card["back"], card["due"], card["reps"], card["state"]) for card in learn.cards()]


def edit(learn, old, new):
    assert old in learn.read(DECK)
    learn.write(DECK, learn.read(DECK).replace(old, new))


@pytest.fixture
def notes(anki):
    anki.media("a.png", png())
    notes = [anki.add("hond", "dog"), anki.add("kat", 'cat<img src="a.png">')]
    notes.append(anki.add("{{c1::Oslo}} is in {{c2::Norway}}", kind="Cloze", tags=["old", "kept"]))
    for minute, card in enumerate([*notes[0].card_ids(), *notes[2].card_ids()]):
        anki.log(card, f"2026-02-20T10:0{minute}")
        anki.set(card, "2026-03-02")
    return notes


def test_the_same_package_changes_nothing(learn, anki, notes):
    learn("import", package := anki.save())
    learn.grade("hond", "easy")
    learn("config", "new_per_day", "10")
    before = snapshot(learn.root)
    assert counts(learn.json("import", package)) == counts(learn.json("import", anki.save("colpkg"))) == (0, 0, 4)
    assert snapshot(learn.root) == before


def test_a_dry_run_says_the_same_and_writes_nothing(learn, anki, notes):
    for _round in range(2):
        package, before = anki.save(), snapshot(learn.root)
        dry = learn.json("import", package, "--dry-run")
        assert snapshot(learn.root) == before
        real = learn.json("import", package)
        assert dry == real | {"today": {"anki": real["today"]["anki"], "here": None, "reasons": {}}}
        anki.edit(notes[0], "de hond", "a hound")
        anki.log(notes[1].card_ids()[0], f"2026-02-2{_round}T11:00")


def test_changes_in_anki_update_cards_and_keep_their_history(learn, anki, notes):
    learn("import", older := anki.save())
    learn.grade("hond", "good")
    id_ = learn.card("hond")["id"]
    edit(learn, "Tags: kept old", "Tags: kept old mine\n\n# My heading")
    anki.edit(notes[0], "something else", "entirely")
    anki.edit(notes[2], "{{c1::Oslo}} {{c3::lies}} in {{c2::Norway}}", "extra", tags=["kept", "new"])
    anki.add("muis", "mouse")
    anki.col.db.execute("UPDATE notes SET mod = mod + 10")
    assert counts(learn.json("import", anki.save())) == (2, 3, 1)
    assert (learn.card("something else")["id"], learn.card("something else")["reps"]) == (id_, 2)
    assert [card["reps"] for card in learn.cards("Norway")] == [1, 1, 0]
    assert learn.read(DECK).count("Extra: extra\nTags: kept mine new\n\n# My heading\n") == 1
    assert counts(learn.json("import", older)) == (0, 0, 4) and len(learn.cards()) == 6


def test_the_learners_edits_and_deletions_stand(learn, anki, notes):
    learn("import", package := anki.save())
    edit(learn, "A: dog", "A: my dog")
    edit(learn, "Q: kat\nA: cat![](../media/a.png)\n", "")
    mine = learn.read(DECK)
    assert counts(learn.json("import", package)) == (0, 0, 4)
    anki.edit(notes[0], "hond", "their dog")
    anki.log(notes[0].card_ids()[0], "2026-03-01T10:00", 3, REVIEW)
    anki.set(notes[0].card_ids()[0], "2026-04-01")
    result = learn.json("import", anki.save())
    assert learn.read(DECK) == mine and ("hond", "my dog", "2026-04-01", 2, "review") in states(learn)
    assert f"{DECK}:13: hond" in result["warnings"][0]


def test_a_card_edited_here_gets_its_first_reviews_from_anki(learn, anki, notes):
    learn("import", anki.save())
    edit(learn, "A: cat", "A: a cat")
    anki.log(notes[1].card_ids()[0], "2026-03-01T10:00")
    anki.set(notes[1].card_ids()[0], "2026-04-01")
    learn("import", anki.save())
    assert (learn.card("kat")["due"], len(learn.cards())) == ("2026-04-01", 4)


def test_a_moved_card_is_updated_where_it_stands(learn, anki, notes):
    learn("import", anki.save())
    (learn.root / DECK).rename(learn.root / "decks/Dutch.md")
    anki.edit(notes[0], "hond", "hound")
    assert counts(learn.json("import", anki.save())) == (0, 1, 3)
    assert (learn.card("hond")["file"], learn.card("hond")["back"]) == ("decks/Dutch.md", "hound")


def test_a_deck_that_is_gone_whole_comes_back(learn, anki, notes):
    learn("import", package := anki.save())
    before = states(learn)
    shutil.rmtree(learn.root / "decks")
    assert learn.json("import", package)["added"] == 4 and states(learn) == before


def test_a_later_rating_here_decides_the_due_day(learn, anki, notes):
    learn("import", anki.save())
    learn.grade("hond", "good")
    anki.log(notes[0].card_ids()[0], "2026-02-25T10:00", 3, REVIEW)
    anki.set(notes[0].card_ids()[0], "2030-01-01")
    learn("import", anki.save())
    assert learn.card("hond")["reps"] == 3 and learn.card("hond")["due"] < "2027"


def test_suspension_follows_changes_in_anki_and_no_more(learn, anki, notes):
    first, second = notes[0].card_ids()[0], notes[1].card_ids()[0]
    for card in (first, second):
        anki.set(card, queue=-1, mod=1_772_000_000)
    learn("import", anki.save())
    learn("unsuspend", learn.card("hond")["id"])
    anki.set(first, mod=1_800_000_000)
    anki.set(second, queue=0, mod=1_772_100_000)
    learn("import", anki.save())
    assert (learn.card("hond")["state"], learn.card("kat")["state"]) == ("review", "new")


def test_another_file_of_the_same_name_is_not_overwritten(learn, anki, notes):
    learn.write("media/a.png", b"mine")
    learn.deck("Q: mine\nA: x\n", "Default.md")
    learn("import", anki.save())
    theirs = learn.card("kat")["back"].partition("../")[2][:-1]
    assert (learn.read("media/a.png"), (learn.root / theirs).read_bytes(), len(learn.cards())) == ("mine", png(), 5)


@pytest.mark.parametrize("stop_at", range(5))
def test_an_interrupted_import_is_finished_by_running_it_again(learn, anki, notes, tmp_path, monkeypatch, stop_at):
    package, whole, steps = anki.save(), Learner(tmp_path / "whole"), iter(range(99))
    whole("import", package)

    def failing(write):
        def attempt(*arguments):
            if next(steps) == stop_at:
                raise KeyboardInterrupt
            return write(*arguments)

        return attempt

    with monkeypatch.context() as patch:
        for owner, name in ((Collection, "record"), (writer, "write_together")):
            patch.setattr(owner, name, failing(getattr(owner, name)))
        learn("import", package, code=130)
    learn("import", package)
    assert states(learn) == states(whole) and len(learn.events("rating")) == 3
    assert [learn.read(name) for name in (DECK, "learn.yaml")] == [whole.read(name) for name in (DECK, "learn.yaml")]


@pytest.mark.usefixtures("learn")
def test_two_clones_that_import_one_package_agree(anki, notes, tmp_path):
    laptop, desk = Network(tmp_path).pair({})
    package = anki.save()
    laptop("import", package)
    alone = states(laptop)
    desk.at("2026-03-02T12:00:00-05:00")
    desk("import", package)
    meet(laptop, desk)
    assert states(laptop) == states(desk) == alone
    assert len({event["id"] for event in desk.events("rating")}) == 3
    assert counts(desk.json("import", package)) == (0, 0, 4)


def test_links_lead_to_their_media_from_each_cards_own_deck(learn, anki):
    anki.media("a b.png", png())
    anki.note_type("Two", "One Other", ("{{cloze:One}}{{cloze:Other}}",) * 2, cloze=True)
    note = anki.add('{{c1::x}}<img src="a b.png">', '{{c2::y}}<img src="a b.png">', kind="Two")
    anki.set(note.card_ids()[1], did=anki.col.decks.id("Far::Down"))
    learn("import", anki.save())
    assert "(../media/a%20b.png)" in learn.read(DECK)
    assert "(../../media/a%20b.png)" in learn.read("decks/Far/Down.md") and learn.problems() == []
