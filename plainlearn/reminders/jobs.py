"""What there is to push, and when. A new kind of push is a function that gives its jobs, added to `JOB_SOURCES`.

A job's cron expression gives its slots. A slot is a time on the wall clock, with no offset. So the hour that an autumn
night repeats holds each slot once, a slot in the hour that a spring night skips falls due when that hour is over, and
travel repeats none.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from plainlearn.collection.collection import Collection
from plainlearn.plans.plan import all_plans
from plainlearn.practice.next_step import next_step
from plainlearn.review.queue import DayQueue
from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError, Problem, cause_of
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SETTINGS_FILE
from plainlearn.workspace.settings import Settings

if TYPE_CHECKING:
    from plainlearn.plans.pushes import PlanPush

Slot = datetime
_MINUTE = timedelta(minutes=1)


class PushText(NamedTuple):
    kind: str
    body: str


class Job(NamedTuple):
    # What history knows it by, so it must never change.
    name: str
    cron: str
    # None is local time.
    zone: str | None
    title: str
    # Called without the workspace's lock, until it has answered once for a slot. None keeps the slot silent.
    compose: Callable[[Collection], PushText | None]
    # Whether its text goes stale, so that each new try must compose it again.
    perishable: bool = False
    plan: str | None = None
    # The names of the channels to use. If this device has none of them, it uses all that it has.
    channels: Sequence[str] = ()
    # Slots before this do not count. Without it, a job that has never run starts with today's.
    since: datetime | None = None

    def wall_clock(self, moment: datetime) -> datetime:
        return (moment.astimezone(ZoneInfo(self.zone)) if self.zone else moment).replace(tzinfo=None, fold=0)

    def latest_slot(self, now: datetime) -> Slot | None:
        """The last one up to and including this minute. None before `since`, and for a date such as 30 February."""
        slot = self._step(self.wall_clock(now).replace(second=0, microsecond=0) + _MINUTE, forward=False)
        return None if slot and self.since and slot < self.wall_clock(self.since) else slot

    def next_time(self, now: datetime) -> datetime | None:
        """When its next slot falls due, in its own zone."""
        now = max(now, self.since or now)
        # A set clock has only its offset. For the real one, None stands for the system's zone with its rules.
        local = now.tzinfo if os.environ.get("LEARN_NOW", "").strip() else None
        rules = ZoneInfo(self.zone) if self.zone else local
        slot = self._step(self.wall_clock(now), forward=True)
        while slot and _first_reached(slot, rules).timestamp() <= now.timestamp():
            slot = self._step(slot, forward=True)
        return _first_reached(slot, rules) if slot else None

    def _step(self, wall: datetime, forward: bool) -> Slot | None:
        from croniter import CroniterBadDateError, croniter

        slots = croniter(self.cron, wall)
        try:
            return slots.get_next(datetime) if forward else slots.get_prev(datetime)
        except CroniterBadDateError:
            return None


def _first_reached(slot: Slot, rules: tzinfo | None) -> datetime:
    while (moment := slot.replace(tzinfo=rules).astimezone(UTC).astimezone(rules)).replace(tzinfo=None) != slot:
        slot += _MINUTE
    return moment


def reminder_jobs(collection: Collection) -> Iterator[Job]:
    settings = collection.settings
    # Settings that cannot be read at all leave the defaults, and those may be just what the learner turned off.
    unread = settings == Settings() and any(p.file == SETTINGS_FILE for p in collection.problems(errors_only=True))
    if settings.reminder != "off" and not unread:
        yield Job("reminder", settings.reminder, settings.timezone, _("Time to study"), _reminder, perishable=True)


def _reminder(collection: Collection) -> PushText | None:
    counts = DayQueue(collection).counts()
    if step := next_step(collection):
        return PushText("reminder", _("{counts}. {step}", counts=counts.line(), step=step) if counts.today else step)
    if not counts.today:
        return None
    return PushText("reminder", _("{counts}. Start with: learn study", counts=counts.line()))


def plan_jobs(collection: Collection) -> Iterator[Job]:
    problems: list[Problem] = []
    for plan in all_plans(collection, problems):
        # Composing lessons takes long to import, and cron asks every minute, with or without a plan.
        from plainlearn.plans.pushes import pushes_of

        for push in pushes_of(collection, plan):
            name, path = f"plan/{plan.slug}/{push.name}", plan.path
            compose = partial(_plan_text, slug=plan.slug, push=push)
            yield Job(
                name, push.cron, path.zone, path.topic, compose, push.perishable, plan.slug, path.channels, push.since
            )
    # As a job of its own, a broken plan is reported once a day, and not every minute.
    for problem in problems:
        yield Job(f"plan/{problem.file.split('/')[1]}/broken", "0 0 * * *", None, "", partial(_fail, problem=problem))


def _plan_text(collection: Collection, slug: str, push: "PlanPush") -> PushText | None:
    from plainlearn.plans.pushes import compose

    text = compose(collection, slug, push)
    return PushText(*text) if text else None


def _fail(_collection: Collection, problem: Problem) -> None:
    raise LearnError(problem.message, problem.file, problem.line)


JOB_SOURCES: list[Callable[[Collection], Iterable[Job]]] = [reminder_jobs, plan_jobs]


def all_jobs(collection: Collection) -> tuple[list[Job], list[str]]:
    """Every job, and the cause for each source that failed. That does not hide the jobs of the others."""
    jobs: list[Job] = []
    failures: list[str] = []
    for source in JOB_SOURCES:
        try:
            jobs.extend(source(collection))
        except Exception as error:
            failures.append(cause_of(error))
    return jobs, failures


def sends_here(settings: Settings) -> bool:
    def plain(name: str) -> str:
        return re.sub(r"[\W_]+", "-", name).strip("-").casefold()

    return settings.push_device is None or plain(settings.push_device) == plain(user.device_name())


def sent_elsewhere(settings: Settings) -> str:
    device = settings.push_device
    return _(
        "only the device '{device}' sends pushes; `learn config push_device --unset` lets every device send them",
        device=device,
    )
