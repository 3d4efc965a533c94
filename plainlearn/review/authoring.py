"""Adding cards: one that the learner wrote, or those drafted from a file of notes."""

import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id, version_of
from plainlearn.decks.field_writer import scalar
from plainlearn.decks.form_writer import Syntax, as_new_note
from plainlearn.decks.note_file import Edit, Note, NoteFile
from plainlearn.decks.note_form import FIELDS, PICTURE, NoteForm, cards_of_form, typed_tags
from plainlearn.decks.rows import PIPE, as_row
from plainlearn.decks.source import CSV, FOLDER, MARKDOWN, YAML, deck_header, deck_roots, holds_notes
from plainlearn.decks.templates import TAGS, field_key
from plainlearn.decks.writer import NewCard, append_card, cards_of, new_deck_file
from plainlearn.review.editing import misread, read_alike
from plainlearn.tutor.drafting import Drafted, passages_of
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.content import Columns, Content
from plainlearn.workspace.encoding import all_spliced, read_decoded
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _

_PAST_THE_END = 2**31


def add_card(collection: Collection, deck: str, card: NewCard) -> list[Card]:
    """Add to the deck of this name or path, and return the cards that the text gives."""
    with collection.lock:
        collection.refresh()
        if card.back and (known := collection.find(version_id("basic", card.front, card.back))):
            raise LearnError(_("this card is already in the deck"), known.file, known.line)
        file = _ordinary_file(collection, deck)
        added = append_card(collection.workspace, collection.settings, file, card)
        return _written(collection, file, added)


def _ordinary_file(collection: Collection, deck: str) -> str:
    files = [file for file in collection.files_of_deck(deck) if file.lower().endswith(MARKDOWN + YAML)]
    return files[0] if files else new_deck_file(collection.workspace, collection.settings, deck)


def _written(collection: Collection, file: str, added: Sequence[Content]) -> list[Card]:
    collection.refresh()
    if not (cards := [found for content in added if (found := collection.find(version_of(content)))]):
        raise LearnError(_("the card was written, but this is not a place that decks are read from; move it"), file)
    return cards


class Added(NamedTuple):
    cards: list[Card]
    # False if the deck held this very note already, as when it was sent twice.
    is_new: bool = True


class Destination:
    """Where a deck, which need not exist yet, takes a new note of some kind."""

    def __init__(self, collection: Collection, deck: str, kind: str) -> None:
        self._collection, self._deck = collection, deck.strip().replace("::", "/")
        if not self._deck:
            raise UsageError(_("give the new deck a name"))
        self.file = self._file_for(kind)
        self.header = deck_header(collection.workspace, collection.settings, self.file)

    def _file_for(self, kind: str) -> str:
        collection = self._collection
        workspace, settings, files = collection.workspace, collection.settings, collection.files_of_deck(self._deck)
        usual = _ordinary_file(collection, self._deck)
        stem = posixpath.splitext(usual)[0]
        if kind == PICTURE:
            if (file := next((file for file in files if file.lower().endswith(YAML)), None)) or usual.lower().endswith(
                YAML
            ):
                return file or usual
            # Among notes, YAML is read only from `decks/`.
            return (
                f"{stem}.yaml"
                if deck_roots(workspace, settings)[0] or usual.startswith(f"{FOLDER}/")
                else f"{FOLDER}/{stem}.yaml"
            )
        if kind == FIELDS:
            tables = (stem + suffix for suffix in CSV if workspace.status(stem + suffix))
            decks = (file for file in (*files, *tables) if file.lower().endswith(MARKDOWN + YAML + CSV))
            return next((file for file in decks if deck_header(workspace, settings, file).note_type), usual)
        return usual

    @property
    def fields(self) -> list[str]:
        """Of a note there: those that its templates name, and the other columns of its table."""
        if not self.header.note_type:
            return []
        cards = self._collection.cards_at(self.file, _PAST_THE_END)
        own = [name for card in cards[:1] for name in card.details.get("note", ())]
        named = {key: name for key, name in self.header.note_type.named.items() if key != field_key(TAGS)}
        names = {field_key(name): name for name in own}
        return list((named | names if self.file.lower().endswith(YAML) else names | (named | names)).values())

    def cards_of(self, form: NoteForm) -> list[Content]:
        return cards_of_form(form, self.header, self.file)

    def add(self, form: NoteForm) -> Added:
        collection, wanted = self._collection, self.cards_of(form)
        with collection.lock:
            collection.refresh()
            found = ((card, collection.find(version_of(card))) for card in wanted)
            twins = [twin for card, twin in found if twin and twin.version == version_of(card)]
            if twins and twins[0].file == self.file and read_alike(twins, wanted):
                return Added(twins, is_new=False)
            if twins:
                raise LearnError(
                    _("another card has this text; change it, or edit that card"), twins[0].file, twins[0].line
                )
            target = self._opened()
            outcome = target.rewrite([self._edit(target, form, wanted)])
            for _note, reason in outcome.refused:
                raise LearnError(reason, self.file)
            data = all_spliced(target.data or b"", self.file, [made.splice for made in outcome.made])
            write_atomically(collection.workspace.path(self.file), data)
            return Added(_written(collection, self.file, wanted))

    def _opened(self) -> NoteFile:
        workspace, settings = self._collection.workspace, self._collection.settings
        if self.file.startswith(f"{FOLDER}/") and not settings.decks and holds_notes(workspace, settings):
            raise LearnError(
                _(
                    "a picture's deck needs the folder decks/, which would hide your notes;"
                    " first run `learn config decks .`"
                )
            )
        target = NoteFile(workspace, settings, self.file)
        if not target.text and target.is_yaml:
            is_named_so = self.header.deck.name == self._deck or self._deck not in self._collection.deck_names()
            target.declare(("" if is_named_so else f"name: {scalar(self._deck)}\n") + "cards:\n")
        return target

    def _edit(self, target: NoteFile, form: NoteForm, wanted: Sequence[Content]) -> Edit:
        """A row goes under the last row, and an item under the last item, wherever in the file that stands."""
        is_row = form.kind == FIELDS and not target.is_yaml
        last = next((note for note in reversed(target.notes) if target.is_yaml or (is_row and note.columns)), None)
        columns, heading = last.columns if last else target.last_columns if is_row else None, ""
        if is_row and not (columns and columns.names):
            columns = Columns((*self.fields, TAGS), columns.delimiter if columns else PIPE)
            rule = [as_row(["---"] * len(columns.names), PIPE)] if columns.delimiter == PIPE else []
            heading = "\n".join([as_row(*columns), *rule, ""])
        text = heading + as_new_note(form, Syntax(self.header, target.is_yaml, columns), target.indent)

        def objection(cards: Sequence[Content]) -> str:
            return "" if read_alike(cards, [*(last.cards if last else ()), *wanted]) else misread()

        if last:
            return Edit(last, [f"{last.text}\n{text}"], objection)
        return Edit(Note(0, 0, text, (), note_type=target.note_type if is_row else None), [text], objection, True)


def add_fields(collection: Collection, deck: str, given: Sequence[str]) -> list[Card]:
    """Each field is given as NAME=TEXT, and so may the note's tags be."""
    destination, texts = Destination(collection, deck, FIELDS), {}
    names = {field_key(name): name for name in (*destination.fields, TAGS)}
    for name, sign, text in (each.partition("=") for each in given):
        if destination.fields and not (sign and field_key(name) in names):
            raise UsageError(
                _("give each field as NAME=TEXT; this deck's are {names}", names=", ".join(names.values()))
            )
        texts[names.get(field_key(name), name)] = text.strip()
    tags = typed_tags(texts.pop(TAGS, ""))
    cards, is_new = destination.add(NoteForm(FIELDS, texts, tags))
    if not is_new:
        raise LearnError(_("this card is already in the deck"), cards[0].file, cards[0].line)
    return cards


class Generation:
    def __init__(self, collection: Collection, tutor: Tutor, path: Path, deck: str) -> None:
        self._collection, self._tutor, self._deck = collection, tutor, deck
        self._passages = passages_of(read_decoded(path, str(path)).text)
        workspace = collection.workspace
        # A deck may be shared, so it is not told where on this machine a file outside the workspace lies.
        self._name = path.resolve().relative_to(workspace.root).as_posix() if workspace.holds(path) else path.name

    def drafts(self) -> Iterator[Drafted]:
        """One at a time, leaving out those that are cards already, so that a second run offers only what is new."""
        seen: set[str] = set()
        for passage in self._passages:
            for draft in self._tutor.draft_cards(passage):
                versions = {version_of(card) for card in cards_of(draft.card)}
                is_repeat = draft.card.front in seen
                seen.add(draft.card.front)
                if versions and not is_repeat and not any(map(self._collection.find, versions)):
                    yield draft

    def source(self, draft: Drafted) -> str:
        return f"{self._name}:{draft.line}"

    def accept(self, draft: Drafted, card: NewCard) -> list[Card]:
        """`card` is the draft's own, or what the learner made of it."""
        remark = f"from {self.source(draft)}" + (f"; written by the model {draft.model}" if draft.model else "")
        return add_card(self._collection, self._deck, card._replace(remark=remark))
