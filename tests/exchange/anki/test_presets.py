"""Options and flags on their way in and out, and the count of today's cards that ends an import."""

import re

import pytest

from plainlearn.workspace.deck_options import options_for
from tests.driver import Learner, snapshot
from tests.exchange.anki.oracle import deck_counts, odd_tree, our_deck_counts, restored
from tests.exchange.anki.test_progress import PARAMETERS, add

CHOSEN = {
    "new_delays": [0.5, 25, 1440],
    "lapse_delays": [],
    "rev_maxIvl": 30,
    "new_bury": True,
    "buryInterdayLearning": True,
    "easyDaysPercentages": [1, 1, 1, 1, 1, 0.5, 0],
    "newGatherPriority": 4,
    "reviewOrder": 7,
    "newMix": 2,
    "lapse_leechFails": 5,
    "lapse_leechAction": 0,
    "desiredRetention": 0.85,
    "fsrsParams6": PARAMETERS,
}


def options(learn, front):
    with learn.collection() as collection:
        return options_for(collection.find(learn.card(front)["id"]).deck, collection.settings)


def change(anki, deck, section, **values):
    preset = anki.col.decks.config_dict_for_deck_id(anki.col.decks.id(deck))
    preset[section] |= values
    anki.col.decks.update_config(preset)


def reasons(learn, package):
    """By their first words."""
    today = learn.json("import", package)["today"]
    assert today["anki"] + sum(today["reasons"].values()) == today["here"] == learn.counts()[2]
    return {" ".join(reason.split()[:4]): count for reason, count in today["reasons"].items()}


def test_a_preset_and_flags_come_in_and_go_back(learn, anki, new_anki, tmp_path):
    anki.set(add(anki, "a", deck="Law::Torts"), "2026-03-02", ivl=300, flags=5)
    anki.set(add(anki, "b", deck="Law::Crime"), flags=2)
    anki.preset("Law", 7, 70)
    anki.preset("Law::Torts", 9, 90, newSortOrder=2, rev_ivlFct=0.8, **CHOSEN)
    result = learn.json("import", anki.save())
    assert options(learn, "a")._asdict() == {
        **options(learn, "b")._asdict(),
        "learning_steps": (30, 1500, 86400), "relearning_steps": (), "maximum_interval": 30,
        "bury_siblings": ("new", "learning"), "easy_days": (1, 1, 1, 1, 1, 0.5, 0), "new_order": "random",
        "review_order": "lowest_recall", "new_position": "before", "leech_lapses": 5, "leech_action": "suspend",
        "retention": 0.85, "fsrs_parameters": tuple(PARAMETERS),
    }  # fmt: skip
    assert (options(learn, "b").learning_steps, options(learn, "b").fsrs_parameters) == ((60, 600), ())
    assert result["carried"]["flags"] == 2
    assert [text.rpartition(": ")[2] for text in result["warnings"]] == ["New card sort order", "Interval modifier"]
    assert learn.grade("a", "good")["due"] <= "2026-04-01" and learn.problems() == []

    learn("export", "anki", tmp_path / "out.apkg")
    (back := new_anki()).load(tmp_path / "out.apkg")
    decks = back.col.decks
    preset = decks.config_dict_for_deck_id(decks.id("Law::Torts"))
    for name, value in CHOSEN.items():
        section, _, key = name.rpartition("_")
        assert (preset[section] if section else preset)[key] == pytest.approx(value), name
    assert [decks.by_name(name)["newLimit"] for name in ("Law", "Law::Torts", "Law::Crime")] == [7, 9, 20]
    assert sorted(card.flags for card in back.cards()) == [2, 5]


def test_options_that_anki_lacks_survive_the_way_through_it(learn, tmp_path):
    learn.deck("---\nscheduler: ladder\nexam_date: 2026-06-01\nmaximum_interval: 9\n---\nQ: a\nA: b\n", "one.md")
    learn.deck("---\nlearning_steps: 5m\n---\n", "two/_options.md")
    learn.deck("Q: c\nA: d\n", "two/three.md")
    for format_, name in (("anki", "out.apkg"), ("json", "out.json")):
        learn("export", format_, tmp_path / name)
        (elsewhere := Learner(tmp_path / format_))("import", tmp_path / name)
        assert [options(elsewhere, front) for front in "ac"] == [options(learn, front) for front in "ac"]


def test_a_change_in_anki_arrives_unless_the_option_was_changed_here(learn, anki):
    add(anki, "a", deck="Top::One")
    add(anki, "b", deck="Top::Two")
    anki.preset("Top")
    anki.preset("Top::One", rev_maxIvl=30)
    learn("import", anki.save())
    file = "decks/Top/One.md"
    learn.write(file, learn.read(file).replace("maximum_interval: 30", "# mine\nmaximum_interval: 45"))
    folder = "decks/Top/_options.md"
    learn.write(folder, learn.read(folder).replace("learning_steps: 1m 10m", "Learning-Steps:\n  - 1m\n  - 10m"))
    change(anki, "Top", "new", delays=[3])
    change(anki, "Top::One", "rev", maxIvl=60, perDay=5)
    result = learn.json("import", package := anki.save())
    assert "# mine\nmaximum_interval: 45\n" in learn.read(file) and "reviews_per_day: 5\n" in learn.read(file)
    assert result["warnings"] == [f"not carried (changes to options that you have set here): {file}: maximum_interval"]
    assert "learning_steps: 3m\nrelearning" in learn.read(folder)
    assert options(learn, "a").learning_steps == options(learn, "b").learning_steps == (60, 600)
    before = snapshot(learn.root)
    learn("import", package)
    assert snapshot(learn.root) == before


def test_decks_that_the_first_release_imported_get_their_options(learn, anki):
    add(anki, "a")
    anki.preset("Default", rev_maxIvl=30)
    learn("import", package := anki.save())
    learn.write("decks/Default.md", "---\r\nnew_per_day: 3\r\nsyntax: default\r\n---\r\n\r\nQ: a\r\nA: answer to a\r\n")
    for path in learn.root.glob("history/*.jsonl"):
        path.write_text(re.sub(r'.*"options":.*\n', "", path.read_text()))
    learn("import", package)
    assert options(learn, "a").maximum_interval == 30 and "new_per_day: 3\n" in learn.read("decks/Default.md")
    learn("undo", "--yes")
    assert options(learn, "a").maximum_interval == 36500


def test_the_learners_own_decks_get_no_options(learn, anki):
    learn.deck("Q: mine\nA: x\n", "Top/Mine.md")
    add(anki, "joins", deck="Top::Mine")
    add(anki, "theirs", deck="Top::Theirs")
    result = learn.json("import", anki.save())
    assert (options(learn, "mine").learning_steps, options(learn, "theirs").learning_steps) == ((), (60, 600))
    assert result["not_carried"] == {"options for decks that you had already": 1, "daily limits": 1}


def test_a_flag_follows_changes_in_anki_and_no_more(learn, anki):
    cards = [add(anki, front) for front in "ab"]
    for card in cards:
        anki.set(card, flags=1, mod=1_700_000_000)
    learn("import", anki.save())
    learn("flag", "blue", learn.card("a")["id"])
    anki.set(cards[1], flags=0, mod=1_770_000_000)
    learn("import", anki.save())
    assert [[card["front"] for card in learn.cards(f"flag:{n}")] for n in (0, 1, 4)] == [["b"], [], ["a"]]


def test_filtered_decks_and_saved_searches_become_saved_searches(learn, anki):
    add(anki, "a", deck="Law::Torts", tags=["hard"])
    decks = anki.col.decks
    filters = {"terms": [["deck:Law::Torts is:due", 30, 4], ["tag:hard", 5, 0]], "resched": False}
    decks.save(decks.get(decks.new_filtered("Law::Exam")) | filters)
    anki.col.set_config("savedFilters", {"mine": "is:new", "typed": "note:Basic"})
    result = learn.json("import", package := anki.save("colpkg"))
    assert learn.read("searches.yaml") == (
        "mine: is:new\nLaw/Exam:\n  search: (deck:Law::Torts is:due) or (tag:hard)\n"
        "  sort: lapses\n  reverse: true\n  limit: 35\n  cram: true\n"
    )
    assert len(learn.cards("--deck", "Law/Exam")) == 1 and "typed: " in result["warnings"][0]
    learn("searches", "remove", "mine")
    learn("import", package)
    assert "mine" not in learn.read("searches.yaml") and learn.problems() == []


@pytest.mark.parametrize("seed", [1, 2])
def test_each_decks_counts_are_ankis(learn, anki, seed):
    with restored(package := odd_tree(anki, seed)) as col:
        total = sum(sum(counts) for name, counts in deck_counts(col).items() if "/" not in name)
        assert f"Anki would show {total} cards today; here, {total}." in learn("import", package).out
        assert our_deck_counts(learn, col) == deck_counts(col)


def test_a_second_package_has_its_own_share_of_the_day(learn, new_anki):
    for deck in ("One", "Two"):
        anki = new_anki()
        for number in range(3):
            add(anki, f"{deck} {number}", deck=deck)
        anki.preset(deck, 2)
        found = reasons(learn, anki.save())
    assert found == {"cards that are not": 2} and learn.counts()[2] == 4


def test_each_difference_from_anki_has_its_reason(learn, anki):
    for number in range(4):
        add(anki, f"used {number}", deck="Used")
        anki.set(add(anki, f"due {number}"), "2026-03-01")
    anki.preset("Used", 3)
    anki.col.decks.save(anki.col.decks.by_name("Used") | {"newToday": [425, 2]})
    anki.note_type("Three", "A B", ("{{A}}", "{{B}}"), ("{{A}}?", "{{B}}!"))
    anki.add("x", "y", kind="Three", deck="Burying")
    anki.preset("Burying", new_bury=True)
    package = anki.save("colpkg")
    assert reasons(learn, package) == {"siblings that wait a": 1}
    learn.grade("due 0", "good")
    learn.write("decks/Default.md", learn.read("decks/Default.md").replace("Q: due 1\nA: answer to due 1\n", ""))
    learn.write("decks/Used.md", learn.read("decks/Used.md").replace("new_per_day: 3", "new_per_day: 5"))
    found = reasons(learn, package)
    assert found.pop("daily limits that let") == 2
    assert found == {"siblings that wait a": 1, "cards that were studied,": -1, "cards that were not": -1}
    learn.wait(days=1)
    assert learn.counts("--deck", "Used")[2] == 4
