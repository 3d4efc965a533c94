"""A deck's templates as a note type for Anki, and its rows and pictures as whole notes."""

import posixpath
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.decks.cloze import UnclosedDeletionError, default_deletions
from plainlearn.decks.occlusion import occlusion_of
from plainlearn.decks.source import MARKDOWN, YAML, deck_reader
from plainlearn.decks.templates import NoteType, Template, field_key, fields_in
from plainlearn.exchange.anki.fields import FieldWriter, Outgoing, can_share, marked_text
from plainlearn.exchange.anki.occlusion import OCCLUSION_TYPE, add_occlusion_type, occlusion_fields
from plainlearn.exchange.anki.package import AnkiCollection
from plainlearn.exchange.anki.rows import Mentions, is_in_prose
from plainlearn.exchange.anki.templates import ANSWER, EXTRA_OPENING, OwnType, add_type
from plainlearn.exchange.incoming import derived_id
from plainlearn.exchange.receipts import NoteReceipt
from plainlearn.exchange.whole_notes import (
    WHOLE,
    SourceType,
    agreement,
    cards_of_row,
    fields_of_card,
    is_whole,
    label_of,
    packed,
    source_type_in,
    unpacked,
)
from plainlearn.workspace.content import OCCLUSION
from plainlearn.workspace.encoding import read_stored

# Anki takes a note's text only if it is newer than its own.
_NEVER_NEWER = 0
_UNFIT_NAME = re.compile(r'^[#^/]|[:{}"]|^FrontSide$')
_FIRST_ID, _IDS = 1_500_000_000_000, 100_000_000_000


class WholeOutgoing(NamedTuple):
    note: Outgoing
    type_id: int
    fields: list[str]
    receipt: NoteReceipt


class _DeckType(NamedTuple):
    own: OwnType
    templates: NoteType
    # For a cloze type, the fields that hold deletions.
    hiding: Sequence[str]


class WholeNotes:
    def __init__(
        self,
        collection: Collection,
        anki: AnkiCollection,
        receipts: Mapping[str, NoteReceipt],
        ids: Mapping[str, str],
        media: Callable[[Card, str], str | None],
    ) -> None:
        """`ids` gives the card of each version, and `media` the name in the package for a card's link."""
        self._collection, self._anki, self._receipts, self._media = collection, anki, receipts, media
        self._known = {
            ids.get(version, version): (key.removeprefix(WHOLE), ordinal)
            for key, receipt in receipts.items()
            if key.startswith(WHOLE)
            for ordinal, version in receipt.versions.items()
        }
        self._types: dict[int, OwnType | None] = {}
        self._guids: set[str] = set()

    def of(self, cards: Iterable[Card]) -> list[WholeOutgoing]:
        """A card that no note type of Anki's could give from its fields is in none of these."""
        files: defaultdict[str, defaultdict[int, list[Card]]] = defaultdict(lambda: defaultdict(list))
        for card in filter(is_whole, cards):
            files[card.file][card.line].append(card)
        notes: list[WholeOutgoing | None] = []
        for lines in files.values():
            rows = [own for own in lines.values() if own[0].kind != OCCLUSION]
            kind = self._deck_type([own[0] for own in rows]) if rows else None
            for own in lines.values():
                notes.append(self._picture(own) if own[0].kind == OCCLUSION else kind and self._row(kind, own))
        return [note for note in notes if note]

    def _deck_type(self, rows: Sequence[Card]) -> _DeckType | None:
        """Anki keeps deletions and questions in types apart, so a deck with both gives a type for its questions."""
        workspace, first = self._collection.workspace, rows[0]
        text = read_stored(workspace, first.file).text
        if not (stated := deck_reader(workspace, self._collection.settings, first.file)(text).note_type):
            return None
        given = (*stated.fields, *(name for row in rows for name in row.details["note"]), *stated.named.values())
        names: dict[str, str] = {}
        for name in given:
            names.setdefault(field_key(name), name)
        templates = [each for each in stated.templates if not each.c] or stated.templates[:1]
        hiding = [
            name
            for key, name in names.items()
            if key in map(field_key, fields_in(templates[0].c)) and any(_deletions(_field(row, name)) for row in rows)
        ]
        source_type = source_type_in(text) or self._source_type_beside(first.file)
        writer = FieldWriter(partial(self._media, first))
        faces = [_faces(each, names, hiding, writer, is_guarded=not source_type) for each in templates]
        if None in faces or any(map(_UNFIT_NAME.search, names.values())) or (templates[0].c and not hiding):
            return None
        own = OwnType(
            source_type.id if source_type else _id_for(first.deck.name),
            source_type.name if source_type else first.deck.name,
            tuple(names.values()),
            tuple(filter(None, faces)),
            is_cloze=bool(hiding),
        )
        # Anki refuses two templates with the same front.
        if len({front for _name, front, _back in own.templates}) < len(templates):
            return None
        while self._types.get(own.id, own) != own:
            own = own._replace(id=_id_for(f"{own.id} {first.file}"))
        if own.id not in self._types:
            # The collection that it came from keeps its own templates and styles.
            add_type(self._anki, own, _NEVER_NEWER if source_type else int(time.time()))
            self._types[own.id] = own
        return _DeckType(own, NoteType(tuple(templates)), hiding)

    def _source_type_beside(self, file: str) -> SourceType | None:
        """A CSV file has its templates in the deck of the same name."""
        stem, suffix = posixpath.splitext(file)
        others = () if suffix.lower() in YAML + MARKDOWN else (stem + own for own in YAML + MARKDOWN)
        return next(
            filter(None, (source_type_in(read_stored(self._collection.workspace, o).text) for o in others)), None
        )

    def _row(self, kind: _DeckType, cards: Sequence[Card]) -> WholeOutgoing | None:
        labels = [each.name for each in kind.templates.templates]
        if not (cards := [card for card in cards if label_of(card) in labels]):
            return None
        first = cards[0]
        row = {name: _field(first, name) for name in kind.own.fields}
        writer = FieldWriter(partial(self._media, first))
        fields = {name: writer.plain(text) if text and name not in kind.hiding else "" for name, text in row.items()}
        if not kind.hiding:
            note = Outgoing(self._guid(cards), {labels.index(label_of(card)): card for card in cards})
            return self._whole(note, kind.own.id, row, fields)
        hiding = [name for name in kind.hiding if row[name]]
        versions = list(map(version_of, cards_of_row(kind.templates, row)))
        spans = _deletions(row[hiding[0]]) if len(hiding) == 1 else []
        if len(spans) != len(versions) or {card.version for card in cards} != set(versions):
            return None
        # The same cards, as if that field were their whole text.
        inner = {card.id: card._replace(details=spans[versions.index(card.version)]) for card in cards}
        if not can_share(list(inner.values())):
            return None
        note = self._numbered(cards)
        fields[hiding[0]] = writer.cloze(
            *marked_text({ordinal: inner[card.id] for ordinal, card in note.cards.items()})
        )
        return self._whole(note, kind.own.id, row, fields)

    def _picture(self, cards: Sequence[Card]) -> WholeOutgoing:
        if OCCLUSION_TYPE not in self._types:
            add_occlusion_type(self._anki)
            self._types[OCCLUSION_TYPE] = None
        note, first = self._numbered(cards), cards[0]
        names = {ordinal: card.back for ordinal, card in note.cards.items()}
        fields = occlusion_fields(occlusion_of(first.details), names, FieldWriter(partial(self._media, first)).plain)
        return self._whole(note, OCCLUSION_TYPE, fields_of_card(first), fields)

    def _guid(self, cards: Sequence[Card]) -> str:
        known = (self._known[card.id][0] for card in cards if card.id in self._known)
        guid = next((guid for guid in known if guid not in self._guids), cards[0].id)
        guid += "+" * (guid in self._guids)
        self._guids.add(guid)
        return guid

    def _numbered(self, cards: Sequence[Card]) -> Outgoing:
        """Each card keeps the number that Anki knows it by, and no number is given twice."""
        guid = self._guid(cards)
        kept = {self._known[card.id][1]: card for card in cards if self._known.get(card.id, ("",))[0] == guid}
        receipt = self._receipts.get(WHOLE + guid)
        free = count(max(receipt.versions, default=-1) + 1 if receipt else 0)
        return Outgoing(guid, kept | {next(free): card for card in cards if card not in kept.values()})

    def _whole(self, note: Outgoing, type_id: int, here: Mapping[str, str], there: Mapping[str, str]) -> WholeOutgoing:
        """A note that was not edited keeps its time, so the collection that it came from keeps its own HTML."""
        first, known = note.first, self._receipts.get(WHOLE + note.guid)
        agreed = agreement(here, {name: there.get(name, "") for name in here})
        versions = {ordinal: card.version for ordinal, card in note.cards.items()}

        def ours(stored: str) -> dict[str, str]:
            return {name: digests.here for name, digests in unpacked(stored).items() if digests.here}

        is_same = known and ours(known.digest) == ours(packed(agreed)) and set(known.tags) == set(first.tags)
        if known and is_same and (first.kind != OCCLUSION or versions.items() <= known.versions.items()):
            return WholeOutgoing(note, type_id, list(there.values()), known)
        modified = max(int(time.time()), known.modified + 1 if known else 0)
        versions = {**(known.versions if known else {}), **versions}
        receipt = NoteReceipt(first.file, modified, packed(agreed), versions, first.tags, exported=True)
        return WholeOutgoing(note, type_id, list(there.values()), receipt)


def _id_for(name: str) -> int:
    return _FIRST_ID + int(derived_id(name), 16) % _IDS


def _field(card: Card, name: str) -> str:
    row = card.details["note"]
    return str(row[name] if name in row else next((row[own] for own in row if field_key(own) == field_key(name)), ""))


def _deletions(field: str) -> list[dict[str, object]]:
    """For each card that it would give as a text of its own, that card's details."""
    try:
        cloze = default_deletions(field)
    except UnclosedDeletionError:
        return []
    return [{"text": cloze.text, "hidden": group} for group in cloze.groups]


def _faces(
    template: Template, names: Mapping[str, str], hiding: Sequence[str], writer: FieldWriter, is_guarded: bool
) -> tuple[str, str, str] | None:
    """Its name, front and back in Anki. With `is_guarded`, an answer of one field gives no card while that is empty."""

    def html(side: str, is_cloze: bool = False) -> str | None:
        def respelt(mention: re.Match[str]) -> str:
            name = names.get(field_key(mention[2]), mention[2])
            return f"{{{{{mention[1] or 'cloze:' * (is_cloze and name in hiding)}{name}}}}}"

        mentions = Mentions()
        hidden = mentions.hidden(re.sub(r"\{\{ *([#^/]?)([^{}\n]+)\}\}", respelt, side))
        return mentions.restored(writer.plain(hidden) if hidden else "") if is_in_prose(hidden) else None

    def guarded(text: str, side: str) -> str:
        shown = {names.get(field_key(name), name) for name in re.findall(r"\{\{ *([^#^/{}][^{}]*)\}\}", side)}
        name = shown.pop() if len(shown) == 1 and "{{^" not in side else ""
        return f"{{{{#{name}}}}}{text}{{{{/{name}}}}}" if name else text

    front, answer, extra = html(template.c or template.q, bool(template.c)), html(template.a), html(template.extra)
    if front is None or answer is None or extra is None or _deletions(Mentions().hidden(template.c)):
        return None
    extra = extra and guarded(f"{EXTRA_OPENING}{extra}</div>", template.extra)
    if template.c:
        return template.name, front, f"{front}\n{extra}".rstrip()
    return template.name, guarded(front, template.a) if is_guarded else front, f"{ANSWER}{answer}\n{extra}".rstrip()
