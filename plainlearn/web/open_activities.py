"""The activities that are open, by their addresses. Each tab has its own, as each terminal has."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from plainlearn.activities import ACTIVITIES, Given, context_for
from plainlearn.activity.base import Activity
from plainlearn.activity.prompts import Answer, Prompt
from plainlearn.collection.collection import Collection
from plainlearn.sync import auto_sync
from plainlearn.tutor import open_tutor
from plainlearn.web.rendering import Notice
from plainlearn.web.saved_activities import ActivityStatus, SavedActivity, statuses
from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.messages import _

_MOST_OPEN, _MOST_KEPT, _KEPT_SECONDS = 24, 200, 7 * 24 * 3600
# A tab that is closed says nothing, so an activity that is left this long is set aside.
_IDLE_SECONDS, _SWEEP_SECONDS = 3600, 60
_SETTING_ASIDE = "setting aside"


class BusyError(LearnError):
    """The activity is still at work on an earlier request."""


class OpenActivity:
    """It has a collection of its own, and is saved whenever it has changed."""

    activity: Activity

    def __init__(self, path: str, collection: Collection, file: SavedActivity, notices: list[Notice]) -> None:
        self.path, self.collection, self._file = path, collection, file
        # For its next page.
        self.notices = notices
        # Texts that were typed and not handed in, by what they were for. Each goes back in its box.
        self.unsent: dict[str, str] = {}
        # The id and page of the prompt that was answered last.
        self.answered: tuple[str, str] | None = None
        self.used_at = time.time()
        self._saved_at_prompt, self._can_save = "", True

    @property
    def status(self) -> ActivityStatus:
        activity = self.activity
        return ActivityStatus(self.path, self.used_at, activity.is_under_way, activity.is_over or activity.is_set_aside)

    def start(self, name: str, given: Given) -> None:
        self._name, self._given = name, given
        context = context_for(self.collection, open_tutor(self.collection, self.warn), self.warn)
        # Nearly every browser has voices of its own, and one that has none says so when it is asked to speak.
        self.activity = ACTIVITIES[name].start(replace(context, lack_of_sound=lambda: ""), given)

    def resume(self) -> None:
        saved = self._file.load(self.collection)
        name, given, state, self.unsent, self.answered, self.used_at = saved.state
        told = len(self.notices)
        self.start(name, given)
        # What starting it has to say was said the first time.
        del self.notices[told:]
        self.activity.restore(state)
        if saved.doing:
            with self.collection.passing_over(saved.written), suppress(LearnError):
                self.activity.prompt()
                if saved.doing == _SETTING_ASIDE:
                    self.activity.set_aside()
                else:
                    self.activity.answer(saved.doing)
                self.activity.prompt()
            self.save()
            # It was made from a history that held those events, and has now counted them again.
            self.resume()

    def warn(self, text: str) -> None:
        self.notices.append(Notice(text, "warning"))

    def prompt(self) -> Prompt:
        """It is saved before it is shown."""
        prompt = self.activity.prompt()
        if prompt.id != self._saved_at_prompt and not self.activity.is_idle:
            self.save()
            self._saved_at_prompt = prompt.id
        return prompt

    def answer(self, answer: Answer) -> Answer:
        """Ask for the next `prompt` before telling anyone that it was taken."""
        self._announce(answer)
        return self.activity.answer(answer)

    def set_aside(self) -> None:
        if not (self.status.is_finished or self.activity.is_idle):
            self._announce(_SETTING_ASIDE)
            self.activity.set_aside()
            self.save()

    def save(self) -> None:
        given = {**self._given, **{name: [value] for name, value in self.activity.settled.items()}}
        state = (self._name, given, self.activity.state(), self.unsent, self.answered, self.used_at)
        self._writing(self._file.save, state, self.status)

    def close(self) -> None:
        self._file.close()
        self.collection.close()

    def _announce(self, doing: object) -> None:
        self._saved_at_prompt = ""
        self._writing(self._file.announce, doing, self.collection)

    def _writing(self, write: Callable[..., None], *values: Any) -> None:
        """An old state would take answers a second time, so none is better."""
        try:
            if self._can_save:
                write(*values)
        except OSError as error:
            self._can_save = False
            self._file.discard()
            self.warn(_("This will not outlast a restart of the server: {cause}", cause=explain(error)))


class OpenActivities:
    def __init__(
        self, root: Path, opener: Callable[[], Collection], warn: Callable[[str], None], sync_later: Callable[[], None]
    ) -> None:
        self._open_collection, self._warn, self._sync_later = opener, warn, sync_later
        self._folder = user.cache_path(root, "activities")
        user.prune(self._folder, _KEPT_SECONDS, _MOST_KEPT)
        self._open: dict[str, OpenActivity] = {}
        # Those that are only in their files.
        self._resting = {status.path: status for status in statuses(self._folder) if status.is_under_way}
        self._locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._finding_lock = threading.Lock()
        self._closing = threading.Event()
        threading.Thread(target=self._sweep, daemon=True).start()

    def start(
        self, path: str, name: str, given: Given, collection: Collection, notices: list[Notice], syncs: bool
    ) -> None:
        """The collection becomes the activity's."""
        opened = OpenActivity(path, collection, SavedActivity(self._folder, path), notices)
        with ExitStack() as on_failure:
            on_failure.callback(opened.close)
            for line in auto_sync(collection) if syncs else ():
                opened.warn(line)
            opened.start(name, given)
            on_failure.pop_all()
        self._add(opened)

    @contextmanager
    def using(self, path: str, opener: Callable[[], Collection], patience: float = -1) -> Iterator[OpenActivity | None]:
        """After `patience` seconds, it is a `BusyError`."""
        with self._holding(path, patience):
            if not (opened := self._open.get(path) or self._resumed(path, opener)):
                yield None
                return
            opened.used_at, was_over = time.time(), opened.activity.is_over
            yield opened
            if opened.activity.is_over and not was_over:
                self._sync_after(opened)

    def under_way(self) -> list[str]:
        """The addresses of those that were begun within the hour and not ended, the latest first."""
        every = [*self._resting.copy().values(), *(opened.status for opened in self._open.copy().values())]
        recent = (each for each in every if each.is_under_way and time.time() - each.used_at < _IDLE_SECONDS)
        return [each.path for each in sorted(recent, key=lambda each: -each.used_at)]

    def end_idle(self, seconds: float) -> None:
        """Also those that a server which was killed has left unfinished."""
        for path, status in self._resting.copy().items():
            if not status.is_finished and time.time() - status.used_at >= seconds:
                with suppress(BusyError), self._holding(path, 0):
                    self._resting.pop(path, None)
                    if path not in self._open:
                        self._resumed(path, self._open_collection)
        for path, opened in self._open.copy().items():
            if time.time() - opened.used_at >= seconds:
                self._set_aside(path)

    def close(self) -> None:
        self._closing.set()
        for path in self._open.copy():
            self._set_aside(path, patience=1)

    @contextmanager
    def _holding(self, path: str, patience: float) -> Iterator[None]:
        with self._finding_lock:
            lock = self._locks.setdefault(path, threading.Lock())
        if not lock.acquire(timeout=patience):
            raise BusyError(_("This is still at work on your last step. Other pages can be used meanwhile."))
        try:
            yield
        finally:
            lock.release()

    def _add(self, opened: OpenActivity) -> None:
        others = self._open.copy()
        self._open[opened.path] = opened
        self._resting.pop(opened.path, None)
        by_worth = sorted(others, key=lambda other: (others[other].activity.is_under_way, others[other].used_at))
        for old in by_worth[: 1 - _MOST_OPEN]:
            self._set_aside(old)

    def _resumed(self, path: str, opener: Callable[[], Collection]) -> OpenActivity | None:
        if not (file := SavedActivity(self._folder, path)).exists():
            return None
        opened = OpenActivity(path, opener(), file, [])
        try:
            opened.resume()
        # The file may be damaged or another release's, and the plan or text that it names may be gone.
        except Exception as error:
            opened.close()
            self._resting.pop(path, None)
            self._warn(_("{path} could not be taken up again: {cause}", path=path, cause=error))
            return None
        self._add(opened)
        return opened

    def _sweep(self) -> None:
        while not self._closing.wait(_SWEEP_SECONDS):
            user.prune(self._folder, _KEPT_SECONDS, _MOST_KEPT)
            with suppress(LearnError, OSError):
                self.end_idle(_IDLE_SECONDS)

    def _set_aside(self, path: str, patience: float = 0) -> None:
        """One that waits for a model is left as it is."""
        with suppress(BusyError), self._holding(path, patience):
            if not (opened := self._open.pop(path, None)):
                return
            with closing(opened):
                opened.notices.clear()
                was_finished = opened.status.is_finished
                try:
                    opened.set_aside()
                except (LearnError, OSError) as error:
                    opened.warn(str(error))
                if opened.activity.is_under_way:
                    self._resting[path] = opened.status
                if opened.activity.is_under_way and not was_finished:
                    self._sync_after(opened)
            for notice in opened.notices:
                self._warn(notice.text)

    def _sync_after(self, opened: OpenActivity) -> None:
        """In the background, so that the summary does not wait for the network."""
        if opened.collection.settings.auto_sync and not opened.activity.is_idle:
            self._sync_later()
