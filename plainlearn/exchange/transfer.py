"""What an import or an export is asked to do, and what it reports."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from plainlearn.collection.scope import EVERYTHING, Scope

# Takes the name of a task, and how much of it is done, from 0 to 1.
Progress = Callable[[str, float], None]
_Step = TypeVar("_Step")


def silent(_task: str, _done: float) -> None:
    pass


def advancing(steps: Sequence[_Step], progress: Progress, task: str) -> Iterator[_Step]:
    stride = max(len(steps) // 100, 100)
    for start in range(0, len(steps), stride):
        progress(task, start / len(steps))
        yield from steps[start : start + stride]


class Layout(NamedTuple):
    """What the learner says about a list. The rest is told from its content."""

    encoding: str | None = None
    separator: str | None = None
    row_separator: str | None = None
    header: bool | None = None
    columns: Sequence[str] = ()
    html: bool | None = None
    sheet: str | None = None


class ImportRequest(NamedTuple):
    path: Path
    # Report the same outcome, and write nothing.
    dry_run: bool = False
    # The deck to fill, or for a source with decks of its own, the folder to put them in.
    deck: str | None = None
    progress: Progress = silent
    # Where a list goes: "words" or "deck".
    into: str | None = None
    layout: Layout = Layout()

    @property
    def name(self) -> str:
        """Of the deck or list. A browser saves the second download of "list" as "list (1)"."""
        stem = self.path.stem.encode(errors="replace").decode()
        return self.deck or re.sub(r" ?\(\d{1,2}\)$", "", stem).strip() or "imported"


class Imported(NamedTuple):
    added: int = 0
    updated: int = 0
    # What was here already, and what could not be read.
    skipped: int = 0
    warnings: Sequence[str] = ()
    # Both count things by name: a `deferred` English text, which is also the key in JSON.
    carried: Mapping[str, int] = {}
    not_carried: Mapping[str, int] = {}
    # Sentences for the learner: where it went, and what to do next.
    notes: Sequence[str] = ()


class ExportRequest(NamedTuple):
    path: Path
    scope: Scope = EVERYTHING
    progress: Progress = silent


class Exported(NamedTuple):
    cards: int = 0
    warnings: Sequence[str] = ()
    carried: Mapping[str, int] = {}
    not_carried: Mapping[str, int] = {}
    notes: Sequence[str] = ()
