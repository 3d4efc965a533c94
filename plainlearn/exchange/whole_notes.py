"""Notes that stay whole between here and Anki: a row of fields, or a picture with boxes.

A receipt holds two digests for each field, of its text here and of its source's, so that each side may correct its own.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.identity import normalise
from plainlearn.decks.field_notes import FieldReader
from plainlearn.decks.header import default_header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.occlusion import Occlusion, occlusion_of
from plainlearn.decks.templates import NoteType, field_key
from plainlearn.exchange.notes import digest
from plainlearn.workspace.content import OCCLUSION, Content, Span

# It starts the key of such a note's receipt, before its GUID.
WHOLE = "fields "
SHAPES = "shapes"
_KEY = "anki_note_type"
_STATED = re.compile(rf"""(?m)^{_KEY}: *["']?([0-9]{{1,18}}) (.+)$""")
_HEADER = default_header("note")


class SourceType(NamedTuple):
    """The note type that a deck's templates came from."""

    id: int
    name: str

    def as_setting(self) -> dict[str, str]:
        return {_KEY: f"{self.id} {self.name}"}


def source_type_in(deck: str) -> SourceType | None:
    if not (stated := _STATED.search(deck)):
        return None
    try:
        name = json.loads(f'"{stated[2]}')
    except ValueError:
        name = stated[2].strip("\"' ")
    return SourceType(int(stated[1]), name)


class Agreed(NamedTuple):
    """The digests of a field when both sides last had the same."""

    here: str
    there: str


def short_digest(text: str) -> str:
    return digest(normalise(text))[:8] if text else ""


def field_digest(name: str) -> str:
    return digest(field_key(name))[:4]


def agreement(here: Mapping[str, str], there: Mapping[str, str]) -> dict[str, Agreed]:
    return {field_digest(name): Agreed(short_digest(here.get(name, "")), short_digest(there[name])) for name in there}


def packed(fields: Mapping[str, Agreed]) -> str:
    return " ".join(":".join((name, *agreed)) for name, agreed in sorted(fields.items()) if any(agreed))


def unpacked(stored: str) -> dict[str, Agreed]:
    parts = (part.split(":") for part in stored.split())
    return {part[0]: Agreed(*part[1:]) for part in parts if len(part) == 3}


def is_whole(card: Card) -> bool:
    return card.kind == OCCLUSION or "template" in card.details


def fields_of_card(card: Card) -> dict[str, str]:
    return picture_fields(occlusion_of(card.details)) if card.kind == OCCLUSION else dict(card.details["note"])


def picture_fields(picture: Occlusion) -> dict[str, str]:
    """Its parts that can change apart. The names of its boxes are the learner's alone."""
    boxes = sorted(" ".join(map(str, shapes)) for shapes in picture.boxes.values())
    labels = sorted(f"{text} {left:.2f} {top:.2f}" for text, left, top, _size in picture.labels)
    shapes = str([boxes, list(map(str, picture.covers)), labels, picture.hides_all])
    return {"image": picture.image, "header": picture.header, "extra": picture.extra, SHAPES: shapes}


def cards_of_row(note_type: NoteType, fields: Mapping[str, str]) -> list[Content]:
    """There are none if it has a fault."""
    notes = NoteReader("", [])
    FieldReader(note_type, _HEADER, notes).note(fields, Span(1, 1))
    return [] if notes.problems else notes.cards


def label_of(card: Content | Card) -> str:
    """What tells it from its siblings. Deletions have only their order."""
    return card.back if card.kind == OCCLUSION else str((card.details or {}).get("template", ""))


def by_ordinal(cards: Sequence[Content], labels: Mapping[int, str]) -> dict[int, Content]:
    """Several ordinals with one label are a text's deletions, and get cards only if there are as many."""
    found: dict[int, Content] = {}
    for label in dict.fromkeys(labels.values()):
        ordinals = [ordinal for ordinal, own in labels.items() if own == label]
        if len(own := [card for card in cards if label_of(card) == label]) == len(ordinals):
            found |= zip(ordinals, own, strict=True)
    return found
