"""What this machine remembers of a workspace's pushes: how far each got, why it failed, and when to try it again.

A service's words may name a person or an address, and channels differ between machines, so none of this is history.
Without the file, a push that has not arrived is merely tried again from its start.
"""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import msgspec

from plainlearn.reminders.channels import Channel, active_channels
from plainlearn.review.wording import job_name
from plainlearn.workspace import clock, user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _

# The minutes to wait after each failure that may pass. A laptop that has just woken finds its network in the first few.
_WAITS = (0, 0, 0, 2, 5, 15, 30, 60)
# No try is put off for longer, unless the clock was wrong.
_FURTHEST = timedelta(days=1)
_KEPT_FOR = timedelta(days=8)


class Refusal(NamedTuple):
    # The cause and the remedy, without secrets.
    reason: str
    is_lasting: bool = False
    # The seconds that the service asked us to wait.
    wait: float = 0


class PartsSent(msgspec.Struct):
    """Of one text at one channel."""

    parts: int = 0
    # Digests of the next part's requests that arrived, where a channel has several recipients.
    requests: list[str] = []


class UnsentPush(msgspec.Struct):
    """A slot that has not reached a channel whole. Without a channel, it is the slot's text that could not be made."""

    job: str
    slot: datetime
    channel: str | None
    address: str
    since: datetime
    progress: PartsSent = msgspec.field(default_factory=PartsSent)
    # The kind and body that the progress is of.
    text: tuple[str, str] | None = None
    tries: int = 0
    # None if nothing stands in its way.
    reason: str | None = None
    # None, with a reason, if it is held.
    retry_at: datetime | None = None
    # Whether the service named that time, which then holds for every push to it.
    is_rationed: bool = False
    is_announced: bool = False

    @property
    def is_held(self) -> bool:
        return self.reason is not None and self.retry_at is None

    def waits(self, now: datetime) -> bool:
        return self.is_held or bool(self.retry_at and now < self.retry_at <= now + _FURTHEST)

    def line(self, now: datetime, jobs: Sequence[str] = ()) -> str:
        job = ", ".join(map(job_name, jobs or [self.job]))
        place = _("{job} to {channel}", job=job, channel=self.channel) if self.channel else job
        if self.is_held:
            then = _("It is held until the URL changes or `learn push test {name}` passes.", name=self.channel)
        elif self.retry_at and self.waits(now):
            then = _("The next try is at {time}.", time=f"{self.retry_at.astimezone(now.tzinfo):%H:%M}")
        else:
            return f"{place}: {self.reason}"
        return _("{place}: {reason}. {then}", place=place, reason=self.reason, then=then)

    def __str__(self) -> str:
        return self.line(clock.now())


class Failure(msgspec.Struct):
    at: datetime
    channel: str | None
    reason: str
    is_held: bool


class JobRecord(msgspec.Struct):
    """When a job last reached a channel or had nothing to say, and its last failure."""

    ran: datetime | None = None
    failed: Failure | None = None


class _Stored(msgspec.Struct):
    attempts: list[UnsentPush] = []
    runs: dict[str, JobRecord] = {}


def outbox_path(root: Path) -> Path:
    return user.data_path(root, "pushes", ".json")


class Outbox:
    """Only the process that has claimed the role `tick` may save it."""

    def __init__(self, root: Path) -> None:
        self._path = outbox_path(root)
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
        except (OSError, ValueError, msgspec.MsgspecError):
            stored = _Stored()
        self._unsent, self.runs = stored.attempts, stored.runs

    def setbacks(self, channels: Sequence[Channel]) -> list[UnsentPush]:
        """What has failed and still stands, at these channels as they now are."""
        current = {(channel.name, _address(channel)) for channel in channels} | {(None, "")}
        return [each for each in self._unsent if each.reason and (each.channel, each.address) in current]

    def obstacle(self, job: str, slot: datetime, channel: Channel | None, now: datetime) -> UnsentPush | None:
        """The failure that keeps this from being tried now."""
        if (own := self._find(job, slot, channel)) and own.waits(now):
            return own
        rationed = (each for each in self._unsent if each.is_rationed and each.address == _address(channel))
        return next((each for each in rationed if each.waits(now)), None)

    def unsent(self, job: str, slot: datetime, channel: Channel | None, now: datetime) -> UnsentPush:
        """The one under way, or a new one in place of that for an earlier slot or URL."""
        if not (unsent := self._find(job, slot, channel)):
            unsent = UnsentPush(job, slot, channel and channel.name, _address(channel), now)
            self._unsent = [
                *(each for each in self._unsent if (each.job, each.channel) != (job, unsent.channel)),
                unsent,
            ]
        return unsent

    def fail(self, unsent: UnsentPush, refusal: Refusal, now: datetime) -> None:
        minutes = _WAITS[min(unsent.tries, len(_WAITS) - 1)]
        wait = max(timedelta(minutes=minutes), timedelta(seconds=refusal.wait))
        unsent.tries, unsent.reason, unsent.is_rationed = unsent.tries + 1, refusal.reason, refusal.wait > 0
        unsent.retry_at = None if refusal.is_lasting else now + wait
        self.runs.setdefault(unsent.job, JobRecord()).failed = Failure(
            now, unsent.channel, refusal.reason, unsent.is_held
        )
        self.save(now)

    def finish(self, job: str, channel: Channel | None, now: datetime) -> None:
        """It has reached this channel. Without one, it has nothing to say at any."""
        over = (None, channel.name) if channel else [each.channel for each in self._unsent]
        self._unsent = [each for each in self._unsent if each.job != job or each.channel not in over]
        self.runs.setdefault(job, JobRecord()).ran = now
        if channel:
            self.release(channel)
        self.save(now)

    def release(self, channel: Channel) -> bool:
        """The channel works, so whatever waits for it may go. Gives whether anything did."""
        waiting = [each for each in self._unsent if each.reason and each.address == _address(channel)]
        for each in waiting:
            each.reason, each.retry_at, each.is_rationed = None, None, False
        return bool(waiting)

    def keep_only(self, jobs: Sequence[str]) -> bool:
        """Forget the texts that could not be made, of jobs that are gone. Gives whether there were any."""
        before = len(self._unsent)
        self._unsent = [each for each in self._unsent if each.channel or each.job in jobs]
        return len(self._unsent) < before

    def save(self, now: datetime) -> None:
        self._unsent = [each for each in self._unsent if each.since > now - _KEPT_FOR]
        # A translated message is a str of a class of its own.
        content = msgspec.json.encode(_Stored(self._unsent, self.runs), enc_hook=str.__str__)
        write_atomically(self._path, content, mode=0o600)

    def _find(self, job: str, slot: datetime, channel: Channel | None) -> UnsentPush | None:
        key = (job, slot, channel and channel.name, _address(channel))
        return next((each for each in self._unsent if (each.job, each.slot, each.channel, each.address) == key), None)


def _address(channel: Channel | None) -> str:
    return hashlib.sha256(channel.target.encode(errors="replace")).hexdigest()[:16] if channel else ""


def lines_of(setbacks: Iterable[UnsentPush], now: datetime) -> list[str]:
    """Jobs that failed alike share a line."""
    alike: dict[object, list[UnsentPush]] = {}
    for each in setbacks:
        alike.setdefault((each.channel, each.reason), []).append(each)
    return [group[0].line(now, [each.job for each in group]) for group in alike.values()]


def setback_lines(root: Path, now: datetime) -> list[str]:
    """For the places where a learner looks anyway."""
    try:
        return lines_of(
            (each for each in Outbox(root).setbacks(active_channels()) if each.since > now - _KEPT_FOR), now
        )
    except LearnError:
        # A wrong list of channels is for `learn push` and `learn doctor` to complain of.
        return []
