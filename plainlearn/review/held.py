"""Taking in what a device held while it had no connection. Each act becomes one event, at its own time."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from plainlearn.activity.base import LONGEST_RESPONSE_MS
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.links import follow_from_device
from plainlearn.collection.recording import About
from plainlearn.history.events import (
    ID_PATTERN,
    INITIAL,
    Answered,
    Buried,
    Event,
    Gone,
    Rated,
    Scheduled,
    SittingEnded,
    Suspended,
    Undone,
)
from plainlearn.review.actions import rating_events
from plainlearn.review.journal import update_journal
from plainlearn.review.sitting import LONGEST_GUESS, id_beside
from plainlearn.review.study import FLOW
from plainlearn.scheduling.memory import RATINGS
from plainlearn.workspace import clock
from plainlearn.workspace.content import OPEN_KINDS
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.text import one_line

_Id = Annotated[str, Meta(pattern=rf"\A{ID_PATTERN}\Z")]
# Clocks that differ by less, in milliseconds, have only drifted.
_DRIFT = 300_000


class _Act(msgspec.Struct, kw_only=True, tag_field="kind"):
    """Devices hold these over upgrades, so a field may be added, with a default, and none may change."""

    id: _Id
    # In milliseconds since 1970: what the device's clock said; how far the server's was ahead of it when they last
    # met; and what the server's said then.
    clock: int
    ahead: int
    met: int


class _OnCard(_Act, kw_only=True):
    version: _Id
    # These stand in for a card that is gone.
    front: str = ""
    deck: str | None = None
    guess: str = ""


class _Rating(_OnCard, tag="rating", kw_only=True):
    rating: Literal["again", "hard", "good", "easy"]
    flow: Annotated[str, Meta(pattern=r"\A(?!import)[a-z-]{1,20}\Z")] = FLOW
    ms: int | None = None


class _Bury(_OnCard, tag="bury"):
    pass


class _Suspend(_OnCard, tag="suspend"):
    pass


class _Undo(_OnCard, tag="undo", kw_only=True):
    target: _Id


class _End(_Act, tag="end", kw_only=True):
    # The version of each of the sitting's ratings, by its id.
    ratings: dict[_Id, _Id]


Act = _Rating | _Bury | _Suspend | _Undo | _End


class TakenActs(NamedTuple):
    # The ids of the acts that history now has.
    taken: list[str]
    # Why each of the others cannot be read. The device keeps them.
    refused: dict[str, str]
    notes: list[str]
    has_ended_sitting: bool


def take_held(collection: Collection, given: Sequence[dict[str, Any]], device_clock: int) -> TakenActs:
    """The acts come in the order in which they were done. `device_clock` is what the device's clock says now."""
    acts: list[Act] = []
    refused, notes = {}, list[str]()
    for fields in given:
        try:
            acts.append(msgspec.convert(fields, Act))
        except msgspec.ValidationError as error:
            refused[str(fields.get("id"))] = str(error)
    now = int(collection.now().timestamp() * 1000)
    doubtful, gone, has_ended = 0, set(), False
    with collection.lock:
        collection.refresh()
        for act, instant in zip(acts, _instants(acts, now, now - device_clock), strict=True):
            at = clock.local(instant / 1000)
            is_doubtful = max(abs(act.clock + act.ahead - instant), abs(now - device_clock - act.ahead)) > _DRIFT
            head = {"id": act.id, "at": at, "clock": _reading(act) if abs(act.clock - instant) > _DRIFT else None}
            if isinstance(act, _End):
                has_ended |= _end_sitting(collection, act, head, notes)
            elif not collection.is_recorded(Event(id=act.id, version=act.version)):
                card = follow_from_device(collection, act.version)
                collection.record(*_events(collection, act, card, head))
                if isinstance(act, _Rating):
                    doubtful += is_doubtful
                    gone.update([] if card else [act.version])
    if doubtful:
        notes.append(_("This device's clock changed while it was offline. Its ratings have the likeliest times."))
    if gone:
        notes.append(
            plural(
                len(gone),
                "{n} card that you rated offline has since been deleted. Its rating is kept in history.",
                "{n} cards that you rated offline have since been deleted. Their ratings are kept in history.",
            )
        )
    return TakenActs([act.id for act in acts], refused, notes, has_ended)


def _instants(acts: Sequence[Act], now: int, ahead: int) -> list[int]:
    """An act was done between the last meeting and now, and after the act before it.

    The device's clock is corrected as at the last meeting, or else as at this one. If neither gives such a time, the
    act goes with its neighbours.
    """

    def possible(act: Act) -> int | None:
        first, times = max(act.met, 0), (act.clock + act.ahead, act.clock + ahead)
        # A clock that has only drifted may put an act a little outside.
        near = (time for slack in (0, _DRIFT) for time in times if first - slack <= time <= now + slack)
        return next((min(max(time, first), now) for time in near), None)

    fitting = [possible(act) for act in acts]
    instants: list[int] = []
    for number, time in enumerate(fitting):
        if time is None:
            time = next(filter(None, fitting[number:]), now)
        instants.append(max([time, *instants[-1:]]))
    return instants


def _reading(act: Act) -> str | None:
    try:
        return clock.local(act.clock / 1000).isoformat()
    except (OverflowError, ValueError, OSError):
        return None


def _events(collection: Collection, act: Act, card: Card | None, head: dict[str, Any]) -> list[Event | About]:
    """They are about the text that the learner saw, whatever the card's is by now."""
    assert isinstance(act, _OnCard)
    at: datetime = head["at"]
    events: list[Event] = []
    is_open = card.kind in OPEN_KINDS if card else len(act.guess) > LONGEST_GUESS
    if act.guess and is_open:
        events.append(Answered(id=id_beside(act.id, Answered), at=at, text=act.guess))
    match act:
        case _Bury():
            events.append(Buried(**head))
        case _Suspend():
            events.append(Suspended(**head, flow=FLOW))
        case _Undo():
            leech = id_beside(act.target, Suspended)
            events.append(Undone(**head, target=act.target))
            if collection.is_recorded(Event(id=leech, version=act.version)):
                events.append(Undone(id=id_beside(act.id, Undone), at=at, target=leech))
        case _Rating():
            ms = None if act.ms is None else min(max(act.ms, 0), LONGEST_RESPONSE_MS)
            guess = None if is_open else act.guess[:LONGEST_GUESS] or None
            events += _rating(collection, act, card, {**head, "ms": ms, "guess": guess})
    if card and card.version == act.version:
        return [About(card, event) for event in events]
    front = one_line(act.front)
    # A later event would bring back a card that was deleted, as an orphan.
    deletions = [] if card else collection.version_events([act.version], Gone)[-1:]
    events += [Gone(by=deletion.by) for deletion in deletions if events and deletion.at <= at]
    return [event.replace(version=act.version, front=front) for event in events]


def _rating(collection: Collection, act: _Rating, card: Card | None, fields: dict[str, Any]) -> list[Event]:
    if not card:
        return [Rated(rating=act.rating, flow=act.flow, deck=act.deck, **fields)]
    at, start = fields["at"], card.details.get("start")
    then = collection.as_it_was(card, at)
    rated, *leech = (about.event for about in rating_events(collection, then, RATINGS[act.rating], act.flow, **fields))
    is_first = start and not any(event.at <= at for event in collection.card_events([card], Rated, Scheduled))
    return [
        *([Scheduled(**start, flow=INITIAL, at=at)] if start and is_first else []),
        rated.replace(deck=card.deck.name),
        *(event.replace(id=id_beside(act.id, Suspended), at=at) for event in leech),
    ]


def _end_sitting(collection: Collection, act: _End, head: dict[str, Any], notes: list[str]) -> bool:
    rated = [event for event in collection.version_events(act.ratings.values(), Rated) if event.id in act.ratings]
    if not rated:
        return False
    counts = Counter[str](event.rating for event in rated)
    ended = SittingEnded(
        **head,
        flow=FLOW,
        cards=len({event.card for event in rated}),
        ratings={word: counts[word] for word in RATINGS},
        missed=list({event.card: event.front or "" for event in rated if event.rating == "again"}.values()),
        seconds=round(sum(event.ms or 0 for event in rated) / 1000),
    )
    recorded = collection.record(ended)
    try:
        update_journal(collection, clock.study_day(ended.at, collection.settings.day_starts_at))
    except LearnError as error:
        notes.append(str(error))
    return bool(recorded)
