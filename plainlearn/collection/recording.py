"""Writing events, together with what history needs in order to follow their cards through edits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from plainlearn.collection import card as cards
from plainlearn.collection.card import Card
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.descriptions import due_descriptions
from plainlearn.collection.events import CRAM, INITIAL, key_of
from plainlearn.collection.footprints import keys_in
from plainlearn.collection.index import Index
from plainlearn.workspace import clock, history, user
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.history import Event
from plainlearn.workspace.text import one_line

_MOST_OUT_OF_MONTH = 5000


class Origin(NamedTuple):
    """For an event that comes from elsewhere: an id derived from its source, and its own time if it has one."""

    id: str
    at: datetime | None = None
    # Without it, the study day is the one that `at` falls in on its own wall clock.
    day: StudyDay | None = None


class Draft(NamedTuple):
    """An event that has no id or time yet."""

    type: str
    card: Card | None = None
    fields: Mapping[str, Any] = {}
    # For an event about a version that may be gone from the files.
    version: str | None = None
    origin: Origin | None = None


def family(index: Index, version: str) -> list[str]:
    """Every version of this version's card. The first is the card's id."""
    card = index.value("SELECT card FROM lineage WHERE version = ?", version) or version
    return [card, *(later for (later,) in index.rows("SELECT version FROM lineage WHERE card = ?", card))]


def families(index: Index, versions: Iterable[str]) -> dict[str, str]:
    """Every version of these versions' cards, each with its card's id."""
    query = "SELECT coalesce((SELECT card FROM lineage WHERE version = value), value) FROM json_each(?)"
    found = {card: card for (card,) in index.rows(query, listed(versions))}
    found.update(index.rows(f"SELECT version, card FROM lineage WHERE card IN {AMONG}", listed(found)))
    return found


def record(index: Index, drafts: Sequence[Draft]) -> list[Event]:
    """Put the drafts on disk, and into the index. One whose origin is there already is left out.

    They are written all or none, except that a large import is so for each month, and is completed by running it again.
    """
    if not drafts:
        return []
    with index.lock:
        index.refresh(content=False)
        findings, drafts = list(_unwritten(index)), _unrecorded(index, drafts)
        if not findings and not drafts:
            return []
        recorder = _Recorder(index, [*findings, *drafts])
        for finding in findings:
            recorder.add(finding)
        asked_for = [recorder.add(draft) for draft in drafts]
        device = user.device_name()
        stamps: dict[str, str] = {}
        for day, events in _portions(recorder.events, recorder.day):
            name = history.file_name(day, device)
            stamps.setdefault(name, history.append(index.workspace, name, events))
        index.refresh(content=False, appended=stamps)
    return asked_for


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
            (first if event.type in ("card", "link", "gone") else last).append(event)
    return [portion for portion in ((today, first), *sorted(months.items()), (today, last)) if portion[1]]


def _version(draft: Draft) -> str | None:
    return draft.card.version if draft.card else draft.version


def _unrecorded(index: Index, drafts: Sequence[Draft]) -> Sequence[Draft]:
    if not (imported := [draft for draft in drafts if draft.origin]):
        return drafts
    versions = listed(set(map(_version, imported)))
    known: defaultdict[str | None, set[str]] = defaultdict(set)
    for version, *parts in index.rows(
        f"SELECT version, standing, aside FROM trails WHERE version IN {AMONG}", versions
    ):
        known[version].update(keys_in(b"".join(parts)))
    types = listed({draft.type for draft in imported if not _version(draft)})
    for column, wanted in (("version", versions), ("type", types)):
        for owner, key in index.rows(f"SELECT {column}, key FROM events WHERE {column} IN {AMONG}", wanted):
            known[owner].add(key)
    return [
        draft
        for draft in drafts
        if not (draft.origin and (keys := known.get(_version(draft) or draft.type)) and key_of(draft.origin.id) in keys)
    ]


def _unwritten(index: Index) -> Iterator[Draft]:
    """What matching has found since the last write."""
    for version, front in index.rows("SELECT version, front FROM unnoted ORDER BY version"):
        yield Draft("gone", None, {"front": one_line(front)}, version)
    query = f"SELECT old, {cards.COLUMNS} FROM matches JOIN cards ON version = new WHERE sure AND live ORDER BY new"
    for row in index.rows(query):
        card = cards.card_of(row[1:])
        yield Draft("link", card, {"from": row[0], "to": card.version, "by": "match"})


def _sets_memory(draft: Draft) -> bool:
    return draft.type in ("rating", "schedule", "known") and draft.fields.get("flow") != CRAM and not draft.origin


def _unrecorded_starts(index: Index, named: Mapping[str, Card]) -> dict[str, Any]:
    """By version, the schedule of each card that still takes it from its file."""
    starts = {version: card.details["start"] for version, card in named.items() if "start" in card.details}
    query = f"SELECT version FROM cards WHERE live AND NOT studied AND version IN {AMONG}"
    return {version: starts[version] for (version,) in index.rows(query, listed(starts))} if starts else {}


def _link_ends(draft: Draft) -> tuple[str, ...]:
    return (draft.fields["from"], draft.fields["to"]) if draft.type in ("link", "unlink") else ()


class _Recorder:
    """It asks the index about all the drafts at once, since an import brings a million."""

    def __init__(self, index: Index, drafts: Sequence[Draft]) -> None:
        moment, self._day_starts_at = clock.now(), index.settings.day_starts_at
        self._now = moment.replace(microsecond=moment.microsecond // 1000 * 1000)
        self.day = clock.study_day(moment, self._day_starts_at)
        self._seq: int = index.value("SELECT value FROM meta WHERE key = 'seq'") or 0
        self.events: list[Event] = []

        named = {draft.card.version: draft.card for draft in drafts if draft.card}
        others = {v for draft in drafts for v in (draft.version, *_link_ends(draft)) if v is not None}
        self._card_ids = families(index, named.keys() | others)
        self._fronts = {version: one_line(card.front) for version, card in named.items()}
        in_files = {version: card for version, card in named.items() if card.file != history.FOLDER}
        self._descriptions = dict(due_descriptions(index, in_files, self._card_ids))
        self._starts = _unrecorded_starts(index, in_files)
        # For the cards that have an event later than the clock: the time of the latest.
        self._ahead: dict[str, datetime] = {}
        among = "version IN (SELECT value FROM json_each(?1))"
        query = (
            f"SELECT version, utc FROM events WHERE {among} AND utc > ?2"
            f" UNION ALL SELECT version, last_utc FROM trails WHERE {among} AND +last_utc > ?2 ORDER BY 2"
        )
        for version, latest in index.rows(query, listed(self._card_ids), history.instant_of(self._now)):
            self._ahead[self._card_ids[version]] = history.moment_of(latest).astimezone(self._now.tzinfo)

    def add(self, draft: Draft) -> Event:
        version, at, fields = _version(draft), self._now, draft.fields
        if self._ahead and version is not None:
            at = max(self._ahead.get(self._card_ids[related], at) for related in (version, *_link_ends(draft)))
        if draft.card:
            if description := self._descriptions.pop(draft.card.version, None):
                self._append("card", version, description, at, None)
            front = {"front": self._fronts[draft.card.version]}
            if _sets_memory(draft) and (start := self._starts.pop(draft.card.version, None)):
                self._append("schedule", version, {**front, **start, "flow": INITIAL}, at, None)
            fields = {**front, **fields}
        return self._append(draft.type, version, fields, at, draft.origin)

    def _append(
        self, type_: str, version: str | None, fields: Mapping[str, Any], at: datetime, origin: Origin | None
    ) -> Event:
        id_, own_time, day = origin or (history.new_id(), None, None)
        if own_time:
            at, day = own_time, day or clock.study_day(own_time, self._day_starts_at)
        elif at != self._now:
            fields = {**fields, "clock": self._now.isoformat()}
        self._seq += 1
        card = None if version is None else self._card_ids[version]
        self.events.append(Event(id_, at, self._seq, day or self.day, type_, card, version, fields))
        return self.events[-1]
