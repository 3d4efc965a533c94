"""What an import or an export is asked to do, and what it reports."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TypeVar

from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.workspace.messages import _, deferred, plural
from plainlearn.workspace.settings import Settings

# Where a list can go.
WORDS, DECK = "words", "deck"
REVIEWS = deferred("reviews")
SEARCHES = deferred("filtered decks and saved searches")
WRITTEN_OUT = deferred("notes whose cards are written out, without their fields")
_MOST_NAMED, _MOST_FILES = 100, 3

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
    # The deck to fill, or for a source with decks of its own, the folder to put them in.
    deck: str | None = None
    # WORDS or DECK.
    into: str | None = None
    layout: Layout = Layout()
    progress: Progress = silent
    # Whether all of a package's notes keep their fields, or none. By default those do that have several.
    fields: bool | None = None

    @property
    def name(self) -> str:
        """Of the deck or list. A browser saves the second download of "list" as "list (1)"."""
        stem = self.path.stem.encode(errors="replace").decode()
        return self.deck or re.sub(r" ?\(\d{1,2}\)$", "", stem).strip() or "imported"


def named(files: Iterable[str]) -> str:
    """The first few, for a message."""
    names = sorted(files)
    return ", ".join(names[:_MOST_FILES]) + ", …" * (len(names) > _MOST_FILES)


def list_tag(name: str) -> str:
    """What the words of a list are tagged with."""
    return "-".join(name.split())


class Destination(NamedTuple):
    """All that an importer is told of the workspace."""

    settings: Settings
    # WORDS or DECK, if a list of this name was imported before.
    earlier_choice: str | None
    # What is entered here stays open until the merger has finished.
    resources: ExitStack
    # Gives the GUIDs of the notes that are here as rows or pictures.
    whole_notes: Callable[[], set[str]] = set


class ExportRequest(NamedTuple):
    path: Path
    scope: Scope = EVERYTHING
    progress: Progress = silent


class Report:
    """It is filled in as a transfer goes along."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        # Both count things by kind: a `deferred` English text, which is also the key in JSON.
        self.carried: Counter[str] = Counter()
        self.not_carried: Counter[str] = Counter()
        # Sentences for the learner: where it went, and what to do next.
        self.remarks: list[str] = []
        self._named: Counter[str] = Counter()

    def lose(self, kind: str, count: int = 1, name: str = "") -> None:
        """Count what is not carried, and warn with the first names of each kind."""
        if not count:
            return
        self.not_carried[kind] += count
        self._named[kind] += bool(name)
        if name and self._named[kind] <= _MOST_NAMED:
            self.warnings.append(_("not carried ({kind}): {name}", kind=_(kind), name=name))


class Today(NamedTuple):
    """How many cards there are for today."""

    anki: int
    # None in a dry run.
    here: int | None
    # By a `deferred` text, how many more cards are here for that reason.
    reasons: Mapping[str, int]

    def line(self) -> str:
        if self.here is None:
            return plural(self.anki, "Anki would show {n} card today.", "Anki would show {n} cards today.")
        return plural(
            self.anki,
            "Anki would show {n} card today; here, {here}.",
            "Anki would show {n} cards today; here, {here}.",
            here=self.here,
        )


class ImportReport(Report):
    today: Today | None = None
    # Skipped is what was here already, and what could not be read.
    added = updated = skipped = 0
    # The front, back and deck or list of the first few that were read, and whether they go to WORDS or a DECK.
    samples: Sequence[tuple[str, str, str]] = ()
    into = DECK

    def skip(self, place: str, fault: object) -> None:
        self.warnings.append(f"{place}: {fault}")
        self.skipped += 1


class ExportReport(Report):
    def __init__(self, cards: int = 0) -> None:
        super().__init__()
        self.cards = cards
