"""What an exam date does to a schedule: nothing falls after it, and the new cards are done in time."""

from plainlearn.scheduling.fsrs import draw_for
from plainlearn.scheduling.memory import Memory, after
from plainlearn.workspace.clock import StudyDay

# The days over which the last reviews are spread.
_LAST_DAYS = 7


def before_exam(memory: Memory, exam: StudyDay | None, card: str, set_on: StudyDay | None = None) -> Memory:
    """A card that would wait until after the exam gets one review in the last week, and then the exam's day itself.

    `set_on` is the day on which something other than a rating gave it its due day.
    """
    if not exam or not memory.due or memory.due < exam:
        return memory
    seen = memory.last_day or StudyDay.min
    if max(seen, set_on or seen) >= exam:
        return memory
    if (exam - max(seen, set_on or seen)).days <= _LAST_DAYS:
        return memory._replace(due=exam)
    return memory._replace(due=after(exam, -1 - int(draw_for(card, 0) * _LAST_DAYS)))


def days_for_new_cards(days_left: int) -> int:
    """Of the days before an exam, counting today, the last few are kept for reviews and for days that are missed."""
    return max(days_left - min(days_left // 4 + 2, _LAST_DAYS), 1)


def pace(new_cards: int, days_left: int, usual: int) -> int:
    """How many of the cards that were new this morning to start today. `usual` is the limit without an exam."""
    return max(-(-new_cards // days_for_new_cards(days_left)), usual)
