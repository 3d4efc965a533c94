"""Notes that come as rows of fields, or as pictures with boxes. A field follows its source unless edited here."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import count
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.decks.field_notes import FieldNote, read_tables
from plainlearn.decks.field_writer import as_field_deck, as_item, as_note_row, as_occlusion, fits_a_table
from plainlearn.decks.formatters import with_escapes_undone
from plainlearn.decks.header import default_header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.occlusion import Occlusion, occlusion_of
from plainlearn.decks.rows import PIPE, as_row, cells_of, with_cells
from plainlearn.decks.source import MARKDOWN, YAML, deck_reader
from plainlearn.decks.templates import TAGS, NoteType, field_key
from plainlearn.decks.writer import NewCard
from plainlearn.decks.yaml_deck import read_yaml_deck
from plainlearn.exchange.incoming import WholeNote
from plainlearn.exchange.merger.decks import DeckEdits, MediaCopies, Replacement
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.notes import NoteText, quoted
from plainlearn.exchange.receipts import NoteReceipt
from plainlearn.exchange.transfer import WRITTEN_OUT, ImportReport
from plainlearn.exchange.whole_notes import (
    SHAPES,
    WHOLE,
    Agreed,
    agreement,
    by_ordinal,
    cards_of_row,
    field_digest,
    fields_of_card,
    is_whole,
    label_of,
    packed,
    picture_fields,
    short_digest,
    source_type_in,
    unpacked,
)
from plainlearn.history.events import IMPORT, Linked
from plainlearn.workspace import values
from plainlearn.workspace.content import OCCLUSION, Columns, Content, Reading
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import deferred
from plainlearn.workspace.text import one_line

_HEADER = default_header("note")
_ITEM = re.compile(r"( *)- ")
_PICTURES = "pictures"
_EDITED = deferred("changes to notes that you have edited or deleted here")


class _Target(NamedTuple):
    """The file that takes a deck's new notes of one type."""

    file: str
    # Its own, which the learner may have changed.
    templates: NoteType | None
    # Those of a Markdown table, and what must come before its next row.
    columns: Columns | None = None
    heading: str = ""
    indent: str = "  "


class _New(NamedTuple):
    position: int | None
    text: str


class WholeNoteMerger:
    def __init__(
        self,
        collection: Collection,
        edits: DeckEdits,
        media: MediaCopies,
        known: Mapping[str, NoteReceipt],
        here: Mapping[str, Card],
        report: ImportReport,
    ) -> None:
        """`here` has the cards by any version that they have had."""
        self._collection, self._edits, self._media, self._report = collection, edits, media, report
        self._known, self._here = known, here
        self._reading = cache(self._read)
        self._targets: dict[tuple[str, int, bool], _Target] = {}
        self._new: defaultdict[_Target, list[_New]] = defaultdict(list)
        self._claims: dict[str, int] = {}
        self.links: list[Linked] = []
        self.added: set[str] = set()
        self.updated: set[str] = set()

    def take(
        self, note: WholeNote, is_left: Callable[[str], bool], is_free: Callable[[str], bool]
    ) -> NoteReceipt | None:
        """The receipt that holds from here on, or None if its cards are to be written out one by one.

        `is_left` says whether anything remains of a file, and `is_free` whether no other note has a version.
        """
        known = self._known.get(WHOLE + note.guid)
        if known and is_left(known.file):
            if self._collection.workspace.status(known.file):
                self._edits.count_as(note.deck, known.file)
            return self._update(note, known)
        if not (note.templates or note.picture) or not (known or self._known.keys().isdisjoint(note.parts)):
            return None
        target = self._target(note, is_yaml=bool(note.picture) or not fits_a_table([FieldNote(note.fields)]))
        text, cards = self._written(note, target)
        if not cards and target.columns:
            text, cards = self._written(note, target := self._target(note, is_yaml=True))
        versions = {ordinal: version_of(card) for ordinal, card in by_ordinal(cards, note.labels).items()}
        wanted = {ordinal for part in note.parts.values() for ordinal in part.values()}
        present = [self._here[version] for version in versions.values() if version in self._here]
        if not wanted <= versions.keys() or len(set(versions.values())) < len(versions):
            self._report.lose(WRITTEN_OUT, 1, note.source_type.name)
            return None
        if not all(map(is_free, versions.values())) or not all(map(is_whole, present)):
            self._report.lose(WRITTEN_OUT, 1, note.source_type.name)
            return None
        # An import that was interrupted has written it already.
        if len(present) < len(versions):
            self._new[target].append(_New(note.position, text))
            self._edits.reserve(target.file, len(text))
            self.added.update(version for version in map(version_of, cards) if version not in self._here)
        self._edits.count_as(note.deck, target.file)
        self._media.include(note.media)
        agreed = packed(agreement(self._fields(note, target.file), note.sources))
        return NoteReceipt(target.file, note.modified, agreed, versions, note.tags)

    def finish(self) -> None:
        """The new ones change places, to come in their source's order."""
        for target, notes in self._new.items():
            in_turn = iter(sorted((note for note in notes if note.position is not None), key=attrgetter("position")))
            first, *rest = (f"{(note if note.position is None else next(in_turn)).text}\n" for note in notes)
            self._edits.added[target.file] += [target.heading + first, *rest]

    def describe(self, writer: Writer) -> None:
        """So that a row is known after an edit here, and goes back as the same note, even if it was never studied."""
        if (versions := self.added | self.updated) and not writer.dry_run:
            self._collection.refresh()
            cards = [card for card in self._collection.cards() if card.version in versions]
            writer.record(self._collection.descriptions(cards))

    def _read(self, file: str) -> Reading:
        try:
            return deck_reader(self._collection.workspace, self._collection.settings, file)(self._edits.text(file))
        except LearnError as error:
            return Reading([], [error.as_problem(file)])

    def _target(self, note: WholeNote, is_yaml: bool) -> _Target:
        key = (note.deck, 0 if note.picture else note.source_type.id, is_yaml)
        if key not in self._targets or not self._edits.has_room(self._targets[key].file):
            title, suffix = _PICTURES if note.picture else note.source_type.name, (YAML if is_yaml else MARKDOWN)[0]
            files = (self._edits.file_beside(note.deck, title + f" {n}" * (n > 1), suffix) for n in count(1))
            free = (file for file in files if self._claims.get(file.casefold(), key[1]) == key[1])
            found = (self._opened(file, note, is_yaml) for file in free if self._edits.has_room(file))
            self._targets[key] = next(filter(None, found))
            self._claims[self._targets[key].file.casefold()] = key[1]
        return self._targets[key]

    def _opened(self, file: str, note: WholeNote, is_yaml: bool) -> _Target | None:
        """None if the file is another's, or has no end to add to."""
        columns = None if is_yaml else Columns((*note.fields, TAGS), PIPE)
        if self._edits.is_new(file):
            settings = {} if note.picture else note.source_type.as_setting()
            self._edits.start_list(file, note.deck, settings, partial(_opening, note.templates, is_yaml))
            return _Target(file, note.templates, columns)
        text, reading = self._edits.text(file).rstrip("\n"), self._reading(file)
        source_type = source_type_in(text)
        if not note.picture and (not source_type or source_type.id != note.source_type.id or not reading.note_type):
            return None
        self._edits.start_list(file, note.deck, {}, str)
        if not columns:
            ending = re.search(r"\ncards: *\n( *)- .*(?:\n(?:[ #-].*)?)*\Z", f"\n{text}")
            return ending and _Target(file, reading.note_type, indent=ending[1])
        last = reading.columns.get(text.count("\n") + 1)
        if last and set(map(field_key, columns.names)) <= set(map(field_key, last.names)):
            return _Target(file, reading.note_type, last)
        return _Target(file, reading.note_type, columns, "\n" + "".join(f"{line}\n" for line in _heading(columns)))

    def _linked(self, text: str, note: WholeNote, file: str) -> str:
        return self._media.linked(NoteText(NewCard(text)), note.media, file).card.front if note.media else text

    def _picture(self, note: WholeNote, picture: Occlusion, file: str) -> Occlusion:
        image = unquote(self._linked(f"]({quoted(picture.image)})", note, file)[2:-1])
        header, extra = (self._linked(text, note, file) for text in (picture.header, picture.extra))
        return picture._replace(image=image, header=header, extra=extra, tags=note.tags)

    def _fields(self, note: WholeNote, file: str) -> dict[str, str]:
        if note.picture:
            return picture_fields(self._picture(note, note.picture, file))
        return {name: self._linked(text, note, file) for name, text in note.fields.items()}

    def _written(self, note: WholeNote, target: _Target) -> tuple[str, list[Content]]:
        """Its text in that file, and the cards that this reads back as."""
        if note.picture:
            return _as_picture(self._picture(note, note.picture, target.file), target.file, target.indent)
        assert target.templates
        row = FieldNote(self._fields(note, target.file), note.tags)
        if not target.columns:
            return _as_item(row, target.templates, target.indent)
        text, notes = as_note_row(row, target.columns), NoteReader("", [])
        read_tables([*_heading(target.columns), with_escapes_undone(text)], 0, target.templates, _HEADER, notes)
        return text, notes.cards if _holds(notes.cards, row) else []

    def _update(self, note: WholeNote, known: NoteReceipt) -> NoteReceipt:
        # A note that we exported unedited has its old time, but HTML of our making.
        if note.modified <= known.modified:
            return known
        cards = {ordinal: self._here[version] for ordinal, version in known.versions.items() if version in self._here}
        first = next(filter(is_whole, cards.values()), None)
        theirs, agreed = self._fields(note, first.file if first else known.file), unpacked(known.digest)
        incoming, before = agreement(theirs, note.sources), defaultdict(lambda: Agreed("", ""), agreed)
        # Another spelling of the same text is no change, and nor is what another conversion would make of it.
        changed = [name for name in theirs if all(map(str.__ne__, incoming[key := field_digest(name)], before[key]))]
        if not changed and set(note.tags) == set(known.tags):
            return known
        ours = {field_key(name): text for name, text in fields_of_card(first).items()} if first else {}
        taken = {
            name: theirs[name]
            for name in changed
            if short_digest(ours.get(field_key(name), ""))
            in (before[field_digest(name)].here, short_digest(theirs[name]))
        }
        made = None
        if first and (taken or not changed) and bool(note.picture) == (first.kind == OCCLUSION):
            made = self._rewrite(note, known, first, cards, taken)
        if made is None or len(taken) < len(changed):
            names = ", ".join(name for name in changed if made is None or name not in taken) or TAGS
            where = first.place if first else known.file
            self._report.lose(_EDITED, 1, f"{where}: {one_line(next(iter(theirs.values())), 40)} ({names})")
        if made is None:
            return known
        self._media.include(note.media)
        versions = {ordinal: version_of(card) for ordinal, card in made.items()}
        for ordinal, version in versions.items():
            old = cards[ordinal].version if ordinal in cards else None
            (self.updated if old else self.added).add(version)
            if old and old not in versions.values() and version not in self._here:
                self.links.append(Linked(version=version, from_=old, to=version, by=IMPORT))
        agreed |= {field_digest(name): incoming[field_digest(name)] for name in taken}
        versions = {**known.versions, **versions}
        return replace(
            known, modified=note.modified, digest=packed(agreed), versions=versions, tags=note.tags, exported=False
        )

    def _rewrite(
        self, note: WholeNote, known: NoteReceipt, first: Card, cards: Mapping[int, Card], taken: Mapping[str, str]
    ) -> dict[int, Content] | None:
        """Put these fields into the note where it stands. Returns its cards by ordinal, or None if they do not fit."""
        reading = self._reading(first.file)
        span, columns = reading.spans[first.line], reading.columns.get(first.line)
        old = "\n".join(self._edits.lines(first.file)[span.first - 1 : span.last])
        if not columns and not (item := _ITEM.match(old)):
            return None
        labels = dict(note.labels)
        if first.kind != "cloze":
            # The learner may have renamed a template or a box.
            labels |= {ordinal: label_of(card) for ordinal, card in cards.items() if ordinal in labels}
        if note.picture:
            assert item
            theirs, picture = self._picture(note, note.picture, first.file), occlusion_of(first.details)
            labels |= _renamed(picture, known, cards, labels)
            if SHAPES in taken:
                boxes = {labels[ordinal]: theirs.boxes[name] for ordinal, name in note.labels.items()}
                picture = theirs._replace(boxes=boxes, image=picture.image, header=picture.header, extra=picture.extra)
            texts = {name: text for name, text in taken.items() if name != SHAPES}
            picture = picture._replace(tags=_tags(first.tags, known, note), **texts)  # type: ignore[arg-type]
            text, made = _as_picture(picture, first.file, item[1])
        else:
            spelling = {field_key(name): name for name in first.details["note"]}
            fields = first.details["note"] | {spelling.get(field_key(name), name): text for name, text in taken.items()}
            if columns:
                text = _with_fields(old, columns, fields, partial(_tags, known=known, note=note))
                made = cards_of_row(reading.note_type, fields) if text else []
            else:
                assert item
                text, made = _as_item(FieldNote(fields, _tags(first.tags, known, note)), reading.note_type, item[1])
            if first.kind == "cloze":
                labels = _deletion_labels(note, first, cards, reading, any("{{c" in text for text in taken.values()))
        # A comment in an item would not survive its rewriting.
        if not made or (not columns and re.search(r"(?m)^ *#|^[^\"'\n]* #", old)):
            return None
        self._edits.put(first.file, Replacement(span.first, span.last - span.first + 1, text, ()))
        return {ordinal: card for ordinal, card in by_ordinal(made, labels).items() if ordinal >= 0}


def _renamed(
    picture: Occlusion, known: NoteReceipt, cards: Mapping[int, Card], labels: Mapping[int, str]
) -> dict[int, str]:
    """By ordinal, the new names of the boxes that history has not followed, if they are as many as the old."""
    gone = [ordinal for ordinal in sorted(known.versions) if ordinal not in cards and ordinal in labels]
    names = [name for name in picture.boxes if name not in labels.values()]
    return dict(zip(gone, names, strict=True)) if len(gone) == len(names) else {}


def _deletion_labels(
    note: WholeNote, first: Card, cards: Mapping[int, Card], reading: Reading, is_renumbered: bool
) -> dict[int, str]:
    """A text that comes from the source has its numbers. One that stays gives its cards in the order that it did."""
    label = label_of(first)
    if is_renumbered:
        return dict.fromkeys(note.labels, label)
    ordinals = {card.version: ordinal for ordinal, card in cards.items()}
    before = (card for card in cards_of_row(reading.note_type, first.details["note"]) if label_of(card) == label)
    return {ordinals.get(version_of(card), -place): label for place, card in enumerate(before, 1)}


def _tags(here: Sequence[str], known: NoteReceipt, note: WholeNote) -> list[str]:
    tags = [tag for tag in here if tag in note.tags or tag not in known.tags]
    return tags + [tag for tag in note.tags if tag not in known.tags and tag not in tags]


def _with_fields(
    row: str, columns: Columns, fields: Mapping[str, str], tags: Callable[[Sequence[str]], Sequence[str]]
) -> str:
    """Empty if a field has no column, or no cell could hold it."""
    keys, given = list(map(field_key, columns.names)), {field_key(name): text for name, text in fields.items()}
    if given.keys() - set(keys) or (columns.delimiter == PIPE and not fits_a_table([FieldNote(fields)])):
        return ""
    cells = zip(keys, cells_of(row, columns), strict=True)
    return with_cells(
        row,
        columns,
        [" ".join(tags(values.tags(c))) if key == field_key(TAGS) else given.get(key, c) for key, c in cells],
    )


def _heading(columns: Columns) -> list[str]:
    return [as_row(columns.names, PIPE), "|---" * len(columns.names) + PIPE]


def _opening(templates: NoteType | None, is_yaml: bool, settings: Mapping[str, str]) -> str:
    if templates:
        return as_field_deck(templates, (), is_yaml, settings)
    return "".join(f"{key}: {value}\n" for key, value in settings.items()) + "cards:\n"


def _holds(cards: Sequence[Content], row: FieldNote) -> bool:
    read = (cards[0].details or {}).get("note", {}) if cards else {}
    return sorted(filter(None, read.values())) == sorted(filter(None, map(str.strip, row.fields.values())))


def _yaml_cards(file: str, text: str) -> list[Content]:
    try:
        reading = read_yaml_deck(file, text, _HEADER)
    except LearnError:
        return []
    return [] if any(problem.level == "error" for problem in reading.problems) else reading.cards


def _as_item(row: FieldNote, templates: NoteType, indent: str) -> tuple[str, list[Content]]:
    listed = templates._replace(fields=tuple({**templates.named, **{field_key(n): n for n in row.fields}}.values()))
    cards = _yaml_cards("", as_field_deck(listed, [row], is_yaml=True))
    return as_item(row, indent), cards if _holds(cards, row) else []


def _as_picture(picture: Occlusion, file: str, indent: str) -> tuple[str, list[Content]]:
    text = as_occlusion(picture._replace(image=picture.image.replace("%", "%25")), indent)
    return text, _yaml_cards(file, f"{text}\n")
