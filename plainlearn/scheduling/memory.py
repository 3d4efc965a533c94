"""What is known of the learner's memory of one card, and what a scheduler is."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Final, Literal, NamedTuple, Protocol

from plainlearn.workspace.clock import StudyDay

LONGEST_INTERVAL = 36500

Stage = Literal["new", "learning", "review", "mastered"]


class Rating(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4

    @property
    def word(self) -> Literal["again", "hard", "good", "easy"]:
        return _WORDS[self - 1]


_WORDS: Final = ("again", "hard", "good", "easy")
RATINGS: dict[str, Rating] = {rating.word: rating for rating in Rating}


class Review(NamedTuple):
    rating: Rating
    day: StudyDay
    # A mark out of 10, where the answer got one.
    score: int | None = None
    # The `learning_step` in which it left the card.
    step: int = 0


class Memory(NamedTuple):
    stage: Stage = "new"
    # None for a new card and for a retired one.
    due: StudyDay | None = None
    # The day of an Again that no pass has followed yet, or of a step that ends within the day.
    retry: StudyDay | None = None
    reps: int = 0
    lapses: int = 0
    last_day: StudyDay | None = None
    last_lapse: StudyDay | None = None
    interval: int = 0
    # The rung of a ladder, or the passes in a row.
    step: int = 0
    # SM-2's factor in hundredths, so that rounding is exact.
    ease: int = 250
    stability: float | None = None
    difficulty: float | None = None
    # From 1 on in the learning steps, from -1 down in the relearning steps, and 0 in neither.
    learning_step: int = 0
    # When a step that ends within its day does so, in seconds since 1970.
    due_at: int | None = None


class Scheduler(Protocol):
    # The longest interval that it gives.
    longest: int

    def advance(self, memory: Memory, reviews: Sequence[Review], card: str) -> Memory:
        """The memory after these reviews of the card with this id."""

    def step_at(self, interval: int) -> int:
        """The step of a card that comes from elsewhere with this interval."""


def after(day: StudyDay, days: int) -> StudyDay:
    return day.fromordinal(day.toordinal() + min(days, LONGEST_INTERVAL))
