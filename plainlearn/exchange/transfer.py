"""What an import or an export is asked to do, and what it reports."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from plainlearn.collection.scope import EVERYTHING, Scope

# Takes the name of a task, and how much of it is done, from 0 to 1.
Progress = Callable[[str, float], None]


def silent(_task: str, _done: float) -> None:
    pass


class ImportRequest(NamedTuple):
    path: Path
    # Report the same outcome, and write nothing.
    dry_run: bool = False
    # The deck to fill, or for a source with decks of its own, the folder to put them in.
    deck: str | None = None
    progress: Progress = silent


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
