"""Changes to many cards at once. Each is worked out first, so that its count can be shown, and is one step of undo."""

import random
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import dropwhile, takewhile
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, cast

from plainlearn.collection.batches import batch_is_undone
from plainlearn.collection.card import FLAGS, Brief, Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.collection.scope import Scope
from plainlearn.history.events import Buried, Edited, Event, Flagged, Gone, LookedUp, Scheduled, Suspended, Unsuspended
from plainlearn.review.actions import record_together, take_back
from plainlearn.scheduling.memory import LONGEST_INTERVAL, after
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.text import one_line

_DAYS = re.compile(r"\+?([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?")
# The events that the batch of a change can hold.
_IN_A_BATCH = (Suspended, Unsuspended, Buried, Scheduled, Flagged, LookedUp, Edited, Gone)


class Wording(NamedTuple):
    """What is about to happen, and what has. Each takes the number of cards as `n`."""

    before: str
    after: str


WORDING = {
    "suspend": Wording(deferred("To suspend: {n}"), deferred("Suspended: {n}")),
    "unsuspend": Wording(deferred("To put back: {n}"), deferred("Back in the queue: {n}")),
    "bury": Wording(deferred("To bury: {n}"), deferred("Buried until tomorrow: {n}")),
    "unbury": Wording(deferred("To put back: {n}"), deferred("Back in the queue: {n}")),
    "reset": Wording(deferred("To make new: {n}"), deferred("New again: {n}")),
    "reschedule": Wording(deferred("To reschedule: {n}"), deferred("Rescheduled: {n}")),
    "flag": Wording(deferred("Flags to change: {n}"), deferred("Flags changed: {n}")),
    "tag": Wording(deferred("To tag: {n}"), deferred("Tagged: {n}")),
    "untag": Wording(deferred("To untag: {n}"), deferred("Untagged: {n}")),
    "move": Wording(deferred("To move: {n}"), deferred("Moved: {n}")),
    "replace": Wording(deferred("To rewrite: {n}"), deferred("Rewritten: {n}")),
    "delete": Wording(deferred("To delete: {n}"), deferred("Deleted: {n}")),
    "queue": Wording(deferred("To queue: {n}"), deferred("Queued: {n}")),
    "postpone": Wording(deferred("Would postpone: {n}"), deferred("Postponed: {n}")),
}


class Change(NamedTuple):
    # Those that will be different. The rest of what was chosen is so already, or is `left`.
    cards: Sequence[Card | Brief]
    # One undo takes these back. A single event stands for one like it about each card.
    events: Sequence[Event | About] | Event
    # These stay true after an undo, as a link between two texts does.
    lasting: Sequence[Event | About] = ()
    # The new content of each file, in the order of writing, or None for one that goes.
    files: Mapping[str, bytes | None] = MappingProxyType({})
    # The versions that history is to describe once the files are written.
    heirs: Sequence[str] = ()
    # The notes that cannot be changed, each with the reason.
    left: Sequence[Problem] = ()
    # How many of the cards were not chosen, and share their text with one that was.
    siblings: int = 0
    # A text as it is and as it will be, for the first few.
    examples: Sequence[tuple[str, str]] = ()
    is_of_text: bool = False

    @property
    def mark(self) -> str:
        """It differs if the change, when it is worked out again, is of other cards than those that were shown."""
        return f"{len(self.cards)}.{zlib.crc32(''.join(sorted(card.version for card in self.cards)).encode())}"

    def as_json(self, is_done: bool) -> dict[str, Any]:
        return {
            "done": is_done,
            "count": len(self.cards),
            "siblings": self.siblings,
            "cards": [{"id": card.id, "front": one_line(card.front)} for card in self.cards],
            "files": list(self.files),
            "left": [{"file": file, "line": line, "reason": reason} for file, line, _level, reason in self.left],
        }


Planner = Callable[[Collection, Scope], Change]


def carry_out(collection: Collection, change: Change, batch: str | None = None) -> None:
    """Under the lock that it was worked out under. History goes first, so an undo mends a change that was cut off."""
    if isinstance(change.events, Event):
        collection.record_for_each(cast(Sequence[Brief], change.cards), change.events.replace(batch=batch))
        return
    collection.record(*change.lasting)
    recorded = collection.record(*change.events, batch=batch) if batch else record_together(collection, change.events)
    if change.files:
        from plainlearn.review.restoring import write_files

        try:
            write_files(collection, change.files)
        except LearnError:
            take_back(collection, recorded)
            raise
        collection.record(*collection.descriptions(filter(None, map(collection.find, change.heirs))))


def carry_out_once(collection: Collection, planner: Planner, scope: Scope, mark: str, batch: str) -> None:
    """`mark` is that of the change that was shown. History itself says whether this batch was carried out before."""
    with collection.lock:
        collection.refresh()
        if not fate_of(collection, batch):
            if (change := planner(collection, scope)).mark != mark:
                raise LearnError(_("the cards have changed meanwhile, so nothing was done; check the count again"))
            carry_out(collection, change, batch)


def change_state(collection: Collection, card: Card, action: str) -> None:
    """Each of these leaves alone a card that is so already, so a form that is sent twice counts once."""
    if plan := {"suspend": suspending, "unsuspend": unsuspending, "queue": queueing}.get(action):
        with collection.lock:
            collection.refresh()
            carry_out(collection, plan(collection, Scope(search=f"cid:{card.id}")))


def fate_of(collection: Collection, batch: str) -> Literal["done", "undone"] | None:
    """None if no change was carried out as this batch."""
    is_undone = batch_is_undone(collection.index, batch, [kind.type for kind in _IN_A_BATCH])
    return None if is_undone is None else "undone" if is_undone else "done"


def take_back_batch(collection: Collection, batch: str) -> None:
    """Whatever has been done since stays. A batch that is undone already is left so."""
    with collection.lock:
        collection.refresh()
        if fate_of(collection, batch) == "done":
            batched = (event for event in collection.last_written(*_IN_A_BATCH) if event.batch)
            from_batch = dropwhile(lambda event: event.batch != batch, batched)
            take_back(collection, list(takewhile(lambda event: event.batch == batch, from_batch)))


def suspending(collection: Collection, scope: Scope) -> Change:
    return Change(collection.briefs(scope.narrowed("-is:suspended")), Suspended())


def unsuspending(collection: Collection, scope: Scope) -> Change:
    return Change(collection.briefs(scope.narrowed("is:suspended")), Unsuspended())


def burying(collection: Collection, scope: Scope) -> Change:
    return Change(collection.briefs(scope), Buried())


def unburying(collection: Collection, scope: Scope) -> Change:
    return Change(collection.briefs(scope.narrowed("is:buried")), Unsuspended(flow="unbury"))


def queueing(collection: Collection, scope: Scope) -> Change:
    """Looking a saved word up is what asks for it, so this counts as a look-up."""
    return Change(collection.briefs(scope.narrowed("is:unqueued")), LookedUp())


def resetting(collection: Collection, scope: Scope) -> Change:
    return Change(collection.briefs(scope), Scheduled(due=None))


def flagging(name: str) -> Planner:
    """By its colour or its number."""
    names = {str(number): number for number in range(len(FLAGS))} | {name: n for n, name in enumerate(FLAGS)}
    if (flag := names.get(name.strip().lower())) is None:
        raise UsageError(_("'{name}' is no flag; give 0 to 7, or one of {names}", name=name, names=", ".join(FLAGS)))
    event = Flagged(flag=flag)  # type: ignore[arg-type]
    return lambda collection, scope: Change(collection.briefs(scope.narrowed(f"-flag:{flag}")), event)


def rescheduling(when: str) -> Planner:
    """`when` is as in Anki: days from today or a range of them, with ! to make that the interval too. Or a date."""

    def plan(collection: Collection, scope: Scope) -> Change:
        today, cards = collection.today(), collection.cards(scope)
        days = _days(when.strip().removesuffix("!").strip(), today)
        # A range is shared out evenly, and not in the order of the file.
        order = random.Random(len(cards)).sample(range(len(cards)), len(cards))
        events, left = [], []
        for card, turn in zip(cards, order, strict=True):
            wait = days[(2 * turn + 1) * len(days) // (2 * len(cards))]
            exam = options_for(card.deck, collection.settings).exam_date
            if exam and today < exam <= after(today, wait):
                reason = _("its exam is on {day}; give an earlier day, or remove the exam_date", day=exam)
                left.append(Problem(card.file, card.line, "error", reason))
                continue
            memory = None
            if when.strip().endswith("!"):
                memory = {"interval": max(wait, 1), "last_day": str(card.memory.last_day or today)}
            events.append(About(card, Scheduled(due=after(today, wait).isoformat(), memory=memory)))
        return Change([event.card for event in events], events, left=left)

    return plan


def _days(text: str, today: StudyDay) -> range:
    if found := _DAYS.fullmatch(text):
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
    else:
        try:
            first = last = (date.fromisoformat(text) - today).days
        except ValueError:
            message = _(
                "'{when}' is no due day; give days from today as 0, 3 or 3-7, or a date as {day}", when=text, day=today
            )
            raise UsageError(message) from None
    if first < 0 or last > LONGEST_INTERVAL:
        raise UsageError(_("a due day must be from today to {n} days on", n=LONGEST_INTERVAL))
    return range(first, last + 1)
