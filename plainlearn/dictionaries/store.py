"""One dictionary on disk. Whatever its format was, it is kept as an SQLite file with the same tables."""

import contextlib
import fcntl
import json
import os
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from plainlearn.dictionaries.records import (
    Backlink,
    DictionaryEntry,
    DictionaryInfo,
    Example,
    Form,
    Gloss,
    Listed,
    Note,
    RawEntry,
    Recording,
    Row,
    Wins,
    WordFacts,
)
from plainlearn.dictionaries.spelling import key_of, loose_key
from plainlearn.workspace import user
from plainlearn.workspace.bulk import collector_paused
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.files import TEMPORARY_SUFFIX, sync_folder
from plainlearn.workspace.messages import _

SUFFIX = ".sqlite"
_SYSTEM_FOLDERS = (
    "~/.stardict/dic",
    "~/.local/share/stardict/dic",
    "/usr/share/dictd",
    "/usr/share/stardict/dic",
    "/usr/local/share/dictd",
    "/usr/local/share/stardict/dic",
    "/opt/homebrew/share/dictd",
    "/opt/homebrew/share/stardict/dic",
)

SCHEMA_VERSION = 1

_TABLES = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -65536;
CREATE TABLE meta (version, about, recipe, size);
CREATE TABLE entries (key TEXT, loose TEXT, obscure, body);
CREATE TABLE forms (form TEXT, lemma TEXT, wins);
CREATE TABLE words (
    word TEXT PRIMARY KEY, zipf, level, ipa, function_word, worthwhile, suggestible
) WITHOUT ROWID;
CREATE TABLE lists (name, rank, word TEXT);
CREATE TABLE backlinks (term TEXT, rank, headword TEXT);
CREATE TABLE notes (kind TEXT, key TEXT, body TEXT);
CREATE TABLE recordings (key TEXT PRIMARY KEY, suffix TEXT, data BLOB);
CREATE TABLE sentences (text TEXT, translation TEXT, credit TEXT);
CREATE VIRTUAL TABLE sentence_words USING fts5 (
    text, translation, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 0'
);
"""
_INDEXES = """
CREATE INDEX entries_by_key ON entries (key, obscure);
CREATE INDEX entries_by_loose ON entries (loose) WHERE loose IS NOT NULL;
CREATE INDEX forms_by_form ON forms (form);
CREATE INDEX forms_by_lemma ON forms (lemma);
CREATE INDEX backlinks_by_term ON backlinks (term);
CREATE INDEX notes_by_key ON notes (kind, key);
INSERT INTO sentence_words (rowid, text, translation) SELECT rowid, spaced(text), spaced(translation) FROM sentences;
"""
_INSERTS: dict[type, str] = {
    Form: "INSERT INTO forms VALUES (?, ?, ?)",
    WordFacts: "INSERT OR IGNORE INTO words VALUES (?, ?, ?, ?, ?, ?, ?)",
    Listed: "INSERT INTO lists VALUES (?, ?, ?)",
    Backlink: "INSERT INTO backlinks VALUES (?, ?, ?)",
    Note: "INSERT INTO notes VALUES (?, ?, ?)",
    Recording: "INSERT OR IGNORE INTO recordings VALUES (?, ?, ?)",
    Example: "INSERT INTO sentences VALUES (?, ?, ?)",
}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_BATCH = 10_000


def added_folder() -> Path:
    return user.data_folder() / "dictionaries"


def built_folder() -> Path:
    """For what can be made again: the embedded dictionaries, and indexes of the system's."""
    chosen = os.environ.get("LEARN_DICTIONARY_CACHE")
    return Path(chosen).expanduser() if chosen else added_folder() / "built"


def system_folders() -> list[Path]:
    chosen = os.environ.get("LEARN_DICTIONARY_PATH")
    names = _SYSTEM_FOLDERS if chosen is None else chosen.split(os.pathsep)
    return [Path(name).expanduser() for name in names if name]


class UnreadableError(LearnError):
    def __init__(self, path: Path) -> None:
        message = _(
            "this dictionary is damaged or from another version; run: learn dict remove {name}, then add it again",
            name=path.stem,
        )
        super().__init__(message, str(path))


class Store:
    """`rebuild` makes the file anew if damage shows in the middle of a query."""

    def __init__(self, path: Path, rebuild: Callable[[], None] | None = None) -> None:
        self.path, self._rebuild = path, rebuild
        self._connect()
        self._opened()

    def _opened(self) -> None:
        """For a store of a special kind to make its caches."""

    def _connect(self) -> None:
        try:
            # Files are replaced whole and never changed, so SQLite can skip its locks.
            uri = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
            version, about, recipe, size = self._db.execute("SELECT * FROM meta").fetchone()
            if version != SCHEMA_VERSION:
                raise UnreadableError(self.path)
            self.about = DictionaryInfo(*json.loads(about))
            # A file that an earlier release made has neither notes nor sentences.
            self._has_notes = bool(self._db.execute("PRAGMA table_info(notes)").fetchall())
        except (sqlite3.DatabaseError, ValueError, TypeError):
            raise UnreadableError(self.path) from None
        self.recipe: str = recipe
        self.size: int = size

    def close(self) -> None:
        self._db.close()

    def _select(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError:
            if self._rebuild is None:
                raise UnreadableError(self.path) from None
        rebuild, self._rebuild = self._rebuild, None
        self.close()
        rebuild()
        self._connect()
        return self._select(query, *values)

    def _column(self, query: str, *values: object) -> list[str]:
        return [row[0] for row in self._select(query, *values)]

    def has(self, key: str) -> bool:
        return bool(self._select("SELECT 1 FROM entries WHERE key = ? LIMIT 1", key))

    def _bodies(self, key: str) -> list[str]:
        return self._column("SELECT body FROM entries WHERE key = ? ORDER BY rowid", key)

    def entries(self, key: str) -> list[DictionaryEntry]:
        try:
            return [_entry(body) for body in self._bodies(key)]
        except (ValueError, TypeError):
            raise UnreadableError(self.path) from None

    def keys_like(self, key: str) -> list[str]:
        """Keys that differ from this one only in accents, hyphens, dots and spaces."""
        return self._column("SELECT key FROM entries WHERE key = ?1 OR loose = ?1", loose_key(key))

    def phrases_from(self, word: str) -> list[str]:
        query = "SELECT key FROM entries WHERE key > ? AND key < ? AND NOT obscure"
        return self._column(query, word + " ", word + "!")

    def forms(self, key: str) -> list[Form]:
        query = "SELECT lemma, max(wins) FROM forms WHERE form = ? GROUP BY lemma ORDER BY min(rowid)"
        rows = self._select(query, key)
        return [Form(key, lemma, Wins(wins)) for lemma, wins in rows]

    def facts(self, key: str) -> WordFacts | None:
        rows = self._select("SELECT * FROM words WHERE word = ?", key)
        return WordFacts(*rows[0]) if rows else None

    def worthwhile(self, level: str) -> list[str]:
        return self._column("SELECT word FROM words WHERE level = ? AND worthwhile ORDER BY -zipf, word", level)

    def listed(self, list_name: str) -> list[str]:
        return self._column("SELECT word FROM lists WHERE name = ? ORDER BY rank, word", list_name)

    @cached_property
    def lists_by_word(self) -> dict[str, set[str]]:
        lists: dict[str, set[str]] = {}
        for name, word in self._select("SELECT name, word FROM lists"):
            lists.setdefault(word, set()).add(name)
        return lists

    def notes(self, kind: str, key: str) -> list[str]:
        query = "SELECT body FROM notes WHERE kind = ? AND key = ? ORDER BY rowid"
        return self._column(query, kind, key) if self._has_notes else []

    def sentences(self, wanted: Sequence[Sequence[str]], column: str, most: int) -> list[Example]:
        """Those whose `column` holds one spelling from each group. One that ends in a star is a word's start."""
        groups = (" OR ".join(map(_search_term, spellings)) for spellings in wanted)
        search = " AND ".join(f"{column}: ({group})" for group in groups)
        query = "SELECT * FROM sentences WHERE rowid IN (SELECT rowid FROM sentence_words(?) LIMIT ?)"
        return [Example(*row) for row in self._select(query, search, most)] if self._has_notes else []

    def all_sentences(self, most: int) -> list[Example]:
        rows = self._select("SELECT * FROM sentences LIMIT ?", most) if self._has_notes else []
        return [Example(*row) for row in rows]

    def recording(self, key: str) -> Recording | None:
        """Only of an MDict dictionary."""
        return next((Recording(*row) for row in self._select("SELECT * FROM recordings WHERE key = ?", key)), None)

    def recording_count(self) -> int:
        return int(self._column("SELECT count(*) FROM recordings")[0])

    def backlinks(self, term: str) -> list[Backlink]:
        rows = self._select("SELECT * FROM backlinks WHERE term = ? ORDER BY rank, rowid", term)
        return [Backlink(*row) for row in rows]

    def spellings(self, shortest: int, longest: int, phrases: bool) -> list[str]:
        """What a misspelling of about this length might have been meant as."""
        if not phrases:
            query = "SELECT word FROM words WHERE suggestible AND length(word) BETWEEN ? AND ?"
            if words := self._column(query, shortest, longest):
                return words
        query = "SELECT key FROM entries WHERE length(key) BETWEEN ? AND ? AND NOT obscure"
        return [key for key in self._column(query, shortest, longest) if (" " in key) == phrases]


def _entry(body: str) -> DictionaryEntry:
    headword, ipa, senses, synonyms, antonyms, rough, obscure = json.loads(body)
    senses = tuple(Gloss(*(tuple(field) if isinstance(field, list) else field for field in sense)) for sense in senses)  # type: ignore[arg-type]
    return DictionaryEntry(headword, ipa, senses, tuple(synonyms), tuple(antonyms), rough, obscure)


def _spaced(text: str) -> str:
    """Chinese and Japanese are indexed by the character, and a word is found as a run of them."""
    return text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text)


def _search_term(spelling: str) -> str:
    quoted = _spaced(spelling.removesuffix("*")).replace('"', " ").replace("\0", " ")
    return f'"{quoted}"' + "*" * spelling.endswith("*")


def open_built(path: Path, recipe: str, build: Callable[[], None], kind: type[Store] = Store) -> Store:
    """Open a file that `build` makes, making it first if it is absent, damaged or from another recipe."""

    def rebuild() -> None:
        with folder_locked(path):
            build()

    if store := open_current(path, recipe, rebuild, kind):
        return store

    with folder_locked(path):
        # Another process may have built it while this one waited.
        if store := open_current(path, recipe, rebuild, kind):
            return store
        build()
        return kind(path, rebuild)


def open_current(
    path: Path, recipe: str, rebuild: Callable[[], None] | None = None, kind: type[Store] = Store
) -> Store | None:
    try:
        store = kind(path, rebuild)
    except UnreadableError:
        return None
    if store.recipe == recipe:
        return store
    store.close()
    return None


@contextlib.contextmanager
def folder_locked(path: Path) -> Iterator[None]:
    """Hold the right to write `path`. The lock is on its folder, so no lock file is left behind."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path.parent, os.O_RDONLY)
    except OSError as error:
        raise explain(error) from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        # A process that helps with a build holds the lock too, in case it outlives this one.
        os.set_inheritable(descriptor, True)
        yield
    finally:
        os.close(descriptor)


@collector_paused()
def write_store(path: Path, about: DictionaryInfo, rows: Iterable[Row], origin: str, recipe: str = "") -> None:
    """Call this under `locked`. `origin` is the file that the rows come from."""
    import msgspec

    # A fixed name, so that the next build clears away what a killed one left.
    temporary = path.with_name(f".{path.name}{TEMPORARY_SUFFIX}")
    try:
        temporary.unlink(missing_ok=True)
        with contextlib.closing(sqlite3.connect(temporary)) as db:
            db.create_function("spaced", 1, _spaced, deterministic=True)
            db.executescript(_TABLES)
            size = _insert(db, iter(rows), about.is_companion)
            if not size:
                raise LearnError(_("this dictionary has no entries; get a complete copy"), origin)
            meta = (SCHEMA_VERSION, msgspec.json.encode(about), recipe, size)
            db.execute("INSERT INTO meta VALUES (?, ?, ?, ?)", meta)
            db.executescript(_INDEXES)
        with open(temporary, "rb") as file:
            os.fsync(file.fileno())
        os.replace(temporary, path)
        sync_folder(path.parent)
    except OSError as error:
        raise explain(error) from error
    except sqlite3.OperationalError as error:
        message = _(
            "the dictionary could not be written ({cause}); check free space and permissions", cause=reported(error)
        )
        raise LearnError(message, str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _insert(db: sqlite3.Connection, rows: Iterator[Row], counts_all: bool) -> int:
    import msgspec

    size = 0
    while batch := list(islice(rows, _BATCH)):
        by_kind: dict[type, list[Any]] = defaultdict(list)
        for row in batch:
            by_kind[type(row)].append(row)
        entries = by_kind.pop(RawEntry, [])
        entries += [(key_of(e.headword), e.obscure, msgspec.json.encode(e)) for e in by_kind.pop(DictionaryEntry, [])]
        values = ((key, _loose(key), obscure, body) for key, obscure, body in entries)
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", values)
        # A wordnet's word is filed both ways, and counts once.
        size += (
            len(by_kind[Example]) + sum(note.kind != "synset" for note in by_kind[Note]) if counts_all else len(entries)
        )
        for kind, some in by_kind.items():
            db.executemany(_INSERTS[kind], some)
    return size


def _loose(key: str) -> str | None:
    return None if (loose := loose_key(key)) == key else loose
