import json
from collections import Counter

import pytest

from plainlearn import history
from tests.driver import questions, snapshot
from tests.mcp.assistant import in_process
from tests.terminal import Terminal

DECKS = {
    "decks/plain.md": (
        "---\ntags: [geo]\n---\n\n# Heading on cats\n\n<!-- written by the model m -->\n"
        "Q: A cat?\nA: kat\nExtra: The cat sleeps.\n"
        "Tags: cat pets\nReverse: yes\n\nC: The [cat] ate {{c1::fish}}.\n---\nQ: dog\nA: hond\n"
    ),
    "decks/list.yaml": (
        "cards:\n  # mine\n  - q: cat food\n    a: |\n      one cat\n      two\n    tags:\n      - old\n"
        "  - {q: cat flap, a: luik}\n  - c: '[Ik] cat'\n  - q: bird\n    a: vogel\n"
    ),
    "decks/note.md": "#flashcards\n\ncat nap::dutje\n<!--SR:!2026-03-20,4,270-->\n\nA ==cat== purrs.\n\nsun::zon\n",
    "decks/page.md": "- Black cat? #card\n  - zwart\n- Moon? #card\n  - maan\n",
    "words/ca.json": json.dumps({w: {"definition": "d", "list": "a1"} for w in ("cab", "cat", "catch")}, indent=2),
}
CATS = ("-s", "cat -cab -purrs", "--yes")


@pytest.fixture
def studied(learn):
    for name, text in DECKS.items():
        learn.write(name, text.replace("\n", "\r\n") if name.endswith("plain.md") else text)
    for card in learn.cards("-s", "-nap"):
        learn("grade", card["id"], "good")
    return learn


def content(learn):
    return {name: data for name, data in snapshot(learn.root).items() if not name.startswith("history/")}


def schedules(learn):
    return {card["id"]: (card["due"], card["reps"], card["stability"]) for card in learn.cards()}


@pytest.mark.parametrize(
    "command",
    ["suspend", "bury", "reset", "reschedule 3-9!", "flag blue", "tag new", "untag pets,old,a1", "move other",
     "move list", "replace cat lion", "delete"],
)  # fmt: skip
def test_one_undo_takes_a_change_back_even_without_the_index(studied, command):
    def state():
        return content(studied), studied.cards(), studied.cards("is:buried")

    before, stored = state(), snapshot(studied.root)
    assert studied.json(*command.split(), *CATS, "--dry-run")["count"] >= 5
    assert snapshot(studied.root) == stored
    studied(*command.split(), *CATS, code=None)
    changed = state()
    assert changed != before and not [p for p in studied.problems() if p["level"] != "note"]
    studied.drop_index()
    assert state() == changed
    studied("undo")
    assert state() == before and not studied.problems()


def test_replace_changes_words_alone_and_keeps_history(studied):
    before = schedules(studied)
    result = studied.json("replace", "cat", "it: #1", "deck:*", "-y", code=1)
    assert [left["file"] for left in result["left"]] == ["words/ca.json"] * 2
    assert studied.read("decks/plain.md") == DECKS["decks/plain.md"].replace("A cat", "A it: #1").replace(
        "The cat", "The it: #1"
    ).replace("[cat]", "[it: #1]")
    assert studied.card("it: #1 food")["back"] == "one it: #1\ntwo"
    assert {"Black it: #1?", "it: #1 nap", "[...] it: #1"} <= {card["front"] for card in studied.cards()}
    after = schedules(studied)
    assert Counter(after.values()) == Counter(before.values()) and len(after.keys() - before.keys()) == 1
    studied("replace", "--regex", "--in", "back", r"^(\w)(?P<rest>\w+)$", "${rest}$1$$", "dog or bird", "-y")
    assert (studied.card("dog")["back"], studied.card("bird")["back"]) == ("ondh$", "ogelv$")
    assert studied.json("replace", "--regex", "[AQ]:|c1", "x", "deck:plain", "-y")["count"] == 0


def test_a_note_that_would_break_is_left_and_named(learn):
    learn.deck("Q: one\nA: x\n\nQ: one\nA: xy\n\nQ: two\nA: y\n\nC: [y] z\n\nQ: three\nA: yes\n")
    result = learn("replace", "y", "", "deck:*", "-y", code=1)
    assert [line.split(": ")[0] for line in result.err.splitlines()[:3]] == [f"decks/deck.md:{n}" for n in (4, 7, 10)]
    assert [card["back"] for card in learn.cards()] == ["x", "xy", "y", "y", "es"]


def test_tags_are_written_in_each_syntax(studied):
    result = studied.json("tag", "#Pets a::b", *CATS, code=1)
    assert [left["file"] for left in result["left"]] == ["decks/note.md", "decks/page.md"]
    assert "Tags: cat pets a/b\nReverse: yes" in studied.read("decks/plain.md")
    assert "{q: cat flap, a: luik, tags: [Pets, a/b]}" in studied.read("decks/list.yaml")
    assert len(studied.cards("tag:a::b")) == result["count"] == 9
    studied("untag", "a", "deck:*", "-y")
    assert studied.card("cat food")["tags"] == ["old", "Pets"] and studied.card("cat")["tags"] == ["a1", "Pets"]
    assert "the whole deck has this tag" in studied("untag", "geo", "-s", "dog", "-y", code=1).err


@pytest.mark.parametrize("target", ["a::b", "list", "both"])
def test_moved_cards_keep_their_schedule_and_tags(studied, target):
    studied.deck("---\nreverse: true\n---\nQ: x\nA: y", "both.md")
    before, tags = schedules(studied), {card["id"]: {*card["tags"]} for card in studied.cards()}
    studied("move", target, "deck:plain or deck:list or deck:flashcards or deck:page", "-y")
    assert schedules(studied) == before and {card["id"]: {*card["tags"]} for card in studied.cards()} == tags
    assert {card["deck"] for card in studied.cards()} == {target.replace("::", "/"), "both", "vocabulary"}
    assert "written by the model m" in studied.read(studied.card("dog")["file"])
    assert not (studied.root / "decks/page.md").exists() and "Heading on cats" in studied.read("decks/plain.md")


def test_a_moved_card_still_finds_its_picture(learn):
    learn.write("media/a b.png", "")
    learn.deck("Q: ![](../../media/a%20b.png)\nA: x\n", "deep/deck.md")
    learn("grade", learn.cards()[0]["id"], "good")
    before = schedules(learn)
    learn("move", "top", "deck:*", "-y")
    assert learn.read("decks/top.md") == "Q: ![](../media/a%20b.png)\nA: x\n" and schedules(learn) == before


def test_delete_takes_siblings_and_copies_and_leaves_no_heir(learn):
    learn.deck("C: [a] and [b]\n\nQ: capital of Peru\nA: Lima\n\nQ: capital of Peru?!\nA: Lima.\n")
    learn.deck("Q: capital of Peru\nA: Lima\n", "zcopy.md")
    learn.grade("capital of Peru", "good")
    search = f"cid:{learn.cards()[0]['id']} or back:Lima"
    shown = learn("delete", search, code=1)
    assert "To delete: 3" in shown.out and "same text: 1" in shown.out and "--yes" in shown.err
    learn("delete", search, "-y")
    assert [(card["front"], card["reps"]) for card in learn.cards()] == [("capital of Peru?!", 0)]
    assert not learn.problems() and learn.events("edit")[0]["before"] == "C: [a] and [b]\n\n"


def test_undo_keeps_what_was_typed_since(learn):
    path = learn.deck(questions(3))
    learn.grade("q1", "good")
    learn("delete", "front:q1", "-y")
    learn("replace", "answer", "reply", "front:q2", "-y")
    path.write_text("Q: mine\nA: too\n\n" + path.read_text())
    learn("undo")
    learn("undo")
    assert [(card["back"], card["reps"]) for card in learn.cards()] == [
        ("too", 0), ("answer to q0", 0), ("answer to q2", 0), ("answer to q1", 1),
    ]  # fmt: skip
    learn("replace", "answer", "reply", "front:q2", "-y")
    path.write_text(edited := path.read_text().replace("reply", "my reply"))
    assert "--earlier" in learn("undo", code=1).err and path.read_text() == edited
    assert "Good" in learn("undo", "--earlier").out


def test_undo_writes_to_decks_alone(learn):
    learn.deck(questions(1))
    learn("delete", "deck:*", "-y")
    (log,) = learn.root.glob("history/*")
    log.write_text(log.read_text().replace("decks/deck.md", "Makefile"))
    learn("undo", code=1)
    assert not (learn.root / "Makefile").exists()


def test_a_failed_write_leaves_nothing_to_undo(learn):
    learn.deck(questions(1))
    learn.write("decks/file", "")
    learn("move", "file/below", "deck:*", "-y", code=1)
    assert learn.read("decks/deck.md") == questions(1) and "nothing to undo" in learn("undo", code=1).err


def test_many_cards_get_the_lines_and_states_that_a_few_would(learn):
    learn.deck(questions(200) + 'Q: "港\x85口" \\\nA: x\n')
    for front, rating in (("q0", "again"), ("q1", "good")):
        learn.grade(front, rating)
    learn("replace", "answer", "reply", "front:q1", "-y")
    query = "SELECT * FROM cards JOIN lines USING (no) ORDER BY line"
    for command in (["bury"], ["flag", "pink"], ["unbury"], ["suspend"], ["bury"], ["unsuspend"]):
        assert learn(*command, "deck:*").out.endswith(": 201\n")
        with learn.collection() as collection:
            kept = [row[4:] for row in collection.index.rows(query)]
            collection.index.rebuild()
            assert [row[4:] for row in collection.index.rows(query)] == kept
    lines = next(learn.root.glob("history/*")).read_bytes().splitlines(keepends=True)
    assert [history.encode(history.decode(line)) for line in lines] == lines and len(learn.events("card")) == 202
    learn("undo")
    assert len(learn.cards("is:suspended")) == 201


def test_reschedule_flag_and_unbury(learn):
    learn.deck(questions(6))
    learn.grade("q0", "good")
    stability = learn.card("q0")["stability"]
    days = Counter(card["due"] for card in learn.json("reschedule", "1-3", "deck:deck"))
    assert days == {"2026-03-03": 2, "2026-03-04": 2, "2026-03-05": 2} and learn.card("q0")["stability"] == stability
    learn("reschedule", "2026-03-02", "decks/deck.md:1")
    learn("reschedule", "40!", "front:q1")
    assert learn.counts()[0] == 1 and [card["front"] for card in learn.cards("prop:ivl=40")] == ["q1"]
    learn("flag", "Red", "-front:q0")
    assert learn("flag", "0", "flag:1", "front:q5").out == "Flags changed: 1\n" and len(learn.cards("flag:1")) == 4
    learn("bury", "deck:*")
    learn("suspend", "front:q1")
    assert learn("unbury", "deck:*").out == "Back in the queue: 5\n" and learn.counts()[0] == 1


@pytest.mark.parametrize(
    "command",
    ["delete", "flag 8 deck:*", "reschedule soon deck:*", "reschedule 2020-01-01 deck:*", "tag , deck:*",
     "move ../up deck:*", "replace --regex ( x deck:*", "replace --regex q $2 deck:*", "suspend is:deu"],
)  # fmt: skip
def test_a_mistake_changes_nothing(learn, command):
    learn.deck(questions(1))
    stored = snapshot(learn.root)
    assert learn(*command.split(), "-y", code=2).err and snapshot(learn.root) == stored


def test_a_terminal_shows_the_count_and_asks(learn):
    learn.deck(questions(2))
    with Terminal(learn, "suspend", "deck:deck") as terminal:
        terminal.expect("To suspend: 2").expect("[y/N]")
        learn.deck(questions(3))
        assert terminal.send("y").finish() == 1 and "changed meanwhile" in terminal.text
    assert not learn.events()


def test_an_assistant_gives_the_count_back(learn):
    learn.deck(questions(3))
    with in_process(learn) as assistant:
        asked = {"action": "replace", "search": "-front:q0", "value": "answer to ", "replacement": ""}
        assert assistant("change_cards", **asked)["count"] == 2 and not learn.events()
        assert "2" in assistant.refused("change_cards", **asked, count=3)
        assert assistant("change_cards", **asked, count=2)["done"] and learn.card("q2")["back"] == "q2"
        assistant("undo")
    assert learn.read("decks/deck.md") == questions(3)
