"""Replay: a card's state from its events, and storing it. No clock, time zone or chance enters here."""

import json
import sqlite3
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from plainlearn.collection.card import Card, deck_of
from plainlearn.collection.database import AMONG, EVENT, NEW, OUT, SCHEDULED, Changes, batches, listed, stored_event
from plainlearn.collection.lineage import LATER_VERSIONS, card_ids
from plainlearn.collection.review_log import CRAMMED, PACKED, REVIEW, REVIEWS, STORED, UTCS, sorted_out
from plainlearn.history.events import (
    IN_PASSING,
    INITIAL,
    Buried,
    Event,
    Flagged,
    Known,
    LookedUp,
    Scheduled,
    Suspended,
    Unsuspended,
)
from plainlearn.scheduling.exam import before_exam
from plainlearn.scheduling.fsrs import Fsrs, stage_of
from plainlearn.scheduling.memory import LONGEST_INTERVAL, Memory, Rating, Review, Scheduler
from plainlearn.scheduling.placement import Placement, placed
from plainlearn.scheduling.schedulers import scheduler_with
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.content import CHOSEN, ON_REQUEST
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.settings import MOST_STEPS, Settings

_BEARING_TYPES = tuple(class_.type for class_ in (Suspended, Unsuspended, Buried, Scheduled, Known, LookedUp, Flagged))
# What a `schedule` event may set in a memory, with the least and greatest values.
_SETTABLE = {
    "stability": (0.001, LONGEST_INTERVAL),
    "difficulty": (1, 10),
    "interval": (0, LONGEST_INTERVAL),
    "ease": (1.3, 100),
    "step": (0, 1000),
    "reps": (0, 1_000_000),
    "lapses": (0, 1_000_000),
}
_UPDATE = (
    "UPDATE cards SET (live, id, queue, turn, ready, state, studied, first_day, rated_at, rated_seq, flag,"
    " buried_until, stage, due, retry, reps, lapses, last_day, last_lapse, interval, step, ease, stability, difficulty,"
    " learning_step, due_at)"
    f" = (?{', ?' * 25}) WHERE no = ?"
)
_DUPLICATE = (0, None, OUT, *[None] * 23)
_BLANK = Memory()


class _Ordered(NamedTuple):
    """An event other than a rating that bears on a card's state."""

    # Its instant, sequence number and key, as a review log has them.
    order: tuple[int, int, bytes]
    event: Event


class _State:
    """What a card's events have made of it so far."""

    memory = _BLANK
    suspended = False
    flag = 0
    buried_until: StudyDay | None = None
    # The day on which it stopped being new.
    first_day: StudyDay | None = None
    # The instant and sequence number of its last rating.
    last_rated: tuple[int, int] | tuple[None, None] = (None, None)
    # Where that rating put it, as a review log says so.
    place = 0
    # The day of the last `schedule` event.
    set_on: StudyDay | None = None
    # Whether the learner looked it up for its own sake.
    asked_for = False
    # Whether an event has set its memory.
    is_studied = False


def update_states(database: sqlite3.Connection, settings: Settings, changes: Changes) -> None:
    """Replay the cards whose text or events changed."""
    if changes.latest and (assignments := _as_latest(changes.latest)):
        update = f"UPDATE cards SET {assignments} WHERE live AND no IN (SELECT no FROM cards WHERE version IN {AMONG})"
        database.execute(update, (listed(changes.versions),))
        return
    schedulers: dict[int, tuple[Scheduler, StudyDay | None]] = {}
    # The other versions of the cards that are done.
    done: set[str] = set()
    for batch in batches(version for version in changes.versions if version not in done):
        card_of = card_ids(batch, database.execute(LATER_VERSIONS, (listed(batch),)))
        done.update(card_of.keys() - batch)
        database.executemany(_UPDATE, list(_updates(database, settings, card_of, changes, schedulers)))


def _as_latest(event: Event) -> str | None:
    """What `_take` and `_columns` come to for a card's latest event, if that leaves its memory alone."""
    unburied = "buried_until = 0, ready = coalesce(retry, due, 0)"
    match event:
        case Suspended():
            return f"state = 'suspended', queue = {OUT}, {unburied}"
        case Unsuspended():
            queue = f"iif(stage = 'new' AND turn != {ON_REQUEST}, {NEW}, iif(due, {SCHEDULED}, {OUT}))"
            return f"state = stage, queue = {queue}, {unburied}"
        case Buried():
            until = event.day.toordinal() + 1
            return f"buried_until = {until}, ready = max(coalesce(retry, due, 0), {until})"
        case Flagged():
            return f"flag = {event.flag:d}"
    return None


def _updates(
    database: sqlite3.Connection,
    settings: Settings,
    card_of: dict[str, str],
    changes: Changes,
    schedulers: dict[int, tuple[Scheduler, StudyDay | None]],
) -> Iterator[tuple[Any, ...]]:
    family = (listed(card_of),)

    in_hand = changes.review_logs
    found = [(version, in_hand.pop(version)) for version in card_of if version in in_hand]
    if len(found) < len(card_of):
        query = f"SELECT version, ratings FROM review_logs WHERE version IN {AMONG}"
        found = database.execute(query, family).fetchall()
    logs: dict[str, bytes] = {}
    for version, log in found:
        card = card_of[version]
        logs[card] = sorted_out(logs[card] + log)[0] if card in logs else log
    others = _other_events(database, card_of)

    previous = None
    query = (
        "SELECT version, no, deck, priority, json_extract(details, '$.start') FROM cards"
        f" WHERE version IN {AMONG} ORDER BY version, file, position"
    )
    for version, number, deck, priority, start in database.execute(query, family).fetchall():
        if version == previous:
            yield (*_DUPLICATE, number)
            continue
        previous, card = version, card_of[version]
        if card in logs or card in others or start:
            if deck not in schedulers:
                (spec,) = database.execute("SELECT spec FROM decks WHERE no = ?", (deck,)).fetchone()
                options = options_for(deck_of(spec), settings)
                schedulers[deck] = scheduler_with(options), options.exam_date
            scheduler, exam = schedulers[deck]
            own = start and Scheduled(**json.loads(start))
            state = _replay(card, logs.get(card, b""), others.get(card, ()), scheduler, own)
            if exam:
                state.memory = before_exam(state.memory, exam, card, state.set_on)
            yield _columns(card, state, priority, number)
        elif number <= changes.last_old_row or card != version:
            yield _columns(card, _State(), priority, number)


def _other_events(database: sqlite3.Connection, card_of: Mapping[str, str]) -> dict[str, list[_Ordered]]:
    others: defaultdict[str, list[_Ordered]] = defaultdict(list)
    query = (
        f"SELECT version, utc, seq, key, {EVENT} FROM in_force WHERE version IN {AMONG} AND +type IN {_BEARING_TYPES}"
        " ORDER BY utc, seq, key, day, type, flow, data"
    )
    for version, utc, seq, key, *stored in database.execute(query, (listed(card_of),)):
        others[card_of[version]].append(_Ordered((utc, seq, key.encode()), stored_event(*stored)))
    return others


def memory_at(database: sqlite3.Connection, settings: Settings, card: Card, instant: int) -> Memory:
    """What a rating that arrives late meets in replay: the card's memory without its later events."""
    card_of = card_ids([card.version], database.execute(LATER_VERSIONS, (listed([card.version]),)))
    logs = database.execute(f"SELECT ratings FROM review_logs WHERE version IN {AMONG}", (listed(card_of),))
    log = sorted_out(b"".join(log for (log,) in logs))[0]
    earlier = bisect_right(array("q", log)[UTCS], instant) * PACKED.size
    others = [other for other in _other_events(database, card_of).get(card.id, ()) if other.order[0] <= instant]
    start = Scheduled(**card.details["start"]) if "start" in card.details else None
    return _replay(card.id, log[:earlier], others, scheduler_with(options_for(card.deck, settings)), start).memory


def _columns(card: str, state: _State, priority: int, number: int) -> tuple[Any, ...]:
    stage, due_day, retry_day, reps, lapses, last_day, last_lapse, *rest = state.memory
    due, retry = due_day and due_day.toordinal(), retry_day and retry_day.toordinal()
    turn = CHOSEN if state.asked_for else priority
    queue = OUT if state.suspended else NEW if stage == "new" and turn != ON_REQUEST else SCHEDULED if due else OUT
    ready, buried_until = retry or due or 0, state.buried_until.toordinal() if state.buried_until else 0
    return (
        1, card, queue, turn, max(ready, buried_until),
        "suspended" if state.suspended else stage, int(state.is_studied),
        state.first_day and state.first_day.toordinal(), *state.last_rated, state.flag, buried_until,
        stage, due, retry, reps, lapses, last_day and last_day.toordinal(), last_lapse and last_lapse.toordinal(),
        *rest, number,
    )  # fmt: skip


def _replay(card: str, log: bytes, others: Sequence[_Ordered], scheduler: Scheduler, start: Scheduled | None) -> _State:
    """`log` is the card's ratings in order, and `others` its other events, in order and perhaps repeated.

    `start` is the schedule that its file gives, which holds until an event has set its memory.
    """
    state, position = _State(), 0
    reviews: list[Review] = []
    seen: set[bytes] = set()
    for order, event in others:
        if order[2] not in seen:
            seen.add(order[2])
            places = range(0, len(log) + 1, PACKED.size)
            end = places[bisect_left(places[:-1], order, key=lambda place: PACKED.unpack_from(log, place)[:3])]
            _rate(state, reviews, log[position:end])
            _take(state, reviews, event, scheduler, card)
            position = end
    _rate(state, reviews, log[position:])
    if start and not state.is_studied:
        state.memory = _scheduled(_BLANK, start, scheduler)
    state.memory = _advanced(state, reviews, scheduler, card)
    return state


def _advanced(state: _State, reviews: list[Review], scheduler: Scheduler, card: str) -> Memory:
    memory = scheduler.advance(state.memory, reviews, card)
    if not (reviews and (place := state.place)):
        return memory
    placement = Placement(date.fromordinal(place) if place > 0 else None, max(-place, 0), reviews[-1].step)
    return placed(memory, placement, (state.last_rated[0] or 0) // 1_000_000, scheduler.longest)


def _rate(state: _State, reviews: list[Review], log: bytes) -> None:
    """Ratings wait in `reviews` until the memory is needed, since a scheduler is quicker over a run of them."""
    words = array("q", log)
    given = list(map(_review, words[REVIEWS]))
    while given and not given[-1]:
        given.pop()
    if given:
        is_first = not reviews and state.memory.stage == "new"
        reviews += filter(None, given)
        if is_first:
            state.first_day = reviews[0].day
        last = (len(given) - 1) * PACKED.size // 8
        state.buried_until, state.last_rated, state.is_studied = None, (words[last], words[last + 1]), True
        state.place = STORED.unpack_from(log, last * 8)[-1]


def _take(state: _State, reviews: list[Review], event: Event, scheduler: Scheduler, card: str) -> None:
    match event:
        case Suspended() | Unsuspended():
            state.suspended, state.buried_until = isinstance(event, Suspended), None
        case Buried():
            state.buried_until = event.day + timedelta(days=1)
        case Flagged():
            state.flag = event.flag
        case LookedUp():
            state.asked_for = state.asked_for or event.flow != IN_PASSING
        case Scheduled() if event.flow == INITIAL:
            if not state.is_studied:
                state.memory = _scheduled(_BLANK, event, scheduler)
        case Scheduled() | Known():
            memory = _advanced(state, reviews, scheduler, card)
            if isinstance(event, Scheduled):
                state.memory, state.set_on = _scheduled(memory, event, scheduler), event.day
            else:
                state.memory = memory._replace(stage="mastered", due=None, retry=None, learning_step=0, due_at=None)
            state.is_studied = True
            reviews.clear()


class _Reviews(dict[int, Review | None]):
    """By their packed form. A cram is none."""

    def __missing__(self, number: int) -> Review | None:
        day, rating, score, flow, step = REVIEW.unpack(array("q", [number]))
        review = Review(Rating(rating), date.fromordinal(day), None if score < 0 else score, step)
        return self.setdefault(number, None if flow == CRAMMED else review)


_review = _Reviews().__getitem__


def _scheduled(memory: Memory, event: Scheduled, scheduler: Scheduler) -> Memory:
    if event.due is None:
        lapses = (event.memory or {}).get("lapses")
        lapses = lapses if type(lapses) is int and 0 <= lapses <= _SETTABLE["lapses"][1] else memory.lapses
        return Memory(reps=memory.reps, lapses=lapses)
    if not (due := _day(event.due)):
        return memory
    given = event.memory or {}
    changes: dict[str, Any] = {}
    for name, (least, greatest) in _SETTABLE.items():
        if type(given.get(name)) in (int, float) and given[name] == given[name]:
            value = min(max(given[name], least), greatest) * (100 if name == "ease" else 1)
            changes[name] = float(value) if name in ("stability", "difficulty") else round(value)
    if "interval" in changes and "step" not in changes:
        changes["step"] = scheduler.step_at(changes["interval"])
    # A null says that it is unknown, which only FSRS can do without.
    unknown = [name for name in given if given[name] is None] if isinstance(scheduler, Fsrs) else ()
    if "stability" in unknown:
        changes |= {"stability": None, "difficulty": None}
    if (last_day := _day(given.get("last_day"))) or "last_day" in unknown:
        changes["last_day"] = last_day
    elif "interval" in changes:
        changes["last_day"] = due - timedelta(days=changes["interval"])
    memory = memory._replace(due=due, retry=None, learning_step=0, due_at=None, **changes)
    if isinstance(scheduler, Fsrs) and (step := _step(given)):
        due_at = _instant(given.get("due_at"))
        return memory._replace(stage="learning", learning_step=step, due_at=due_at, retry=due if due_at else None)
    if isinstance(scheduler, Fsrs) and memory.stability:
        return memory._replace(stage=stage_of(memory.stability))
    return memory if memory.stage == "learning" else memory._replace(stage="review")


def _step(given: Mapping[str, Any]) -> int:
    for name, sign in (("learning_step", 1), ("relearning_step", -1)):
        if type(given.get(name)) is int and 0 < given[name] <= MOST_STEPS:
            return int(sign * given[name])
    return 0


def _instant(text: object) -> int | None:
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return int(moment.timestamp()) if moment.tzinfo and 1970 < moment.year < 9000 else None


def _day(text: object) -> StudyDay | None:
    try:
        day = date.fromisoformat(str(text))
    except ValueError:
        return None
    return day if 1900 < day.year < 9000 else None
