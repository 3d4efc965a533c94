"""The SQLite file that holds the index: its tables, and opening it. Days are ordinals, and instants microseconds."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from plainlearn import __version__
from plainlearn.history.events import FOR_DEVICE, TYPES, Described, DescribedPart, Event, Unknown
from plainlearn.history.lines import restore
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import freeze, thaw
from plainlearn.workspace.paths import PRIVATE_FOLDER, Workspace

# Raise this with any change to the tables, or to what a reader or scheduler makes of the same files.
VERSION = 41

OUT, NEW, SCHEDULED = 0, 1, 2

TABLES = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The highest sequence number and the latest instant of any event.
CREATE TABLE highest (seq INT, utc INT);
INSERT INTO highest VALUES (0, 0);

-- size, crc and lines describe the part that has been read.
CREATE TABLE files (
    no INTEGER PRIMARY KEY, name TEXT UNIQUE, source TEXT, stamp TEXT, size INT, crc INT, lines INT
);
CREATE INDEX files_by_source ON files (source);
CREATE TABLE problems (file TEXT, line INT, level TEXT, message TEXT);
CREATE INDEX problems_by_file ON problems (file);

CREATE TABLE decks (
    no INTEGER PRIMARY KEY, spec TEXT UNIQUE, name TEXT, material TEXT, has_options INT
);

-- The last text of each long file, so that only what differs from it is parsed after an edit.
CREATE TABLE texts (file TEXT PRIMARY KEY, data BLOB);

-- One row for each place where a card stands. Of duplicates, only the first is live. Positions order the cards of a
-- file, and have gaps between them for cards that are added.
CREATE TABLE cards (
    no INTEGER PRIMARY KEY, version TEXT, file TEXT, position INT,
    kind TEXT, deck INT, material TEXT, rank TEXT, note INT, tags TEXT, front TEXT, back TEXT, details TEXT,
    question_key INT, answer_key INT, priority INT,
    -- What replay makes of it. The defaults are a new card's.
    live INT DEFAULT 1, id TEXT, queue INT, turn INT, ready INT DEFAULT 0, state TEXT DEFAULT 'new',
    studied INT DEFAULT 0, first_day INT, rated_at INT, rated_seq INT, flag INT DEFAULT 0, buried_until INT DEFAULT 0,
    -- Its memory.
    stage TEXT DEFAULT 'new', due INT, retry INT, reps INT DEFAULT 0, lapses INT DEFAULT 0, last_day INT,
    last_lapse INT, interval INT DEFAULT 0, step INT DEFAULT 0, ease INT DEFAULT 250, stability REAL, difficulty REAL,
    learning_step INT DEFAULT 0, due_at INT
);
-- Apart from the cards, because one new line moves all that follow it.
CREATE TABLE lines (no INTEGER PRIMARY KEY, line INT);

-- Every event but ratings. key and target stand for ids, and several rows may share a key. data is the event's line,
-- and misfits lists its fields of the wrong type. An unknown event has an empty type.
CREATE TABLE events (
    key TEXT, file INT, utc INT, seq INT, day INT, type TEXT, version TEXT, flow TEXT, target TEXT, data BLOB,
    misfits TEXT
);
CREATE INDEX events_by_target ON events (target) WHERE target IS NOT NULL;
CREATE VIEW in_force AS SELECT * FROM events
    WHERE type != 'undo' AND NOT EXISTS (SELECT 1 FROM events AS undo WHERE undo.target = events.key);

-- A version's packed ratings: those in force, and those that are undone or repeated. last_utc is of all of them, and
-- the rest of those in force: counted_day leaves out cram and imported ones, and own_seq imported ones.
CREATE TABLE review_logs (
    version TEXT, last_utc INT, last_day INT, counted_day INT, own_seq INT, ratings BLOB, aside BLOB
);
CREATE TABLE tallies (day INTEGER PRIMARY KEY, ratings INT, ms INT);

-- The card that each version belongs to, for versions other than a card's first.
CREATE TABLE lineage (version TEXT PRIMARY KEY, card TEXT) WITHOUT ROWID;
CREATE INDEX lineage_by_card ON lineage (card);
-- Versions that history describes or rates, and no file holds.
CREATE TABLE absent (version TEXT PRIMARY KEY) WITHOUT ROWID;
-- Matches that history does not hold yet (sure = 1), and those left to the learner.
CREATE TABLE matches (old TEXT, new TEXT, sure INT);
-- Cards that have been studied and that no file holds, as last described, unless the learner has dismissed them.
CREATE TABLE orphans (card TEXT PRIMARY KEY, version TEXT, front TEXT, back TEXT, file TEXT) WITHOUT ROWID;
-- Cards that are gone with no heir, which history does not say yet.
CREATE TABLE unnoted (version TEXT, front TEXT);
-- Versions whose events can change the outcome of matching.
CREATE TABLE suspects (version TEXT PRIMARY KEY) WITHOUT ROWID;
"""

# True of a row of `events` that may bear on which versions are one card.
BEARS_ON_IDENTITY = f"flow IS NOT '{FOR_DEVICE}'"

# Made after the first load, which is much quicker than keeping them up during it.
LOGS_BY_VERSION = "review_logs_by_version ON review_logs (version)"
EVENT_INDEXES = (
    LOGS_BY_VERSION,
    "events_by_version ON events (version, type)",
    "events_by_type ON events (type, day)",
    "review_logs_by_day ON review_logs (last_day, counted_day)",
)
CONTENT_INDEXES = (
    "cards_by_version ON cards (version)",
    "cards_by_file ON cards (file, position)",
    "cards_by_deck ON cards (deck)",
    "cards_by_question ON cards (question_key)",
    "cards_by_answer ON cards (answer_key)",
    "cards_by_note ON cards (note) WHERE note IS NOT NULL",
)
STATE_INDEXES = (
    "cards_duplicated ON cards (version) WHERE NOT live",
    f"cards_scheduled ON cards (ready, id, retry, note, deck, learning_step, queue) WHERE queue = {SCHEDULED}",
    f"cards_new ON cards (material, turn, rank, file, position, ready, queue) WHERE queue = {NEW}",
    "cards_introduced ON cards (material, first_day) WHERE first_day IS NOT NULL",
    "cards_retried ON cards (retry) WHERE retry IS NOT NULL",
    "cards_in_steps ON cards (ready) WHERE learning_step != 0",
)

# Of a row of `cards`: a word that was only saved. Every other new card is in the queue.
UNQUEUED = f"state = 'new' AND +queue = {OUT}"
# For `column IN {AMONG}`, with `listed(values)` as the parameter.
AMONG = "(SELECT value FROM json_each(?))"
# The columns of `events` that `stored_event` takes.
EVENT = "type, data, misfits"
# The card that the version of the row named `e` belongs to today.
CARD = "coalesce((SELECT card FROM lineage WHERE lineage.version = e.version), e.version)"
KEY_BYTES = 16
# Both kinds of description have one type in `events`.
STORED_AS = {DescribedPart.type: Described.type}
_encode = json.JSONEncoder(check_circular=False).encode
# Up to 48 MB, which only a large rebuild comes to use.
_LARGE_CACHE = "PRAGMA cache_size = -49152"
_FILES = ("index.db", "index.db-wal", "index.db-shm", "index.db-journal")


class Condition(NamedTuple):
    """SQL for a row of `cards`."""

    sql: str
    parameters: tuple[object, ...]


def key_of(id_: str) -> str:
    """An event's id at a fixed length. Those that we write are their own keys, and shorter ones keep their order."""
    if len(id_.encode()) == KEY_BYTES or (len(id_) < KEY_BYTES and id_.isascii()):
        return id_.ljust(KEY_BYTES) if id_.isascii() else id_
    from hashlib import blake2b

    return id_.encode().hex()[:2] + blake2b(id_.encode(), digest_size=KEY_BYTES // 2 - 1).hexdigest()


def stored_event(type_: str, data: bytes, misfits: str | None) -> Event:
    """From the `EVENT` columns of a row."""
    if type_ == Described.type and b'"part"' in data:
        type_ = _field(data, "type")
    return restore(data, TYPES.get(type_, Unknown), json.loads(misfits) if misfits else ())


def listed(values: Iterable[object]) -> str:
    return _encode(list(values))


def batches(versions: Iterable[str]) -> Iterator[list[str]]:
    """Few enough at a time to keep memory flat."""
    rest = iter(versions)
    while batch := list(islice(rest, 1000)):
        yield batch


def connect(workspace: Workspace, afresh: bool = False) -> sqlite3.Connection:
    """The index, emptied if it is corrupt, outdated or from another folder. Call it under the lock.

    Where `.learn/` cannot be written, it lives in memory for as long as the process does.
    """
    folder = workspace.root / PRIVATE_FOLDER
    with contextlib.suppress(OSError):
        if not (folder / ".gitignore").exists():
            _make_private_folder(workspace)
        if not folder.is_symlink() and os.access(folder, os.W_OK):
            paths = [folder / name for name in _FILES]
            for emptied in (afresh or any(path.is_symlink() for path in paths), True):
                for path in paths if emptied else ():
                    path.unlink(missing_ok=True)
                if database := _open(str(paths[0]), _origin(workspace)):
                    return database
    return in_memory()


def _origin(workspace: Workspace) -> str:
    return f"{VERSION} {__version__} {workspace.root.stat().st_ino}"


def private_index(workspace: Workspace, afresh: bool = False) -> sqlite3.Connection:
    """A temporary index, which starts as a copy of the workspace's if that is sound and can be read at once."""
    database = _open("", "private")
    assert database
    folder = workspace.root / PRIVATE_FOLDER
    if afresh or _has_links(folder):
        return database
    with contextlib.suppress(sqlite3.Error, OSError):
        address = f"{(folder / _FILES[0]).as_uri()}?mode=rw"
        with contextlib.closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=0)) as shared:
            shared.execute("BEGIN")
            if get_meta(shared, "origin") == _origin(workspace) and get_meta(shared, "built"):
                shared.backup(database)
    return database


def shared_index(workspace: Workspace) -> sqlite3.Connection | None:
    """The workspace's index if it is sound and built. It needs no lock, since it makes and deletes nothing."""
    folder = workspace.root / PRIVATE_FOLDER
    if _has_links(folder) or not (folder / _FILES[0]).is_file():
        return None
    database = _open(str(folder / _FILES[0]), _origin(workspace))
    if database and not get_meta(database, "built"):
        database.close()
        return None
    return database


def _has_links(folder: Path) -> bool:
    return any(path.is_symlink() for path in (folder, *(folder / name for name in _FILES)))


def in_memory() -> sqlite3.Connection:
    database = _open(":memory:", "memory")
    assert database
    return database


def _make_private_folder(workspace: Workspace) -> None:
    folder = workspace.root / PRIVATE_FOLDER
    folder.mkdir(exist_ok=True)
    if not folder.is_symlink():
        with open(folder / ".gitignore", "x", encoding="utf-8") as file:
            file.write("*\n")


def _open(path: str, origin: str) -> sqlite3.Connection | None:
    database = None
    try:
        database = sqlite3.connect(path, isolation_level=None, timeout=30, check_same_thread=False)
        database.create_function("fold", 1, str.casefold, deterministic=True)
        # Unlike json_extract, it takes every line that history does, such as one with NaN.
        database.create_function("field", 2, _field, deterministic=True)
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute(_LARGE_CACHE)
        if not database.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchone():
            database.executescript(f"BEGIN; {TABLES}")
            put_meta(database, "origin", origin)
            database.execute("COMMIT")
        if get_meta(database, "origin") == origin:
            if get_meta(database, "built"):
                use_log(database)
            return database
    except sqlite3.DatabaseError:
        pass
    if database:
        database.close()
    return None


def _field(line: bytes, name: str) -> str:
    return str(json.loads(line).get(name))


@contextlib.contextmanager
def scanning(database: sqlite3.Connection) -> Iterator[None]:
    """For reading every card once. Getting memory to keep their pages in would take as long as reading them."""
    database.execute("PRAGMA cache_size = -1000")
    try:
        yield
    finally:
        # A damaged index is closed when it is rebuilt.
        with contextlib.suppress(sqlite3.ProgrammingError):
            database.execute(_LARGE_CACHE)


def use_log(database: sqlite3.Connection) -> None:
    """Not before the first load, all of which a write-ahead log would have written twice."""
    database.execute("PRAGMA journal_mode = WAL")


def get_meta(database: sqlite3.Connection, key: str) -> Any:
    row = database.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put_meta(database: sqlite3.Connection, key: str, value: object) -> None:
    database.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def create_indexes(database: sqlite3.Connection, definitions: Iterable[str]) -> None:
    for definition in definitions:
        database.execute(f"CREATE INDEX IF NOT EXISTS {definition}")


def store_problems(database: sqlite3.Connection, problems: Iterable[Problem]) -> None:
    rows = ((p.file, p.line, p.level, json.dumps(freeze(p.message))) for p in problems)
    database.executemany("INSERT INTO problems VALUES (?, ?, ?, ?)", rows)


def stored_problem(row: tuple[str, int, str, str]) -> Problem:
    return Problem._make((*row[:3], thaw(json.loads(row[3]))))


class Changes:
    """What has come into the index, and must still be followed through to the cards' states."""

    def __init__(self) -> None:
        # The versions whose text or events changed. In the order met, their rows lie near each other.
        self.versions: dict[str, None] = {}
        # The review logs just stored, by version, which spares reading them back.
        self.review_logs: dict[str, bytes] = {}
        # The rows of `cards` after this one are fresh, and have the state of a new card.
        self.last_old_row = 1 << 62
        # Whether nothing came but ratings, which make no card and take none away.
        self.only_ratings = True
        # If nothing came but one event like this for each of the versions, and each is its card's latest.
        self.latest: Event | None = None
        # Whether links and matches must be worked out again whatever the versions are.
        self.relink = False
        # Whether the index is being built from nothing.
        self.is_first = False

    def touch(self, versions: Iterable[str]) -> None:
        self.versions.update(dict.fromkeys(versions))
        self.only_ratings = False
