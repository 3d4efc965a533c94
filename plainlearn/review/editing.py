"""Editing a card, for every front end: its own lines go out, and a text that is still a card comes back in."""

import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from plainlearn import history
from plainlearn.collection import links
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import normalise, version_of
from plainlearn.decks.form_writer import Syntax, form_of, written
from plainlearn.decks.note_form import CLOZE, FIELDS, PICTURE, QUESTION, NoteForm, cards_of_form
from plainlearn.decks.source import YAML, deck_header
from plainlearn.decks.writer import StoredNote
from plainlearn.history.events import CRAM, IMPORT, INITIAL, Known, Rated, Scheduled
from plainlearn.vocab.entry import PHRASE, SPELLING, WORD
from plainlearn.vocab.entry_form import EntryForm, entry_form_of, written_entry
from plainlearn.vocab.writer import StoredEntry
from plainlearn.workspace.content import OCCLUSION, Content, Reading, Rewrite
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

# Of 100: how alike two answers must be for one to count as the other, reworded.
_REWORDED = 70
_Pair = tuple[Content, Content]
Form = NoteForm | EntryForm


class Excerpt(NamedTuple):
    """The lines that give a card and its siblings."""

    file: str
    line: int
    text: str
    # For a row, the header of its table, which says what each cell is.
    columns: str = ""

    @property
    def mark(self) -> str:
        """It comes back with an edit, and shows whether the lines have changed meanwhile."""
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()


class ChangedElsewhereError(LearnError):
    def __init__(self, present: Excerpt) -> None:
        super().__init__(_("this card was changed elsewhere meanwhile; save again to replace that"), *present[:2])
        self.present = present


def excerpt_of(collection: Collection, card: Card) -> Excerpt:
    return OpenNote(collection, card).excerpt


def edit_card(
    collection: Collection, card: Card, text: str, mark: str, model: str = "", keeps_id: bool = False
) -> list[Card]:
    """Put the text in place of the card's excerpt. Returns the cards that it gives, this card's heir first.

    A `LearnError` is a refusal, after which the file is as it was. `model` names one that wrote the text. With
    `keeps_id`, even a card without history answers to its old id afterwards, as one that has an address must.
    """
    text = _trimmed(text)
    with collection.lock:
        note = _reopened(collection, card)
        if text == note.excerpt.text:
            return [note.card]
        if not text:
            raise _emptied(note.card)
        note.require_unchanged(mark)
        rewrite = note.stored.rewrite(text, model)
        return _write(collection, note.card, rewrite, _pairs(rewrite.old, rewrite.new), keeps_id)


def edit_in_form(collection: Collection, card: Card, form: Form, mark: str) -> list[Card]:
    """As `edit_card` with `keeps_id`, given the note's fields."""
    with collection.lock:
        note = _reopened(collection, card)
        if form.says_the_same(note.form):
            return [note.card]
        note.require_unchanged(mark)
        rewrite = note.rewrite(form)
        if isinstance(form, NoteForm) and form.kind == PICTURE:
            return _write(collection, note.card, rewrite, _box_pairs(rewrite, form), keeps_id=True)
        pairs = _pairs(rewrite.old, rewrite.new)
        return _write(collection, note.card, rewrite, pairs, keeps_id=True)


class OpenNote:
    """A card's note as its file holds it now."""

    def __init__(self, collection: Collection, card: Card) -> None:
        self._collection, self.card, self.stored = collection, card, _stored(collection, card)
        columns = self.stored.columns if isinstance(self.stored, StoredNote) else ""
        self.excerpt = Excerpt(card.file, self.stored.line, self.stored.text, columns)

    @cached_property
    def syntax(self) -> Syntax | None:
        """None for a saved word."""
        if isinstance(self.stored, StoredEntry):
            return None
        header = deck_header(self._collection.workspace, self._collection.settings, self.card.file)
        return Syntax(header, self.card.file.lower().endswith(YAML), self.stored.table)

    @cached_property
    def form(self) -> Form | None:
        """None unless its fields say all that its lines do."""
        if not self.syntax:
            return entry_form_of(self.excerpt.text, self.stored.cards[0].kind)
        form = form_of(self.excerpt.text, self.stored.cards, self.syntax)
        with suppress(LearnError):
            if form and read_alike(self.stored.cards, cards_of_form(form, self.syntax.header, self.card.file)):
                return form
        return None

    def require_unchanged(self, mark: str) -> None:
        if mark != self.excerpt.mark:
            raise ChangedElsewhereError(self.excerpt)

    def rewrite(self, change: Form | str) -> Rewrite:
        """Nothing is written."""
        text, old = self.excerpt.text, self.form
        if isinstance(change, str):
            if not (text := _trimmed(change)):
                raise _emptied(self.card)
            return self.stored.rewrite(text, "")
        if isinstance(change, EntryForm) and isinstance(old, EntryForm):
            return self.stored.rewrite(written_entry(text, self.stored.cards[0].kind, change), "")
        if not (isinstance(change, NoteForm) and isinstance(old, NoteForm) and self.syntax) or not (
            change.kind == old.kind or {change.kind, old.kind} == {QUESTION, CLOZE}
        ):
            raise LearnError(_("the file now holds another kind of card here; reload the page"), *self.excerpt[:2])
        if change.kind == FIELDS:
            change = change._replace(texts={**old.texts, **change.texts})
        wanted = cards_of_form(change, self.syntax.header, self.card.file)
        rewrite = self.stored.rewrite(written(text, old, change, self.syntax), "")
        if not read_alike(rewrite.new, wanted):
            raise LearnError(misread(), *self.excerpt[:2])
        return rewrite


def read_alike(cards: Sequence[Content | Card], others: Sequence[Content]) -> bool:
    """Whether they show the same, apart from spacing and from their order."""

    def shown(card: Content | Card) -> list[str]:
        details = card.details or {}
        texts = (card.front, card.back, details.get("extra", ""), *details.get("points", ()), *sorted(card.tags))
        fields = sorted(filter(None, details.get("note", {}).values()))
        return [card.kind, *map(normalise, (*texts[card.kind == OCCLUSION :], *fields))]

    return sorted(map(shown, cards)) == sorted(map(shown, others))


def misread() -> str:
    return _("this file's syntax would read the text as something else; reword it, or use a YAML deck")


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", re.sub(r"\r\n?", "\n", text)).rstrip()


def _reopened(collection: Collection, card: Card) -> OpenNote:
    collection.refresh()
    if not (found := collection.find(card.version)):
        raise _gone(card)
    return OpenNote(collection, found)


def _stored(collection: Collection, card: Card) -> StoredNote | StoredEntry:
    def choose(reading: Reading) -> Content:
        nearest = sorted(reading.cards, key=lambda content: abs(content.line - card.line))
        if not (found := next((content for content in nearest if version_of(content) == card.version), None)):
            raise _gone(card)
        return found

    if card.file == history.FOLDER:
        raise LearnError(_("no file holds this card, so it cannot be edited"))
    kind = StoredEntry if card.kind in (WORD, PHRASE, SPELLING) else StoredNote
    return kind(collection.workspace, collection.settings, card.file, choose)


def _gone(card: Card) -> LearnError:
    message = _("this card was deleted or rewritten elsewhere meanwhile; `learn cards WORD` finds what is there")
    return LearnError(message, card.file, card.line)


def _emptied(card: Card) -> LearnError:
    if card.kind in (WORD, PHRASE, SPELLING):
        return LearnError(_("an empty text deletes nothing; `learn words remove WORD` does"), card.file, card.line)
    message = _("an empty text deletes nothing; `learn delete` does, and so does the browser's Delete button")
    return LearnError(message, card.file, card.line)


def _cards(collection: Collection, contents: Sequence[Content]) -> list[Card]:
    versions = dict.fromkeys(map(version_of, contents))
    return [card for version in versions if (card := collection.find(version)) and card.version == version]


def _write(
    collection: Collection, edited: Card, rewrite: Rewrite, pairs: Sequence[_Pair], keeps_id: bool
) -> list[Card]:
    old = {card.version: card for card in _cards(collection, rewrite.old)}
    fresh = [content for content in rewrite.new if version_of(content) not in old]
    if twins := _cards(collection, fresh):
        raise LearnError(_("another card has this text; change it, or edit that card"), twins[0].file, twins[0].line)
    heirs = {version_of(before): version_of(after) for before, after in pairs}
    edits = [(card, heirs[version]) for version, card in old.items() if version in heirs]
    with links.follow_edits(collection, edits, keeps_id):
        write_together({collection.workspace.path(file): data for file, data in rewrite.files.items()})
    links.follow_deletions(collection, [card for version, card in old.items() if version not in heirs])
    _keep_starts(collection, rewrite, pairs)
    return _cards(collection, [*(new for before, new in pairs if version_of(before) == edited.version), *rewrite.new])


def _start(content: Content) -> dict[str, Any] | None:
    return (content.details or {}).get("start")


def _keep_starts(collection: Collection, rewrite: Rewrite, pairs: Sequence[_Pair]) -> None:
    """Another tool's progress stands in the text, by each sibling's place, so an edit may drop it or shift it."""
    inherited = {version_of(new): _start(old) for old, new in pairs}
    earlier = [None, *map(_start, rewrite.old)]
    moved = [new for new in rewrite.new if _start(new) != inherited.get(version_of(new)) and _start(new) in earlier]
    for card in _cards(collection, moved):
        if all(event.flow in (CRAM, INITIAL) for event in collection.card_events([card], Rated, Scheduled, Known)):
            start = inherited.get(card.version) or {"due": None}
            event = Scheduled(**start, flow=IMPORT, version=card.version, front=one_line(card.front))
            collection.record(*collection.descriptions([card]), event)


def _box_pairs(rewrite: Rewrite, form: NoteForm) -> list[_Pair]:
    """The form knows which box is which, whatever became of its name, its place and its picture."""
    by_name = {card.back: card for card in rewrite.new}
    return [(old, new) for old in rewrite.old if (new := by_name.get(form.renamed.get(old.back, old.back)))]


def _pairs(old: Sequence[Content], new: Sequence[Content]) -> list[_Pair]:
    """Which of a note's cards became which. A card is what it asks for, so answers count for more than places."""
    from rapidfuzz.fuzz import ratio

    def alike(one: str, other: str) -> float:
        return ratio(_folded(one), _folded(other))

    def likeness(before: Content, after: Content) -> float:
        return alike(before.front, after.front) + alike(before.back, after.back) + 10 * (before.kind == after.kind)

    olds, news = ({version_of(content): content for content in contents} for contents in (old, new))
    pairs = [(olds.pop(version), news.pop(version)) for version in list(olds) if version in news]

    def take(fits: Callable[[Content, Content], bool]) -> None:
        fitting = [(a, b) for a in olds for b in news if _may_become(olds[a], news[b]) and fits(olds[a], news[b])]
        for a, b in sorted(fitting, key=lambda pair: -likeness(olds[pair[0]], news[pair[1]])):
            if a in olds and b in news:
                pairs.append((olds.pop(a), news.pop(b)))

    take(lambda before, after: _folded(before.back) == _folded(after.back))
    take(lambda before, after: alike(before.back, after.back) >= _REWORDED and not _has_moved(before, after))
    if len(olds) == len(news):
        in_order = list(zip(olds.values(), news.values(), strict=True))
        take(lambda before, after: (before, after) in in_order and not _has_moved(before, after))
    take(lambda before, after: before.kind == after.kind and not _has_moved(before, after))
    take(lambda before, after: not _has_moved(before, after))
    return pairs


def _may_become(before: Content, after: Content) -> bool:
    """A template's card is no other template's, and a box keeps its name or its place."""
    was, now = before.details or {}, after.details or {}
    if OCCLUSION in was and OCCLUSION in now:
        return before.back == after.back or was[OCCLUSION]["boxes"][before.back] == now[OCCLUSION]["boxes"][after.back]
    return "template" not in was or "template" not in now or was["template"] == now["template"]


def _has_moved(before: Content, after: Content) -> bool:
    """Whether a deletion was uncovered, or other words were covered, so that the two ask for different things."""
    if not before.kind == after.kind == "cloze":
        return False
    was, now = _folded(before.front), _folded(after.front)
    hidden, hides = _folded(before.back), _folded(after.back)
    return _count(hidden, now) > _count(hidden, was) or _count(hides, was) > _count(hides, now)


def _folded(text: str) -> str:
    return normalise(text).casefold()


def _count(words: str, text: str) -> int:
    return len(re.findall(rf"(?<![a-z0-9]){re.escape(words)}(?![a-z0-9])", text))
