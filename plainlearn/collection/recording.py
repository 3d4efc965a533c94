"""Writing events, together with what history needs in order to follow their cards through edits."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, cast

from plainlearn import history
from plainlearn.collection.card import COLUMNS, Brief, Card, card_of
from plainlearn.collection.database import AMONG, BEARS_ON_IDENTITY, EVENT, key_of, listed, stored_event
from plainlearn.collection.history_index import Appended
from plainlearn.collection.index import Index
from plainlearn.collection.origin import described_origin, origin_of
from plainlearn.collection.review_log import keys_in
from plainlearn.history.events import (
    CRAM,
    FOR_DEVICE,
    INITIAL,
    NO_DAY,
    NO_TIME,
    Described,
    DescribedPart,
    Event,
    Gone,
    Known,
    Linked,
    Rated,
    Scheduled,
    Unlinked,
    instant_of,
    moment_of,
)
from plainlearn.history.lines import encode_alike
from plainlearn.history.spare import put_back
from plainlearn.workspace import clock
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.text import one_line

_MOST_OUT_OF_MONTH = 5000
_MANY = 200
_MOST_BESIDE = 20
# No new event follows one that is dated after the year 8000, lest its own time be past what a line may hold.
_TOO_LATE = 190_000_000_000_000_000
# Doing the same a second time may give other values for these.
_VARYING = (
    # `record` fills them in.
    "front", "deck", "batch", "clock",
    # They follow the clock.
    "ms", "seconds", "minutes", "duration_minutes",
    # They are worked out from history, which by then holds the first try.
    "due", "wait", "learning_step", "relearning_step", "predicted", "predicted_cards", "gain", "breakthroughs",
    "focus_next_session",
    # A model may judge otherwise.
    "score", "severity",
)  # fmt: skip
_HIGHEST = "SELECT seq, utc, EXISTS (SELECT 1 FROM unnoted) OR EXISTS (SELECT 1 FROM matches WHERE sure) FROM highest"
_OTHERS = "FROM cards AS other WHERE other.{0} = own.{0} AND other.id != own.id"
# The other cards with its question, its siblings with its answer, its neighbours, and whether its answer is shared.
_SURROUNDINGS = f"""
SELECT version,
    (SELECT group_concat(version) FROM (SELECT version {_OTHERS.format("question_key")} LIMIT {_MOST_BESIDE})),
    (SELECT group_concat(version) {_OTHERS.format("note")} AND +other.answer_key = own.answer_key),
    (SELECT iif(live, version, NULL) FROM cards WHERE file = own.file AND position < own.position
        ORDER BY position DESC LIMIT 1),
    (SELECT iif(live, version, NULL) FROM cards WHERE file = own.file AND position > own.position
        ORDER BY position LIMIT 1),
    EXISTS (SELECT 1 {_OTHERS.format("answer_key")} AND NOT coalesce(other.note = own.note, 0))
FROM cards AS own WHERE live AND version IN {AMONG}
"""


class About(NamedTuple):
    """An event about a card as the learner saw it, whatever its file says by now."""

    card: Card
    event: Event


class _Unwritten(NamedTuple):
    event: Event
    card: Card | None
    version: str | None


def record(index: Index, given: Sequence[Event | About], batch: str | None = None) -> list[Event]:
    """Put the events on disk, and into the index. One that brings an id which history has already is left out.

    They are written all or none, except that a large import is so for each month, and is completed by running it again.
    """
    if not given:
        return []
    with index.lock:
        index.refresh_history()
        if index.has_missing_events:
            put_back(index.workspace)
            index.refresh_history()
        asked_for = _unrecorded(index, [_unwritten(item) for item in given])
        seq, latest, has_findings = index.peek(_HIGHEST)[0]
        # A device asks at any moment, such as halfway through an edit, so that settles nothing.
        settles = has_findings and not (asked_for and all(each.event.flow == FOR_DEVICE for each in asked_for))
        findings = list(map(_unwritten, _findings(index))) if settles else []
        if not findings and not asked_for:
            return []
        recorder = _Recorder(index, [*findings, *asked_for], max(seq, index.waiting_seq), latest)
        for finding in findings:
            recorder.add(finding)
        recorded = [recorder.add(each, batch) for each in asked_for]
        written = []
        for day, events in _portions(recorder.events, recorder.day):
            name, lines = history.file_name(day, index.device), list(map(history.encode, events))
            written.append(Appended(name, events, lines, *history.append(index.workspace, name, b"".join(lines))))
        index.add(written)
    return recorded


def record_the_rest(
    index: Index, written: list[Event], given: Sequence[Event | About], batch: str | None
) -> list[Event]:
    """In place of an event that is among the `written`, that one is returned, and taken out of the list."""
    found, rest = [], []
    for item in given:
        event, _card, version = _unwritten(item)
        if earlier := next((e for e in written if e.version == version and _essence(e) == _essence(event)), None):
            written.remove(earlier)
            found.append(earlier)
        else:
            rest.append(item)
    return [*found, *record(index, rest, batch)]


def _essence(event: Event) -> object:
    """As a line has it, since a tuple is read back as a list."""
    fields = {name: value for name, value in event.details().items() if name not in _VARYING}
    return event.type, json.loads(json.dumps(fields, default=str))


def record_for_each(index: Index, cards: Sequence[Brief], event: Event) -> None:
    """One event about each card. Of many, those that history describes are not described anew until they are rated."""
    if not cards:
        return
    batch = event.batch or (history.new_id() if len(cards) > 1 else None)
    with index.lock:
        index.refresh_history()
        described = (
            "SELECT 1 FROM events INDEXED BY events_by_version"
            f" WHERE version = value AND type = 'card' AND {BEARS_ON_IDENTITY}"
        )
        versions = listed(card.version for card in cards)
        unknown = index.rows(f"SELECT value FROM json_each(?) WHERE NOT EXISTS ({described})", versions)
        whole = f"SELECT {COLUMNS} FROM cards WHERE live AND version IN {AMONG} ORDER BY file, position"
        seq, latest, has_findings = index.rows(_HIGHEST)[0]
        now = _to_the_millisecond(clock.now())
        is_unusual = has_findings or index.has_missing_events or latest > instant_of(now)
        if is_unusual or len(cards) < _MANY or _sets_memory(event):
            record(index, [About(card_of(row), event) for row in index.rows(whole, versions)], batch)
            return
        if unknown:
            rows = index.rows(whole, listed(version for (version,) in unknown))
            record(index, descriptions(index, map(card_of, rows)))
            seq, now = index.rows(_HIGHEST)[0][0], max(now, _to_the_millisecond(clock.now()))
        day = clock.study_day(now, index.settings.day_starts_at)
        common = event.replace(at=now, day=day, batch=batch)
        events = [
            common.replace(id=history.new_id(), seq=number, card=id_, version=version, front=one_line(front))
            for number, (id_, version, front) in enumerate(cards, seq + 1)
        ]
        name, lines = history.file_name(day, index.device), encode_alike(events)
        index.add_latest(Appended(name, events, lines, *history.append(index.workspace, name, b"".join(lines))))


def _to_the_millisecond(moment: datetime) -> datetime:
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def descriptions(index: Index, cards: Iterable[Card], for_device: bool = False) -> list[Described]:
    """What history still needs in order to follow these cards through edits."""
    index.catch_up()
    in_files = {card.version: card for card in cards if card.file != history.FOLDER}
    found = _descriptions(index, in_files, index.card_ids(in_files), for_device).values()
    return [each.replace(flow=FOR_DEVICE) for each in found] if for_device else list(found)


def is_recorded(index: Index, event: Event) -> bool:
    """Whether history has the id that this event brings, in force or undone."""
    return not _unrecorded(index, [_unwritten(event)])


def _unwritten(item: Event | About) -> _Unwritten:
    return (
        _Unwritten(item.event, item.card, item.card.version)
        if isinstance(item, About)
        else _Unwritten(item, None, item.version)
    )


def _portions(events: list[Event], today: StudyDay) -> list[tuple[StudyDay, list[Event]]]:
    """Years of imported reviews go to their own months' files, since git hosts refuse a file of 100 MB.

    Descriptions go before them, and whatever else is of today, such as an import's receipt, after.
    """
    if sum(event.day != today for event in events) <= _MOST_OUT_OF_MONTH:
        return [(today, events)]
    months: defaultdict[StudyDay, list[Event]] = defaultdict(list)
    first: list[Event] = []
    last: list[Event] = []
    for event in events:
        if event.day != today:
            months[event.day.replace(day=1)].append(event)
        else:
            (first if isinstance(event, Described | Linked | Gone) else last).append(event)
    return [portion for portion in ((today, first), *sorted(months.items()), (today, last)) if portion[1]]


def _unrecorded(index: Index, pending: list[_Unwritten]) -> list[_Unwritten]:
    if not (imported := [each for each in pending if each.event.id]):
        return pending
    # A sitting's rating brings an id too, and must not wait for the index to take in other cards' ratings.
    if len(imported) < _MANY and all(each.version for each in imported):
        index.catch_up_on(index.card_ids(each.version for each in imported if each.version).values())
    else:
        index.catch_up()
    versions = listed({each.version for each in imported})
    known: defaultdict[str | None, set[str]] = defaultdict(set)
    query = f"SELECT version, ratings, aside FROM review_logs WHERE version IN {AMONG}"
    for version, ratings, aside in index.peek(query, versions):
        known[version].update(keys_in(ratings + aside))
    types = listed({each.event.type for each in imported if not each.version})
    for column, wanted in (("version", versions), ("type", types)):
        for owner, key in index.peek(f"SELECT {column}, key FROM events WHERE {column} IN {AMONG}", wanted):
            known[owner].add(key)
    return [
        each
        for each in pending
        if not (
            each.event.id and (keys := known.get(each.version or each.event.type)) and key_of(each.event.id) in keys
        )
    ]


def _findings(index: Index) -> Iterator[Event | About]:
    """What matching has found since the last write."""
    for version, front in index.rows("SELECT version, front FROM unnoted ORDER BY version"):
        yield Gone(version=version, front=one_line(front))
    query = f"SELECT old, {COLUMNS} FROM matches JOIN cards ON version = new WHERE sure AND live ORDER BY new"
    for row in index.rows(query):
        card = card_of(row[1:])
        yield About(card, Linked(from_=row[0], to=card.version, by="match"))


def _descriptions(
    index: Index, cards: Mapping[str, Card], card_ids: Mapping[str, str], for_device: bool = False
) -> dict[str, Described]:
    """By version, each card's, unless history's latest is of its version and file and knows its look-alikes.

    `card_ids` gives the card of every version of these cards.
    """
    if not cards:
        return {}
    query = (
        f"SELECT version, {EVENT} FROM events WHERE type = 'card' AND version IN {AMONG}"
        f" AND {'1' if for_device else BEARS_ON_IDENTITY} ORDER BY utc, seq, key"
    )
    latest = {card_ids[row[0]]: row for row in index.peek(query, listed(card_ids))}
    surroundings = {row[0]: row[1:] for row in index.peek(_SURROUNDINGS, listed(cards))}
    found = {}
    for version, card in cards.items():
        same_question, same_answer, before, after, shared = surroundings.get(version, (None,) * 5)
        alike, origin = _versions(same_question) + _versions(same_answer), origin_of(card.back, card.details)
        if (row := latest.get(card_ids[version])) and row[0] == version:
            known = cast(Described, stored_event(*row[1:]))
            is_same = known.file == card.file and described_origin(known) == origin
            if is_same and set(alike) <= set(known.beside or ()) and (known.shared or not shared):
                continue
        found[version] = (DescribedPart if origin else Described)(
            version=version, front=card.front, back=card.back, kind=card.kind, file=card.file,
            note=f"{card.note:x}" if card.note else None,
            beside=sorted({*alike, *filter(None, (before, after))}) or None, shared=True if shared else None,
            **(origin._asdict() if origin else {}),
        )  # fmt: skip
    return found


def _versions(joined: str | None) -> list[str]:
    return joined.split(",") if joined else []


def _unrecorded_starts(index: Index, cards: Mapping[str, Card]) -> dict[str, Any]:
    """By version, the schedule of each card that still takes it from its file."""
    starts = {version: card.details["start"] for version, card in cards.items() if "start" in card.details}
    query = f"SELECT version FROM cards WHERE live AND NOT studied AND version IN {AMONG}"
    return {version: starts[version] for (version,) in index.peek(query, listed(starts))} if starts else {}


def _sets_memory(event: Event) -> bool:
    """One from elsewhere does not count: whoever brings it sees to the card's start."""
    is_made_here = not event.id or (isinstance(event, Rated) and event.at is NO_TIME)
    return isinstance(event, Rated | Scheduled | Known) and event.flow != CRAM and is_made_here


def _link_ends(event: Event) -> tuple[str, ...]:
    return (event.from_, event.to) if isinstance(event, (Linked, Unlinked)) else ()


class _Recorder:
    """It asks the index about all the events at once, since an import brings a million."""

    def __init__(self, index: Index, pending: Sequence[_Unwritten], seq: int, latest: int) -> None:
        moment, self._day_starts_at = clock.now(), index.settings.day_starts_at
        self._now = _to_the_millisecond(moment)
        self.day = clock.study_day(moment, self._day_starts_at)
        self._seq = seq
        self.events: list[Event] = []

        named = {each.card.version: each.card for each in pending if each.card}
        versions = {v for each in pending for v in (each.version, *_link_ends(each.event)) if v is not None}
        self._card_ids = index.card_ids(versions)
        was_behind = index.catch_up_on(self._card_ids.values())
        self._fronts = {version: one_line(card.front) for version, card in named.items()}
        in_files = {version: card for version, card in named.items() if card.file != history.FOLDER}
        self._descriptions = _descriptions(index, in_files, self._card_ids)
        self._starts = _unrecorded_starts(index, in_files)
        # For the cards that have an event later than the clock: the time of the latest.
        self._ahead = self._later_events(index) if was_behind or latest > instant_of(self._now) else {}

    def _later_events(self, index: Index) -> dict[str, datetime]:
        among = "version IN (SELECT value FROM json_each(?1))"
        query = (
            f"SELECT version, utc FROM events WHERE {among} AND utc > ?2"
            f" UNION ALL SELECT version, last_utc FROM review_logs WHERE {among} AND +last_utc > ?2 ORDER BY 2"
        )
        rows = index.peek(query, listed(self._card_ids), instant_of(self._now))
        return {
            self._card_ids[version]: moment_of(utc).astimezone(self._now.tzinfo)
            for version, utc in rows
            if utc < _TOO_LATE
        }

    def add(self, unwritten: _Unwritten, batch: str | None = None) -> Event:
        (event, card, version), at, front = unwritten, self._now, None
        if self._ahead and version is not None:
            at = max(self._ahead.get(self._card_ids[related], at) for related in (version, *_link_ends(event)))
        if card:
            front = self._fronts[card.version]
            if isinstance(event, Rated) and event.deck is None:
                event = event.replace(deck=card.deck.name)
            if description := self._descriptions.pop(card.version, None):
                self._append(description, version, front, at)
            if self._starts and _sets_memory(event) and (start := self._starts.pop(card.version, None)):
                self._append(Scheduled(**start, flow=INITIAL), version, front, at)
        return self._append(event.replace(batch=batch) if batch else event, version, front, at)

    def _append(self, event: Event, version: str | None, front: str | None, at: datetime) -> Event:
        self._seq += 1
        if event.at is NO_TIME:
            day, clock_said = self.day, None if at == self._now else self._now.isoformat()
        else:
            at, clock_said = event.at, event.clock
            day = clock.study_day(at, self._day_starts_at) if event.day is NO_DAY else event.day
        event = event.replace(
            id=event.id or history.new_id(), at=at, seq=self._seq, day=day, clock=clock_said, version=version,
            card=None if version is None else self._card_ids[version],
            front=front if event.front is None else event.front,
        )  # fmt: skip
        self.events.append(event)
        return event
