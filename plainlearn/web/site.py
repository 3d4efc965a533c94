"""The server's own state."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Lock

from plainlearn.app import open_collection
from plainlearn.collection.collection import Collection
from plainlearn.sync import auto_sync
from plainlearn.web.open_activities import OpenActivities
from plainlearn.web.slow_work import SlowWorkList
from plainlearn.workspace import lock
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.paths import Workspace

# The key of the slow work that syncs, whether it was asked for or is automatic.
SYNC = "sync"


class Site:
    """What outlasts a request. None of it is needed for a right answer after a restart."""

    def __init__(self, root: Path, warn: Callable[[str], None], debug: bool = False) -> None:
        self.workspace, self.warn, self.debug = Workspace(root), warn, debug
        # The latest look-ups, so that a reload shows one again without counting it.
        self.lookups: OrderedDict[str, dict[str, object]] = OrderedDict()
        self.looking_up = Lock()
        self.slow_work = SlowWorkList()
        # What the latest automatic sync had to tell.
        self.sync_lines: list[str] = []
        self._is_sync_due = self._is_syncing = False
        self.activities = OpenActivities(root, self.open, warn, self.sync_later)

    def open(self) -> Collection:
        return open_collection(self.workspace.root)

    def sync_later(self) -> None:
        """If `auto_sync` is on. A sync that is under way may have missed the latest, so one more follows it."""
        self._is_sync_due = True
        self._sync_if_due()

    def close(self) -> None:
        # A request that is writing ends first.
        with lock.Lock(self.workspace.root):
            pass
        self.activities.close()
        while (self._is_sync_due or self._is_syncing) and (sync := self.slow_work.get(SYNC)):
            sync.awaited()

    def _sync_if_due(self) -> None:
        if self._is_sync_due:
            self.slow_work.start(SYNC, self._sync, again=lambda _ended: True).then(self._sync_if_due)

    def _sync(self, _progress: object) -> None:
        self._is_syncing, self._is_sync_due = True, False
        try:
            with closing(self.open()) as collection:
                self.sync_lines = auto_sync(collection)
            for line in self.sync_lines:
                self.warn(line)
        except (LearnError, OSError) as error:
            self.warn(cause_of(error))
            raise
        finally:
            self._is_syncing = False
