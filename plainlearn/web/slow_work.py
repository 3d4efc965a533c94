"""Slow work that goes on after its request, such as an import. A page follows it, and shows its result."""

from collections.abc import Callable
from contextvars import copy_context
from threading import Event, Lock, Thread
from typing import Any

from plainlearn.workspace.errors import cause_of

# It is given a function that takes the name of a step, and how much of it is done, from 0 to 1.
Work = Callable[[Callable[[str, float], None]], Any]
_MOST_KEPT = 30
# Most work ends this soon, and then needs no page that says "working".
_PATIENCE = 1.0


class SlowWork:
    def __init__(self, work: Work, holds_lock: bool) -> None:
        self.holds_lock, self.step, self.share = holds_lock, "", 0.0
        self.result: Any = None
        self.error = ""
        self._ended = Event()
        # The context has the request's language.
        Thread(target=copy_context().run, args=(self._run, work), daemon=True).start()

    @property
    def is_done(self) -> bool:
        return self._ended.is_set()

    def awaited(self) -> bool:
        """Whether it is done, after a short wait for that."""
        return self._ended.wait(_PATIENCE)

    def _advance(self, step: str, share: float) -> None:
        self.step, self.share = step, share

    def _run(self, work: Work) -> None:
        try:
            self.result = work(self._advance)
        except Exception as error:
            self.error = cause_of(error)
        finally:
            self._ended.set()


class SlowWorkList:
    def __init__(self) -> None:
        self._tasks: dict[str, SlowWork] = {}
        self._lock = Lock()

    def get(self, key: str) -> SlowWork | None:
        return self._tasks.get(key)

    def start(
        self, key: str, work: Work, holds_lock: bool = False, again: Callable[[SlowWork], bool] | None = None
    ) -> SlowWork:
        """A key's work is done once, unless it has ended and `again` asks for it. `holds_lock` is the workspace's."""
        with self._lock:
            if not (task := self._tasks.get(key)) or (task.is_done and again and again(task)):
                self._tasks.pop(key, None)
                task = self._tasks[key] = SlowWork(work, holds_lock)
            for old in [name for name, each in self._tasks.items() if each.is_done][:-_MOST_KEPT]:
                del self._tasks[old]
            return task

    def forget(self, key: str) -> None:
        with self._lock:
            self._tasks.pop(key, None)

    def holds_lock(self) -> bool:
        with self._lock:
            return any(task.holds_lock and not task.is_done for task in self._tasks.values())
