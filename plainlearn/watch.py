"""The watcher: it follows saved files, keeps `.learn/due.json` current, and gives pushes a turn each minute."""

import contextlib
import json
import os
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from watchdog import events
from watchdog.observers import Observer

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.review.check import check
from plainlearn.review.queue import Counts, DayQueue
from plainlearn.workspace import clock
from plainlearn.workspace.background import claim
from plainlearn.workspace.causes import reported
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError, Problem, cause_of
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import PRIVATE_FOLDER, SETTINGS_FILE
from plainlearn.workspace.settings import Settings

DUE_FILE = f"{PRIVATE_FOLDER}/due.json"
_BEAT_SECONDS, _POLL_SECONDS = 1.0, 2.0
# Opening and reading a file are events too. Asking only for these keeps the watcher from hearing itself.
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent,
    events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent,
]  # fmt: skip
_SCRATCH = ("~", "#", ".swp", ".swx", ".tmp", ".bak")
# A save is over after a short quiet. Once many files have changed it is a checkout or a copy, which may stall.
_QUIET, _LONG_QUIET, _MANY = 0.04, 0.5, 5
_LONGEST_BURST = 10.0


class CardChanges(NamedTuple):
    """How many cards have had each thing happen to them."""

    added: int = 0
    edited: int = 0
    # Of the edited cards, those that had a history and still have it.
    kept: int = 0
    moved: int = 0
    removed: int = 0


class WatchReport(NamedTuple):
    """What has changed since the last one."""

    files: Sequence[str]
    cards: CardChanges
    counts: Counts
    # Those that are new, or stand in a deck that has just been saved.
    problems: Sequence[Problem]


class Listener(Protocol):
    def changed(self, report: WatchReport) -> None: ...

    def tick(self, collection: Collection) -> Sequence[str]:
        """Send what is due, and return any warnings. It is called once a minute, in a second thread."""

    def warn(self, message: str) -> None:
        """It may be called from either thread."""


class Watcher:
    """It opens the collection for each scan, so an index that was deleted or rebuilt meanwhile needs no care."""

    def __init__(self, root: Path, opener: Callable[[], Collection], listener: Listener, poll: bool = False) -> None:
        self._root, self._open, self._listener, self._polls = root, opener, listener, poll
        self._saves, self._scanner = SaveObserver(root), Scanner()
        self._ticker: threading.Thread | None = None
        self._is_stopped = False
        # What has been told already, and is not told again while it lasts.
        self._scan_failure: str | None = None
        self._tick_warnings: Sequence[str] = ()

    def stop(self) -> None:
        self._is_stopped = True

    def run(self) -> None:
        with claim(self._root, "watch") as is_ours:
            if not is_ours:
                raise LearnError(_("another `learn watch` is running here; stop that one first"), str(self._root))
            try:
                self._observe()
                self._loop()
            finally:
                self._saves.stop()
                # A push that is on its way must be recorded, or it would be sent again.
                if self._ticker and self._ticker.is_alive():
                    self._ticker.join()

    def _observe(self) -> None:
        try:
            if not self._polls:
                self._saves.start()
        except OSError as error:
            self._polls = True
            cause = reported(error)
            self._listener.warn(_("the system gives no file events ({cause}), so polling instead", cause=cause))

    def _loop(self) -> None:
        inode, minute = self._inode(), _this_minute()
        self._tell(self._scan())
        self._start_tick()
        has_saves = False
        while not self._is_stopped:
            # The observer stays with the old folder if another takes its place.
            if (current := self._inode()) is None or (current != inode and not self._polls):
                raise LearnError(_("the workspace was moved or deleted; start `learn watch` again"), str(self._root))
            last_minute, minute = minute, _this_minute()
            lacks_file = not self._scan_failure and not os.path.exists(self._root / DUE_FILE)
            if has_saves or self._polls or minute != last_minute or lacks_file:
                self._tell(self._scan_or_warn())
            if minute != last_minute:
                time.tzset()
                self._start_tick()
            has_saves = self._saves.wait(_POLL_SECONDS if self._polls else _BEAT_SECONDS)

    def _inode(self) -> int | None:
        try:
            return self._root.stat().st_ino
        except OSError:
            return None

    def _scan(self) -> WatchReport | None:
        with contextlib.closing(self._open()) as collection:
            self._saves.deck_roots = [os.path.normpath(name) for name in collection.settings.decks or ()]
            return self._scanner.scan(collection)

    def _scan_or_warn(self) -> WatchReport | None:
        told, self._scan_failure = self._scan_failure, None
        try:
            return self._scan()
        except (LearnError, OSError) as error:
            self._scan_failure = cause_of(error)
            if self._scan_failure != told:
                self._listener.warn(self._scan_failure)
            return None

    def _tell(self, report: WatchReport | None) -> None:
        if report:
            self._listener.changed(report)

    def _start_tick(self) -> None:
        """In a thread, so that a slow network does not hold up `due.json`."""
        if not self._scan_failure and not (self._ticker and self._ticker.is_alive()):
            self._ticker = threading.Thread(target=self._tick, daemon=True)
            self._ticker.start()

    def _tick(self) -> None:
        try:
            with contextlib.closing(self._open()) as collection:
                warnings = self._listener.tick(collection)
        except Exception as error:
            warnings = [cause_of(error)]
        for message in warnings:
            if message not in self._tick_warnings:
                self._listener.warn(message)
        self._tick_warnings = warnings


def _this_minute() -> datetime:
    """By the wall clock, since timers stand still while a laptop sleeps."""
    return clock.now().replace(second=0, microsecond=0)


class SaveObserver(events.FileSystemEventHandler):
    """Hears that files were saved, a burst at a time.

    That only says that it is time to scan. The index finds what changed, so it does not matter how an editor saves.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._names: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._observer = Observer()
        # Hidden folders are passed over, unless the settings name them as decks.
        self.deck_roots: Sequence[str] = ()

    def start(self) -> None:
        self._observer.schedule(self, str(self._root), recursive=True, event_filter=_WRITES)
        self._observer.start()

    def stop(self) -> None:
        if self._observer.is_alive():
            self._observer.stop()
            self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in filter(None, (event.src_path, event.dest_path)):
            name = os.fsdecode(path).removeprefix(str(self._root))
            inner = next((name[len(top) + 1 :] for top in self.deck_roots if name.startswith(f"/{top}/")), name)
            if "/." not in inner and not name.endswith(_SCRATCH):
                self._names.put(name)

    def wait(self, seconds: float) -> bool:
        """Whether anything was saved within that time. If so, it returns when the burst is over."""
        names: set[str] = set()
        deadline = time.monotonic() + seconds + _LONGEST_BURST
        while time.monotonic() < deadline:
            try:
                names.add(self._names.get(timeout=seconds))
                seconds = _LONG_QUIET if len(names) > _MANY else _QUIET
            except queue.Empty:
                if not names or seconds == _LONG_QUIET or not self._looks_unfinished(names):
                    break
                seconds = _LONG_QUIET
        return bool(names)

    def _looks_unfinished(self, names: Iterable[str]) -> bool:
        """Whether git is at work, or an editor has emptied a file and not yet filled it."""
        for name in names:
            with contextlib.suppress(OSError):
                if not os.path.getsize(f"{self._root}{name}"):
                    return True
        return os.path.exists(self._root / ".git" / "index.lock")


class Scanner:
    """Keeps `due.json` current, and finds what is worth saying since its last scan."""

    def __init__(self) -> None:
        self._snapshot = _Snapshot()
        self._day: StudyDay | None = None
        self._counts: Counts | None = None
        self._errors: list[Problem] = []
        self._problems: set[Problem] = set()

    def scan(self, collection: Collection) -> WatchReport | None:
        """None if there is nothing to say."""
        # Under the lock, so that the counts and the cards are those of one moment.
        with collection.lock:
            files, cards = self._snapshot.update(collection)
            day, errors, last = collection.today(), collection.problems(errors_only=True), self._counts
            has_changed = bool(files) or (day, errors) != (self._day, self._errors)
            counts = DayQueue(collection).counts() if has_changed or last is None else last
        self._day, self._errors, self._counts = day, errors, counts
        _write_due_file(collection.workspace.root, day, counts, len(errors))
        if not has_changed:
            return None
        saved = set(outside_history(files))
        found = check(collection, among=saved)
        if last is None:
            problems = [each for each in found if each.level != "note"]
        else:
            told = {each for each in self._problems if each.level == "note" or each.file not in saved}
            problems = [each for each in found if each not in told]
        self._problems = set(found)
        return WatchReport(files, cards, counts, problems) if saved or problems or counts != last else None


def outside_history(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith(f"{history.FOLDER}/")]


def _write_due_file(root: Path, day: StudyDay, counts: Counts, errors: int) -> None:
    path = root / DUE_FILE
    if path.parent.is_symlink():
        raise LearnError(_("this is a link, and plainlearn does not write through it; delete it"), PRIVATE_FOLDER)
    data = json.dumps({**counts._asdict(), "day": day, "errors": errors}, default=str).encode() + b"\n"
    with contextlib.suppress(OSError):
        if not path.is_symlink() and path.read_bytes() == data:
            return
    # Without its parents: a workspace that has just been moved must not come back empty.
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, data, mode=0o644)


class _CardKeys(NamedTuple):
    file: str
    version: str
    id: str
    question: str
    answer: str


class _Snapshot:
    """The cards as of the last scan. The index cannot say, as any command may have brought it up to date since."""

    def __init__(self) -> None:
        self._fingerprints: dict[str, str] = {}
        # One string for each file, which takes a fifth of the memory of a record for each card.
        self._cards: dict[str, str] = {}
        self._settings: Settings | None = None

    def update(self, collection: Collection) -> tuple[list[str], CardChanges]:
        """The files that changed, and what became of their cards. The first call finds no change."""
        fingerprints = collection.file_fingerprints()
        files = sorted({name for name, _fingerprint in fingerprints.items() ^ self._fingerprints.items()})
        is_first, has_new_settings = self._settings is None, collection.settings != self._settings
        stale = {*fingerprints, *self._fingerprints} if has_new_settings else files
        before = {name: self._cards.pop(name, "") for name in stale}
        after = {name: collection.packed_cards(name) for name in stale if name in fingerprints}
        self._cards |= after
        self._fingerprints, self._settings = fingerprints, collection.settings
        if is_first:
            return [], CardChanges()
        differing = [name for name in stale if before[name] != after.get(name, "")]
        changes = _compare(_unpacked(before, differing), _unpacked(after, differing), collection)
        return [SETTINGS_FILE, *files] if has_new_settings else files, changes


def _unpacked(cards: Mapping[str, str], files: Iterable[str]) -> list[_CardKeys]:
    return [_CardKeys(file, *row.split()) for file in files for row in cards.get(file, "").split(",") if row]


def _compare(old: list[_CardKeys], new: list[_CardKeys], collection: Collection) -> CardChanges:
    def pair(key: Callable[[_CardKeys], object], allowed: Callable[[_CardKeys], bool] = bool) -> int:
        """Take out the old and new cards that agree in `key`, and count the pairs."""
        waiting: defaultdict[object, list[_CardKeys]] = defaultdict(list)
        for card in old:
            waiting[key(card)].append(card)
        count, unpaired = len(new), []
        for card in new:
            if (candidates := waiting.get(key(card))) and allowed(candidates[-1]):
                candidates.pop()
            else:
                unpaired.append(card)
        old[:], new[:] = [card for cards in waiting.values() for card in cards], unpaired
        return count - len(new)

    def had_no_history(card: _CardKeys) -> bool:
        return not collection.versions_starting(card.version)

    pair(lambda card: (card.file, card.version))
    moved = pair(lambda card: card.version)
    kept = pair(lambda card: card.id)
    # A card that was never studied has no lineage, so one unchanged side is all that shows an edit.
    edited = pair(lambda card: (card.file, card.question), had_no_history)
    edited += pair(lambda card: (card.file, card.answer), had_no_history)
    return CardChanges(len(new), kept + edited, kept, moved, len(old))
