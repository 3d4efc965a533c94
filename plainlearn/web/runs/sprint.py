"""A sprint: its start, its cards, the break, the test and the report."""

import time

from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.review import sprint as sprints
from plainlearn.review.sitting import Sitting
from plainlearn.review.sprint import Report, Sprint
from plainlearn.web.rendering import View
from plainlearn.web.runs.review import ReviewRun
from plainlearn.web.runs.run import Asking, Form
from plainlearn.workspace.messages import _


class SprintRun(ReviewRun):
    def __init__(self, collection: Collection, scope: Scope, minutes: int) -> None:
        super().__init__(collection, scope)
        self._flow, self._has_started = Sprint(collection, minutes, scope), False
        self._break_ends: float | None = None
        self._report: Report | None = None

    def _card_view(self, sitting: Sitting, asking: Asking) -> View:
        view, flow = super()._card_view(sitting, asking), self._flow
        if sitting is flow.sitting:
            view.values["seconds_left"] = flow.minutes * 60 - flow.elapsed()
        else:
            view.values["standing"] = _("test")
        return view

    def _answer(self, sitting: Sitting, asking: Asking, form: Form) -> None:
        before, flow = len(sitting.turns), self._flow
        super()._answer(sitting, asking, form)
        done, left = len(sitting.turns), flow.cards_left()
        if done > before and done % sprints.CHECK_EVERY == 0 and left and not flow.is_time_up():
            self.say(_("Cards remaining: {n}  |  Estimated time: {minutes} min", n=left, minutes=flow.minutes_needed()))

    def _end(self, stopped: bool) -> None:
        if not stopped and self.sitting is self._flow.sitting and self.sitting.summary().cards:
            self.sitting, self._break_ends = None, time.monotonic() + sprints.BREAK_SECONDS
        else:
            self._report = self._flow.finish()
            self._finished(self._report.summary)

    def _abandon(self) -> None:
        if self._has_started and not self._report:
            self._end(stopped=True)

    def _interlude(self) -> View:
        if self._report:
            return View("sprint_report.html", {"report": self._report, **self._outlook()})
        if self._break_ends:
            return View("sprint_break.html", {"flow": self._flow, "seconds_left": self._break_ends - time.monotonic()})
        return View("sprint_start.html", {"flow": self._flow, "lengths": sprints.MOST_CARDS})

    def _between(self, action: str) -> None:
        if self._report:
            return
        if not self._has_started:
            if action == "start" and self._flow.cards:
                self._begin(self._flow.sitting)
                self._has_started = True
                self._flow.start()
        elif action == "test":
            self._begin(self._flow.test())
        elif action == "undo" and self._undo(self._flow.sitting):
            self._begin(self._flow.sitting)
        elif action == "stop":
            self._end(stopped=True)
