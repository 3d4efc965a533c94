"""Writing events, together with what history needs in order to follow their cards through edits."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from plainlearn.collection import card as cards
from plainlearn.collection.card import Card
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.index import Index
from plainlearn.workspace import clock, history, user
from plainlearn.workspace.history import Event

_FRONT_LENGTH = 200
_MOST_BESIDE = 20
_OTHERS = "FROM cards AS own JOIN cards AS other USING ({}) WHERE own.version = ?1 AND other.id != own.id"


class Origin(NamedTuple):
    """For an event that comes from elsewhere: an id derived from its source, and its own time if it has one."""

    id: str
    at: datetime | None = None


class Draft(NamedTuple):
    """An event that has no id or time yet."""

    type: str
    card: Card | None = None
    fields: Mapping[str, Any] = {}
    # For an event about a version that may be gone from the files.
    version: str | None = None
    origin: Origin | None = None


def one_line(text: str, length: int = _FRONT_LENGTH) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def family(index: Index, version: str) -> list[str]:
    """Every version of this version's card. The first is the card's id."""
    card = index.value("SELECT card FROM lineage WHERE version = ?", version) or version
    return [card, *(later for (later,) in index.rows("SELECT version FROM lineage WHERE card = ?", card))]


def record(index: Index, drafts: Sequence[Draft]) -> list[Event]:
    """Put the drafts on disk, all or none, and into the index. One whose origin is there already is left out."""
    if not drafts:
        return []
    with index.lock:
        index.refresh(content=False)
        recorder = _Recorder(index)
        for finding in _unwritten(index):
            recorder.add(finding)
        asked_for = [recorder.add(draft) for draft in drafts if not _is_recorded(index, draft)]
        if not recorder.events:
            return []
        name = history.file_name(recorder.day, user.device_name())
        before = history.append(index.workspace, name, recorder.events)
        index.refresh(content=False, appended={name: before})
    return asked_for


def _is_recorded(index: Index, draft: Draft) -> bool:
    version = draft.card.version if draft.card else draft.version
    among = "version = ?" if version else "type != 'rating' AND type = ?"
    query = f"SELECT 1 FROM events WHERE id = ? AND {among}"
    return draft.origin is not None and bool(index.rows(query, draft.origin.id, version or draft.type))


def _unwritten(index: Index) -> Iterator[Draft]:
    """What matching has found since the last write."""
    for version, front in index.rows("SELECT version, front FROM unnoted ORDER BY version"):
        yield Draft("gone", None, {"front": one_line(front)}, version)
    for old, new in index.rows("SELECT old, new FROM matches WHERE sure ORDER BY new"):
        (row,) = index.rows(f"SELECT {cards.COLUMNS} FROM cards WHERE version = ? AND live", new)
        yield Draft("link", cards.card_of(row), {"from": old, "to": new, "by": "match"})


class _Recorder:
    def __init__(self, index: Index) -> None:
        self._index = index
        moment = clock.now()
        self._now = moment.replace(microsecond=moment.microsecond // 1000 * 1000)
        self.day = clock.study_day(moment, index.settings.day_starts_at)
        self._seq: int = index.value("SELECT value FROM meta WHERE key = 'seq'") or 0
        self._described: set[str] = set()
        self.events: list[Event] = []

    def add(self, draft: Draft) -> Event:
        event = self._add(draft)
        if draft.origin:
            event = event._replace(id=draft.origin.id)
        if draft.origin and draft.origin.at:
            fields = {name: value for name, value in event.fields.items() if name != "clock"}
            event = event._replace(at=draft.origin.at, day=draft.origin.at.date(), fields=fields)
        self.events[-1] = event
        return event

    def _add(self, draft: Draft) -> Event:
        version = draft.card.version if draft.card else draft.version
        if version is None:
            return self._append(draft.type, self._now, None, None, draft.fields)
        versions = family(self._index, version)
        related = [*versions, *(draft.fields[end] for end in ("from", "to") if draft.type.endswith("link"))]
        latest = self._index.value(f"SELECT max(utc) FROM events WHERE version IN {AMONG}", listed(related))
        at = max(self._now, history.moment_of(latest or 0).astimezone(self._now.tzinfo))
        if not draft.card:
            return self._append(draft.type, at, versions[0], version, draft.fields)
        if description := self._due_description(draft.card, versions):
            self._append("card", at, versions[0], version, description)
        fields = {"front": one_line(draft.card.front), **draft.fields}
        return self._append(draft.type, at, versions[0], version, fields)

    def _append(
        self, type_: str, at: datetime, card: str | None, version: str | None, fields: Mapping[str, Any]
    ) -> Event:
        self._seq += 1
        if at != self._now:
            fields = {**fields, "clock": self._now.isoformat()}
        self.events.append(Event(history.new_id(), at, self._seq, self.day, type_, card, version, fields))
        return self.events[-1]

    def _due_description(self, card: Card, versions: list[str]) -> dict[str, Any] | None:
        """A description, unless history's latest one is of this version and file, and knows its look-alikes."""
        if card.version in self._described or card.file == history.FOLDER:
            return None
        self._described.add(card.version)
        latest = self._index.rows(
            "SELECT version, data FROM events WHERE type != 'rating' AND type = 'card'"
            f" AND version IN {AMONG} ORDER BY utc DESC, seq DESC, id DESC LIMIT 1",
            listed(versions),
        )
        known = json.loads(latest[0][1] or "{}") if latest and latest[0][0] == card.version else {}
        alike, shared = self._look_alikes(card), self._shares_answer(card)
        noticed = all(version in str(known.get("beside")) for version in alike) and (known.get("shared") or not shared)
        if known.get("file") == card.file and noticed:
            return None
        fields: dict[str, Any] = {"front": card.front, "back": card.back, "kind": card.kind, "file": card.file}
        extras = {
            "note": card.note and f"{card.note:x}",
            "beside": sorted({*alike, *self._neighbours(card)}),
            "shared": shared,
        }
        return fields | {name: value for name, value in extras.items() if value}

    def _look_alikes(self, card: Card) -> list[str]:
        """The other cards with its question, and its siblings with its answer."""
        query = (
            f"SELECT * FROM (SELECT other.version {_OTHERS.format('question_key')} LIMIT {_MOST_BESIDE})"
            f" UNION SELECT other.version {_OTHERS.format('note')} AND +other.answer_key = own.answer_key"
        )
        return [version for (version,) in self._index.rows(query, card.version)]

    def _neighbours(self, card: Card) -> list[str]:
        query = (
            f"SELECT other.version {_OTHERS.format('file')} AND other.position IN (own.position - 1, own.position + 1)"
        )
        return [version for (version,) in self._index.rows(query, card.version)]

    def _shares_answer(self, card: Card) -> bool:
        query = f"SELECT 1 {_OTHERS.format('answer_key')} AND NOT coalesce(other.note = own.note, 0) LIMIT 1"
        return bool(self._index.rows(query, card.version))
