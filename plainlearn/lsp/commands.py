"""Code actions that write to the workspace. Each opens it as a command does, and holds the lock for no longer."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from plainlearn.app import open_collection
from plainlearn.collection import links
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.decks.writer import NewCard
from plainlearn.history.events import BY_HAND, Event, Gone, Linked, Unlinked
from plainlearn.lookup.in_text import save_in_sense
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.lsp.words import word_under
from plainlearn.review.actions import set_suspended
from plainlearn.review.authoring import add_card
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.text import one_line

SUSPEND, KEEP, SPLIT, DISMISS, SAVE_WORD, ADD_CARD = (
    f"plainlearn.{name}" for name in ("suspend", "keep", "split", "dismiss", "saveWord", "addCard")
)
NAMES = (SUSPEND, KEEP, SPLIT, DISMISS, SAVE_WORD, ADD_CARD)


def run(opened: OpenWorkspace, buffer: Buffer, name: str, arguments: list[Any]) -> str:
    """Returns what to tell the learner."""
    with closing(open_collection(opened.files.root)) as collection:
        own = _Commands(opened, buffer, collection)
        handlers: dict[str, Callable[..., str]] = {
            SUSPEND: own.suspend,
            KEEP: own.keep,
            SPLIT: own.split,
            DISMISS: own.dismiss,
            SAVE_WORD: own.save_word,
            ADD_CARD: own.add_card,
        }
        return handlers[name](*arguments)


def _outdated() -> LearnError:
    return LearnError(_("the text has changed since this was offered; ask for the code actions again"))


class _Commands:
    """They decide by the buffers, and record in the collection on disk, which may not have the new text yet."""

    def __init__(self, opened: OpenWorkspace, buffer: Buffer, collection: Collection) -> None:
        self._opened, self._buffer, self._collection = opened, buffer, collection

    def suspend(self, ids: list[str], suspended: bool) -> str:
        cards = [card for card in map(self._collection.find, ids) if card]
        if len(cards) < len(ids):
            raise LearnError(_("this card is not saved yet; save the file first"))
        set_suspended(self._collection, cards, suspended)
        if suspended:
            return plural(len(cards), "Suspended {n} card.", "Suspended {n} cards.")
        return plural(len(cards), "Unsuspended {n} card.", "Unsuspended {n} cards.")

    def keep(self, old: str, new: str) -> str:
        """A link whose new text is never saved does nothing."""
        orphan, heir = self._orphan(old), self._opened.preview.find(new)
        if not heir or heir.version != new:
            raise _outdated()
        self._collection.record(self._about(new, Linked(from_=orphan.version, to=heir.id, by=BY_HAND), orphan.version))
        return _('This card keeps the history of "{front}".', front=one_line(orphan.front, 60))

    def split(self, version: str) -> str:
        card = self._opened.preview.find(version)
        if not (card and card.version == version and (old := self._opened.preview.inherited_from(card))):
            raise _outdated()
        self._collection.record(self._about(version, Unlinked(from_=old, to=version), old))
        self._opened.refresh()
        if any(orphan.id == card.id for orphan in links.orphans(self._opened.preview)):
            self.dismiss(card.id)
        return _("This card starts afresh.")

    def dismiss(self, old: str) -> str:
        orphan = self._orphan(old)
        self._collection.record(Gone(version=orphan.version, front=one_line(orphan.front), by=BY_HAND))
        return _('The history of "{front}" is set aside. It returns with its text.', front=one_line(orphan.front, 60))

    def save_word(self, offset: int, headword: str) -> str:
        word = word_under(self._opened, self._buffer, min(offset, len(self._buffer.text)), patience=0)
        if not word or word.definition.headword != headword:
            raise _outdated()
        item = save_in_sense(Vocabulary(self._collection), word)
        return _("Saved '{word}' in {file}.", word=headword, file=item.card.file)

    def add_card(self, deck: str, front: str, back: str | None, line: int) -> str:
        cards = add_card(self._collection, deck, NewCard(front, back, f"from {self._buffer.name}:{line}"))
        return _("Added the card at {place}.", place=cards[0].place)

    def _orphan(self, id_: str) -> links.Orphan:
        if not (found := next((each for each in links.orphans(self._opened.preview) if each.id == id_), None)):
            raise _outdated()
        return found

    def _about(self, new: str, event: Event, old: str) -> Event | About:
        """About whichever of the two texts the disk has."""
        card = self._collection.find(new) or self._collection.find(old)
        return About(card, event) if card else event.replace(version=old, front="")
