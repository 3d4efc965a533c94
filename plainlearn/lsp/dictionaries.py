"""The dictionaries, which may have to be built first. The editor is not kept waiting for that."""

import threading
import time
from contextlib import closing, suppress

from plainlearn.dictionaries.library import Library, library_of
from plainlearn.lookup.in_text import word_at
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.settings import Settings


class Dictionaries:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._asked_at = settings, time.monotonic()
        self._library: Library | None = None
        self._preparing = threading.Thread(target=self._prepare, daemon=True)
        self._preparing.start()

    def _prepare(self) -> None:
        """A failure comes again, and is told, when they are opened for use."""
        with suppress(LearnError, OSError), closing(library_of(self._settings)) as library:
            word_at(library, "a word", 2)

    def suit(self, settings: Settings) -> bool:
        own = self._settings
        return (own.target_language, own.own_language) == (settings.target_language, settings.own_language)

    @property
    def are_ready(self) -> bool:
        return not self._preparing.is_alive()

    def library(self, patience: float) -> Library | None:
        """None if they are not ready this many seconds after they were first asked for."""
        self._preparing.join(max(self._asked_at + patience - time.monotonic(), 0))
        if self.are_ready and not (self._library and not self._library.warnings):
            self.close()
            self._library = library_of(self._settings, optional=True)
        return self._library

    def close(self) -> None:
        if self._library:
            self._library.close()
