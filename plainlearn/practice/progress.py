"""What history says of a learner's practice: their sittings, and how each pattern is going."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import PATTERN
from plainlearn.collection.scope import Scope
from plainlearn.history.events import CRAM, IMPORT, Baseline, Event, Exercised, Mistaken, Rated, Shown, SittingEnded
from plainlearn.practice.marking import PASS_SCORE
from plainlearn.workspace.clock import StudyDay

FLOW = "practice"
# Of a rating that an assistant gave, which is no learner's own mark.
RECORDED = "record"
# In the id of an exercise that is made from a mistake. The learner has seen its answer, so it is never a first try.
OWN_MISTAKE = "own-"
WEAK, MOST_MASTERY = 2, 5
_RIGHT_TO_RISE, _WRONG_TO_FALL, _RECENT = 5, 3, 6
# A pattern is weak from this share of mistakes in its last answers, and from the higher one whatever its mastery.
_WEIGHED, _WEAK_SHARE, _VERY_WEAK_SHARE = 20, 0.25, 0.4
_PATTERN_DETAILS = ("category", "subcategory", "severity", "difficulty_score", "description", "notes")


class Score(NamedTuple):
    """The first two count all answers. Those that are repeated or self-marked are among them."""

    exercises: int = 0
    correct: int = 0
    minutes: float = 0
    repeated: int = 0
    repeated_correct: int = 0
    self_marked: int = 0
    self_marked_correct: int = 0

    @property
    def first_tries(self) -> int:
        return self.exercises - self.repeated - self.self_marked

    @property
    def share_right(self) -> float | None:
        """Of all answers, as the databases have always given it."""
        return self.correct / self.exercises if self.exercises else None

    @property
    def accuracy(self) -> float | None:
        """Of first tries alone."""
        right = self.correct - self.repeated_correct - self.self_marked_correct
        return right / self.first_tries if self.first_tries else None


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(Score(), *scores, strict=True)))


@dataclass(slots=True)
class Session:
    """One sitting of practice: here, recorded by an assistant, or imported."""

    day: StudyDay
    skills: dict[str, Score] = field(default_factory=dict)
    # The fields of its `sitting` event, or of its imported record.
    notes: Mapping[str, Any] = field(default_factory=dict)
    is_imported: bool = False
    # Its day's place in a run of days with practice.
    streak_day: int = 1

    @property
    def score(self) -> Score:
        own = total(self.skills.values())
        if self.is_imported:
            count = int(number(self.notes.get("exercises_completed")))
            accuracy = number(self.notes.get("accuracy"))
            own = Score(count, round(count * min(accuracy if accuracy <= 1 else accuracy / 100, 1)))
        return own._replace(minutes=number(self.notes.get("duration_minutes")) or own.minutes)


@dataclass(slots=True)
class PatternProgress:
    id: str
    mastery: int = 0
    right_in_a_row: int = 0
    wrong_in_a_row: int = 0
    frequency: int = 0
    attempts: list[bool] = field(default_factory=list)
    last_seen: StudyDay | None = None
    last_mistake: StudyDay | None = None
    examples: list[dict[str, Any]] = field(default_factory=list)
    # Those of the examples that are from the learner's own writing, and from no exercise.
    own_mistakes: list[dict[str, Any]] = field(default_factory=list)
    # Its category, severity and so on, as they were last given.
    details: dict[str, Any] = field(default_factory=dict)
    missed_again: int = 0

    def attempt(self, right: bool, day: StudyDay) -> None:
        self.attempts.append(right)
        self.last_seen = day
        self.right_in_a_row = self.right_in_a_row + 1 if right else 0
        self.wrong_in_a_row = 0 if right else self.wrong_in_a_row + 1
        if right and self.right_in_a_row % _RIGHT_TO_RISE == 0:
            self.mastery = min(self.mastery + 1, MOST_MASTERY)
        if not right:
            self.frequency, self.last_mistake = self.frequency + 1, day
            self.mastery = max(self.mastery - (self.wrong_in_a_row % _WRONG_TO_FALL == 0), 0)

    def miss_again(self, day: StudyDay) -> None:
        """It is one more mistake, but no first try."""
        self.frequency, self.missed_again, self.last_mistake = self.frequency + 1, self.missed_again + 1, day

    @property
    def recent_accuracy(self) -> float:
        recent = self.attempts[-_RECENT:]
        return sum(recent) / len(recent) if recent else 0

    @property
    def share_wrong(self) -> float:
        """Of the last answers, drawn towards one in six while they are few. An import brings mistakes alone."""
        last = ([False] * (self.frequency - self.missed_again - self.attempts.count(False)) + self.attempts)[-_WEIGHED:]
        return (last.count(False) + 0.5) / (len(last) + 3)

    @property
    def is_weak(self) -> bool:
        if self.mastery > WEAK:
            return len(self.attempts) >= _WEIGHED and self.share_wrong >= _VERY_WEAK_SHARE
        return self.share_wrong >= _WEAK_SHARE

    @property
    def trend(self) -> str:
        """The share of mistakes in the last six attempts, against the six before: rarer, commoner or steady."""
        earlier, recent = self.attempts[-2 * _RECENT : -_RECENT], self.attempts[-_RECENT:]
        change = recent.count(False) / _RECENT - earlier.count(False) / len(earlier) if len(earlier) >= 3 else 0
        return "rarer" if change <= -0.3 else "commoner" if change >= 0.3 else "steady"


class Try(NamedTuple):
    day: StudyDay
    is_right: bool
    pattern: str | None


class Progress:
    """It starts from what was imported, and `take` adds each later event."""

    def __init__(self, collection: Collection) -> None:
        self.sessions: dict[str, Session] = {}
        self.patterns: dict[str, PatternProgress] = {}
        # When each exercise was last given, as a count of exercises and as a day.
        self.last_given: dict[str, tuple[int, StudyDay]] = {}
        self.tries: dict[str, list[Try]] = {}
        self.imported = {event.name: event.data for event in collection.events(Baseline)}
        self._start_from_imports()
        cards = collection.cards(Scope(kinds=[PATTERN]))
        self._pattern_of = {card.id: card.details["key"] for card in cards}
        events = [*collection.events(Exercised, Shown, Mistaken, SittingEnded), *collection.card_events(cards, Rated)]
        for event in sorted(events, key=lambda event: event.order):
            self.take(event)

    def pattern(self, id_: str) -> PatternProgress:
        return self.patterns.get(id_) or PatternProgress(id_)

    def weak_patterns(self) -> list[PatternProgress]:
        weak = (pattern for pattern in self.patterns.values() if pattern.is_weak)
        return sorted(weak, key=lambda pattern: (-pattern.share_wrong, -pattern.frequency, pattern.id))

    def take(self, event: Event) -> None:
        match event:
            case Exercised():
                self._take_exercise(event)
            case Shown():
                self.last_given[event.exercise] = (event.seq, event.day)
            case Mistaken():
                self._attempt(event.pattern, False, event.day)
                self._note_mistake(event.pattern, event)
            # A card's own rating is self-marked: it cannot raise mastery, but a lapse that is owned up to is a mistake.
            case Rated() if event.flow == RECORDED or (
                event.rating == "again" and event.flow not in (FLOW, CRAM, IMPORT)
            ):
                self._attempt(self._pattern_of[event.card or ""], event.rating != "again", event.day)
            case SittingEnded() if event.flow == FLOW:
                self._take_sitting(event)

    def _take_exercise(self, event: Exercised) -> None:
        right, id_ = number(event.score) >= PASS_SCORE, event.exercise
        skills = self.sessions.setdefault(event.session, Session(event.day)).skills
        score = Score(1, right, number(event.ms) / 60_000)
        if event.expected is None or event.overruled:
            score = score._replace(self_marked=1, self_marked_correct=right)
        elif id_ in self.tries or f"/{OWN_MISTAKE}" in id_:
            score = score._replace(repeated=1, repeated_correct=right)
        skills[event.skill] = total([skills.get(event.skill, Score()), score])
        self.tries.setdefault(id_, []).append(Try(event.day, right, event.pattern))
        self.last_given[id_.rpartition("/")[0] if id_.startswith("word/") else id_] = (event.seq, event.day)
        if not event.pattern or score.self_marked:
            return
        if score.first_tries:
            self._attempt(event.pattern, right, event.day)
        elif not right:
            self.patterns.setdefault(event.pattern, PatternProgress(event.pattern)).miss_again(event.day)
        if not right and f"/{OWN_MISTAKE}" not in id_:
            self._note_mistake(event.pattern, event)

    def _take_sitting(self, event: SittingEnded) -> None:
        session = self.sessions.setdefault(event.session or event.id, Session(event.day))
        session.notes = {**(event.payload or {}), **event.details()}
        for skill, given in mapping(session.notes.get("skill_scores")).items():
            counts = [number(mapping(given).get(key)) for key in ("exercises", "correct", "time_minutes")]
            session.skills[skill] = Score(int(counts[0]), int(counts[1]), counts[2])

    def _attempt(self, id_: str, right: bool, day: StudyDay) -> None:
        self.patterns.setdefault(id_, PatternProgress(id_)).attempt(right, day)

    def _note_mistake(self, id_: str, event: Exercised | Mistaken) -> None:
        pattern = self.patterns[id_]
        if event.expected:
            example = {"incorrect": event.given or "", "correct": event.expected, "context": event.prompt or ""}
            pattern.examples.append(example | {"date": event.day.isoformat()})
            pattern.own_mistakes += [example | {"why": event.notes}] if isinstance(event, Mistaken) else []
        pattern.details |= {key: value for key, value in event.details().items() if key in _PATTERN_DETAILS and value}

    def _start_from_imports(self) -> None:
        for position, given in enumerate(records(self.imported.get("session_log", {}).get("sessions"))):
            if day := day_of(given.get("date")):
                self.sessions[f"imported {position}"] = Session(day, notes=given, is_imported=True)
        for id_, given in mapping(self.imported.get("mistakes_db", {}).get("error_patterns")).items():
            given = mapping(given)
            counts = (
                int(number(given.get(key)))
                for key in ("mastery_level", "consecutive_correct", "consecutive_incorrect", "frequency")
            )
            mastery, right, wrong, frequency = counts
            self.patterns[id_] = PatternProgress(
                id_, min(mastery, MOST_MASTERY), right, wrong, frequency, [], day_of(given.get("last_seen")),
                day_of(given.get("last_occurred")), records(given.get("examples")),
                records(given.get("examples")), dict(given),
            )  # fmt: skip


def number(value: object) -> float:
    """History and imported files can be edited by hand, so whatever is no fair number counts as 0."""
    return value if isinstance(value, int | float) and 0 <= value < 1e9 else 0


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def day_of(value: object) -> StudyDay | None:
    try:
        day = date.fromisoformat(str(value)[:10])
    except ValueError:
        return None
    return day if 1970 < day.year < 3000 else None
