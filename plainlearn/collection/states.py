"""Storing the state of the cards whose text or events changed."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from plainlearn.collection.card import deck_of, pack
from plainlearn.collection.database import AMONG, batches, listed
from plainlearn.collection.footprints import sorted_out
from plainlearn.collection.replay import STEP_COLUMNS, STEP_TYPES, Replayed, Step, replay
from plainlearn.collection.schema import NEW, OUT, SCHEDULED
from plainlearn.scheduling.choice import scheduler_for
from plainlearn.scheduling.memory import Scheduler
from plainlearn.workspace.content import CHOSEN, ON_REQUEST
from plainlearn.workspace.settings import Settings

_UPDATE = (
    "UPDATE cards SET live = ?, id = ?, queue = ?, ready = ?, retry = ?, state = ?, due = ?, lapses = ?,"
    " first_day = ?, rated_at = ?, rated_seq = ?, memory = ?, turn = ?, studied = ? WHERE no = ?"
)
_DUPLICATE = (0, None, OUT, *[None] * 11)
_UNTOUCHED = Replayed()


def settle(database: sqlite3.Connection, settings: Settings, versions: Collection[str]) -> None:
    schedulers: dict[int, Scheduler] = {}
    for batch in batches(versions):
        database.executemany(_UPDATE, list(_updates(database, settings, batch, schedulers)))


def _updates(
    database: sqlite3.Connection, settings: Settings, versions: list[str], schedulers: dict[int, Scheduler]
) -> Iterator[tuple[Any, ...]]:
    card_of = {version: version for version in versions}
    if database.execute("SELECT 1 FROM lineage LIMIT 1").fetchone():
        later = database.execute(f"SELECT card FROM lineage WHERE version IN {AMONG}", (listed(versions),))
        card_of.update((card, card) for (card,) in later)
        card_of.update(database.execute(f"SELECT version, card FROM lineage WHERE card IN {AMONG}", (listed(card_of),)))
    family = (listed(card_of),)

    trails: dict[str, bytes] = {}
    for version, trail in database.execute(f"SELECT version, standing FROM trails WHERE version IN {AMONG}", family):
        card = card_of[version]
        trails[card] = sorted_out(trails[card] + trail)[0] if card in trails else trail
    steps: defaultdict[str, list[Step]] = defaultdict(list)
    query = f"SELECT version, {STEP_COLUMNS} FROM standing WHERE version IN {AMONG} AND +type IN {STEP_TYPES}"
    for row in database.execute(query, family):
        steps[card_of[row[0]]].append(row[1:])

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
        progress = _UNTOUCHED
        if card in trails or card in steps or start:
            if deck not in schedulers:
                (spec,) = database.execute("SELECT spec FROM decks WHERE no = ?", (deck,)).fetchone()
                schedulers[deck] = scheduler_for(deck_of(spec), settings)
            progress = replay(card, trails.get(card, b""), steps.get(card, ()), schedulers[deck], start)
        yield (1, card, *_columns(progress, CHOSEN if progress.asked_for else priority), number)


def _columns(progress: Replayed, turn: int) -> tuple[Any, ...]:
    memory, first_day, buried_until = progress.memory, progress.first_day, progress.buried_until
    due, retry = memory.due and memory.due.toordinal(), memory.retry and memory.retry.toordinal()
    queue = NEW if memory.stage == "new" and turn != ON_REQUEST else SCHEDULED if due else OUT
    return (
        OUT if progress.suspended else queue,
        max(retry or due or 0, buried_until.toordinal() if buried_until else 0),
        retry,
        "suspended" if progress.suspended else memory.stage,
        due,
        memory.lapses,
        first_day and first_day.toordinal(),
        *progress.last_rated,
        None if memory == _UNTOUCHED.memory else pack(memory),
        turn,
        int(progress.is_studied),
    )
