"""Editing in a form, deleting, and bringing back, as a browser without scripts does them."""

import json
import re

import pytest

from tests.driver import snapshot
from tests.web.serving import PNG

AWKWARD = 'Q: why: "so" # no\nA: | \\ it\n\n---\n# Head\nTags: x\n<!-- c -->\n- [x]: {y}\n```\nC: code\n```'
TEMPLATES = 'templates:\n  read: {q: "{{Word}}", a: "{{Meaning}}"}\n'
HEART = """cards:
  - image: heart.png  # mine
    size: 200x100
    boxes:
      # the large one
      aorta: 20 10 40 20  # top
      apex: polygon 110,85 140,80 130,95
      valve: ellipse 60 50 20 20
    covers: 0 0 10 10
"""


def opened(learn, tab, front, back=""):
    return tab.go(f"/cards/{learn.card(front)['id']}/edit{back}")


def form_of(tab, button="save", **typed):
    """With the kind that is chosen, and without the blank rows that a script would copy."""
    address, fields = tab.form(button)
    kind = re.search(r'name="kind" value="(\w+)"(?: checked|>\n)', tab.html)[1]
    return address, {name: text for name, text in fields.items() if ".ID." not in name} | {"kind": kind} | typed


def save(tab, without=(), status=200, **typed):
    address, fields = form_of(tab, **typed)
    return tab.send(
        (address, {name: text for name, text in fields.items() if not name.startswith(tuple(without))}), status
    )


def test_both_sides_change_and_the_card_stays_with_all_around_it(learn, tab):
    around = "# Shapes\r\n\r\n<!-- mine -->\r\n{}\r\n\r\n# Notes\r\nprose\r\n"
    deck = learn.deck(around.format("Q:  Volume of a spere?\r\n\r\nA: r^2\r\nTags: a,b"))
    card = learn.grade("Volume of a spere?", "good")
    learn("suspend", card["id"])
    save(opened(learn, tab, card["front"]), front="What does a ball hold?", back="4/3 pi r^3", extra="Archimedes")
    new = "Q: What does a ball hold?\r\n\r\nA: 4/3 pi r^3\r\nExtra: Archimedes\r\nTags: a,b"
    assert deck.read_bytes() == around.format(new).encode()
    learn.drop_index()
    assert [(each["id"], each["state"], each["reps"]) for each in learn.cards()] == [(card["id"], "suspended", 1)]


@pytest.mark.parametrize(
    ("name", "text"), [("d.md", "Q: a\nA: b\n"), ("d.yaml", "- q: a\n  a: b\n"), ("d.yaml", "- {q: a, a: b}\n")]
)
def test_any_text_stays_text(learn, tab, name, text):
    learn.deck(text + text.replace(" a", " y", 1).replace("b", "z"), name)
    card = learn.card("a")
    save(opened(learn, tab, "a"), front=AWKWARD, back=AWKWARD + "\n!", extra=AWKWARD)
    shown = tab.go(f"/cards/{card['id']}/edit").form("save")[1]
    assert (shown["front"], shown["back"], shown["extra"]) == (AWKWARD, AWKWARD + "\n!", AWKWARD)
    assert [each["front"][0] for each in learn.cards()] == ["Q", "y"] and learn.problems() == []


def test_a_form_that_gives_no_card_comes_back_and_changes_nothing(learn, tab):
    learn.deck("Q: a\nA: b\n\nQ: c\nA: d\n")
    before = snapshot(opened(learn, tab, "c") and learn.root)
    for typed, reason in (
        ({"front": " "}, "both a front and a back"),
        ({"front": "c", "back": "```\nopen"}, "never closed"),
        ({"kind": "cloze"}, "nothing is hidden"),
        ({"kind": "question", "front": "a", "back": "b"}, "another card has this text"),
    ):
        assert reason in save(tab, status=409, **typed).text
    assert tab.form("save")[1]["front"] == "a" and snapshot(learn.root) == before


def test_a_save_that_is_sent_twice_counts_once_and_goes_back(learn, tab):
    learn.deck("C: [a] and [b]\n")
    form = form_of(opened(learn, tab, "[...] and b", "?back=/cards%3Fq%3Db%23here"), front="[x] or [y]")
    once = snapshot(tab.send(form) and learn.root)
    assert tab.send(form).url.endswith("/cards?q=b#here") and snapshot(learn.root) == once
    assert learn.read("decks/deck.md") == "C: [x] or [y]\n"
    learn.deck("")
    assert learn.problems() == []


def test_a_change_on_disk_is_shown_first_and_its_other_keys_stay(learn, tab):
    deck = learn.deck("cards:\n  - q: a  # why\n    a: b\n", "d.yaml")
    opened(learn, tab, "a")
    deck.write_text("# top\ncards:\n  - {q: new, a: one}\n  - q: a  # why not\n    a: b\n    kind: basic\n")
    assert "why not" in save(tab, status=409, front="12:30", reverse="1", tags="x #y").text
    save(tab, back="two\n  lines")
    rest = "a: |-\n      two\n        lines\n    kind: basic\n    tags: [x, y]\n    reverse: true\n"
    assert deck.read_text() == '# top\ncards:\n  - {q: new, a: one}\n  - q: "12:30"  # why not\n    ' + rest


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("d.md", "---\nreverse: yes\n---\nQ: a\nA: b\n", "---\nreverse: yes\n---\nC: [a] b\n"),
        ("d.yaml", "- front: a\n  back: b # sure\n  reverse: yes\n", '- c: "[a] b"\n  # sure\n'),
    ],
)
def test_a_question_becomes_a_cloze(learn, tab, name, before, after):
    deck = learn.deck(before, name)
    save(opened(learn, tab, "a"), kind="cloze", front="[a] b")
    assert deck.read_text() == after


def test_an_open_question_keeps_its_points(learn, tab):
    deck = learn.deck("Explain: sky\nA: air\nPoints: one; two\n")
    assert opened(learn, tab, "sky").form("save")[1]["points"] == "one\ntwo"
    save(tab, points="one\nthree")
    assert deck.read_text() == "Explain: sky\nA: air\nPoints:\n- one\n- three\n"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("d.md", "|Word|Meaning|Own|\n|-|-|-|\n| hond  | dog | x |\n", '| hond  | Q: a\\|"b",<br>c | x |\n'),
        ("d.csv", "Word;Meaning;Own\nhond;dog;x\n", 'hond;"Q: a|""b"",\nc";x\n'),
        (
            "d.yaml",
            "cards:\n- {Word: hond, meaning: dog, Own: x}\n",
            '- {Word: hond, meaning: "Q: a|\\"b\\",\\nc", Own: x}\n',
        ),
    ],
)
def test_a_note_with_fields_is_edited_by_field(learn, tab, name, before, after):
    head = {"d.md": f"---\n{TEMPLATES}---\n", "d.csv": ""}.get(name, TEMPLATES)
    learn.deck(TEMPLATES, "d.yaml")
    deck, card = learn.deck(head + before, name), learn.grade("hond", "good")
    field = next(key for key in opened(learn, tab, "hond").form("save")[1] if key.lower() == "field.meaning")
    save(tab, **{field: 'Q: a|"b",\nc'})
    assert deck.read_text() == head + "".join(before.splitlines(True)[:-1]) + after
    assert learn.card("hond")["id"] == card["id"]


def test_a_words_meanings_are_added_removed_and_ordered_and_its_other_keys_stay(learn, tab):
    meanings = [{"meaning": "港口", "own": 1}, {"pos": "v.", "meaning": "怀有"}, "庇护"]
    shard = learn.write(
        "words/ha.json", f'{{"haste":"hurry",\n"harbor": {json.dumps({"mine": [1], "definitions": meanings})}}}'
    )
    card = learn.grade("harbor", "good")
    address, fields = form_of(opened(learn, tab, "harbor"), headword="harbour", notes="a: b")
    first = {name: fields.pop(name) for name in list(fields) if name.startswith("meaning.1.")}
    fields = {name: text for name, text in fields.items() if not name.startswith("meaning.2.")}
    fields |= {"meaning.new.meaning": '避风: "港"'} | first | {"meaning.1.examples": "One.\nTwo."}
    tab.send((address, fields)).send((address, fields))
    new = ["庇护", {"pos": "", "meaning": '避风: "港"', "examples": []}, meanings[0] | {"examples": ["One.", "Two."]}]
    assert json.loads(shard.read_text())["harbour"] == {"mine": [1], "definitions": new, "notes": "a: b"}
    assert shard.read_text().startswith('{"haste":"hurry",\n') and learn.card("harbour")["id"] == card["id"]


def test_the_ticked_meanings_are_those_on_the_card(learn, tab):
    senses = [{"meaning": text, "language": "zh"} for text in ("港口", "怀有")]
    learn.write("words/ha.json", json.dumps({"harbor": {"definitions": senses, "dictionary": {"parts": []}}}))
    assert "at least one" in save(opened(learn, tab, "harbor"), ["meaning.1.studied"], 409).text
    save(tab, **{"meaning.2.studied": "1"})
    assert learn.card("harbor")["back"] == "怀有"


def test_a_box_that_is_renamed_and_moved_at_once_keeps_its_history(learn, tab):
    learn.write("decks/heart.png", PNG)
    deck = learn.deck(HEART, "d.yaml")
    ids = {card["back"]: learn.json("grade", card["id"], "good")["id"] for card in learn.cards()}
    moved = {"box.1.name": "a: b", "box.1.shape": '["rectangle", [50, 50, 10, 10], 0]', "hide": "one"}
    # The new box lies where the one that is removed did.
    drawn = {"box.9.name": "vein", "box.9.shape": '["ellipse", [30, 50, 10, 20], 0]'}
    save(tab.go(f"/cards/{ids['apex']}/edit"), ["box.3."], **moved, **drawn)
    expected = HEART.replace("aorta: 20 10 40 20", '"a: b": 100 50 20 10').replace("valve", "vein") + "    hide: one\n"
    learn.drop_index()
    assert deck.read_text() == expected and learn.problems() == []
    assert {card["back"]: card["reps"] for card in learn.cards()} == {"a: b": 1, "apex": 1, "vein": 0}
    assert learn.cards()[0]["id"] == ids["aorta"]
    tab.go(f"/cards/{ids['apex']}/edit")
    assert "damaged" in save(tab, status=400, **{"box.1.shape": '["polygon", [1], 0]'}).text


@pytest.mark.parametrize(
    ("name", "text", "later"),
    [
        ("decks/d.md", "Q: harbor\nA: b\n\nQ: c\nA: d\n", ("A: d", "A: e")),
        ("decks/d.yaml", "cards:\n- {q: harbor, a: b}\n- {q: c, a: d}\nname: d\n", ("a: d", "a: e")),
        ("decks/d.md", f"---\n{TEMPLATES}---\n|Word|Meaning|\n|-|-|\n|harbor|b|\n|c|d|\n\nProse.\n", ("|d|", "|e|")),
        ("words/ha.json", '{\n  "harbor": "port",\n  "haste": "hurry"\n}\n', ("hurry", "rush")),
        ("words/ha.json", '{\n  "hand": "palm",\n  "harbor": "port"\n}\n', ("palm", "fist")),
    ],
)
def test_deleting_is_undone_after_other_work(learn, tab, name, text, later):
    file, card = learn.write(name, text), learn.grade("harbor", "good")
    form = opened(learn, tab, "harbor", f"?back=/cards/{card['id']}").form("delete")
    assert "harbor" in tab.send(form).text and 'href="/cards" data-keys' in tab.html
    (deletion,) = (event["batch"] for event in tab.send(form) and learn.events("edit"))
    assert tab.press(deletion).text.startswith("It is back") and file.read_text() == text
    opened(learn, tab, "harbor").press("delete")
    assert learn.problems() == [] and len(learn.cards()) == 1
    file.write_text(file.read_text().replace(*later))
    learn.json("grade", learn.cards()[0]["id"], "good")
    learn.drop_index()
    form = tab.go("/deleted").form(learn.events("edit")[-1]["batch"])
    tab.send(form).send(form)
    assert [each["reps"] for each in learn.cards()] == [1, 1] and later[1] in file.read_text()
    assert learn.card("harbor")["id"] == card["id"] and learn.problems() == []


def test_a_card_with_a_comment_inside_is_edited_as_its_lines(learn, tab):
    learn.deck("Q: a\n<!-- mine -->\nA: b\n")
    assert opened(learn, tab, "a").form()[1]["text"] == "Q: a\n<!-- mine -->\nA: b" and 'name="front"' not in tab.html
