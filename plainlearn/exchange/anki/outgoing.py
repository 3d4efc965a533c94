"""The cards of a workspace as notes for Anki."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.decks.dialect import CLOSE, OPEN
from plainlearn.decks.writer import NewCard
from plainlearn.exchange.anki import sources
from plainlearn.exchange.anki.deletions import OPENING
from plainlearn.exchange.anki.entries import Text
from plainlearn.exchange.anki.fields import FieldWriter
from plainlearn.exchange.anki.markdown import to_markdown
from plainlearn.exchange.anki.receipts import Receipt
from plainlearn.exchange.own.cloze import cloze_source
from plainlearn.workspace.content import OPEN_KINDS

# Anki makes no card for a higher number.
_MOST_DELETIONS = 499


class Outgoing(NamedTuple):
    guid: str
    # By Anki's ordinal.
    cards: Mapping[int, Card]

    @property
    def first(self) -> Card:
        return next(iter(self.cards.values()))


def notes_of(cards: Iterable[Card], receipts: Iterable[tuple[str, Receipt]], ids: Mapping[str, str]) -> list[Outgoing]:
    """A note keeps the GUID and ordinals that Anki knows it by. `ids` gives the card of each version."""
    # By card id: its note, its ordinal, and the first that the note has not used.
    known = {
        ids.get(version, version): (guid, ordinal, max(receipt.versions) + 1)
        for guid, receipt in receipts
        for ordinal, version in receipt.versions.items()
    }
    notes: dict[str, Outgoing] = {}
    for siblings in _siblings(cards):
        unused = (known[card.id] for card in siblings if card.id in known and known[card.id][0] not in notes)
        guid, _ordinal, next_free = next(unused, (siblings[0].id, 0, 0))
        guid += "+" * (guid in notes)
        if siblings[0].kind != "cloze":
            notes[guid] = Outgoing(guid, dict(enumerate(siblings)))
            continue
        kept = {known[card.id][1]: card for card in siblings if card.id in known and known[card.id][0] == guid}
        free = count(next_free)
        notes[guid] = Outgoing(guid, kept | {next(free): card for card in siblings if card not in kept.values()})
    return list(notes.values())


def _siblings(cards: Iterable[Card]) -> Iterator[list[Card]]:
    groups: defaultdict[object, list[Card]] = defaultdict(list)
    for card in cards:
        groups[(card.place, card.note) if card.note else card.id].append(card)
    for first, *rest in groups.values():
        mirrored = [(card.kind, card.back, card.front) for card in rest] == [("reverse", first.front, first.back)]
        texts = {card.details.get("text") for card in (first, *rest)}
        if mirrored or (first.kind == "cloze" and len(texts) == 1 and _can_share([first, *rest])):
            yield [first, *rest]
        else:
            yield from ([card] for card in (first, *rest))


def _can_share(cards: Sequence[Card]) -> bool:
    """Deletions of one note may nest, but not cross."""
    spans = sorted((start, -end) for card in cards for start, end, _hint in card.details["hidden"])
    return len(cards) <= _MOST_DELETIONS and not any(b[0] < -a[1] < -b[1] for a, b in pairwise(spans))


def fields_of(note: Outgoing, media: Callable[[str], str | None]) -> list[str]:
    """In the order of the note type's."""
    linked: dict[str, str] = {}

    def remembered(target: str) -> str | None:
        if name := media(target):
            linked[target] = name
        return name

    writer, first = FieldWriter(remembered), note.first
    extra = first.details.get("extra", "")
    if first.kind == "cloze":
        marked, marks = _marked(note.cards)
        text = Text(NewCard(cloze_source([card for _ordinal, card in sorted(note.cards.items())]), extra=extra))
        fields = [writer.cloze(marked, marks), writer.plain(extra)]
        read = [to_markdown(fields[0], cloze=True), to_markdown(fields[1])]
    else:
        points = "".join(f"\n- {point}" for point in first.details.get("points", ()))
        back = f"{first.back}\nPoints:{points}".strip() if points else first.back
        card = NewCard(first.front, back, extra=extra, reverse=len(note.cards) > 1)
        text = Text(card, first.kind if first.kind in OPEN_KINDS else "")
        fields = [writer.plain(card.front) or "—", writer.plain(back), writer.plain(extra), "y" * card.reverse]
        read = [to_markdown(field) for field in fields[:3]]
    written = [side for side in (text.card.front, text.card.back, extra) if side is not None]
    plain = read == written and not text.kind and (first.kind == "cloze" or not extra)
    # Brackets give their cards in the order of the text, and could not say that Anki has another.
    if first.kind == "cloze" and not OPENING.search(text.card.front):
        plain = plain or marks != sorted(marks)
    return [*fields, "" if plain else sources.source_field(text, linked, fields)]


def _marked(cards: Mapping[int, Card]) -> tuple[str, list[tuple[int, str]]]:
    text: str = re.sub(f"[{OPEN}{CLOSE}]", " ", next(iter(cards.values())).details["text"])
    edges = []
    for ordinal, card in cards.items():
        for start, end, hint in card.details["hidden"]:
            edges += [((start, 1, -end, ordinal), ordinal + 1, ""), ((end, 0, -start, -ordinal), ordinal + 1, hint)]
    parts, position = [], 0
    for (offset, opens, *_order), _number, _hint in sorted(edges):
        parts += [text[position:offset], OPEN if opens else CLOSE]
        position = offset
    return "".join(parts) + text[position:], [(number, hint) for _place, number, hint in sorted(edges)]
