"""Flows that go in sittings, with a summary after each."""

from abc import abstractmethod
from typing import Any

from plainlearn.review.sitting import Sitting, Summary
from plainlearn.web.rendering import View
from plainlearn.web.runs.run import Run


class RoundsRun(Run):
    _last: tuple[Sitting, Summary] | None = None

    def view(self) -> View:
        if not (self.sitting or self._last):
            self.collection.refresh()
            self._between("again")
        return super().view()

    @abstractmethod
    def _has_more(self) -> bool: ...

    @abstractmethod
    def _sit(self) -> Sitting: ...

    @abstractmethod
    def _empty_view(self, outlook: dict[str, Any]) -> View: ...

    def _end(self, stopped: bool) -> None:
        assert self.sitting
        self._last = self.sitting, self.sitting.finish()
        self._finished(self._last[1])

    def _interlude(self) -> View:
        outlook = self._outlook()
        if not self._last:
            return self._empty_view(outlook)
        sitting, summary = self._last
        return View("summary.html", {"last": sitting, "summary": summary, "has_more": self._has_more(), **outlook})

    def _between(self, action: str) -> None:
        if action == "again" and self._has_more():
            self._begin(self._sit())
        elif action == "undo" and self._last and (card := self._undo(self._last[0])):
            self._begin(sitting := self._sit())
            sitting.return_to(card)
