"""Anki's notes as notes of a deck. A note whose cards have faces of their own gives several."""

import html
import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import partial
from urllib.parse import unquote

from msgspec.structs import replace

from plainlearn.decks import templates
from plainlearn.decks.cloze import numbered_deletions
from plainlearn.decks.writer import NewCard
from plainlearn.exchange.anki.markdown import OPENING, numbers_in, to_markdown, without_repeats
from plainlearn.exchange.anki.occlusion import is_occlusion, occlusion_faces, picture_of
from plainlearn.exchange.anki.package import EMPTY, AnkiCard, AnkiCollection, AnkiNote, NotetypeId, PackageMedia
from plainlearn.exchange.anki.rows import deck_templates, has_several_fields, row_of, shows_the_same
from plainlearn.exchange.anki.templates import Faces, NoteType, is_blank
from plainlearn.exchange.incoming import DatedNote, Medium, WholeNote, derived_id
from plainlearn.exchange.notes import NoteText, quoted, tags_of
from plainlearn.exchange.transfer import WRITTEN_OUT, Report
from plainlearn.exchange.whole_notes import SourceType
from plainlearn.workspace.content import OPEN_KINDS, Content
from plainlearn.workspace.messages import deferred
from plainlearn.workspace.text import one_line

# It starts the GUID of a note of our own type, which may be that of the note that it was imported from.
OWN = "plainlearn "
# A deck has no card without an answer, but Anki has.
_NO_ANSWER = "—"
# Not translated, since two clones must write the same text.
EMPTY_MARK, _EMPTY_ADVICE = "Empty in Anki: card", "It had no question there. Rewrite it, or delete it."
_LATEX = re.compile(r"(?s)\[latex\](?:(?!\[latex\]).)*?\[/latex\]")
_PLACEHOLDER = re.compile(r"(?i)please update to the latest anki version|this file requires a newer version of anki")
_LINK = re.compile(r'(?<=\]\()(?:<[^<>\n]{1,500}>|[^()"\n]{0,500}[^()"\s](?= ?[")]))')
# Anki looks for deletions, sounds and maths in every field.
_INERT = {ord(character): f"&#{ord(character)};" for character in "{[\\"}

# A text, with the cards that it gives in their order; for a cloze text, whichever of them Anki has.
_Piece = tuple[NoteText, Sequence[AnkiCard]]


class Converter:
    def __init__(
        self,
        anki: AnkiCollection,
        media: PackageMedia,
        decks: Mapping[int, str],
        report: Report,
        fields: bool | None = None,
        whole: Container[str] = (),
    ) -> None:
        """`decks` has the name of each deck that a card is in. `whole` has the GUIDs of the notes that must stay so."""
        self._wants_fields, self._are_whole = fields, whole
        self._templates: dict[tuple[int, str], templates.NoteType | None] = {}
        self._pictures: Counter[str] = Counter()
        self.whole_notes: list[WholeNote] = []
        self._anki, self._media, self._decks, self._report = anki, media, decks, report
        self._types: dict[int, NoteType | None] = {}
        self._guids: set[str] = set()
        self._unshown: Counter[str] = Counter()
        # Of the note at hand: its deck, the media that it links, and whether every field is carried, shown or not.
        self._deck, self._linked, self._is_whole = "", list[Medium](), False
        # What has been converted, each with its cards in Anki.
        self.notes: list[DatedNote] = []
        self.cards: list[Sequence[AnkiCard]] = []

    def convert(self, note: AnkiNote) -> None:
        note_type = self._type(note.type)
        if _PLACEHOLDER.match(note.fields[0]):
            self._report.lose(deferred("notes that only ask you to update Anki"))
            return
        guid = note.guid if note.guid and note.guid not in self._guids else f"{note.guid}~{note.id}"
        self._guids.add(guid)
        self._deck, self._linked = self._decks[note.cards[0].deck], []
        pieces, modified, shown = [], note.modified, 0
        if note_type:
            guid, modified = OWN + guid if note_type.is_ours else guid, max(modified, note_type.modified)
            if len(note.fields) != len(note_type.fields):
                note = replace(note, fields=(note.fields + [""] * len(note_type.fields))[: len(note_type.fields)])
            pieces = self._pieces(note, note_type)
        for text, cards in pieces:
            is_apart = cards[0].ordinal and (shown or text.card.back is not None)
            self._add(f"{guid}~{cards[0].ordinal}" if is_apart else guid, text, cards, note.tags, modified)
            shown += len(cards)
        if note_type and not note_type.is_ours:
            whole = self._whole(guid, note, note_type, len(pieces)) if pieces else None
            self.whole_notes += [whole] if whole else []
            for index in () if self._is_whole or (whole and not whole.picture) else note_type.unshown:
                self._unshown[f"{note_type.name}: {note_type.fields[index]}"] += not is_blank(note.fields[index])
        if shown < len(note.cards):
            for card, text in self._stand_ins(note, {card for _text, cards in pieces for card in cards}):
                self._add(f"{guid}~empty{card.ordinal}", text, [card], note.tags, modified)

    def finish(self) -> None:
        lose = self._report.lose
        for name, count in self._unshown.items():
            lose(deferred("fields that no card shows"), count, name)
        for note_type in filter(None, self._types.values()):
            lose(deferred("note types' text-to-speech"), note_type.speaks, note_type.name)
            is_drawn = "Occlusion" in note_type.name or "Occlusion" in note_type.fields
            lose(deferred("note types' scripts"), note_type.is_scripted and not is_drawn, note_type.name)

    def _add(self, guid: str, text: NoteText, cards: Sequence[AnkiCard], tags: str, modified: int) -> None:
        deck, ordinals = cards[0].deck, _ordinals(text, cards)
        if len(cards) == 1:
            position = cards[0].due if cards[0].is_new else None
        else:
            position = min((card.due for card in cards if card.is_new), default=None)
            apart = sum(card.deck != deck for card in cards)
            self._report.lose(deferred("cards placed apart from their siblings' deck"), apart)
        text = text.changed(tags=tags_of(tags)) if tags else text
        self.notes.append(
            DatedNote(text, self._decks[deck], guid, modified, ordinals, len(cards), position, self._linked)
        )
        self.cards.append(cards)

    def _whole(self, guid: str, note: AnkiNote, note_type: NoteType, pieces: int) -> WholeNote | None:
        """The note whose cards were added last, as a row or a picture."""
        is_here, is_picture = guid in self._are_whole, is_occlusion(note, note_type)
        is_usual = note_type.is_cloze if is_picture else has_several_fields(note_type)
        if not is_here and not (is_usual if self._wants_fields is None else self._wants_fields):
            return None
        added = list(zip(self.notes[-pieces:], self.cards[-pieces:], strict=True))
        parts = {
            part.guid: {
                card.ordinal if part.text.card.back is None else n: card.ordinal for n, card in enumerate(cards)
            }
            for part, cards in added
        }
        self._linked, own, picture = [], None, None
        if is_picture:
            picture, labels, sources = picture_of(self._anki, note, note_type, self._link, self._pictures)
            fields: dict[str, str] = {}
            is_sound = picture is not None
        else:
            if (key := (note.type, self._deck)) not in self._templates:
                self._templates[key] = deck_templates(note_type, self._deck)
            own, sources = self._templates[key], dict(zip(note_type.fields, note.fields, strict=True))
            fields, labels = row_of(note_type, own, note.fields, self._markdown)
            is_sound = own is not None and shows_the_same(own, fields, labels, _contents(added, parts))
        is_sound = is_sound and len({part.deck for part, _cards in added}) == 1
        if not is_sound and (not is_here or (is_picture and not picture)):
            self._report.lose(WRITTEN_OUT, 1, note_type.name)
            return None
        position = min((part.position for part, _cards in added if part.position is not None), default=None)
        return WholeNote(
            guid, note.modified, added[0][0].deck, tags_of(note.tags), position, SourceType(note.type, note_type.name),
            own if is_sound else None, picture, fields, sources, labels, parts, self._linked,
        )  # fmt: skip

    def _stand_ins(self, note: AnkiNote, shown: set[AnkiCard]) -> Iterator[tuple[AnkiCard, NoteText]]:
        """Anki keeps a card whose deletion or field is gone. If it has been studied, its history needs a card here."""
        start = one_line(numbered_deletions(to_markdown(" ".join(note.fields), cloze=True)).text, 60)
        for card in note.cards:
            if card not in shown and card.is_new:
                self._report.lose(EMPTY, 1, f"{self._deck}: {start}")
            elif card not in shown:
                yield card, NoteText(NewCard(f"{EMPTY_MARK} {card.ordinal + 1} of “{start}”", _EMPTY_ADVICE))

    def _type(self, number: int) -> NoteType | None:
        if number not in self._types:
            stored = self._anki.models.get(NotetypeId(number))
            self._types[number] = NoteType(self._anki, stored) if stored else None
        return self._types[number]

    def _pieces(self, note: AnkiNote, note_type: NoteType) -> list[_Piece]:
        self._is_whole = note_type.is_ours
        text = _text_in(note.fields, self._link) if note_type.is_ours else None
        if text and len(text.read().cards) == len(note.cards):
            return [(text, note.cards)]
        if is_occlusion(note, note_type):
            faces = dict(occlusion_faces(self._anki, note, note_type, self._media))
            pieces = _paired([(c, *self._sides(faces[c.ordinal])) for c in note.cards if c.ordinal in faces])
        elif note_type.is_cloze:
            pieces = list(self._clozes(note, note_type))
        elif len(note.cards) == 1:
            question = self._question(note, note_type, note.cards[0])
            pieces = [(NoteText(NewCard(question[1], question[2])), note.cards)] if question else []
        else:
            pieces = _paired([question for card in note.cards if (question := self._question(note, note_type, card))])
        return pieces

    def _question(self, note: AnkiNote, note_type: NoteType, card: AnkiCard) -> tuple[AnkiCard, str, str] | None:
        for frank in (False, True):
            if faces := note_type.faces(card.ordinal, note.fields, self._deck, frank):
                front, back = self._sides(faces, frank)
                if front:
                    return card, front, back
        if not note_type.shows_anything(card.ordinal, note.fields):
            return None
        # A script builds this card, so its fields are all that there is to go by.
        self._is_whole = True
        front, *rest = [text for field in note.fields if (text := self._markdown(field))] or [""]
        return (card, front, "\n\n".join(rest) or _NO_ANSWER) if front else None

    def _clozes(self, note: AnkiNote, note_type: NoteType) -> Iterator[_Piece]:
        """Anki shows a card only the cloze fields that hold its deletion, so a note may give several texts."""
        numbers = {index: numbers_in(note.fields[index]) for index in note_type.cloze_fields}
        groups: defaultdict[tuple[int, ...], list[AnkiCard]] = defaultdict(list)
        for card in note.cards:
            groups[tuple(index for index in numbers if card.ordinal + 1 in numbers[index])].append(card)
        groups.pop((), None)
        for shown, cards in groups.items():
            fields = ["" if index in numbers and index not in shown else f for index, f in enumerate(note.fields)]
            if len(groups) > 1:
                fields = [_only_hiding(field, {card.ordinal + 1 for card in cards}) for field in fields]
            faces = note_type.faces(0, fields, self._deck) or Faces("", "")
            front = self._markdown(faces.front, cloze=True, reveal=False)
            if not OPENING.search(front):
                front = self._markdown("<br>".join(fields[index] for index in shown), cloze=True)
            extra = self._markdown(faces.back, cloze=OPENING.search(faces.back) is not None)
            extra = without_repeats(numbered_deletions(extra).text if OPENING.search(faces.back) else extra, front)
            hidden = numbers_in(front)
            if cards := [card for card in cards if card.ordinal + 1 in hidden]:
                yield NoteText(NewCard(front, extra=extra)), cards

    def _sides(self, faces: Faces, reveal: bool = False) -> tuple[str, str]:
        front, back = self._markdown(faces.front, False, reveal), self._markdown(faces.back)
        return front, (faces.repeats and without_repeats(back, front)) or back or _NO_ANSWER

    def _markdown(self, html: str, cloze: bool = False, reveal: bool = True) -> str:
        html = _LATEX.sub(self._typeset, html) if "[latex]" in html else html
        return to_markdown(html, cloze, self._link, reveal)

    def _typeset(self, block: re.Match[str]) -> str:
        """Only LaTeX itself can draw a table or a diagram, so Anki's picture of it is used if the package has one."""
        for svg in (False, True) if "\\begin{" in block[0] and not OPENING.search(block[0]) else ():
            for picture in self._anki._backend.extract_latex(text=block[0], svg=svg, expand_clozes=False).latex:
                if self._media.find(picture.filename):
                    return f'<img src="{picture.filename}">'
        return block[0]

    def _link(self, reference: str) -> str:
        return self._media.link(reference, self._linked)


def _ordinals(text: NoteText, cards: Sequence[AnkiCard]) -> Sequence[int]:
    """For each card that the text gives: Anki's ordinal for a deletion, or else its place."""
    if text.card.back is not None:
        return range(len(cards))
    numbered = [number - 1 for number in numbers_in(text.card.front)]
    return numbered if len(numbered) > len(cards) else [card.ordinal for card in cards]


def _contents(added: Sequence[tuple[DatedNote, object]], parts: Mapping[str, Mapping[int, int]]) -> dict[int, Content]:
    """By Anki's ordinal."""
    cards = ((part, zip(part.ordinals, part.text.read().cards, strict=False)) for part, _cards in added)
    return {parts[part.guid].get(ordinal, ordinal): card for part, own in cards for ordinal, card in own}


def _only_hiding(field: str, numbers: set[int]) -> str:
    """A deletion numbered 0 hides nothing."""

    def renumbered(opening: re.Match[str]) -> str:
        return "{{c" + (",".join(n for n in opening[1].split(",") if int(n) in numbers) or "0") + "::"

    return OPENING.sub(renumbered, field)


def _paired(questions: list[tuple[AnkiCard, str, str]]) -> list[_Piece]:
    """Two cards that ask each other's question are one note, asked both ways."""
    pieces: list[_Piece] = []
    while questions:
        card, front, back = questions.pop(0)
        for index, (other, its_front, its_back) in enumerate(questions):
            extra = _after(back, its_front)
            if extra is not None and extra == _after(its_back, front) and other.deck == card.deck:
                del questions[index]
                pieces.append((NoteText(NewCard(front, its_front, extra=extra, reverse=True)), [card, other]))
                break
        else:
            pieces.append((NoteText(NewCard(front, back)), [card]))
    return pieces


def _after(text: str, start: str) -> str | None:
    rest = text[len(start) :]
    return rest.strip() if text.startswith(start) and rest.lstrip(" ")[:1] in "\n" else None


def source_field(text: NoteText, media: Mapping[str, str], fields: Sequence[str]) -> str:
    """The field in which an exported note keeps its Markdown, where converting its HTML would not give that back.

    `media` gives the name in Anki for each link, and `fields` are the note's others.
    """
    card = text.card
    stored = [_checksum(fields), text.kind, card.front, card.back, card.extra, card.reverse, media]
    return html.escape(json.dumps(stored, separators=(",", ":")), quote=False).translate(_INERT)


def _text_in(fields: Sequence[str], link: Callable[[str], str]) -> NoteText | None:
    """None if there is no source, or the note has been edited in Anki since."""
    try:
        checksum, kind, front, back, extra, reverse, media = json.loads(html.unescape(fields[-1]))
        if checksum != _checksum(fields[:-1]) or kind not in ("", *OPEN_KINDS):
            return None
        sides = [side and side.encode().decode() for side in (front, back, extra)]
        places = {unquote(target): quoted(link(name)) for target, name in media.items()}
        sides = [side and _LINK.sub(partial(_relinked, places), side) for side in sides]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
    text = NoteText(NewCard(sides[0] or "", sides[1], extra=sides[2] or "", reverse=reverse is True), kind)
    reading = text.read()
    return text if reading.cards and not reading.problems else None


def _relinked(places: Mapping[str, str], link: re.Match[str]) -> str:
    return places.get(unquote(link[0].strip("<>")), link[0])


def _checksum(fields: Sequence[str]) -> str:
    return derived_id(unicodedata.normalize("NFC", "\0".join(fields)))
