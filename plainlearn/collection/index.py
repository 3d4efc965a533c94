"""The disposable index: brought up to date from the files, and rebuilt when it is damaged."""

import json
import os
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from plainlearn.collection import schema
from plainlearn.collection.changes import Changes, store_problems
from plainlearn.collection.database import connect, create_indexes, get_meta, in_memory, put_meta, use_log
from plainlearn.workspace import history
from plainlearn.workspace.bulk import collector_paused
from plainlearn.workspace.content import Reading, Source
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.files import stamp
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.paths import SETTINGS_FILE, Found, Workspace
from plainlearn.workspace.settings import Settings

_Difference = tuple[dict[str, os.stat_result], set[str]]


class Index:
    def __init__(self, workspace: Workspace, sources: Sequence[Source]) -> None:
        self.workspace, self._sources = workspace, sources
        self.lock = Lock(workspace.root)
        self.settings = Settings()
        # What went wrong while listing files. It has no stamp, so it is found anew each time.
        self.listing_problems: dict[str, list[Problem]] = {}
        with self.lock:
            self.database = connect(workspace)

    def rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self.database.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError:
            self.rebuild()
            return self.database.execute(query, parameters).fetchall()

    def value(self, query: str, *parameters: object) -> Any:
        rows = self.rows(query, *parameters)
        return rows[0][0] if rows else None

    def refresh(self, content: bool = True, appended: Mapping[str, str] | None = None) -> None:
        """Read what changed. Without `content`, only history is looked at.

        `appended` narrows that to files that were added to under this hold of the lock, each with its earlier stamp.
        """
        with self.lock:
            try:
                self._refresh(content, appended or {})
            except sqlite3.DatabaseError:
                self.rebuild()

    def rebuild(self) -> None:
        with self.lock:
            self.database.close()
            self.database = connect(self.workspace, afresh=True)
            try:
                self._refresh(True, {})
            except sqlite3.OperationalError:
                # A full disk must not keep anyone from reading their cards.
                self.database.close()
                self.database = in_memory()
                self._refresh(True, {})

    @collector_paused()
    def _refresh(self, content: bool, appended: Mapping[str, str]) -> None:
        self.database.execute("BEGIN")
        try:
            changes, first = Changes(), not get_meta(self.database, "built")
            if content or first:
                self._load_settings(changes)
                self._read_content(changes, first)
            self._read_history(changes, appended, first)
            if changes.versions or changes.relink:
                from plainlearn.collection.relinking import relink
                from plainlearn.collection.states import settle

                self._read_kept(changes)
                relink(self.database, changes)
                settle(self.database, self.settings, changes.versions)
            if first:
                create_indexes(self.database, schema.STATE_INDEXES)
                put_meta(self.database, "built", 1)
            self.database.execute("COMMIT")
            if first:
                use_log(self.database)
        except BaseException:
            self.database.rollback()
            raise

    def _load_settings(self, changes: Changes) -> None:
        status = self.workspace.status(SETTINGS_FILE)
        cached = json.loads(get_meta(self.database, "settings") or "[null, {}]")
        if cached[0] != (stamp(status) if status else "absent") or tuple(cached[1]) != Settings._fields:
            from plainlearn.collection.content_index import settled_stamp
            from plainlearn.workspace.settings_file import load_settings

            trusted = settled_stamp(status) if status else "absent"
            settings, problems = load_settings(self.workspace)
            cached = [trusted, settings._asdict()]
            put_meta(self.database, "settings", json.dumps(cached))
            self.database.execute("DELETE FROM problems WHERE file = ?", (SETTINGS_FILE,))
            store_problems(self.database, problems)
        self.settings = now = Settings(**cached[1])
        if self._differs("scheduling", [now.scheduler, now.curve, now.retention, now.fsrs_parameters]):
            changes.touch(version for (version,) in self.database.execute("SELECT version FROM cards"))

    def _differs(self, key: str, value: object) -> bool:
        text = json.dumps(value)
        if differs := get_meta(self.database, key) != text:
            put_meta(self.database, key, text)
        return bool(differs)

    def _read_content(self, changes: Changes, first: bool) -> None:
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
            differences.append((source, self._compare(source.name, found)))
        if any(changed or gone for _source, (changed, gone) in differences):
            from plainlearn.collection.content_index import ContentIndexer

            indexer = ContentIndexer(self.database, self.workspace, self.settings, changes)
            indexer.forget(name for _source, (_changed, gone) in differences for name in gone)
            for source, (changed, _gone) in differences:
                indexer.read(source, changed)
        if first:
            create_indexes(self.database, schema.CONTENT_INDEXES)
        elif changes.relink:
            self.database.execute("DELETE FROM decks WHERE NOT EXISTS (SELECT 1 FROM cards WHERE deck = decks.no)")

    def _read_history(self, changes: Changes, appended: Mapping[str, str], first: bool) -> None:
        changed = {name: status for name in appended if (status := self.workspace.status(name))}
        gone: set[str] = set()
        if first or not changed:
            problems = self.listing_problems[history.FOLDER] = []
            changed, gone = self._compare(history.FOLDER, self.workspace.walk(history.FOLDER, (".jsonl",), problems))
        if changed or gone:
            from plainlearn.collection.history_index import HistoryIndexer

            HistoryIndexer(self.database, self.workspace, changes).update(changed, gone, appended)
        if first:
            create_indexes(self.database, schema.EVENT_INDEXES)

    def _read_kept(self, changes: Changes) -> None:
        from plainlearn.collection.kept import kept_contents, touches_kept

        if changes.relink or touches_kept(self.database, changes.versions):
            from plainlearn.collection.content_index import ContentIndexer

            indexer = ContentIndexer(self.database, self.workspace, self.settings, changes)
            indexer.replace(history.FOLDER, Reading(kept_contents(self.database), []))

    def _compare(self, source: str, found: Iterable[Found]) -> _Difference:
        known = dict(self.database.execute("SELECT name, stamp FROM files WHERE source = ?", (source,)))
        files = dict(found)
        changed = {name: status for name, status in files.items() if known.get(name) != stamp(status)}
        return changed, known.keys() - files.keys()
