"""The disposable index: brought up to date from the files, and rebuilt when it is damaged."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from plainlearn import history
from plainlearn.collection.database import (
    CONTENT_INDEXES,
    EVENT_INDEXES,
    STATE_INDEXES,
    Changes,
    connect,
    create_indexes,
    get_meta,
    in_memory,
    listed,
    put_meta,
    store_problems,
    use_log,
)
from plainlearn.collection.kept import touches_kept
from plainlearn.collection.lineage import LATER_VERSIONS, card_ids, may_have_changed
from plainlearn.history.events import Described, Rated
from plainlearn.history.spare import missing_files
from plainlearn.workspace import clock, user
from plainlearn.workspace.bulk import collector_paused
from plainlearn.workspace.content import Source
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.files import settled_stamp, stamp
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.paths import SETTINGS_FILE, Workspace
from plainlearn.workspace.settings import Settings

if TYPE_CHECKING:
    from plainlearn.collection.history_index import Appended

_MOST_WAITING = 50
_Difference = tuple[dict[str, os.stat_result], set[str]]


class Index:
    """The modules that bring changes in are imported only when there are some, since most commands find none."""

    lock_type = Lock

    def __init__(self, workspace: Workspace, sources: Sequence[Source]) -> None:
        self.workspace, self._sources = workspace, sources
        self.lock = self.lock_type(workspace.root)
        self.settings = Settings()
        # What went wrong while listing files. It has no stamp, so it is found anew each time.
        self.listing_problems: dict[str, list[Problem]] = {}
        # The stamps that the settings and history had when this process last took them in.
        self._settings_stamp = ""
        self._history_stamps: dict[str, str] = {}
        # How often this process has changed the index by more than its own ratings, and the cards that it rated since.
        self._changes = 0
        self.rated: list[str] = []
        # Ratings that are on disk, and wait to be taken in together; and the ids of their cards.
        self._waiting: list[Appended] = []
        self._waiting_cards: set[str | None] = set()
        self._device: str | None = None
        # Whether some events are counted from the spare, because git took them out of their files.
        self.has_missing_events = False
        with self.lock:
            self.database = self._connect()

    def _connect(self, afresh: bool = False) -> sqlite3.Connection:
        return connect(self.workspace, afresh)

    def rows(self, query: str, *parameters: object) -> list[Any]:
        self.catch_up()
        return self.peek(query, *parameters)

    def peek(self, query: str, *parameters: object) -> list[Any]:
        """As `rows`, for what the waiting ratings cannot change. `catch_up_on` makes that so for some cards."""
        try:
            return self.database.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError:
            self.rebuild()
            return self.database.execute(query, parameters).fetchall()

    def value(self, query: str, *parameters: object) -> Any:
        rows = self.rows(query, *parameters)
        return rows[0][0] if rows else None

    def card_ids(self, versions: Iterable[str]) -> dict[str, str]:
        versions = list(versions)
        return card_ids(versions, self.peek(LATER_VERSIONS, listed(versions)))

    @property
    def device(self) -> str:
        self._device = self._device or user.device_name()
        return self._device

    @property
    def waiting_seq(self) -> int:
        return self._waiting[-1].events[-1].seq if self._waiting else 0

    def revision(self) -> tuple[int, int]:
        """It differs after any change by any process, except for the ratings in `rated`."""
        return self._changes, self.peek("PRAGMA data_version")[0][0]

    def refresh(self) -> None:
        """Read whatever changed."""
        self._device = None
        self.catch_up()
        self._update(self._read_everything)

    def refresh_history(self) -> None:
        if not self._has_all_history():
            self.catch_up()
            self._update(self._read_history)

    def add(self, written: "Sequence[Appended]") -> None:
        """Take in the events in hand, without reading their lines back. Call it under the lock that wrote them.

        Ratings wait until something asks about their cards or about many, since a sitting's take little longer together
        than one does alone. If this process dies first, the next reads them from the file.
        """
        events = [event for appended in written for event in appended.events]
        self._history_stamps |= {appended.file: stamp(appended.after) for appended in written}
        self._waiting += written
        if all(isinstance(event, Rated | Described) for event in events):
            self._waiting_cards.update(event.card for event in events)
            self.rated += [event.card for event in events if isinstance(event, Rated) and event.card]
        else:
            self._changed()
            self.catch_up()
        if len(self._waiting_cards) > _MOST_WAITING:
            self.catch_up()

    def add_latest(self, written: "Appended") -> None:
        """As `add`, for events that are alike and each its card's latest, which may spare replaying the cards."""
        from plainlearn.collection.history_index import HistoryIndexer

        def bring_in(changes: Changes) -> None:
            HistoryIndexer(self.database, self.workspace, changes).add([written])
            changes.latest = written.events[0] if len(changes.versions) == len(written.events) else None

        self.catch_up()
        self._history_stamps[written.file] = stamp(written.after)
        self._changed()
        self._update(bring_in)

    def catch_up_on(self, cards: Iterable[str]) -> bool:
        """Whether a rating of one of these cards was waiting."""
        if waits := not self._waiting_cards.isdisjoint(cards):
            self.catch_up()
        return waits

    def catch_up(self) -> None:
        if self._waiting:
            from plainlearn.collection.history_index import HistoryIndexer

            written, self._waiting, self._waiting_cards = self._waiting, [], set()
            self._update(lambda changes: HistoryIndexer(self.database, self.workspace, changes).add(written))

    def is_current(self, file: str) -> bool:
        """Whether this file, the settings and history are as the index has them. Other files are not looked at."""
        if file != history.FOLDER:
            known = self.peek("SELECT stamp FROM files WHERE name = ?", file)
            if known != [(self._stamp(file),)]:
                return False
        return self._settings_stamp == self._stamp(SETTINGS_FILE) and self._has_all_history()

    def close(self) -> None:
        self.catch_up()
        self.database.close()

    def rebuild(self) -> None:
        with self.lock:
            self.database.close()
            self._waiting, self._waiting_cards = [], set()
            self._changed()
            self.database = self._connect(afresh=True)
            try:
                self._transact(self._read_everything)
            except sqlite3.OperationalError:
                # A full disk must not keep anyone from reading their cards.
                self.database.close()
                self.database = in_memory()
                self._transact(self._read_everything)

    def _stamp(self, name: str) -> str:
        status = self.workspace.status(name)
        return stamp(status) if status else "absent"

    def _has_all_history(self) -> bool:
        """Git and its like replace files, which changes the folder. Earlier months are not added to in place."""
        month = f"{history.FOLDER}/{clock.now() - timedelta(days=2):%Y-%m}"
        stamps = self._history_stamps.items()
        return all(self._stamp(name) == known for name, known in stamps if name >= month or name == history.FOLDER)

    def _changed(self) -> None:
        self._changes, self.rated = self._changes + 1, []

    def _update(self, bring_in: Callable[[Changes], None]) -> None:
        with self.lock:
            try:
                self._transact(bring_in)
            except sqlite3.DatabaseError:
                self.rebuild()

    def _transact(self, bring_in: Callable[[Changes], None]) -> None:
        database, changes = self.database, Changes()
        database.execute("BEGIN")
        try:
            with collector_paused():
                bring_in(changes)
                if changes.versions or changes.relink:
                    self._follow(changes)
            if changes.is_first:
                create_indexes(database, STATE_INDEXES)
                put_meta(database, "built", 1)
            database.execute("COMMIT")
        except BaseException:
            self._history_stamps = {history.FOLDER: ""}
            database.rollback()
            raise
        if changes.is_first:
            use_log(database)
        if changes.relink:
            self._changed()

    def _follow(self, changes: Changes) -> None:
        """From what came in to the states of the cards."""
        from plainlearn.collection.replay import update_states

        # The index's own settings, which another process may have changed since this one last looked.
        database, settings = self.database, Settings(**json.loads(get_meta(self.database, "settings"))[1])
        if changes.relink or (not changes.only_ratings and touches_kept(database, changes.versions)):
            from plainlearn.collection.content_index import ContentIndexer

            ContentIndexer(database, self.workspace, settings, changes).read_kept()
            changes.latest = None
        if may_have_changed(database, changes):
            from plainlearn.collection.relinking import relink

            relink(database, changes)
            changes.latest = None
        update_states(database, settings, changes)

    def _read_everything(self, changes: Changes) -> None:
        changes.is_first = not get_meta(self.database, "built")
        self._read_settings(changes)
        self._read_content(changes)
        self._read_history(changes)

    def _read_settings(self, changes: Changes) -> None:
        status = self.workspace.status(SETTINGS_FILE)
        cached = json.loads(get_meta(self.database, "settings") or "[null, {}]")
        if cached[0] != self._stamp(SETTINGS_FILE) or tuple(cached[1]) != Settings._fields:
            from plainlearn.workspace.settings_file import load_settings

            trusted = settled_stamp(status) if status else "absent"
            settings, problems = load_settings(self.workspace)
            cached = [trusted, settings._asdict()]
            put_meta(self.database, "settings", json.dumps(cached))
            self.database.execute("DELETE FROM problems WHERE file = ?", (SETTINGS_FILE,))
            store_problems(self.database, problems)
        now, self._settings_stamp = Settings(**cached[1]), cached[0]
        if now != self.settings:
            self.settings = now
            self._changed()
        if self._differs(
            "scheduling",
            [now.scheduler, now.curve, now.retention, now.fsrs_parameters, now.maximum_interval, now.exam_date],
        ):
            changes.touch(version for (version,) in self.database.execute("SELECT version FROM cards"))

    def _differs(self, key: str, value: object) -> bool:
        text = json.dumps(value)
        if differs := get_meta(self.database, key) != text:
            put_meta(self.database, key, text)
        return bool(differs)

    def _read_content(self, changes: Changes) -> None:
        claimed = {SETTINGS_FILE}
        differences = []
        for source in self._sources:
            problems = self.listing_problems[source.name] = []
            found = [item for item in source.find(self.workspace, self.settings, problems) if item[0] not in claimed]
            claimed.update(name for name, _status in found)
            if source.adapted:
                source = source.adapted(self.workspace, (name for name, _status in found), problems)
            if self._differs(f"source {source.name}", source.signature(self.settings)):
                self.database.execute("UPDATE files SET stamp = '', size = -1 WHERE source = ?", (source.name,))
            differences.append((source, self._compare(source.name, dict(found))))
        if any(changed or gone for _source, (changed, gone) in differences):
            from plainlearn.collection.content_index import ContentIndexer

            indexer = ContentIndexer(self.database, self.workspace, self.settings, changes)
            indexer.forget(name for _source, (_changed, gone) in differences for name in gone)
            for source, (changed, _gone) in differences:
                indexer.read(source, changed)
        if changes.is_first:
            create_indexes(self.database, CONTENT_INDEXES)
        elif changes.relink:
            self.database.execute("DELETE FROM decks WHERE NOT EXISTS (SELECT 1 FROM cards WHERE deck = decks.no)")

    def _read_history(self, changes: Changes) -> None:
        problems = self.listing_problems[history.FOLDER] = []
        folder = self.workspace.status(history.FOLDER)
        files = dict(self.workspace.walk(history.FOLDER, (".jsonl",), problems))
        self._history_stamps = {name: stamp(status) for name, status in files.items()}
        self._history_stamps[history.FOLDER] = settled_stamp(folder) if folder else "absent"
        changed, gone = self._compare(history.FOLDER, files)
        missing = missing_files(self.workspace, files, changed, problems)
        self.has_missing_events = bool(missing)
        if missing:
            changed, gone = self._compare(history.FOLDER, files | missing)
        if changed or gone:
            from plainlearn.collection.history_index import HistoryIndexer

            HistoryIndexer(self.database, self.workspace, changes).read(changed, gone)
            self._changed()
        if changes.is_first:
            create_indexes(self.database, EVENT_INDEXES)

    def _compare(self, source: str, files: dict[str, os.stat_result]) -> _Difference:
        known = dict(self.database.execute("SELECT name, stamp FROM files WHERE source = ?", (source,)))
        changed = {name: status for name, status in files.items() if known.get(name) != stamp(status)}
        return changed, known.keys() - files.keys()
