import html
import re
from html.parser import HTMLParser

import pytest

from tests.driver import Learner, snapshot
from tests.exchange.anki.packages import png

DECK = """\
---
tags: [动物, a/b]
new_per_day: 4
---
Q: hond
A: the **dog**, in a line that goes on for so long that its writer had to
wrap it
Extra: blaft
Reverse: yes

C: [Oslo] is in [Norway], not in \\[brackets\\].

C: {{c1::std::map::a type}} and {{c2::a {{c3::b}}}}

C: [std::vector] or [a list]

Explain: Why?
A: Because.
Points:
- one
- two

Q: code
A: ```python
x = {{c1::1}} [latex]
```

Q: ![](../../media/a%20b.png)
A: ![](../../media/x.mp3)
"""


@pytest.fixture
def studied(learn):
    learn.deck(DECK, "nl/dieren.md")
    learn.write("media/a b.png", png())
    learn.write("media/x.mp3", b"sound")
    learn.write("learn.yaml", "retention: 0.85\nnew_per_day: 7\n")
    learn.grade("hond", "again", "good")
    learn.grade("code", "easy")
    learn("suspend", learn.card("code")["id"])
    learn.wait(days=3)
    learn.grade("hond", "good")
    learn.grade("Why?", "again")
    return learn


def shown(side):
    """The text that Anki displays."""
    return html.unescape(re.sub(r"""(?s)<style>.*?</style>|<(?:[^>"]|"[^"]*")*>""", "", side)).strip()


def whole(learn):
    return [{**card, "line": 0, "tags": sorted(card["tags"])} for card in learn.cards()]


def test_anki_gets_cards_due_days_reviews_and_media(studied, anki, export):
    anki.load(export())
    assert anki.dues() == sorted(card["due"] or "" for card in studied.cards())
    cards = {shown(card.question()): card for card in anki.cards()}
    hond = cards["hond"]
    assert anki.col.db.list("SELECT ease FROM revlog WHERE cid = ? ORDER BY id", hond.id) == [1, 3, 3]
    assert hond.memory_state.stability == pytest.approx(studied.card("hond")["stability"], rel=1e-3)
    assert (hond.note().tags, anki.col.decks.name(hond.did), cards["code"].queue) == (
        ["a::b", "动物"],
        "nl::dieren",
        -1,
    )
    assert "<strong>dog</strong>" in hond.answer() and shown(hond.answer()).endswith("blaft")
    assert "[...] is in Norway, not in [brackets]." in cards
    assert (anki.folder / "collection.media/a b.png").read_bytes() == png()
    assert [tag.filename for tag in cards[""].answer_av_tags()] == ["x.mp3"]
    preset = anki.col.decks.config_dict_for_deck_id(hond.did)
    assert (preset["new"]["perDay"], preset["desiredRetention"]) == (7, pytest.approx(0.85))
    assert anki.col.decks.get(hond.did)["newLimit"] == 4


def test_our_own_export_imports_to_the_same_result(studied, export, tmp_path):
    package, elsewhere = export(), Learner(tmp_path / "elsewhere")
    elsewhere("import", package)
    assert whole(elsewhere) == whole(studied)
    assert [elsewhere.json("config")[key] for key in ("retention", "new_per_day")] == [0.85, 7]
    before = snapshot(studied.root)
    assert studied.json("import", package)["skipped"] == len(studied.cards())
    assert snapshot(studied.root) == before


def test_a_second_export_updates_the_same_notes(learn, anki, export):
    learn.deck("Q: What is the capitol of Peru?\nA: Lima\n\nQ: hond\nA: dog\n\nC: The [cat] sat on the [mat] today\n")
    anki.load(export())
    before = {card.id: shown(card.answer()) for card in anki.cards()}
    learn.deck(
        "Q: What is the capital of Peru?\nA: Lima\n\nQ: hond\nA: a dog\n\nC: [The] [cat] sat on the [mat] today\n"
    )
    log = anki.load(export())
    assert (len(log.updated), len(log.new), anki.col.card_count()) == (3, 0, 5)
    assert [" ".join(shown(anki.col.get_card(id_).question()).split()) for id_ in before] == [
        "What is the capital of Peru?",
        "hond",
        "The [...] sat on the mat today",
        "The cat sat on the [...] today",
    ]
    before = snapshot(learn.root)
    assert len(anki.load(export()).duplicate) == 3 and snapshot(learn.root) == before


def test_what_was_done_in_anki_comes_back(learn, anki, export):
    learn.deck("Q: hond\nA: dog\n\nQ: kat\nA: cat\n")
    learn.grade("kat", "good")
    anki.load(export())
    hond, kat = anki.cards()
    anki.edit(hond.note(), "hond", "a <i>hound</i>")
    anki.col.db.execute("UPDATE notes SET mod = mod + 5 WHERE id = ?", hond.nid)
    anki.log(kat.id, "2026-03-05T10:00")
    learn("import", anki.save())
    assert [(card["back"], card["reps"]) for card in learn.cards()] == [("a *hound*", 0), ("cat", 2)]


@pytest.mark.parametrize(
    ("text", "question", "hidden"),
    [
        (r"so {{c1::$\frac{1}{\sqrt{2}}$}} is", "so [...] is", r"\(\frac{1}{\sqrt{2} }\)"),
        (r"so [$\frac{1}{\sqrt{2}}$] is", "so [...] is", r"\(\frac{1}{\sqrt{2} }\)"),
        (r"$x = {{c1::\frac{1}{\sqrt{2}}}}$ is", r"\(x = [...]\) is", r"\frac{1}{\sqrt{2} }"),
        (r"so [\frac{1}{\sqrt{2}}] is", "so [...] is", r"\frac{1}{\sqrt{2}}"),
        ("so [a::b:] is", "so [...] is", "a::b:"),
        ("so {{c1::a::{b}}} is", "so [{b}] is", "a"),
        ("so [see]({{c1::https://example.org}})", "so [see]([...])", "https://example.org"),
    ],
)
def test_a_deletion_is_hidden_whole(learn, anki, export, text, question, hidden):
    learn.deck(f"C: {text}\n")
    anki.load(export())
    (card,) = anki.cards()
    assert shown(card.question()) == question and hidden in shown(card.answer())


def test_card_text_never_becomes_script(learn, anki, export):
    texts = [
        "<script>go()</script>", "<img src=x onerror=go()>", '<b onclick="go()">x</b>', "[x](javascript:go())",
        "$</span><script>go()</script>$", r"$\href{javascript:go()}{x}$", '![x](https://example.org/"onerror="go())',
        "`<svg onload=go()>`", "&lt;script&gt;", r"\[latex\]\input{x}\[/latex\]", "<iframe></iframe>",
        '```"><script>\nx\n```',
    ]  # fmt: skip
    cards = "".join(
        f"Q: {text}\nA: {n}\n\nC: {{{{c1::{n}::{text}}}}}\nExtra: {text}\n\n" for n, text in enumerate(texts)
    )
    learn.deck(f"---\nname: <script>go()</script>\ntags: <img/onerror=go()>\n---\n{cards}")
    anki.load(export())
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *(name for name, _value in attributes)])
    for fields, labels in anki.col.db.all("SELECT flds, tags FROM notes"):
        parser.feed(fields + labels + str(anki.col.decks.all_names_and_ids()))
        assert "\\href" not in fields and "[latex]" not in fields
    assert tags <= {"b", "br", "code", "pre", "p", "img", "src", "class"}
    assert "<script>go()</script>" in {shown(card.question()) for card in anki.cards()}


def test_words_and_a_chosen_deck_can_be_exported(learn, anki, export):
    learn.deck("Q: q\nA: a\n")
    learn.write("words/ha.json", '{"harbor": {"definition": "港口"}}')
    anki.load(export("--deck", "vocabulary"))
    assert [shown(card.answer()).split()[-1] for card in anki.cards()] == ["港口"]


def test_a_wrong_name_or_place_is_refused(learn, tmp_path):
    assert "no cards" in learn("export", "anki", tmp_path / "a.apkg", code=1).err
    learn.deck("Q: q\nA: a\n")
    assert ".apkg" in learn("export", "anki", tmp_path / "a.colpkg", code=2).err
    assert "check the folder" in learn("export", "anki", tmp_path / "none/a.apkg", code=1).err


def test_a_slash_in_a_decks_name_returns_as_it_came(learn, new_anki, export):
    source, target = new_anki(), new_anki()
    source.add("port", "a number", deck="Nets::TCP/IP::Basics")
    learn("import", source.save())
    target.load(export())
    assert [target.col.decks.name(card.did) for card in target.cards()] == ["Nets::TCP/IP::Basics"]
