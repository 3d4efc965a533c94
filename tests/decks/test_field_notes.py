"""Notes with fields and templates, and pictures with boxes, as they are read and written."""

import random

import mdformat
import pytest

from plainlearn.decks.field_notes import FieldNote
from plainlearn.decks.field_writer import as_field_deck, as_occlusion, fits_a_table
from plainlearn.decks.occlusion import Label, Occlusion, Shape, occlusion_of
from plainlearn.decks.source import read_deck
from plainlearn.decks.templates import NoteType, Template
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.settings import Settings

TEMPLATES = """templates:
  read: {q: "{{Word}}", a: "{{Meaning}}"}
  plural: {q: "Plural of {{word}}?", a: "{{Plural}}"}
"""
HEAD = f"---\n{TEMPLATES}---\n\n| Word | Meaning | Plural |\n|---|---|---|\n"
PICTURE = "- image: heart.png\n  boxes:\n    aorta: 10 20 30 15\n"


def read(text, file="decks/d.md"):
    reading = read_deck(file, text, Settings())
    return [(card.front, card.back) for card in reading.cards], [(p.line, p.level) for p in reading.problems]


def test_each_template_gives_a_sibling_and_an_empty_field_gives_none():
    cards = read_deck("d.md", HEAD + "| hond | dog | honden |\n| melk | milk | |\n", Settings()).cards
    assert [(c.front, c.back, c.line) for c in cards] == [
        ("hond", "dog", 9), ("Plural of hond?", "honden", 9), ("melk", "milk", 10),
    ]  # fmt: skip
    assert cards[0].note == cards[1].note != cards[2].note


@pytest.mark.parametrize(
    ("rows", "cards", "problems"),
    [
        ("| a \\| b | or | |", [("a | b", "or")], []),
        ("| `a|b` | $|x|$ | |", [("`a|b`", "$|x|$")], []),
        ("| [[a|b]] | link | |", [("[[a|b]]", "link")], []),
        ("| a | b | c | d |\n| e | f | |", [("e", "f")], [(9, "error")]),
        ("| a | b |", [("a", "b")], [(9, "warning")]),
        ("| a | | |", [], [(9, "warning")]),
        ("| | | |", [], []),
        ("a | b | |", [("a", "b")], []),
        ("| a | b | |\n| word | Meaning | Plural |\n| c | d | |", [("a", "b"), ("c", "d")], []),
        ("| a | b | |\n| Meaning | Word |\n|---|---|\n| c | d |", [("a", "b"), ("d", "c")], []),
        ("| a | b | |\n\n<!-- both -->\n| c | d | | <!-- remark -->", [("a", "b"), ("c", "d")], []),
        ("| a | one<br>two `<br>` | |", [("a", "one\ntwo `<br>`")], []),
        ("| {{Meaning}} | {{7*7}} | |", [("{{Meaning}}", "{{7*7}}")], []),
        ("\n## More\n\n| c | d | |\n| e | f | |", [], [(12, "warning")]),
        ("\n| Word | word |\n|-|-|\n| a | b |", [], [(10, "error")]),
        ("\n| Other | Table |\n|-|-|\n| a | b |\n\n```\n| Word | Meaning |\n|-|-|\n| a | b |\n```", [], []),
        ("<<<<<<< ours\n| a | b | |\n=======\n| a | c | |\n>>>>>>> theirs\n| e | f | |", [("e", "f")], [(9, "error")]),
        ("| a | b | |\n\nQ: plain\nA: card", [("a", "b"), ("plain", "card")], []),
    ],
)
def test_a_row_is_read_rightly_or_named(rows, cards, problems):
    assert read(f"{HEAD}{rows}\n") == (cards, problems)


@pytest.mark.parametrize(
    ("template", "cards", "problems"),
    [
        ("{q: '{{A}}{{#C}} ({{C}}){{/C}}{{^C}}!{{/C}}', a: '{{B}}{{C}}'}", [("x!", "y")], []),
        ("{q: '{{#C}}{{A}}{{/C}}', a: '{{B}}'}", [], [(7, "warning")]),
        ("{c: '[{{A}}] is {{c1::{{B}}}}'}", [("[...] is y", "x"), ("x is [...]", "y")], []),
        ("{q: {{A}}, a: {{B}}}", [("x", "y")], []),
        ("{q: '{{A}}', a: '{{D}}'}", [], [(3, "error")]),
        ("{q: '{{A}}', a: '{{B.__class__}}'}", [], [(3, "error")]),
        ("{q: '{{#A}}{{A}}', a: '{{B}}'}", [], [(3, "error")]),
        ("{q: '{{A}}{{/A}}', a: '{{B}}'}", [], [(3, "error")]),
        ("{q: '{{A}}'}", [], [(3, "error")]),
        ("{q: same, a: '{{B}}'}", [], [(3, "error")]),
        ("{q: '{{A}}, a: '{{B}}'}", [], [(3, "error")]),
    ],
)
def test_a_template_only_substitutes_and_its_faults_are_named(template, cards, problems):
    found, named = read(f"---\ntemplates:\n  t: {template}\n---\n| A | B | C |\n|-|-|-|\n| x | y | |\n")
    assert (sorted(found), named) == (cards, problems)


def test_another_tools_templates_are_left_alone():
    assert read("---\ntemplates: [daily]\ntemplate: post\n---\n| A | B |\n|-|-|\n| x | y |\n") == ([], [])


def test_a_yaml_list_holds_notes_beside_other_cards():
    items = "- {Word: no, meaning: 12:30, tags: [a b]}\n- {Word: kat, Meanng: cat, Plural: katten}\n- {q: x, a: y}\n"
    text = f"{TEMPLATES}cards:\n{items}{PICTURE}"
    cards, problems = read(text, "d.yaml")
    assert [back for _front, back in cards] == ["12:30", "katten", "y", "aorta"]
    assert problems == [(6, "warning")]
    assert read_deck("d.yaml", text, Settings()).cards[0].tags == ("a b",)


@pytest.mark.parametrize(("key", "level"), [("Plurl", "error"), ("Source", "note")])
def test_a_field_that_no_item_has_is_a_fault_if_it_looks_like_a_slip(key, level):
    cards, problems = read(f"{TEMPLATES}cards:\n- {{Word: a, Meaning: b, {key}: c}}\n", "d.yaml")
    assert (cards, problems[0]) == ([("a", "b")], (3, level))


@pytest.mark.parametrize("companion", ["d.yaml", "d.md"])
def test_a_csv_file_takes_its_templates_from_the_deck_of_its_name(learn, companion):
    def declare(text):
        learn.deck(text if companion == "d.yaml" else f"---\n{text}---\n", companion)

    declare(f"name: Dutch\n{TEMPLATES}")
    learn.deck('\ufeffWord;Meaning;Plural;Tags\r\nhond;"dog;\r\nhound";;pets\r\na;b;c;d;e\r\nkat;cat;;\r\n', "d.csv")
    learn.deck("Word,Meaning\nnot,read\n", "other.csv")
    assert [(c["back"], c["deck"], c["file"], c["line"], c["tags"]) for c in learn.cards()] == [
        ("dog;\nhound", "Dutch", "decks/d.csv", 2, ["pets"]), ("cat", "Dutch", "decks/d.csv", 5, []),
    ]  # fmt: skip
    assert "decks/d.csv:4: this row has 5 cells" in learn("check", code=1).out
    declare(TEMPLATES.replace('"{{Word}}"', '"{{Word}}?"'))
    assert learn.cards()[0]["front"] == "hond?"
    learn.deck('Word,Meaning,Plural\nhond,dog,\n"kat,cat,\nvis,fish,\n', "d.csv")
    assert "decks/d.csv:3: a quotation mark" in learn("check", code=1).out


@pytest.mark.parametrize("is_yaml", [True, False])
def test_what_is_written_reads_back(is_yaml):
    chance, pieces = random.Random(1), [*"ab|\\`$\n\"'#:-<>[]{}* 狗", "<br>", "\\|", "<!--", "-->", "Q: ", "---"]
    note_type = NoteType((Template("Card: 1", "{{A b}}", "{{Front}}\nQ: x"),), ("A b", "Front"))
    notes = [
        FieldNote({name: "".join(chance.choices(pieces, k=5)).strip() or "x" for name in note_type.fields}, ("t",))
        for _note in range(60 if is_yaml else 400)
    ]
    notes = [note for note in notes if is_yaml or fits_a_table([note])]
    reading = read_deck("d.yaml" if is_yaml else "d.md", as_field_deck(note_type, notes, is_yaml), Settings())
    assert [FieldNote(card.details["note"], card.tags) for card in reading.cards] == notes


def test_random_damage_raises_nothing_but_a_message():
    chance, read_some = random.Random(2), 0
    decks = {"d.md": HEAD + "| a | b | c |\n", "d.yaml": f"{TEMPLATES}cards:\n- {{Word: a, Meaning: b}}\n{PICTURE}"}
    for file, text in [*decks.items()] * 100:
        at = chance.randrange(len(text))
        damage = chance.choice(["", "|", "\n", "{{", "}}", "[", "- ", ": ", "{{/", "x", "[]", "{}"])
        try:
            read_some += bool(read(text[:at] + damage + text[at + chance.randrange(6) :], file)[0])
        except LearnError as error:
            assert error.line
    assert read_some > 50


def test_each_box_is_a_card_and_pixels_become_percent():
    text = "- image: a b.png\n  size: 200x100\n  boxes:\n  - one: [20, 20, 50%, 10]\n  - two: ellipse 0 0 20 20\n"
    cards = read_deck("d.yaml", text, Settings()).cards
    assert [(card.front, card.back) for card in cards] == [
        ("![](a%20b.png#xywh=percent:10,20,50,10)", "one"), ("![](a%20b.png#xywh=percent:0,0,10,20)", "two"),
    ]  # fmt: skip
    assert cards[0].note == cards[1].note


@pytest.mark.parametrize("place", ["1 2 3", "1 2 0 4", "400 300 50 50", "polygon 1,1 2,2", "nan 1 2 3", "", "{a: b}"])
def test_a_bad_box_is_named_and_stops_no_other(place):
    cards, problems = read(f"{PICTURE}    vein: {place}\n", "d.yaml")
    assert ([back for _front, back in cards], problems) == (["aorta"], [(4, "error")])


def test_a_written_picture_reads_back():
    boxes = {"1": [Shape("ellipse", [1, 2, 3, 4], 30), Shape("polygon", [1, 1, 9, 1, 5, 8.5])]}
    picture = Occlusion(
        "x.png", boxes, "a: b", "more", (), False, [Shape("rectangle", [0, 0, 5, 5])], [Label("N", 1, 2)]
    )
    (card,) = read_deck("d.yaml", as_occlusion(picture, ""), Settings()).cards
    assert occlusion_of(card.details) == picture


def test_a_table_gives_the_same_cards_after_a_formatter():
    text = HEAD + "| a \\| b | *one*<br>two | `x\\|y` |\n|狗|dog||\n"
    formatted = mdformat.text(text, options={"wrap": 40}, extensions={"gfm", "frontmatter"})
    assert formatted != text
    assert (
        read(formatted) == read(text) == ([("a | b", "*one*\ntwo"), ("Plural of a | b?", "`x|y`"), ("狗", "dog")], [])
    )


@pytest.mark.parametrize("top", ["sep=;\n", "My words;;;\n;;;\n", "# Exported today\n# by me\n"])
def test_a_title_above_the_header_of_a_csv_file_is_passed_over(learn, top):
    learn.deck(TEMPLATES, "d.yaml")
    learn.deck(top + "Word;Meaning;Plural;Tags\nkat;cat, puss;;\n", "d.csv")
    assert [(card["back"], card["line"]) for card in learn.cards()] == [("cat, puss", top.count("\n") + 2)]
    learn("tag", "pets", "deck:*", "--yes")
    assert learn.read("decks/d.csv") == top + "Word;Meaning;Plural;Tags\nkat;cat, puss;;pets\n"


def test_a_row_that_is_only_a_pipe_is_passed_over(learn):
    learn.deck('---\ntemplates:\n  t: {q: "{{W}}", a: "{{M}}"}\n---\n\n| W | M |\n|---|---|\n|\n| vier | 4 |\n')
    assert [card["front"] for card in learn.cards()] == ["vier"]
