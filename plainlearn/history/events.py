"""The events of history, one frozen record for each type. docs/reference/formats.md says what each field means.

They are plain classes, and `lines` makes msgspec's tagged union from their annotations. Importing msgspec would add
a third to the time of `learn grade`, which writes an event and reads none.
"""

import os
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, ClassVar, Literal, Self, dataclass_transform

from plainlearn.workspace.clock import StudyDay

# The flows that replay and the daily limits treat apart.
CRAM, IMPORT, IN_PASSING, INITIAL = "cram", "import", "passing", "initial"
SPRINT, SPRINT_TEST = "sprint", "sprint-test"
# The flow of a description that was made for a device, which counts for nothing until an act on its card arrives;
# and that of the copy which is made then.
FOR_DEVICE, FROM_DEVICE = "for-device", "from-device"
# The flow of a suspension that a lapse brought about.
LEECH = "leech"
# The `by` of a link or a deletion that the learner decided on.
BY_HAND = "hand"
# The `as` of the event that ends an import, and lists what it wrote.
RUN = "run"
# What `new_id` gives. A card's id has this form too.
ID_PATTERN = "[0-9a-f]{16}"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# The time and day of an event that leaves them to `Collection.record`.
NO_TIME, NO_DAY = datetime.min.replace(tzinfo=UTC), date.min


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Record:
    """An instance holds only the fields that it was given, so it is written with just those. None is not given."""

    # The fields for which None is a value, and is written as null.
    nullable: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **fields: Any) -> None:
        self.__dict__.update({k: v for k, v in fields.items() if v is not None or k in self.nullable})

    def replace(self, **changes: Any) -> Self:
        copy = object.__new__(self.__class__)
        copy.__dict__.update(self.__dict__, **changes)
        for name, value in changes.items():
            if value is None and name not in self.nullable:
                del copy.__dict__[name]
        return copy

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"an event cannot be changed; use replace({name}=...)")

    def __eq__(self, other: object) -> bool:
        return other.__class__ is self.__class__ and other.__dict__ == self.__dict__

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({', '.join(f'{k}={v!r}' for k, v in self.__dict__.items())})"


class Event(_Record):
    """What every event has. A field without a default must be in a line, or the line is read as `Unknown`."""

    type: ClassVar[str]
    # `Collection.record` fills these in. An event from elsewhere brings an id derived from its source, and is recorded
    # only once. It may bring its time too, and then its day is the one on that time's own wall clock unless given.
    id: str = ""
    at: datetime = NO_TIME
    seq: int = 0
    day: StudyDay = NO_DAY
    # The card's id, and the id of the text that it had then. They differ once a card has been edited.
    card: str | None = None
    version: str | None = None
    front: str | None = None
    flow: str | None = None
    batch: str | None = None
    source: str | None = None
    clock: str | None = None
    # Fields that this release does not know, or that hold a value of the wrong type. They are kept as they are.
    unknown: Mapping[str, Any] = {}

    @property
    def instant(self) -> int:
        return instant_of(self.at)

    @property
    def order(self) -> tuple[int, int, str]:
        """Events sort by this."""
        return self.instant, self.seq, self.id

    def details(self) -> dict[str, Any]:
        """The fields from `front` on, under the names that they have in a line."""
        return self._with_details({})

    def as_json(self) -> dict[str, Any]:
        at = self.at
        line = {
            "id": self.id,
            "at": at.isoformat() if at.microsecond % 1000 or not at.microsecond else at.isoformat("T", "milliseconds"),
            "seq": self.seq,
            "day": self.day.isoformat(),
            "type": self.type,
        }
        if self.card is not None:
            line["card"] = self.card
        if self.version != self.card:
            line["version"] = self.version
        return self._with_details(line)

    def _with_details(self, line: dict[str, Any]) -> dict[str, Any]:
        if self.front is not None:
            line["front"] = self.front
        for name, value in self.__dict__.items():
            if name not in HEAD:
                line[name[:-1] if name[-1] == "_" else name] = value
        return {**line, **self.unknown} if self.unknown else line


# What `details` leaves out.
HEAD = frozenset(("id", "at", "seq", "day", "type", "card", "version", "unknown"))


class Unknown(Event):
    """A line of a type that this release does not know, or without what its type needs. It does nothing."""


# Cards and their schedules.


class Rated(Event):
    type = "rating"
    rating: Literal["again", "hard", "good", "easy"]
    # The name of the card's deck then. It is only for those who read history as text.
    deck: str | None = None
    ms: int | None = None
    guess: str | None = None
    score: int | float | None = None
    recall: str | None = None
    suggested: str | None = None
    # Where it put the card, if not where the scheduler alone would: on a day, or so many seconds later.
    due: str | None = None
    wait: int | None = None
    learning_step: int | None = None
    relearning_step: int | None = None


class Answered(Event):
    type = "answer"
    exercise: str | None = None
    text: str = ""


class Scheduled(Event):
    type, nullable = "schedule", ("due",)
    # None makes the card new, and what is no date changes nothing.
    due: str | None = ""
    memory: Mapping[str, Any] | None = None


class Suspended(Event):
    type = "suspend"


class Unsuspended(Event):
    type = "unsuspend"


class Buried(Event):
    type = "bury"


class Known(Event):
    type = "known"


class Flagged(Event):
    type = "flag"
    # Anki's colours, from red to purple. 0 takes the flag away.
    flag: Literal[0, 1, 2, 3, 4, 5, 6, 7]


class Extended(Event):
    """More cards than the limits allow, on its day alone. An import's says fewer, for those studied in Anki."""

    type = "extend"
    deck: str | None = None
    new: int | None = None
    reviews: int | None = None


class Undone(Event):
    type = "undo"
    target: str


class SittingEnded(Event):
    type, nullable = "sitting", ("retention", "test_retention", "predicted", "gain")
    cards: int = 0
    ratings: Mapping[str, int] | None = None
    missed: Sequence[str] = ()
    seconds: int | None = None
    # A sprint's report.
    minutes: int | None = None
    retention: int | None = None
    tested: int | None = None
    test_retention: int | None = None
    predicted: int | None = None
    predicted_cards: int | None = None
    gain: int | None = None
    # A practice's.
    session: str | None = None
    route: str | None = None
    breakthroughs: Sequence[str] | None = None
    focus_next_session: Sequence[str] | None = None
    duration_minutes: int | float | None = None
    payload: Mapping[str, Any] | None = None


# Which text is which card.


class Described(Event):
    """Its `front` is whole."""

    type = "card"
    back: str = ""
    kind: str = ""
    file: str = ""
    note: str | None = None
    beside: Sequence[str] | None = None
    shared: bool | None = None


class DescribedPart(Described):
    """Of a card that a template or a picture's box gives. The first release cannot read such cards.

    It would take them for deleted if it saw their descriptions, so these have a type that it passes over.
    """

    type = "part"
    template: str = ""
    # The names of all the deck's templates.
    templates: Sequence[str] = ()
    # Checksums: of the template's text, of each field that the card shows, and of each other one that is not empty.
    wording: int = 0
    shown: Sequence[int] = ()
    unshown: Sequence[int] = ()


class Linked(Event):
    type = "link"
    from_: str
    to: str
    by: str | None = None


class Unlinked(Event):
    type = "unlink"
    from_: str
    to: str


class Gone(Event):
    type = "gone"
    by: str | None = None


class Edited(Event):
    """One stretch of a file that a change to many cards rewrote. It holds all that an undo needs."""

    type = "edit"
    action: str
    file: str
    # The offset of `after` in the file's new text.
    start: int
    before: str = ""
    after: str = ""
    # The CRC of the file's text before and after the whole change. None: there is no such file.
    sums: tuple[int | None, int | None]


class Kept(Event):
    """Its `front` is whole."""

    type = "keep"
    back: str = ""
    kind: str
    key: str
    deck: str = ""


# Words.


class LookedUp(Event):
    type = "lookup"


class Queried(Event):
    type = "query"
    text: str = ""
    kind: str = ""


class VocabularyTested(Event):
    type = "vocabulary"
    language: str
    level: str
    words: int
    # Of the hardest word that is taken for known.
    ease: int | float


class Bookmarked(Event):
    """The start of the page that the reader has opened."""

    type = "bookmark"
    text: str
    section: str = ""
    paragraph: int = 0
    offset: int = 0
    opening: str = ""
    # Of the text that lies before it.
    share: int | float = 0


# Practice.


class Exercised(Event):
    type = "exercise"
    session: str = ""
    exercise: str = ""
    kind: str = ""
    skill: str = ""
    pattern: str | None = None
    difficulty: str | None = None
    score: int | float | None = None
    ms: int | float | None = None
    prompt: str | None = None
    given: str | None = None
    expected: str | None = None
    severity: str | None = None
    overruled: bool | None = None


class Shown(Event):
    type = "shown"
    exercise: str


class Mistaken(Event):
    type = "mistake"
    pattern: str
    given: str | None = None
    expected: str | None = None
    prompt: str | None = None
    severity: str | None = None
    # As an assistant gave them.
    category: Any = None
    subcategory: Any = None
    difficulty_score: Any = None
    notes: Any = None


class Baseline(Event):
    type = "baseline"
    name: str
    data: Mapping[str, Any] = {}


# Plans and pushes.


class PlanStep(Event):
    type = "plan"
    plan: str = ""
    plan_id: str = ""
    action: str
    plan_day: int | None = None
    by: str | None = None
    topic: str | None = None
    status: str | None = None
    reason: str | None = None
    choice: str | None = None
    outcome: str | None = None
    # What the day held, in a plan that has a syllabus.
    sections: Sequence[str] | None = None
    # A self-test's questions.
    known: Sequence[str] | None = None
    missed: Sequence[str] | None = None
    # One answer in a lesson.
    sitting: str | None = None
    minutes: int | float | None = None
    planned: int | None = None
    restate: str | None = None
    weak_points: Sequence[str] | None = None
    simplified: str | None = None
    stars: int | None = None
    model: str | None = None
    mood: str | None = None
    adjusted: str | None = None


class Pushed(Event):
    type = "push"
    job: str
    plan: str | None = None
    slot: str
    status: str
    channel: str | None = None
    kind: str | None = None
    text: str | None = None


# Receipts.


class Receipt(Event):
    """What an import brought or an export took, so that the next can tell what has changed since."""

    as_: str = ""
    list: str | None = None
    rows: str | None = None
    file: str | None = None
    notes: Mapping[str, Any] | None = None
    settings: Mapping[str, Any] | None = None
    options: Mapping[str, Any] | None = None


class Imported(Receipt):
    type = "import"
    # For a `RUN`, by file: its CRC before and after, and for one of history the start, end and CRC of what it gained.
    files: Mapping[str, tuple[int | None, int | None]] | None = None
    lines: Mapping[str, tuple[int, int, int | None]] | None = None
    # By day, the versions of the cards that were made on it in Anki.
    added: Mapping[str, Sequence[str]] | None = None


class Exported(Receipt):
    type = "export"


TYPES: dict[str, type[Event]] = {
    class_.type: class_
    for class_ in (
        Rated, Answered, Scheduled, Suspended, Unsuspended, Buried, Known, Undone, SittingEnded, Described, Linked,
        Unlinked, Gone, Kept, LookedUp, Queried, Exercised, Shown, Mistaken, Baseline, PlanStep, Pushed, Imported,
        Exported, VocabularyTested, Bookmarked, Extended, Flagged, Edited, DescribedPart,
    )
}  # fmt: skip


def instant_of(moment: datetime) -> int:
    """Microseconds since 1970, UTC."""
    return (moment - EPOCH) // _MICROSECOND


def moment_of(instant: int) -> datetime:
    return EPOCH + instant * _MICROSECOND


def new_id() -> str:
    return os.urandom(8).hex()
