"""Editing a card's lines in its file, which is what `e` does in the terminal with an editor."""

import hashlib
import re
from typing import NamedTuple

from starlette.responses import Response

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.decks.source import DECKS
from plainlearn.vocab.source import PHRASE, SPELLING, VOCABULARY, WORD
from plainlearn.web.pages.cards import named_card
from plainlearn.web.rendering import View
from plainlearn.web.visit import NotFoundError, Visit, see_other
from plainlearn.workspace import history
from plainlearn.workspace.content import Reading
from plainlearn.workspace.encoding import Decoded, read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _


class _Excerpt(NamedTuple):
    """A file in three parts. The middle one runs from a card's line to the next card's."""

    stored: Decoded
    before: str
    text: str
    after: str

    @property
    def mark(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()


def show(visit: Visit) -> View:
    card = named_card(visit)
    excerpt = _excerpt(visit.collection, card)
    return View("edit.html", {"card": card, "text": excerpt.text, "mark": excerpt.mark, "back": _way_back(visit)})


def save(visit: Visit) -> View | Response:
    """What cannot be saved comes back in its box, with the reason."""
    collection, text = visit.collection, visit.form.get("text", "").rstrip()
    card, mark = None, visit.form.get("mark", "")
    try:
        with collection.lock:
            collection.refresh()
            excerpt = _excerpt(collection, card := named_card(visit))
            if text != excerpt.text:
                if mark != excerpt.mark:
                    mark = excerpt.mark
                    raise LearnError(_("this card was changed elsewhere meanwhile; save again to replace that"))
                _write(collection, card, excerpt, text)
    except LearnError as error:
        visit.warn(str(error))
        return View("edit.html", {"card": card, "text": text, "mark": mark, "back": _way_back(visit)}, 409)
    heirs = [*filter(None, [collection.find(card.version)]), *collection.cards_at(card.file, card.line)]
    return see_other(_way_back(visit) or (f"/cards/{heirs[0].id}" if heirs else "/cards"))


def _way_back(visit: Visit) -> str:
    back = visit.query.get("back", "")
    return back if re.match(r"/[a-z]", back) else ""


def _excerpt(collection: Collection, card: Card) -> _Excerpt:
    if card.file == history.FOLDER:
        raise NotFoundError(_("no file holds this card, so it cannot be edited"))
    stored = read_decoded(collection.workspace.path(card.file), card.file)
    lines = re.findall(r"[^\n]*\n|[^\n]+", stored.text)
    later = (other.line for other in _read(collection, card, stored, stored.text).cards if other.line > card.line)
    before = "".join(lines[: card.line - 1])
    text = "".join(lines[card.line - 1 : min(later, default=len(lines) + 1) - 1]).rstrip()
    return _Excerpt(stored, before, text, stored.text[len(before) + len(text) :])


def _write(collection: Collection, card: Card, excerpt: _Excerpt, text: str) -> None:
    stored, changed = excerpt.stored, excerpt.before + text + excerpt.after
    old, new = (_read(collection, card, stored, each).problems for each in (stored.text, changed))
    known, errors = ([problem for problem in problems if problem.level == "error"] for problems in (old, new))
    if len(errors) > len(known):
        first = next((problem for problem in errors if problem.line >= card.line), errors[0])
        raise LearnError(first.message, first.file, first.line)
    write_atomically(collection.workspace.path(card.file), stored.encode(changed))
    collection.refresh()


def _read(collection: Collection, card: Card, stored: Decoded, text: str) -> Reading:
    source = VOCABULARY if card.kind in (WORD, PHRASE, SPELLING) else DECKS
    if source.adapted:
        source = source.adapted(collection.workspace, [card.file], [])
    return source.read(card.file, stored.encode(text), collection.settings)
