"""Slow work that goes on after its request, such as an import. A page follows it, and shows its result."""

from collections.abc import Callable
from concurrent.futures import wait
from threading import Lock
from typing import Any

from plainlearn.workspace.errors import cause_of
from plainlearn.workspace.threads import in_thread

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
        self._running = in_thread(lambda: self._run(work))

    @property
    def is_done(self) -> bool:
        return self._running.done()

    def awaited(self) -> bool:
        """Whether it is done, after a short wait for that."""
        return bool(wait([self._running], _PATIENCE).done)

    def then(self, follow: Callable[[], None]) -> None:
        self._running.add_done_callback(lambda _running: follow())

    def _advance(self, step: str, share: float) -> None:
        self.step, self.share = step, share

    def _run(self, work: Work) -> None:
        try:
            self.result = work(self._advance)
        except Exception as error:
            self.error = cause_of(error)


class SlowWorkList:
    def __init__(self) -> None:
        self._by_key: dict[str, SlowWork] = {}
        self._lock = Lock()

    def get(self, key: str) -> SlowWork | None:
        return self._by_key.get(key)

    def start(
        self, key: str, work: Work, holds_lock: bool = False, again: Callable[[SlowWork], bool] | None = None
    ) -> SlowWork:
        """A key's work is done once, unless it has ended and `again` asks for it. `holds_lock` is the workspace's."""
        with self._lock:
            if not (found := self._by_key.get(key)) or (found.is_done and again and again(found)):
                self._by_key.pop(key, None)
                found = self._by_key[key] = SlowWork(work, holds_lock)
            for old in [name for name, each in self._by_key.items() if each.is_done][:-_MOST_KEPT]:
                del self._by_key[old]
            return found

    def forget(self, key: str) -> None:
        with self._lock:
            self._by_key.pop(key, None)

    def holds_lock(self) -> bool:
        with self._lock:
            return any(found.holds_lock and not found.is_done for found in self._by_key.values())
