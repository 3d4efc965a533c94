"""Notes with fields, and pictures with boxes: their history through edits, changing them, and finding them."""

import random
from xml.etree import ElementTree

import pytest

from plainlearn.cli.terminal.programs import with_masks
from plainlearn.review.editing import edit_card, excerpt_of
from plainlearn.web import markup
from tests.driver import snapshot

READ, SAY = 'read: {q: "{{Word}}", a: "{{Meaning}}"}', 'say: {q: "{{Meaning}}", a: "{{Word}}"}'
PLURAL = 'plural: {q: "{{Word}}", a: "{{Plural}}"}'
NOTES = [
    {"Word": "hond", "Meaning": "dog", "Plural": "honden", "Tags": "pets"},
    {"Word": "bank", "Meaning": "couch", "Plural": "banken", "Tags": ""},
    {"Word": "bank", "Meaning": "money house", "Plural": "", "Tags": ""},
    {"Word": "sofa", "Meaning": "couch", "Plural": "", "Tags": ""},
]
FORMATS = ("md", "yaml", "csv")
HEART = "- image: heart.png\n  header: The heart\n  boxes:\n    aorta: 10 20 30 15\n    vein: ellipse 50 50 10 10\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\xc8\0\0\0\x64"


def write(learn, format_, notes=NOTES, templates=(READ, SAY, PLURAL), name="d"):
    head = "templates:\n" + "".join(f"  {template}\n" for template in templates)
    rows = [list(notes[0]), *(note.values() for note in notes)]
    if format_ == "yaml":
        items = ("- " + "\n  ".join(f"{key}: {text}" for key, text in note.items() if text) for note in notes)
        learn.deck(f"{head}cards:\n" + "\n".join(items) + "\n", f"{name}.yaml")
    elif format_ == "csv":
        learn.deck(head, f"{name}.yaml")
        learn.deck("".join(",".join(row) + "\n" for row in rows), f"{name}.csv")
    else:
        rows.insert(1, ["---"] * len(rows[0]))
        learn.deck(f"---\n{head}---\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows), f"{name}.md")


def study(learn, *search):
    learn("reschedule", "5", *(search or ["deck:*"]))


def ids(learn, *search):
    """Of the cards that have a history, by their template and the first letters of their word and meaning."""
    with learn.collection() as collection:
        cards = [collection.card(card["id"]) for card in learn.cards(*search) if card["state"] != "new"]
    return {
        card.id: (card.details["templates"].index(card.details["template"]), card.details["note"]["Word"])
        for card in cards
    }


REWORDED = (
    'read: {q: "Translate this into good English: {{Word}}", a: "It means {{Meaning}}."}',
    'say: {q: "怎么说？{{Meaning}}", a: "{{Word}} ({{Plural}})"}',
    'plural: {q: "Give the plural form of {{Word}} ({{Meaning}})", a: "de {{Plural}}"}',
)
EDITS = {
    "templates reworded": {"templates": REWORDED},
    "templates renamed": {"templates": [f"x{template}" for template in (READ, SAY, PLURAL)]},
    "renamed and reworded": {"templates": [f"x{template}" for template in REWORDED]},
    "sorted": {"notes": NOTES[::-1]},
    "a first column added": {"notes": [{"No": str(n), **note} for n, note in enumerate(NOTES)]},
    "all at once": {
        "notes": [{"Level": "a1", **note} for note in NOTES[::-1]],
        "templates": [template.replace('", a:', ' {{Level}}", a:') for template in REWORDED],
        "name": "renamed",
    },
}


@pytest.mark.parametrize(
    ("format_", "edit"), [*(("md", edit) for edit in EDITS), ("yaml", "all at once"), ("csv", "all at once")]
)
def test_every_history_is_kept(learn, format_, edit):
    write(learn, "md")
    study(learn)
    before = ids(learn)
    (learn.root / "decks/d.md").unlink()
    write(learn, format_, **EDITS[edit])
    assert ids(learn) == before
    assert len(before) == 10
    study(learn)
    learn.drop_index()
    assert ids(learn) == before
    assert learn.problems() == []


def test_a_removed_template_or_row_leaves_its_history_to_no_other(learn):
    write(learn, "md")
    study(learn, "card:read")
    write(learn, "md", templates=(SAY, PLURAL))
    assert ids(learn) == {}
    write(learn, "md", [NOTES[0], NOTES[2]], REWORDED)
    assert sorted(ids(learn).values()) == [(0, "bank"), (0, "hond")]
    assert [card["back"] for card in learn.cards("-is:new")] == ["It means dog.", "It means money house."]


def test_a_corrected_field_keeps_the_history_of_all_its_cards(learn):
    write(learn, "md", templates=REWORDED)
    study(learn)
    before = ids(learn)
    write(learn, "md", [{**NOTES[0], "Meaning": "canine pet"}, *NOTES[1:]], REWORDED)
    assert ids(learn) == before


def test_random_templates_never_give_a_history_to_another_note(learn):
    chance = random.Random(3)
    words = [f"{a}{b}" for a in "bdk" for b in ("at", "it", "ot", "ut")]
    notes = [{"Word": word, "Meaning": f"{chance.choice(words)} {n}", "Plural": "none"} for n, word in enumerate(words)]
    write(learn, "csv", notes, (READ, SAY))
    study(learn, "Word:b* OR Word:*ot")
    before = ids(learn)
    for round_ in range(4):
        chance.shuffle(notes)
        notes = [{f"C{round_}": chance.choice("xyz"), **note} for note in notes]
        cue = f"{chance.choice(words) * 9} {{{{C{round_}}}}}"
        write(learn, "csv", notes, [each.replace('q: "', f'q: "{cue} ') for each in (READ, SAY)])
        assert ids(learn) == before
        study(learn, "-is:new Word:b*")


@pytest.mark.parametrize("format_", FORMATS)
def test_editing_gives_the_note_and_each_template_keeps_its_card(learn, format_):
    write(learn, format_)
    study(learn)
    before = ids(learn, "Word:hond")
    with learn.collection() as collection:
        card = collection.card(next(iter(before)))
        excerpt = excerpt_of(collection, card)
        assert ("Meaning" in excerpt.columns) == (format_ != "yaml")
        text = excerpt.text.replace("honden", "katten").replace("hond", "kat").replace("dog", "cat")
        edit_card(collection, card, text, excerpt.mark, model="Some, model")
    assert ids(learn, "Word:kat") == {id_: (template, "kat") for id_, (template, _word) in before.items()}
    assert "edited by the model Some, model" in learn.read(f"decks/d.{format_}")
    assert learn.problems() == []


@pytest.mark.parametrize("format_", FORMATS)
def test_changes_act_on_the_note_and_are_undone(learn, format_):
    write(learn, format_)
    write(learn, "csv" if format_ == "md" else "md", [{**NOTES[0], "Word": "vis", "Meaning": "fish"}], name="other")
    study(learn)
    before, files = ids(learn), snapshot(learn.root / "decks")
    learn("tag", "a1", "Word:sofa", "--yes")
    learn("untag", "pets", "Meaning:dog", "--yes")
    learn("replace", "o", 'o|, "x"', "--in", "meaning", "Word:hond", "--yes")
    learn("move", "new", "Word:hond", "--yes")
    learn("move", "other", "Word:bank", "--yes")
    assert ids(learn) == before
    assert [(c["front"], c["back"], c["deck"], c["tags"]) for c in learn.cards("card:1 -Word:vis")] == [
        ("sofa", "couch", "d", ["a1"]), ("hond", 'do|, "x"g', "new", []), ("bank", "couch", "other", []),
        ("bank", "money house", "other", []),
    ]  # fmt: skip
    learn("delete", "Word:sofa", "--yes")
    assert (len(learn.cards()), learn.problems()) == (11, [])
    for _change in range(6):
        learn("undo")
    assert snapshot(learn.root / "decks") == files


def test_a_note_is_left_where_it_would_lose_something(learn):
    write(learn, "md", [{"Word": "hond", "Meaning": "dog", "Source": "book"}], [READ])
    write(learn, "md", [{"Word": "kat", "Meaning": "cat"}], [READ], "narrow")
    learn.deck("Q: a\nA: b\n", "plain.md")
    files = snapshot(learn.root / "decks")
    assert "named Tags" in "".join(learn("tag", "x", "Word:hond", "--yes", code=1)[1:])
    for deck in ("narrow", "plain"):
        assert "other fields" in "".join(learn("move", deck, "Word:hond", "--yes", code=1)[1:])
    assert "Source" in learn("replace", "a", "b", "--in", "Sorce", "Word:hond", "--yes", code=2).err
    assert snapshot(learn.root / "decks") == files


def test_a_faulty_template_makes_no_row_of_a_csv_file_deleted(learn):
    write(learn, "csv")
    study(learn)
    before = ids(learn)
    write(learn, "csv", templates=(READ, SAY, PLURAL.replace("{{Plural}}", "{{#Plural}}")))
    study(learn, "card:read")
    write(learn, "csv", templates=REWORDED)
    assert (ids(learn), learn.events("gone")) == (before, [])


def test_an_export_says_what_it_lacks_and_a_correction_in_it_reaches_the_field(learn, tmp_path):
    write(learn, "csv", NOTES[:1], [READ])
    export = tmp_path / "out.csv"
    assert "decks/d.csv" in "".join(learn("export", "csv", export)[1:])
    export.write_bytes(export.read_bytes().replace(b'"dog"', b'"hound"'))
    learn("import", export)
    assert learn.read("decks/d.csv") == "Word,Meaning,Plural,Tags\nhond,hound,honden,pets\n"


def test_searching_by_field(learn):
    write(learn, "yaml", [*NOTES, {"Word": "vis", "Meaning": "fish", "It's from": "a lake"}])
    learn.deck("Q: hond\nA: hound\n")
    counts = {"word:HOND": 3, "Meaning:*house": 2, "Plural:": 6, "Word:re:^b": 5, '"it\'s from:a*"': 2, "lake": 2}
    counts |= {"card:plural": 2, "card:2": 5, "-Word:*": 1, "front:hond": 3}
    assert {search: len(learn.cards(search)) for search in counts} == counts
    assert "did you mean 'Meaning'" in learn("cards", "Meanng:dog", code=2).err


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("10 20 30 15", "polygon 60,60 70,60 65,80", ["aorta", "vein"]),
        ("aorta", "main artery", ["main artery", "vein"]),
        ("heart.png", "organ.jpg", ["aorta", "vein"]),
        ("The heart", "Name it", ["aorta", "vein"]),
        ("aorta: 10 20 30 15", "valve: 10 20 30 16", ["vein"]),
    ],
)
def test_a_box_keeps_its_history_unless_it_is_another(learn, old, new, kept):
    learn.deck(HEART, "d.yaml")
    study(learn)
    learn.deck(HEART.replace(old, new), "d.yaml")
    assert [card["back"] for card in learn.cards("-is:new")] == kept


def test_a_picture_moves_with_its_history_and_its_path(learn):
    learn.deck(HEART, "d.yaml")
    learn.deck(PNG, "heart.png")
    study(learn)
    before = [card["id"] for card in learn.cards()]
    assert ".yaml" in "".join(learn("move", "body/new", "kind:occlusion", "--yes", code=1)[1:])
    learn("move", "body/new.yaml", "kind:occlusion", "--yes")
    learn("tag", "organs", "kind:occlusion", "--yes")
    assert [card["id"] for card in learn.cards("tag:organs -is:new")] == before
    assert "../heart.png" in learn.read("decks/body/new.yaml")


def test_the_front_of_a_box_shows_masks_and_no_name(learn):
    learn.deck(f'{HEART}  labels: {{"<b>": 1 1}}\n', "d.yaml")
    learn.deck(PNG, "heart.png")
    with learn.collection() as collection:
        card, workspace = collection.card(learn.cards()[0]["id"]), collection.workspace
        front, back = markup.front(workspace, card), markup.back(workspace, card)
        (copy,) = with_masks(workspace, card, False, [])
    assert '<rect x="10.0%" y="20.0%" width="30.0%" height="15.0%" fill="#ff8e8e"' in front
    assert ("aorta" in front, "<b>" in front, "aorta" in back, "#ff8e8e" in back) == (False, False, True, False)
    drawn = ElementTree.fromstring(learn.read(copy.name))
    assert (drawn.get("width"), [part.tag.partition("}")[2] for part in drawn]) == (
        "200",
        ["image", "ellipse", "rect", "svg"],
    )
