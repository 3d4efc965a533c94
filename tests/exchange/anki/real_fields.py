"""The corpus's packages go in and out again, and Anki compares the two. `make test-anki` runs this."""

import html
import re
import unicodedata
from collections import Counter

import pytest

from tests.driver import corpus
from tests.exchange.anki.oracle import restored
from tests.exchange.anki.real_schedules import PACKAGES


def words(markup):
    """The letters and digits that are shown. Anki's type-in box and the marks around formulas are none."""
    markup = re.sub(r"(?s)<style>.*?</style>|\[\[type:.*?\]\]|\[/?latex\]|\[anki:play:.*?\]", "", markup)
    text = html.unescape(re.sub(r"""<(?:[^>"]|"[^"]*")*>""", "", markup))
    return "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c)[0] in "LMN")


def facts(col):
    notes, cards = {}, {}
    for note in map(col.get_note, col.find_notes("")):
        notes[note.guid] = (note.note_type()["name"].rstrip("+"), [(name, words(text)) for name, text in note.items()])
        for card in note.cards():
            log = col.db.list("SELECT ease FROM revlog WHERE cid = ? AND ease > 0 ORDER BY id", card.id)
            if not card.render_output().question_text.count("No cloze"):
                cards[note.guid, card.ord] = (log, words(card.question()), words(card.answer()))
    return notes, cards


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_returns_with_its_fields(learn, anki, tmp_path, name):
    with restored(package := corpus(f"anki/{name}")) as col:
        (notes, cards), total = facts(col), col.card_count()
        reviews = col.db.scalar("SELECT count() FROM revlog WHERE ease > 0 AND cid IN (SELECT id FROM cards)")
        lost = learn.json("import", package, "--fields").get("not_carried", {})
        assert learn.json("import", package)["added"] == 0
        learn("export", "anki", tmp_path / "out.apkg")
    anki.load(tmp_path / "out.apkg")
    new_notes, new_cards = facts(anki.col)
    tally = Counter(notes=len(notes), cards=total, cards_back=anki.col.card_count(), reviews=reviews)
    tally["reviews_back"] = anki.col.db.scalar("SELECT count() FROM revlog WHERE ease > 0")
    whole = {guid for guid, (type_, _fields) in notes.items() if new_notes.get(guid, [""])[0] == type_}
    others = [(notes[guid], new_notes[guid]) for guid in whole if notes[guid] != new_notes[guid]]
    others += [
        (cards[key], new_cards.get(key)) for key in cards if key[0] in whole and cards[key] != new_cards.get(key)
    ]
    tally.update(with_fields=len(whole), same_fields=sum(notes[guid] == new_notes[guid] for guid in whole))
    tally["their_cards"] = sum(guid in whole for guid, _ordinal in cards)
    tally["same_text"] = sum(key[0] in whole and cards[key] == new_cards.get(key) for key in cards)
    print(f"\n{name}: {dict(tally)}\nnot carried: {lost}", *others[:20], sep="\n")
    assert tally["cards_back"] == total - lost.get("cards that are empty in Anki", 0)
    assert tally["reviews_back"] == reviews
    assert all(cards[key][0] == new_cards[key][0] for key in cards if key[0] in whole)
    assert others == []
