"""The page that adds cards, its preview, and the files that it takes."""

import pytest

from tests.driver import snapshot
from tests.web.serving import PNG, wav
from tests.web.test_editing import AWKWARD, TEMPLATES

BOX = {"kind": "picture", "image": "/media/a.png", "box.1.name": "no", "box.1.shape": '["rectangle", [1, 2, 3, 4], 0]'}


def add(tab, status=200, address="/add", **typed):
    return tab.send((address, {"deck": "d", "kind": "question", **typed}), status)


def upload(site, tab, data, name="a.png"):
    return tab.client.post("/add/media", params={"name": name}, content=data, headers={"Origin": site.url})


def test_a_card_is_added_once_and_the_page_is_ready_for_the_next(learn, tab):
    typed = {
        "deck": "",
        "new_deck": "荷兰语::verbs",
        "front": "zijn\0",
        "back": "to be",
        "tags": "a1, #verbs",
        "reverse": "1",
    }
    assert "Added 2 cards" in add(add(tab, **typed), **typed).text
    assert learn.read("decks/荷兰语/verbs.md") == "Q: zijn\nA: to be\nTags: a1 verbs\nReverse: yes\n"
    fields = tab.form("add")[1]
    assert (fields["front"], fields["tags"], fields["reverse"]) == ("", "a1 verbs", "1")
    assert "another card has this text" in add(tab, 409, **typed | {"extra": "more"}).text
    assert tab.form("add")[1]["extra"] == "more"


@pytest.mark.parametrize("deck", ["d", "d.yaml"])
def test_any_text_is_added_as_text(learn, tab, deck):
    add(add(tab, deck=deck, front=AWKWARD, back=AWKWARD), deck=deck, kind="cloze", front="A: [b]\nQ: c", extra="Q: d")
    assert [card["front"].split() for card in learn.cards()] == [AWKWARD.split(), ["A:", "[...]", "Q:", "c"]]


@pytest.mark.parametrize("deck", ["../out", "/etc/x", ".git/x", ""])
def test_a_deck_is_a_name_inside_the_workspace(learn, tab, deck):
    before = snapshot(learn.root.parent)
    assert "kept" in add(tab, 409, deck=deck, front="kept", back="b").text and snapshot(learn.root.parent) == before


def test_the_decks_own_reversal_and_syntax_hold(learn, tab):
    deck = learn.deck("---\nreverse: yes\n---\nQ: a\nA: b\n", "d.md")
    assert "reverse" in tab.go("/add?deck=d").form("add")[1]
    add(tab, front="c", back="d")
    assert deck.read_text().endswith("\n\nQ: c\nA: d\nReverse: no\n")
    learn.deck("---\nsyntax: hashcards\n---\n", "h.md")
    assert "syntax would read" in add(tab, 409, deck="h", front="e", back="f", tags="x").text


@pytest.mark.parametrize(
    ("name", "before", "added", "after"),
    [
        (
            "d.md",
            f"---\n{TEMPLATES}---\n|Word|Own|Meaning|Tags|\n|-|-|-|-|\n|a||b||\n",
            "| kat |  | c: d | x |\n",
            "\nProse.\n",
        ),
        ("d.csv", "Word,Own,Meaning,Tags\r\na,,b,\r\n", "kat,,c: d,x\r\n", ""),
        ("d.csv", "Word,Meaning,Tags\n", "kat,c: d,x\n", ""),
        ("d.csv", "", "Word,Meaning,Tags\nkat,c: d,x\n", ""),
        (
            "d.md",
            f"---\n{TEMPLATES}---\n",
            "\n| Word | Meaning | Tags |\n| --- | --- | --- |\n| kat | c: d | x |\n",
            "",
        ),
        (
            "d.yaml",
            TEMPLATES + "cards:\n- Word: a\n  Meaning: b\n",
            '- Word: kat\n  Meaning: "c: d"\n  tags: [x]\n',
            "",
        ),
        (
            "d.yaml",
            TEMPLATES + "cards:\n- {Word: a, Meaning: b}\n",
            '- Word: kat\n  Meaning: "c: d"\n  tags: [x]\n',
            "name: d\n",
        ),
    ],
)
def test_a_deck_with_fields_gets_its_fields(learn, tab, name, before, added, after):
    if name == "d.csv":
        learn.deck(TEMPLATES, "d.yaml")
    deck = learn.deck(before + after, name)
    fields = tab.go("/add?deck=d").form("add")[1]
    assert [key[6:] for key in fields if key.startswith("field.")] == ["Word", *["Own"] * ("Own" in before), "Meaning"]
    add(tab, kind="fields", tags="x", **{"field.Word": "kat", "field.Meaning": "c: d"})
    assert deck.read_bytes().decode() == before + added + after and learn.card("kat")["tags"] == ["x"]


def test_a_picture_goes_beside_a_markdown_deck_and_has_its_name(learn, tab):
    learn.deck("---\nname: Heart parts\n---\nQ: a\nA: b\n", "d.md")
    add(tab, deck="Heart parts", hide="one", **BOX)
    picture = '  - image: "/media/a.png"\n    hide: one\n    boxes:\n      no: 1 2 3 4\n'
    assert learn.read("decks/d.yaml") == f"name: Heart parts\ncards:\n{picture}"
    assert {card["deck"] for card in learn.cards()} == {"Heart parts"}


def test_a_picture_never_hides_a_folder_of_notes(learn, tab):
    learn.write("note.md", "Q: a\nA: b\n")
    assert "learn config decks ." in add(tab, 409, **BOX).text
    learn("config", "decks", ".")
    assert add(tab, **BOX) and len(learn.cards()) == 2


def test_the_preview_is_the_real_card_names_duplicates_and_writes_nothing(learn, tab):
    learn.deck("Q: **Harbor**?\nA: port\n\nQ: haven\nA: harbor\nReverse: yes\n")
    learn.write("words/ha.json", '{"harbor": "港口"}')
    before = snapshot(learn.root)
    add(tab, address="/add/preview", front="harbor", back="$x^2$ <script>1</script>", reverse="1")
    assert tab.html.count("<math") == 2 and "<script" not in tab.html and tab.text.count("asks the same") == 3
    assert "2 cards" in add(tab, address="/add/preview", kind="cloze", front="{{c1::a}} [b]").text
    assert "Nothing is hidden" in add(tab, address="/add/preview", kind="cloze", front="a").text
    own = f"/cards/{learn.card('haven')['id']}/preview"
    assert "asks the same" not in add(tab, address=own, front="haven", back="x").text
    assert snapshot(learn.root) == before


def test_a_file_is_stored_by_its_content_alone(learn, site, tab):
    stored = upload(site, tab, PNG, "../../x.html").json()
    assert stored == upload(site, tab, PNG).json() and stored["link"].endswith(".png")
    assert upload(site, tab, wav()).json()["kind"] == "audio" and len(list(learn.root.glob("media/*"))) == 2
    add(tab, deck="a/b", front=f"![]({stored['link']})", back="b")
    assert f'src="{stored["address"]}"' in tab.go(f"/cards/{learn.cards()[0]['id']}").html
    drawing = upload(site, tab, b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>').json()
    assert "sandbox" in tab.client.get(drawing["address"]).headers["Content-Security-Policy"]


def test_other_files_are_refused_and_none_leaves_the_workspace(learn, site, tab, tmp_path):
    for data in (b"", b"<html><svg></svg>", b"%PDF-1.4"):
        assert upload(site, tab, data).status_code == 400
    assert upload(site, tab, PNG + bytes(20_100_000)).status_code == 413 and not (learn.root / "media").exists()
    (outside := tmp_path / "outside").mkdir()
    (learn.root / "media").symlink_to(outside)
    assert upload(site, tab, PNG).is_error and not list(outside.iterdir())


def test_markers_amid_a_line_stay_words(learn, tab):
    text = "Explain: it Tags: x Q: why A: so"
    add(tab, kind="cloze", front="[a] b C: see [c]", extra=text)
    assert tab.go(f"/cards/{learn.cards()[0]['id']}/edit").form("save")[1]["extra"] == text
    assert [card["back"] for card in learn.cards()] == ["a", "c"]


def test_the_terminal_adds_a_note_by_its_fields(learn):
    deck = learn.deck(TEMPLATES, "d.yaml")
    learn("add", "-d", "d", "-f", "word=a=b", "-f", "Meaning=c", "-f", "tags=x")
    assert deck.read_text() == TEMPLATES + 'cards:\n  - Word: "a=b"\n    Meaning: c\n    tags: [x]\n'
    assert "Word, Meaning, Tags" in learn("add", "-d", "d", "-f", "Wrod=a", code=2).err
    learn.deck("Word,Other\n", "e.csv"), learn.deck(TEMPLATES, "e.yaml")
    assert "no column named 'Meaning'" in learn("add", "-d", "e", "-f", "Word=y", "-f", "Meaning=z", code=1).err
    assert "has no fields" in learn("add", "-f", "Word=a", code=1).err
