"""What earlier imports brought and exports took, as events. They tell a note that changed from one that was edited.

No id is written into a deck. Two clones that make the same import derive the same ids for these events.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from msgspec import Struct
from msgspec.json import encode

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.exchange.incoming import StoredEvent, derived_id
from plainlearn.exchange.transfer import DECK, WORDS, list_tag
from plainlearn.exchange.whole_notes import WHOLE
from plainlearn.history.events import IMPORT, Event, Exported, Imported, Linked, Receipt, Undone
from plainlearn.history.lines import decode_many
from plainlearn.history.spare import missing_files
from plainlearn.workspace.clock import StudyDay

ANKI = "anki"
# What the receipt of a deck's options holds beside them: its name there, and when they were changed.
DECK_IN_ANKI, MODIFIED = "deck", "modified"
# The `as` of the receipts for our own CSV and JSON.
CELLS = "cells"
_LINES_PER_READ = 2000
# What some tools take for the end of a line, and the control codes that a terminal obeys.
_UNUSUAL = re.compile(rb"\n|\r|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]")
_ROWS_PER_EVENT, _NOTES_PER_EVENT, _FILES_PER_EVENT = 2000, 1000, 100


def _receipts(collection: Collection, class_: type[Receipt], as_: str) -> list[Receipt]:
    return [event for event in collection.events(class_) if event.as_ == as_]


def earlier_choice(collection: Collection, name: str) -> str | None:
    """Where a list of this name went before."""
    for into, listed in ((DECK, name), (WORDS, list_tag(name))):
        if any(event.list == listed for event in _receipts(collection, Imported, into)):
            return into
    return None


class RowReceipts:
    """For the key of each row that went to decks, or to the vocabulary: a digest of what it last said."""

    def __init__(self, collection: Collection, into: str) -> None:
        self._into, self._events = into, _receipts(collection, Imported, into)
        self.rows = dict(row.partition(":")[::2] for event in self._events for row in (event.rows or "").split())

    def events(self, name: str, rows: Mapping[str, str]) -> Iterator[Imported]:
        """For the rows that are new or changed."""
        changed = (f"{key}:{value}" for key, value in rows.items() if self.rows.get(key) != value)
        earlier = sum(event.list == name for event in self._events)
        while text := " ".join(islice(changed, _ROWS_PER_EVENT)):
            yield Imported(id=derived_id(f"{self._into} {earlier} {text}"), as_=self._into, list=name, rows=text)


class NoteReceipt(Struct, frozen=True):
    """A note as it last passed between here and Anki."""

    file: str
    modified: int
    digest: str
    # By Anki's ordinal.
    versions: Mapping[int, str]
    tags: tuple[str, ...]
    exported: bool = False


class NoteReceipts:
    """Which note of Anki's is which card here, and the settings that its packages have set."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection

    @cached_property
    def _events(self) -> list[Receipt]:
        events = (event for class_ in (Imported, Exported) for event in _receipts(self._collection, class_, ANKI))
        return sorted(events, key=lambda event: event.order)

    @cached_property
    def notes(self) -> dict[str, NoteReceipt]:
        return {
            guid: receipt
            for event in self._events
            for guid, stored in (event.notes or {}).items()
            if (receipt := _note_receipt(str(event.file), stored, isinstance(event, Exported)))
        }

    @cached_property
    def settings(self) -> dict[str, Any]:
        return {key: value for event in self._events for key, value in (event.settings or {}).items()}

    @cached_property
    def options(self) -> dict[str, dict[str, Any]]:
        """By the file of a deck or a folder, its options as Anki last gave them; and so for saved searches."""
        given = ((file, options) for event in self._events for file, options in (event.options or {}).items())
        return {file: options for file, options in given if isinstance(options, dict)}

    @property
    def top_decks(self) -> set[str]:
        """The names in Anki of the top-level decks whose options have come."""
        return {str(name).partition("::")[0] for one in self.options.values() if (name := one.get(DECK_IN_ANKI))}

    def option_events(self, options: Mapping[str, Mapping[str, Any]]) -> Iterator[Receipt]:
        """For the files whose options are new or changed."""
        changed = ((file, given) for file, given in sorted(options.items()) if self.options.get(file, {}) != given)
        while some := dict(islice(changed, _FILES_PER_EVENT)):
            yield self._event(Imported, options=some)

    def events(self, class_: type[Receipt], notes: Mapping[str, NoteReceipt]) -> Iterator[Receipt]:
        """For the notes that are new or changed."""
        files: defaultdict[str, list[tuple[str, list[object]]]] = defaultdict(list)
        for guid, receipt in notes.items():
            if self.notes.get(guid) != receipt:
                files[receipt.file].append((guid, [receipt.modified, receipt.digest, receipt.versions, *receipt.tags]))
        for file, stored in sorted(files.items()):
            for start in range(0, len(stored), _NOTES_PER_EVENT):
                yield self._event(class_, file=file, notes=dict(stored[start : start + _NOTES_PER_EVENT]))

    def added_events(self, days: Mapping[str, StudyDay]) -> Iterator[Receipt]:
        """For the versions whose day of making history does not hold yet."""
        stated = (event.added.values() for event in self._events if isinstance(event, Imported) and event.added)
        known = {version for lists in stated for versions in lists for version in versions}
        fresh = iter(sorted((day, version) for version, day in days.items() if version not in known))
        while batch := list(islice(fresh, _ROWS_PER_EVENT)):
            by_day = groupby(batch, itemgetter(0))
            yield self._event(Imported, added={str(day): [version for _day, version in own] for day, own in by_day})

    def settings_event(self, settings: Mapping[str, object]) -> Receipt:
        return self._event(Imported, settings=dict(settings))

    def _event(self, class_: type[Receipt], **fields: Any) -> Receipt:
        source = f"{ANKI} {class_.type} {len(self._events)} {json.dumps(fields, check_circular=False)}"
        return class_(id=derived_id(source), as_=ANKI, **fields)


def _note_receipt(file: str, stored: Any, exported: bool) -> NoteReceipt | None:
    try:
        modified, digest, versions, *tags = stored
        by_ordinal = {int(ordinal): str(version) for ordinal, version in versions.items()}
        return NoteReceipt(file, int(modified), str(digest), by_ordinal, tuple(map(str, tags)), exported)
    except (ValueError, TypeError, AttributeError, OverflowError):
        return None


def whole_guids(collection: Collection) -> set[str]:
    events = (event for class_ in (Imported, Exported) for event in _receipts(collection, class_, ANKI))
    return {key.removeprefix(WHOLE) for event in events for key in event.notes or () if key.startswith(WHOLE)}


def own_exports(collection: Collection) -> set[str]:
    """The ids of the CSV and JSON exports that this workspace made."""
    return {event.list or "" for event in _receipts(collection, Exported, CELLS)}


def export_event(export: str) -> Exported:
    return Exported(id=derived_id(f"{CELLS} {export}"), as_=CELLS, list=export)


def stored_events(collection: Collection) -> Iterator[StoredEvent]:
    """As they stand in the files, with what the learner undid, and without the imports that were taken back."""
    taken_back = collection.undone_imports()

    def is_left_out(event: Any) -> bool:
        if event.type == Undone.type:
            return bool(event.flow == IMPORT or event.id in taken_back)
        # These receipts describe files, which no export holds.
        if event.type == Imported.type or (event.type == Exported.type and event.as_ == CELLS):
            return True
        # No undo parts what a link has joined.
        return event.id in taken_back and event.type != Linked.type

    files = dict(collection.workspace.walk(history.FOLDER, (".jsonl",), []))
    for name in files | missing_files(collection.workspace, files, (), []):
        with open(collection.workspace.path(name), "rb") as lines:
            yield from events_in(lines, is_left_out)


def events_in(lines: Iterable[bytes], is_left_out: Callable[[Any], bool] | None = None) -> Iterator[StoredEvent]:
    """Each on one line as we write it. What is no event is passed over."""
    remaining = iter(lines)
    while batch := [line.strip() for line in islice(remaining, _LINES_PER_READ)]:
        for line, event in zip(batch, decode_many(batch), strict=True):
            if event is None or (is_left_out and is_left_out(event)):
                continue
            if unusual := (isinstance(event, Event) or _UNUSUAL.search(line)) and history.decode(line):
                line = encode(unusual.as_json())
                line = _UNUSUAL.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line)
            order = (event.at.timestamp(), event.seq)
            yield StoredEvent(event.id, event.version or event.card, order, event.day, line + b"\n")
