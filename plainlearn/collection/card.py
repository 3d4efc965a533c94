"""A card with its state."""

import json
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from plainlearn.scheduling.memory import Memory
from plainlearn.workspace.content import Deck, FolderLimits
from plainlearn.workspace.settings import Settings

# Each flag's name, at its number in Anki.
FLAGS = ("none", "red", "orange", "green", "blue", "pink", "turquoise", "purple")
# For `card_of`, from `cards`.
COLUMNS = (
    "id, version, kind, (SELECT spec FROM decks WHERE decks.no = cards.deck), file,"
    " (SELECT line FROM lines WHERE lines.no = cards.no), front, back, tags, note, details, state, flag,"
    " stage, due, retry, reps, lapses, last_day, last_lapse, interval, step, ease, stability, difficulty,"
    " learning_step, due_at"
)


class Brief(NamedTuple):
    """What an event says of its card. Thousands of these are read several times as fast as whole cards."""

    id: str
    version: str
    front: str


class Card(NamedTuple):
    # The id never changes. The version is the id of today's text.
    id: str
    version: str
    kind: str
    deck: Deck
    file: str
    line: int
    front: str
    back: str
    tags: tuple[str, ...]
    note: int | None
    details: Mapping[str, Any]
    # The memory's stage, or "suspended".
    state: str
    memory: Memory
    # From 1, which is red, or 0 for none.
    flag: int = 0

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def answers(self) -> list[str]:
        """What a typed guess is held against."""
        return list(self.details.get("answers") or [self.back])

    def as_json(self) -> dict[str, Any]:
        memory = self.memory
        return {
            "id": self.id,
            "kind": self.kind,
            "deck": self.deck.name,
            "material": self.deck.material,
            "file": self.file,
            "line": self.line,
            "front": self.front,
            "back": self.back,
            **({"context": self.details["context"]} if "context" in self.details else {}),
            "tags": list(self.tags),
            "state": self.state,
            "due": memory.due and memory.due.isoformat(),
            "retry": memory.retry is not None,
            "reps": memory.reps,
            "lapses": memory.lapses,
            "stability": memory.stability,
            "difficulty": memory.difficulty,
            **({"flag": self.flag} if self.flag else {}),
        } | ({"extra": self.details["extra"]} if "extra" in self.details else {})

    def without_back(self) -> dict[str, Any]:
        return {key: value for key, value in self.as_json().items() if key not in ("back", "extra")}


def card_of(row: tuple[Any, ...]) -> Card:
    id_, version, kind, deck, file, line, front, back, tags, note, details, state, flag = row[:13]
    stage, due, retry, reps, lapses, last_day, last_lapse, *rest = row[13:]
    day = date.fromordinal
    memory = Memory(
        stage, due and day(due), retry and day(retry), reps, lapses, last_day and day(last_day),
        last_lapse and day(last_lapse), *rest,
    )  # fmt: skip
    return Card(
        id_, version, kind, deck_of(deck), file, line, front, back, tuple(tags.split("\t")) if tags else (), note,
        json.loads(details) if details else {}, state, memory, flag,
    )  # fmt: skip


def leech_lapses(settings: Settings) -> str:
    """SQL for a row of `cards`: the lapses that make it a leech in its deck."""
    own = f"SELECT json_extract(spec, '$[{Deck._fields.index('leech_lapses')}]') FROM decks WHERE decks.no = cards.deck"
    return f"iif(lapses, coalesce(({own}), {settings.leech_lapses}), 1)"


@lru_cache(maxsize=4096)
def deck_of(spec: str) -> Deck:
    *fields, folders = json.loads(spec)
    hashable: list[Any] = [tuple(field) if isinstance(field, list) else field for field in fields]
    return Deck._make([*hashable, tuple(map(FolderLimits._make, folders))])
