"""What each kind of note becomes."""

import random
import xml.etree.ElementTree as ElementTree
import zipfile

import pytest

from tests.exchange.anki.packages import png
from tests.stress.size import sized


def sides(learn):
    return [(card["front"], card["back"]) for card in learn.cards()]


@pytest.mark.parametrize(("suffix", "legacy"), [("apkg", False), ("apkg", True), ("colpkg", False)])
def test_the_stock_note_types_become_plain_markdown(learn, anki, suffix, legacy):
    anki.media("my pic.png", png())
    anki.media("声音.mp3", b"sound")
    anki.add("<div><b>one</b></div>", '<img src="my pic.png">', tags=["动物", "a::b"])
    anki.add("hond", "dog", kind="Basic (and reversed card)")
    anki.add("kat", "cat", "y", kind="Basic (optional reversed card)")
    anki.add("muis", "mouse", kind="Basic (optional reversed card)")
    anki.add("type me", "typed", kind="Basic (type in the answer)")
    anki.add("{{c1::Oslo::city}} in {{c2::Nor{{c3::way}}}} [1]", "[sound:声音.mp3]", kind="Cloze")
    assert learn.json("import", anki.save(suffix, legacy))["added"] == 10
    assert learn.read("decks/Default.md").partition("\n---\n\n")[2] == (
        "Q: **one**\nA: ![](../media/my%20pic.png)\nTags: a/b 动物\n\n"
        "Q: hond\nA: dog\nReverse: yes\n\nQ: kat\nA: cat\nReverse: yes\n\n"
        "Q: muis\nA: mouse\n\nQ: type me\nA: typed\n\n"
        "C: {{c1::Oslo::city}} in {{c2::Nor{{c3::way}}}} \\[1\\]\nExtra: ![](../media/声音.mp3)\n"
    )
    assert (learn.root / "media/my pic.png").read_bytes() == png()
    assert learn.read("media/声音.mp3") == "sound"
    assert (len(learn.cards()), learn.problems()) == (10, [])


def test_the_oldest_format_is_read(learn, anki, tmp_path):
    anki.add("q", "a")
    with zipfile.ZipFile(anki.save(legacy=True)) as newer, zipfile.ZipFile(tmp_path / "old.apkg", "w") as oldest:
        oldest.writestr("collection.anki2", newer.read("collection.anki21"))
    learn("import", tmp_path / "old.apkg")
    assert sides(learn) == [("q", "a")]


def test_templates_decide_what_a_card_shows(learn, anki):
    anki.note_type(
        "Japanese",
        "Reading Meaning Note Secret",
        ("{{kanji:Reading}}{{hint:Note}}{{tts ja_JP:Reading}}", "{{furigana:Reading}}<hr id=answer>{{Meaning}}"),
        ("{{Meaning}} ({{Subdeck}})<p hidden>x</p>", "{{Meaning}} ({{Subdeck}})<hr>{{kana:Reading}}"),
    )
    anki.add("日本[にほん]", "Japan", "a hint", "kept out", kind="Japanese", deck="日本語::N5")
    result = learn.json("import", anki.save(), "--no-fields")
    assert sides(learn) == [("日本", "日本（にほん）\n\nJapan\na hint"), ("Japan (N5)", "にほん")]
    assert result["not_carried"] == {"fields that no card shows": 1, "note types' text-to-speech": 1}
    assert "not carried (fields that no card shows): Japanese: Secret" in result["warnings"]


def test_what_both_directions_show_on_the_back_is_an_extra(learn, anki):
    anki.note_type("Both", "A B X", ("{{A}}", "{{FrontSide}}{{B}}<br>{{X}}"), ("{{B}}", "{{FrontSide}}{{A}}<br>{{X}}"))
    anki.add("hond", "dog", "blaft", kind="Both")
    learn("import", anki.save(), "--no-fields")
    assert learn.read("decks/Default.md").endswith("Q: hond\nA: dog\nExtra: blaft\nReverse: yes\n")


def test_a_card_that_a_script_builds_is_made_of_its_fields(learn, anki):
    anki.note_type("Scripted", "F B", ("<script>show(`{{F}}`)</script>", "<script>show(`{{B}}`)</script>"))
    anki.add("front", "back", kind="Scripted")
    assert learn.json("import", anki.save())["not_carried"] == {"note types' scripts": 1}
    assert sides(learn) == [("front", "back")]


def test_one_cloze_field_does_not_give_away_another(learn, anki):
    anki.note_type("Two", "A B", ("{{cloze:A}}{{cloze:B}}", "{{cloze:A}}{{cloze:B}}"), cloze=True)
    anki.add("{{c1::a}} b", "a {{c2::b}}", kind="Two")
    learn("import", anki.save())
    assert sides(learn) == [("[...] b", "a"), ("a [...]", "b")]


def test_latex_that_is_no_formula_is_shown_as_ankis_picture(learn, anki):
    table = r"[latex]\begin{tabular}{l}a\end{tabular}[/latex]"
    (picture,) = anki.col._backend.extract_latex(text=table, svg=False, expand_clozes=False).latex
    anki.media(picture.filename, png())
    anki.add(table, "[$]x[/$]")
    learn("import", anki.save())
    assert sides(learn) == [(f"![](../media/{picture.filename})", "$x$")]


def test_image_occlusion_becomes_pictures_with_masks(learn, anki):
    anki.media("map.png", png(400, 200))
    masks = "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.4:oi=1}}"
    masks += "{{c2::image-occlusion:ellipse:left=.5:top=.5:rx=.1:ry=.1}}"
    anki.add(masks, '<img src="map.png">', "Name it", "Europe", kind="Image Occlusion")
    assert "not_carried" not in learn.json("import", anki.save(), "--no-fields")
    drawn = []
    for front, back in sides(learn):
        assert front.startswith("Name it\n![](../media/map-") and back == "![](../media/map.png)\nEurope"
        _picture, *groups = ElementTree.parse(learn.root / front.partition("../")[2][:-1]).getroot()
        drawn.append([(g.get("transform").partition(" r")[0], g[0].get("width"), g[0].get("fill")) for g in groups])
    assert drawn == [
        [("translate(40.0 40.0)", "120.0", "#ff8e8e")],
        [("translate(40.0 40.0)", "120.0", "#ffeba2"), ("translate(200.0 100.0)", None, "#ff8e8e")],
    ]


def test_the_occlusion_add_on_does_not_show_the_answer(learn, anki):
    anki.media("map.png", png())
    anki.media("q.svg", b"<svg/>")
    anki.note_type("Enhanced", "Image Mask", ("{{Image}}{{Mask}}", "{{Image}}"))
    stored = anki.col.models.by_name("Enhanced")
    anki.col.models.rename_field(stored, stored["flds"][1], "Question Mask")
    anki.col.models.update_dict(stored)
    anki.add('<img src="map.png">', '<img src="q.svg">', kind="Enhanced")
    learn("import", anki.save())
    ((front, back),) = sides(learn)
    assert back == "![](../media/map.png)" and learn.read(front.partition("../")[2][:-1]).count("<image") == 2


def test_twins_keep_their_own_schedules(learn, anki):
    for back, due in (("x", "2026-03-05"), ("x", "2026-03-06"), ("y", "2026-03-07")):
        anki.set(anki.add("twin", back).card_ids()[0], due)
    learn("import", package := anki.save())
    assert [card["due"] for card in learn.cards()] == ["2026-03-05", "2026-03-06", "2026-03-07"]
    assert learn.json("import", package)["skipped"] == 3


def test_an_empty_card_is_kept_only_if_it_was_studied(learn, anki):
    note = anki.add("{{c1::a}} {{c2::b}} {{c3::c}}", kind="Cloze")
    anki.set(note.card_ids()[1], "2026-03-05")
    anki.edit(note, "{{c1::a}} b c")
    result = learn.json("import", anki.save())
    assert result["not_carried"] == {"cards that are empty in Anki": 1} and "in Anki: 1;" in result["warnings"][1]
    assert learn.card("Empty in Anki: card 2 of “a b c”")["due"] == "2026-03-05"


def test_a_note_too_large_is_named_and_the_rest_go_in(learn, anki):
    anki.add("huge", "x" * 210_000)
    anki.add("no back", "")
    result = learn.json("import", anki.save())
    assert (result["added"], result["skipped"], sides(learn)) == (1, 1, [("no back", "—")])
    assert "huge (this is larger than 200 KB" in result["warnings"][0]


def test_any_deck_name_gives_a_file_among_the_decks(learn, anki):
    names = ["../..::..", "CON", "a/b: c?", "words::x", "decks::y", ".hidden", "x.yaml", "yes", "1.10", "长" * 100]
    for name in names:
        anki.add(name, "back", deck=name)
    learn("import", anki.save(), "--deck", "old")
    assert sorted(card["deck"] for card in learn.cards()) == sorted(f"old/{n.replace('::', '/')}" for n in names)
    assert {path.parts[len(learn.root.parts)] for path in learn.root.parent.rglob("*.md")} == {"decks"}


def test_lettered_choices_do_not_swallow_the_next_card(learn, anki):
    anki.add("Which?", "A: one<br>B: two")
    anki.add("It is<br>{{c1::one}}", kind="Cloze")
    learn("import", anki.save())
    assert [card["kind"] for card in learn.cards()] == ["basic", "cloze"]


def test_new_cards_keep_their_order(learn, anki):
    for front, position in (("third", 9), ("first", 2), ("second", 5)):
        anki.set(anki.add(front, "x").card_ids()[0], position)
    learn("import", anki.save())
    assert [front for front, _back in sides(learn)] == ["first", "second", "third"]


def test_no_text_can_break_a_deck_or_lose_its_schedule(learn, anki):
    pieces = [
        *(
            "Q: ",
            "A: ",
            "B: ",
            "C: ",
            "Tags: ",
            "Extra: ",
            "Reverse: yes",
            "Explain: ",
            "---",
            "===",
            "# ",
            "```",
            "~~~",
        ),
        *("&lt;!--", "--&gt;", "&lt;" * 7 + " ", "$$", "$", "[", "]", "::", " #flashcards ", "?", "\\", "{", "}", "x"),
        *("<br>",) * 8,
        *("<pre>", "</pre>", "<code>", "</code>", "<b>", "</b>", "<li>", "<ul>", "\\(", "\\)", "[latex]", "[/latex]"),
    ]
    chance = random.Random(8)

    def text():
        return "".join(chance.choices(pieces, k=chance.randint(0, 7)))

    for n in range(sized(120, 5000)):
        if n % 2:
            anki.add(f"{text()}q{n}{text()}", text())
        else:
            anki.add(
                f"{text()}{{{{c1::{text().replace('::', '')}a{n}}}}}{text()}{{{{c2::b{n}}}}}", text(), kind="Cloze"
            )
    anki.col.db.execute("UPDATE cards SET type = 2, queue = 2, due = 500, ivl = 5")
    result = learn.json("import", anki.save())
    scheduled = [card["due"] for card in learn.cards()].count("2026-05-16")
    assert scheduled + result["skipped"] == anki.col.card_count() < scheduled * 1.005, result.get("warnings")
    assert [problem for problem in learn.problems() if problem["level"] != "note"] == []


@pytest.mark.parametrize(
    "hidden",
    [
        '<div style="display: none">{{Back}}</div>',
        '<div class="big answer"><p>{{Back}}</p></div>',
        "<span id=later>{{text:Back}}</span>",
        "<details><summary></summary>{{Back}}</details>",
    ],
)
def test_what_a_front_keeps_out_of_sight_goes_to_the_back(learn, anki, hidden):
    anki.note_type("Peek", "Front Back", (hidden + '<div class="wide">{{Front}}</div>', "{{FrontSide}}"))
    css = "/* a */ .answer, #later { display: none } @media (max-width: 9em) { .wide { display: none } }"
    anki.col.models.update_dict(anki.col.models.by_name("Peek") | {"css": css})
    anki.add("hond", "dog", kind="Peek")
    learn("import", anki.save())
    assert sides(learn) == [("hond", "dog")]
