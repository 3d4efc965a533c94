"""What an importer hands to the merger. None of it depends on the cards or the history of the workspace."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from enum import Enum, IntEnum, auto
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from msgspec import Struct

from plainlearn.collection.search.saved import SavedSearch
from plainlearn.decks.occlusion import Occlusion
from plainlearn.decks.templates import NoteType
from plainlearn.exchange.exported import ReturnedRow
from plainlearn.exchange.notes import NoteText
from plainlearn.exchange.transfer import ImportReport
from plainlearn.exchange.whole_notes import SourceType
from plainlearn.history.events import Baseline, Event, Kept, Queried, Scheduled
from plainlearn.lookup.stats import Query
from plainlearn.scheduling.memory import Memory, Review
from plainlearn.vocab.entry import WordEntry
from plainlearn.workspace.clock import StudyDay

if TYPE_CHECKING:
    from plainlearn.practice.cards import NewItem

MEDIA_FOLDER = "media"
# A daily limit that stands for none.
NO_LIMIT = 9999
_LONGEST_ANSWER_MILLISECONDS = 600_000


def derived_id(source: str) -> str:
    """The id of an event from elsewhere, which is the same in every clone that imports it."""
    return blake2b(source.encode(errors="replace"), digest_size=8).hexdigest()


def answer_time(milliseconds: int) -> int | None:
    return min(milliseconds, _LONGEST_ANSWER_MILLISECONDS) if milliseconds > 0 else None


def is_retired(memory: Memory) -> bool:
    return memory.stage == "mastered" and not memory.due


class Stage(IntEnum):
    """A card's `type` in Anki, and its `review_state` in a review log."""

    NEW = 0
    LEARNING = 1
    REVIEW = 2
    RELEARNING = 3


# Notes and decks. What comes by the hundred thousand is a Struct, which is made in a fifth of a named tuple's time.


class Note(Struct, frozen=True):
    """A row of a list or of an export. Only its text tells whether it has changed."""

    text: NoteText
    deck: str
    # The file and line that it comes from.
    place: str
    # What its source knows it by. Without that, its front does.
    guid: str = ""
    # For a note of our own export: the rows of its cards, and whether it is to return whatever receipts say.
    rows: Sequence[ReturnedRow] = ()
    is_wanted_back: bool = False


class Medium(NamedTuple):
    """A file that a note's text links as `media/<name>`. The merger gives it its place, and the link its depth."""

    name: str
    # None if the source lacks it.
    path: Path | None


class DatedNote(Struct, frozen=True):
    """A note of a program that keeps an id and a time of change for each, and numbers its cards."""

    text: NoteText
    deck: str
    guid: str
    modified: int
    # One for each card that the text must give, and how many of those the source has.
    ordinals: Sequence[int]
    size: int
    # Its place in the order in which the source would introduce new cards.
    position: int | None
    media: Sequence[Medium]


class WholeNote(Struct, frozen=True):
    """A row of fields or a picture with boxes, which may stand for some of the dated notes."""

    guid: str
    modified: int
    deck: str
    tags: tuple[str, ...]
    position: int | None
    source_type: SourceType
    # None for a picture, and for a row that may only update one that is here.
    templates: NoteType | None
    picture: Occlusion | None
    # Each field as Markdown, and as its source has it.
    fields: Mapping[str, str]
    sources: Mapping[str, str]
    # By the source's ordinal, the name of that card's template or box.
    labels: Mapping[int, str]
    # By the GUID of each dated note that it stands for: the source's ordinal for each of that note's.
    parts: Mapping[str, Mapping[int, int]]
    media: Sequence[Medium]


class Preset(NamedTuple):
    """The options under which a deck was studied."""

    # Its name in the source.
    deck: str
    # As our front matter gives them.
    options: Mapping[str, Any]
    # When they were last changed.
    modified: int


class LimitChange(NamedTuple):
    """How many cards the source has added to a deck's limits on a day, less those that were studied there."""

    # As in `NewDeck.name`.
    deck: str
    new: int
    reviews: int


class NewDeck(NamedTuple):
    """What a deck that notes name gets, if it turns out to be new."""

    name: str
    # Below the decks folder, without the suffix.
    path: str
    front_matter: Mapping[str, object] = {}
    # Those of its parents from the top down, and then its own.
    presets: Sequence[Preset] = ()


class HashedCard(NamedTuple):
    hash: str
    line: int
    # What a cloze card hides. A question has nothing here.
    hidden: str | None = None


class DeckFolder(NamedTuple):
    """Decks that can be copied as they are, of a program that knows a card by a hash of its text."""

    root: Path
    name: str
    hashed_cards: Callable[[str], Iterable[HashedCard]]
    # Each deck's text and each medium, by its name below the root. They are read only if the folder is elsewhere.
    decks: Iterable[tuple[str, str]]
    media: Iterable[tuple[str, Path]]


# Words.


class Word(NamedTuple):
    place: str
    entry: WordEntry
    # Whether its source says that the learner has mastered it.
    known: bool = False
    # For a changed copy of an exported entry: that entry.
    former: WordEntry | None = None
    # As for a note.
    row: ReturnedRow | None = None
    is_wanted_back: bool = False


class WordList(NamedTuple):
    """Each word comes once. Words of a list bear its name; without one, they are whole entries, kept as they are."""

    words: Sequence[Word]
    name: str = ""
    # Gives a bare word its meanings.
    fill: Callable[[WordEntry], WordEntry | None] | None = None


# History. Every event has an id that is derived from its source.


class OfNote(NamedTuple):
    guid: str
    ordinal: int


class OfHash(NamedTuple):
    hash: str


class OfVersion(NamedTuple):
    version: str
    # Whether another program named the card, so that it may be here under another id.
    is_foreign: bool


class Fitted(NamedTuple):
    """The FSRS state that a source kept for a card, and what ours would be worked out from."""

    memory: Mapping[str, float]
    start: Memory
    reviews: Sequence[Review]


class CardHistory(NamedTuple):
    card: OfNote | OfHash | OfVersion
    # Ratings and resets, in the order of time.
    log: Sequence[Event]
    # By a rating's id, the events just before or after it that say what the ratings alone do not.
    around: Mapping[str, Sequence[Event]] = {}
    # Where the card stands in the end.
    schedule: Scheduled | None = None
    fitted: Fitted | None = None
    # Whether it is suspended or not, and buried, and its flag.
    holds: Sequence[Event] = ()
    # How many rows of its log give no event.
    ignored: int = 0
    # Whether it is back from an export of ours, so that what history has of it is right already.
    is_own: bool = False


class ExportedCard(NamedTuple):
    """A card of our own export."""

    # The version that it will have here, and the id that it had there.
    version: str
    id: str
    # What gives it the state that it had. None if the export's history does.
    state: Sequence[Event] | None


class StoredEvent(Struct, frozen=True, gc=False):
    """A line of history with its end, and what is needed to place it."""

    id: str
    version: str | None
    order: tuple[float, int]
    day: StudyDay
    line: bytes


class Backup(NamedTuple):
    """What our own export holds beside notes and words."""

    cards: Sequence[ExportedCard]
    kept: Sequence[Kept]
    has_spelling_cards: bool
    # The rows of those, and of spelling cards.
    others: Sequence[ReturnedRow]
    # False if the learner asks for a copy in another deck.
    may_be_own: bool
    # Gives the events as they stood in history, with their own ids and times, without holding them all.
    history: Callable[[], Iterable[StoredEvent]] | None


class ItemSchedule(NamedTuple):
    item: str
    is_pattern: bool
    schedule: Scheduled


class Course(NamedTuple):
    """An assistant's practice databases. The ids of their events depend on the cards, so the merger derives them."""

    # Those that have a card, patterns among them.
    ids: Sequence[str]
    items: "Sequence[NewItem]"
    patterns: Sequence[Kept]
    schedules: Sequence[ItemSchedule]
    baselines: Sequence[Baseline]
    sessions: Sequence[Mapping[str, Any]]


# Settings. Each kind has its own rule for when a workspace takes it.


class Presets(NamedTuple):
    """Another program's options. They replace a default, or what an earlier import set."""

    parameters: Sequence[float]
    # These are taken only until studying begins.
    habits: Mapping[str, object]
    # For each daily limit, by top-level deck: the most that it and the decks below it can give.
    limits: Mapping[str, Mapping[str, int]]


class ExportedSettings(NamedTuple):
    """A workspace without cards takes them."""

    values: Mapping[str, Any]


class Profile(NamedTuple):
    """A learner who has set up already keeps theirs."""

    values: Mapping[str, object]


class Hold(Enum):
    """Why one program might show a card today, and another not."""

    STATE = auto()
    SIBLING = auto()
    LIMIT = auto()
    FILTERED = auto()


class Waiting(NamedTuple):
    """A card as its source stands today."""

    # None if it is not carried.
    card: OfNote | None
    is_shown: bool
    # What holds it back; for one that is shown, the kind of limit that it passed.
    hold: Hold


class Offer(Protocol):
    """What a source would show on a day."""

    count: int

    def cards(self) -> Sequence[Waiting]: ...


class Merged:
    """What the merger found, for a format to count in its own terms."""

    def __init__(self) -> None:
        # Of the cards' histories: the events that are new, the rows that were here, and those that give no event.
        self.reviews = self.resets = self.suspensions = self.flags = self.known = self.ignored = 0
        # How many cards got events that an earlier import of the same reviews left out.
        self.mended = 0
        # The names of the cards whose histories are left out, and of those that no file holds but that got events.
        self.unmatched: set[object] = set()
        self.textless: set[object] = set()
        # How many of the histories are of cards that were copied in.
        self.copied = 0
        self.media = self.queries = self.events = 0
        # The GUIDs of the dated notes that were imported or exported before.
        self.earlier_notes: Container[str] = ()


class Incoming(NamedTuple):
    # What the importer has to say. The merger goes on with it.
    report: ImportReport
    # Of the list, for the receipt of its notes.
    name: str = ""
    notes: Sequence[Note] = ()
    dated_notes: Sequence[DatedNote] = ()
    whole_notes: Sequence[WholeNote] = ()
    decks: Mapping[str, NewDeck] = {}
    folder: DeckFolder | None = None
    words: WordList | None = None
    # These two may be read as they are needed. The second has the cards that are new and not suspended, whose
    # histories can only lift a suspension or a flag that an earlier import brought.
    histories: Iterable[CardHistory] = ()
    blank_histories: Iterable[CardHistory] = ()
    # The day on which the source made each card of the dated notes.
    made_on: Iterable[tuple[OfNote, StudyDay]] = ()
    queries: Sequence[tuple[Query, Queried]] = ()
    backup: Backup | None = None
    course: Course | None = None
    settings: Presets | ExportedSettings | Profile | None = None
    limit_changes: Callable[[StudyDay], Iterable[LimitChange]] | None = None
    searches: Sequence[SavedSearch] = ()
    # Ask for it only once the histories have been read.
    offer: Callable[[StudyDay], Offer] | None = None
    # Completes the report after the merge, or raises an error if the import came to nothing.
    conclude: Callable[[Merged], None] | None = None
