"""The learner's words and phrases, with the counters that history adds to what their shards say."""

import shlex
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.collection.recording import About
from plainlearn.collection.scope import Scope
from plainlearn.history.events import CRAM, IN_PASSING, Known, LookedUp, Rated
from plainlearn.vocab.entry import FOLDERS, PHRASE, SPELLING, WORD, WordEntry, item_key
from plainlearn.vocab.shards import depth_of, is_at_home, read_shard, shard_of, write_shard
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import read_limited, write_together
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

MASTERED, LEARNING = 80, 30
_MASTERY_STEPS = {"again": -5, "hard": 5, "good": 10, "easy": 10}
_LONGEST_KEY = 200


class Item(NamedTuple):
    entry: WordEntry
    card: Card
    lookup_count: int
    mastery: int
    last_lookup: str
    # Whether it is in the queue, or was only saved along with something else.
    queued: bool

    @property
    def band(self) -> str:
        return "mastered" if self.mastery >= MASTERED else "learning" if self.mastery >= LEARNING else "new"

    def as_json(self) -> dict[str, Any]:
        counters = {"lookup_count": self.lookup_count, "mastery": self.mastery}
        return self.entry.complete() | counters | ({"last_lookup": self.last_lookup} if self.last_lookup else {})


def checked_key(text: str) -> str:
    key = item_key(text)
    if not key or len(key) > _LONGEST_KEY or not key.isprintable():
        raise UsageError(_("give a word or phrase of 1 to {most} printable characters", most=_LONGEST_KEY))
    return key


def lookup_event(item: Item, in_passing: bool = False) -> About:
    """A look-up in passing counts, but does not put the word in the queue."""
    return About(item.card, LookedUp(flow=IN_PASSING if in_passing else None))


class Vocabulary:
    def __init__(self, collection: Collection) -> None:
        self.collection = collection

    def get(self, kind: str, text: str) -> Item | None:
        """The saved item, from whichever shard. It is an error if that may be in a broken one."""
        key = checked_key(text)
        if card := self._card(version_id(kind, key)):
            return self._items([card])[0]
        if broken := [p for p in self.collection.problems(errors_only=True) if p.file.startswith(FOLDERS[kind])]:
            for problem in broken:
                if is_at_home(kind, key, problem.file) and not self.collection.cards_at(problem.file, 10**9):
                    raise LearnError(problem.message, problem.file, problem.line)
        return None

    def find(self, text: str) -> Item | None:
        kinds = (PHRASE, WORD) if " " in item_key(text) else (WORD, PHRASE)
        return self.get(kinds[0], text) or self.get(kinds[1], text)

    def require(self, text: str) -> Item:
        if item := self.find(text):
            return item
        raise LearnError(
            _(
                "'{word}' is not in your vocabulary; `learn lookup {quoted}` adds it",
                quoted=shlex.quote(text),
                word=text,
            )
        )

    def items(self, kinds: Sequence[str] = (WORD, PHRASE)) -> list[Item]:
        return self._items(self.collection.cards(Scope(kinds=kinds)))

    def keys(self) -> set[str]:
        query = "SELECT json_extract(details, '$.name') FROM cards WHERE kind IN (?, ?)"
        return {item_key(name) for (name,) in self.collection.index.rows(query, WORD, PHRASE)}

    def item_of(self, card: Card) -> Item:
        return self._items([card])[0]

    def cards_of(self, item: Item) -> list[Card]:
        spelling = self._card(version_id(SPELLING, f"{item.entry.kind} {item.entry.key}"))
        return [item.card, spelling] if spelling else [item.card]

    def save(self, entries: Sequence[WordEntry], in_order: bool = False) -> list[Item]:
        """Write entries in place of the saved ones, all or none. Read those under the same hold of the lock.

        New entries get one creation time, or with `in_order` times that keep their order in the queue.
        """
        with self.collection.lock:
            edits, now = ShardEdits(self.collection.workspace), self._timestamp()
            for position, entry in enumerate(entries):
                stamp = (now + timedelta(microseconds=position * in_order)).isoformat()
                saved = self.get(entry.kind, entry.key)
                timed = {"created_at": stamp, **entry.fields, "updated_at": stamp}
                edits.put(entry._replace(fields=timed), saved and saved.card)
            edits.write()
            self.collection.refresh()
            return [item for entry in entries if (item := self.get(entry.kind, entry.key))]

    def remove(self, items: Iterable[Item]) -> None:
        """Their history stays, and returns with them. It is not counted as lost."""
        from plainlearn.collection import links

        with self.collection.lock:
            edits, removed = ShardEdits(self.collection.workspace), []
            for item in items:
                edits.remove(item.card)
                removed += self.cards_of(item)
            edits.write()
            self.collection.refresh()
            links.follow_deletions(self.collection, removed)

    def _card(self, version: str) -> Card | None:
        """The history of a word that was renamed or removed may be another card's by now."""
        card = self.collection.find(version)
        return card if card and card.version == version else None

    def _timestamp(self) -> datetime:
        """Local time, as shards have always held it. A clock that stands still must not lose the order of saves."""
        now = self.collection.now().replace(tzinfo=None)
        query = "SELECT max(rank) FROM cards WHERE rank BETWEEN ? AND ?"
        latest = self.collection.index.value(query, now.isoformat(), f"{now:%Y-%m-%dT%H:%M:%S}.999998")
        try:
            return datetime.fromisoformat(latest).replace(tzinfo=None) + timedelta(microseconds=1) if latest else now
        except ValueError:
            return now

    def _items(self, cards: list[Card]) -> list[Item]:
        items = {}
        for card in cards:
            entry = WordEntry(card.kind, item_key(card.details["name"]), card.details["fields"])
            start = (entry.number("lookup_count"), min(entry.number("mastery"), 100), entry.text("last_lookup"))
            items[card.id] = Item(entry, card, *start, entry.fields.get("queued") is not False)
        for event in self.collection.card_events(cards, Rated, LookedUp, Known):
            item, flow = items[event.card or ""], event.flow
            if isinstance(event, LookedUp):
                at = event.at.replace(tzinfo=None).isoformat()
                item = item._replace(
                    lookup_count=item.lookup_count + 1, last_lookup=at, queued=item.queued or flow != IN_PASSING
                )
            elif isinstance(event, Known):
                item = item._replace(mastery=100)
            elif isinstance(event, Rated) and flow != CRAM:
                step = _MASTERY_STEPS[event.rating]
                item = item._replace(mastery=min(max(item.mastery + step, 0), 100), queued=True)
            items[item.card.id] = item
        return list(items.values())


# No indentation can bring an entry of this length to the limit.
_SURELY_SMALL = limits.CARD_BYTES // (2 * limits.NESTING)


class ShardEdits:
    """Use it under the lock. A shard that cannot be read is an error, so it is never overwritten."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._shards: dict[str, dict[str, Any]] = {}

    def put(self, entry: WordEntry, saved: Card | None) -> None:
        """A saved entry stays where it is, under the name that it has."""
        sketch = repr(entry.fields)
        if len(sketch) > _SURELY_SMALL or sketch.count("[") + sketch.count("{") >= limits.NESTING - 1:
            _require_within_limits(entry)
        file, name = (saved.file, saved.details["name"]) if saved else (shard_of(entry.kind, entry.key), entry.key)
        shard = self._shard(file)
        if not saved and name in shard:
            raise LearnError(_("the entry for '{word}' cannot be read; `learn check` says why", word=name), file)
        shard[name] = dict(entry.fields)

    def remove(self, card: Card) -> None:
        self._shard(card.file).pop(card.details["name"], None)

    def write(self) -> None:
        write_together({self._workspace.path(file): write_shard(shard) for file, shard in self._shards.items()})

    def _shard(self, file: str) -> dict[str, Any]:
        if file not in self._shards:
            path = self._workspace.path(file)
            stored = read_shard(read_limited(path, file), file) if path.exists() else []
            self._shards[file] = {member.name: member.value for member in stored}
        return self._shards[file]


def _require_within_limits(entry: WordEntry) -> None:
    if depth_of(entry.fields) >= limits.NESTING - 1:
        raise UsageError(_("this is nested more than {depth} deep; flatten it", depth=limits.NESTING), entry.key)
    if len(write_shard({entry.key: entry.fields})) > limits.CARD_BYTES:
        raise UsageError(_("this is larger than {size} KB; shorten it", size=limits.CARD_BYTES // 1000), entry.key)
