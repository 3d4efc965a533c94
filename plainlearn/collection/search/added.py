"""Which cards are recent. A deck holds no dates, so a card counts as recent unless something shows it to be older."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time

from plainlearn.collection import log
from plainlearn.collection.database import CARD
from plainlearn.collection.index import Index
from plainlearn.history.events import Imported
from plainlearn.workspace import clock
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.git_folder import find_git

_GIT_SECONDS = 20


def added_since(index: Index, first: StudyDay) -> Iterator[int]:
    """The rows of `cards` that were added on this day or later."""
    first = max(first, StudyDay(1971, 1, 1))
    start = datetime.combine(first, time.fromisoformat(index.settings.day_starts_at), clock.now().tzinfo)
    stated, older = _days_in_anki(index), _with_events_before(index, first)
    undecided: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    # A saved word's rank is the time at which it was saved.
    saved_at = "iif(rank GLOB '[12]???-??-??*', rank, '')"
    query = f"SELECT no, id, file, line, {saved_at} FROM cards JOIN lines USING (no) WHERE live"
    for row, card, file, line, saved in index.rows(query):
        if day := stated.get(card) or saved[:10]:
            yield from [row] * (day >= first.isoformat())
        elif card not in older:
            undecided[file].append((row, line))
    commit = _git(index, "rev-list", "-1", f"--before=@{int(start.timestamp())} +0000", "HEAD") if undecided else b""
    for file, cards in undecided.items():
        if not (status := index.workspace.status(file)) or status.st_mtime >= start.timestamp():
            unchanged = _lines_in(index, commit.decode().strip(), file) if commit else set()
            yield from (row for row, line in cards if line not in unchanged)


def _days_in_anki(index: Index) -> dict[str, str]:
    """By card, as imports have stated them."""
    receipts = (event for event in log.events_of_types(index, [Imported.type], "1") if isinstance(event, Imported))
    days = {version: day for event in receipts for day, added in (event.added or {}).items() for version in added}
    cards = index.card_ids(days)
    return {cards[version]: day for version, day in days.items()}


def _with_events_before(index: Index, first: StudyDay) -> set[str]:
    query = f"SELECT DISTINCT {CARD} FROM events AS e WHERE day < ? AND version NOT NULL"
    cards = {card for (card,) in index.rows(query, first.toordinal())}
    return cards | {card for card, day in log.first_rated(index).items() if day < first.toordinal()}


def _lines_in(index: Index, commit: str, file: str) -> set[int]:
    """The numbers of the file's lines that it had in a commit too."""
    old = set(_git(index, "cat-file", "blob", f"{commit}:./{file}").splitlines())
    try:
        lines = read_limited(index.workspace.place(file), file).splitlines() if old else []
    except LearnError:
        return set()
    return {number for number, line in enumerate(lines, 1) if line in old}


def _git(index: Index, *arguments: str) -> bytes:
    """Nothing where there is no git, no repository, or no such file in it."""
    if not find_git(index.workspace.root):
        return b""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    try:
        return subprocess.run(
            ["git", *arguments], cwd=index.workspace.root, env=variables | {"GIT_ALLOW_PROTOCOL": ""},
            stdin=subprocess.DEVNULL, capture_output=True, timeout=_GIT_SECONDS, check=True,
        ).stdout  # fmt: skip
    except (OSError, subprocess.SubprocessError):
        return b""
