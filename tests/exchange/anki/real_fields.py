"""The corpus's packages go in and out again, and Anki compares the two. `make test-anki` runs this."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from html.parser import HTMLParser

import pytest

from plainlearn.exchange.transfer import WRITTEN_OUT
from tests.driver import corpus
from tests.exchange.anki.oracle import restored
from tests.exchange.anki.real_schedules import PACKAGES


class Shown(HTMLParser):
    def __init__(self):
        super().__init__()
        # For each list that is open, the number of its next item, if it has numbers.
        self.text, self.lists = "", []

    def handle_starttag(self, tag, attributes):
        if tag in ("ol", "ul"):
            self.lists.append(int(dict(attributes).get("start", 1)) if tag == "ol" else None)
        elif tag == "li" and self.lists and self.lists[-1] is not None:
            self.text += str(self.lists[-1])
            self.lists[-1] += 1

    def handle_endtag(self, tag):
        if tag in ("ol", "ul") and self.lists:
            self.lists.pop()

    def handle_data(self, data):
        self.text += data


def words(markup):
    """The letters and digits that are shown. Anki's type-in box and the marks around formulas are none."""
    shown = Shown()
    shown.feed(re.sub(r"\[\[type:.*?\]\]|\[/?latex\]", "", markup))
    shown.close()
    return "".join(c for c in unicodedata.normalize("NFKC", shown.text) if unicodedata.category(c)[0] in "LMN")


def facts(col):
    """The sides are rendered up to the step at which LaTeX becomes a picture."""
    notes, cards = {}, {}
    for note in map(col.get_note, col.find_notes("")):
        notes[note.guid] = (note.note_type()["name"].rstrip("+"), [(name, words(text)) for name, text in note.items()])
        for card in note.cards():
            log = col.db.list("SELECT ease FROM revlog WHERE cid = ? AND ease > 0 ORDER BY id", card.id)
            sides = col._backend.render_existing_card(card_id=card.id, browser=False, partial_render=False)
            texts = ("".join(node.text for node in nodes) for nodes in (sides.question_nodes, sides.answer_nodes))
            if not sides.is_empty:
                cards[note.guid, card.ord] = (log, *map(words, texts))
    return notes, cards


def differences(old, new):
    a, b = str(old), str(new)
    changes = SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
    return [f"{a[max(i - 15, 0) : i]}<{a[i:j]}|{b[k:m]}>" for change, i, j, k, m in changes if change != "equal"]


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
    print(f"\n{name}: {dict(tally)}\nnot carried: {lost}", *{str(differences(*pair)) for pair in others}, sep="\n")
    assert tally["cards_back"] == total - lost.get("cards that are empty in Anki", 0)
    assert tally["reviews_back"] == reviews
    assert all(cards[key][0] == new_cards[key][0] for key in cards if key[0] in whole)
    # Anki ends two deletions at the `}}` of a fraction and shows its denominator, which is hidden here.
    assert len(others) == 2 * name.startswith("Bar") and tally["same_fields"] == len(whole)
    assert all(new == (old[0], old[1].removesuffix("2a"), old[2]) for old, new in others)
    assert len(notes) - len(whole) == lost.get(WRITTEN_OUT, 0) <= 1
