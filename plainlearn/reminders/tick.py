"""Sending the pushes that are due, each once, and sending a test."""

import os
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.reminders.channels import (
    BUILT_IN,
    INBOX,
    Channel,
    Show,
    active_channels,
    channel_named,
    chosen_channels,
    no_channel,
)
from plainlearn.reminders.deliveries import PendingPush, Status, pending_push, read_deliveries, record_delivery
from plainlearn.reminders.jobs import Job, PushText, Slot, all_jobs, sends_here
from plainlearn.reminders.outbox import Outbox, PartsSent, Refusal, UnsentPush, lines_of
from plainlearn.reminders.sending import Sender
from plainlearn.workspace import user
from plainlearn.workspace.background import claim
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _

# Long enough for a laptop that has just woken to find its network. A channel that is down for good must not
# cause a sync every minute.
_RETRIES_SYNC_FOR = timedelta(minutes=15)
# A failure that should have passed by then is told again, and to the other channels.
_PATIENCE = timedelta(hours=1)
_TEST = Job("test", "", None, "plainlearn", lambda _collection: None)
# Syncs the workspace if that is wanted, and gives the lines worth telling.
Sync = Callable[[Collection], Sequence[str]]


class SentPush(NamedTuple):
    job: Job
    slot: Slot
    text: PushText
    channels: Sequence[str]

    def as_json(self) -> dict[str, object]:
        return {
            "kind": self.text.kind,
            "plan": self.job.plan,
            "text": self.text.body,
            "job": self.job.name,
            "slot": self.slot.isoformat(timespec="minutes"),
            "channels": list(self.channels),
        }


class PushFailure(NamedTuple):
    message: str
    # Whether an earlier tick has told of it.
    is_repeat: bool = False


class TickReport(NamedTuple):
    sent: list[SentPush]
    failures: list[PushFailure]
    sync_messages: list[str]


def send_due(collection: Collection, show: Show, sync: Sync) -> TickReport:
    """Of ticks that race, one sends and the others do nothing. The workspace is locked only to read and record.

    It syncs before a push, so that the counts are right, and after it, so that other devices do not repeat it.
    """
    run = _Tick(collection, show, sync)
    if run.pending() or run.has_stale_failures:
        with claim(collection.workspace.root, "tick") as is_ours:
            if is_ours:
                run.send_all()
    return run.report


class _Tick:
    def __init__(self, collection: Collection, show: Show, sync: Sync) -> None:
        self._collection, self._sender, self._syncer = collection, Sender(show), sync
        self._channels = active_channels()
        self._outbox = Outbox(collection.workspace.root)
        self._has_recorded = self.has_stale_failures = False
        self.report = TickReport([], [], [])

    def pending(self) -> list[PendingPush]:
        """What may be tried now. What must wait is reported instead."""
        collection = self._collection
        if not collection.workspace.root.is_dir() or not sends_here(collection.settings):
            return []
        deliveries, found = read_deliveries(collection), []
        jobs, failures = all_jobs(collection)
        self.has_stale_failures |= self._outbox.keep_only([job.name for job in jobs])
        for job in jobs:
            try:
                names = [channel.name for channel in chosen_channels(job.channels, self._channels)]
                found.append(pending_push(job, names, deliveries, collection.now()))
            except Exception as error:
                failures.append(f"{job.name}: {cause_of(error)}")
        self.report.failures[:] = map(PushFailure, failures)
        return [ready for push in found if push and (ready := self._without_waiting(push)).channels]

    def _without_waiting(self, push: PendingPush) -> PendingPush:
        now, ready = self._collection.now(), []
        whole = self._outbox.obstacle(push.job.name, push.slot, None, now)
        for channel in chosen_channels(push.channels, self._channels):
            if not (obstacle := whole or self._outbox.obstacle(push.job.name, push.slot, channel, now)):
                ready.append(channel.name)
            elif (failure := PushFailure(obstacle.line(now), is_repeat=True)) not in self.report.failures:
                self.report.failures.append(failure)
        return push._replace(channels=ready)

    def send_all(self) -> None:
        # Another tick may have sent them before this one got its turn.
        self._collection.refresh()
        self._outbox = Outbox(self._collection.workspace.root)
        pushes, now = self.pending(), self._collection.now()
        if pushes:
            self._require_writable()
        self._save()
        if any(not push.earlier or now - push.earlier[0].at < _RETRIES_SYNC_FOR for push in pushes):
            self._sync()
            pushes = self.pending()
        for push in pushes:
            self._deliver(push)
        self._announce_failures()
        if self._has_recorded:
            self._sync()

    def _deliver(self, push: PendingPush) -> None:
        job, recorded, now = push.job, push.text, self._collection.now
        try:
            latest = recorded if recorded and not job.perishable else job.compose(self._collection)
        except Exception as error:
            self._fail(push, self._outbox.unsent(job.name, push.slot, None, now()), Refusal(cause_of(error)), None)
            return
        if latest is None:
            self._record(push, "silent", None, None)
            self._outbox.finish(job.name, None, now())
            return
        reached = []
        for channel in chosen_channels(push.channels, self._channels):
            # A push before this one may just have been told to wait.
            if self._outbox.obstacle(job.name, push.slot, channel, now()):
                continue
            unsent = self._outbox.unsent(job.name, push.slot, channel, now())
            # Once a part has arrived, the others must be of the same text.
            text = PushText(*unsent.text) if unsent.text and unsent.progress != PartsSent() else latest
            unsent.text = text
            # A lesson is long, so history holds its text once.
            unrecorded = text if text != recorded else None
            if refusal := self._sender.send(channel, job.title, text.body, unsent.progress, self._save):
                self._fail(push, unsent, refusal, unrecorded)
                recorded = recorded if push.has_failed(channel.name) else text
            else:
                self._record(push, "sent", channel.name, unrecorded)
                self._outbox.finish(job.name, channel, now())
                reached.append(channel.name)
                recorded = text
        if reached:
            self.report.sent.append(SentPush(job, push.slot, latest, reached))

    def _fail(self, push: PendingPush, unsent: UnsentPush, refusal: Refusal, text: PushText | None) -> None:
        now, is_first = self._collection.now(), unsent.reason is None
        self._outbox.fail(unsent, refusal, now)
        is_news = is_first or refusal.is_lasting or self._is_to_announce(unsent)
        self.report.failures.append(PushFailure(unsent.line(now), is_repeat=not is_news))
        if not push.has_failed(unsent.channel):
            self._record(push, "failed", unsent.channel, text)

    def _is_to_announce(self, unsent: UnsentPush) -> bool:
        last = unsent.retry_at
        return not unsent.is_announced and (last is None or last - unsent.since > _PATIENCE)

    def _announce_failures(self) -> None:
        """Few people read cron's mail, so the channels that still work say which does not."""
        setbacks = self._outbox.setbacks(self._channels)
        if not (news := list(filter(self._is_to_announce, setbacks))):
            return
        for unsent in news:
            unsent.is_announced = True
        self._save()
        text = "\n".join(lines_of(news, self._collection.now()))
        for channel in self._channels:
            if channel.is_seen and all(unsent.channel != channel.name for unsent in setbacks):
                self._sender.send(channel, _("A push did not arrive"), text)

    def _save(self) -> None:
        self._outbox.save(self._collection.now())

    def _record(self, push: PendingPush, status: Status, channel: str | None, text: PushText | None) -> None:
        record_delivery(self._collection, push.job, push.slot, status, channel, text)
        self._has_recorded = True

    def _require_writable(self) -> None:
        """A push that cannot be recorded would be sent again every minute."""
        name = history.file_name(self._collection.today(), user.device_name())
        path = self._collection.workspace.path(name)
        if not os.access(next(place for place in (path, *path.parents) if place.exists()), os.W_OK):
            raise LearnError(_("a push could not be recorded here, so none is sent; check its permissions"), name)

    def _sync(self) -> None:
        told = self.report.sync_messages
        told.extend(message for message in self._syncer(self._collection) if message not in told)
        self._collection.refresh()


class ChannelCheck(NamedTuple):
    channel: str
    error: str | None


def check_channels(collection: Collection, names: Sequence[str], show: Show) -> list[ChannelCheck]:
    """Send a test to the named channels, or to all. Only the inbox's leaves an event.

    What was held for a channel that passes is sent by the next tick.
    """
    active = active_channels()
    channels = chosen_channels([n if n in BUILT_IN else channel_named(n, active).name for n in names], active)
    if not channels:
        raise LearnError(no_channel())
    sender, checks = Sender(show), []
    for channel in channels:
        text = PushText("test", sender.test_text(channel, _TEST.title))
        refusal = sender.send(channel, _TEST.title, text.body)
        checks.append(ChannelCheck(channel.name, refusal.reason if refusal else None))
        if channel.target == INBOX:
            job = _TEST._replace(zone=collection.settings.timezone)
            record_delivery(collection, job, job.wall_clock(collection.now()), "sent", INBOX, text)
        elif not refusal:
            _release(collection, channel)
    return checks


def _release(collection: Collection, channel: Channel) -> None:
    root = collection.workspace.root
    # A tick may be at work, and it would overwrite the change.
    while Outbox(root).release(channel):
        with claim(root, "tick") as is_ours:
            if is_ours and (outbox := Outbox(root)).release(channel):
                outbox.save(collection.now())
