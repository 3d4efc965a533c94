"""Notes that keep their fields, and pictures that keep their boxes, on the way in and out."""

import random

import pytest

from tests.driver import Learner, snapshot
from tests.exchange.anki.packages import png
from tests.exchange.anki.test_exporting import shown
from tests.stress.size import sized

DECK, PICTURES = "decks/Default (Words).md", "decks/Default (pictures).yaml"
MASKS = (
    "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.4:angle=2500:oi=1}}"
    "{{c3::image-occlusion:ellipse:left=.5:top=.5:rx=.1:ry=.2:oi=1}}"
    "{{c3::image-occlusion:polygon:left=.1:top=.1:points=.1,.1 .3,.1 .2,.3:oi=1}}"
    "{{c0::image-occlusion:text:left=.5:top=.02:text=north:scale=1:fs=.04:oi=1}}"
)


def counts(result):
    return result["added"], result["updated"], result["skipped"]


def edit(learn, old, new, file=DECK):
    assert old in learn.read(file)
    learn.write(file, learn.read(file).replace(old, new))


def edit_in_anki(anki, note, *fields, **tags):
    anki.edit(note, *fields, **tags)
    anki.col.db.execute("UPDATE notes SET mod = mod + 5 WHERE id = ?", note.id)


def studied(learn):
    return {card["front"]: card["reps"] for card in learn.cards() if card["reps"]}


@pytest.fixture
def words(anki):
    example = "{{#Example}}<div>e.g. {{Example}}</div>{{/Example}}"
    anki.note_type(
        "Words",
        "Word Meaning Example Source",
        ("<b>{{Word}}</b>", "{{FrontSide}}<hr id=answer>{{Meaning}}" + example),
        ("Say {{text:Meaning}}", "Say {{Meaning}}<hr>{{Word}}"),
    )
    anki.media("a.png", png())
    notes = [
        anki.add("hond", '<span style="color: gray">dog</span>', 'a | b<br><img src="a.png">', "book", kind="Words"),
        anki.add("kat", "cat", kind="Words", tags=["a::b"]),
    ]
    anki.log(notes[0].card_ids()[1], "2026-02-20T10:00")
    anki.set(notes[0].card_ids()[1], "2026-03-09")
    anki.col.db.execute("UPDATE notes SET mod = mod - 60")
    return notes


def test_a_note_becomes_one_row(learn, anki, words):
    result = learn.json("import", package := anki.save())
    assert counts(result) == (4, 0, 0) and "not_carried" not in result
    assert learn.read(DECK).partition("fields:")[2] == (
        " [Word, Meaning, Example, Source]\ntemplates:\n"
        '  Card 0:\n    q: "{{Word}}"\n    a: "{{Meaning}}{{#Example}}\\n\\ne.g. {{Example}}{{/Example}}"\n'
        '  Card 1:\n    q: "Say {{Meaning}}"\n    a: "{{Word}}"\n---\n\n'
        "| Word | Meaning | Example | Source | Tags |\n|---|---|---|---|---|\n"
        "| hond | dog | a \\| b<br>![](../media/a.png) | book |  |\n| kat | cat |  |  | a/b |\n"
    )
    assert (studied(learn), learn.card("Say dog")["due"], learn.problems()) == ({"Say dog": 1}, "2026-03-09", [])
    before = snapshot(learn.root)
    for options in ([], ["--no-fields"], ["--fields"]):
        assert counts(learn.json("import", package, *options)) == (0, 0, 4)
    assert snapshot(learn.root) == before


def test_the_first_release_finds_each_note_known_and_none_of_its_cards(learn, anki, words):
    learn("import", anki.save())
    receipts = {guid: stored for event in learn.events() for guid, stored in event.get("notes", {}).items()}
    assert [receipts[note.guid + part][2] for note in words for part in ("", "~1")] == [{}] * 4


def test_a_stock_type_keeps_its_fields_on_request(learn, anki):
    anki.add("hond", "dog")
    learn("import", anki.save(), "--fields")
    assert "| Front | Back | Tags |" in learn.read("decks/Default (Basic).md") and learn.problems() == []


def test_cards_that_were_written_out_stay_so(learn, anki, words):
    learn("import", package := anki.save(), "--no-fields")
    before = snapshot(learn.root)
    assert counts(learn.json("import", package)) == (0, 0, 4) and snapshot(learn.root) == before
    anki.add("muis", "mouse", kind="Words")
    assert counts(learn.json("import", anki.save())) == (2, 0, 4)
    assert "kat" not in learn.read(DECK) and len(learn.cards()) == 6


def test_each_side_may_correct_its_own_field(learn, anki, words):
    learn("import", anki.save())
    edit(learn, "| book |", "| my book |")
    edit(learn, "| cat |", "| a cat |")
    edit(learn, "Card 1:", "produce:")
    edit_in_anki(anki, words[0], "hond", "wholly other", tags=["new"])
    edit_in_anki(anki, words[1], "de kat", "the cat")
    result = learn.json("import", anki.save())
    assert "| hond | wholly other | a \\| b<br>![](../media/a.png) | my book | new |" in learn.read(DECK)
    assert "| de kat | a cat |" in learn.read(DECK) and "(Meaning)" in result["warnings"][0]
    learn.drop_index()
    assert (studied(learn), len(learn.cards())) == ({"Say wholly other": 1}, 4)


def test_new_notes_follow_what_was_added_here_and_deleted_ones_stay_away(learn, anki, words):
    learn("import", anki.save())
    edit(learn, "| kat | cat |  |  | a/b |\n", "\nQ: mine\nA: own\n")
    anki.add("muis", "mouse", kind="Words")
    anki.add("code", "x", "", "<pre>a\n  b</pre>", kind="Words")
    assert counts(learn.json("import", anki.save())) == (4, 0, 4)
    anki.add("more", "y", "", "<pre>c</pre>", kind="Words")
    assert counts(learn.json("import", anki.save())) == (2, 0, 8)
    assert "Word: more" in learn.read(DECK.replace(".md", ".yaml"))
    assert (learn.card("mine")["back"], len(learn.cards()), learn.problems()) == ("own", 9, [])


def test_an_interrupted_import_is_finished_and_one_can_be_undone(learn, anki, words):
    learn("import", package := anki.save())
    text = learn.read(DECK)
    learn("undo", "--yes")
    assert learn.cards() == []
    learn.write(DECK, text)
    learn("import", package)
    assert (learn.read(DECK), len(learn.cards()), studied(learn)) == (text, 4, {"Say dog": 1})


def test_what_no_row_can_show_is_written_out(learn, anki, words):
    anki.add("kat", "cat", kind="Words")
    anki.add("no meaning", kind="Words")
    anki.note_type("Ruby", "A B C", ("{{kanji:A}}", "{{B}}{{C}}"))
    anki.add("日本[にほん]", "Japan", kind="Ruby")
    result = learn.json("import", anki.save())
    assert result["not_carried"]["notes whose cards are written out, without their fields"] == 3
    assert len(learn.cards()) == anki.col.card_count()


def test_a_correction_goes_back_to_the_note_that_it_came_from(learn, anki, words, export):
    learn("import", anki.save())
    before = anki.col.models.by_name("Words"), anki.col.get_note(words[0].id).fields
    edit(learn, "| cat |", "| *cat*, puss |")
    log = anki.load(export())
    assert (len(log.updated), len(log.new), len(log.conflicting), anki.col.card_count()) == (1, 0, 0, 4)
    assert anki.col.get_note(words[1].id).fields == ["kat", "<em>cat</em>, puss", "", ""]
    assert (anki.col.models.by_name("Words"), anki.col.get_note(words[0].id).fields) == before
    edit_in_anki(anki, words[1], "de kat")
    learn("import", anki.save())
    assert "| de kat | *cat*, puss |" in learn.read(DECK)


def test_importing_ones_own_export_changes_no_row_and_no_schedule(learn, anki, words, export):
    note = anki.add("bank", "bench", "", "1)&nbsp;seat<br>2) lender", kind="Words")
    anki.set(note.card_ids()[0], "2026-03-09")
    anki.log(note.card_ids()[0], "2026-02-20T11:00", rating=0, kind=4, interval=10)
    learn("import", anki.save())
    package = export()
    assert "| bank |" in learn.read(DECK)
    before = learn.read(DECK), learn.cards()
    assert counts(learn.json("import", package)) == (0, 0, 6)
    assert (learn.read(DECK), learn.cards()) == before


def test_a_table_of_ones_own_goes_to_anki_and_comes_back(learn, anki, export, tmp_path):
    learn.deck(
        "---\ntemplates:\n  ask: {q: '{{word}}', a: '{{Meaning}}', extra: 'e.g. {{Example}}'}\n"
        "  say: {q: 'Say *{{Meaning}}*', a: '{{Word}}'}\n  gap: {c: '{{Example}}'}\n---\n"
        "| Word | Meaning | Example |\n|-|-|-|\n| hond | dog | de [hond] |\n| kat | cat | |\n| vis | | |\n"
    )
    learn.grade("Say *dog*", "good")
    anki.load(package := export())
    assert sorted(" ".join(shown(card.answer()).split()) for card in anki.cards()) == [
        "Say cat kat", "Say dog hond", "de hond", "hond dog e.g. de [hond]", "kat cat",
    ]  # fmt: skip
    assert anki.cards()[0].note().items() == [("Word", "hond"), ("Meaning", "dog"), ("Example", "de [hond]")]
    assert anki.dues() == sorted(card["due"] or "" for card in learn.cards())
    before = learn.cards()
    assert counts(learn.json("import", package)) == (0, 0, 5) and learn.cards() == before
    edit(learn, "| cat |", "| puss |", "decks/deck.md")
    assert len(anki.load(export()).updated) == 1 and anki.col.card_count() == 5
    (elsewhere := Learner(tmp_path / "elsewhere"))("import", anki.save())
    assert elsewhere.card("hond")["extra"] == "e.g. de [hond]" and len(elsewhere.cards()) == 5


def test_a_cloze_type_keeps_its_numbers(learn, anki, export):
    anki.note_type(
        "Words", "Text Extra Topic", ("{{Topic}}: {{cloze:Text}}", "{{cloze:Text}}<br>{{Extra}}"), cloze=True
    )
    note = anki.add("{{c4::Oslo}} in {{c2::Norway}} [1]", "more", "Geo", kind="Words")
    anki.log(note.card_ids()[1], "2026-02-20T10:00")
    anki.col.db.execute("UPDATE notes SET mod = mod - 60")
    learn("import", anki.save())
    edit(learn, "| more |", "| less |")
    anki.load(export())
    assert anki.col.get_note(note.id).fields == ["{{c4::Oslo}} in {{c2::Norway}} [1]", "less", "Geo"]
    edit_in_anki(anki, note, "{{c1::So}} {{c4::Bergen}} is by {{c2::the sea}}")
    learn("import", anki.save())
    assert {card["back"]: card["reps"] for card in learn.cards()} == {"So": 0, "the sea": 0, "Bergen": 1}


def test_no_field_can_break_a_table_or_lose_its_schedule(learn, anki, words, new_anki, export):
    pieces = [
        "|",
        "\\",
        "\\|",
        "`",
        "```",
        "---",
        "-",
        "Q: ",
        "# ",
        "&lt;!--",
        "--&gt;",
        "&lt;br&gt;",
        "$",
        "[",
        "]",
        "*",
    ]
    pieces += [
        "<br>",
        "<br>",
        "<pre>",
        "</pre>",
        "<code>",
        "</code>",
        "<b>",
        "<li>",
        "\\(",
        "\\)",
        "{{Word}}",
        '"',
        ": ",
    ]
    chance = random.Random(3)

    def text():
        return "".join(chance.choices(pieces, k=chance.randint(0, 4)))

    for n in range(sized(40, 1500)):
        anki.add(f"{text()}w{n}{text()}", f"{text()}m{n}{text()}", text(), text(), kind="Words")
    anki.col.db.execute("UPDATE cards SET type = 2, queue = 2, due = 500, ivl = 5")
    result = learn.json("import", package := anki.save())
    assert [card["due"] for card in learn.cards()] == ["2026-05-16"] * anki.col.card_count(), result
    assert [problem for problem in learn.problems() if problem["level"] != "note"] == []
    assert counts(learn.json("import", package))[:2] == (0, 0)
    (target := new_anki()).load(export())
    assert target.col.card_count() == anki.col.card_count()


@pytest.fixture
def occlusion(anki):
    anki.media("my map.png", png(400, 200))
    note = anki.add(MASKS, '<img src="my map.png">', "Name it", "Europe", kind="Image Occlusion")
    anki.log(note.card_ids()[1], "2026-02-20T10:00")
    return note


def test_an_occlusion_becomes_named_boxes_that_follow_anki(learn, anki, occlusion):
    anki.add(MASKS, '<img src="my map.png">', kind="Image Occlusion")
    assert "not_carried" not in learn.json("import", anki.save())
    assert (
        '  - image: "../media/my map.png"\n    header: Name it\n    extra: Europe\n    boxes:\n'
        '      1: 10 20 30 40 turn 90\n      3: [ellipse 50 50 20 40, "polygon 10,10 30,10 20,30"]\n'
        "    labels:\n      north: 50 2 4\n"
    ) in learn.read(PICTURES)
    assert sorted(path.name for path in learn.root.glob("media/*")) == ["my map.png"]
    edit(learn, "      3:", "      lake:", PICTURES)
    edit_in_anki(anki, occlusion, MASKS.replace("left=.5:top=.5", "left=.6:top=.5"))
    learn("import", anki.save())
    assert "lake: [ellipse 60 50" in learn.read(PICTURES)
    assert {card["back"]: card["reps"] for card in learn.cards()} == {"1": 0, "lake": 1, "2.1": 0, "2.3": 0}


def test_boxes_go_back_as_ankis_own_masks(learn, anki, new_anki, occlusion, export, tmp_path):
    def masks(anki):
        (note,) = anki.col.find_notes("")
        stored = anki.col.get_image_occlusion_note(note).note
        shapes = sorted(((g.ordinal, s) for g in stored.occlusions for s in g.shapes), key=lambda pair: pair[0])
        measures = [
            (n, s.shape, {p.name: as_numbers(p.value) for p in s.properties if n or p.name != "oi"}) for n, s in shapes
        ]
        return measures, stored.header, stored.back_extra, stored.image_data

    def as_numbers(text):
        return text if text.isalpha() else [float(part) for part in text.replace(",", " ").split()]

    learn("import", anki.save())
    edit(learn, "      3:", "      lake:", PICTURES)
    (target := new_anki()).load(package := export())
    assert masks(target) == masks(anki)
    assert [("lake" in shown(c.question()), "lake" in shown(c.answer())) for c in target.cards()] == [(0, 0), (0, 1)]
    (elsewhere := Learner(tmp_path / "elsewhere"))("import", package)
    assert {card["back"]: card["reps"] for card in elsewhere.cards()} == {"1": 0, "lake": 1}
    edit(learn, "10 20 30 40", "15 20 30 40", PICTURES)
    assert len(target.load(export()).updated) == 1 and target.col.card_count() == 2
