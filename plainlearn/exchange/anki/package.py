"""A package, checked and unpacked by Anki's library, which is an optional extra, and what it holds as plain records."""

import base64
import binascii
import json
import math
import os
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, timedelta, timezone
from enum import IntEnum
from itertools import starmap
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

from msgspec import Struct

from plainlearn.exchange.foreign import rows_of
from plainlearn.exchange.incoming import MEDIA_FOLDER, Medium, Stage
from plainlearn.exchange.notes import content_name, portable
from plainlearn.workspace import clock, limits
from plainlearn.workspace.causes import reported
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.media import MEDIA_TYPES, media_type
from plainlearn.workspace.messages import _, deferred

try:
    from anki import import_export_pb2, notes_pb2
    from anki._backend import RustBackend
    from anki.collection import Collection as AnkiCollection
    from anki.decks import DeckId
    from anki.errors import BackendError
    from anki.models import NotetypeId
    from anki.notes import NoteId
except ImportError:
    raise MissingExtraError("anki") from None

__all__ = ["AnkiCollection", "BackendError", "DeckId", "NoteId", "NotetypeId", "import_export_pb2", "notes_pb2"]

# What both an import and an export count.
MEDIA = deferred("media files")
EMPTY = deferred("cards that are empty in Anki")
MISSING_MEDIA = deferred("media files that are missing or of an unknown kind")

# A card's `queue`. A step that ends within its day has a time, and a longer one a day.
SUSPENDED, BURIED, TIMED_STEP, DAY_STEP = -1, (-2, -3), 1, 3
# The comment of an archive that we wrote.
OWN_MARK = b"plainlearn"
_MOST_EXPANSION = 50
# A due number past this is a time in seconds, and not a count of days.
_A_TIME = 1_000_000_000
_MOST_DAYS = 100_000
_EPOCH, _DAY, _LATEST = date(1970, 1, 1).toordinal(), 86_400_000, 1 << 45
_EMBEDDED = re.compile(r"data:([\w/+.-]+);base64,(.*)", re.DOTALL)
_COLLECTIONS = {"collection.anki2", "collection.anki21", "collection.anki21b"}
_LEAVES_FOLDER = re.compile(r"(?:^|[/\\])\.\.(?:[/\\]|$)|^[/\\]")
_CHUNK = 1 << 20
# From RFC 8878, which defines Zstandard.
_FRAME, _SKIPPABLE_FRAME, _LARGEST_BLOCK = 0xFD2FB528, 0x184D2A5, 1 << 17
_RUN, _COMPRESSED = 1, 2


class RowKind(IntEnum):
    """The `type` of a row in the review log."""

    LEARNING = 0
    REVIEW = 1
    RELEARNING = 2
    FILTERED = 3
    MANUAL = 4


class AnkiCard(Struct, frozen=True):
    """For a card in a filtered deck, `deck` and `due` are those that it returns to."""

    note: int
    id: int
    ordinal: int
    deck: int
    modified: int
    stage: int
    queue: int
    due: int
    interval: int
    factor: int
    lapses: int
    left: int
    flag: int
    data: str

    @property
    def is_new(self) -> bool:
        return not self.stage

    @property
    def is_timed(self) -> bool:
        return self.due > _A_TIME

    @property
    def is_in_step(self) -> bool:
        """The first scheduler left a card that is being relearnt at the stage of review."""
        return self.stage != Stage.REVIEW or self.is_timed or self.queue == DAY_STEP

    @property
    def memory(self) -> dict[str, float]:
        """FSRS's state, if Anki kept one."""
        return self._numbers(stability="s", difficulty="d")

    @property
    def last_seen(self) -> int | None:
        """The millisecond of its last rating, which recent versions keep beside the log."""
        return next((round(time) * 1000 for time in self._numbers(time="lrt").values()), None)

    def _numbers(self, **keys: str) -> dict[str, float]:
        try:
            data = json.loads(self.data) if len(self.data) > len("{}") else {}
            numbers = {name: float(data[key]) for name, key in keys.items()} if data else {}
        except (ValueError, KeyError, TypeError, OverflowError):
            return {}
        return numbers if all(map(math.isfinite, numbers.values())) else {}


class AnkiNote(Struct, frozen=True):
    id: int
    guid: str
    type: int
    modified: int
    tags: str
    fields: list[str]
    cards: list[AnkiCard]


class LogRow(Struct, frozen=True):
    """One of the review log."""

    milliseconds: int
    rating: int
    interval: int
    last_interval: int
    factor: int
    duration: int
    kind: int

    @property
    def is_cram(self) -> bool:
        return not self.factor and self.kind == RowKind.FILTERED

    @property
    def is_reset(self) -> bool:
        return not self.factor and self.kind == RowKind.MANUAL


class Calendar(NamedTuple):
    """How a collection counts days. It comes from the package, so that every machine reaches the same dates."""

    created: int
    first_day: StudyDay
    zone: timezone
    # Added to a time in UTC, it brings the start of a study day to midnight.
    shift: int

    def moment(self, milliseconds: int) -> datetime:
        return datetime.fromtimestamp(_sound(milliseconds) / 1000, self.zone)

    def day(self, milliseconds: int) -> StudyDay:
        return date.fromordinal(_EPOCH + (_sound(milliseconds) + self.shift) // _DAY)

    def start_of(self, day: StudyDay) -> int:
        """In seconds."""
        return ((day.toordinal() - _EPOCH) * _DAY - self.shift) // 1000

    def due(self, card: AnkiCard) -> StudyDay:
        if card.is_timed:
            return self.day(card.due * 1000)
        return self.first_day + timedelta(days=min(max(card.due, -_MOST_DAYS // 10), _MOST_DAYS))


def scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="plainlearn-anki-")


class Package:
    """Its tables are read straight from the unpacked file, since the library hands each row over as JSON.

    The library locks that file, so read them before or after it is `opened`.
    """

    def __init__(self, path: Path, folder: str) -> None:
        """Anki's own import would change its ids and due days, so it is restored as a collection, in `folder`."""
        _check_file(path)
        with zipfile.ZipFile(path) as archive:
            self.is_own = archive.comment == OWN_MARK
        self._path, self._folder, self._file = path, folder, Path(folder, "collection.anki2")
        self._backend = RustBackend(langs=["en"])
        media = Path(folder, "collection.media")
        with self._explained():
            self._backend.import_collection_package(
                col_path=str(self._file),
                backup_path=str(path.absolute()),
                media_folder=str(media),
                media_db=f"{folder}/media.db",
            )
        media.mkdir(exist_ok=True)
        self.media = PackageMedia(media)
        ((self.card_count, self.row_count),) = self._rows("SELECT count(), (SELECT count() FROM revlog) FROM cards")

    @contextmanager
    def opened(self) -> Iterator[AnkiCollection]:
        with self._explained(), closing(AnkiCollection(str(self._file), self._backend)) as anki:
            yield anki

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BackendError as error:
            cause = " ".join(str(error).replace(self._folder, "").split())[:200].rstrip(".")
            message = _("Anki's library cannot read this package ({cause}); export it again", cause=reported(cause))
            raise LearnError(message, str(self._path)) from error
        except LearnError as error:
            raise error if error.file else LearnError(error.message, str(self._path)) from None

    def notes(self) -> list[AnkiNote]:
        """Oldest first. Other programs write packages too, and put anything in a column."""
        due = "iif(odid AND odue, odue, due)"
        numbers = ("nid", "id", "ord", "iif(odid, odid, did)", "mod", "type", "queue", due, "ivl", "factor", "lapses")
        cards: defaultdict[int, list[AnkiCard]] = defaultdict(list)
        query = f"SELECT {_whole((*numbers, 'left'))}, flags & 7, CAST(data AS TEXT) FROM cards ORDER BY id"
        for card in sorted(starmap(AnkiCard, self._rows(query)), key=attrgetter("ordinal")):
            cards[card.note].append(card)
        texts = "CAST(guid AS TEXT), CAST(tags AS TEXT), CAST(flds AS TEXT)"
        query = f"SELECT {_whole(('id', 'mid', 'mod'))}, {texts} FROM notes ORDER BY id"
        return [
            AnkiNote(id_, guid, type_, modified, tags, fields.split("\x1f"), cards[id_])
            for id_, type_, modified, guid, tags, fields in self._rows(query)
            if id_ in cards
        ]

    def logs(self, cards: Iterable[AnkiCard], is_first_scheduler: bool) -> defaultdict[int, list[LogRow]]:
        """By card id, each in the order of time."""
        # The first scheduler had three buttons for learning, so its 2 and 3 meant Good and Easy.
        rating = "ease + (ease IN (2, 3) AND type IN (0, 2))" if is_first_scheduler else "ease"
        columns = _whole(("cid", "id", rating, "ivl", "lastIvl", "factor", "time", "type"))
        ids = ",".join(str(card.id) for card in cards)
        logs: defaultdict[int, list[LogRow]] = defaultdict(list)
        for row in self._rows(f"SELECT {columns} FROM revlog WHERE cid IN ({ids}) ORDER BY cid, id"):
            logs[row[0]].append(LogRow(*row[1:]))
        return logs

    def reviewed(self) -> set[int]:
        return {card for (card,) in self._rows("SELECT DISTINCT cid FROM revlog")}

    def _rows(self, query: str) -> list[Any]:
        return rows_of(self._file, query, self._path)


def day_start_of(anki: AnkiCollection) -> str | None:
    hour = anki.get_config("rollover", None)
    return f"{hour % 24:02}:00" if type(hour) is int else None


def calendar_of(anki: AnkiCollection, day_starts_at: str) -> Calendar:
    """`day_starts_at` holds if the collection has none of its own."""
    born, lives = (_zone(anki.get_config(key, None)) for key in ("creationOffset", "localOffset"))
    zone = lives or born or timezone(clock.now().utcoffset() or timedelta())
    hours, minutes = map(int, (day_start_of(anki) or day_starts_at).split(":"))
    shift = (zone.utcoffset(None) - timedelta(hours=hours, minutes=minutes)) // timedelta(milliseconds=1)
    first_day = datetime.fromtimestamp(_sound(anki.crt * 1000) / 1000, born or zone).date()
    return Calendar(anki.crt, first_day, zone, shift)


def _whole(columns: Iterable[str]) -> str:
    return ", ".join(f"CAST({column} AS INT)" for column in columns)


def _zone(minutes_west: object) -> timezone | None:
    sound = type(minutes_west) is int and abs(minutes_west) < 24 * 60
    return timezone(timedelta(minutes=-int(str(minutes_west)))) if sound else None


def _sound(milliseconds: int) -> int:
    return milliseconds if _DAY < milliseconds < _LATEST else _DAY


class PackageMedia:
    """A package's pictures and sounds, and those that its import makes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = {_nfc(path.name): path for path in sorted(folder.iterdir()) if path.is_file()}
        self._folded = {name.casefold(): name for name in self._files}
        self._made_bytes = 0
        self.unused = set(self._files)
        self.missing: set[str] = set()

    def find(self, reference: str) -> str | None:
        spellings = (_nfc(reference), _nfc(unquote(reference)))
        exact = next((name for name in spellings if name in self._files), None)
        return exact or self._folded.get(spellings[1].casefold())

    def read(self, name: str) -> bytes:
        self.unused.discard(name)
        return self._files[name].read_bytes()

    def add(self, stem: str, data: bytes, suffix: str) -> str:
        """Keep a file that the import itself has made. Returns its name."""
        name = portable(content_name(stem, data, suffix))
        if name not in self._files:
            self._made_bytes += len(data)
            _require_fair_size(self._made_bytes, limits.PACKAGE_BYTES)
            self._files[name] = self._folder / name
            self._files[name].write_bytes(data)
        return name

    def link(self, reference: str, linked: list[Medium]) -> str:
        """The target of a link to a file that a note names. The file is added to `linked`."""
        if re.match("(?i)https?://", reference):
            return reference
        name = self._embedded(reference) if reference.startswith("data:") else self.find(reference)
        if name and media_type(name):
            self.unused.discard(name)
            linked.append(Medium(name, self._files[name]))
        else:
            self.missing.add(reference[:80])
            if not media_type(reference):
                return ""
            linked.append(Medium(portable(posixpath.basename(unquote(reference))), None))
        return f"{MEDIA_FOLDER}/{linked[-1].name}"

    def _embedded(self, address: str) -> str | None:
        match = _EMBEDDED.fullmatch(address)
        suffix = match and next((suffix for suffix, type_ in MEDIA_TYPES.items() if type_ == match[1]), None)
        try:
            return self.add("pasted", base64.b64decode(match[2]), suffix) if match and suffix else None
        except (binascii.Error, ValueError):
            return None


def _nfc(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _check_file(path: Path) -> None:
    """Before anything is unpacked: that it is whole, of a fair size, and names no other folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check(archive)
    except LearnError as error:
        raise LearnError(error.message, str(path)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise LearnError(_("this package is cut short or damaged; copy or export it again"), str(path)) from None


def _require_fair_size(size: int, allowed: int) -> None:
    if size > allowed:
        most = limits.PACKAGE_BYTES // 10**9
        raise LearnError(_("this package unpacks to more than {size} GB; export its decks one by one", size=most))


def _check(archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    # One of ours may be of any size. Anyone can write its mark, so it may still not unpack to much more than that.
    is_own = archive.comment == OWN_MARK
    allowed = limits.PACKAGE_BYTES + is_own * _MOST_EXPANSION * os.path.getsize(str(archive.filename))
    _require_fair_size(sum(entry.file_size for entry in archive.infolist()), allowed)
    if not names & _COLLECTIONS:
        raise LearnError(_("this archive holds no Anki collection; give the .apkg or .colpkg file itself"))
    # Without `meta`, Anki would open the stand-in that only asks old versions to update.
    newest = "collection.anki21b" in names
    if newest and "meta" not in names:
        raise ValueError("meta")
    size = 0
    for entry in archive.infolist():
        with archive.open(entry) as file:
            size += max(_expanded(file, allowed - size) if newest else 0, entry.file_size)
            _require_fair_size(size, allowed)
            # Reading to the end tests the checksum, and with it the size that the entry declares.
            while file.read(_CHUNK):
                pass
    # The newest format compresses its list of media, and Anki checks that one itself.
    for name in (*names, *(() if newest else _media_names(archive))):
        if _LEAVES_FOLDER.search(name):
            message = _("the name '{name}' leads out of this package's folder; do not use the package", name=name)
            raise LearnError(message)


def _media_names(archive: zipfile.ZipFile) -> list[str]:
    if "media" not in archive.namelist() or not (size := archive.getinfo("media").file_size):
        return []
    if size > limits.FILE_BYTES or not isinstance(listed := json.loads(archive.read("media")), dict):
        raise ValueError("media")
    return [str(name) for name in listed.values()]


def _expanded(file: IO[bytes], enough: int) -> int:
    """What Zstandard data unpacks to, from its block headers alone. It may fall short by the last block."""

    def number(length: int) -> int:
        return int.from_bytes(file.read(length), "little")

    size = unknown = 0
    while size <= enough and ((magic := number(4)) == _FRAME or magic >> 4 == _SKIPPABLE_FRAME):
        if magic != _FRAME:
            file.seek(number(4), 1)
            continue
        flags = number(1)
        single = flags >> 5 & 1
        number(1 - single + (0, 1, 2, 4)[flags & 3] + (single, 2, 4, 8)[flags >> 6])
        while size <= enough and (start := file.read(3)):
            header = int.from_bytes(start, "little")
            kind, length = header >> 1 & 3, header >> 3
            file.read(1 if kind == _RUN else length)
            size += unknown + length
            unknown = max(_LARGEST_BLOCK - length, 0) if kind == _COMPRESSED else 0
            if header & 1:
                break
        number(flags & 4)
    return size
