"""Cards as they stand in the learner's files, and the sources that read them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.paths import Found, Workspace
from plainlearn.workspace.settings import Settings

UNLIMITED = 1_000_000_000
# The kinds of card whose answer is written out.
OPEN_KINDS = ("explain", "argue")
OCCLUSION = "occlusion"
# When a new card is introduced: in its turn, after those, or only once the learner looks it up.
CHOSEN, IN_BULK, ON_REQUEST = 0, 1, 2


class FolderLimits(NamedTuple):
    """What all the decks of a folder share."""

    folder: str
    new_per_day: int | None
    reviews_per_day: int | None


class Deck(NamedTuple):
    """A named group of cards, with the options that it or its folders set. None stands for the workspace's setting."""

    name: str
    material: str
    # Where it stands below the decks folder, without the suffix.
    path: str = ""
    scheduler: str | None = None
    curve: str | Sequence[int] | None = None
    retention: float | None = None
    new_per_day: int | None = None
    reviews_per_day: int | None = None
    fsrs_parameters: Sequence[float] | None = None
    learning_steps: str | None = None
    relearning_steps: str | None = None
    maximum_interval: int | None = None
    bury_siblings: bool | str | None = None
    easy_days: str | None = None
    load_balance: bool | None = None
    new_order: str | None = None
    review_order: str | None = None
    new_position: str | None = None
    new_ignore_review_limit: bool | None = None
    leech_lapses: int | None = None
    leech_action: str | None = None
    exam_date: str | None = None
    # From the outermost folder in.
    folder_limits: Sequence[FolderLimits] = ()


class Content(NamedTuple):
    """What a file says about one card."""

    kind: str
    front: str
    back: str
    line: int
    deck: Deck
    tags: Sequence[str] = ()
    # Shared by siblings: the cards that one piece of text gives.
    note: str | None = None
    # The text that identifies the card, where that is not its two sides.
    key: str | None = None
    # New cards of one material and priority are introduced in this order, then by file and line.
    rank: str = ""
    # Whatever else its kind needs in order to be shown. Any kind may have `context`, a line to show above it, and
    # `start`, the fields of a `schedule` event that holds until the card is studied.
    details: Mapping[str, Any] | None = None
    priority: int = CHOSEN


class Span(NamedTuple):
    """The first and last line of a note, and the one on which its answer starts, or 0 if none is the answer's own."""

    first: int
    last: int
    answer: int = 0


class Columns(NamedTuple):
    """The header of a table of notes, and what stands between its cells."""

    names: tuple[str, ...]
    delimiter: str


class Reading(NamedTuple):
    cards: list[Content]
    problems: list[Problem]
    # By their first lines. The commonest is left out: a line of question, and then a line of answer.
    spans: Mapping[int, Span] = MappingProxyType({})
    # For each note that is a row of a table, by its first line.
    columns: Mapping[int, Columns] = MappingProxyType({})
    # The `NoteType` of a deck that has templates.
    note_type: Any = None

    def span(self, card: Content) -> Span:
        """Where a deck's card stands."""
        return self.spans.get(card.line) or Span(card.line, card.line + 1, card.line + 1)


class Patch(NamedTuple):
    """How an edit changed a file's reading.

    The cards and problems with `start <= line < end` go, later ones move by `shift` lines, and `reading` comes in.
    """

    start: int
    end: int
    shift: int
    reading: Reading


class Rewrite(NamedTuple):
    """An edit that is ready to be written: the files' new content, and the cards of its lines before and after."""

    files: Mapping[str, bytes]
    old: Sequence[Content]
    new: Sequence[Content]


def require_no_new_problem(before: Reading, after: Reading, line: int = 0) -> None:
    """Raise an error or warning that only `after` has, and by choice one from this line on."""
    fresh = Counter(p.message for p in after.problems if p.level != "note")
    fresh -= Counter(p.message for p in before.problems)
    if found := sorted((p for p in after.problems if p.message in fresh), key=lambda p: (p.line < line, p.line)):
        raise LearnError(found[0].message, found[0].file, found[0].line)


class Source(NamedTuple):
    """One family of files that hold cards. `find` runs for every command, so it must be quick."""

    name: str
    find: Callable[[Workspace, Settings, list[Problem]], Iterable[Found]]
    read: Callable[[str, bytes, Settings], Reading]
    # The settings, and anything else, that `read` depends on. When it changes, every file is read again.
    signature: Callable[[Settings], object]
    # Where other files than the settings say how to read: the source as they make it, given the names found.
    adapted: "Callable[[Workspace, Iterable[str], list[Problem]], Source] | None" = None
    # Given a file's name, its old bytes and its new ones: what changed, or None if it must be read whole.
    # The old bytes were read without an exception, and it may raise the one that `read` would for the new.
    reread: Callable[[str, bytes, bytes, Settings], Patch | None] | None = None
