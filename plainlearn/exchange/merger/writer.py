"""The one door through which an import changes the workspace."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from plainlearn import history
from plainlearn.collection import links
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.collection.search.saved import SavedSearch, store_search
from plainlearn.collection.vocabulary import ShardEdits
from plainlearn.exchange.incoming import StoredEvent, derived_id
from plainlearn.exchange.transfer import Progress
from plainlearn.exchange.undo import UndoLog
from plainlearn.history.events import IMPORT, Event, Kept, Undone
from plainlearn.vocab.entry import FOLDERS
from plainlearn.workspace import user
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SEARCHES_FILE, SETTINGS_FILE
from plainlearn.workspace.settings_file import change_settings

if TYPE_CHECKING:
    from plainlearn.practice.cards import Items, NewItem

_FILES_PER_WRITE, _BYTES_PER_WRITE = 200, 1 << 25
_EVENTS_PER_WRITE, _MOST_IN_ONE_FILE = 50_000, 5000


class Writer:
    """In a dry run it does nothing. Use it under the lock."""

    def __init__(self, collection: Collection, progress: Progress, dry_run: bool) -> None:
        self._collection, self._progress, self.dry_run = collection, progress, dry_run
        self._log = UndoLog(collection)

    def finish(self, source: str) -> None:
        """Record what was written, also by an import that failed, so that it can be taken back."""
        if not self.dry_run:
            self._log.finish(source)

    def decks(self, contents: Mapping[str, bytes], edits: Sequence[tuple[Card, str]]) -> None:
        """All or none. `edits` has each card that changes, with its new version."""
        if contents and not self.dry_run:
            self._log.watch(contents)
            # Without edits, the index is left to the next command.
            with links.follow_edits(self._collection, edits) if edits else nullcontext():
                write_together({self._collection.workspace.path(file): data for file, data in contents.items()})

    def shards(self, edits: ShardEdits) -> None:
        if not self.dry_run:
            with self._writing_shards():
                edits.write()

    def items(self, items: "Items", new: "Iterable[NewItem]") -> list[Kept]:
        """Save those of a course's items that are words. Returns the events that would keep the others."""
        if self.dry_run:
            return []
        with self._writing_shards():
            return items.add(new)

    @contextmanager
    def _writing_shards(self) -> Iterator[None]:
        def shards() -> list[str]:
            walk = self._collection.workspace.walk
            return [file for folder in FOLDERS.values() for file, _status in walk(folder, (".json",), [])]

        self._log.watch(shards())
        try:
            yield
        finally:
            self._log.add_new(shards())

    def media(self, originals: Mapping[str, Path]) -> None:
        batch: dict[Path, bytes] = {}
        for done, (file, original) in enumerate(() if self.dry_run else originals.items(), 1):
            self._log.watch([file])
            batch[self._collection.workspace.path(file)] = original.read_bytes()
            if (
                done == len(originals)
                or done % _FILES_PER_WRITE == 0
                or sum(map(len, batch.values())) > _BYTES_PER_WRITE
            ):
                write_together(batch)
                batch = {}
                self._progress(_("Copying media"), done / len(originals))

    def settings(self, changes: Mapping[str, object]) -> None:
        if changes and not self.dry_run:
            self._log.watch([SETTINGS_FILE])
            change_settings(self._collection.workspace, changes)

    def search(self, saved: SavedSearch) -> None:
        if not self.dry_run:
            self._log.watch([SEARCHES_FILE])
            store_search(self._collection.workspace, saved.name, saved)

    @cached_property
    def _taken_back(self) -> set[str]:
        return self._collection.undone_imports()

    def id_for(self, id_: str) -> str:
        """An id that was undone stays so, and an event that is imported after that needs another."""
        while id_ in self._taken_back:
            id_ = derived_id(f"again {id_}")
        return id_

    def as_imported(self, ids: set[str]) -> set[str]:
        """These ids, and those that they stand for by `id_for`."""
        return ids | {id_ for id_ in self._taken_back if self.id_for(id_) in ids}

    def _renewed(self, event: Event) -> Event:
        event = event.replace(id=self.id_for(event.id))
        return event.replace(target=self.id_for(event.target)) if isinstance(event, Undone) else event

    def record(self, events: Iterable[About | Event]) -> None:
        if self.dry_run:
            return
        if self._taken_back:
            events = [
                About(one.card, self._renewed(one.event)) if isinstance(one, About) else self._renewed(one)
                for one in events
            ]
        self._collection.record(*events)

    def restore(self, events: Iterable[StoredEvent]) -> int:
        """Append events as they are, and count them. In files of their own, they are not what this device last did.

        Many go to their own months' files, since git hosts refuse a file of 100 MB.
        """
        count, remaining, device = 0, iter(events), f"{user.device_name()}-{IMPORT}"
        while batch := list(islice(remaining, _EVENTS_PER_WRITE)):
            count += len(batch)
            today = self._collection.today() if count <= _MOST_IN_ONE_FILE else None
            files: defaultdict[str, list[bytes]] = defaultdict(list)
            for stored in () if self.dry_run else batch:
                event = history.decode(stored.line) if self._taken_back else None
                line = history.encode(self._renewed(event)) if event else stored.line
                files[history.file_name(today or stored.day, device)].append(line)
            for file, lines in files.items():
                history.append(self._collection.workspace, file, b"".join(lines))
        return count
