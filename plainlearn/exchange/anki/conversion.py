"""Turning Anki's notes into entries of a deck."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from plainlearn.decks.cloze import numbered_deletions
from plainlearn.decks.writer import NewCard
from plainlearn.exchange.anki import losses, sources
from plainlearn.exchange.anki.deletions import OPENING, numbers_in
from plainlearn.exchange.anki.entries import OWN, Entry, Text
from plainlearn.exchange.anki.markdown import to_markdown
from plainlearn.exchange.anki.media import PackageMedia
from plainlearn.exchange.anki.names import tags_of
from plainlearn.exchange.anki.occlusion import is_occlusion, occlusion_faces
from plainlearn.exchange.anki.package import AnkiCard, AnkiNote, Package
from plainlearn.exchange.anki.pieces import Piece, only_hiding, paired, without_repeats
from plainlearn.exchange.anki.templates import Faces, NoteType, is_blank
from plainlearn.exchange.reviews import Stage
from plainlearn.workspace.text import one_line

# A deck has no card without an answer, but Anki has.
_NO_ANSWER = "—"
# Not translated, since two clones must write the same text.
EMPTY_MARK, _EMPTY_ADVICE = "Empty in Anki: card", "It had no question there. Rewrite it, or delete it."
_LATEX = re.compile(r"(?s)\[latex\](?:(?!\[latex\]).)*?\[/latex\]")
_PLACEHOLDER = re.compile(r"(?i)please update to the latest anki version|this file requires a newer version of anki")


class Converter:
    def __init__(
        self, package: Package, media: PackageMedia, lost: losses.Losses, file_for: Callable[[str, int], str]
    ) -> None:
        """`file_for` gives the deck file for a note's GUID and deck, from which its links to media start."""
        self._package, self._media, self._lost, self._file_for = package, media, lost, file_for
        self._types: dict[int, NoteType | None] = {}
        self._guids: set[str] = set()
        self._unshown: defaultdict[str, int] = defaultdict(int)
        self._file = self._deck = ""
        self._used: list[str] = []
        # Whether every field of the note at hand is carried, shown by a template or not.
        self._is_whole = False

    def entries(self, note: AnkiNote) -> list[Entry]:
        note_type = self._type(note.type)
        if _PLACEHOLDER.match(note.fields[0]):
            self._lost.add(losses.PLACEHOLDER)
            return []
        guid = note.guid if note.guid and note.guid not in self._guids else f"{note.guid}~{note.id}"
        self._guids.add(guid)
        guid = OWN + guid if note_type and note_type.is_ours else guid
        self._deck, self._used = self._package.deck_name(note.cards[0].deck), []
        self._file = self._file_for(guid, note.cards[0].deck)
        pieces = list(self._pieces(note, note_type, guid)) if note_type else []
        keys = [
            f"{guid}~{cards[0].ordinal}" if cards[0].ordinal and (n or text.card.back is not None) else guid
            for n, (text, cards) in enumerate(pieces)
        ]
        if sum(len(cards) for _text, cards in pieces) < len(note.cards):
            for card, text in self._stand_ins(note, {card for _text, cards in pieces for card in cards}):
                pieces.append((text, [card]))
                keys.append(f"{guid}~empty{card.ordinal}")
        entries: list[Entry] = []
        for key, (text, cards) in zip(keys, pieces, strict=True):
            if note.tags:
                text = text._replace(card=text.card._replace(tags=tags_of(note.tags)))
            modified = max(note.modified, note_type.modified if note_type else 0)
            entries.append(Entry(key, cards[0].deck, modified, text, cards, self._used))
            self._lost.add(losses.OTHER_DECK, sum(card.deck != cards[0].deck for card in cards))
        return entries

    def _stand_ins(self, note: AnkiNote, shown: set[AnkiCard]) -> Iterator[tuple[AnkiCard, Text]]:
        """Anki keeps a card whose deletion or field is gone. If it has been studied, its history needs a card here."""
        start = one_line(numbered_deletions(to_markdown(" ".join(note.fields), cloze=True)).text, 60)
        for card in note.cards:
            if card not in shown and card.stage == Stage.NEW:
                self._lost.add(losses.EMPTY, 1, f"{self._deck}: {start}")
            elif card not in shown:
                yield card, Text(NewCard(f"{EMPTY_MARK} {card.ordinal + 1} of “{start}”", _EMPTY_ADVICE))

    def finish(self) -> None:
        for name, count in self._unshown.items():
            self._lost.add(losses.UNSHOWN, count, name)
        for note_type in filter(None, self._types.values()):
            self._lost.add(losses.SPEECH, note_type.speaks, note_type.name)
            is_drawn = "Occlusion" in note_type.name or "Occlusion" in note_type.fields
            self._lost.add(losses.SCRIPTS, note_type.is_scripted and not is_drawn, note_type.name)

    def _type(self, number: int) -> NoteType | None:
        if number not in self._types:
            stored = self._package.note_type(number)
            self._types[number] = NoteType(self._package.anki, stored) if stored else None
        return self._types[number]

    def _pieces(self, note: AnkiNote, note_type: NoteType, guid: str) -> Iterator[Piece]:
        if len(note.fields) != len(note_type.fields):
            note = note._replace(fields=(note.fields + [""] * len(note_type.fields))[: len(note_type.fields)])
        text = sources.text_in(note.fields, self._link) if note_type.is_ours else None
        if text and len(text.read().cards) == len(note.cards):
            yield text, note.cards
            return
        self._is_whole = note_type.is_ours
        if is_occlusion(note, note_type):
            faces = dict(occlusion_faces(self._package.anki, note, note_type, self._media))
            yield from paired([(c, self._sides(faces[c.ordinal])) for c in note.cards if c.ordinal in faces])
        elif note_type.is_cloze:
            yield from self._clozes(note, note_type)
        else:
            yield from paired(list(self._questions(note, note_type, guid)))
        for index in () if self._is_whole else note_type.unshown:
            self._unshown[f"{note_type.name}: {note_type.fields[index]}"] += not is_blank(note.fields[index])

    def _questions(self, note: AnkiNote, note_type: NoteType, guid: str) -> Iterator[tuple[AnkiCard, Faces]]:
        for card in note.cards:
            if card.deck != note.cards[0].deck:
                self._file = self._file_for(f"{guid}~{card.ordinal}", card.deck)
            for frank in (False, True):
                faces = note_type.faces(card.ordinal, note.fields, self._deck, frank)
                if faces and (sides := self._sides(faces, frank)).front:
                    yield card, sides
                    break
            else:
                # A script builds this card, so its fields are all that there is to go by.
                if note_type.shows_anything(card.ordinal, note.fields):
                    self._is_whole = True
                    front, *rest = [text for field in note.fields if (text := self._markdown(field))] or [""]
                    yield from [(card, Faces(front, "\n\n".join(rest) or _NO_ANSWER))] * bool(front)
            self._file = self._file_for(guid, note.cards[0].deck)

    def _clozes(self, note: AnkiNote, note_type: NoteType) -> Iterator[Piece]:
        """Anki shows a card only the cloze fields that hold its deletion, so a note may give several texts."""
        numbers = {index: numbers_in(note.fields[index]) for index in note_type.cloze_fields}
        groups: defaultdict[tuple[int, ...], list[AnkiCard]] = defaultdict(list)
        for card in note.cards:
            groups[tuple(index for index in numbers if card.ordinal + 1 in numbers[index])].append(card)
        groups.pop((), None)
        for shown, cards in groups.items():
            fields = ["" if index in numbers and index not in shown else f for index, f in enumerate(note.fields)]
            if len(groups) > 1:
                fields = [only_hiding(field, {card.ordinal + 1 for card in cards}) for field in fields]
            faces = note_type.faces(0, fields, self._deck) or Faces("", "")
            front = self._markdown(faces.front, cloze=True, reveal=False)
            if not OPENING.search(front):
                front = self._markdown("<br>".join(fields[index] for index in shown), cloze=True)
            extra = self._markdown(faces.back, cloze=OPENING.search(faces.back) is not None)
            extra = without_repeats(numbered_deletions(extra).text if OPENING.search(faces.back) else extra, front)
            hidden = numbers_in(front)
            if cards := [card for card in cards if card.ordinal + 1 in hidden]:
                yield Text(NewCard(front, extra=extra)), cards

    def _sides(self, faces: Faces, reveal: bool = False) -> Faces:
        front, back = self._markdown(faces.front, reveal=reveal), self._markdown(faces.back)
        return Faces(front, (faces.repeats and without_repeats(back, front)) or back or _NO_ANSWER)

    def _markdown(self, html: str, cloze: bool = False, reveal: bool = True) -> str:
        html = _LATEX.sub(self._typeset, html) if "[latex]" in html else html
        return to_markdown(html, cloze, self._link, reveal)

    def _typeset(self, block: re.Match[str]) -> str:
        """Only LaTeX itself can draw a table or a diagram, so Anki's picture of it is used if the package has one."""
        for svg in (False, True) if "\\begin{" in block[0] and not OPENING.search(block[0]) else ():
            for picture in self._package.anki._backend.extract_latex(text=block[0], svg=svg, expand_clozes=False).latex:
                if self._media.find(picture.filename):
                    return f'<img src="{picture.filename}">'
        return block[0]

    def _link(self, reference: str) -> str:
        return self._media.link(reference, self._file, self._used)
