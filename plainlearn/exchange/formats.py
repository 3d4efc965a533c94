"""The table of formats. A new format is one module and one row here, and its module is loaded only when it is used."""

import pkgutil
import re
import shlex
import sys
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.decks.writer import NewCard, cards_of
from plainlearn.exchange.foreign import damaged, rows_of
from plainlearn.exchange.incoming import Incoming
from plainlearn.exchange.merger.merge import merge
from plainlearn.exchange.receipts import earlier_choice, whole_guids
from plainlearn.exchange.transfer import (
    WORDS,
    Destination,
    ExportReport,
    ExportRequest,
    ImportReport,
    ImportRequest,
    Layout,
)
from plainlearn.vocab.entry import FOLDERS
from plainlearn.workspace.bulk import collector_paused
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SETTINGS_FILE

Importer = Callable[[ImportRequest, Destination], Incoming]
Exporter = Callable[[Collection, ExportRequest], ExportReport]
_ZIP, _SQLITE, _OLD_OFFICE = b"PK\3\4", b"SQLite format 3\0", b"\xd0\xcf\x11\xe0"
_BACKUP = re.compile(rb'\s*\{\s*"plainlearn"\s*:')
_WORD_BOOK = rb"(?:<\?xml[^>]*>\s*)?<wordbook\b"
_SAMPLES = 5
_DICTIONARIES = (".mdx", ".mdd", ".ifo")
_PRACTICE_FILES = ("learner-profile", "progress-db", "mistakes-db", "mastery-db", "spaced-repetition", "session-log")


class Probe:
    """What can be seen of a file or folder without reading it whole."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_folder, self.start = path, path.is_dir(), b""
        if path.is_file():
            with open(path, "rb") as file:
                self.start = file.read(4096)
        elif not self.is_folder:
            raise LearnError(_("this is no regular file; save the list as one first"), str(path))

    def has_suffix(self, *suffixes: str) -> bool:
        return not self.is_folder and self.path.suffix.lower() in suffixes

    def holds(self, *names: str) -> bool:
        """Whether it is a folder with any of these."""
        return self.is_folder and any((self.path / name).exists() for name in names)

    def packs(self, prefix: str) -> bool:
        """Whether it is an archive with a name that starts so."""
        return any(name.startswith(prefix) for name in self._members)

    def has_tables(self, *names: str) -> bool:
        return self._tables.issuperset(names)

    def has_fields(self, table: str, field: str) -> bool:
        return self.has_tables(table) and (field,) in rows_of(
            self.path, f"SELECT name FROM pragma_table_info('{table}')"
        )

    def has_columns(self, *names: bytes) -> bool:
        # Without its NULs, UTF-16 reads as ASCII.
        lines = self.start.replace(b"\0", b"").replace(b" ", b"_").lower().splitlines()[:10]
        return self.is_text and any(all(name in line for name in names) for line in lines)

    def starts_with(self, pattern: bytes) -> bool:
        """Whether its text does, after any byte order mark and space."""
        return bool(re.match(pattern, self.start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")))

    @property
    def is_text(self) -> bool:
        return not (self.is_folder or self.start.startswith((_ZIP, _SQLITE, _OLD_OFFICE)))

    @cached_property
    def _members(self) -> list[str]:
        if not self.start.startswith(_ZIP):
            return []
        try:
            with zipfile.ZipFile(self.path) as archive:
                return archive.namelist()
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise damaged(self.path) from None

    @cached_property
    def _tables(self) -> set[str]:
        query = "SELECT name FROM sqlite_master WHERE type = 'table'"
        return {str(name).lower() for (name,) in rows_of(self.path, query)} if self.start.startswith(_SQLITE) else set()


class Format(NamedTuple):
    name: str
    # Its Importer and Exporter, each as `module:function` in this package.
    importer: str = ""
    exporter: str = ""
    recognises: Callable[[Probe], bool] | None = None
    # Whether --as and the options for a list's layout apply.
    is_list: bool = False


# The first that recognises a path imports it. Our CSV and JSON may have been through a spreadsheet or an editor, so
# lists know them too, by their content.
FORMATS = (
    Format(
        "anki",
        "anki.importer:read_package",
        "anki.exporter:write_package",
        lambda probe: probe.has_suffix(".apkg", ".colpkg") or probe.packs("collection.anki2"),
    ),
    Format("csv", exporter="backup:write_csv"),
    Format("json", "backup:read_backup", "backup:write_json", lambda p: bool(_BACKUP.match(p.start)), is_list=True),
    Format("revlog", "revlog:read_log", "revlog:write_log", lambda p: p.has_columns(b"card_id", b"review_time")),
    Format("fluent", "fluent:read_databases", "", lambda p: p.holds(*(f"{name}.json" for name in _PRACTICE_FILES))),
    Format("kindle", "kindle:read_vocabulary", "", lambda p: p.has_tables("words", "lookups"), is_list=True),
    Format("koreader", "koreader:read_vocabulary", "", lambda p: p.has_fields("vocabulary", "due_time"), is_list=True),
    Format(
        "hashcards",
        "hashcards:read_progress",
        "",
        lambda p: p.holds("hashcards.db") or p.has_tables("cards", "reviews"),
    ),
    Format(
        "english-learner",
        "english_learner:read_store",
        "english_learner:write_store",
        lambda p: p.holds("words", "phrases"),
    ),
    Format("youdao", "youdao:read_word_book", "", lambda p: p.starts_with(_WORD_BOOK), is_list=True),
    Format("xlsx", "lists:read_workbook", "", lambda probe: probe.packs("xl/"), is_list=True),
    Format("text", "lists:read_list", "", lambda p: p.is_text and not p.has_suffix(*_DICTIONARIES), is_list=True),
)
EXPORTS = {format_.name: format_ for format_ in FORMATS if format_.exporter}


def detect(path: Path) -> Format:
    probe = Probe(path)
    for format_ in FORMATS:
        if format_.recognises and format_.recognises(probe):
            return format_
    raise LearnError(_refusal(probe), str(path))


def _refusal(probe: Probe) -> str:
    if probe.is_folder:
        return _(
            "this folder cannot be imported; if it holds notes, study them where they are: learn -C {path} study",
            path=shlex.quote(str(probe.path)),
        )
    if probe.has_suffix(*_DICTIONARIES):
        return _("this is a dictionary, and no list; run: learn dict add {path}", path=shlex.quote(str(probe.path)))
    if probe.start.startswith(_ZIP):
        return _("this archive is no Anki package or Excel file; save the list as .xlsx or CSV")
    if probe.start.startswith(_OLD_OFFICE):
        return _("this is an old or locked Office file; save it as .xlsx or CSV")
    if probe.has_tables("notes", "revlog"):
        return _("this is Anki's own database; in Anki, export it as a .colpkg, and import that")
    return _("this is no format that can be imported; `learn import --help` lists them")


@collector_paused()
def import_from(collection: Collection, request: ImportRequest, format_: Format, dry_run: bool = False) -> ImportReport:
    """A dry run gives the same report, without today's count here, and writes nothing."""
    if (request.into or request.layout != Layout()) and not format_.is_list:
        raise UsageError(_("this is no list, so only --deck and --dry-run apply to it"), str(request.path))
    if request.fields is not None and not format_.importer.startswith("anki."):
        raise UsageError(_("--fields and --no-fields are only for Anki's packages; leave it out"), str(request.path))
    read: Importer = pkgutil.resolve_name(f"{__package__}.{format_.importer}")
    choice = earlier_choice(collection, request.name) if format_.is_list and not request.into else None
    with ExitStack() as resources:
        incoming = read(request, Destination(collection.settings, choice, resources, partial(whole_guids, collection)))
        _take_samples(incoming)
        merge(collection, incoming, request, dry_run)
    return incoming.report


def _take_samples(incoming: Incoming) -> None:
    report = incoming.report
    if notes := (incoming.notes or incoming.dated_notes)[:_SAMPLES]:
        report.samples = [(*_as_asked(note.text.card), note.deck) for note in notes]
    elif incoming.words:
        entries, report.into = (word.entry for word in incoming.words.words[:_SAMPLES]), WORDS
        report.samples = [(e.headword, "; ".join(m.text for m in e.meanings), incoming.words.name) for e in entries]


def _as_asked(note: NewCard) -> tuple[str, str]:
    """The sides of its first card."""
    first = next(iter(cards_of(note)), note)
    return first.front, first.back or ""


def export_to(collection: Collection, request: ExportRequest, format_: Format) -> ExportReport:
    _require_harmless(collection, request.path)
    write: Exporter = pkgutil.resolve_name(f"{__package__}.{format_.exporter}")
    return write(collection, request)


def _require_harmless(collection: Collection, path: Path) -> None:
    """A slip in the name must not cost a deck, a shard or history."""
    workspace = collection.workspace
    if str(path) == "-" or path.parent == Path("/dev") or (path.exists() and not (path.is_file() or path.is_dir())):
        raise UsageError(_("an export needs a file of its own; give its name"), str(path))
    if workspace.holds(path):
        name = path.resolve().relative_to(workspace.root).as_posix()
        is_own = name == SETTINGS_FILE or name.partition("/")[0] in (*FOLDERS.values(), history.FOLDER)
        if is_own or collection.cards_at(name, sys.maxsize):
            raise UsageError(_("this is part of your workspace; export to another place"), str(path))
